/* What the stages that rig a head share. Its bones are:
 *
 *   head > face > *Eye > *Pupil, *Brow, nose, mouth, jaw > chin, *Ear, hair
 *
 * Features slide on their bones as the head turns, and change shape by morph targets. */
#ifndef SN_BUILD_PUPPET_HEAD_HEAD_H
#define SN_BUILD_PUPPET_HEAD_HEAD_H

#include "build/puppet/assembly.h"
#include "build/puppet/face/opening.h"
#include "build/puppet/face/recipe.h"

enum {
    SN_SKULL_ROWS = 48
};

/* The silhouette of a skull, without the hair and ears that may be drawn with it. */
typedef struct sn_skull {
    sn_box box;
    double spans[SN_SKULL_ROWS][2]; /* left and right, from top to bottom */
    const sn_outline *outline;      /* NULL for a picture */
    bool bends;                     /* with the turn and the jaw */
} sn_skull;

typedef struct sn_jaw {
    double from, to; /* the rows between which it starts to move, and moves in full */
    double drop;     /* 0 if the mouth does not open */
    sn_channel weight;
} sn_jaw;

typedef struct sn_head {
    sn_context *cx;
    sn_assembly *assembly;
    const sn_puppet *puppet;
    const sn_face_recipe *recipe;
    sn_view_kind view; /* that of the body, unless the head is drawn turned toward the camera */
    int bone;          /* "face" */
    sn_skull skull;    /* that shows at rest */
    sn_skull shortest_skull;
    sn_vec2 centre;
    double radius;    /* half of the skull's width */
    bool has_muzzle;  /* it is no sphere, so its features ride on the skull */
    double angles[2]; /* radians of the full turn toward -x, and toward +x; both above 0 */
    const char *mood_share, *neutral; /* formulas, made when they are first needed */
    sn_jaw jaw;
} sn_head;

/* The stages of sn_assemble_head(). */
void sn_head_add_eyes(sn_head *head);
void sn_head_add_brows(sn_head *head);
void sn_head_add_mouth(sn_head *head);
void sn_head_add_ears(sn_head *head);
void sn_head_add_hair(sn_head *head);

/* Lets the ears pass in front of the skull and behind it. The draw order must have been set. */
void sn_head_order_ears(sn_assembly *assembly);

/* Pieces: pieces.c */

/* The pieces of two roles and one side that show at rest, in the order of painting. */
sn_piece_list sn_head_pieces(const sn_head *head, sn_role role, sn_role other_role, sn_side side);
sn_box sn_head_pieces_box(const sn_head *head, const sn_piece_list *pieces);

/* Whether a profile hides this eye or brow: it is the far one, and there is a near one. */
bool sn_head_hides(const sn_head *head, sn_role role, sn_side side);

/* The direction along x from an eye or a brow to the nose; 0 if it has no side. */
int sn_head_inward(const sn_head *head, sn_role role, sn_side side, sn_box box);

/* A piece as it is drawn, on one bone. Returns NULL on failure. */
sn_part *sn_head_add_piece(sn_head *head, const sn_art_piece *piece, int bone);

/* False for a picture, or a very heavy drawing. */
bool sn_head_can_bend(const sn_art_piece *piece);

/* A copy of a piece's drawing that fields can bend, if it can be. */
bool sn_head_bendable_copy(const sn_head *head, const sn_art_piece *piece, double spacing,
                           sn_part *art);

/* Shows a part only while a control or formula is within half a unit of `value`. */
void sn_head_show_at(sn_head *head, sn_part *part, const char *control, int value);

/* Shows a piece in its own style, of those up to `last`. One of style 0 also stands in for each
 * style that has no piece in the role `unless`. */
void sn_head_show_styles(sn_head *head, sn_part *part, const char *control, sn_role unless,
                         const sn_art_piece *piece, int last);

/* Whether there is a piece of a role in a style. */
bool sn_head_has_style(const sn_head *head, sn_role role, int style);

/* The highest style that a role has. */
int sn_head_last_style(const sn_head *head, sn_role role);

/* Gives the rig a whole-number control from 0 to `last`. Its choices tell the gates that a change
 * of it is a swap. */
const char *sn_head_chooser(sn_head *head, const char *name, int last, const char *choices);

/* The same, with the choices `stem`0, `stem`1 and so on. */
const char *sn_head_style_chooser(sn_head *head, const char *name, const char *stem, int last);

/* 0 for the drawing that shows at rest, else the number of a hair style or skull; -1 if its variant
 * is no number. */
int sn_head_style_of(const sn_art_piece *piece);

/* Weights: weights.c */

/* Adds the formula `name`Sum of some controls and returns `name`Share: the factor that brings a sum
 * of over 1 back to 1. */
const char *sn_head_add_share(sn_head *head, const char *name, const char *const *controls,
                              int count);

/* A mood's weight, which shares 1 with the others. It is 0 until the control passes `from`. */
sn_channel sn_head_mood_weight(sn_head *head, int mood, double from);

/* The formula for what the moods leave of 1. */
const char *sn_head_neutral(sn_head *head);

/* A channel that goes from 0 to 1 as a control goes from `from` to `to`, which may be lower. */
sn_channel sn_head_ramp(sn_head *head, const char *control, double from, double to);

/* A channel that holds each key's value (y) from its place (x) up to the next. */
sn_channel sn_head_steps(sn_head *head, const char *control, const sn_vec2 *keys, int count);

sn_channel sn_head_constant(sn_head *head, double value);

/* `factor` times a standard control, which the rig is given. */
sn_channel sn_head_dial(sn_head *head, const char *pattern, sn_side side, double factor);

/* `channel` times a number. */
sn_channel sn_head_amplified(sn_head *head, sn_channel channel, double factor);

/* Builds a formula whose value is the number of a drawing: that of the last rule which holds, or 0.
 */
typedef struct sn_selector {
    const char *name;
    int last; /* the highest number */
    int rule_count;
    int term_count; /* of the choice so far */
    sn_channel terms[2];
} sn_selector;

/* A rule that holds while a control or formula is at `from` or over it. */
void sn_selector_add(sn_head *head, sn_selector *selector, const char *control, double from,
                     sn_channel drawing);

/* Needs at least one rule. Returns the formula's name. */
const char *sn_selector_finish(sn_head *head, const sn_selector *selector);

/* The skull: skull.c */

/* Of the pieces of one style. With none, it is a box round the rest of the head. */
sn_skull sn_skull_measure(const sn_head *head, int style);

/* Its left (x) and right (y) edge at a height. */
sn_vec2 sn_skull_span(const sn_skull *skull, double y);

/* Its lowest point within a range of x. */
sn_vec2 sn_skull_lowest(const sn_skull *skull, double from, double to);

/* Turning: turn.c */

/* Chooses the angles, and narrows the face of a cut-out. */
void sn_head_plan_turn(sn_head *head);

/* Adds a bone at `pivot` that carries what is drawn in `box` round the head, at a depth in radii,
 * and never off it. At a depth of 0 it stays in place. */
int sn_head_add_feature(sn_head *head, const char *name, sn_vec2 pivot, sn_box box, double depth);

/* Gives art that lies on the skull the targets that turn and nod it. */
void sn_head_add_turn_targets(sn_head *head, const sn_part *art);

/* Slides a bone as those targets move its origin. */
void sn_head_slide_on_skull(sn_head *head, int bone, sn_vec2 origin);

/* A channel over headTurn of `value(user, radians toward +x)`. */
sn_channel sn_head_turn_curve(sn_head *head, double (*value)(const void *user, double angle),
                              const void *user);

/* Moves a point as the open jaw does; `user` is an sn_jaw. */
sn_vec2 sn_jaw_move(const void *user, sn_vec2 point);

#endif

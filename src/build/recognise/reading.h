/* The state of recognition, and its stages. After an error the stages do nothing harmful. */
#ifndef SN_BUILD_RECOGNISE_READING_H
#define SN_BUILD_RECOGNISE_READING_H

#include "build/puppet/skeleton.h"
#include "build/recognise/easel.h"
#include "build/recognise/recognise.h"

/* Sets of roles. */
typedef uint64_t sn_roles;
#define SN_ROLE(name) ((sn_roles)1 << SN_ROLE_##name)
#define SN_ARM_ROLES (SN_ROLE(ARM) | SN_ROLE(UPPER_ARM) | SN_ROLE(LOWER_ARM) | SN_ROLE(HAND))
#define SN_LEG_ROLES (SN_ROLE(LEG) | SN_ROLE(UPPER_LEG) | SN_ROLE(LOWER_LEG) | SN_ROLE(FOOT))
#define SN_LIMB_ROLES (SN_ARM_ROLES | SN_LEG_ROLES)
#define SN_PAIRED_ROLES                                                                            \
    (SN_LIMB_ROLES | SN_ROLE(EYE) | SN_ROLE(PUPIL) | SN_ROLE(BROW) | SN_ROLE(EAR))
#define SN_TRUNK_ROLES (SN_ROLE(HIPS) | SN_ROLE(TORSO))
#define SN_HEAD_ROLES (SN_ROLE(COUNT) - SN_ROLE(HEAD))
#define SN_ALL_ROLES (SN_ROLE(COUNT) - 1)
#define SN_BODY_ROLES (SN_ALL_ROLES & ~SN_ROLE(GROUND))

static inline bool sn_roles_have(sn_roles roles, sn_role role)
{
    return roles >> role & 1;
}

/* The things that a character has two of. */
typedef enum sn_pair {
    SN_PAIR_ARMS,
    SN_PAIR_LEGS,
    SN_PAIR_EYES,
    SN_PAIR_EARS,
    SN_PAIR_COUNT
} sn_pair;

sn_roles sn_pair_roles(sn_pair pair);

/* The head's roles, an arm's, a leg's, or all the others. */
sn_roles sn_region_of(sn_role role);

static inline sn_side sn_other_side(sn_side side)
{
    return side == SN_SIDE_NONE ? side : side == SN_SIDE_LEFT ? SN_SIDE_RIGHT : SN_SIDE_LEFT;
}

typedef struct sn_layer_reading {
    sn_meaning meaning;
    sn_box box;
    bool is_mapped;
    bool is_left_out; /* a marker, a backdrop, hidden art, or part of another view */
    bool is_hidden;   /* itself, or by a group round it */
    int owner;        /* the layer, itself or round it, whose name gives its role; or -1 */

    /* Of a leaf. */
    sn_patch patch;
    sn_color color;
    bool has_role, is_guessed;
    sn_role role;
    sn_side side;
    const char *variant;
    /* It holds both of a pair: `side` toward -x from `split`, and the other beyond. */
    bool is_shared;
    double split;
} sn_layer_reading;

typedef struct sn_marker {
    bool is_socket;
    int value; /* a joint, or an index in SN_SOCKET_WORDS */
    sn_side_label label;
    sn_side side;
    sn_vec2 point;
    int layer; /* -1 for one of the map's */
} sn_marker;

struct sn_reading {
    sn_context *cx;
    const sn_artwork *artwork;
    const sn_recognise_options *options;
    sn_easel easel;
    sn_layer_reading *layers; /* one for each of the artwork's */
    int top;                  /* the layer that holds the figure */
    bool is_sheet;            /* it follows the sheet's layout, and is held to it */
    bool shares_page;         /* with other views */
    bool has_figure;
    bool has_crowd;                   /* of figures, where one is wanted */
    int declared_view, declared_plan; /* or -1 */
    int declared_facing;              /* or 0 */

    sn_int_list leaves; /* those that are drawn, variants too, back to front */
    sn_box box;         /* round the figure */
    sn_patch_grid grid;
    SN_LIST(sn_marker) markers;
    sn_side labelled[SN_PAIR_COUNT][SN_LABEL_COUNT]; /* the side that the art means by a label */
    sn_int_list unknown;                             /* layers whose names are no part's */
    sn_int_list unnamed;                             /* groups at the top that have no name */
    SN_LIST(const char *) guesses;
    /* The share by which the link that starts at each joint was marked longer on one side. */
    double link_mismatches[SN_JOINT_COUNT];
    sn_puppet puppet; /* without its pieces */
};

static inline const sn_art_layer *sn_reading_layer(const sn_reading *self, int layer)
{
    return &self->artwork->layers.items[layer];
}

static inline sn_layer_reading *sn_reading_leaf(const sn_reading *self, int index)
{
    return &self->layers[self->leaves.items[index]];
}

/* The longer side of a box. */
static inline double sn_box_extent(sn_box box)
{
    return sn_max(0, sn_max(box.max.x - box.min.x, box.max.y - box.min.y));
}

/* reading.c. A side of SN_SIDE_NONE stands for any, and variants do not count. */

bool sn_leaf_is(const sn_layer_reading *leaf, sn_roles roles, sn_side side);
sn_int_list sn_reading_leaves(const sn_reading *self, sn_roles roles, sn_side side);
bool sn_reading_has(const sn_reading *self, sn_roles roles, sn_side side);
bool sn_reading_has_named(const sn_reading *self, sn_roles roles);
sn_patch sn_reading_patch(const sn_reading *self, sn_roles roles, sn_side side);
/* The cells of some leaves, and of the leaves inside a layer. */
sn_patch sn_reading_union(const sn_reading *self, sn_int_list leaves, sn_side side);
sn_int_list sn_reading_leaves_in(const sn_reading *self, int layer);
void sn_reading_leave_out(sn_reading *self, int layer);
void sn_reading_guess(sn_reading *self, const char *format, ...) SN_PRINTF(2, 3);
/* Gives the leaves of a layer that have no role one by a guess, and says why. */
void sn_reading_assign(sn_reading *self, int layer, sn_role role, sn_side side, const char *reason);

/* The stages, in order. */

/* meanings.c: what each layer's name, or the map, says. */
bool sn_read_meanings(sn_reading *self);
/* markers.c: lists the markers, and leaves them out with whatever else is no part of the figure. */
void sn_find_markers(sn_reading *self);
/* roles.c: each leaf's role and variant, as far as names give them. */
void sn_read_roles(sn_reading *self);
/* stand_ins.c: doubts names that the shapes contradict, and finds a missing head or torso. */
void sn_find_stand_ins(sn_reading *self);
/* pairs.c: sorts the art of each pair into two sides, not yet knowing which is which. */
void sn_sort_pairs(sn_reading *self);
/* limb_roles.c: what the pieces of each limb are, given what else it has. */
void sn_settle_limb_roles(sn_reading *self);
/* marked_joints.c: gives each marker the side of the art that it lies on, and sets its joint. */
void sn_place_markers(sn_reading *self);
/* strays.c: roles for the leaves that have none. */
void sn_place_strays(sn_reading *self);
/* line_art.c: keeps still the features of a face whose lines are on a layer with all the others. */
void sn_mind_line_art(sn_reading *self);
/* view.c: the view and facing, and which side is which. */
void sn_read_view(sn_reading *self);
/* limb_joints.c and joints.c: the joints that no marker gave. */
void sn_infer_limb(sn_reading *self, sn_pair pair, sn_side side);
void sn_infer_joints(sn_reading *self);

/* sleeves.c */

typedef struct sn_sleeve_in_trunk {
    sn_patch sleeve; /* empty if there is none */
    sn_vec2 shoulder;
} sn_sleeve_in_trunk;

/* The sleeve of the trunk's own shape from which an arm or a hand comes out. */
sn_sleeve_in_trunk sn_find_sleeve(const sn_reading *self, sn_side side);

/* joints.c */

/* Sets a joint that nothing has placed yet. */
void sn_offer_joint(sn_reading *self, sn_joint_kind kind, sn_side side, sn_vec2 point,
                    sn_evidence evidence);
/* The middle of where two patches overlap, or of the gap between them. Neither may be empty. */
sn_vec2 sn_meeting_point(const sn_reading *self, sn_patch a, sn_patch b);
/* Offers the pivot of some art in place of a joint's `guess`, if it is credible, and else the
 * guess. `radius` is the art's half-width there. */
void sn_offer_pivot(sn_reading *self, sn_joint_kind kind, sn_side side, sn_roles roles,
                    sn_vec2 guess, double radius);
/* The narrowest place of the figure above the shoulders' markers. False if there are none. */
bool sn_neck_above_shoulders(const sn_reading *self, sn_vec2 *neck);

/* marked_joints.c */

/* The roles of the art that meets at a joint. */
sn_roles sn_roles_at(sn_joint_kind joint);
/* Makes the marked links of the two sides equally long where they nearly are. */
void sn_even_links(sn_reading *self);

#define SN_MOST_LINK_MISMATCH 0.08

#endif

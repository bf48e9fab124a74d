/* A rig being put together from a puppet. After an error these calls do nothing, so a stage can
 * make many and check sn_failed() once. */
#ifndef SN_BUILD_PUPPET_ASSEMBLY_H
#define SN_BUILD_PUPPET_ASSEMBLY_H

#include "build/puppet/standard.h"
#include "sinew/report.h"

/* Where a part is drawn. */
typedef struct sn_stacking {
    const sn_art_piece *piece; /* that it was made from, or belongs beside */
    int nudge;                 /* among the parts of that piece: more is nearer */
} sn_stacking;

typedef struct sn_assembly {
    sn_context *cx;
    const sn_puppet *puppet;
    const sn_standard *standard;
    /* Its lists grow as the stages add to them, so keep indices rather than pointers. Channels hold
     * only the names of their controls until the last stage binds them. */
    sn_rig *rig;
    sn_stacking *stacking; /* per part */
    sn_figure *notes;      /* a list of sentences for the report */
} sn_assembly;

/* Gives `rig`, which has only its file, canvas, pictures and sources, everything else. Meshes and
 * weights are left to sn_rig_build() and sn_weights_solve(). */
bool sn_puppet_assemble(sn_context *cx, const sn_puppet *puppet, const sn_standard *standard,
                        sn_rig *rig, sn_figure *notes);

/* The stages, in order. The first makes the standard bones, with their controls, IK and sockets:
 *
 *   root > hips > spine > chest > neck > head       hips > tail > tail2 > tail3
 *   chest > *Shoulder > *UpperArm > *LowerArm > *Hand
 *   hips > *UpperLeg > *LowerLeg > *Foot            (a face has root > neck > head) */
bool sn_assemble_skeleton(sn_assembly *self);
/* Parts for the pieces that do not follow the head. */
bool sn_assemble_body(sn_assembly *self);
/* Parts for those that do, with the controls of the face. */
bool sn_assemble_head(sn_assembly *self);
/* Sets the rig's draw order from `stacking`. */
bool sn_assemble_order(sn_assembly *self);

/* `pattern` with the side for its "*": "*Hand" gives "leftHand", and "blink*" "blinkLeft". */
const char *sn_sided_name(sn_context *cx, const char *pattern, sn_side side);

/* The index of a bone, or -1. */
int sn_assembly_bone(const sn_assembly *self, const char *pattern, sn_side side);

/* A bone from one world point to another; with no length, its axes are the world's. Returns its
 * index. */
int sn_assembly_add_bone(sn_assembly *self, const char *name, int parent, sn_vec2 from, sn_vec2 to);

/* Gives the rig a control of the standard table, with what the table has it drive, unless it has it
 * already. Returns its name. */
const char *sn_assembly_control(sn_assembly *self, const char *pattern, sn_side side);

/* Adds a formula: the sum of the terms, within `min` and `max`. Returns its name. */
const char *sn_assembly_formula(sn_assembly *self, const char *name, double min, double max,
                                const sn_channel *terms, int term_count);

/* A channel that is linear between keys (x: the value of a control or formula; y: its own). */
sn_channel sn_assembly_by(sn_assembly *self, const char *control, const sn_vec2 *keys, int count);

/* A channel that is `factor` times a control or formula. */
sn_channel sn_assembly_scaled(sn_assembly *self, const char *control, double factor);

/* `channel` times a control or formula. */
sn_channel sn_assembly_times(sn_assembly *self, sn_channel channel, const char *control);

void sn_assembly_drive(sn_assembly *self, int bone, sn_property property, sn_channel value);

/* Moves a bone by `offset`, given in the world at rest, times a channel. */
void sn_assembly_slide(sn_assembly *self, int bone, sn_vec2 offset, sn_channel amount);

void sn_assembly_intend(sn_assembly *self, sn_intent intent);

/* Adds or moves a socket. `point` and `degrees` are the world's, as drawn. A marker in the art
 * wins over `point`. */
void sn_assembly_socket(sn_assembly *self, const char *name, int bone, sn_vec2 point,
                        double degrees);

/* Adds a copy of `art` on these bones, under a name made unique. Its drawing may still be changed:
 * the last stage lays it out. The pointer holds until the next part is added; NULL on failure. */
sn_part *sn_assembly_add_part(sn_assembly *self, const char *name, const sn_part *art,
                              sn_stacking stacking, const int *bones, int bone_count);

/* Tells the user, in the report, of something that was guessed, added or left out. */
void sn_assembly_note(sn_assembly *self, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#endif

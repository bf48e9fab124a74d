/* What the stages that make a puppet's bones, controls and sockets share. */
#ifndef SN_BUILD_PUPPET_SKELETON_H
#define SN_BUILD_PUPPET_SKELETON_H

#include "build/puppet/assembly.h"

#define SN_EACH_SIDE(side) for (sn_side side = SN_SIDE_LEFT; (side) <= SN_SIDE_RIGHT; (side)++)

static inline sn_vec2 sn_assembly_joint(const sn_assembly *self, sn_joint_kind kind, sn_side side)
{
    return self->puppet->joints[kind][side].point;
}

/* assembly.c */
/* Whether sn_sided_name() makes `name` from the pattern, and for which side. */
bool sn_pattern_matches(const char *pattern, const char *name, sn_side *side);
/* Makes room for one more item in an array of the rig that only this call has grown. */
bool sn_assembly_grow(sn_assembly *self, void *items_address, int count, size_t size);
#define SN_ASSEMBLY_APPEND(self, items, count, ...)                                                \
    do {                                                                                           \
        if (sn_assembly_grow(self, &(items), count, sizeof(*(items)))) {                           \
            (items)[(count)++] = (__VA_ARGS__);                                                    \
        }                                                                                          \
    } while (0)
/* Makes a bone follow a world point, given as drawn, on another. */
void sn_assembly_link(sn_assembly *self, sn_link_kind kind, int bone, int target, sn_vec2 point,
                      sn_channel mix);

/* drives.c */
/* Whether a set of sn_condition holds. */
bool sn_assembly_applies(const sn_assembly *self, unsigned when, sn_side side);
/* +1 or -1: the way along x. */
int sn_assembly_axis(const sn_assembly *self, sn_drive_axis axis, sn_side side);
/* Adds each control that comes with a bone that the rig has. */
void sn_assembly_add_bone_controls(sn_assembly *self);
/* Where a control stands in the standard table, or past its end. */
int sn_standard_rank(const sn_standard *standard, const char *name);

/* rest.c */
typedef struct sn_limb_rest {
    double upper, lower, end; /* degrees by which each bone turns from the drawn pose */
    double level;             /* degrees by which the hand or foot turns in the world */
    sn_vec2 point;            /* the wrist or ankle */
} sn_limb_rest;

/* The pose from which motions play: standing, with the arms down. */
typedef struct sn_rest {
    double drop; /* of the hips, from where they were drawn */
    sn_limb_rest arms[SN_SIDE_COUNT], legs[SN_SIDE_COUNT];
} sn_rest;

sn_rest sn_puppet_rest(const sn_puppet *puppet);
/* +1 when a limb's middle joint points to +x; else -1. `root` is its shoulder or hip. */
int sn_puppet_bend_side(const sn_puppet *puppet, sn_joint_kind root, sn_side side);
/* Along the bones; 0 when there is no such limb. */
double sn_puppet_limb_length(const sn_puppet *puppet, sn_joint_kind root, sn_side side);

/* limbs.c */
void sn_assemble_limbs(sn_assembly *self, const sn_rest *rest);

/* sockets.c */
void sn_assemble_sockets(sn_assembly *self, const sn_rest *rest);
/* What follows the sockets, which the head's stage may have moved. */
void sn_assemble_touches(sn_assembly *self);

#endif

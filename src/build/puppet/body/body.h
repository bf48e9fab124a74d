/* The steps of sn_assemble_body(). */
#ifndef SN_BUILD_PUPPET_BODY_BODY_H
#define SN_BUILD_PUPPET_BODY_BODY_H

#include "build/puppet/assembly.h"
#include "build/puppet/body/swatch.h"

enum {
    SN_LIMB_BONES = 3,
    SN_MOST_SECTION_BONES = 24,
    SN_NUDGES_PER_SECTION = 3 /* leaves room for a cover and a stub behind each */
};

/* What art that is bound by position lies on. */
typedef enum sn_region {
    SN_REGION_LEFT_ARM,
    SN_REGION_RIGHT_ARM,
    SN_REGION_LEFT_LEG,
    SN_REGION_RIGHT_LEG,
    SN_REGION_TRUNK,
    SN_REGION_NECK,
    SN_REGION_HEAD,
    SN_REGION_TAIL,
    SN_REGION_COUNT
} sn_region;

/* Where a limb was cut from the trunk's shape, as seen from its first joint. */
typedef struct sn_seam {
    double depth;  /* along the bone, to where the limb has both of its own edges */
    double radius; /* of the wedge that opens as it turns */
} sn_seam;

/* Art that becomes one part: a piece, some shapes of a figure, or several of those joined. */
typedef struct sn_section {
    const char *name;
    sn_role role; /* SN_ROLE_FIGURE only if it lies on several regions */
    sn_side side;
    unsigned regions; /* 1 << sn_region, for shapes of a figure; else 0 */
    sn_part art;
    sn_stacking stacking;
    sn_swatch swatch;
    sn_seam seam; /* of a limb that was one shape with the trunk; else zeros */

    int bone_count;
    int bones[SN_MOST_SECTION_BONES];
    /* Weights that depend on place alone, so that separate sections move as one. Else they are
     * solved through the art. */
    bool has_falloffs;
    sn_falloff falloffs[SN_MOST_SECTION_BONES];
    int part; /* or -1 for what the head's stage adds */
} sn_section;

typedef SN_LIST(sn_section) sn_sections;

typedef struct sn_body {
    sn_assembly *assembly;
    sn_context *scratch;
    sn_sections sections; /* of the pieces that show at rest, as painted */
} sn_body;

/* A bone, from end to end, as drawn. */
typedef struct sn_axis {
    sn_vec2 from, to;
} sn_axis;

static inline bool sn_role_is_arm(sn_role role)
{
    return role >= SN_ROLE_ARM && role <= SN_ROLE_HAND;
}

static inline bool sn_role_is_leg(sn_role role)
{
    return role >= SN_ROLE_LEG && role <= SN_ROLE_FOOT;
}

static inline double sn_axis_length(sn_axis axis)
{
    return sn_distance(axis.from, axis.to);
}

static inline sn_vec2 sn_axis_way(sn_axis axis)
{
    return sn_normalize(sn_sub(axis.to, axis.from));
}

sn_axis sn_body_axis(const sn_body *self, int bone);

/* From the pelvis to the neck. */
sn_axis sn_body_spine(const sn_body *self);

/* The bones of an arm or a leg, from the top. False if the rig lacks that limb. */
bool sn_body_limb(const sn_body *self, bool is_arm, sn_side side, int bones[SN_LIMB_BONES]);

/* Does nothing for a bone of -1, or one that the section has. */
void sn_section_add_bone(sn_section *section, int bone);
bool sn_section_has_bone(const sn_section *section, int bone);

/* Makes `sections`, with their swatches and without their bones. */
bool sn_body_gather(sn_body *self);

/* Whether it is a figure, or a named trunk with sleeves or trouser legs drawn into it. */
bool sn_body_holds_limbs(const sn_body *self, const sn_section *section);

/* Adds a section for each shape of a figure, with the role that its place gives it. */
bool sn_body_split_figure(sn_body *self, const sn_section *figure, sn_sections *shapes);

/* A part that shows copies of these nodes, back to front, laid out. */
bool sn_body_make_art(sn_context *cx, const sn_rig *rig, const sn_node *nodes, int count,
                      sn_part *art);

/* Whether an arm that is drawn held out reaches in past its shoulder, as a raglan sleeve does.
 * Turned rigidly, that end would swing up out of the body. */
bool sn_reaches_past_shoulder(const sn_body *self, const sn_section *section, int upper_arm);

/* Adds the bones that an arm or leg in one piece runs along. */
void sn_body_span_limb(const sn_body *self, sn_section *section);

/* These choose a section's bones. */
void sn_body_bind_limb(const sn_body *self, sn_section *section);
void sn_body_bind_trunk(const sn_body *self, sn_section *section);
void sn_body_bind_regions(const sn_body *self, sn_section *section);

/* These add to the parts that the sections have become. */
bool sn_body_cover_joints(sn_body *self);
bool sn_body_pose_hand(sn_body *self, sn_side side);

#endif

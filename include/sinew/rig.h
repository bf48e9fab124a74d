/* The rig: bones, controls and the parts that they move.
 *
 * Whatever a part looks like, it is a list of points in the setup pose, and posing moves those
 * points. Readers promise that indices are in range, that parents come before their children and
 * that numbers are finite. */
#ifndef SINEW_RIG_H
#define SINEW_RIG_H

#include "sinew/context.h"
#include "sinew/deformer.h"
#include "sinew/drawing.h"
#include "sinew/image.h"
#include "sinew/motion.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sn_bone {
    const char *name;
    int parent; /* or -1 */
    bool inherit_rotation;
    sn_vec2 position; /* in the parent's space */
    double rotation;
    sn_vec2 scale;
    double length;   /* along the bone's own +x */
    double min, max; /* degrees either side of `rotation`; infinite when the joint is free */
    sn_affine setup; /* bone to world, from sn_rig_update_setup() */
    /* The range that the joint should have, when solving is to narrow `min` and `max` to the part
     * of it in which the art stays clean. Both 0 when the limits are the author's. */
    double wanted_min, wanted_max;
} sn_bone;

/* A named number that motions key and the rig's channels read. */
typedef struct sn_control {
    const char *name;
    double rest;
    double min, max;     /* infinite when unbounded */
    const char *meaning; /* or NULL */
    const char *choices; /* or NULL; words for the values 0, 1, ..., separated by spaces */

    /* With terms it is a formula, which nothing can key: their sum, within its range. Formulas are
     * listed last, and each reads only what is listed before it. */
    int term_count;
    sn_channel *terms;
} sn_control;

/* A named place and direction on a bone. */
typedef struct sn_socket {
    const char *name;
    int bone;
    sn_vec2 point; /* in the bone's space */
    double rotation;
    /* Or NULL. To bring the socket somewhere, move this bone and raise this control. */
    const char *via_target, *via_control;
} sn_socket;

/* A point of a character's resting pose, in world space. */
typedef struct sn_landmark {
    const char *name;
    sn_vec2 point;
} sn_landmark;

/* Read-only facts about a character with the standard controls. */
typedef struct sn_anatomy {
    double view_angle; /* degrees from facing the camera: front 0, three-quarter 45, side 90 */
    int facing;        /* +1 when forward is +x, as in a front view; else -1 */
    /* World units in one "px" of the standard controls, so that a motion fits any proportions. */
    double leg_unit; /* for feet, hips and travel */
    double arm_unit; /* for hands */
    int anchor_count;
    sn_landmark *anchors;
} sn_anatomy;

typedef enum sn_mesh_mode {
    SN_MESH_CONTOUR,  /* follows the picture's alpha */
    SN_MESH_QUAD,     /* the picture's four corners */
    SN_MESH_EXPLICIT, /* the author gave the vertices and triangles */
    SN_MESH_GRID,     /* the whole picture, in even cells */
} sn_mesh_mode;

/* A picture on triangles. Its vertices are the part's points. */
typedef struct sn_mesh {
    int picture;
    /* Pixel p of the picture lies at `at + (p - origin) / density`. */
    sn_vec2 origin, at;
    double density;

    sn_mesh_mode mode;
    int columns, rows;   /* of a grid */
    double spacing;      /* pixels between vertices */
    double margin;       /* pixels between the paint and the outline */
    int alpha_threshold; /* the gates count alpha above this as ink */

    sn_vec2 *texels; /* for each point, its place in the picture in pixels */
    int triangle_count;
    sn_triangle *triangles;
    /* Outline vertices come first, loop after loop; each entry is a loop's length. */
    int outline_count;
    int *outlines;
    char inputs[65]; /* hash of what the mesh was made from; empty when explicit or not made */
} sn_mesh;

/* One of the bones that move a part, with the region that it alone moves. */
typedef struct sn_core {
    int bone;
    double radius; /* half-width in the bone's space; 0 to measure it from the art */
    double head_inset, tail_inset; /* shares of the length left out at each end */
    int painted_map;               /* a picture whose brightness is this bone's weight, or -1 */
    bool has_default_insets;       /* the author gave none; see sn_core_is_measured() */
} sn_core;

/* Shares of a bone's length. */
typedef struct sn_insets {
    double head, tail;
} sn_insets;

typedef struct sn_influence {
    int bone; /* of the rig */
    double weight;
} sn_influence;

/* Point i has influences[starts[i]] up to, and without, influences[starts[i + 1]]. */
typedef struct sn_weight_rows {
    int *starts; /* NULL when there are no rows */
    sn_influence *influences;
} sn_weight_rows;

typedef enum sn_weight_method {
    SN_WEIGHTS_HARMONIC,
    SN_WEIGHTS_NEAREST,
    SN_WEIGHTS_PAINTED,
    SN_WEIGHTS_FALLOFF,
} sn_weight_method;

/* A second joint that scales a corrective: by 1 at the angle `peak`, falling evenly to 0 at `from`
 * and at `to`. On a side where that end is the peak itself, it stays at 1. */
typedef struct sn_corrective_partner {
    int bone, base;
    double from, peak, to;
} sn_corrective_partner;

/* A morph target whose weight is the angle of a joint, as posed: the degrees by which `bone` has
 * turned against `base` since the setup pose. It is added after deformers and before skinning. */
typedef struct sn_corrective {
    int bone, base;
    int point_count;
    int *points; /* those of the part that it moves, rising */
    int shape_count;
    /* By rising angle, at least one and none at 0, with an offset for each of `points`. The first
     * and the last hold beyond their angles. */
    sn_target_shape *shapes;
    const sn_corrective_partner *partner; /* or NULL */
} sn_corrective;

/* Solved weights. A part with one bone needs none: it follows that bone. */
typedef struct sn_skin {
    sn_weight_method method;
    sn_weight_rows rows; /* heaviest first */
    sn_affine *bind;     /* per core: its bone's setup transform when the weights were solved */
    double *radii;       /* per core: the radius used, declared or measured */
    int *handles;        /* per point: the core that pins it, or -1 */
    char inputs[65];     /* sn_skin_inputs() when the weights were solved */
    sn_insets *insets;   /* per core: those used, declared or chosen */
    bool is_corrected;   /* correctives were asked for, so solving again makes them again */
    int corrective_count;
    sn_corrective *correctives;
} sn_skin;

/* Bounds for the lint; 0 where the author gave none. */
typedef struct sn_lint_bounds {
    double min_transition, max_reach, max_gradient;
} sn_lint_bounds;

typedef struct sn_part {
    const char *name;
    int point_count; /* 0 until the part is built */
    sn_vec2 *points; /* setup pose, world space */
    sn_mesh *mesh;   /* a part has a mesh or a drawing */
    sn_drawing *drawing;
    double curve_spacing; /* the length of the pieces that a drawing bends in; 0 to choose it */
    int morph_count;
    sn_morph *morphs; /* of a mesh; a drawing's are on its outlines */
    int deformer_count;
    sn_deformer *deformers;

    int core_count; /* at least 1 */
    sn_core *cores;
    int max_influences;
    double prune_below;
    sn_weight_rows painted; /* the author's own rows, used in place of solving */
    sn_lint_bounds lint;
    sn_skin *skin; /* NULL until solved */

    sn_channel *shown; /* or NULL for always; the part is drawn while this is 0.5 or more */
    sn_channel *depth; /* or NULL; added to its place in the draw order, so that more is nearer */
    bool even_ink;     /* its strokes keep their width when a bone is stretched */
    int join; /* parts with the same number, other than 0, have the same bones and are solved as one
               */
} sn_part;

typedef struct sn_rig {
    const char *file;  /* for messages */
    const char *units; /* free text, or NULL */
    sn_box canvas;     /* the page that the art was drawn on */
    int bone_count;
    sn_bone *bones;
    int control_count;
    sn_control *controls;
    int socket_count;
    sn_socket *sockets;
    int driver_count;
    sn_track *drivers; /* the rig's own tracks, mostly keyed by a control */
    sn_constraints constraints;
    int part_count;
    sn_part *parts;
    int *draw_order; /* every part once, back to front */
    int picture_count;
    sn_picture *pictures;
    sn_sources sources;

    /* A rig with keys of its own plays this long, at this rate, when no motion is given. */
    double duration; /* 0 for a rig that only rests */
    double rate;
    bool loop;

    sn_anatomy *anatomy; /* or NULL */

    int action_count;
    sn_action *actions;
} sn_rig;

/* A free root bone at the origin with no length. */
sn_bone sn_bone_defaults(void);
sn_core sn_core_defaults(int bone);
sn_mesh sn_mesh_defaults(void);
sn_part sn_part_defaults(void);

/* Whether a core's insets are still those of sn_core_defaults(). */
bool sn_core_lacks_insets(const sn_core *core);

/* Whether solving is to choose the whole core, since it has neither radius nor insets. */
bool sn_core_is_measured(const sn_core *core);

/* Gives an empty rig one root bone and one part on it, with neither mesh nor drawing yet. */
sn_part *sn_rig_add_lone_part(sn_context *cx, sn_rig *rig);

/* Makes the points of a part that has a drawing, cutting its curves finely if it can bend. */
bool sn_part_lay_out(sn_context *cx, const sn_rig *rig, sn_part *part);

/* Recomputes every bone's `setup`. Call it after changing a bone. */
void sn_rig_update_setup(sn_rig *rig);

/* Whether `bone` is `ancestor` or lies below it. */
bool sn_bone_descends_from(const sn_rig *rig, int bone, int ancestor);

/* From the picture's pixels to the world, in the setup pose. */
sn_affine sn_mesh_placement(const sn_mesh *mesh);

/* Whether one bone's transform alone says where every point of the part is. */
bool sn_part_is_rigid(const sn_part *part);

/* Whether its bones or deformers can curve a straight line, so that it needs many points. */
bool sn_part_bends(const sn_part *part);

/* Its skin deformer, or NULL. */
const sn_skinning *sn_part_skinning(const sn_part *part);

/* The bone that carries the part when its skin is faded out. */
int sn_part_home_bone(const sn_part *part);

/* The part's core for a bone of the rig, or -1. */
int sn_part_core_of(const sn_part *part, int bone);

/* The bone of the rig that moves a point most. */
int sn_part_main_bone(const sn_part *part, int point);

/* Hashes of what a part's mesh, and its weights, are made from. Each covers that part alone, so
 * an edit elsewhere in the rig leaves it as it was. */
void sn_mesh_inputs(const sn_rig *rig, const sn_part *part, char hex[65]);
void sn_skin_inputs(const sn_rig *rig, const sn_part *part, char hex[65]);

/* A hash of what the author wrote for a part: the same in the authored rig and the built one. */
void sn_part_recipe(const sn_rig *rig, const sn_part *part, char hex[65]);

#ifdef __cplusplus
}
#endif

#endif

/* What is known of a reel on its way to Lottie. Lengths are the file's pixels unless it says so.
 *
 * Bones are null layers. Each part is a layer on its first bone, and its paths are in the part's
 * space: the setup pose, shifted so that all of its art has positive coordinates. What the bone
 * alone moves therefore needs no path keys. */
#ifndef SN_FORMATS_EXPORT_LOTTIE_PLAN_H
#define SN_FORMATS_EXPORT_LOTTIE_PLAN_H

#include "formats/export/lottie/lottie.h"
#include "formats/export/lottie/track.h"
#include "render/posed_drawing.h"

/* Shares of the tolerance. */
#define SN_LOTTIE_TRANSFORM_SHARE 0.25
#define SN_LOTTIE_MERGING_SHARE 0.35
#define SN_LOTTIE_KEY_SHARE 0.4

/* Of each posed vertex. */
enum {
    SN_LOTTIE_NEEDED = 1, /* the run of pieces that it halves is not always one cubic */
    SN_LOTTIE_CORNER = 2,
};

/* An outline, or the ribbon of ink along a smooth run of one. */
typedef struct sn_lottie_path {
    int id;
    sn_outline outline;
    sn_int_list kept; /* the posed vertices that stay; a closed outline ends on its count */

    int steps; /* along each side of a ribbon; 0 for an outline */
    int first_segment, segment_count;
    bool is_wrapped; /* it holds the trimmed ink that has come round past the outline's end */

    sn_lottie_track track;
} sn_lottie_path;

/* A fill or a stroke. */
typedef struct sn_lottie_mark {
    sn_mark_kind kind;
    const sn_paint *paint; /* a colour for a clip, and for a gradient of no extent */
    const sn_color *tint;  /* or NULL; stands for the look's colour, but for its alpha */
    bool shows;            /* in some frame */
    bool is_ribbon;        /* a stroke that is filled as outlines */
    bool is_trimmed;       /* in some frame */
    bool wraps;            /* its trim passes the end of the outline in some frame */
    bool has_space;        /* of its own, in which its pen or its gradient is round */
    int path_count;
    sn_lottie_path *paths;       /* a stroke may share those of its fill */
    double ramp_start, ramp_end; /* the stretch of a gradient's offsets that is written */
    sn_lottie_transform space;   /* to the part's */
    sn_lottie_transform picture; /* from a picture's pixels to the part's space */
    sn_lottie_track color, opacity, start, end;
    sn_lottie_track width, trim_start, trim_end, trim_offset;
    sn_lottie_track *dash_offsets; /* per path, if the stroke is dashed */
} sn_lottie_mark;

typedef struct sn_lottie_node {
    bool shows; /* in some frame */
    bool is_clip;
    sn_lottie_track opacity;
    sn_lottie_mark marks[2]; /* by kind */
} sn_lottie_node;

typedef struct sn_lottie_part {
    bool shows;        /* in some frame */
    int bone;          /* its parent, or -1 */
    bool is_unhitched; /* its bone goes flat under art that bends, so its space does not move */
    sn_box bounds;     /* of its art in all frames, before the shift, in the rig's units */
    double stretch;    /* the most by which its space is scaled */
    int anchors[3];    /* of a mesh: vertices far apart */
    uint8_t *vertex_flags;
    sn_lottie_node *nodes;
    sn_lottie_transform transform;
} sn_lottie_part;

typedef struct sn_lottie_bone {
    bool is_used;
    bool goes_flat; /* so it can be no layer's parent */
    int parent;     /* of its layer, or -1 */
    double radius;  /* of all that it carries, in its own space */
    double stretch;
    sn_lottie_transform transform;
} sn_lottie_bone;

/* A place in the stack of layers. A part that changes depth has several, and shows in one. */
typedef struct sn_lottie_slot {
    int part;
    bool is_used;
    sn_lottie_track opacity;
} sn_lottie_slot;

struct sn_lottie {
    sn_context *cx;
    const sn_reel *reel;
    const sn_rig *rig;
    double tolerance;
    double density; /* pixels to the rig's unit */
    double rate;
    double *starts; /* per animation, and one more for the end, in the file's frames */
    sn_box view;    /* in the rig's units */
    sn_lottie_bone *bones;
    sn_lottie_part *parts;
    SN_LIST(sn_lottie_slot) slots; /* back to front */
    int path_count;
};

/* plan.c */

typedef bool sn_lottie_frame_visitor(void *user, const sn_pose *pose, sn_lottie_moment moment);

/* Visits the frames that the file holds: the animations, or else the rest pose. */
bool sn_lottie_play(const sn_lottie *lottie, sn_lottie_frame_visitor *visit, void *user);

/* From the rig's world to the file's pixels. */
sn_affine sn_lottie_camera(const sn_lottie *lottie);

/* From the part's space to the rig's world. A mesh's space is its picture's pixels. */
sn_affine sn_lottie_placement(const sn_lottie *lottie, int part, const sn_pose *pose);

sn_vec2 sn_lottie_part_size(const sn_lottie *lottie, int part);

/* A drawing in one frame, with a camera that leads to the part's space. It has no extents. */
sn_posed_drawing sn_lottie_posed(const sn_lottie *lottie, int part, const sn_pose *pose);

typedef bool sn_lottie_node_visitor(void *user, const sn_posed_drawing *posed, const sn_node *node,
                                    sn_lottie_node *plan);

/* Visits the root, and the clip and children of each node that shows. */
bool sn_lottie_walk(const sn_posed_drawing *posed, sn_lottie_node *plans,
                    sn_lottie_node_visitor *visit, void *user);

bool sn_lottie_node_shows(const sn_posed_drawing *posed, const sn_node *node,
                          const sn_lottie_node *plan);
bool sn_lottie_mark_shows(const sn_posed_drawing *posed, const sn_node *node,
                          const sn_lottie_node *plan, sn_mark_kind kind);

/* Refuses a shape, saying "which ..." of it. Returns false. */
bool sn_lottie_refuse(const sn_lottie *lottie, const sn_part *part, const sn_node *node,
                      const char *fault);

/* survey.c: fills in the view, the slots, and all about bones, parts and nodes but their tracks. */
bool sn_lottie_survey(sn_lottie *lottie);

/* order.c */

/* Adds the fewest slots with which the parts that show can be stacked as in this pose. */
bool sn_lottie_make_room(sn_lottie *lottie, const sn_pose *pose);
bool sn_lottie_key_slots(sn_lottie *lottie, const sn_pose *pose, sn_lottie_moment moment);

/* marks.c */

/* Decides the form of a surveyed node's marks, and makes their paths and tracks. */
bool sn_lottie_plan_node(sn_lottie *lottie, int part, const sn_node *node);
bool sn_lottie_key_node(sn_context *cx, const sn_posed_drawing *posed, const sn_node *node,
                        sn_lottie_node *plan, sn_lottie_moment moment);

/* paint.c */

/* Checks that the paint can be written, and chooses the stretch of a gradient to write. */
bool sn_lottie_plan_paint(const sn_lottie *lottie, const sn_part *part, const sn_node *node,
                          sn_lottie_mark *mark);

/* `space` leads from the gradient's own space to the mark's. */
bool sn_lottie_key_gradient(sn_context *cx, sn_lottie_mark *mark, sn_affine space,
                            sn_lottie_moment moment);

/* Writes members of the open fill or stroke. */
void sn_lottie_write_gradient(sn_writer *writer, const sn_lottie_mark *mark);

/* outline.c */

/* Flags the corners, and the vertices that bending needs to stay within `tolerance`. */
void sn_lottie_survey_outline(const sn_outline *outline, const sn_vec2 *points, double tolerance,
                              uint8_t *flags);
bool sn_lottie_keep_vertices(sn_context *cx, sn_lottie_path *path, const uint8_t *flags);
int sn_lottie_vertex_count(const sn_lottie_path *path);
void sn_lottie_trace_outline(const sn_lottie_path *path, const sn_vec2 *points, sn_affine map,
                             sn_vertex *vertices);

/* The most by which the path's `vertices` miss any posed vertex or handle. */
double sn_lottie_outline_miss(const sn_lottie_path *path, const sn_vertex *vertices,
                              const sn_vec2 *points);

/* ink.c */

/* Where a look's trimmed stretch begins, from 0 to 1, and ends, up to 2. */
sn_vec2 sn_lottie_trim(const sn_look *look);

/* Adds steps until the ribbon follows its ink, in this pose, to `tolerance` in the part's space. */
bool sn_lottie_fit_ribbon(const sn_posed_drawing *posed, const sn_node *node, sn_lottie_path *path,
                          double tolerance);

/* In the part's space. */
bool sn_lottie_trace_ribbon(const sn_posed_drawing *posed, const sn_node *node,
                            const sn_lottie_path *path, sn_vertex *vertices);

/* shapes.c: items of an open "shapes" array. */

typedef struct sn_lottie_out {
    sn_writer writer;
    const sn_lottie *lottie;
    const sn_lottie_node *plans; /* of the part in hand */
    int path_keys;
} sn_lottie_out;

/* A node as a group, without its own clip. Nothing below it may have a clip or a picture. */
void sn_lottie_write_group(sn_lottie_out *out, const sn_node *node);

/* One mark as a group. One that is painted with a picture comes out white, to be its matte. */
void sn_lottie_write_mark(sn_lottie_out *out, const sn_node *node, const sn_lottie_mark *mark);

/* The triangles of a mesh as one white shape. */
void sn_lottie_write_triangles(sn_lottie_out *out, const sn_mesh *mesh);

/* Members of an open shape or mask. */
void sn_lottie_write_path(sn_lottie_out *out, const char *key, const sn_lottie_path *path);

/* The kind of a node's mark at a depth, 0 being the upper of its two. */
static inline sn_mark_kind sn_lottie_kind_at(const sn_node *node, int depth)
{
    return node->stroke_behind == (depth == 0) ? SN_MARK_FILL : SN_MARK_STROKE;
}

#endif

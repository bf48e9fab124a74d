/* Vector art: a tree of groups and shapes whose outlines are cubic Bezier curves.
 *
 * Everything is in world space in the setup pose. The outlines' vertices, those of clips too, are
 * laid out as the part's points, so bones, targets and deformers move them like a mesh's. */
#ifndef SINEW_DRAWING_H
#define SINEW_DRAWING_H

#include "sinew/context.h"
#include "sinew/image.h"
#include "sinew/motion.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    SN_MAX_NODE_DEPTH = 200,
    SN_MAX_NODES = 500000
};

/* Offsets, one per point, that are added in proportion to a weight. */
typedef struct sn_target_shape {
    double weight; /* at which the offsets apply in full */
    sn_vec2 *offsets;
} sn_target_shape;

/* A morph target. With several shapes, the result passes through each at its weight. */
typedef struct sn_morph {
    const char *name;
    sn_channel weight; /* not clamped */
    int shape_count;
    sn_target_shape *shapes; /* by rising weight, none at 0; the target itself is at 1 */
} sn_morph;

/* A track on one vertex. Handles are keyed as offsets from the point. */
typedef enum sn_vertex_field {
    SN_VERTEX_IN,
    SN_VERTEX_POINT,
    SN_VERTEX_OUT
} sn_vertex_field;

typedef struct sn_vertex_track {
    int vertex;
    sn_vertex_field field;
    sn_channel value; /* 2 wide */
} sn_vertex_track;

typedef struct sn_outline {
    bool closed;
    int vertex_count; /* at least 1 */
    sn_vertex *vertices;

    /* How it moves; all may be zero. It has `keys` or `tracks`, never both, and morphs add on. */
    sn_channel *keys; /* whole outlines: 6 numbers a vertex, as in sn_vertex */
    int track_count;
    sn_vertex_track *tracks;
    int morph_count;
    sn_morph *morphs; /* 3 offsets a vertex, as in sn_vertex */
    bool keep_area;   /* widens or narrows itself to keep the area of `vertices` */

    /* From sn_drawing_lay_out(). The part's points from `first_point` on are `posed_count`
     * sn_vertex structs: the vertices above, with any that subdivision put between them. */
    int first_point;
    int posed_count;
    int *pieces; /* per segment, into how many it is cut; NULL for none */
} sn_outline;

typedef enum sn_paint_kind {
    SN_PAINT_NONE,
    SN_PAINT_COLOR,
    SN_PAINT_LINEAR,  /* from `start` to `end` */
    SN_PAINT_RADIAL,  /* from the circle at `start` (the focus) to the circle at `end` */
    SN_PAINT_PICTURE, /* its space is the picture's pixels */
} sn_paint_kind;

typedef enum sn_spread {
    SN_SPREAD_PAD,
    SN_SPREAD_REFLECT,
    SN_SPREAD_REPEAT
} sn_spread;

typedef struct sn_stop {
    double offset; /* 0..1, never falling */
    sn_color color;
} sn_stop;

/* The colour is in the node's look. Other kinds of paint take only its alpha from there. */
typedef struct sn_paint {
    sn_paint_kind kind;
    sn_affine space; /* from the gradient's or picture's own space to the world */
    sn_vec2 start, end;
    double start_radius, end_radius;
    sn_spread spread;
    int stop_count;
    sn_stop *stops;
    int picture; /* of the rig */
} sn_paint;

typedef enum sn_line_cap {
    SN_CAP_BUTT,
    SN_CAP_ROUND,
    SN_CAP_SQUARE
} sn_line_cap;
typedef enum sn_line_join {
    SN_JOIN_MITER,
    SN_JOIN_ROUND,
    SN_JOIN_BEVEL
} sn_line_join;

/* A width that varies along each outline, measured as it is deformed and trimmed. */
typedef struct sn_taper {
    bool absolute;                   /* lengths are in the pen's units, not shares of the outline */
    double start_length, end_length; /* over which the line narrows toward each end */
    double start_width, end_width;   /* at the very ends, as shares of the stroke's width */
    double start_ease, end_ease;     /* 0..1: bows the ramp so that the width recovers sooner */
    double wave_amount;              /* 0..1: the share of the width lost in each trough */
    double wave_length;              /* from crest to crest */
    double wave_phase;               /* degrees */
} sn_taper;

typedef struct sn_stroke {
    sn_paint paint;
    sn_affine pen; /* from the space of the width and dashes to the world; no translation */
    sn_line_cap cap;
    sn_line_join join;
    double miter_limit;
    int dash_count;
    double *dashes; /* none negative, and not all 0 */
    double dash_offset;
    sn_taper *taper; /* or NULL */
} sn_stroke;

/* What can change about a node from frame to frame, apart from its points. */
typedef struct sn_look {
    double opacity; /* of the node as a whole */
    sn_color fill, stroke;
    double stroke_width;
    /* The stretch of each outline that is stroked, as shares of its length. The offset moves both
     * ends, and wraps round. */
    double trim_start, trim_end, trim_offset;
} sn_look;

typedef enum sn_look_field {
    SN_LOOK_OPACITY,
    SN_LOOK_FILL, /* the two colours are 4 wide, the rest 1 */
    SN_LOOK_STROKE,
    SN_LOOK_STROKE_WIDTH,
    SN_LOOK_TRIM_START,
    SN_LOOK_TRIM_END,
    SN_LOOK_TRIM_OFFSET,
    SN_LOOK_FIELD_COUNT,
} sn_look_field;

/* A shape if it has outlines, else a group. */
typedef struct sn_node {
    const char *name; /* or NULL */
    sn_look look;
    sn_channel *look_tracks[SN_LOOK_FIELD_COUNT]; /* NULL where the field is constant */
    /* Or NULL. The node shows where any shape of this tree has its fill, whatever its paint; the
     * clip's nodes may have clips of their own. A clip with no shapes hides the node. */
    struct sn_node *clip;

    int child_count;
    struct sn_node *children; /* back to front */

    int outline_count;
    sn_outline *outlines;
    bool even_odd;
    bool stroke_behind; /* the fill is painted over the stroke */
    sn_paint fill;
    sn_stroke stroke;
    sn_channel *pucker; /* or NULL; -1 pinches, 1 puffs */

    int index; /* in the drawing's `nodes` */
} sn_node;

typedef struct sn_drawing {
    sn_node root;

    /* From sn_drawing_lay_out(). */
    int node_count;
    sn_node **nodes;  /* parents first, clips included */
    bool moves;       /* some outline changes shape */
    bool look_varies; /* some node has a look track */
} sn_drawing;

/* An empty, opaque group. As a shape it would have no paint, and a stroke 1 wide with SVG's
 * defaults. Both colours are opaque black. */
sn_node sn_node_defaults(void);

/* The numbers of one field of a look, and how many they are. */
double *sn_look_numbers(sn_look *look, sn_look_field field, int *count);

static inline int sn_outline_segment_count(const sn_outline *outline)
{
    return outline->closed ? outline->vertex_count : outline->vertex_count - 1;
}

/* An outline's `posed_count` vertices among a part's points, in the setup pose or any other. */
static inline const sn_vertex *sn_outline_posed(const sn_outline *outline, const sn_vec2 *points)
{
    return (const sn_vertex *)(points + outline->first_point);
}

/* Numbers the nodes and returns the drawing's points, or NULL. Segments are cut into pieces no
 * longer than `spacing`, so that they can bend; 0 leaves them whole. Each node and outline must
 * appear in the tree once. `file` is for messages. */
sn_vec2 *sn_drawing_lay_out(sn_context *cx, sn_drawing *drawing, double spacing, const char *file,
                            int *point_count);

/* A box that holds the paint, strokes included, when the part's points are at `points` and its
 * bone has carried it by `carry`. `looks` may be NULL. */
sn_box sn_drawing_bounds(const sn_drawing *drawing, const sn_vec2 *points, const sn_look *looks,
                         sn_affine carry);

#ifdef __cplusplus
}
#endif

#endif

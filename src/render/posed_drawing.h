/* A drawing in one pose, as paths and paints in pixels. The painter and the SVG writer share it. */
#ifndef SN_RENDER_POSED_DRAWING_H
#define SN_RENDER_POSED_DRAWING_H

#include "rig/stroke/path.h"
#include "sinew/pose.h"

/* Pixels by which a curve may be missed when it is taken for a line. */
#define SN_LINE_TOLERANCE 0.005

typedef struct sn_posed_drawing {
    sn_context *cx;
    const sn_part *part;
    const sn_vec2 *points;
    const sn_look *looks; /* or NULL */
    sn_affine camera, carry;
    sn_affine ink_carry; /* of the strokes' pens */
    bool is_rigid;
    sn_box view;
    sn_box *extents; /* per node: whole pixels of the view that hold all that it shows */
    sn_path path, spare;
} sn_posed_drawing;

/* A paint in pixels. One that has collapsed has become a colour. */
typedef struct sn_posed_paint {
    sn_paint paint; /* its `space` leads to pixels and can be inverted */
    sn_color color; /* only the alpha, unless the paint is a colour */
} sn_posed_paint;

/* One fill or stroke. Its path stays within some thousands of pixels of the view. */
typedef struct sn_mark {
    const sn_path *path; /* lasts until the drawing's next mark; empty if nothing shows */
    sn_posed_paint paint;
    bool even_odd;
    bool is_stroked;  /* else filled, as is the outline of a tapered stroke */
    sn_stroke stroke; /* with a pen that leads to pixels, and no negative dash offset */
    double width;
} sn_mark;

typedef enum sn_mark_kind {
    SN_MARK_FILL,
    SN_MARK_STROKE,
} sn_mark_kind;

/* `camera` leads from the world to pixels, and `size` is that of the picture. */
bool sn_posed_drawing_init(sn_context *cx, sn_posed_drawing *posed, const sn_rig *rig, int part,
                           const sn_pose *pose, sn_affine camera, sn_vec2 size);

const sn_look *sn_posed_look(const sn_posed_drawing *posed, const sn_node *node);

static inline bool sn_posed_shows(const sn_posed_drawing *posed, const sn_node *node)
{
    return !sn_box_is_empty(posed->extents[node->index]);
}

/* The kinds of mark that a node makes itself, back to front. Returns how many. */
int sn_posed_mark_kinds(const sn_posed_drawing *posed, const sn_node *node, sn_mark_kind kinds[2]);

/* The fill has its path even if the node has no paint, as clips need. */
bool sn_posed_mark(sn_posed_drawing *posed, const sn_node *node, sn_mark_kind kind, sn_mark *mark);

/* The shape that a clip comes down to, if it is a single one with no clip of its own; or NULL. */
const sn_node *sn_lone_clip_shape(const sn_node *clip);

#endif

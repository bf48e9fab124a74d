/* From styled elements to a drawing's nodes. Failures are recorded in the context. */
#ifndef SN_FORMATS_SVG_CONVERT_H
#define SN_FORMATS_SVG_CONVERT_H

#include "build/recognise/names.h"
#include "formats/svg/path.h"
#include "formats/svg/style.h"
#include "formats/svg/values.h"
#include "sinew/rig.h"

#define SVG_SHAPE_TAGS "path rect circle ellipse line polyline polygon"

/* What a file may ask for and we cannot draw. */
typedef enum svg_lack {
    SVG_LACK_TEXT,
    SVG_LACK_FILTER,
    SVG_LACK_MASK,
    SVG_LACK_PATTERN,
    SVG_LACK_MARKER,
    SVG_LACK_BLEND_MODE,
    SVG_LACK_ANIMATION,
    SVG_LACK_FOREIGN,
    SVG_LACK_CLIP_SHAPE,
    SVG_LACK_OTHER_FILE,
    SVG_LACK_PICTURE_FORMAT,
    SVG_LACK_PICTURE_FILE,
    SVG_LACK_COUNT,
} svg_lack;

/* What conversion has learned of one element. */
typedef struct svg_note {
    bool is_open; /* a <use>, <clipPath> or <mask> that is being converted */
    bool has_mask_as_clip;
    bool is_animated;        /* an animation element names it */
    unsigned lacks;          /* a bit for each svg_lack */
    unsigned backdrop_lacks; /* the same where it lies in a backdrop, which only warns */
    int picture;             /* of the rig, plus 1; 0 until it is read, and -1 if it cannot be */
    svg_lack picture_lack;
} svg_note;

/* Where a node came from. */
typedef struct svg_origin {
    const svg_element *element;
    bool is_hidden;
    bool has_transform, has_transform_origin;
    sn_vec2 pivot; /* in the world: its transform-origin, or else the origin of its user space */
} svg_origin;

typedef struct svg_converter {
    sn_context *cx; /* owns the rig */
    sn_rig *rig;    /* receives pictures and their sources */
    svg_document *document;
    const char *path; /* of the file; NULL for standard input */
    svg_note *notes;  /* one for each element */
    double pixel;     /* the size in the world of a pixel of the root's viewport */
    int64_t work_left;
    int node_room, vertex_room;
    int lacks_met;      /* counting repeats */
    const char *wanted; /* the id of the only element that will be kept, or NULL */
    int wanted_met;     /* how often it has been drawn so far */

    /* Set to read a character. Hidden elements are then converted too, and the `index` of each
     * drawn node is its place among the origins. */
    const sn_vocabulary *vocabulary;
    SN_LIST(svg_origin) origins;
} svg_converter;

typedef enum svg_purpose {
    SVG_TO_DRAW,
    SVG_TO_CLIP,
    SVG_TO_MEASURE /* bare geometry, whether it shows or not */
} svg_purpose;

/* One use of an element. */
typedef struct svg_scope {
    sn_context *cx; /* owns the nodes */
    const svg_element *element;
    const struct svg_scope *outer; /* or NULL */
    svg_style style;
    sn_affine to_world; /* from its user space */
    sn_vec2 viewport;   /* what percentages are of */
    svg_purpose purpose;
    bool is_unseen;    /* it, or a group around it, is wholly transparent */
    bool is_draft;     /* it, or a group around it, is hidden and no variant of a part */
    bool is_backdrop;  /* in a character, the nearest name round it is that of a background */
    bool is_wanted;    /* it is the wanted element, or inside it */
    int wanted_before; /* the converter's `wanted_met` when it, or what it clips, was entered */
    int depth;
} svg_scope;

/* tree.c */

/* Sets up everything but the converter's `pixel` and `wanted`. */
bool sn_svg_converter_begin(svg_converter *self, sn_context *cx, svg_document *document,
                            const char *path, sn_rig *rig);

/* clones.c. Refuses a drawing whose <use> elements would make too many nodes. */
bool sn_svg_check_clones(const svg_document *document);

/* Counts a visit against the work that the file may cause. Returns whether to go on. */
bool sn_svg_visit(svg_converter *self, const svg_scope *scope, const svg_element *element);

/* Makes an element into a node. Returns false if it comes to nothing, or on failure. */
bool sn_svg_convert(svg_converter *self, const svg_scope *outer, const svg_element *element,
                    sn_node *node);

/* The same for the scope's children, which become the node's. */
bool sn_svg_convert_children(svg_converter *self, const svg_scope *scope, sn_node *node);

/* Gives a node its element's name, opacity and clip path, and notes effects that it lacks. */
void sn_svg_finish_node(svg_converter *self, const svg_scope *scope, sn_node *node);

/* What the percentages of the element's transform and its origin are of. */
sn_box sn_svg_transform_box(svg_converter *self, const svg_scope *scope);

/* The box around the element's geometry, in its user space. */
sn_box sn_svg_measure(svg_converter *self, const svg_scope *scope);

/* import.c */

/* Converts the root element and returns the canvas, with no extent along a side that has no size.
 */
sn_box sn_svg_convert_root(svg_converter *self, sn_node *node);

/* Gives the rig that canvas, taking missing sides from the box round the art. */
bool sn_svg_settle_canvas(const svg_converter *self, sn_box canvas, sn_box content);

/* layers.c, for a converter that has a vocabulary. */

/* Decides whether what the element cannot draw matters, and reveals it if it is hidden. Returns
 * whether it was. */
bool sn_svg_reveal(const svg_converter *self, svg_scope *scope);

void sn_svg_note_origin(svg_converter *self, const svg_scope *scope, bool is_hidden, sn_node *node);

/* scope.c */

svg_scope sn_svg_scope_of(const svg_scope *outer, const svg_element *element);

/* For a clip path or gradient, which inherits its style where it stands, not from its user. */
svg_scope sn_svg_scope_in_place(const svg_scope *user, const svg_element *element);

typedef enum svg_axis {
    SVG_ACROSS,
    SVG_DOWN,
    SVG_DIAGONAL
} svg_axis;

svg_basis sn_svg_basis(const svg_scope *scope, svg_axis axis);

/* An attribute of the scope's element. A size may not be negative. */
double sn_svg_length(svg_converter *self, const svg_scope *scope, const char *name, svg_axis axis,
                     double fallback);
double sn_svg_size(svg_converter *self, const svg_scope *scope, const char *name, svg_axis axis,
                   double fallback);
sn_vec2 sn_svg_point(svg_converter *self, const svg_scope *scope, const char *x, const char *y);

/* Empty if the element has none. */
sn_box sn_svg_view_box(svg_converter *self, const svg_element *element);
svg_aspect sn_svg_aspect(svg_converter *self, const svg_element *element);

/* Whether an attribute such as clipPathUnits says objectBoundingBox. */
bool sn_svg_uses_box_units(svg_converter *self, const svg_element *element, const char *name,
                           bool fallback);

/* The style's transform about its origin, with percentages of `reference`. */
sn_affine sn_svg_transform(const svg_style *style, sn_box reference);

/* From the unit square to a box. */
sn_affine sn_svg_box_space(sn_box box);

/* Whether every number is one that a rig can hold. */
bool sn_svg_is_moderate(sn_affine m);

/* The element that an address names, if `tags` is NULL or has its tag. Otherwise it warns, or notes
 * that the address leads out of the file, and gives NULL. */
const svg_element *sn_svg_follow(svg_converter *self, const svg_scope *scope, svg_address address,
                                 const char *tags);

/* The same for a property whose value is url(). */
const svg_element *sn_svg_follow_property(svg_converter *self, const svg_scope *scope,
                                          svg_property property, const char *tags);

/* shape.c */

bool sn_svg_convert_shape(svg_converter *self, const svg_scope *scope, sn_node *node);

/* Makes the node a rectangle with no paint. */
bool sn_svg_box_node(svg_converter *self, const svg_scope *scope, sn_box box, sn_node *node);
sn_box sn_svg_node_bounds(const sn_node *node);

/* paint.c and gradient.c. `box` is the shape's, in its user space. */

void sn_svg_paint_shape(svg_converter *self, const svg_scope *scope, sn_box box, double dash_scale,
                        sn_node *node);

/* Returns false if the gradient does not apply to this shape, so that the fallback does. */
bool sn_svg_convert_gradient(svg_converter *self, const svg_scope *scope,
                             const svg_element *element, sn_box box, sn_paint *paint,
                             sn_color *color);

/* clip.c and mask.c. All add to any clip that the node has. */

void sn_svg_add_clip(svg_converter *self, const svg_scope *scope, const sn_node *clip,
                     sn_node *node);

/* Does nothing unless the mask is made of flat, filled shapes. */
void sn_svg_clip_by_mask(svg_converter *self, const svg_scope *scope, const svg_element *mask,
                         sn_node *node);

void sn_svg_apply_clip_path(svg_converter *self, const svg_scope *scope, sn_node *node);
void sn_svg_clip_to_box(svg_converter *self, const svg_scope *scope, sn_box box, sn_node *node);

/* picture.c */

bool sn_svg_convert_picture(svg_converter *self, const svg_scope *scope, sn_node *node);

/* unsupported.c */

void sn_svg_note_lack(svg_converter *self, const svg_scope *scope, svg_lack lack);

/* Notes filters, masks, blend modes and animation. Returns the mask, or NULL. */
const svg_element *sn_svg_note_effects(svg_converter *self, const svg_scope *scope);

/* For an element that is no group, shape or picture. */
void sn_svg_note_other(svg_converter *self, const svg_scope *scope);

/* Refuses all that was noted in one message, or with `skip` warns of each. */
bool sn_svg_report_lacks(const svg_converter *self, bool skip);

#endif

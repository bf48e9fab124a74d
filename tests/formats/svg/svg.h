/* Importing SVG that is typed in a test, with ' for ", and looking at the result. */
#ifndef TESTS_FORMATS_SVG_H
#define TESTS_FORMATS_SVG_H

#include <string.h>

#include "sinew/formats.h"
#include "sinew/render.h"
#include "support/support.h"

#define SVG_SPACE "xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink'"

static inline sn_rig *import_file(const char *path)
{
    return sn_rig_import(cx, path, (sn_import_options){.as_static = true});
}

static inline sn_rig *import_text(const char *text)
{
    write_text("art.svg", text);
    return import_file("art.svg");
}

/* On a page 100 square. NULL, with the error in `cx`, when refused. */
static inline sn_rig *import_body(const char *body)
{
    return import_text(sn_format(cx, "<svg " SVG_SPACE " viewBox='0 0 100 100'>%s</svg>", body));
}

static inline const sn_drawing *drawing_in(const sn_rig *rig)
{
    assert_no_error();
    assert_non_null(rig);
    return rig->parts[0].drawing;
}

static inline const sn_node *node_named(const sn_rig *rig, const char *name)
{
    const sn_drawing *drawing = drawing_in(rig);
    for (int i = 0; i < drawing->node_count; i++) {
        if (drawing->nodes[i]->name && strcmp(drawing->nodes[i]->name, name) == 0) {
            return drawing->nodes[i];
        }
    }
    return NULL;
}

/* The node with the id "a". */
static inline const sn_node *node_of(const char *body)
{
    const sn_node *node = node_named(import_body(body), "a");
    assert_non_null(node);
    return node;
}

static inline sn_box bounds_of(const sn_rig *rig)
{
    const sn_drawing *drawing = drawing_in(rig);
    return sn_drawing_bounds(drawing, rig->parts[0].points, NULL, SN_IDENTITY);
}

#define assert_box(box, left, top, right, bottom)                                                  \
    do {                                                                                           \
        const sn_box found = (box);                                                                \
        assert_near(found.min.x, left, 1e-6);                                                      \
        assert_near(found.min.y, top, 1e-6);                                                       \
        assert_near(found.max.x, right, 1e-6);                                                     \
        assert_near(found.max.y, bottom, 1e-6);                                                    \
    } while (0)

/* As 0xRRGGBBAA. */
static inline uint32_t packed(sn_color color)
{
    return (uint32_t)(lround(color.red * 255) << 24 | lround(color.green * 255) << 16 |
                      lround(color.blue * 255) << 8 | lround(color.alpha * 255));
}

/* The canvas in the setup pose. */
static inline const sn_image *render_canvas(sn_context *owner, sn_rig *rig, int width, int height)
{
    assert_no_error();
    sn_actor actor = {.rig = rig};
    const sn_trace trace = {.file = rig->file, .actor_count = 1, .actors = &actor};
    sn_rig_update_setup(rig);
    assert_true(sn_rig_decode_pictures(owner, rig));
    const sn_frame frame = {.poses = sn_pose_create(owner, rig)};
    sn_render_options options = sn_render_options_defaults();
    options.view = rig->canvas;
    options.width = width;
    options.height = height;
    const sn_renderer *renderer = sn_renderer_create(owner, &trace, &options);
    assert_no_error();
    const sn_image *image =
        sn_render_frame(owner, sn_render_target_create(owner, renderer), &frame);
    assert_no_error();
    return image;
}

#endif

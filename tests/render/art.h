/* A drawing of 100 x 100 units written as JSON, to be posed and painted inside a test. */
#ifndef TESTS_RENDER_ART_H
#define TESTS_RENDER_ART_H

#include "drawing.h"
#include "sinew/formats.h"

/* Pieces of a list of items, the first of which is on top. Coordinates are plain numbers. */
#define CORNER(x, y) "{'point':[" #x "," #y "]}"
#define OPEN(vertices) "{'type':'path','closed':false,'vertices':[" vertices "]},"
#define CLOSED(vertices) "{'type':'path','closed':true,'vertices':[" vertices "]},"
#define LINE(x0, y0, x1, y1) OPEN(CORNER(x0, y0) "," CORNER(x1, y1))
#define BOX(x0, y0, x1, y1)                                                                        \
    CLOSED(CORNER(x0, y0) "," CORNER(x1, y0) "," CORNER(x1, y1) "," CORNER(x0, y1))
#define FILL(fields) "{'type':'fill'," fields "}"
#define STROKE(fields) "{'type':'stroke'," fields "}"
#define TRIM(fields) ",{'type':'trim'," fields "}"
#define GROUP(fields, items) "{'type':'group'," fields "'items':[" items "]}"
#define CLIP(fields, items) "'clip':" GROUP(fields, items) ","
#define RED FILL("'color':'#f00'")
#define BLUE FILL("'color':'#00f'")
#define RED_TO_BLUE "'stops':[{'offset':0,'color':'#f00'},{'offset':1,'color':'#00f'}]"

/* A circle of radius 30 about (50, 50), clockwise from the top. */
#define CIRCLE                                                                                     \
    CLOSED("33.44,20,50,20,66.56,20, 80,33.44,80,50,80,66.56,"                                     \
           "66.56,80,50,80,33.44,80, 20,66.56,20,50,20,33.44")

typedef struct art {
    sn_trace trace;
    sn_actor actor;
    sn_frame frame;
    sn_rig *rig;
    sn_part *part;
    sn_pose *pose;
} art;

static inline art *art_of(const char *items)
{
    write_json("art.json", sn_format(cx,
                                     "{'schema':'sinew.rig/1','canvas':[0,0,100,100],"
                                     "'bones':[{'name':'root'},{'name':'tip','parent':'root'}],"
                                     "'parts':[{'name':'art','bones':['root'],'items':[%s]}]}",
                                     items));
    art *a = scene_alloc(cx, 1, sizeof *a);
    a->rig = sn_rig_read(cx, "art.json");
    assert_no_error();
    a->part = a->rig->parts;
    assert_true(sn_part_lay_out(cx, a->rig, a->part) && sn_rig_decode_pictures(cx, a->rig));
    a->pose = a->frame.poses = sn_pose_create(cx, a->rig);
    a->actor.rig = a->rig;
    a->trace = (sn_trace){.file = "art", .actor_count = 1, .actors = &a->actor};
    return a;
}

static inline void art_carry(art *a, sn_affine transform)
{
    a->pose->bones[0] = transform;
    sn_pose_place_rigid(a->rig, 0, a->pose);
}

static inline const sn_image *art_draw_with(const art *a, sn_render_options options)
{
    const sn_renderer *renderer = sn_renderer_create(cx, &a->trace, &options);
    assert_no_error();
    const sn_image *image = sn_render_frame(cx, sn_render_target_create(cx, renderer), &a->frame);
    assert_no_error();
    return image;
}

static inline const sn_image *art_draw(const art *a)
{
    return art_draw_with(a, scene_options(100, 100));
}

static inline const sn_image *painted(const char *items)
{
    return art_draw(art_of(items));
}

static inline int alpha_at(const sn_image *image, int x, int y)
{
    return pixel_at(image, x, y)[3];
}

/* How many pixels differ by more than `limit` in some premultiplied channel. */
static inline int count_unlike(const sn_image *a, const sn_image *b, int limit)
{
    assert_int_equal(a->width, b->width);
    assert_int_equal(a->height, b->height);
    int count = 0;
    for (int i = 0; i < a->width * a->height; i++) {
        const uint8_t *p = pixel_at(a, i, 0);
        const uint8_t *q = pixel_at(b, i, 0);
        bool differs = abs(p[3] - q[3]) > limit;
        for (int k = 0; k < 3; k++) {
            differs = differs || abs(p[k] * p[3] - q[k] * q[3]) > 255 * limit;
        }
        count += differs;
    }
    return count;
}

/* A PNG of black and white squares, `side` pixels wide. */
static inline void write_checks(const char *path, int side, int square)
{
    const sn_image image = {side, side, scene_alloc(cx, side * side, 4)};
    for (int i = 0; i < side * side; i++) {
        memset(pixel_at(&image, i, 0), (i % side / square + i / side / square) % 2 ? 255 : 0, 3);
        pixel_at(&image, i, 0)[3] = 255;
    }
    write_png(path, &image);
}

#endif

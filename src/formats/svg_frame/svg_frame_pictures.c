/* A picture that is only moved goes in as its own PNG. What SVG cannot do to one is rasterised. */
#include <string.h>

#include "base/base64.h"
#include "formats/svg_frame/svg_frame.h"
#include "render/frame.h"
#include "render/overlay.h"
#include "render/painter.h"

static const double unseen_shift = 0.05; /* pixels */

static const sn_rig *rig_of(const sn_svg_out *out)
{
    return out->renderer->trace->actors[out->actor].rig;
}

/* Ends an <image> tag. */
static void put_png(const sn_svg_out *out, const sn_image *image, const uint8_t *png, size_t size)
{
    enum {
        TRIPLES = 1024
    };
    char text[4 * TRIPLES];
    const size_t most = 3 * (size_t)TRIPLES;
    fprintf(out->stream, " width=\"%d\" height=\"%d\" xlink:href=\"data:image/png;base64,",
            image->width, image->height);
    for (size_t at = 0; at < size; at += most) {
        const size_t length = sn_base64_encode(text, png + at, size - at < most ? size - at : most);
        fwrite(text, 1, length, out->stream);
    }
    fputs("\"/>", out->stream);
}

static sn_box painted_pixels(const sn_image *image)
{
    sn_box box = SN_EMPTY_BOX;
    const uint8_t *rgba = image->rgba;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++, rgba += 4) {
            if (rgba[3] > 0) {
                box = sn_box_with(box, (sn_vec2){x, y});
            }
        }
    }
    return box;
}

/* The painted part of an image of the frame's size. */
static void put_cropped(const sn_svg_out *out, const sn_image *image, const char *name)
{
    const sn_box box = painted_pixels(image);
    if (sn_box_is_empty(box)) {
        return;
    }
    SN_SCRATCH(scratch, out->cx);
    const int left = (int)box.min.x;
    const int top = (int)box.min.y;
    sn_image crop = {(int)box.max.x - left + 1, (int)box.max.y - top + 1, NULL};
    const size_t row = 4 * (size_t)crop.width;
    crop.rgba = sn_alloc(&scratch, (size_t)crop.height, row);
    for (int y = 0; crop.rgba && y < crop.height; y++) {
        const size_t first = (size_t)(top + y) * (size_t)image->width + (size_t)left;
        memcpy(crop.rgba + (size_t)y * row, image->rgba + 4 * first, row);
    }
    size_t size = 0;
    const uint8_t *png = crop.rgba ? sn_png_encode(&scratch, &crop, &size) : NULL;
    if (png) {
        fprintf(out->stream, "<image x=\"%d\" y=\"%d\"", left, top);
        sn_svg_put_name(out, name);
        put_png(out, &crop, png, size);
        fputc('\n', out->stream);
    }
}

static void put_canvas(const sn_svg_out *out, const sn_canvas *canvas, const char *name)
{
    SN_SCRATCH(scratch, out->cx);
    sn_image image = {canvas->width, canvas->height,
                      SN_NEW(&scratch, uint8_t, 4 * canvas->width * canvas->height)};
    if (image.rgba) {
        sn_canvas_export(canvas, &image);
        put_cropped(out, &image, name);
    }
}

/* Leaves the <use> tag open. */
static void begin_picture(sn_svg_out *out, int index, sn_affine placement)
{
    const sn_picture *picture = &rig_of(out)->pictures[index];
    if (out->picture_ids[index] == 0) {
        fputs("<defs>", out->stream);
        out->picture_ids[index] = sn_svg_begin_definition(out, "image");
        put_png(out, &picture->image, picture->png, picture->png_size);
        fputs("</defs>\n", out->stream);
    }
    fprintf(out->stream, "<use xlink:href=\"#d%d\"", out->picture_ids[index]);
    sn_svg_put_matrix(out, "transform", placement);
}

void sn_svg_put_rasterised_part(sn_svg_out *out, int part, const sn_pose *pose)
{
    if (!out->target) {
        out->target = sn_render_target_create(out->cx, out->renderer);
    }
    const sn_showing showing = {out->actor, part, pose, out->camera};
    const sn_image *image = out->target ? sn_render_part(out->cx, out->target, &showing) : NULL;
    if (image) {
        put_cropped(out, image, rig_of(out)->parts[part].name);
    }
}

/* Whether the mesh shows all of its picture, moved as one by `placement`. */
static bool find_placement(const sn_svg_out *out, const sn_part *part, const sn_vec2 *points,
                           sn_affine *placement)
{
    const sn_mesh *mesh = part->mesh;
    const sn_affine camera = out->camera;
    double largest = 0;
    double total = 0;
    for (int i = 0; i < mesh->triangle_count; i++) {
        const int *c = mesh->triangles[i].corner;
        const sn_vec2 from[] = {mesh->texels[c[0]], mesh->texels[c[1]], mesh->texels[c[2]]};
        const sn_vec2 to[] = {points[c[0]], points[c[1]], points[c[2]]};
        const double area = fabs(sn_double_area(from[0], from[1], from[2])) / 2;
        if (area > largest) {
            largest = area;
            *placement = sn_compose(camera, sn_affine_between(from, to));
        }
        total += area;
    }
    const sn_image *image = &rig_of(out)->pictures[mesh->picture].image;
    const bool may_crop = mesh->mode == SN_MESH_EXPLICIT;
    bool fits = largest > 0 && (!may_crop || fabs(total - image->width * image->height) < 1);
    for (int i = 0; i < part->point_count && fits; i++) {
        fits = sn_distance(sn_apply(*placement, mesh->texels[i]), sn_apply(camera, points[i])) <=
               unseen_shift;
    }
    return fits;
}

void sn_svg_put_mesh(sn_svg_out *out, int part, const sn_pose *pose)
{
    const sn_rig *rig = rig_of(out);
    const int picture = rig->parts[part].mesh->picture;
    sn_affine placement = SN_IDENTITY;
    if (!rig->pictures[picture].png ||
        !find_placement(out, &rig->parts[part], pose->points[part], &placement)) {
        sn_svg_put_rasterised_part(out, part, pose);
        return;
    }
    begin_picture(out, picture, placement);
    sn_svg_put_name(out, rig->parts[part].name);
    fputs("/>\n", out->stream);
}

/* SVG cannot spread a picture's edge as the painter does. */
static bool lies_on_its_picture(const sn_mark *mark, const sn_image *image)
{
    const sn_affine space = mark->paint.paint.space;
    const sn_affine to_picture = sn_invert(space);
    const sn_box whole = {.max = {image->width, image->height}};
    const sn_box allowed = sn_box_grow(whole, unseen_shift / sn_principal_scales(space).x);
    bool lies = !mark->is_stroked;
    for (int i = 0; i < mark->path->segments.count && lies; i++) {
        const sn_cubic segment = sn_cubic_transformed(mark->path->segments.items[i], to_picture);
        lies = sn_box_contains(allowed, sn_cubic_bounds(segment));
    }
    return lies;
}

static bool make_canvas(sn_context *cx, const sn_svg_out *out, sn_canvas *canvas)
{
    return sn_canvas_init(cx, canvas, out->renderer->options.width, out->renderer->options.height);
}

static void put_rasterised_mark(const sn_svg_out *out, const sn_mark *mark, sn_box extent)
{
    SN_SCRATCH(scratch, out->cx);
    sn_canvas canvas;
    if (make_canvas(&scratch, out, &canvas)) {
        cairo_t *cairo = sn_canvas_begin_paths(&canvas);
        sn_paint_mark(cairo, mark, out->renderer->actors[out->actor].textures, extent);
        if (sn_canvas_end_paths(&scratch, cairo)) {
            put_canvas(out, &canvas, NULL);
        }
    }
}

void sn_svg_put_picture_mark(sn_svg_out *out, const sn_mark *mark, sn_box extent)
{
    const sn_paint *paint = &mark->paint.paint;
    const sn_picture *picture = &rig_of(out)->pictures[paint->picture];
    if (!picture->png || !lies_on_its_picture(mark, &picture->image)) {
        put_rasterised_mark(out, mark, extent);
        return;
    }
    const int id = sn_svg_begin_definition(out, "clipPath");
    fputs("><path", out->stream);
    sn_svg_put_fill_rule(out, "clip-rule", mark->even_odd);
    sn_svg_put_path(out, mark->path, SN_IDENTITY);
    fputs("/></clipPath>\n<g", out->stream);
    sn_svg_put_link(out, "clip-path", id);
    sn_svg_put_opacity(out, "opacity", mark->paint.color.alpha);
    fputs(">\n", out->stream);
    begin_picture(out, paint->picture, paint->space);
    fputs("/>\n</g>\n", out->stream);
}

void sn_svg_put_overlays(sn_svg_out *out, const sn_frame *frame)
{
    SN_SCRATCH(scratch, out->cx);
    sn_canvas canvas;
    if (sn_has_line_overlays(&out->renderer->options.overlays) &&
        make_canvas(&scratch, out, &canvas) &&
        sn_draw_overlays(&scratch, out->renderer, frame, &canvas)) {
        put_canvas(out, &canvas, "overlays");
    }
}

#include "render-skin/camera.h"

#include "base/text.h"
#include "geometry/box.h"
#include "render-skin/numbers.h"
#include "sinew/limits.h"

/* The default margin of a fitted view, as a share of its longer side. */
static const double PAD_SHARE = 0.04;

/* The range in pixels that a default size keeps its longer side within. */
typedef struct side_range {
    double least, most;
} side_range;

static const side_range PREVIEW_SIDE = {480, 800};
static const side_range CANVAS_SIDE = {64, 4096};

static double longer_side(sn_box box)
{
    const sn_vec2 size = sn_box_size(box);
    return sn_max(size.x, size.y);
}

static bool wants_canvas(const framing *asked, const sn_trace *trace)
{
    return asked->view ? sn_same_word(asked->view, "canvas") : trace->shot_count > 0;
}

static bool wants_stage(const framing *asked)
{
    return asked->view && sn_same_word(asked->view, "stage");
}

static bool fits_clip(const framing *asked, const sn_trace *trace)
{
    return wants_stage(asked) || (!asked->view && trace->shot_count == 0);
}

static sn_box fitted_view(const framing *asked, const sn_trace *trace)
{
    sn_box box = sn_box_is_empty(trace->bounds) ? trace->canvas : trace->bounds;
    if (sn_box_is_empty(box)) {
        box = (sn_box){{0, 0}, {0, 0}};
    }
    box = sn_box_grow(box, asked->pad < 0 ? PAD_SHARE * longer_side(box) : asked->pad);
    return sn_box_has_area(box) ? box : sn_box_grow(box, 1);
}

static bool choose_view(command *self, const framing *asked, const sn_trace *trace, sn_box *view)
{
    if (fits_clip(asked, trace)) {
        *view = fitted_view(asked, trace);
        return true;
    }
    if (wants_canvas(asked, trace)) {
        *view = sn_box_grow(trace->canvas, sn_max(asked->pad, 0));
        return sn_box_has_area(trace->canvas) ||
               sn_fail(self->cx, trace->file, NULL,
                       "the trace has no canvas; give --view x0,y0,x1,y1, or none to fit the clip");
    }
    double corners[4] = {0};
    bool valid = parse_numbers(asked->view, corners, 4) == 4;
    for (int i = 0; i < 4; i++) {
        valid = valid && fabs(corners[i]) <= SN_MAX_MAGNITUDE;
    }
    const sn_box box = {{corners[0], corners[1]}, {corners[2], corners[3]}};
    *view = sn_box_grow(box, sn_max(asked->pad, 0));
    return (valid && sn_box_has_area(box)) ||
           command_refuse(
               self,
               "--view \"%s\" is not a region; give canvas, stage, or x0,y0,x1,y1 with x0 "
               "below x1 and y0 below y1",
               asked->view);
}

/* Pixels a unit in the finest picture, or 1 when there is none. */
static double art_density(const sn_trace *trace)
{
    double density = 0;
    for (int actor = 0; actor < trace->actor_count; actor++) {
        const sn_rig *rig = trace->actors[actor].rig;
        for (int part = 0; part < rig->part_count; part++) {
            const sn_mesh *mesh = rig->parts[part].mesh;
            density = mesh ? sn_max(density, mesh->density) : density;
        }
    }
    return density > 0 ? density : 1;
}

static double choose_scale(const framing *asked, const sn_trace *trace, sn_box view)
{
    if (asked->scale > 0) {
        return asked->scale;
    }
    const sn_vec2 size = sn_box_size(view);
    if (asked->width > 0 || asked->height > 0) {
        return sn_min(asked->width > 0 ? asked->width / size.x : INFINITY,
                      asked->height > 0 ? asked->height / size.y : INFINITY);
    }
    const bool is_scene = trace->shot_count > 0;
    const bool is_full_size = wants_canvas(asked, trace) && !(is_scene && asked->is_preview);
    const side_range range = is_full_size ? CANVAS_SIDE : PREVIEW_SIDE;
    const double side = longer_side(view);
    return sn_clamp(is_scene ? 1 : art_density(trace), range.least / side, range.most / side);
}

/* Returns the pixels along one axis, and widens or narrows the view about its middle to match. A
 * view that the user chose keeps its edges when only rounding is at stake. */
static double fit_axis(int asked, double scale, int multiple, bool chosen, double *min, double *max)
{
    const double exact = (*max - *min) * scale;
    const double whole = chosen ? round(exact) : ceil(exact - 1e-6);
    const double wanted = asked > 0 ? asked : sn_max(whole, 1);
    const double pixels = ceil(wanted / multiple) * multiple;
    if (!chosen || fabs(wanted - exact) >= 1) {
        const double margin = (pixels - exact) / scale / 2;
        *min -= margin;
        *max += margin;
    }
    return pixels;
}

bool aim_camera(command *self, const framing *asked, const sn_trace *trace, int multiple,
                sn_render_options *render)
{
    sn_box view;
    if (!choose_view(self, asked, trace, &view)) {
        return false;
    }
    const double scale = choose_scale(asked, trace, view);
    const bool chosen = !fits_clip(asked, trace);
    const double width = fit_axis(asked->width, scale, multiple, chosen, &view.min.x, &view.max.x);
    const double height =
        fit_axis(asked->height, scale, multiple, chosen, &view.min.y, &view.max.y);
    if (!(width <= SN_MAX_PICTURE_SIDE && height <= SN_MAX_PICTURE_SIDE &&
          width * height <= SN_MAX_PICTURE_PIXELS)) {
        return sn_fail(self->cx, NULL, NULL,
                       "frames of %.10g x %.10g pixels are past the limit of %d a side and %d in "
                       "all; lower --scale, --width or --height",
                       width, height, SN_MAX_PICTURE_SIDE, SN_MAX_PICTURE_PIXELS);
    }
    render->view = view;
    render->ignores_camera = wants_stage(asked);
    render->width = (int)width;
    render->height = (int)height;
    return true;
}

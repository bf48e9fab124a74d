/* A posed drawing as groups, paths, gradients and clips. */
#include "formats/svg_frame/svg_frame.h"

typedef struct writer {
    sn_svg_out *out;
    sn_posed_drawing *posed;
} writer;

static void put_text(const writer *self, const char *text)
{
    fputs(text, self->out->stream);
}

static void put_gradient_geometry(const sn_svg_out *out, const sn_paint *paint)
{
    const bool is_linear = paint->kind == SN_PAINT_LINEAR;
    if (is_linear || sn_distance(paint->start, paint->end) > 0) {
        sn_svg_put_number(out, is_linear ? "x1" : "fx", paint->start.x);
        sn_svg_put_number(out, is_linear ? "y1" : "fy", paint->start.y);
    }
    sn_svg_put_number(out, is_linear ? "x2" : "cx", paint->end.x);
    sn_svg_put_number(out, is_linear ? "y2" : "cy", paint->end.y);
    if (!is_linear) {
        sn_svg_put_number(out, "r", paint->end_radius);
    }
    if (!is_linear && paint->start_radius > 0) {
        sn_svg_put_number(out, "fr", paint->start_radius);
    }
}

/* Returns the gradient's id, or 0 for a colour. `to_user` leads from pixels to the path's space. */
static int define_paint(const writer *self, const sn_paint *paint, sn_affine to_user)
{
    static const char *const spreads[] = {
        [SN_SPREAD_PAD] = "",
        [SN_SPREAD_REFLECT] = " spreadMethod=\"reflect\"",
        [SN_SPREAD_REPEAT] = " spreadMethod=\"repeat\"",
    };
    if (paint->kind == SN_PAINT_COLOR) {
        return 0;
    }
    sn_svg_out *out = self->out;
    const char *tag = paint->kind == SN_PAINT_LINEAR ? "linearGradient" : "radialGradient";
    const int id = sn_svg_begin_definition(out, tag);
    put_gradient_geometry(out, paint);
    sn_svg_put_matrix(out, "gradientTransform", sn_compose(to_user, paint->space));
    fprintf(out->stream, " gradientUnits=\"userSpaceOnUse\"%s>", spreads[paint->spread]);
    for (int i = 0; i < paint->stop_count; i++) {
        put_text(self, "<stop");
        sn_svg_put_number(out, "offset", paint->stops[i].offset);
        sn_svg_put_color(out, "stop-color", paint->stops[i].color);
        sn_svg_put_opacity(out, "stop-opacity", paint->stops[i].color.alpha);
        put_text(self, "/>");
    }
    fprintf(out->stream, "</%s>\n", tag);
    return id;
}

static void put_paint(const writer *self, const sn_mark *mark, int id)
{
    const char *key = mark->is_stroked ? "stroke" : "fill";
    if (id > 0) {
        sn_svg_put_link(self->out, key, id);
    } else {
        sn_svg_put_color(self->out, key, mark->paint.color);
    }
    sn_svg_put_opacity(self->out, mark->is_stroked ? "stroke-opacity" : "fill-opacity",
                       mark->paint.color.alpha);
    sn_svg_put_fill_rule(self->out, "fill-rule", mark->even_odd);
}

static void put_pen(const writer *self, const sn_mark *mark, double scale)
{
    static const char *const caps[] = {
        [SN_CAP_BUTT] = "",
        [SN_CAP_ROUND] = " stroke-linecap=\"round\"",
        [SN_CAP_SQUARE] = " stroke-linecap=\"square\"",
    };
    static const char *const joins[] = {
        [SN_JOIN_MITER] = "",
        [SN_JOIN_ROUND] = " stroke-linejoin=\"round\"",
        [SN_JOIN_BEVEL] = " stroke-linejoin=\"bevel\"",
    };
    const double default_miter_limit = 4;
    const sn_stroke *stroke = &mark->stroke;
    sn_svg_put_number(self->out, "stroke-width", mark->width * scale);
    put_text(self, caps[stroke->cap]);
    put_text(self, joins[stroke->join]);
    if (stroke->join == SN_JOIN_MITER && stroke->miter_limit != default_miter_limit) {
        sn_svg_put_number(self->out, "stroke-miterlimit", sn_max(stroke->miter_limit, 1));
    }
    SN_SCRATCH(scratch, self->out->cx);
    double *dashes = stroke->dash_count > 0 ? SN_NEW(&scratch, double, stroke->dash_count) : NULL;
    if (!dashes) {
        return;
    }
    for (int i = 0; i < stroke->dash_count; i++) {
        dashes[i] = stroke->dashes[i] * scale;
    }
    sn_svg_put_numbers(self->out, "stroke-dasharray", dashes, stroke->dash_count);
    if (stroke->dash_offset > 0) {
        sn_svg_put_number(self->out, "stroke-dashoffset", stroke->dash_offset * scale);
    }
}

/* One <path> along `line`, a fill or a stroke. With a stroke, `fill` may add one on the same path.
 * A pen that is not round needs the path to be in a space where it is. */
static void put_path(const writer *self, const sn_mark *line, const sn_mark *fill, const char *name)
{
    const sn_vec2 scales = sn_principal_scales(line->stroke.pen);
    const sn_affine unscale = {.a = 1 / scales.x, .d = 1 / scales.x};
    const bool is_oval = line->is_stroked && scales.x > (1 + 1e-4) * scales.y;
    const sn_affine from_user = is_oval ? sn_compose(unscale, line->stroke.pen) : SN_IDENTITY;
    const sn_affine to_user = sn_invert(from_user);
    const int fill_id = fill ? define_paint(self, &fill->paint.paint, to_user) : 0;
    const int line_id = define_paint(self, &line->paint.paint, to_user);
    put_text(self, "<path");
    sn_svg_put_name(self->out, name);
    if (fill) {
        put_paint(self, fill, fill_id);
    } else if (line->is_stroked) {
        put_text(self, " fill=\"none\"");
    }
    put_paint(self, line, line_id);
    if (line->is_stroked) {
        put_pen(self, line, scales.x);
    }
    sn_svg_put_matrix(self->out, "transform", from_user);
    sn_svg_put_path(self->out, line->path, to_user);
    put_text(self, "/>\n");
}

/* Writes a shape as one <path>, if it has a fill under a plain stroke. */
static bool put_filled_stroke(const writer *self, const sn_node *node, const char *name)
{
    sn_mark fill;
    sn_mark stroke;
    if (node->stroke_behind || node->stroke.taper || node->fill.kind == SN_PAINT_PICTURE ||
        node->stroke.paint.kind == SN_PAINT_PICTURE ||
        sn_look_is_trimmed(sn_posed_look(self->posed, node)) ||
        !sn_posed_mark(self->posed, node, SN_MARK_FILL, &fill) ||
        !sn_posed_mark(self->posed, node, SN_MARK_STROKE, &stroke) || !stroke.is_stroked) {
        return false;
    }
    put_path(self, &stroke, &fill, name);
    return true;
}

static void put_marks(const writer *self, const sn_node *node, const char *name)
{
    sn_mark_kind kinds[2];
    const int count = sn_posed_mark_kinds(self->posed, node, kinds);
    if (count == 2 && put_filled_stroke(self, node, name)) {
        return;
    }
    sn_mark mark;
    for (int i = 0; i < count && sn_posed_mark(self->posed, node, kinds[i], &mark); i++) {
        if (mark.paint.paint.kind == SN_PAINT_PICTURE) {
            sn_svg_put_picture_mark(self->out, &mark, self->posed->extents[node->index]);
        } else if (mark.path->subpaths.count > 0) {
            put_path(self, &mark, NULL, name);
        }
    }
}

static int begin_clip(const writer *self, const sn_node *clip);

static void end_groups(const writer *self, int count)
{
    for (int i = 0; i < count; i++) {
        put_text(self, "</g>\n");
    }
}

/* The shapes of a clip, leaving out the clip that `node` itself has. */
static void put_coverage(const writer *self, const sn_node *node, const char *rule_key)
{
    sn_mark mark;
    if (node->outline_count > 0 && sn_posed_mark(self->posed, node, SN_MARK_FILL, &mark)) {
        put_text(self, "<path");
        sn_svg_put_fill_rule(self->out, rule_key, mark.even_odd);
        sn_svg_put_path(self->out, mark.path, SN_IDENTITY);
        put_text(self, "/>\n");
    }
    for (int i = 0; i < node->child_count; i++) {
        if (sn_posed_shows(self->posed, &node->children[i])) {
            const int groups = begin_clip(self, node->children[i].clip);
            put_coverage(self, &node->children[i], rule_key);
            end_groups(self, groups);
        }
    }
}

static bool holds_clips(const sn_node *node)
{
    for (int i = 0; i < node->child_count; i++) {
        if (node->children[i].clip || holds_clips(&node->children[i])) {
            return true;
        }
    }
    return false;
}

/* Opens groups that clip what follows, and returns how many. A <clipPath> cannot hold groups, so a
 * union of shapes that have clips of their own is written as a white mask. */
static int begin_clip(const writer *self, const sn_node *clip)
{
    if (!clip) {
        return 0;
    }
    const int groups = begin_clip(self, clip->clip);
    if (clip->child_count == 1 && clip->outline_count == 0) {
        return groups + begin_clip(self, clip->children);
    }
    const bool is_mask = holds_clips(clip);
    const int id = sn_svg_begin_definition(self->out, is_mask ? "mask" : "clipPath");
    put_text(self, is_mask ? " maskUnits=\"userSpaceOnUse\" fill=\"#fff\">\n" : ">\n");
    put_coverage(self, clip, is_mask ? "fill-rule" : "clip-rule");
    put_text(self, is_mask ? "</mask>\n<g" : "</clipPath>\n<g");
    sn_svg_put_link(self->out, is_mask ? "mask" : "clip-path", id);
    put_text(self, ">\n");
    return groups + 1;
}

static void put_node(const writer *self, const sn_node *node, const char *name)
{
    if (!sn_posed_shows(self->posed, node) || sn_failed(self->out->cx)) {
        return;
    }
    const double opacity = sn_posed_look(self->posed, node)->opacity;
    const bool is_group = opacity < 1 || (name && node->child_count > 0);
    if (is_group) {
        put_text(self, "<g");
        sn_svg_put_name(self->out, name);
        sn_svg_put_opacity(self->out, "opacity", opacity);
        put_text(self, ">\n");
    }
    const int groups = begin_clip(self, node->clip) + (is_group ? 1 : 0);
    put_marks(self, node, is_group ? NULL : name);
    for (int i = 0; i < node->child_count; i++) {
        put_node(self, &node->children[i], node->children[i].name);
    }
    end_groups(self, groups);
}

void sn_svg_put_drawing(sn_svg_out *out, int part, const sn_pose *pose)
{
    const sn_renderer *renderer = out->renderer;
    const sn_vec2 size = {renderer->options.width, renderer->options.height};
    SN_SCRATCH(scratch, out->cx);
    sn_posed_drawing posed;
    if (sn_posed_drawing_init(&scratch, &posed, renderer->trace->actors[out->actor].rig, part, pose,
                              out->camera, size)) {
        const writer self = {out, &posed};
        put_node(&self, &posed.part->drawing->root, posed.part->name);
    }
}

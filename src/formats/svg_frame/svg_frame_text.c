/* Attributes, as briefly as they can be read back. */
#include <string.h>

#include "base/number.h"
#include "base/text.h"
#include "formats/svg_frame/svg_frame.h"
#include "formats/xml_text.h"
#include "render/canvas.h"

enum {
    PATH_DECIMALS = 2,
    DIGITS = 7, /* of any other number */
};

static void put_list(const sn_svg_out *out, const double *values, int count)
{
    for (int i = 0; i < count; i++) {
        char text[SN_NUMBER_SIZE];
        const double value = fabs(values[i]) < 1e-12 ? 0 : values[i];
        sn_print_number(text, sn_round_significant(value, DIGITS), SN_EXACT);
        fprintf(out->stream, "%s%s", i > 0 ? " " : "", text);
    }
}

void sn_svg_put_numbers(const sn_svg_out *out, const char *key, const double *values, int count)
{
    fprintf(out->stream, " %s=\"", key);
    put_list(out, values, count);
    fputc('"', out->stream);
}

void sn_svg_put_number(const sn_svg_out *out, const char *key, double value)
{
    sn_svg_put_numbers(out, key, &value, 1);
}

void sn_svg_put_matrix(const sn_svg_out *out, const char *key, sn_affine matrix)
{
    const double values[] = {matrix.a, matrix.c, matrix.b, matrix.d, matrix.x, matrix.y};
    const double linear = fabs(matrix.a - 1) + fabs(matrix.b) + fabs(matrix.c) + fabs(matrix.d - 1);
    if (linear + fabs(matrix.x) + fabs(matrix.y) > 1e-9) {
        fprintf(out->stream, " %s=\"matrix(", key);
        put_list(out, values, SN_COUNT(values));
        fputs(")\"", out->stream);
    }
}

void sn_svg_put_color(const sn_svg_out *out, const char *key, sn_color color)
{
    fprintf(out->stream, " %s=\"#%02x%02x%02x\"", key, sn_byte_of(color.red),
            sn_byte_of(color.green), sn_byte_of(color.blue));
}

void sn_svg_put_link(const sn_svg_out *out, const char *key, int id)
{
    fprintf(out->stream, " %s=\"url(#d%d)\"", key, id);
}

int sn_svg_begin_definition(sn_svg_out *out, const char *tag)
{
    fprintf(out->stream, "<%s id=\"d%d\"", tag, ++out->last_id);
    return out->last_id;
}

void sn_svg_put_opacity(const sn_svg_out *out, const char *key, double opacity)
{
    if (opacity < 1) {
        sn_svg_put_number(out, key, sn_round_significant(sn_max(opacity, 0), 3));
    }
}

void sn_svg_put_fill_rule(const sn_svg_out *out, const char *key, bool even_odd)
{
    if (even_odd) {
        fprintf(out->stream, " %s=\"evenodd\"", key);
    }
}

void sn_svg_put_name(const sn_svg_out *out, const char *name)
{
    if (!name) {
        return;
    }
    fputs(" data-name=\"", out->stream);
    sn_xml_put_text(out->stream, name);
    fputc('"', out->stream);
}

static void put_command(const sn_svg_out *out, char letter, const sn_vec2 *points, int count,
                        sn_affine transform)
{
    fputc(letter, out->stream);
    for (int i = 0; i < 2 * count; i++) {
        const sn_vec2 point = sn_apply(transform, points[i / 2]);
        char text[SN_NUMBER_SIZE];
        sn_print_number(text, i % 2 == 0 ? point.x : point.y, PATH_DECIMALS);
        fprintf(out->stream, "%s%s", i > 0 && text[0] != '-' ? " " : "", text);
    }
}

void sn_svg_put_path(const sn_svg_out *out, const sn_path *path, sn_affine transform)
{
    fputs(" d=\"", out->stream);
    for (int i = 0; i < path->subpaths.count; i++) {
        const sn_subpath *subpath = &path->subpaths.items[i];
        const sn_cubic *segments = path->segments.items + subpath->first;
        put_command(out, 'M', segments->p, 1, transform);
        for (int k = 0; k < subpath->count; k++) {
            if (!sn_cubic_is_line(segments[k], SN_LINE_TOLERANCE)) {
                put_command(out, 'C', segments[k].p + 1, 3, transform);
            } else if (!subpath->closed || k + 1 < subpath->count) {
                put_command(out, 'L', segments[k].p + 3, 1, transform);
            }
        }
        fputs(subpath->closed ? "Z" : "", out->stream);
    }
    fputc('"', out->stream);
}

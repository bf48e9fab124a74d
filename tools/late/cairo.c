#include <cairo.h>

#include "late/late.h"

static const char LIBRARY[] = CAIRO_SONAME;

/* clang-format off */
LATE(void, cairo_arc, (cairo_t *cr, double xc, double yc, double radius, double angle1, double
     angle2),
     (cr, xc, yc, radius, angle1, angle2))
LATE(void, cairo_clip, (cairo_t *cr), (cr))
LATE(void, cairo_close_path, (cairo_t *cr), (cr))
LATE(cairo_t *, cairo_create, (cairo_surface_t *target), (target))
LATE(void, cairo_curve_to, (cairo_t *cr, double x1, double y1, double x2, double y2, double x3,
     double y3),
     (cr, x1, y1, x2, y2, x3, y3))
LATE(void, cairo_destroy, (cairo_t *cr), (cr))
LATE(void, cairo_fill, (cairo_t *cr), (cr))
LATE(void, cairo_fill_preserve, (cairo_t *cr), (cr))
LATE(cairo_pattern_t *, cairo_get_source, (cairo_t *cr), (cr))
LATE(cairo_surface_t *, cairo_get_target, (cairo_t *cr), (cr))
LATE(void, cairo_identity_matrix, (cairo_t *cr), (cr))
LATE(cairo_surface_t *, cairo_image_surface_create_for_data, (unsigned char *data, cairo_format_t
     format, int width, int height, int stride),
     (data, format, width, height, stride))
LATE(void, cairo_line_to, (cairo_t *cr, double x, double y), (cr, x, y))
LATE(void, cairo_mask, (cairo_t *cr, cairo_pattern_t *pattern), (cr, pattern))
LATE(void, cairo_move_to, (cairo_t *cr, double x, double y), (cr, x, y))
LATE(void, cairo_new_path, (cairo_t *cr), (cr))
LATE(void, cairo_new_sub_path, (cairo_t *cr), (cr))
LATE(void, cairo_paint, (cairo_t *cr), (cr))
LATE(void, cairo_paint_with_alpha, (cairo_t *cr, double alpha), (cr, alpha))
LATE(void, cairo_pattern_add_color_stop_rgba, (cairo_pattern_t *pattern, double offset, double red,
     double green, double blue, double alpha),
     (pattern, offset, red, green, blue, alpha))
LATE(cairo_pattern_t *, cairo_pattern_create_for_surface, (cairo_surface_t *surface), (surface))
LATE(cairo_pattern_t *, cairo_pattern_create_linear, (double x0, double y0, double x1, double y1),
     (x0, y0, x1, y1))
LATE(cairo_pattern_t *, cairo_pattern_create_radial, (double cx0, double cy0, double radius0, double
     cx1, double cy1, double radius1),
     (cx0, cy0, radius0, cx1, cy1, radius1))
LATE(cairo_pattern_t *, cairo_pattern_create_rgba, (double red, double green, double blue, double
     alpha),
     (red, green, blue, alpha))
LATE(void, cairo_pattern_destroy, (cairo_pattern_t *pattern), (pattern))
LATE(void, cairo_pattern_set_extend, (cairo_pattern_t *pattern, cairo_extend_t extend),
     (pattern, extend))
LATE(void, cairo_pattern_set_filter, (cairo_pattern_t *pattern, cairo_filter_t filter),
     (pattern, filter))
LATE(void, cairo_pattern_set_matrix, (cairo_pattern_t *pattern, const cairo_matrix_t *matrix),
     (pattern, matrix))
LATE(cairo_pattern_t *, cairo_pop_group, (cairo_t *cr), (cr))
LATE(void, cairo_pop_group_to_source, (cairo_t *cr), (cr))
LATE(void, cairo_push_group_with_content, (cairo_t *cr, cairo_content_t content), (cr, content))
LATE(void, cairo_rectangle, (cairo_t *cr, double x, double y, double width, double height),
     (cr, x, y, width, height))
LATE(void, cairo_restore, (cairo_t *cr), (cr))
LATE(void, cairo_save, (cairo_t *cr), (cr))
LATE(void, cairo_set_dash, (cairo_t *cr, const double *dashes, int num_dashes, double offset),
     (cr, dashes, num_dashes, offset))
LATE(void, cairo_set_fill_rule, (cairo_t *cr, cairo_fill_rule_t fill_rule), (cr, fill_rule))
LATE(void, cairo_set_line_cap, (cairo_t *cr, cairo_line_cap_t line_cap), (cr, line_cap))
LATE(void, cairo_set_line_join, (cairo_t *cr, cairo_line_join_t line_join), (cr, line_join))
LATE(void, cairo_set_line_width, (cairo_t *cr, double width), (cr, width))
LATE(void, cairo_set_matrix, (cairo_t *cr, const cairo_matrix_t *matrix), (cr, matrix))
LATE(void, cairo_set_miter_limit, (cairo_t *cr, double limit), (cr, limit))
LATE(void, cairo_set_operator, (cairo_t *cr, cairo_operator_t op), (cr, op))
LATE(void, cairo_set_source, (cairo_t *cr, cairo_pattern_t *source), (cr, source))
LATE(void, cairo_set_source_rgb, (cairo_t *cr, double red, double green, double blue),
     (cr, red, green, blue))
LATE(void, cairo_set_source_rgba, (cairo_t *cr, double red, double green, double blue, double
     alpha),
     (cr, red, green, blue, alpha))
LATE(void, cairo_set_source_surface, (cairo_t *cr, cairo_surface_t *surface, double x, double y),
     (cr, surface, x, y))
LATE(cairo_status_t, cairo_status, (cairo_t *cr), (cr))
LATE(const char *, cairo_status_to_string, (cairo_status_t status), (status))
LATE(void, cairo_stroke, (cairo_t *cr), (cr))
LATE(void, cairo_stroke_preserve, (cairo_t *cr), (cr))
LATE(void, cairo_surface_destroy, (cairo_surface_t *surface), (surface))
LATE(void, cairo_surface_flush, (cairo_surface_t *surface), (surface))
/* clang-format on */

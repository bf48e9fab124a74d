/* The small grammars of SVG's attributes and properties. */
#ifndef SN_FORMATS_SVG_VALUES_H
#define SN_FORMATS_SVG_VALUES_H

#include <stddef.h>

#include "sinew/image.h"
#include "sinew/vector.h"

enum {
    SVG_MAX_DASHES = 256
};

/* What relative units are measured against, in user units. */
typedef struct svg_units {
    double em, rem;
    sn_vec2 window; /* 100vw by 100vh */
} svg_units;

typedef struct svg_basis {
    double whole; /* 100% */
    svg_units units;
} svg_basis;

/* Passes white space with at most one comma in it. */
const char *sn_svg_skip_separator(const char *text);

/* Reads numbers and their separators. On failure the cursor stays at the fault. */
bool sn_svg_scan_numbers(const char **cursor, double *numbers, int count);

bool sn_svg_parse_length(const char *text, svg_basis basis, double *length);

/* A number or a percentage, clamped to 0..1. */
bool sn_svg_parse_share(const char *text, double *share);

bool sn_svg_parse_font_size(const char *text, svg_units inherited, double *size);

/* Returns how many lengths there are, which is 0 for "none"; or -1. */
int sn_svg_parse_dashes(const char *text, svg_basis basis, double dashes[SVG_MAX_DASHES]);

/* The attribute's grammar or CSS's. Percentages are of `size`. */
bool sn_svg_parse_transform(const char *text, sn_vec2 size, svg_units units, sn_affine *transform);
bool sn_svg_parse_origin(const char *text, sn_vec2 size, svg_units units, sn_vec2 *origin);

typedef struct svg_aspect {
    bool stretch; /* "none" */
    bool slice;
    sn_vec2 align; /* 0, 0.5 or 1 */
} svg_aspect;

bool sn_svg_parse_aspect(const char *text, svg_aspect *aspect);

/* The transform that puts `content` in `viewport`. */
sn_affine sn_svg_fit(sn_box content, sn_box viewport, svg_aspect aspect);

/* What is inside url(). */
typedef struct svg_address {
    const char *text; /* not terminated; NULL for no address */
    size_t length;
} svg_address;

/* Moves the cursor only if there is a url() at it. */
svg_address sn_svg_scan_address(const char **cursor);

typedef struct svg_paint {
    svg_address server;
    bool has_color; /* with a server, this is the fallback */
    sn_color color;
} svg_paint;

/* `current` is the value of currentColor. */
bool sn_svg_parse_color(const char *text, sn_color current, sn_color *color);
bool sn_svg_parse_paint(const char *text, sn_color current, svg_paint *paint);

bool sn_svg_parse_paint_order(const char *text, bool *stroke_behind);

#endif

/* Recognising SVG text in memory, and a plain figure to vary. */
#ifndef TESTS_BUILD_RECOGNISE_FIGURE_H
#define TESTS_BUILD_RECOGNISE_FIGURE_H

#include <string.h>

#include "build/recognise/recognise.h"
#include "formats/character/map_json.h"
#include "formats/svg/import.h"
#include "support/support.h"

typedef struct recognised {
    sn_puppet puppet;
    sn_report *report; /* with the gates and the description */
} recognised;

static inline sn_readings read_artwork(const sn_artwork *artwork, const sn_art_map *map)
{
    const sn_recognise_options options = {sn_vocabulary_load(cx), map, .view = -1};
    sn_readings readings = {0};
    sn_recognise(cx, artwork, SN_COPY(cx, sn_recognise_options, &options, 1), &readings);
    return readings;
}

static inline recognised recognise_artwork(const sn_artwork *artwork, const sn_art_map *map)
{
    const sn_readings readings = read_artwork(artwork, map);
    assert_no_error();
    assert_true(sn_reading_has_figure(readings.items[0]));
    recognised result = {.report = sn_report_create(cx)};
    assert_true(sn_reading_puppet(cx, readings.items[0], &result.puppet));
    sn_reading_check(readings.items[0], result.report);
    sn_reading_describe(readings.items[0], result.report->measured);
    return result;
}

static inline const sn_artwork *artwork_of(const char *svg)
{
    sn_rig *rig = SN_NEW(cx, sn_rig, 1);
    sn_artwork *artwork = SN_NEW(cx, sn_artwork, 1);
    rig->file = "figure.svg";
    sn_svg_read_layers(cx, NULL, (sn_bytes){(uint8_t *)svg, strlen(svg)}, sn_vocabulary_load(cx),
                       sn_import_defaults(), rig, artwork);
    assert_no_error();
    return artwork;
}

static inline recognised recognise(const char *svg)
{
    return recognise_artwork(artwork_of(svg), NULL);
}

static inline const char *page(const char *attributes, const char *art)
{
    return sn_format(cx,
                     "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 600 1024' %s>%s</svg>",
                     attributes, art);
}

static inline const char *bar(const char *name, sn_vec2 from, sn_vec2 to, double width)
{
    return sn_format(cx,
                     "<path id='%s' d='M%g %gL%g %g' stroke='#246' stroke-width='%g' "
                     "stroke-linecap='round'/>",
                     name, from.x, from.y, to.x, to.y, width);
}

static inline const char *dot(const char *name, sn_vec2 at, double radius)
{
    return sn_format(cx, "<circle id='%s' cx='%g' cy='%g' r='%g' fill='#c96'/>", name, at.x, at.y,
                     radius);
}

static inline const char *replaced(const char *text, const char *old, const char *new)
{
    const char *at = strstr(text, old);
    assert_non_null(at);
    return sn_format(cx, "%.*s%s%s", (int)(at - text), text, new, at + strlen(old));
}

#define HEAD_AND_TORSO                                                                             \
    "<rect id='torso' x='230' y='270' width='140' height='290' rx='30' fill='#a33'/>"              \
    "<g id='head'><circle cx='300' cy='190' r='95' fill='#c96'/></g>"

/* The piece that came from a layer of this name, which must be there. */
static inline const sn_art_piece *piece_from(const sn_puppet *puppet, const char *source)
{
    for (int i = 0; i < puppet->pieces.count; i++) {
        if (strcmp(puppet->pieces.items[i].source, source) == 0) {
            return &puppet->pieces.items[i];
        }
    }
    fail_msg("no piece comes from %s", source);
    return puppet->pieces.items;
}

/* The role that the report lists a layer under, as "leftArm"; or "". */
static inline const char *role_of(const recognised *result, const char *layer)
{
    const sn_figure *roles = sn_figure_find(result->report->measured, "roles");
    for (const sn_figure *role = roles->first; role; role = role->next) {
        for (const sn_figure *name = role->first; name; name = name->next) {
            if (strcmp(name->text, layer) == 0) {
                return role->name;
            }
        }
    }
    return "";
}

#define assert_joint(puppet, kind, side, place, tolerance)                                         \
    do {                                                                                           \
        assert_true(sn_puppet_has_joint(puppet, kind, side));                                      \
        assert_near(sn_distance((puppet)->joints[kind][side].point, place), 0, tolerance);         \
    } while (0)

#define AT(x, y) ((sn_vec2){x, y})

#endif

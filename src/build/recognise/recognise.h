/* From an artwork to a puppet: which layer is which part, on which side, and where the joints are.
 */
#ifndef SN_BUILD_RECOGNISE_RECOGNISE_H
#define SN_BUILD_RECOGNISE_RECOGNISE_H

#include "build/recognise/artwork.h"
#include "build/recognise/map.h"
#include "sinew/report.h"

enum {
    SN_VIEW_COUNT = SN_VIEW_SIDE + 1
};

typedef struct sn_recognise_options {
    const sn_vocabulary *vocabulary;
    const sn_art_map *map; /* or NULL */
    int view;              /* the view to take from a sheet, or that a lone figure shows; or -1 */
    bool takes_all_views;  /* of a sheet, when none is chosen; else that is refused */
    bool is_stock;
} sn_recognise_options;

/* What was made of one figure. It belongs to the context that read it, and needs the artwork. */
typedef struct sn_reading sn_reading;

typedef struct sn_readings {
    int count;
    sn_reading *items[SN_VIEW_COUNT];
} sn_readings;

bool sn_recognise(sn_context *cx, const sn_artwork *artwork, const sn_recognise_options *options,
                  sn_readings *readings);

/* Whether enough was recognised for a puppet. If not, only the next two may be used. */
bool sn_reading_has_figure(const sn_reading *reading);

/* Records an error that says what was found and what is missing. */
bool sn_reading_refuse(const sn_reading *reading);

/* A line of a starter map. */
typedef struct sn_outline_row {
    const char *element; /* as a map addresses it */
    const char *role;    /* as its name gives it, or "" */
    const char *looks;   /* its colour, size and place */
} sn_outline_row;

typedef struct sn_art_outline {
    int view;   /* an sn_view_kind, or -1 if it is not known */
    int facing; /* +1, -1 or 0 */
    SN_LIST(sn_outline_row) rows;
} sn_art_outline;

/* The layers that a map is most likely to need, back to front. */
bool sn_reading_outline(const sn_reading *reading, sn_art_outline *outline);

/* The puppet's art lives in `cx`. */
bool sn_reading_puppet(sn_context *cx, const sn_reading *reading, sn_puppet *puppet);

/* The page, or for one view of a sheet a page of its own. */
sn_box sn_reading_canvas(const sn_reading *reading);

/* Adds the view, parts, joints and guesses to a group of figures. */
void sn_reading_describe(const sn_reading *reading, sn_figure *figures);

/* Adds the gates that say whether the art will rig well. */
void sn_reading_check(const sn_reading *reading, sn_report *report);

/* A row for each reading: the body, the near limbs and the far limbs, with joints and guesses. */
bool sn_readings_picture(sn_context *cx, const sn_readings *readings, sn_image *image);

#endif

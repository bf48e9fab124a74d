/* The parts of the Photoshop reader. */
#ifndef SN_FORMATS_LAYERED_PSD_H
#define SN_FORMATS_LAYERED_PSD_H

#include "formats/layered/cursor.h"
#include "formats/layered/painting.h"

typedef struct psd_file {
    sn_painting *painting;
    bool is_large; /* PSB, in which some lengths are twice as wide */
    int channel_count, depth, mode;
} psd_file;

/* A channel's number in the file, less that of the first. */
typedef enum psd_plane {
    PSD_PIXEL_MASK, /* of a layer that has a vector mask too */
    PSD_MASK,
    PSD_ALPHA,
    PSD_RED, /* or grey */
    PSD_GREEN,
    PSD_BLUE,
    PSD_PLANE_COUNT
} psd_plane;

typedef enum psd_mode {
    PSD_GREY = 1,
    PSD_RGB = 3
} psd_mode;

/* Records run from the back, so a group's divider comes before its layers and its name after. */
typedef enum psd_section {
    PSD_LAYER,
    PSD_OPEN_GROUP,
    PSD_CLOSED_GROUP,
    PSD_DIVIDER
} psd_section;

typedef struct psd_mask {
    bool is_used;
    sn_area area;
    uint8_t beyond, density;
} psd_mask;

typedef struct psd_record {
    sn_painted_layer layer;
    psd_section section;
    int index; /* in the painting */
    sn_area area;
    psd_mask masks[PSD_ALPHA];
    sn_cursor channel_list;
    sn_cursor planes[PSD_PLANE_COUNT]; /* each starts with its compression; empty if absent */
} psd_record;

/* A tagged block of extra information. */
typedef struct psd_block {
    char key[5];
    sn_cursor data;
} psd_block;

/* psd.c */

bool sn_psd_refuse_damage(const psd_file *file, const char *place, const char *what);

/* psd_records.c */

/* A length that is 4 bytes wide in a PSD and 8 in a PSB. */
uint64_t sn_psd_take_length(const psd_file *file, sn_cursor *cursor);

/* False at the end. */
bool sn_psd_take_block(const psd_file *file, sn_cursor *cursor, psd_block *block);

bool sn_psd_take_record(const psd_file *file, sn_cursor *cursor, psd_record *record);

/* Finds a record's channels in the data that follows all the records. */
bool sn_psd_take_planes(const psd_file *file, sn_cursor *cursor, psd_record *record);

/* psd_pixels.c */

/* Gives the record's layer its cel, or its group its mask. */
bool sn_psd_decode_record(const psd_file *file, const psd_record *record);

/* Whether the flattened picture, which ends the file, is all there. */
bool sn_psd_merged_is_whole(const psd_file *file, sn_cursor merged);

/* Gives the painting its `merged`, if that can be unpacked. */
bool sn_psd_decode_merged(const psd_file *file, sn_cursor merged);

#endif

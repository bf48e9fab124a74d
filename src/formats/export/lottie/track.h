/* An animated property. It takes one sample a frame and keeps only the keys that it needs, so
 * memory follows the size of the file and not the length of the clip. */
#ifndef SN_FORMATS_EXPORT_LOTTIE_TRACK_H
#define SN_FORMATS_EXPORT_LOTTIE_TRACK_H

#include "base/memory.h"
#include "formats/json/json_writer.h"

typedef struct sn_lottie_moment {
    int index;   /* in the reel */
    double time; /* in the file's frames */
    bool is_cut; /* the frame before holds until this one */
} sn_lottie_moment;

typedef struct sn_lottie_key {
    int index;
    double time;
    bool holds;
} sn_lottie_key;

typedef struct sn_lottie_track {
    int width;
    double tolerance; /* of each number, rounding included */
    int decimals;
    SN_LIST(sn_lottie_key) keys;
    SN_LIST(double) values; /* `width` for each key */
    bool varies;

    /* The newest sample, and the slopes from the last key that pass near every sample since. */
    sn_lottie_key newest;
    double *sample, *least_slopes, *most_slopes;
} sn_lottie_track;

sn_lottie_track sn_lottie_track_make(int width, double tolerance);

/* Frames may be left out where nothing shows. A second sample for one frame is ignored. */
bool sn_lottie_track_add(sn_context *cx, sn_lottie_track *track, sn_lottie_moment moment,
                         const double *values);

/* For a track of one number, in per cent. It steps to and from nothing. */
bool sn_lottie_track_add_opacity(sn_context *cx, sn_lottie_track *track, sn_lottie_moment moment,
                                 double opacity);

typedef enum sn_lottie_form {
    SN_LOTTIE_NUMBERS,
    SN_LOTTIE_OPEN_PATH, /* the numbers are sn_vertex structs */
    SN_LOTTIE_CLOSED_PATH,
} sn_lottie_form;

/* The track must have a sample. Returns how many keys were written. */
int sn_lottie_track_write(sn_writer *writer, const char *key, const sn_lottie_track *track,
                          sn_lottie_form form);

void sn_lottie_write_constant(sn_writer *writer, const char *key, double value);

/* An affine map as Lottie has it: scale, then skew, then rotation, then position. */
typedef struct sn_lottie_transform {
    sn_lottie_track position, rotation, skew, scale;
} sn_lottie_transform;

/* Keeps points within `radius` of the origin to about `tolerance`. */
sn_lottie_transform sn_lottie_transform_make(double tolerance, double radius);

bool sn_lottie_transform_add(sn_context *cx, sn_lottie_transform *transform,
                             sn_lottie_moment moment, sn_affine map);

/* Writes members of the open object. NULL stands for the identity, and for opaque. */
void sn_lottie_transform_write(sn_writer *writer, const sn_lottie_transform *transform,
                               const sn_lottie_track *opacity);

#endif

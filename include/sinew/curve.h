/* Keyed curves and their easings. */
#ifndef SINEW_CURVE_H
#define SINEW_CURVE_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum sn_ease_shape {
    SN_EASE_LINEAR,
    SN_EASE_STEPPED, /* holds until the next key */
    SN_EASE_SMOOTH,  /* 3u^2 - 2u^3 */
    SN_EASE_BEZIER,
    /* These take a side. */
    SN_EASE_SINE,
    SN_EASE_QUAD,
    SN_EASE_CUBIC,
    SN_EASE_QUART,
    SN_EASE_QUINT,
    SN_EASE_EXPO,
    SN_EASE_CIRC,
    SN_EASE_BACK,
    SN_EASE_ELASTIC,
    SN_EASE_BOUNCE,
} sn_ease_shape;

typedef enum sn_ease_side {
    SN_EASE_IN,
    SN_EASE_OUT,
    SN_EASE_IN_OUT
} sn_ease_side;

/* Zeroed, it is linear. */
typedef struct sn_easing {
    sn_ease_shape shape;
    sn_ease_side side;
    double handles[4]; /* Bezier x1, y1, x2, y2, as in CSS: x within 0..1, y free */
} sn_easing;

/* Values are `width` numbers each. A constant is a curve with one key. */
typedef struct sn_curve {
    int width;
    int key_count;
    double *times;      /* strictly rising */
    double *values;     /* key_count x width */
    sn_easing *easings; /* each leads from its key to the next */
} sn_curve;

/* Progress after the share `u` (0..1) of a segment's time. */
double sn_ease(const sn_easing *easing, double u);

/* Names ignore case and separators: "ease_in_out_cubic" and "easeInOutCubic" are the same. */
bool sn_easing_from_name(const char *name, sn_easing *easing);

/* NULL for a Bezier that has no name. */
const char *sn_easing_name(const sn_easing *easing);

/* The known name that is most like `name`. */
const char *sn_nearest_easing_name(const char *name);

/* The key in force at `time`, and the eased progress from it to the next (0 outside the keys). */
int sn_curve_locate(const sn_curve *curve, double time, double *progress);

/* Writes `width` numbers. The end values hold outside the keys. */
void sn_curve_sample(const sn_curve *curve, double time, double *value);

#ifdef __cplusplus
}
#endif

#endif

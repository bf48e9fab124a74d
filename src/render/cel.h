/* Cels: pictures that lie on whole pixels of a page, and are laid on one another. */
#ifndef SN_RENDER_CEL_H
#define SN_RENDER_CEL_H

#include "geometry/area.h"
#include "render/blend.h"
#include "sinew/context.h"
#include "sinew/image.h"

/* Straight RGBA, and transparent beyond its area. */
typedef struct sn_cel {
    sn_area area;
    uint8_t *rgba;
} sn_cel;

/* How the alpha of paint meets that of its backdrop. */
typedef enum sn_overlap {
    SN_OVERLAP_OVER,
    SN_OVERLAP_ATOP, /* it shows only on the backdrop */
    SN_OVERLAP_KEEP, /* the backdrop stays only where there is paint */
    SN_OVERLAP_ERASE,
} sn_overlap;

typedef struct sn_laying {
    sn_blend blend;
    sn_overlap overlap;
    double opacity;
    bool is_linear; /* it mixes amounts of light, not sRGB values */
} sn_laying;

#define SN_PLAIN_LAYING ((sn_laying){.opacity = 1})

/* The place must be in its area. */
static inline uint8_t *sn_cel_pixel(const sn_cel *cel, int x, int y)
{
    const sn_area area = cel->area;
    return cel->rgba + 4 * ((size_t)(y - area.top) * (size_t)(area.right - area.left) +
                            (size_t)(x - area.left));
}

/* Anywhere on the page. */
uint8_t sn_cel_alpha(const sn_cel *cel, int x, int y);

/* It shares the pixels. */
sn_image sn_cel_image(const sn_cel *cel);

/* Transparent. The caller keeps the area within the limits of a picture. */
bool sn_cel_create(sn_context *cx, sn_area area, sn_cel *cel);

/* What `source` has in an area, which may reach past it. `copy` may be `source`. */
bool sn_cel_copy(sn_context *cx, const sn_cel *source, sn_area area, sn_cel *copy);

/* The least area that holds all that is not transparent. */
sn_area sn_cel_painted_area(const sn_cel *cel);

void sn_cel_lay(const sn_cel *backdrop, const sn_cel *paint, sn_laying laying);

void sn_cel_fade(const sn_cel *cel, double opacity);

/* Changes paint so that, laid plainly on this backdrop, it looks as it would with the blend,
 * opacity and light of `laying`. */
void sn_cel_bake(const sn_cel *paint, const sn_cel *backdrop, sn_laying laying);

/* Takes one pixel a share of the way to another, alpha and all. */
void sn_pixel_mix(uint8_t *pixel, const uint8_t *other, double share);

#endif

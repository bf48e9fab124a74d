/* Lottie export. The reel is surveyed for what moves and shows, baked into tracks, and written. */
#ifndef SN_FORMATS_EXPORT_LOTTIE_LOTTIE_H
#define SN_FORMATS_EXPORT_LOTTIE_LOTTIE_H

#include <stdio.h>

#include "sinew/reel.h"
#include "sinew/report.h"

typedef struct sn_lottie sn_lottie;

/* `tolerance` is in the rig's units. `density` is pixels a unit, or 0 to choose it. Refuses by name
 * what Lottie cannot carry. The reel must outlive the result. */
sn_lottie *sn_lottie_bake(sn_context *cx, const sn_reel *reel, double tolerance, double density);

/* Also adds its figures to `measured`. */
bool sn_lottie_write(FILE *stream, const sn_lottie *lottie, sn_figure *measured);

/* Reads `text`, poses it in every frame and adds gates on its vertices and its draw order. */
bool sn_lottie_verify(const sn_lottie *lottie, const char *text, sn_report *report);

#endif

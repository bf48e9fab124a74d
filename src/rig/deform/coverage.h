/* The cells of a square grid that a drawing's fills and strokes touch in the setup pose. */
#ifndef SN_RIG_DEFORM_COVERAGE_H
#define SN_RIG_DEFORM_COVERAGE_H

#include "sinew/rig.h"

typedef struct sn_coverage {
    sn_vec2 corner; /* the centre of the first cell */
    double step;
    int columns, rows;
    bool *covered; /* row by row; never on the border */
    int covered_count;
} sn_coverage;

/* The box that the grid spans. The part must have points. */
sn_box sn_coverage_box(const sn_part *part);

bool sn_coverage_make(sn_context *cx, const sn_part *part, double step, sn_coverage *coverage);

/* The cell that holds a place, or the nearest one. */
int sn_coverage_cell(const sn_coverage *coverage, sn_vec2 place);
sn_vec2 sn_coverage_centre(const sn_coverage *coverage, int cell);

#endif

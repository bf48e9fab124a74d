/* How wide the art is round each bone of a mesh. Lengths are in the bone's space. */
#ifndef SN_WEIGHTS_SURVEY_H
#define SN_WEIGHTS_SURVEY_H

#include "weights/solver.h"

typedef struct sn_survey sn_survey;

sn_survey *sn_survey_create(const sn_solver *solver);

/* The distance from a place in a core's space to the outline; negative outside the mesh. */
double sn_survey_depth(const sn_survey *survey, int core, sn_vec2 place);

/* The radius of about the largest disc of art that reaches the bone's origin; 0 if that is off it.
 */
double sn_survey_girth(const sn_survey *survey, int core);

/* The half-width of a rectangle that holds the bone's own art and no other, be that solid, hollow
 * or in several strips. 0 when the bone has none. For a bone with a length. */
double sn_survey_half_width(sn_survey *survey, int core);

/* Whether the art touches the bone, or comes within `radius` of the span from `head` to `tail`. */
bool sn_survey_touches(const sn_survey *survey, int core, double head, double tail, double radius);

#endif

/* Making a cut of a clip repeat without a seam. */
#ifndef SN_ANIMATE_CAPTURE_LOOP_H
#define SN_ANIMATE_CAPTURE_LOOP_H

#include "measure/capture/cycle.h"

/* A stance that crosses the seam is locked in a run of copies, of which the middle one is kept. */
enum {
    SN_LOOP_COPIES = 3
};

typedef struct sn_loop_run {
    sn_performer *performer; /* of the copies, one after another */
    sn_readings readings;    /* for those frames */
    sn_vec2 travel;          /* of one cycle */
} sn_loop_run;

/* Spreads the difference between a cut's two ends over its length, so that it runs straight and
 * level. The frame after the cut is guessed if the clip ends with it. `readings` may be NULL. */
bool sn_loop_close(sn_context *cx, const sn_performer *performer, const sn_readings *readings,
                   const sn_cycle *cut, sn_loop_run *run);

/* The middle copy of an edit of the run, moved back to where the cut began; or NULL. */
sn_capture *sn_loop_middle(sn_context *cx, const sn_loop_run *run, const sn_capture *edited);

/* The performer of a clip that has the frames of one copy. */
sn_performer *sn_loop_performer(sn_context *cx, const sn_loop_run *run, const sn_capture *copy);

#endif

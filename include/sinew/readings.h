/* `sinew.readings/1`: what the cameras saw of a take, before a skeleton was fitted to it. Gates
 * use it to tell what a solve added from what the take already had. */
#ifndef SINEW_READINGS_H
#define SINEW_READINGS_H

#include "sinew/performer.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The range of a joint's bend, in degrees from straight. */
typedef struct sn_bend_limit {
    const char *name; /* a humanoid bone or a joint */
    double min, max;
} sn_bend_limit;

/* It has a frame for each frame of its clip. Any of its three parts may be missing. */
typedef struct sn_readings {
    const char *file; /* for messages */
    int frame_count;
    int point_count;
    const char **names;  /* humanoid bones or joints */
    sn_vec3 *points;     /* frame after frame, in metres with z up; x is NaN where unseen */
    double *contacts[2]; /* by sn_body_side: the probability that the foot is planted; or NULL */
    int limit_count;
    sn_bend_limit *limits;
} sn_readings;

/* Also reads contacts alone from a table of text, with a left and a right column. */
sn_readings *sn_readings_read(sn_context *cx, const char *path);
void sn_readings_write(FILE *stream, const sn_readings *readings);

/* The joint that a name stands for: one of the clip's, or else a humanoid bone's; or -1. */
int sn_performer_joint(const sn_performer *performer, const char *name);

/* Refuses readings with another number of frames than the performer's clip. */
bool sn_readings_check(sn_context *cx, const sn_readings *readings, const sn_performer *performer);

/* The readings laid out like the performer's own paths, with x NaN for what was not read. The
 * points are NULL on failure. */
sn_joint_paths sn_readings_paths(sn_context *cx, const sn_readings *readings,
                                 const sn_performer *performer);

#ifdef __cplusplus
}
#endif

#endif

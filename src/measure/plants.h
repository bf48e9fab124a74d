/* Plants: the stretches in which a point of a foot rests on the ground.
 *
 * One detector watches one point, be it a heel, a toe or the middle of a foot, of a captured clip
 * or of a 2D trace. It takes a frame at a time, in memory that does not grow with the clip. */
#ifndef SN_MEASURE_PLANTS_H
#define SN_MEASURE_PLANTS_H

#include "base/memory.h"
#include "sinew/vector.h"

/* Metres and seconds. A plant begins with a run of frames under `height` and `speed`, and reaches
 * on to either side while the point stays under the release limits. */
typedef struct sn_plant_rule {
    double height, speed;
    double release_height, release_speed;
    double body_share; /* of the body's speed, added to both speed limits */
    bool counts_rise;  /* speed is taken in three dimensions, not along the ground */
    double window;     /* speed is taken over this long; never under one frame */
    int shortest_frames;
    double shortest;     /* the run lasts this long too */
    double gap;          /* plants no more than this long apart are joined, */
    double gap_distance; /* unless the point moved farther than this between them */
} sn_plant_rule;

/* What the slide gates call a plant: 3 frames under 4 cm and 0.15 m/s. */
sn_plant_rule sn_plant_rule_strict(void);
/* The same with gaps of 0.1 s joined, so that noise does not restart the slide. */
sn_plant_rule sn_plant_rule_bridged(void);
/* For a heel or a toe alone. It also finds a foot that skates, and the brief contacts of a run. */
sn_plant_rule sn_plant_rule_wide(void);
/* The wide rule with speed taken over 0.1 s, for the long stances of a foot that shakes. */
sn_plant_rule sn_plant_rule_shaky(void);
/* The shaky rule at up to 0.4 m/s, for a foot that is known to bear the body. */
sn_plant_rule sn_plant_rule_bearing(void);

typedef struct sn_plant_sample {
    sn_vec2 at;        /* along the ground; y is 0 for a 2D figure */
    double height;     /* over the point's own resting height */
    double body_speed; /* or 0 */
    bool has_contact;  /* `contact` then decides, in place of height and speed */
    double contact;    /* a probability; planted from 0.5 */
} sn_plant_sample;

typedef struct sn_plant_verdict {
    int frame; /* counted from the first sample */
    sn_plant_sample sample;
    double speed;
    bool planted;
    bool begins;  /* the first frame of a plant */
    double slide; /* along the ground from the plant's first frame; 0 when not planted */
} sn_plant_verdict;

typedef void (*sn_plant_visitor)(void *user, const sn_plant_verdict *verdict);
typedef struct sn_plant_detector sn_plant_detector;

/* `visit` gets every frame once, in order, a fraction of a second after it was added. */
sn_plant_detector *sn_plants_begin(sn_context *cx, sn_plant_rule rule, double rate,
                                   sn_plant_visitor visit, void *user);
void sn_plants_add(sn_plant_detector *detector, sn_plant_sample sample);
/* Visits the frames that are left. Call it once. */
void sn_plants_finish(sn_plant_detector *detector);

/* Frames, both ends included. */
typedef struct sn_plant {
    int first, last;
} sn_plant;

typedef SN_LIST(sn_plant) sn_plant_list;

/* The plants of a whole clip. `plants` starts zeroed. */
bool sn_plants_find(sn_context *cx, sn_plant_rule rule, double rate, const sn_plant_sample *samples,
                    int count, sn_plant_list *plants);

/* The frames that lie in either list, as a list. */
bool sn_plants_merge(sn_context *cx, const sn_plant_list *a, const sn_plant_list *b,
                     sn_plant_list *merged);

int sn_plants_frame_count(const sn_plant_list *plants);

#endif

/* The stages that work on pictures: who performs, which limb is which, and whether views agree. */
#ifndef SN_ANIMATE_TAKE_FILMS_H
#define SN_ANIMATE_TAKE_FILMS_H

#include "animate/take/camera.h"
#include "base/memory.h"

/* One person in one view. */
typedef struct sn_film {
    const char *name;
    sn_take_camera camera;
    sn_person *frames; /* one for each frame of the take, with nothing seen where they are absent */
    double size;       /* the usual extent of the body, in pixels */
    double prominence; /* grows with size, confidence, time in view and movement */
    int swapped;       /* frames in which left and right were put right */
} sn_film;

typedef struct sn_take {
    int frame_count;
    double rate;
    bool is_pair; /* an orthographic front, then a side */
    int view_count;
    sn_film views[SN_MAX_VIEWS];
} sn_take;

typedef SN_LIST(double) sn_number_list;

static inline bool sn_seen(sn_sighting sighting)
{
    return sighting.confidence > 0;
}

/* The same keypoint on the other side. */
static inline int sn_key_mirrored(int key)
{
    if (key < SN_KEY_EYE) {
        return key;
    }
    return key < SN_KEY_EYE + SN_KEY_SIDE_COUNT ? key + SN_KEY_SIDE_COUNT : key - SN_KEY_SIDE_COUNT;
}

/* Sets up a take's frames, rate and cameras, and fills `views` with footage that is in ideal
 * pixels, on the take's frames, and split if it held a pair side by side. */
bool sn_take_prepare(sn_context *cx, const sn_footage *given, int given_count,
                     const sn_take_options *options, sn_take *take, sn_footage views[SN_MAX_VIEWS]);

/* The diagonal of the box about what was seen; 0 for nothing. */
double sn_person_size(const sn_person *person);
sn_vec2 sn_person_centre(const sn_person *person);

enum {
    SN_MOST_CANDIDATES = 6
};

/* Follows the people of a view from frame to frame, and gives the most prominent first. Each film
 * starts as a copy of `blank`. Returns how many there are, or 0 with an error. */
int sn_track_people(sn_context *cx, const sn_take *take, const sn_footage *footage,
                    const sn_film *blank, sn_film candidates[SN_MOST_CANDIDATES]);

/* Fills each of the take's films with the one performer. `person` is as in sn_take_options. */
bool sn_take_cast(sn_context *cx, sn_take *take, const sn_footage *views, int person);

/* Exchanges left and right wherever that makes a limb's path smooth and the views agree. */
bool sn_take_mend_swaps(sn_context *cx, sn_take *take);

/* Scales and shifts the side camera of a pair so that heights match the front's. */
bool sn_pair_align(sn_context *cx, int frame_count, const sn_film *front, sn_film *side);

/* Retimes the front of a pair to its side, if that helps enough. */
bool sn_pair_warp(sn_context *cx, sn_take *take, sn_figure *figures);

/* Adds the gate `two_view_agreement`. */
bool sn_take_judge_agreement(sn_context *cx, const sn_take *take, sn_report *report);

#endif

/* Shared by the readers of keypoints. People are first kept as the detector listed them, since the
 * order of their points is known only when all have been read. */
#ifndef SN_FORMATS_KEYPOINTS_H
#define SN_FORMATS_KEYPOINTS_H

#include "base/memory.h"
#include "formats/json/json.h"
#include "sinew/take.h"

typedef struct sn_listed_person {
    int frame;       /* the detector's number */
    int first_point; /* in sn_listing.points */
    int point_count;
    sn_sighting knuckles[2][2]; /* index and pinky by side, where hands are listed apart */
} sn_listed_person;

typedef struct sn_listing {
    sn_context *cx;
    SN_LIST(sn_listed_person) people;
    SN_LIST(sn_sighting) points;
    sn_int_list frames; /* the numbers of all frames, the empty ones too */
    sn_int_list keys;   /* where the file names its points: the sn_keypoint of each, or -1 */
    sn_vec2 size;
    double rate;
} sn_listing;

bool sn_listing_add_frame(sn_listing *listing, sn_json json, int frame);
bool sn_listing_add_document(sn_listing *listing, sn_json root);

/* The last run of digits before a name's extension, or -1. */
int sn_number_in_name(const char *name);

/* Knows "left_wrist", "LWrist" and so on; -1 for a point that is not used. */
int sn_keypoint_find(const char *name);

/* Sets `listing->keys` from a layout, or from the one that fits if `wanted` is NULL. Returns the
 * layout's name, or NULL. */
const char *sn_listing_lay_out(sn_context *cx, sn_listing *listing, const char *file,
                               const char *wanted);

sn_person sn_listing_person(const sn_listing *listing, int index);

#endif

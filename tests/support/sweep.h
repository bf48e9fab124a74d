/* Takes every control of a puppet to both of its extremes, and looks for what must never show. The
 * puppet is vector art with the standard bones. */
#ifndef TESTS_SUPPORT_SWEEP_H
#define TESTS_SUPPORT_SWEEP_H

#include "support/puppet.h"

typedef enum flaw_kind {
    FLAW_OPEN_JOINT, /* the paint round a joint has thinned or split */
    FLAW_PARTING,    /* the silhouette has come apart */
    FLAW_HOLE,       /* the background shows through the head or trunk */
    FLAW_FOLD,
    FLAW_SHORTENED_FOLD, /* in a limb that points at the camera, which its limits do not allow for
                          */
    FLAW_ORDER,          /* a limb is on the wrong side of the body */
    FLAW_SPILL,          /* an eye or the mouth has left the head */
    FLAW_KIND_COUNT
} flaw_kind;

typedef struct sweep_result {
    int pose_count;
    int counts[FLAW_KIND_COUNT];
    const char *text; /* a line for each flaw; empty when there are none */
} sweep_result;

/* Without `checks_order` any order will do, as for art that keeps the artist's. */
sweep_result sweep(const sn_rig *rig, bool checks_order);

/* Fails the test on any gap, or on a fold at full length: what is promised of anyone's art. */
void assert_sweeps_whole(const sn_rig *rig);

#endif

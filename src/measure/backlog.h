/* A few frames of one actor, kept so that each part can take them in a row. What the gates know of
 * a large rig outgrows the caches, and frame by frame it would all be fetched anew each time. */
#ifndef SN_MEASURE_BACKLOG_H
#define SN_MEASURE_BACKLOG_H

#include "measure/intents.h"

enum {
    SN_LONGEST_BACKLOG = 8
};

typedef struct sn_kept_frame {
    int index;
    sn_pose *pose;
    sn_intent_set *bone_intents;
    sn_intent_set **point_intents; /* per part */
} sn_kept_frame;

typedef struct sn_backlog {
    const sn_rig *rig;
    int count, room; /* whoever takes the frames sets the count to 0 */
    sn_kept_frame frames[SN_LONGEST_BACKLOG];
} sn_backlog;

bool sn_backlog_init(sn_context *cx, const sn_rig *rig, sn_backlog *backlog);

/* Copies a frame. Returns whether the backlog is now full, and must be emptied. */
bool sn_backlog_add(sn_backlog *backlog, int index, const sn_pose *pose, const sn_intents *intents);

#endif

/* A few poses of one actor, kept so that each part can take them in a row. What the gates know of
 * a large rig outgrows the caches, and frame by frame it would all be fetched anew each time. */
#ifndef SN_MEASURE_BACKLOG_H
#define SN_MEASURE_BACKLOG_H

#include "sinew/pose.h"

enum {
    SN_LONGEST_BACKLOG = 8
};

typedef struct sn_backlog {
    const sn_rig *rig;
    int count, room; /* whoever takes the poses sets the count to 0 */
    sn_pose *poses[SN_LONGEST_BACKLOG];
} sn_backlog;

bool sn_backlog_init(sn_context *cx, const sn_rig *rig, sn_backlog *backlog);

/* Copies a pose. Returns whether the backlog is now full, and must be emptied. */
bool sn_backlog_add(sn_backlog *backlog, const sn_pose *pose);

#endif

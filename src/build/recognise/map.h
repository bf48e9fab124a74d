/* What a user says about art whose names do not say enough. */
#ifndef SN_BUILD_RECOGNISE_MAP_H
#define SN_BUILD_RECOGNISE_MAP_H

#include "build/recognise/names.h"

typedef struct sn_map_entry {
    const char *element; /* a name, "#id" or a path such as "/2/5" */
    sn_meaning meaning;
} sn_map_entry;

typedef struct sn_map_joint {
    sn_joint_kind kind;
    sn_side_label label;
    sn_vec2 point;
} sn_map_joint;

typedef struct sn_art_map {
    const char *file;
    int view;   /* an sn_view_kind, or -1 */
    int plan;   /* an sn_body_plan, or -1 */
    int facing; /* +1, -1 or 0 */
    SN_LIST(sn_map_entry) entries;
    SN_LIST(sn_map_joint) joints;
} sn_art_map;

#endif

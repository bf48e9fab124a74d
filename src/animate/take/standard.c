/* The skeleton of data/take/skeleton.txt. */
#include <string.h>

#include "animate/take/doll.h"
#include "base/text.h"
#include "base/word_table.h"
#include "rig/sides.h"

typedef SN_LIST(sn_capture_joint) joint_list;

static const char *sided_name(sn_context *cx, const char *name, int side)
{
    return name[0] == '*' ? sn_format(cx, "%s%s", sn_side_word(side), name + 1) : name;
}

static bool add_joint(sn_context *cx, joint_list *joints, sn_word_row row, int side)
{
    static const sn_joint_channel CHANNELS[] = {SN_X_POSITION, SN_Y_POSITION, SN_Z_POSITION,
                                                SN_Z_ROTATION, SN_X_ROTATION, SN_Y_ROTATION};
    const char *parent = sided_name(cx, row.items[1], side);
    if (!parent) {
        return false;
    }
    sn_capture_joint joint = {
        .parent = SN_FIND(joints->items, joints->count, parent),
        .is_end = strcmp(row.items[0], "end") == 0,
        .offset = {sn_word_number(row, 2) * (side == SN_BODY_LEFT ? 1 : -1), sn_word_number(row, 3),
                   sn_word_number(row, 4)},
    };
    joint.name =
        joint.is_end ? sn_format(cx, "%s/end", parent) : sided_name(cx, row.items[0], side);
    for (int i = joint.parent < 0 ? 0 : 3; i < SN_COUNT(CHANNELS) && !joint.is_end; i++) {
        joint.channels[joint.channel_count++] = CHANNELS[i];
    }
    return joint.name && SN_PUSH(cx, joints, joint);
}

sn_capture *sn_standard_skeleton(sn_context *cx)
{
    const sn_word_table table = sn_word_table_load(cx, "take/skeleton.txt");
    joint_list joints = {0};
    int mirrored_from = 0;
    for (int i = 0; i < table.count && !sn_failed(cx); i++) {
        const char *word = table.items[i].items[0];
        if (strcmp(word, "mirror") == 0) {
            mirrored_from = i + 1;
        } else if (strcmp(word, "done") != 0) {
            add_joint(cx, &joints, table.items[i], SN_BODY_LEFT);
        } else {
            for (int row = mirrored_from; row < i; row++) {
                add_joint(cx, &joints, table.items[row], SN_BODY_RIGHT);
            }
        }
    }
    sn_capture skeleton = {.file = "the standard skeleton",
                           .joint_count = joints.count,
                           .joints = joints.items,
                           .frame_time = 1};
    sn_capture_lay_out(&skeleton);
    return sn_failed(cx) ? NULL : SN_COPY(cx, sn_capture, &skeleton, 1);
}

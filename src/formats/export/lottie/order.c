/* Lottie's layers never change places. So the stack is made a sequence of which each frame's draw
 * order is a subsequence, and a part shows in one of its slots at a time. */
#include "formats/export/lottie/plan.h"

/* The first place in the draw order, from `place` on, whose part shows; or the count of parts. */
static int next_shown(const sn_rig *rig, const sn_pose *pose, int place)
{
    while (place < rig->part_count && !sn_pose_shows(pose, sn_pose_part_at(rig, pose, place))) {
        place++;
    }
    return place;
}

/* Moves `place` on if the slot is for the part that is there. */
static bool takes_slot(const sn_rig *rig, const sn_pose *pose, const sn_lottie_slot *slot,
                       int *place)
{
    if (*place == rig->part_count || slot->part != sn_pose_part_at(rig, pose, *place)) {
        return false;
    }
    *place = next_shown(rig, pose, *place + 1);
    return true;
}

static bool has_room(const sn_lottie *lottie, const sn_pose *pose)
{
    int place = next_shown(lottie->rig, pose, 0);
    for (int i = 0; i < lottie->slots.count; i++) {
        takes_slot(lottie->rig, pose, &lottie->slots.items[i], &place);
    }
    return place == lottie->rig->part_count;
}

/* For each slot, the longest run of slots from it on whose places rise. Returns the best start. */
static int link_rising(const int *places, int count, int *lengths, int *next)
{
    int best = -1;
    for (int i = count - 1; i >= 0; i--) {
        lengths[i] = 1;
        next[i] = -1;
        for (int k = i + 1; k < count; k++) {
            if (places[k] > places[i] && lengths[k] >= lengths[i]) {
                lengths[i] = lengths[k] + 1;
                next[i] = k;
            }
        }
        best = best < 0 || lengths[i] >= lengths[best] ? i : best;
    }
    return best;
}

static bool add_slot(sn_lottie *lottie, int part)
{
    return SN_PUSH(lottie->cx, &lottie->slots,
                   (sn_lottie_slot){.part = part, .opacity = sn_lottie_track_make(1, 1)});
}

/* Hidden parts get their slots too, so that a swap adds none. Unused slots are not written. */
bool sn_lottie_make_room(sn_lottie *lottie, const sn_pose *pose)
{
    if (has_room(lottie, pose)) {
        return true;
    }
    const sn_rig *rig = lottie->rig;
    const int count = lottie->slots.count;
    SN_SCRATCH(scratch, lottie->cx);
    int *place_of = SN_NEW(&scratch, int, rig->part_count);
    int *places = SN_NEW(&scratch, int, count);
    int *lengths = SN_NEW(&scratch, int, count);
    int *next = SN_NEW(&scratch, int, count);
    if (!place_of || !places || !lengths || !next) {
        return false;
    }
    for (int place = 0; place < rig->part_count; place++) {
        place_of[sn_pose_part_at(rig, pose, place)] = place;
    }
    for (int i = 0; i < count; i++) {
        places[i] = place_of[lottie->slots.items[i].part];
    }
    int reused = link_rising(places, count, lengths, next);
    int place = 0;
    lottie->slots.count = 0;
    for (int i = 0; i <= count; i++) {
        if (i == reused || i == count) {
            for (; place < (i < count ? places[i] : rig->part_count); place++) {
                add_slot(lottie, sn_pose_part_at(rig, pose, place));
            }
            place++;
            reused = i < count ? next[i] : -1;
        }
        if (i < count) {
            add_slot(lottie, sn_pose_part_at(rig, pose, places[i]));
        }
    }
    return !sn_failed(lottie->cx);
}

bool sn_lottie_key_slots(sn_lottie *lottie, const sn_pose *pose, sn_lottie_moment moment)
{
    int place = next_shown(lottie->rig, pose, 0);
    for (int i = 0; i < lottie->slots.count; i++) {
        sn_lottie_slot *slot = &lottie->slots.items[i];
        const bool is_taken = takes_slot(lottie->rig, pose, slot, &place);
        slot->is_used |= is_taken && lottie->parts[slot->part].shows;
        if (!sn_lottie_track_add_opacity(lottie->cx, &slot->opacity, moment, is_taken ? 1 : 0)) {
            return false;
        }
    }
    return true;
}

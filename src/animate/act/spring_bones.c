/* Springs on bones, such as a tail's. */
#include "animate/act/spring.h"
#include "geometry/algebra.h"

/* Degrees that a bone without limits trails at most. */
static const double MOST_TRAIL = 70;

static bool spring_bone(sn_turn *turn, sn_samples *samples, bool loop, const sn_spring *feel,
                        int index)
{
    SN_SCRATCH(scratch, turn->show->cx);
    const sn_bone *bone = &turn->show->rig->bones[index];
    const int count = samples->frame_count;
    sn_rehearsal self = {.show = turn->show, .samples = samples, .loop = loop};
    sn_affine *frames = SN_NEW(&scratch, sn_affine, count);
    double *turns = SN_NEW(&scratch, double, 5 * count);
    if (!frames || !turns || !sn_rehearsal_begin(&scratch, &self)) {
        return false;
    }
    double *xs = turns + count;
    double *ys = xs + count;
    double *kicks = ys + count;
    double *lags = kicks + count;
    for (int i = 0; i < count && sn_rehearsal_pose(&scratch, &self, i); i++) {
        frames[i] = self.pose->bones[index];
    }
    for (int i = 0; i + 1 < count; i++) {
        const sn_affine *at = &frames[i];
        if (!sn_is_cut(at, at + 1)) {
            turns[i] = sn_wrap_degrees(sn_affine_angle(at[1]) - sn_affine_angle(at[0]));
            xs[i] = at[1].x - at->x;
            ys[i] = at[1].y - at->y;
        }
    }
    for (int i = 0; i < count; i++) {
        const sn_vec2 along = sn_apply_linear(frames[i], (sn_vec2){bone->length, 0});
        const sn_vec2 push = {sn_rehearsal_kick(&self, xs, i), sn_rehearsal_kick(&self, ys, i)};
        const double sideways =
            sn_dot(along, along) > 0 ? sn_cross(along, push) / sn_dot(along, along) : 0;
        const double handedness =
            bone->parent >= 0 && sn_determinant(frames[i]) * bone->scale.x * bone->scale.y < 0 ? -1
                                                                                               : 1;
        kicks[i] =
            i < turn->start * samples->rate
                ? 0
                : handedness * (sn_rehearsal_kick(&self, turns, i) + sn_degrees(sideways) / 2);
    }
    sn_spring_trail(&self, feel, kicks, lags);
    double *values = sn_samples_bone_dial(samples, bone->name, SN_PROPERTY_ROTATE);
    for (int i = 0; values && i < count; i++) {
        values[i] += sn_spring_soften(lags[i], sn_max(bone->min, -MOST_TRAIL),
                                      sn_min(bone->max, MOST_TRAIL));
    }
    if (feel->frequency > 3) {
        sn_turn_intend(
            turn, (sn_intent){.kind = SN_INTENT_OSCILLATION, .bone = bone->name, .to = INFINITY});
    }
    return !sn_failed(&scratch);
}

/* The next bone of a chain: "x2" after "x", "x3" after "x2"; or else an only child. */
static int next_segment(const sn_rig *rig, const char *first, int place, int bone)
{
    const int numbered =
        SN_FIND(rig->bones, rig->bone_count, sn_phrase_of("%s%d", first, place + 1).text);
    if (numbered >= 0) {
        return numbered;
    }
    int only = -1;
    int children = 0;
    for (int i = bone + 1; i < rig->bone_count; i++) {
        if (rig->bones[i].parent == bone && rig->bones[i].length > 0) {
            only = i;
            children++;
        }
    }
    return children == 1 ? only : -1;
}

bool sn_spring_chain(sn_turn *turn, sn_samples *samples, bool loop, const sn_spring *feel,
                     const char *first, int segments)
{
    const sn_rig *rig = turn->show->rig;
    int bone = SN_FIND(rig->bones, rig->bone_count, first);
    if (bone < 0) {
        return sn_turn_fail(turn, "%s has no bone \"%s\"; %s", rig->file, first,
                            SN_HINT(rig->bones, rig->bone_count, first).text);
    }
    for (int place = 1; bone >= 0 && place <= segments; place++) {
        if (!spring_bone(turn, samples, loop, feel, bone)) {
            return false;
        }
        bone = next_segment(rig, first, place, bone);
    }
    return true;
}

/* The pelvis, the spine and the head. */
#include "animate/retarget/transfer.h"
#include "measure/capture/series.h"

/* Shares of the performer's angles. A drawn pelvis and a big head overact with the whole of them.
 */
static const double PELVIS_LEAN = 0.7;
static const double PELVIS_ROLL = 0.5;
static const double HEAD_TILT = 0.75;
static const double ON_ALL_FOURS = 0.5;

static const double MOST_FALSE_LEAN = 0.15;   /* as a slope */
static const sn_range SPINE_BEND = {-24, 24}; /* at each of its joints */
static const sn_range NECK_BEND = {-36, 36};
static const double FULL_HEAD_TURN = 60; /* the performer's degrees at which a control is 1 */
static const double FULL_HEAD_NOD = 35;

/* Degrees from upright. Depth counts as height, so a bow toward the camera is no lean. */
static double lean_of(const sn_transfer *self, sn_vec3 v)
{
    const sn_vec3 seen = sn_transfer_see(self, v);
    const double up = seen.y < 0 ? hypot(seen.y, seen.z) : fabs(seen.z) - seen.y;
    return sn_length3(v) > 0 ? sn_degrees(atan2(seen.x, up)) : 0;
}

static sn_vec3 top_of(const sn_performance *take, int frame)
{
    if (take->has_arm[0] && take->has_arm[1]) {
        const sn_vec3 between =
            sn_lerp3(*sn_performed_arm(take, frame, 0), *sn_performed_arm(take, frame, 1), 0.5);
        return sn_lerp3(between, take->frames[frame].marks[SN_MARK_COLLAR], 0.5);
    }
    return take->frames[frame].marks[SN_MARK_COLLAR];
}

/* Degrees by which the line from a right joint to the left one is turned from level. */
static double roll_of(const sn_transfer *self, sn_vec3 left, sn_vec3 right)
{
    const double rise = sn_normalize3(sn_sub3(left, right)).z;
    return -sn_degrees(asin(sn_clamp(rise, -1, 1))) * sn_transfer_see(self, sn_axis3(1)).x;
}

/* How far the chest is bent against the belly, less the curve that the skeleton always has. */
static double *curl_of(sn_transfer *self)
{
    double *curl = sn_transfer_series(self);
    for (int i = 0; curl && i < self->count; i++) {
        const sn_vec3 ribs = self->take->frames[i].marks[SN_MARK_RIBS];
        const sn_vec3 chest = sn_sub3(top_of(self->take, i), ribs);
        const bool has_both = sn_min(sn_length3(ribs), sn_length3(chest)) > 0.05;
        curl[i] = has_both ? sn_wrap_degrees(lean_of(self, chest) - lean_of(self, ribs)) : 0;
    }
    double *sorted = curl ? SN_COPY(self->cx, double, curl, self->count) : NULL;
    if (!sorted) {
        return NULL;
    }
    const double usual = sn_series_quantile(sorted, self->count, 0.5);
    for (int i = 0; i < self->count; i++) {
        curl[i] -= usual;
    }
    return curl;
}

/* Degrees on the screen. Skeletons with their hip joints ahead of the spine seem to lean back. */
static double false_lean(const sn_transfer *self)
{
    sn_vec3 sum = {0, 0, 0};
    for (int i = 0; i < self->count; i++) {
        sum = sn_add3(sum, top_of(self->take, i));
    }
    return lean_of(self, (sn_vec3){sn_clamp(sn_normalize3(sum).x, -MOST_FALSE_LEAN, 0), 0, 1});
}

static bool key_spine(sn_transfer *self)
{
    const sn_physique *physique = self->physique;
    const sn_performance *take = self->take;
    const double *curl = curl_of(self);
    double *hips = sn_transfer_series(self);
    double *spine = sn_transfer_series(self);
    double *chest = sn_transfer_series(self);
    double *lengths = sn_transfer_series(self);
    if (sn_failed(self->cx)) {
        return false;
    }
    const double upright = false_lean(self);
    double lean = 0;
    for (int i = 0; i < self->count; i++) {
        const sn_vec3 top = top_of(take, i);
        const double roll =
            roll_of(self, *sn_performed_leg(take, i, 0), *sn_performed_leg(take, i, 1));
        lean += sn_wrap_degrees(lean_of(self, top) - upright - lean);
        const double waist = (1 - PELVIS_LEAN) * lean - PELVIS_ROLL * roll;
        hips[i] = self->vigour * (lean - sn_ease_into(waist, SPINE_BEND) - curl[i] / 4);
        spine[i] = hips[i] + sn_ease_into(lean - curl[i] / 4 - hips[i], SPINE_BEND);
        chest[i] = spine[i] + sn_ease_into(lean + curl[i] / 2 - spine[i], SPINE_BEND);
        lengths[i] = sn_seen_length(sn_transfer_see(self, sn_normalize3(top)).z);
    }
    const bool is_standard = physique->mannequin->rig->anatomy != NULL;
    return sn_transfer_smooth(self, hips, 0.7) && sn_transfer_smooth(self, spine, 0.7) &&
           sn_transfer_smooth(self, chest, 0.7) &&
           sn_transfer_turn(self, physique->hips, hips, true) &&
           sn_transfer_turn(self, physique->spine, spine, true) &&
           sn_transfer_turn(self, physique->chest, chest, true) &&
           (!is_standard ||
            (sn_transfer_shorten(self, physique->spine, SN_PROPERTY_STRETCH, lengths) &&
             sn_transfer_shorten(self, physique->chest, SN_PROPERTY_STRETCH, lengths)));
}

static bool key_head(sn_transfer *self)
{
    const sn_physique *physique = self->physique;
    const int base = physique->neck >= 0 ? physique->neck : physique->head;
    const double share = HEAD_TILT * (physique->on_all_fours ? ON_ALL_FOURS : 1);
    double *neck = sn_transfer_series(self);
    double *head = sn_transfer_series(self);
    if (base < 0 || !neck || !head) {
        return base < 0;
    }
    for (int i = 0; i < self->count; i++) {
        const double chest = sn_transfer_inherited(self, base, i);
        const double tilt = lean_of(self, self->take->frames[i].marks[SN_MARK_HEAD_UP]);
        head[i] = chest + sn_ease_into(share * sn_wrap_degrees(tilt - chest), NECK_BEND);
        neck[i] = sn_mix(chest, head[i], 0.4);
    }
    return sn_transfer_smooth(self, neck, 0.6) && sn_transfer_smooth(self, head, 0.6) &&
           sn_transfer_turn(self, physique->neck, neck, true) &&
           sn_transfer_turn(self, physique->head, head, true);
}

/* What a turn in the picture cannot show: looking aside, and from the front a nod. */
static bool key_face(sn_transfer *self)
{
    double *turn = sn_transfer_series(self);
    double *nod = sn_transfer_series(self);
    if (!turn || !nod) {
        return false;
    }
    for (int i = 0; i < self->count; i++) {
        const sn_vec3 ahead = self->take->frames[i].marks[SN_MARK_HEAD_AHEAD];
        turn[i] = self->physique->facing * sn_degrees(ahead.y) / FULL_HEAD_TURN;
        nod[i] = self->physique->view_angle == 0 ? -sn_degrees(ahead.z) / FULL_HEAD_NOD : 0;
    }
    if (!sn_transfer_smooth(self, turn, 0.3) || !sn_transfer_smooth(self, nod, 0.4)) {
        return false;
    }
    for (int i = 0; i < self->count; i++) {
        turn[i] = tanh(turn[i]);
        nod[i] = tanh(nod[i]);
    }
    return sn_transfer_control(self, "headTurn", turn) && sn_transfer_control(self, "headNod", nod);
}

bool sn_transfer_trunk(sn_transfer *self)
{
    return (self->physique->on_all_fours || key_spine(self)) && key_head(self) && key_face(self);
}

/* The knee sets a leg's length and the hip aims it. What the knee cannot give smoothly is left as
 * an error in height, which shows less than a slide, and the hips then move to take that up. */
#include "animate/capture/legs.h"

#include "animate/capture/knee.h"
#include "animate/capture/travel.h"
#include "measure/capture/bends.h"
#include "measure/capture/series.h"

/* Metres. */
static const double MOST_FOLLOWING = 0.02; /* that the hips go along with the feet */
static const double MOST_HIPS_MOVE = 0.035;
static const double HEIGHT_SLACK = 0.005; /* of an ankle, before the hips help */
static const double CLEAR_OF_FLOOR = 0.03;
/* Seconds. */
static const double FOLLOWING = 0.25;
static const double HELPING = 0.2;
/* A knee whose bend has this sine turns as much about its usual axis as in its own plane. */
static const double HINGE_WEIGHT = 0.35;
static const double SWINGING_CARE = 0.05;

enum {
    HELPING_ROUNDS = 3
};

typedef struct body {
    const sn_performer *performer;
    const sn_foot_lock *locks;
    int count;
    double *hips[3]; /* shifts along x, y and z */
    sn_knee_frame *legs[2];
    double *added[2]; /* to each knee */
} body;

static sn_vec3 hips_shift(const body *self, int frame)
{
    return (sn_vec3){self->hips[0][frame], self->hips[1][frame], self->hips[2][frame]};
}

/* From the moved hip to the ankle's lock. */
static sn_vec3 wanted_reach(const body *self, int frame, int side)
{
    const sn_knee_frame *leg = &self->legs[side][frame];
    const sn_vec3 change =
        sn_sub3(sn_lock_shift(&self->locks[side], frame), hips_shift(self, frame));
    return sn_add3(sn_add3(leg->thigh, leg->shin), change);
}

/* Where a leg of this length puts its ankle: over or under the lock, while the leg hangs down. */
static sn_vec3 aim(sn_vec3 wanted, double length)
{
    const sn_vec2 across = sn_horizontal(wanted);
    const sn_vec3 plumb =
        sn_at_height(across, -sqrt(sn_max(length * length - sn_dot(across, across), 0)));
    const double hanging = sn_clamp((-sn_normalize3(wanted).z - 0.3) / 0.3, 0, 1);
    return sn_scale3(sn_normalize3(sn_lerp3(wanted, plumb, hanging)), length);
}

/* A leg that is never bent has no axis of its own, and bends the way that the body faces. */
static sn_vec3 hinge_of(const sn_performer *performer, int side)
{
    const sn_performer_leg *leg = &performer->legs[side];
    const sn_vec3 seen =
        sn_hinge_axis(performer, (sn_limb_joints){leg->hip, leg->knee, leg->foot[SN_HEEL]});
    const sn_vec3 left = sn_at_height(sn_direction(sn_performer_heading(performer, 0) + 90), 0);
    const sn_vec3 usual =
        sn_quat_apply(sn_quat_invert(sn_world_rotation(performer, 0, leg->hip)), left);
    const double trust = sn_length3(seen) > 0.1 || sn_dot3(seen, usual) > 0.02;
    return sn_normalize3(sn_lerp3(usual, seen, trust));
}

static void describe_leg(const body *self, int side)
{
    const sn_performer *performer = self->performer;
    const sn_performer_leg *joints = &performer->legs[side];
    const sn_vec3 hinge = sn_scale3(hinge_of(performer, side), HINGE_WEIGHT);
    for (int frame = 0; frame < self->count; frame++) {
        const sn_vec3 *points = sn_paths_frame(&performer->paths, frame);
        sn_knee_frame *leg = &self->legs[side][frame];
        leg->thigh = sn_sub3(points[joints->knee], points[joints->hip]);
        leg->shin = sn_sub3(points[joints->foot[SN_HEEL]], points[joints->knee]);
        const sn_vec3 normal = sn_cross3(sn_normalize3(leg->thigh), sn_normalize3(leg->shin));
        const sn_vec3 usual =
            sn_quat_apply(sn_world_rotation(performer, frame, joints->hip), hinge);
        leg->axis = sn_normalize3(sn_add3(normal, usual));
        const double clear =
            sn_clamp(sn_sole_height(performer, frame, side) / CLEAR_OF_FLOOR - 0.5, 0, 1);
        leg->care = self->locks[side].standing[frame] ? 1 : sn_mix(1, SWINGING_CARE, clear);
    }
}

static void limit_hips(const body *self, double most)
{
    for (int frame = 0; frame < self->count; frame++) {
        const double share = sn_length3(hips_shift(self, frame)) / most;
        const double kept = 1 / sqrt(sqrt(sqrt(1 + pow(share, 8))));
        for (int axis = 0; axis < 3; axis++) {
            self->hips[axis][frame] *= kept;
        }
    }
}

/* A drift that standing feet share is an error of the root, and is best mended there. */
static bool follow_feet(sn_context *cx, const body *self)
{
    for (int axis = 0; axis < 3; axis++) {
        for (int frame = 0; frame < self->count; frame++) {
            double sum = 0;
            double weights = 0;
            for (int side = 0; side < 2; side++) {
                sum += self->legs[side][frame].care * self->locks[side].shift[axis][frame];
                weights += self->legs[side][frame].care;
            }
            self->hips[axis][frame] = sum / weights;
        }
        sn_series_blur(cx, self->hips[axis], self->count,
                       sn_frames_in(FOLLOWING, self->performer->paths.rate));
    }
    limit_hips(self, MOST_FOLLOWING);
    return !sn_failed(cx);
}

static bool plan_knees(sn_context *cx, const body *self)
{
    for (int side = 0; side < 2; side++) {
        for (int frame = 0; frame < self->count; frame++) {
            self->legs[side][frame].span = sn_length3(wanted_reach(self, frame, side));
        }
        sn_plan_knee(cx, self->legs[side], self->count, self->performer->paths.rate,
                     self->added[side]);
    }
    return !sn_failed(cx);
}

/* Lowers the hips over a foot that hovers, and raises them over one that sinks. Returns whether
 * there was any need. */
static bool help_with_hips(sn_context *cx, const body *self)
{
    SN_SCRATCH(scratch, cx);
    double *lower = SN_NEW(&scratch, double, self->count);
    double *raise = SN_NEW(&scratch, double, self->count);
    bool needed = false;
    for (int i = 0; lower && raise && i < 2 * self->count; i++) {
        const int frame = i / 2;
        const int side = i % 2;
        const sn_knee_frame *leg = &self->legs[side][frame];
        const sn_vec3 wanted = wanted_reach(self, frame, side);
        const double length = sn_length3(sn_knee_reach(leg, self->added[side][frame]));
        const double hovering = aim(wanted, length).z - wanted.z;
        lower[frame] =
            sn_max(lower[frame], self->locks[side].standing[frame] ? hovering - HEIGHT_SLACK : 0);
        raise[frame] = sn_max(raise[frame], -hovering * leg->care - HEIGHT_SLACK);
        needed = needed || lower[frame] > 0 || raise[frame] > 0;
    }
    const int radius = sn_frames_in(HELPING, self->performer->paths.rate);
    if (!needed || !sn_series_cover(cx, lower, self->count, radius) ||
        !sn_series_cover(cx, raise, self->count, radius)) {
        return false;
    }
    for (int frame = 0; frame < self->count; frame++) {
        self->hips[2][frame] += raise[frame] - lower[frame];
    }
    limit_hips(self, MOST_HIPS_MOVE);
    return true;
}

/* Turns a joint by `own` in the world, when its parent has been turned by `inherited`. */
static void turn_joint(sn_capture *clip, int frame, int joint, const sn_quat *rotations,
                       sn_quat inherited, sn_quat own)
{
    const sn_quat parent = sn_quat_compose(inherited, rotations[clip->joints[joint].parent]);
    const sn_quat world = sn_quat_compose(own, rotations[joint]);
    sn_capture_set_rotation(clip, frame, joint, sn_quat_compose(sn_quat_invert(parent), world));
}

static void pose_leg(const body *self, sn_capture *clip, int frame, int side,
                     const sn_quat *rotations)
{
    const sn_performer_leg *joints = &self->performer->legs[side];
    const sn_knee_frame *leg = &self->legs[side][frame];
    const double added = self->added[side][frame];
    const sn_vec3 reach = sn_knee_reach(leg, added);
    const sn_quat thigh =
        sn_quat_between(reach, aim(wanted_reach(self, frame, side), sn_length3(reach)));
    const sn_quat shin = sn_quat_compose(thigh, sn_quat_about(leg->axis, added));
    const int row = self->performer->skip + frame;
    turn_joint(clip, row, joints->hip, rotations, SN_NO_ROTATION, thigh);
    turn_joint(clip, row, joints->knee, rotations, thigh, shin);
    turn_joint(clip, row, joints->foot[SN_HEEL], rotations, shin,
               sn_quat_yaw(self->locks[side].turn[frame]));
}

static sn_capture *pose_clip(sn_context *cx, const body *self, int traveller)
{
    SN_SCRATCH(scratch, cx);
    const sn_performer *performer = self->performer;
    sn_capture *clip = sn_capture_cut(cx, performer->capture, 0, performer->capture->frame_count);
    sn_vec3 *points = SN_NEW(&scratch, sn_vec3, performer->capture->joint_count);
    sn_quat *rotations = SN_NEW(&scratch, sn_quat, performer->capture->joint_count);
    if (sn_failed(cx)) {
        return NULL;
    }
    for (int frame = 0; frame < self->count; frame++) {
        sn_capture_pose(clip, performer->space, performer->skip + frame, points, rotations);
        pose_leg(self, clip, frame, SN_BODY_LEFT, rotations);
        pose_leg(self, clip, frame, SN_BODY_RIGHT, rotations);
        sn_shift_joint(clip, performer, frame, traveller, hips_shift(self, frame));
    }
    for (int side = 0; side < 2; side++) {
        sn_capture_unwrap(clip, performer->legs[side].hip, performer->skip);
        sn_capture_unwrap(clip, performer->legs[side].knee, performer->skip);
        sn_capture_unwrap(clip, performer->legs[side].foot[SN_HEEL], performer->skip);
    }
    return clip;
}

/* Read from the finished clip, as a joint may lack a channel that the solve needed. */
static void measure_outcome(const body *self, sn_leg_outcome *outcome)
{
    for (int frame = 0; frame < self->count; frame++) {
        outcome->hips_moved = sn_max(outcome->hips_moved, sn_length3(hips_shift(self, frame)));
        for (int side = 0; side < 2; side++) {
            const int ankle = self->performer->legs[side].foot[SN_HEEL];
            const sn_vec3 lock = sn_add3(sn_paths_frame(&self->performer->paths, frame)[ankle],
                                         sn_lock_shift(&self->locks[side], frame));
            const double gap =
                sn_distance3(sn_paths_frame(&outcome->performer->paths, frame)[ankle], lock);
            outcome->gaps[side][frame] = self->locks[side].standing[frame] ? gap : 0;
            sn_worst_note(&outcome->reach, outcome->gaps[side][frame], frame, ankle);
        }
    }
}

sn_capture *sn_solve_legs(sn_context *cx, const sn_performer *performer,
                          const sn_foot_lock locks[2], sn_leg_outcome *outcome)
{
    SN_SCRATCH(scratch, cx);
    body self = {.performer = performer, .locks = locks, .count = performer->paths.frame_count};
    for (int axis = 0; axis < 3; axis++) {
        self.hips[axis] = SN_NEW(&scratch, double, self.count);
    }
    for (int side = 0; side < 2; side++) {
        self.legs[side] = SN_NEW(&scratch, sn_knee_frame, self.count);
        self.added[side] = SN_NEW(&scratch, double, self.count);
        if (sn_failed(cx)) {
            return NULL;
        }
        describe_leg(&self, side);
    }
    const int traveller = sn_traveller_of(performer);
    if (traveller >= 0 && !follow_feet(cx, &self)) {
        return NULL;
    }
    int rounds = traveller >= 0 ? HELPING_ROUNDS : 0;
    while (plan_knees(cx, &self) && rounds > 0 && help_with_hips(cx, &self)) {
        rounds--;
    }
    sn_capture *clip = sn_failed(cx) ? NULL : pose_clip(cx, &self, traveller);
    *outcome =
        (sn_leg_outcome){.performer = clip ? sn_performer_repose(cx, performer, clip) : NULL,
                         .gaps = {SN_NEW(cx, double, self.count), SN_NEW(cx, double, self.count)}};
    if (sn_failed(cx)) {
        return NULL;
    }
    measure_outcome(&self, outcome);
    return clip;
}

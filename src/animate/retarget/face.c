/* A drawn head is larger than a real one, so a hand that was beside the performer's face may land
 * on the rig's. It is swung off it, unless the performer's is seen there too. */
#include "animate/retarget/transfer.h"
#include "rig/face_region.h"

static const double MARGIN = 0.3;       /* in radii of the face */
static const double PASSING_TIME = 0.3; /* seconds; a hand may cross the face in this time */
static const double REAL_FACE = 0.2;    /* legs: from its middle to a wrist that covers it */
static const double FACE_HEIGHT = 0.08; /* legs: over the head's joint */
static const double PROFILE = 70;       /* degrees of view */
static const double GRAZE = 20;         /* degrees; a hand that needs more came from the far side */
static const double SWING_STEP = 2;     /* degrees */
static const double SWING_CUTOFF = 1.5; /* Hz */

enum {
    MOST_SWING_STEPS = 35
};

/* One hand in one frame. */
typedef struct cover {
    bool covers, is_meant;
    double swings[2]; /* degrees of the whole arm that clear the face: anticlockwise, clockwise */
} cover;

static bool performer_covers(const sn_transfer *self, int side, int frame)
{
    const sn_vec3 *marks = self->take->frames[frame].marks;
    const sn_vec3 face =
        sn_add3(marks[SN_MARK_HEAD], sn_scale3(marks[SN_MARK_HEAD_UP], FACE_HEIGHT));
    const sn_vec3 wrist = sn_performed_arm(self->take, frame, side)[SN_LIMB_END];
    return sn_length(sn_horizontal(sn_transfer_see(self, sn_sub3(wrist, face)))) < REAL_FACE;
}

/* With the whole arm swung by some degrees. In profile a raised forearm does hide the face. */
static double clearance_at(const sn_transfer *self, const sn_face_region *face,
                           const sn_physique_limb *arm, sn_affine *bones, double swing)
{
    const sn_affine hand = bones[arm->end];
    const sn_vec2 pivot = sn_origin(bones[arm->upper]);
    const sn_affine turn = sn_compose(sn_affine_make(pivot, swing, (sn_vec2){1, 1}),
                                      (sn_affine){1, 0, 0, 1, -pivot.x, -pivot.y});
    bones[arm->end] = sn_compose(turn, hand);
    const double of_hand = sn_face_clearance(self->physique->mannequin->rig, face, bones, arm->end);
    bones[arm->end] = hand;
    if (arm->lower < 0 || fabs(self->view_angle) >= PROFILE) {
        return of_hand;
    }
    const sn_affine to_head = sn_compose(sn_invert(bones[face->bone]), turn);
    const double gap = sn_segment_distance(face->center, sn_apply(to_head, sn_origin(hand)),
                                           sn_apply(to_head, sn_origin(bones[arm->lower])));
    return sn_min(of_hand, gap / face->radius - 1);
}

static double swing_to_clear(const sn_transfer *self, const sn_face_region *face,
                             const sn_physique_limb *arm, sn_affine *bones, int way)
{
    double swing = 0;
    double clearance = clearance_at(self, face, arm, bones, 0);
    for (int step = 1; step <= MOST_SWING_STEPS && clearance < MARGIN; step++) {
        const double before = clearance;
        clearance = clearance_at(self, face, arm, bones, way * step * SWING_STEP);
        swing += SWING_STEP * (clearance < MARGIN ? 1 : (MARGIN - before) / (clearance - before));
    }
    return swing;
}

static cover *find_covers(sn_transfer *self, const sn_face_region *face,
                          const sn_physique_limb *arm)
{
    SN_SCRATCH(scratch, self->cx);
    const sn_mannequin *mannequin = self->physique->mannequin;
    cover *covers = SN_NEW(self->cx, cover, self->count);
    sn_player *player = sn_mannequin_player(&scratch, mannequin, &self->samples);
    sn_pose *pose = sn_pose_create(&scratch, mannequin->rig);
    for (int i = 0; !sn_failed(self->cx) && i < self->count; i++) {
        if (sn_player_pose(&scratch, player, i / self->take->rate, pose)) {
            covers[i].swings[0] = swing_to_clear(self, face, arm, pose->bones, -1);
            covers[i].swings[1] = swing_to_clear(self, face, arm, pose->bones, 1);
            covers[i].covers = covers[i].swings[0] > 0;
            covers[i].is_meant = performer_covers(self, arm->side, i);
        }
    }
    return sn_failed(self->cx) ? NULL : covers;
}

static void declare_touch(sn_transfer *self, const sn_physique_limb *arm, int first, int last)
{
    const sn_intent touch = {.kind = SN_INTENT_TOUCH,
                             .bone = self->physique->mannequin->rig->bones[arm->end].name,
                             .from = sn_max(first - self->take->kept, 0) / self->take->rate,
                             .to = (last - self->take->kept) / self->take->rate,
                             .optional = true};
    const bool is_kept = self->take->period == 0 || first <= self->take->kept + self->take->period;
    if (is_kept && touch.to >= 0) {
        (void)SN_PUSH(self->cx, &self->intents, touch);
    }
}

/* Settles one stay over the face. The arm swings to its own side of the body, or in profile the
 * way that needs less. */
static void settle(sn_transfer *self, const sn_physique_limb *arm, const cover *covers, int first,
                   int last, double *swings[2])
{
    double totals[2] = {0, 0};
    bool is_meant = false;
    for (int i = first; i <= last; i++) {
        totals[0] += covers[i].swings[0];
        totals[1] += covers[i].swings[1];
        is_meant = is_meant || covers[i].is_meant;
    }
    const bool is_on_right = sn_physique_outward(self->physique, arm) > 0;
    const int way = fabs(self->view_angle) < PROFILE ? is_on_right : totals[1] < totals[0];
    const bool is_brief = last - first < PASSING_TIME * self->take->rate;
    const bool passes = sn_max(covers[first].swings[way], covers[last].swings[way]) > GRAZE;
    if (is_meant && !is_brief) {
        declare_touch(self, arm, first, last);
    }
    for (int i = first; i <= last && !is_meant && !(is_brief && passes); i++) {
        swings[way][i] = covers[i].swings[way];
    }
}

static bool clear_face(sn_transfer *self, const sn_face_region *face, const sn_physique_limb *arm)
{
    const cover *covers = find_covers(self, face, arm);
    double *swings[2] = {sn_transfer_series(self), sn_transfer_series(self)};
    if (!covers || !swings[0] || !swings[1]) {
        return false;
    }
    for (int first = 0, last = 0; first < self->count; first = last + 1) {
        for (last = first;
             last + 1 < self->count && covers[last + 1].covers == covers[first].covers;) {
            last++;
        }
        if (covers[first].covers) {
            settle(self, arm, covers, first, last, swings);
        }
    }
    for (int way = 0; way < 2; way++) {
        sn_fair_over(self->cx, swings[way], self->count, SWING_CUTOFF / self->take->rate);
    }
    double *turns = self->turns[arm->upper];
    for (int i = 0; i < self->count; i++) {
        turns[i] += swings[1][i] - swings[0][i];
    }
    return !sn_failed(self->cx) && sn_transfer_turn(self, arm->upper, turns, true);
}

bool sn_transfer_clear_face(sn_transfer *self)
{
    const sn_face_region face = sn_face_region_of(self->physique->mannequin->rig);
    for (int i = 0; face.bone >= 0 && face.radius > 0 && i < self->physique->arm_count; i++) {
        const sn_physique_limb *arm = &self->physique->arms[i];
        if (arm->end >= 0 && self->turns[arm->upper] && !clear_face(self, &face, arm)) {
            return false;
        }
    }
    return true;
}

#include "support/sweep.h"

#include <string.h>

#include "rig/drawing_folds.h"

enum {
    FIGURE_PIXELS = 160, /* along the figure's diagonal */
    JOINT_PIXELS = 40,
    LEAST_PATCH = 3, /* pixels; less is the rounding of an edge */
    MOST_JOINTS = 14,
    LIMB_COUNT = 4,
    BODY = LIMB_COUNT /* the group of whatever is on no limb */
};

/* The share of its depth in the paint that a joint must keep. */
static const double KEPT_DEPTH = 0.6;

/* Tried for a control that has no range. */
static const double FAR_OUT = 200;

static const char *const LIMB_NAMES[LIMB_COUNT] = {"leftArm", "rightArm", "leftLeg", "rightLeg"};
static const char *const LIMB_ROOTS[LIMB_COUNT] = {"leftUpperArm", "rightUpperArm", "leftUpperLeg",
                                                   "rightUpperLeg"};
static const char *const JOINTS[MOST_JOINTS] = {
    "leftUpperArm",  "leftLowerArm", "leftHand",     "rightUpperArm", "rightLowerArm",
    "rightHand",     "leftUpperLeg", "leftLowerLeg", "leftFoot",      "rightUpperLeg",
    "rightLowerLeg", "rightFoot",    "head",         "tail"};

typedef struct extreme {
    int control;
    double value;
    int enabler; /* the IK mix without which the control does nothing, or -1 */
    double enabled;
} extreme;

typedef struct sweeper {
    const sn_rig *rig;
    const sn_pose *drawn, *rest;
    sn_pose *pose;
    extreme now;
    double pixel;
    int *groups;                 /* per part: its limb, or BODY */
    bool *is_feature, *is_plain; /* an eye or the mouth; anything else */
    bool *is_body;               /* plain, and on no limb */
    sn_fold_finder **finders;
    double depths[MOST_JOINTS]; /* as drawn */
    int islands, holes, spill;  /* at rest */
    sweep_result result;
} sweeper;

static int find_bone(const sn_rig *rig, const char *name)
{
    return SN_FIND(rig->bones, rig->bone_count, name);
}

static void report(sweeper *self, flaw_kind kind, const char *what, const char *where)
{
    self->result.counts[kind]++;
    self->result.text =
        sn_format(cx, "%s%s=%g: %s %s\n", self->result.text,
                  self->rig->controls[self->now.control].name, self->now.value, what, where);
}

static bool is_painted(const sn_image *image, int pixel)
{
    return image->rgba[4 * pixel + 3] >= 128;
}

/* Fills the patch of like pixels that holds `start`, and returns its size. Paint is joined across
 * corners, and gaps are not. */
static int flood(const sn_image *image, int start, bool *seen, int *queue)
{
    const bool painted = is_painted(image, start);
    int count = 0;
    seen[queue[count++] = start] = true;
    for (int next = 0; next < count; next++) {
        const int column = queue[next] % image->width;
        const int row = queue[next] / image->width;
        for (int k = 0; k < 9; k++) {
            const int x = column + k % 3 - 1;
            const int y = row + k / 3 - 1;
            const int pixel = y * image->width + x;
            if ((painted || k % 2 == 1) && x >= 0 && y >= 0 && x < image->width &&
                y < image->height && !seen[pixel] && is_painted(image, pixel) == painted) {
                seen[queue[count++] = pixel] = true;
            }
        }
    }
    return count;
}

static sn_image paint_whole(sn_context *in, const sweeper *self, const sn_pose *pose,
                            const bool *chosen)
{
    const sn_box view = sn_box_grow(sn_pose_bounds(self->rig, pose), 2 * self->pixel);
    return paint_puppet(in, self->rig, pose, chosen, view, self->pixel);
}

static int count_patches(const sweeper *self, const sn_pose *pose, const bool *chosen, bool painted)
{
    SN_SCRATCH(scratch, cx);
    const sn_image image = paint_whole(&scratch, self, pose, chosen);
    const int size = image.width * image.height;
    bool *seen = SN_NEW(&scratch, bool, size);
    int *queue = SN_NEW(&scratch, int, size);
    int count = 0;
    for (int pixel = 0; pixel < size; pixel++) {
        if (!seen[pixel] && is_painted(&image, pixel) == painted) {
            count += flood(&image, pixel, seen, queue) >= LEAST_PATCH;
        }
    }
    return count;
}

/* Pixels of the eyes and mouth that have nothing behind them. */
static int count_spill(const sweeper *self, const sn_pose *pose)
{
    SN_SCRATCH(scratch, cx);
    const sn_image features = paint_whole(&scratch, self, pose, self->is_feature);
    const sn_image behind = paint_whole(&scratch, self, pose, self->is_body);
    int count = 0;
    for (int pixel = 0; pixel < features.width * features.height; pixel++) {
        count += is_painted(&features, pixel) && behind.rgba[4 * pixel + 3] == 0;
    }
    return count;
}

static int limb_of_bone(const sn_rig *rig, int bone)
{
    int limb = 0;
    while (limb < LIMB_COUNT &&
           !sn_bone_descends_from(rig, bone, find_bone(rig, LIMB_ROOTS[limb]))) {
        limb++;
    }
    return limb;
}

/* A cover rides on the body, and is told by the control of its depth. */
static int limb_of_part(const sn_rig *rig, const sn_part *part)
{
    for (int limb = 0; part->depth && part->depth->by_name && limb < LIMB_COUNT; limb++) {
        if (sn_starts_with_word(part->depth->by_name, LIMB_NAMES[limb])) {
            return limb;
        }
    }
    return limb_of_bone(rig, part->cores[0].bone);
}

/* The distance from a joint to the nearest gap in its own limb, and in the body if it meets that:
 * other art that happens to lie behind an elbow does not close it. */
static double depth_of_joint(const sweeper *self, const sn_pose *pose, int bone, double reach)
{
    SN_SCRATCH(scratch, cx);
    const sn_rig *rig = self->rig;
    const int limbs[2] = {limb_of_bone(rig, bone), limb_of_bone(rig, rig->bones[bone].parent)};
    bool *chosen = SN_NEW(&scratch, bool, rig->part_count);
    for (int i = 0; i < rig->part_count; i++) {
        chosen[i] = self->groups[i] == limbs[0] || self->groups[i] == limbs[1] ||
                    sn_part_core_of(&rig->parts[i], bone) >= 0 ||
                    sn_part_core_of(&rig->parts[i], rig->bones[bone].parent) >= 0;
    }
    const sn_vec2 joint = sn_origin(pose->bones[bone]);
    const double pixel = 2 * reach / JOINT_PIXELS;
    const sn_image image = paint_puppet(&scratch, rig, pose, chosen,
                                        sn_box_grow((sn_box){joint, joint}, reach), pixel);
    double depth = reach;
    for (int i = 0; i < image.width * image.height; i++) {
        const int row = i / image.width;
        const sn_vec2 at = {(i % image.width + 0.5) * pixel - reach, (row + 0.5) * pixel - reach};
        depth = is_painted(&image, i) ? depth : sn_min(depth, sn_length(at));
    }
    return depth;
}

static bool are_alike(sn_affine a, sn_affine b)
{
    return fabs(a.a - b.a) + fabs(a.b - b.b) + fabs(a.c - b.c) + fabs(a.d - b.d) + fabs(a.x - b.x) +
               fabs(a.y - b.y) <
           1e-6;
}

/* Whether a bone has left its resting place against another. */
static bool has_moved(const sweeper *self, int bone, int base)
{
    return !are_alike(sn_compose(sn_invert(self->pose->bones[base]), self->pose->bones[bone]),
                      sn_compose(sn_invert(self->rest->bones[base]), self->rest->bones[bone]));
}

static void check_joints(sweeper *self)
{
    const sn_bone *bones = self->rig->bones;
    for (int i = 0; i < MOST_JOINTS; i++) {
        const int bone = find_bone(self->rig, JOINTS[i]);
        if (self->depths[i] == 0 || !has_moved(self, bone, bones[bones[bone].parent].parent)) {
            continue;
        }
        /* A bone that points at the camera squeezes its round end. */
        const double squeeze =
            sn_min(sn_principal_scales(self->pose->bones[bone]).y, 1) *
            sn_min(sn_principal_scales(self->pose->bones[bones[bone].parent]).y, 1);
        const double least = KEPT_DEPTH * squeeze * self->depths[i];
        if (depth_of_joint(self, self->pose, bone, self->depths[i]) < least) {
            report(self, FLAW_OPEN_JOINT, "a gap opens at", JOINTS[i]);
        }
    }
}

/* Whether a part has changed since rest, other than by moving with a bone. */
static bool has_left(const sweeper *self, int part, int bone)
{
    const sn_affine carry = sn_compose(self->pose->bones[bone], sn_invert(self->rest->bones[bone]));
    if (!sn_pose_shows(self->pose, part) || !sn_pose_shows(self->rest, part)) {
        return sn_pose_shows(self->pose, part) != sn_pose_shows(self->rest, part);
    }
    for (int i = 0; i < self->rig->parts[part].point_count; i++) {
        const sn_vec2 carried = sn_apply(carry, self->rest->points[part][i]);
        if (sn_distance(carried, self->pose->points[part][i]) > self->pixel / 20) {
            return true;
        }
    }
    return false;
}

static bool any_has_left(const sweeper *self, const bool *chosen, const char *bone)
{
    const int base = find_bone(self->rig, bone);
    for (int i = 0; i < self->rig->part_count; i++) {
        if (chosen[i] && has_left(self, i, base < 0 ? 0 : base)) {
            return true;
        }
    }
    return false;
}

static void check_silhouette(sweeper *self)
{
    if (any_has_left(self, self->is_plain, "hips") &&
        count_patches(self, self->pose, self->is_plain, true) > self->islands) {
        report(self, FLAW_PARTING, "the silhouette", "parts");
    }
    if (any_has_left(self, self->is_body, "hips") &&
        count_patches(self, self->pose, self->is_body, false) > self->holes) {
        report(self, FLAW_HOLE, "the background shows through", "the body");
    }
    if (any_has_left(self, self->is_feature, "head") &&
        count_spill(self, self->pose) >= self->spill + LEAST_PATCH) {
        report(self, FLAW_SPILL, "a feature leaves", "the head");
    }
}

static bool is_shortened(const sweeper *self, const sn_part *part)
{
    for (int i = 0; i < part->core_count; i++) {
        if (sn_principal_scales(self->pose->bones[part->cores[i].bone]).y < 0.8) {
            return true;
        }
    }
    return false;
}

static void check_folds(sweeper *self, bool is_first)
{
    for (int i = 0; i < self->rig->part_count; i++) {
        const bool is_new = is_first || has_left(self, i, self->rig->parts[i].cores[0].bone);
        if (self->finders[i] && sn_pose_shows(self->pose, i) && is_new &&
            sn_find_drawing_fold(self->finders[i], self->pose->points[i], self->pose->looks[i],
                                 NULL)
                    .area > 0) {
            const sn_part *part = &self->rig->parts[i];
            report(self, is_shortened(self, part) ? FLAW_SHORTENED_FOLD : FLAW_FOLD, "a fold in",
                   part->name);
        }
    }
}

/* +1 if the limb belongs in front of the torso, else -1. */
static int proper_side(const sweeper *self, int limb)
{
    const sn_rig *rig = self->rig;
    if (strcmp(rig->controls[self->now.control].name,
               sn_phrase_of("%sDepth", LIMB_NAMES[limb]).text) == 0) {
        return (int)self->now.value;
    }
    const bool is_far =
        rig->anatomy->view_angle > 0 && (limb % 2 == 0) == (rig->anatomy->facing > 0);
    const bool is_quadruped = find_bone(rig, "leftHandHeel") >= 0;
    return is_far || (limb >= 2 && !is_quadruped) ? -1 : 1;
}

static void check_order(sweeper *self)
{
    const sn_rig *rig = self->rig;
    const int torso = SN_FIND(rig->parts, rig->part_count, "torso");
    for (int i = 0; torso >= 0 && i < rig->part_count; i++) {
        const int ahead = place_of_part(rig, self->pose, i) - place_of_part(rig, self->pose, torso);
        if (self->groups[i] != BODY && ahead * proper_side(self, self->groups[i]) < 0) {
            report(self, FLAW_ORDER, "the torso is on the wrong side of", rig->parts[i].name);
        }
    }
}

static bool is_feature(const sn_rig *rig, const sn_part *part)
{
    const char *name = rig->bones[part->cores[0].bone].name;
    return strstr(name, "Eye") || strcmp(name, "mouth") == 0 || strcmp(name, "jaw") == 0;
}

static void prepare(sweeper *self)
{
    const sn_rig *rig = self->rig;
    self->pixel = sn_length(sn_box_size(sn_pose_bounds(rig, self->rest))) / FIGURE_PIXELS;
    self->groups = SN_NEW(cx, int, rig->part_count);
    self->is_body = SN_NEW(cx, bool, rig->part_count);
    self->is_feature = SN_NEW(cx, bool, rig->part_count);
    self->is_plain = SN_NEW(cx, bool, rig->part_count);
    self->finders = SN_NEW(cx, sn_fold_finder *, rig->part_count);
    for (int i = 0; i < rig->part_count; i++) {
        const sn_part *part = &rig->parts[i];
        self->groups[i] = limb_of_part(rig, part);
        self->is_feature[i] = is_feature(rig, part);
        self->is_plain[i] = !self->is_feature[i];
        self->is_body[i] = self->is_plain[i] && self->groups[i] == BODY;
        self->finders[i] = sn_part_bends(part) ? sn_fold_finder_create(cx, part) : NULL;
    }
    for (int i = 0; i < MOST_JOINTS; i++) {
        const int bone = find_bone(rig, JOINTS[i]);
        const double reach = 6 * self->pixel;
        const double depth = bone < 0 ? 0 : depth_of_joint(self, self->drawn, bone, reach);
        self->depths[i] = depth > self->pixel / 2 ? depth : 0;
    }
    self->islands = count_patches(self, self->rest, self->is_plain, true);
    self->holes = count_patches(self, self->rest, self->is_body, false);
    self->spill = count_spill(self, self->rest);
}

static extreme extreme_of(const sn_rig *rig, int control, double value)
{
    static const struct {
        const char *moves, *mix;
        double value;
    } NEEDS[] = {{"UpperLeg", "FootIk", 0}, {"LowerLeg", "FootIk", 0},   {"HandX", "HandIk", 1},
                 {"HandY", "HandIk", 1},    {"HandToChin", "HandIk", 1}, {"UpperArm", "HandIk", 0},
                 {"LowerArm", "HandIk", 0}};
    extreme made = {control, sn_clamp(value, -2 * FAR_OUT, 2 * FAR_OUT), -1, 0};
    const char *name = rig->controls[control].name;
    for (int i = 0; i < SN_COUNT(NEEDS); i++) {
        const char *found = strstr(name, NEEDS[i].moves);
        if (found) {
            const sn_phrase mix = sn_phrase_of("%.*s%s", (int)(found - name), name, NEEDS[i].mix);
            made.enabler = SN_FIND(rig->controls, rig->control_count, mix.text);
            made.enabled = NEEDS[i].value;
        }
    }
    return made;
}

/* A motion that is at extreme i at second i. */
static sn_motion motion_through(const sn_rig *rig, const extreme *extremes, int count)
{
    sn_motion motion = {.file = "sweep", .rate = 1, .duration = count};
    motion.tracks = SN_NEW(cx, sn_track, rig->control_count);
    for (int control = 0; control < rig->control_count; control++) {
        const sn_curve curve = {1, count, SN_NEW(cx, double, count), SN_NEW(cx, double, count),
                                SN_NEW(cx, sn_easing, count)};
        for (int i = 0; i < count; i++) {
            const extreme at = extremes[i];
            const double otherwise =
                at.enabler == control ? at.enabled : rig->controls[control].rest;
            curve.times[i] = i;
            curve.values[i] = at.control == control ? at.value : otherwise;
        }
        if (rig->controls[control].term_count == 0) {
            motion.tracks[motion.track_count++] = (sn_track){.name = rig->controls[control].name,
                                                             .target = -1,
                                                             .property = SN_PROPERTY_CONTROL,
                                                             .value = {.curve = curve, .by = -1}};
        }
    }
    return motion;
}

sweep_result sweep(const sn_rig *rig, bool checks_order)
{
    SN_LIST(extreme) extremes = {0};
    for (int i = 0; i < 2 * rig->control_count; i++) {
        const sn_control *control = &rig->controls[i / 2];
        const double value = i % 2 ? control->max : control->min;
        if (control->term_count == 0 && value != control->rest) {
            assert_true(SN_PUSH(cx, &extremes, extreme_of(rig, i / 2, value)));
        }
    }
    const sn_motion motion = motion_through(rig, extremes.items, extremes.count);
    sn_player *player =
        sn_player_create(cx, rig, &(sn_play_options){.motion_count = 1, .motions = &motion});
    assert_no_error();
    sweeper self = {.rig = rig,
                    .drawn = pose_puppet(rig, find_bone(rig, "hips") < 0 ? "" : "svgRestPose=1"),
                    .rest = pose_puppet(rig, ""),
                    .pose = sn_pose_create(cx, rig),
                    .result = {.pose_count = extremes.count, .text = ""}};
    prepare(&self);
    for (int i = 0; i < extremes.count; i++) {
        self.now = extremes.items[i];
        assert_true(sn_player_pose(cx, player, i, self.pose));
        check_joints(&self);
        check_silhouette(&self);
        check_folds(&self, i == 0);
        if (checks_order) {
            check_order(&self);
        }
    }
    return self.result;
}

void assert_sweeps_whole(const sn_rig *rig)
{
    const sweep_result result = sweep(rig, false);
    for (int kind = FLAW_OPEN_JOINT; kind <= FLAW_FOLD; kind++) {
        if (result.counts[kind] > 0) {
            fail_msg("%s", result.text);
        }
    }
}

/* The humanoid map. Names are trusted for the ends of the limbs, on which conventions agree; the
 * shape of the skeleton gives whatever they leave open. */
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "measure/capture/fingers.h"

enum {
    NOT_GIVEN = -2
};

typedef struct limb_kind {
    int first_bone; /* the middle and end bones follow it */
    sn_joint_word root, middle, end;
} limb_kind;

static const limb_kind LEG = {SN_HUMAN_UPPER_LEG, SN_WORD_THIGH, SN_WORD_KNEE, SN_WORD_FOOT};
static const limb_kind ARM = {SN_HUMAN_UPPER_ARM, SN_WORD_ARM, SN_WORD_ELBOW, SN_WORD_HAND};

typedef struct mapper {
    sn_survey survey;
    sn_humanoid given; /* NOT_GIVEN where the user said nothing */
    int *map;
} mapper;

static int find_joint(const sn_capture *capture, const char *name)
{
    int found = SN_FIND(capture->joints, capture->joint_count, name);
    for (int i = 0; i < capture->joint_count && found < 0; i++) {
        found = sn_same_word(capture->joints[i].name, name) ? i : -1;
    }
    return found;
}

static bool read_given(sn_context *cx, const sn_capture *capture, const char *text,
                       sn_humanoid *given)
{
    const char *equals = strchr(text, '=');
    if (!equals) {
        return sn_fail(cx, NULL, "--joint", "\"%s\" names no joint; write it as leftFoot=JOINT",
                       text);
    }
    const sn_phrase name = sn_phrase_of("%.*s", (int)(equals - text), text);
    const int bone = sn_human_find(name.text);
    if (bone < 0) {
        sn_suggestion nearest = {.wanted = name.text};
        for (int i = 0; i < SN_HUMAN_BONE_COUNT; i++) {
            sn_suggest(&nearest, sn_human_name(i));
        }
        return sn_fail(cx, NULL, "--joint", "\"%s\" is not a humanoid bone; %s", name.text,
                       sn_suggestion_hint(&nearest).text);
    }
    given->joints[bone] = find_joint(capture, equals + 1);
    return given->joints[bone] >= 0 || sn_same_word(equals + 1, "none") ||
           sn_fail(cx, capture->file, "--joint", "there is no joint \"%s\"; %s", equals + 1,
                   SN_HINT(capture->joints, capture->joint_count, equals + 1).text);
}

static int given_or(const mapper *self, int bone, int otherwise)
{
    return self->given.joints[bone] >= 0 ? self->given.joints[bone] : otherwise;
}

/* A control that only bears the name hangs near the root, with no limb above it. */
static int named_end(const mapper *self, const limb_kind *kind, int side)
{
    const sn_survey *survey = &self->survey;
    int best = -1;
    int best_score = 0;
    for (int i = 0; i < survey->capture->joint_count; i++) {
        if (!sn_survey_says(survey, i, kind->end) || survey->labels[i].side != side ||
            sn_survey_named_between(survey, -1, i, kind->end) >= 0) {
            continue;
        }
        int score = 0;
        for (int above = survey->capture->joints[i].parent; above >= 0 && score < 2;
             above = survey->capture->joints[above].parent) {
            score += survey->labels[above].side == side && !survey->labels[above].is_helper;
        }
        if (score + 1 > best_score) {
            best = i;
            best_score = score + 1;
        }
    }
    return given_or(self, sn_human_sided(kind->first_bone + 2, side), best);
}

/* `tips` are the limbs' end joints if `at_ends`, and otherwise lie at or below them. */
static bool map_limbs(mapper *self, const limb_kind *kind, const int tips[2], bool at_ends)
{
    const sn_survey *survey = &self->survey;
    const int fork = tips[0] < 0 || tips[1] < 0 ? -1 : sn_survey_fork(survey, tips[0], tips[1]);
    sn_limb_joints limbs[2];
    for (int side = 0; side < 2; side++) {
        const int first = sn_human_sided(kind->first_bone, side);
        if (fork < 0) {
            return false;
        }
        limbs[side] = (sn_limb_joints){
            given_or(self, first, sn_survey_named_between(survey, fork, tips[side], kind->root)),
            given_or(self, first + 1,
                     sn_survey_named_between(survey, fork, tips[side], kind->middle)),
            at_ends ? tips[side] : -1};
        if (!sn_survey_limb(survey, fork, tips[side], &limbs[side])) {
            return false;
        }
    }
    for (int side = 0; side < 2; side++) {
        int *bones = &self->map[sn_human_sided(kind->first_bone, side)];
        bones[0] = limbs[side].root;
        bones[1] = limbs[side].middle;
        bones[2] = limbs[side].end;
    }
    return true;
}

static bool map_named_limbs(mapper *self, const limb_kind *kind)
{
    const int ends[2] = {named_end(self, kind, SN_BODY_LEFT), named_end(self, kind, SN_BODY_RIGHT)};
    return map_limbs(self, kind, ends, true);
}

/* Toward the body's left in one pose, or against it. Knees and feet point forward. */
static sn_vec3 leftward(const mapper *self, const sn_limb_pair *legs, const sn_vec3 *points)
{
    sn_vec3 sum = {0};
    for (int side = 0; side < 2; side++) {
        const int *leg = &self->map[sn_human_sided(SN_HUMAN_UPPER_LEG, side)];
        const sn_vec3 up = sn_sub3(points[leg[0]], points[leg[2]]);
        const sn_vec3 knee = sn_sub3(points[leg[1]], points[leg[2]]);
        const sn_vec3 foot = sn_sub3(points[legs->tips[side]], points[leg[2]]);
        sum = sn_add3(sum, sn_cross3(up, sn_add3(knee, foot)));
    }
    return sum;
}

static sn_vec3 right_to_left(const mapper *self, const limb_kind *kind, const sn_vec3 *points)
{
    return sn_sub3(points[self->map[kind->first_bone]],
                   points[self->map[sn_human_sided(kind->first_bone, SN_BODY_RIGHT)]]);
}

/* Whether limbs that were mapped in the order of `pair` have their sides crossed. */
static bool are_crossed(const mapper *self, const limb_kind *kind, const sn_limb_pair *pair)
{
    const sn_survey *survey = &self->survey;
    const int named = survey->labels[self->map[kind->first_bone]].side;
    const int other = survey->labels[self->map[sn_human_sided(kind->first_bone, 1)]].side;
    if (named >= 0 && other >= 0 && named != other) {
        return named == SN_BODY_RIGHT;
    }
    double agreement = 0;
    for (int i = 0; i < survey->poses.frame_count; i++) {
        const sn_vec3 *points = sn_paths_frame(&survey->poses, i);
        const sn_vec3 left =
            kind == &LEG ? leftward(self, pair, points) : right_to_left(self, &LEG, points);
        agreement += sn_dot3(left, right_to_left(self, kind, points));
    }
    return agreement < 0;
}

static bool map_pair(mapper *self, const limb_kind *kind, const sn_limb_pair *pair)
{
    const int crossed[2] = {pair->tips[1], pair->tips[0]};
    const sn_humanoid given = self->given;
    for (int bone = 0; bone < SN_HUMAN_BONE_COUNT; bone++) {
        self->given.joints[bone] = NOT_GIVEN;
    }
    const bool found = map_limbs(self, kind, pair->tips, false) &&
                       (!are_crossed(self, kind, pair) || map_limbs(self, kind, crossed, false));
    self->given = given;
    return found;
}

static bool holds(const mapper *self, const sn_limb_pair *pair, const limb_kind *kind)
{
    const int root = self->map[kind->first_bone];
    const sn_capture *capture = self->survey.capture;
    return root >= 0 && (sn_capture_descends_from(capture, pair->tips[0], root) ||
                         sn_capture_descends_from(capture, pair->tips[1], root));
}

static bool map_arms_and_legs(mapper *self)
{
    bool has_legs = map_named_limbs(self, &LEG);
    bool has_arms = map_named_limbs(self, &ARM);
    sn_limb_pair pairs[2];
    const int count = sn_survey_pairs(&self->survey, pairs);
    for (int i = 0; i < count; i++) {
        if (holds(self, &pairs[i], &LEG) || holds(self, &pairs[i], &ARM)) {
            continue;
        }
        /* A lone pair at the end of a spine is arms. */
        const bool could_be_legs = count == 2 || has_arms || pairs[i].fork <= 1;
        if (!has_legs && could_be_legs && (i == 0 || has_arms)) {
            has_legs = map_pair(self, &LEG, &pairs[i]);
        } else if (has_legs && !has_arms) {
            has_arms = map_pair(self, &ARM, &pairs[i]);
        }
    }
    return has_legs;
}

/* The first joint under `top` with this word and side, or -1. A side of -1 takes any. */
static int named_under(const sn_survey *survey, int top, sn_joint_word word, int side)
{
    for (int joint = top + 1; top >= 0 && joint < top + survey->joints[top].size; joint++) {
        if (sn_survey_says(survey, joint, word) &&
            (side < 0 || survey->labels[joint].side == side)) {
            return joint;
        }
    }
    return -1;
}

static int toes_of(const sn_survey *survey, int foot)
{
    const int named = named_under(survey, foot, SN_WORD_TOE, -1);
    const int heir = survey->joints[foot].heir;
    if (named >= 0 || heir < 0) {
        return named;
    }
    return survey->capture->joints[heir].is_end || survey->labels[heir].is_helper ? -1 : heir;
}

/* The head ends the chain that leaves the chest and is no limb. */
static int unnamed_head(const mapper *self, int chest)
{
    const sn_survey *survey = &self->survey;
    int head = -1;
    SN_SURVEY_CHILDREN(child, survey, chest)
    {
        bool is_free = !survey->capture->joints[child].is_end && !survey->labels[child].is_helper;
        for (int bone = SN_HUMAN_EYE; bone < SN_HUMAN_BONE_COUNT; bone++) {
            is_free = is_free && !sn_capture_descends_from(survey->capture, self->map[bone], child);
        }
        if (is_free && (head < 0 || survey->joints[child].levels > survey->joints[head].levels)) {
            head = child;
        }
    }
    while (head >= 0 && survey->joints[head].levels > 1 &&
           survey->joints[survey->joints[head].heir].size == survey->joints[head].size - 1) {
        head = survey->joints[head].heir;
    }
    return head;
}

/* The child of `top` under which `joint` hangs, or -1. */
static int child_toward(const sn_survey *survey, int top, int joint)
{
    while (joint >= 0 && survey->capture->joints[joint].parent != top) {
        joint = survey->capture->joints[joint].parent;
    }
    return joint;
}

/* Spreads the spine's three bones over the joints from the hips up to `top`. */
static void map_spine(mapper *self, int top)
{
    const sn_capture_joint *joints = self->survey.capture->joints;
    int *map = self->map;
    int count = 0;
    for (int joint = top; joint > map[SN_HUMAN_HIPS]; joint = joints[joint].parent) {
        count++;
    }
    for (int joint = top, rank = count - 1; rank >= 0; joint = joints[joint].parent, rank--) {
        if (rank == 0) {
            map[SN_HUMAN_SPINE] = joint;
        } else if (rank == count / 2) {
            map[SN_HUMAN_CHEST] = joint;
        } else if (rank == count - 1) {
            map[SN_HUMAN_UPPER_CHEST] = joint;
        }
    }
}

static void map_trunk(mapper *self)
{
    const sn_survey *survey = &self->survey;
    const sn_capture_joint *joints = survey->capture->joints;
    int *map = self->map;
    const int right_arm = map[sn_human_sided(SN_HUMAN_UPPER_ARM, SN_BODY_RIGHT)];
    const int chest =
        right_arm < 0 ? -1 : sn_survey_fork(survey, map[SN_HUMAN_UPPER_ARM], right_arm);
    int hips = sn_survey_fork(survey, map[SN_HUMAN_FOOT], map[sn_human_sided(SN_HUMAN_FOOT, 1)]);
    if (chest >= 0 && sn_survey_fork(survey, hips, chest) >= 0) {
        hips = sn_survey_fork(survey, hips, chest);
    }
    /* A Biped's thighs hang from its first spine joint. */
    if (survey->labels[hips].word != SN_WORD_HIPS && joints[hips].parent >= 0 &&
        sn_survey_says(survey, joints[hips].parent, SN_WORD_HIPS)) {
        hips = joints[hips].parent;
    }
    map[SN_HUMAN_HIPS] = hips = given_or(self, SN_HUMAN_HIPS, hips);

    int head = given_or(self, SN_HUMAN_HEAD, named_under(survey, hips, SN_WORD_HEAD, -1));
    head = head >= 0 ? head : unnamed_head(self, chest >= 0 ? chest : hips);
    int neck = head < 0 ? -1 : sn_survey_named_between(survey, hips, head, SN_WORD_NECK);
    if (neck < 0 && chest >= 0 && child_toward(survey, chest, head) != head) {
        neck = child_toward(survey, chest, head);
    }
    map[SN_HUMAN_HEAD] = head;
    map[SN_HUMAN_NECK] = neck;
    map[SN_HUMAN_JAW] = named_under(survey, head, SN_WORD_JAW, -1);
    const int above = neck >= 0 ? neck : head;
    map_spine(self, above >= 0 ? joints[above].parent : chest);

    for (int side = 0; side < 2; side++) {
        const int arm = map[sn_human_sided(SN_HUMAN_UPPER_ARM, side)];
        const int shoulder = child_toward(survey, chest, arm);
        map[sn_human_sided(SN_HUMAN_SHOULDER, side)] = shoulder == arm ? -1 : shoulder;
        map[sn_human_sided(SN_HUMAN_EYE, side)] = named_under(survey, head, SN_WORD_EYE, side);
    }
}

static bool check_leg(sn_context *cx, const mapper *self, int side)
{
    const sn_capture *capture = self->survey.capture;
    const int first = sn_human_sided(SN_HUMAN_UPPER_LEG, side);
    for (int bone = first; bone < first + 4; bone++) {
        const int above = bone == first ? SN_HUMAN_HIPS : bone - 1;
        const bool is_toes = bone == first + 3;
        if ((is_toes && self->map[bone] < 0) ||
            (self->map[above] >= 0 && self->map[bone] != self->map[above] &&
             sn_capture_descends_from(capture, self->map[bone], self->map[above]))) {
            continue;
        }
        return sn_fail(cx, capture->file, NULL,
                       "%s does not hang from %s; name both with --joint %s=JOINT,%s=JOINT",
                       sn_human_name(bone), sn_human_name(above), sn_human_name(above),
                       sn_human_name(bone));
    }
    return true;
}

bool sn_humanoid_find(sn_context *cx, const sn_capture *capture, const char *const *given,
                      int given_count, sn_humanoid *humanoid)
{
    SN_SCRATCH(scratch, cx);
    mapper self = {.map = humanoid->joints};
    for (int bone = 0; bone < SN_HUMAN_BONE_COUNT; bone++) {
        self.given.joints[bone] = NOT_GIVEN;
        self.map[bone] = -1;
    }
    for (int i = 0; i < given_count && read_given(cx, capture, given[i], &self.given); i++) {
    }
    if (sn_failed(cx) || !sn_survey_make(&scratch, capture, &self.survey)) {
        return false;
    }
    if (!map_arms_and_legs(&self)) {
        return sn_fail(cx, capture->file, NULL,
                       "the skeleton has no two legs of a thigh, a shin and a foot; if it does, "
                       "name the ankles with --joint leftFoot=JOINT,rightFoot=JOINT");
    }
    map_trunk(&self);
    for (int side = 0; side < 2; side++) {
        const int foot = sn_human_sided(SN_HUMAN_FOOT, side);
        self.map[foot + 1] = toes_of(&self.survey, given_or(&self, foot, self.map[foot]));
        sn_map_fingers(&self.survey, side, humanoid);
    }
    for (int bone = 0; bone < SN_HUMAN_BONE_COUNT; bone++) {
        self.map[bone] =
            self.given.joints[bone] == NOT_GIVEN ? self.map[bone] : self.given.joints[bone];
    }
    return check_leg(cx, &self, SN_BODY_LEFT) && check_leg(cx, &self, SN_BODY_RIGHT);
}

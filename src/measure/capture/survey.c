#include "measure/capture/survey.h"

#include "base/memory.h"

enum {
    MOST_POSES = 48,
    LONGEST_LIMB = 24, /* joints */
};

/* Degrees. A joint that never bends more than this only twists, and lies inside a bone. */
static const double STRAIGHT = 6;
static const double NEARLY = 0.8;
static const double WORST_MIRROR = 0.2;
/* The shorter pair of limbs over the longer. */
static const double SHORTEST_PAIR = 0.4;

double sn_survey_distance(const sn_survey *survey, int a, int b)
{
    double sum = 0;
    for (int i = 0; i < survey->poses.frame_count; i++) {
        const sn_vec3 *points = sn_paths_frame(&survey->poses, i);
        sum += sn_distance3(points[a], points[b]);
    }
    return sum / survey->poses.frame_count;
}

static void measure_subtrees(sn_survey *survey)
{
    for (int i = survey->capture->joint_count - 1; i >= 0; i--) {
        sn_surveyed_joint *joint = &survey->joints[i];
        const int parent = survey->capture->joints[i].parent;
        joint->size++;
        joint->length = parent < 0 ? 0 : sn_survey_distance(survey, i, parent);
        joint->heir = joint->levels == 0 ? -1 : joint->heir;
        joint->reach = joint->length + (joint->heir < 0 ? 0 : survey->joints[joint->heir].reach);
        if (parent < 0) {
            continue;
        }
        sn_surveyed_joint *above = &survey->joints[parent];
        const int levels = survey->labels[i].is_helper && joint->levels < 2 ? 1 : joint->levels + 1;
        above->size += joint->size;
        if (levels > above->levels ||
            (levels == above->levels && joint->reach >= survey->joints[above->heir].reach)) {
            above->levels = levels;
            above->heir = i;
        }
    }
}

bool sn_survey_make(sn_context *cx, const sn_capture *capture, sn_survey *survey)
{
    const int count = (int)sn_clamp(capture->frame_count, 1, MOST_POSES);
    *survey = (sn_survey){
        .capture = capture,
        .labels = sn_label_joints(cx, capture),
        .joints = SN_NEW(cx, sn_surveyed_joint, capture->joint_count),
        .poses = {.frame_count = count,
                  .joint_count = capture->joint_count,
                  .points = SN_NEW(cx, sn_vec3, count * capture->joint_count)},
    };
    sn_quat *rotations = SN_NEW(cx, sn_quat, capture->joint_count);
    if (sn_failed(cx)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        const int frame = (2 * i + 1) * capture->frame_count / (2 * count);
        sn_capture_pose(capture, (sn_capture_space){1, SN_UP_Z},
                        capture->frame_count > 0 ? frame : SN_REST_FRAME,
                        sn_paths_frame(&survey->poses, i), rotations);
    }
    measure_subtrees(survey);
    return true;
}

int sn_survey_fork(const sn_survey *survey, int a, int b)
{
    while (a >= 0 && !sn_capture_descends_from(survey->capture, b, a)) {
        a = survey->capture->joints[a].parent;
    }
    return a;
}

bool sn_survey_says(const sn_survey *survey, int joint, sn_joint_word word)
{
    return survey->labels[joint].word == word && !survey->labels[joint].is_helper;
}

int sn_survey_named_between(const sn_survey *survey, int fork, int tip, sn_joint_word word)
{
    int found = -1;
    const sn_capture_joint *joints = survey->capture->joints;
    for (int joint = joints[tip].parent; joint > fork; joint = joints[joint].parent) {
        found = sn_survey_says(survey, joint, word) ? joint : found;
    }
    return found;
}

static double most_bend(const sn_survey *survey, int before, int joint, int after)
{
    double most = 0;
    for (int i = 0; i < survey->poses.frame_count; i++) {
        const sn_vec3 *points = sn_paths_frame(&survey->poses, i);
        most = sn_max(most, sn_angle_between3(sn_sub3(points[joint], points[before]),
                                              sn_sub3(points[after], points[joint])));
    }
    return most;
}

/* Joints from the tip upward. */
typedef struct chain {
    int count;
    int joints[LONGEST_LIMB];
} chain;

static bool is_known(const sn_limb_joints *limb, int joint)
{
    return joint == limb->root || joint == limb->middle || joint == limb->end;
}

/* Leaves out helpers and joints that lie on the one below, and if asked those inside a bone. */
static chain chain_between(const sn_survey *survey, int fork, int tip, const sn_limb_joints *limb,
                           bool only_bending)
{
    const sn_capture_joint *joints = survey->capture->joints;
    chain found = {1, {tip}};
    for (int joint = joints[tip].parent; joint > fork && found.count < LONGEST_LIMB;
         joint = joints[joint].parent) {
        const int below = found.joints[found.count - 1];
        const int above = joints[joint].parent;
        const bool on_below =
            sn_survey_distance(survey, joint, below) <= 1e-3 * survey->joints[joint].reach;
        const bool inside = only_bending && above > fork && survey->joints[joint].length > 0 &&
                            most_bend(survey, above, joint, below) < STRAIGHT;
        if (is_known(limb, joint) || !(survey->labels[joint].is_helper || on_below || inside)) {
            found.joints[found.count++] = joint;
        }
    }
    return found;
}

static bool agrees(int known, int joint)
{
    return known < 0 || known == joint;
}

typedef struct candidate {
    sn_limb_joints limb;
    double shorter, balance; /* the shorter bone, and that over the longer; 0 if there is none */
} candidate;

/* The two neighbouring bones whose shorter one is longest. */
static candidate longest_bones(const sn_survey *survey, chain joints, sn_limb_joints known)
{
    candidate best = {.limb = known};
    for (int i = 0; i + 2 < joints.count; i++) {
        const sn_limb_joints tried = {joints.joints[i + 2], joints.joints[i + 1], joints.joints[i]};
        const double upper = sn_survey_distance(survey, tried.root, tried.middle);
        const double lower = sn_survey_distance(survey, tried.middle, tried.end);
        if (agrees(known.root, tried.root) && agrees(known.middle, tried.middle) &&
            agrees(known.end, tried.end) && sn_min(upper, lower) > best.shorter) {
            best = (candidate){tried, sn_min(upper, lower),
                               sn_min(upper, lower) / sn_max(upper, lower)};
        }
    }
    return best;
}

/* In a T-pose true joints are straight too. Leaving one out lengthens only one of the two bones,
 * while leaving out a twist joint evens them. */
bool sn_survey_limb(const sn_survey *survey, int fork, int tip, sn_limb_joints *limb)
{
    if (limb->root >= 0 && limb->middle >= 0 && limb->end >= 0) {
        return true;
    }
    const candidate bending =
        longest_bones(survey, chain_between(survey, fork, tip, limb, true), *limb);
    const candidate whole =
        longest_bones(survey, chain_between(survey, fork, tip, limb, false), *limb);
    const bool is_whole =
        whole.balance > bending.balance && whole.shorter >= NEARLY * bending.shorter;
    *limb = is_whole ? whole.limb : bending.limb;
    return sn_max(whole.shorter, bending.shorter) > 0;
}

static int tip_of(const sn_survey *survey, int joint)
{
    while (survey->joints[joint].heir >= 0) {
        joint = survey->joints[joint].heir;
    }
    return joint;
}

/* The reach of two chains if they could be a pair of limbs, less the more they differ; else 0. */
static double pair_score(const sn_survey *survey, int a, int b)
{
    const sn_surveyed_joint *first = &survey->joints[a];
    const sn_surveyed_joint *second = &survey->joints[b];
    const double shorter = sn_min(first->reach, second->reach);
    if (first->levels < 2 || second->levels != first->levels || shorter <= 0 ||
        survey->labels[a].is_helper || survey->labels[b].is_helper) {
        return 0;
    }
    const double unlike = 1 - shorter / sn_max(first->reach, second->reach) +
                          (first->size == second->size ? 0 : WORST_MIRROR / 2);
    return unlike < WORST_MIRROR ? shorter * (1 - 2 * unlike) : 0;
}

static bool overlaps(const sn_survey *survey, const sn_limb_pair *pair, int joint)
{
    return sn_capture_descends_from(survey->capture, pair->tips[0], joint) ||
           sn_capture_descends_from(survey->capture, pair->tips[1], joint);
}

/* The best pair that shares no chain with `taken`, which may be NULL. Returns its score. */
static double best_pair(const sn_survey *survey, const sn_limb_pair *taken, sn_limb_pair *pair)
{
    double best = 0;
    for (int a = 1; a < survey->capture->joint_count; a++) {
        const int fork = survey->capture->joints[a].parent;
        if (fork < 0 || (taken && overlaps(survey, taken, a))) {
            continue;
        }
        SN_SURVEY_CHILDREN(b, survey, fork)
        {
            const double score = b > a ? pair_score(survey, a, b) : 0;
            if (score > best && !(taken && overlaps(survey, taken, b))) {
                best = score;
                *pair = (sn_limb_pair){fork, {tip_of(survey, a), tip_of(survey, b)}};
            }
        }
    }
    return best;
}

int sn_survey_pairs(const sn_survey *survey, sn_limb_pair pairs[2])
{
    const double longest = best_pair(survey, NULL, &pairs[0]);
    if (longest == 0) {
        return 0;
    }
    if (best_pair(survey, &pairs[0], &pairs[1]) < SHORTEST_PAIR * longest) {
        return 1;
    }
    if (pairs[1].fork != pairs[0].fork &&
        sn_capture_descends_from(survey->capture, pairs[0].fork, pairs[1].fork)) {
        const sn_limb_pair nearer = pairs[1];
        pairs[1] = pairs[0];
        pairs[0] = nearer;
    }
    return 2;
}

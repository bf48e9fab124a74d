/* A skeleton's shape, seen in a few poses, and the limbs that the shape and names point to.
 * Lengths are in the file's unit. */
#ifndef SN_MEASURE_CAPTURE_SURVEY_H
#define SN_MEASURE_CAPTURE_SURVEY_H

#include "measure/capture/joint_names.h"

typedef struct sn_surveyed_joint {
    double length; /* from its parent */
    int size;      /* of its subtree, itself included; the next sibling is that many joints on */
    int levels;    /* of the longest chain below it */
    int heir;      /* the child in which that chain goes on, or -1 */
    double reach;  /* along that chain, from its parent */
} sn_surveyed_joint;

typedef struct sn_survey {
    const sn_capture *capture;
    const sn_joint_label *labels;
    sn_surveyed_joint *joints;
    sn_joint_paths poses; /* in the file's axes */
} sn_survey;

bool sn_survey_make(sn_context *cx, const sn_capture *capture, sn_survey *survey);

/* NOLINTBEGIN(bugprone-macro-parentheses): `child` is declared */
#define SN_SURVEY_CHILDREN(child, survey, joint)                                                   \
    for (int child = (joint) + 1; (child) < (joint) + (survey)->joints[joint].size;                \
         (child) += (survey)->joints[child].size)
/* NOLINTEND(bugprone-macro-parentheses) */

/* The mean over the poses. */
double sn_survey_distance(const sn_survey *survey, int a, int b);

/* The lowest joint that both descend from, or -1. */
int sn_survey_fork(const sn_survey *survey, int a, int b);

/* Whether a joint is a bone of the body with this word in its name. */
bool sn_survey_says(const sn_survey *survey, int joint, sn_joint_word word);

/* The highest such joint on the way from `fork` down to `tip`, both left out; or -1. */
int sn_survey_named_between(const sn_survey *survey, int fork, int tip, sn_joint_word word);

/* The three joints of an arm or a leg; -1 where not known. */
typedef struct sn_limb_joints {
    int root, middle, end;
} sn_limb_joints;

/* Fills in the joints that are not known from those on the way from `fork` down to `tip`. */
bool sn_survey_limb(const sn_survey *survey, int fork, int tip, sn_limb_joints *limb);

/* Two long chains that mirror each other. */
typedef struct sn_limb_pair {
    int fork;
    int tips[2];
} sn_limb_pair;

/* Finds at most two pairs, the one nearer the root first. Returns how many. */
int sn_survey_pairs(const sn_survey *survey, sn_limb_pair pairs[2]);

#endif

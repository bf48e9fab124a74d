#include "measure/capture/fingers.h"

/* Takes a finger's bones from the chain that starts at `joint`. */
static void map_finger(const sn_survey *survey, int joint, int *bones)
{
    for (int i = 0; i < SN_FINGER_BONES && joint >= 0; i++) {
        bones[i] = survey->capture->joints[joint].is_end ? -1 : joint;
        joint = survey->joints[joint].heir;
    }
}

static bool map_named(const sn_survey *survey, int hand, int *bones)
{
    bool found = false;
    for (int joint = hand + 1; joint < hand + survey->joints[hand].size; joint++) {
        const sn_joint_label *label = &survey->labels[joint];
        const bool is_vrm_thumb = label->word == SN_WORD_PALM && survey->joints[joint].heir >= 0 &&
                                  survey->labels[survey->joints[joint].heir].word == SN_WORD_THUMB;
        const int finger = is_vrm_thumb ? SN_WORD_THUMB : label->word;
        const bool is_lone_palm = is_vrm_thumb && survey->joints[joint].levels > SN_FINGER_BONES;
        if (finger >= 0 && finger < SN_FINGER_COUNT && !label->is_helper && !is_lone_palm &&
            bones[finger * SN_FINGER_BONES] < 0) {
            map_finger(survey, joint, &bones[finger * SN_FINGER_BONES]);
            found = true;
        }
    }
    return found;
}

/* The index of the chain, of those left, that starts nearest to a joint. */
static int nearest_chain(const sn_survey *survey, const int *chains, int count, int joint)
{
    int best = 0;
    for (int i = 1; i < count; i++) {
        if (sn_survey_distance(survey, chains[i], joint) <
            sn_survey_distance(survey, chains[best], joint)) {
            best = i;
        }
    }
    return best;
}

/* The thumb starts nearest the wrist, and each finger is the nearest to the one before. */
static void map_unnamed(const sn_survey *survey, int hand, int *bones)
{
    int chains[SN_FINGER_COUNT];
    int count = 0;
    SN_SURVEY_CHILDREN(child, survey, hand)
    {
        const sn_surveyed_joint *chain = &survey->joints[child];
        if (chain->levels >= 2 && !survey->labels[child].is_helper && count < SN_FINGER_COUNT) {
            const bool has_palm =
                chain->levels > SN_FINGER_BONES && 3 * chain->length < chain->reach - chain->length;
            chains[count++] = has_palm ? chain->heir : child;
        }
    }
    if (count < 2) {
        return;
    }
    for (int finger = 0, last = hand; count > 0; finger++) {
        const int next = nearest_chain(survey, chains, count, last);
        last = chains[next];
        chains[next] = chains[--count];
        map_finger(survey, last, &bones[finger * SN_FINGER_BONES]);
    }
}

void sn_map_fingers(const sn_survey *survey, int side, sn_humanoid *humanoid)
{
    const int hand = humanoid->joints[sn_human_sided(SN_HUMAN_HAND, side)];
    int *bones = &humanoid->joints[sn_human_finger(side, 0, 0)];
    if (hand >= 0 && !map_named(survey, hand, bones)) {
        map_unnamed(survey, hand, bones);
    }
}

#include "measure/capture/footing.h"

static bool find_wide(sn_context *cx, const sn_performer *performer, int side, sn_foot_plants *footing)
{
    SN_SCRATCH(scratch, cx);
    const int count = performer->paths.frame_count;
    const double rate = performer->paths.rate;
    for (int point = 0; point < 2; point++) {
        const sn_plant_sample *samples = sn_foot_samples(&scratch, performer, side, point, true);
        sn_plant_list brief = {0};
        sn_plant_list shaky = {0};
        if (!samples ||
            !sn_plants_find(&scratch, sn_plant_rule_wide(), rate, samples, count, &brief) ||
            !sn_plants_find(&scratch, sn_plant_rule_shaky(), rate, samples, count, &shaky) ||
            !sn_plants_merge(cx, &brief, &shaky, &footing->points[point])) {
            return false;
        }
    }
    sn_plant_list either = {0};
    return sn_plants_merge(&scratch, &footing->points[SN_HEEL], &footing->points[SN_TOE],
                           &either) &&
           sn_plants_merge(cx, &either, &footing->bridged, &footing->stances);
}

static bool find_side(sn_context *cx, const sn_performer *performer, const double *contacts,
                      int side, sn_foot_plants *footing)
{
    SN_SCRATCH(scratch, cx);
    const int count = performer->paths.frame_count;
    const double rate = performer->paths.rate;
    sn_plant_sample *samples = sn_foot_samples(&scratch, performer, side, SN_MID_FOOT, false);
    for (int frame = 0; samples && contacts && frame < count; frame++) {
        samples[frame].has_contact = true;
        samples[frame].contact = contacts[performer->skip + frame];
    }
    sn_plant_rule steady = sn_plant_rule_strict();
    steady.window = sn_plant_rule_wide().window;
    sn_plant_list covered = {0};
    *footing = (sn_foot_plants){0};
    if (!samples ||
        !sn_plants_find(cx, sn_plant_rule_strict(), rate, samples, count, &footing->strict) ||
        !sn_plants_find(cx, sn_plant_rule_bridged(), rate, samples, count, &footing->bridged) ||
        !sn_plants_find(&scratch, steady, rate, samples, count, &covered) ||
        !find_wide(cx, performer, side, footing)) {
        return false;
    }
    footing->coverage = (double)sn_plants_frame_count(&covered) / count;
    footing->stances = contacts ? footing->bridged : footing->stances;
    return true;
}

bool sn_find_foot_plants(sn_context *cx, const sn_performer *performer, const sn_readings *readings,
                     sn_foot_plants footing[2])
{
    if (readings && !sn_readings_check(cx, readings, performer)) {
        return false;
    }
    for (int side = 0; side < 2; side++) {
        if (!find_side(cx, performer, readings ? readings->contacts[side] : NULL, side,
                       &footing[side])) {
            return false;
        }
    }
    return true;
}

bool *sn_plants_mask(sn_context *cx, const sn_plant_list *plants, int frame_count)
{
    bool *mask = SN_NEW(cx, bool, frame_count);
    for (int i = 0; mask && i < plants->count; i++) {
        for (int frame = plants->items[i].first; frame <= plants->items[i].last; frame++) {
            mask[frame] = true;
        }
    }
    return mask;
}

#include "measure/capture/footing.h"

static bool find_wide(sn_context *cx, const sn_performer *performer, int side,
                      sn_foot_plants *footing)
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

static int frames_within(const bool *mask, sn_plant plant)
{
    int count = 0;
    for (int frame = plant.first; frame <= plant.last; frame++) {
        count += mask[frame];
    }
    return count;
}

/* Something bears the body. While neither foot has a stance, one that stays low and fairly slow
 * is standing, however badly it was captured. */
static bool add_bearing(sn_context *cx, const sn_performer *performer, int side,
                        sn_foot_plants footing[2])
{
    SN_SCRATCH(scratch, cx);
    const int count = performer->paths.frame_count;
    const sn_plant_sample *samples = sn_foot_samples(&scratch, performer, side, SN_MID_FOOT, true);
    const bool *stands = sn_plants_mask(&scratch, &footing[side].stances, count);
    const bool *other_stands = sn_plants_mask(&scratch, &footing[1 - side].stances, count);
    sn_plant_list slow = {0};
    if (sn_failed(cx) || !sn_plants_find(&scratch, sn_plant_rule_bearing(), performer->paths.rate,
                                         samples, count, &slow)) {
        return false;
    }
    int kept = 0;
    for (int i = 0; i < slow.count; i++) {
        const sn_plant plant = slow.items[kept] = slow.items[i];
        kept += frames_within(stands, plant) == 0 &&
                2 * frames_within(other_stands, plant) < plant.last - plant.first;
    }
    slow.count = kept;
    const sn_plant_list found = footing[side].stances;
    footing[side].stances = (sn_plant_list){0};
    return sn_plants_merge(cx, &found, &slow, &footing[side].stances);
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
    return (readings && readings->contacts[0]) ||
           (add_bearing(cx, performer, SN_BODY_LEFT, footing) &&
            add_bearing(cx, performer, SN_BODY_RIGHT, footing));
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

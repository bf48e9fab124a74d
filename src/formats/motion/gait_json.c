/* The gaits of data/gaits.json. */
#include "formats/motion/gait_json.h"

#include "base/builtin.h"
#include "base/memory.h"
#include "formats/json/json.h"
#include "sinew/formats.h"

static const char TABLE[] = "gaits.json";

static double number(sn_json json, const char *key)
{
    return sn_json_number(sn_json_get(json, key), 0);
}

static void read_gait(sn_json json, sn_gait *gait)
{
    sn_context *cx = sn_json_context(json);
    sn_json_object(json, "legs stepDuration stride lift bob lean armSwing elbow elbowSwing fist "
                         "stance lead heelStrike toeOff trail peak dip crouch ramp");
    *gait = (sn_gait){
        .name = sn_copy_text(cx, json.node->string),
        .numbers = {.step_duration = number(json, "stepDuration"),
                    .stride = number(json, "stride"),
                    .lift = number(json, "lift"),
                    .arm_swing = number(json, "armSwing"),
                    .elbow = number(json, "elbow"),
                    .bob = number(json, "bob"),
                    .lean = number(json, "lean")},
        .stance = number(json, "stance"),
        .lead = number(json, "lead"),
        .heel_strike = number(json, "heelStrike"),
        .toe_off = number(json, "toeOff"),
        .trail = number(json, "trail"),
        .peak = number(json, "peak"),
        .dip = number(json, "dip"),
        .crouch = number(json, "crouch"),
        .ramp = number(json, "ramp"),
        .elbow_swing = number(json, "elbowSwing"),
        .fist = number(json, "fist"),
    };
    const sn_json legs = sn_json_get(json, "legs");
    sn_json_map(legs, SN_MAX_LEGS);
    SN_JSON_EACH (item, legs) {
        gait->legs[gait->leg_count++] =
            (sn_gait_leg){sn_copy_text(cx, item.node->string), sn_json_within(item, 0, 0, 2)};
    }
}

sn_gait *sn_gaits_load(sn_context *cx, const sn_rig *rig, int *count)
{
    const int most = 64;
    SN_SCRATCH(scratch, cx);
    const sn_json root = sn_json_parse_file(cx, &scratch, sn_builtin_bytes(TABLE), TABLE);
    if (!root.node) {
        return NULL;
    }
    const bool has_four_legs = SN_FIND(rig->bones, rig->bone_count, "leftHandGoal") >= 0;
    const sn_json map = sn_json_get(root, has_four_legs ? "fourLegs" : "twoLegs");
    sn_gait *gaits = SN_NEW(cx, sn_gait, sn_json_map(map, most));
    *count = 0;
    SN_JSON_EACH (item, map) {
        read_gait(item, &gaits[(*count)++]);
    }
    return sn_failed(cx) ? NULL : gaits;
}

bool sn_gait_load(sn_context *cx, const sn_rig *rig, const char *name, sn_gait *gait)
{
    int count = 0;
    const sn_gait *gaits = sn_gaits_load(cx, rig, &count);
    sn_phrase known = {0};
    for (int i = 0; gaits && i < count; i++) {
        if (sn_same_word(gaits[i].name, name)) {
            *gait = gaits[i];
            return true;
        }
        known = sn_phrase_of("%s%s%s", known.text, i > 0 ? ", " : "", gaits[i].name);
    }
    return sn_fail(cx, rig->file, NULL, "the figure has no gait \"%s\"; choose from %s", name,
                   known.text);
}

/* The presets of data/acting.json. */
#include "animate/act/repertoire.h"
#include "base/builtin.h"
#include "base/memory.h"
#include "formats/json/json.h"
#include "formats/motion/gait_json.h"
#include "sinew/formats.h"

enum {
    MOST_ENTRIES = 256
};

static const char TABLE[] = "acting.json";

/* In the order of their enums. */
static const char KINDS[] = "gesture point look set idle gait jump sit reach action "
                            "randomPulse randomHold cycle followThrough alive";
static const char LANES[] = "none body legs mood gaze";
static const char RHYTHMS[] = "swing beat speech";

/* A control that several maps name has one term. */
static sn_pose_term *term_named(sn_json item, sn_pose_row *row)
{
    int index = SN_FIND(row->terms, row->term_count, item.node->string);
    if (index < 0) {
        index = row->term_count++;
        row->terms[index].name = sn_copy_text(sn_json_context(item), item.node->string);
    }
    return &row->terms[index];
}

static sn_pose_row read_row(sn_json json)
{
    const sn_json hold = sn_json_get(json, "hold");
    const sn_json swing = sn_json_get(json, "swing");
    const sn_json via = sn_json_get(json, "via");
    const sn_json sided = sn_json_get(json, "sided");
    const sn_json before = sn_json_get(json, "before");
    const int most = sn_json_map(hold, MOST_ENTRIES) + sn_json_map(swing, MOST_ENTRIES) +
                     sn_json_map(via, MOST_ENTRIES) + sn_json_map(sided, MOST_ENTRIES) +
                     sn_json_map(before, MOST_ENTRIES);
    sn_pose_row row = {.terms = SN_NEW(sn_json_context(json), sn_pose_term, most)};
    SN_JSON_EACH (item, hold) {
        term_named(item, &row)->hold = sn_json_number(item, 0);
    }
    SN_JSON_EACH (item, swing) {
        term_named(item, &row)->swing = sn_json_number(item, 0);
    }
    SN_JSON_EACH (item, via) {
        term_named(item, &row)->via = sn_json_number(item, 0);
    }
    SN_JSON_EACH (item, sided) {
        term_named(item, &row)->sided = sn_json_number(item, 0);
    }
    SN_JSON_EACH (item, before) {
        term_named(item, &row)->before = sn_json_number(item, 0);
    }
    SN_JSON_EACH (item, sn_json_get(json, "when")) {
        const int views = 3;
        const int word = sn_json_word(item, "front threeQuarter side near far", 0);
        row.views |= word < views ? 1U << word : 0;
        row.nearness = word < views ? row.nearness : 1 - 2 * (word - views);
    }
    return row;
}

static sn_preset read_preset(sn_json json)
{
    sn_context *cx = sn_json_context(json);
    sn_json_object(json,
                   "kind lane duration lasts rise fall arms count rhythm hold swing via sided "
                   "before windUp carries poses place contact dwell takes");
    const sn_json poses = sn_json_get(json, "poses");
    sn_preset preset = {.name = sn_copy_text(cx, json.node->string)};
    preset.kind = (sn_preset_kind)sn_json_word(sn_json_get(json, "kind"), KINDS, SN_PRESET_GESTURE);
    preset.lane = (sn_lane)sn_json_word(sn_json_get(json, "lane"), LANES, SN_LANE_NONE);
    preset.duration = sn_json_positive(sn_json_require(sn_json_get(json, "duration")), 1);
    preset.lasts = sn_json_flag(sn_json_get(json, "lasts"), false);
    preset.rise = sn_json_positive(sn_json_get(json, "rise"), 0.2);
    preset.fall = sn_json_positive(sn_json_get(json, "fall"), 0.2);
    preset.arms = sn_json_integer(sn_json_get(json, "arms"), 0, 0, 2);
    preset.count = sn_json_integer(sn_json_get(json, "count"), 0, 0, MOST_ENTRIES);
    preset.rhythm = (sn_rhythm)sn_json_word(sn_json_get(json, "rhythm"), RHYTHMS, SN_RHYTHM_SWING);
    preset.place = sn_json_point(sn_json_get(json, "place"), preset.place);
    preset.contact = sn_json_within(sn_json_get(json, "contact"), 0.5, 0.1, 0.9);
    preset.dwell = sn_json_within(sn_json_get(json, "dwell"), 0.2, -10, 10);
    preset.wind_up = sn_json_within(sn_json_get(json, "windUp"), 0, 0, 0.9);
    preset.carries = sn_json_flag(sn_json_get(json, "carries"), false);
    preset.takes = sn_json_integer(sn_json_get(json, "takes"), 0, -1, 1);
    preset.common = read_row(json);
    preset.rows = SN_NEW(cx, sn_pose_row, sn_json_array(poses, MOST_ENTRIES));
    SN_JSON_EACH (item, poses) {
        sn_json_object(item, "when hold swing via sided before");
        preset.rows[preset.row_count++] = read_row(item);
    }
    return preset;
}

const sn_repertoire *sn_repertoire_load(sn_context *cx, const sn_rig *rig)
{
    SN_SCRATCH(scratch, cx);
    sn_repertoire *repertoire = SN_NEW(cx, sn_repertoire, 1);
    const sn_json root = sn_json_parse_file(cx, &scratch, sn_builtin_bytes(TABLE), TABLE);
    if (!repertoire || !root.node) {
        return NULL;
    }
    const sn_json presets = sn_json_get(root, "presets");
    repertoire->presets = SN_NEW(cx, sn_preset, sn_json_map(presets, MOST_ENTRIES));
    SN_JSON_EACH (item, presets) {
        const char *name = item.node->string;
        repertoire->presets[repertoire->preset_count++] = read_preset(item);
        repertoire->names = repertoire->names ? sn_format(cx, "%s %s", repertoire->names, name)
                                              : sn_copy_text(cx, name);
    }
    repertoire->gaits = sn_gaits_load(cx, rig, &repertoire->gait_count);
    return sn_failed(cx) ? NULL : repertoire;
}

#include "formats/character/standard_json.h"

#include "base/builtin.h"
#include "formats/character/face_json.h"
#include "formats/rig/rig_json.h"
#include "sinew/limits.h"

enum {
    MOST_ENTRIES = 256
};

static const char TABLE[] = "controls/standard.json";

/* In the order of their enums. */
static const char CONDITIONS[] =
    "front threeQuarter side near far stock cutOut biped face quadruped";
static const char AXES[] = "forward outward screen";
static const char UNITS[] = "leg arm pelvis";
static const char *const KINDS[] = {"turn",    "along", "down", "scale",    "widen",
                                    "shorten", "pitch", "arc",  "arcLength"};

static unsigned read_conditions(sn_json list)
{
    unsigned when = 0;
    sn_json_array(list, MOST_ENTRIES);
    SN_JSON_EACH (item, list) {
        when |= 1U << sn_json_word(item, CONDITIONS, 0);
    }
    return when;
}

/* A list of [control, amount], or the amount for each unit of the control. */
static void read_amounts(sn_json json, const sn_control *control, sn_drive *drive)
{
    sn_context *cx = sn_json_context(json);
    if (cJSON_IsArray(json.node)) {
        drive->keys = SN_NEW(cx, sn_vec2, sn_json_array(json, MOST_ENTRIES));
        SN_JSON_EACH (item, json) {
            drive->keys[drive->key_count++] = sn_json_point(item, (sn_vec2){0, 0});
        }
        return;
    }
    const double farthest = SN_MAX_MAGNITUDE / 1e3;
    const double rate = sn_json_number(json, 0);
    const double low = sn_max(control->min, -farthest);
    const double high = sn_min(control->max, farthest);
    const sn_vec2 keys[] = {{low, low * rate}, {0, 0}, {high, high * rate}};
    const int first = low < 0 ? 0 : 1;
    drive->key_count = SN_COUNT(keys) - first;
    drive->keys = SN_COPY(cx, sn_vec2, keys + first, drive->key_count);
}

static sn_drive read_drive(sn_json json, const sn_control *control)
{
    sn_json_object(json, "bone when axis unit across goneAt "
                         "turn along down scale widen shorten pitch arc arcLength");
    sn_drive drive = {0};
    drive.bone = sn_json_name(sn_json_get(json, "bone"));
    drive.when = read_conditions(sn_json_get(json, "when"));
    drive.axis = (sn_drive_axis)sn_json_word(sn_json_get(json, "axis"), AXES, SN_AXIS_FORWARD);
    drive.unit = (sn_drive_unit)sn_json_word(sn_json_get(json, "unit"), UNITS, SN_UNIT_LEG);
    drive.across = sn_json_within(sn_json_get(json, "across"), 1, 0.1, 1);
    drive.gone_at = sn_json_text(sn_json_get(json, "goneAt"), NULL);
    for (int kind = 0; kind < SN_COUNT(KINDS); kind++) {
        const sn_json amounts = sn_json_get(json, KINDS[kind]);
        if (sn_json_has(amounts)) {
            drive.kind = (sn_drive_kind)kind;
            read_amounts(amounts, control, &drive);
            return drive;
        }
    }
    sn_json_fail(json, "the drive does nothing; give an amount such as \"turn\"");
    return drive;
}

static sn_standard_control read_control(sn_json json)
{
    sn_json_object(json, "name when bone min max default choices meaning drives");
    const sn_json drives = sn_json_get(json, "drives");
    sn_standard_control entry = {0};
    entry.control.name = sn_json_name(sn_json_get(json, "name"));
    sn_control_read_members(json, &entry.control);
    entry.when = read_conditions(sn_json_get(json, "when"));
    entry.bone = sn_json_text(sn_json_get(json, "bone"), NULL);
    entry.drives = SN_NEW(sn_json_context(json), sn_drive, sn_json_array(drives, MOST_ENTRIES));
    SN_JSON_EACH (item, drives) {
        entry.drives[entry.drive_count++] = read_drive(item, &entry.control);
    }
    return entry;
}

static sn_standard_limit read_limit(sn_json json)
{
    sn_json_object(json, "bone when axis range");
    sn_standard_limit limit = {0};
    limit.bone = sn_json_name(sn_json_get(json, "bone"));
    limit.when = read_conditions(sn_json_get(json, "when"));
    limit.axis = (sn_drive_axis)sn_json_word(sn_json_get(json, "axis"), AXES, SN_AXIS_FORWARD);
    const sn_vec2 range =
        sn_json_point(sn_json_require(sn_json_get(json, "range")), (sn_vec2){0, 0});
    limit.min = range.x;
    limit.max = range.y;
    return limit;
}

const sn_standard *sn_standard_load(sn_context *cx)
{
    SN_SCRATCH(scratch, cx);
    sn_standard *standard = SN_NEW(cx, sn_standard, 1);
    const sn_json root = sn_json_parse_file(cx, &scratch, sn_builtin_bytes(TABLE), TABLE);
    if (!standard || !root.node || !sn_json_object(root, "leg arm controls limits")) {
        return NULL;
    }
    const sn_json controls = sn_json_get(root, "controls");
    const sn_json limits = sn_json_get(root, "limits");
    standard->leg = sn_json_positive(sn_json_require(sn_json_get(root, "leg")), 1);
    standard->arm = sn_json_positive(sn_json_require(sn_json_get(root, "arm")), 1);
    standard->face = sn_face_recipe_load(cx);
    standard->controls = SN_NEW(cx, sn_standard_control, sn_json_array(controls, MOST_ENTRIES));
    standard->limits = SN_NEW(cx, sn_standard_limit, sn_json_array(limits, MOST_ENTRIES));
    SN_JSON_EACH (item, controls) {
        standard->controls[standard->control_count++] = read_control(item);
    }
    SN_JSON_EACH (item, limits) {
        standard->limits[standard->limit_count++] = read_limit(item);
    }
    return sn_failed(cx) ? NULL : standard;
}

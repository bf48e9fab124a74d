#include "formats/motion/tracks_json.h"

#include "base/memory.h"
#include "formats/rig/blending_json.h"

enum {
    MOST_TRACKS = 65536
};

/* In the order of sn_property, whose SN_PROPERTY_CONTROL has no word. */
static const char PROPERTY_WORDS[] = "rotate x y scale scaleX scaleY stretch widen";
static const char *const PROPERTY_NAMES[] = {"rotate", "x",  "y",       "scale", "scaleX",
                                             "scaleY", NULL, "stretch", "widen"};

static sn_property read_property(sn_json json)
{
    const int word = sn_json_word(sn_json_require(json), PROPERTY_WORDS, 0);
    return (sn_property)(word < SN_PROPERTY_CONTROL ? word : word + 1);
}

sn_track *sn_tracks_read(sn_json list, int *count)
{
    *count = sn_json_array(list, MOST_TRACKS);
    sn_track *tracks = SN_NEW(sn_json_context(list), sn_track, *count);
    sn_track *track = tracks;
    SN_JSON_EACH (item, list) {
        sn_json_object(item,
                       "bone property control accumulate " SN_CHANNEL_KEYS " " SN_BLENDING_KEYS);
        const sn_json control = sn_json_get(item, "control");
        const sn_json bone = sn_json_get(item, "bone");
        if (sn_json_has(control) && sn_json_has(bone)) {
            sn_json_fail(item, "a track keys a bone or a control, not both; to drive the bone by "
                               "the control, name it in \"by\"");
        }
        track->name = sn_json_name(sn_json_has(control) ? control : bone);
        track->target = -1;
        track->property = sn_json_has(control) ? SN_PROPERTY_CONTROL
                                               : read_property(sn_json_get(item, "property"));
        const bool scales =
            track->property >= SN_PROPERTY_SCALE && track->property != SN_PROPERTY_CONTROL;
        sn_channel_read_members(item, &SN_NUMBER_VALUES, 1, (const double[]){scales ? 1 : 0},
                                &track->value);
        sn_blending_read(item, &track->blending);
        track->accumulates = sn_json_flag(sn_json_get(item, "accumulate"), false);
        track++;
    }
    return sn_json_failed(list) ? NULL : tracks;
}

void sn_tracks_write(sn_writer *writer, const char *key, const sn_track *tracks, int count)
{
    if (count == 0) {
        return;
    }
    sn_write_array(writer, key, SN_LINES);
    for (int i = 0; i < count; i++) {
        const bool is_control = tracks[i].property == SN_PROPERTY_CONTROL;
        sn_write_object(writer, NULL, SN_INLINE);
        sn_write_text(writer, is_control ? "control" : "bone", tracks[i].name);
        sn_write_text(writer, "property", PROPERTY_NAMES[tracks[i].property]);
        sn_blending_write(writer, &tracks[i].blending);
        if (tracks[i].accumulates) {
            sn_write_flag(writer, "accumulate", true);
        }
        sn_channel_write_members(writer, &SN_NUMBER_VALUES, &tracks[i].value);
        sn_write_object_end(writer);
    }
    sn_write_array_end(writer);
}

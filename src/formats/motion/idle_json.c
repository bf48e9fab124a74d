#include "formats/motion/idle_json.h"

#include "base/memory.h"
#include "formats/rig/constraints_json.h"
#include "formats/rig/rig_json.h"
#include "sinew/limits.h"

static const double MOST_ROTATION = 15; /* degrees */

static sn_idle_channel read_channel(sn_json json, const sn_rig *rig)
{
    sn_json_object(json, "bone property amplitude lag");
    const sn_json amplitude = sn_json_require(sn_json_get(json, "amplitude"));
    sn_idle_channel channel = {.bone = sn_bone_read(sn_json_get(json, "bone"), rig)};
    channel.property =
        (sn_property)sn_json_word(sn_json_require(sn_json_get(json, "property")), "rotate x y", 0);
    channel.amplitude = sn_json_number(amplitude, 1);
    channel.lag = sn_json_within(sn_json_get(json, "lag"), 0, 0, 0.5);
    if (channel.amplitude == 0) {
        sn_json_fail(amplitude, "the channel does not move; give it an amplitude, or remove it");
    }
    if (channel.property == SN_PROPERTY_ROTATE && fabs(channel.amplitude) > MOST_ROTATION) {
        sn_json_fail(amplitude,
                     "%g degrees is an action, not an idle; keep a rotation within %g, or key it "
                     "in a motion",
                     channel.amplitude, MOST_ROTATION);
    }
    return channel;
}

static void read_channels(sn_json list, const sn_rig *rig, sn_idle *idle)
{
    const int count = sn_json_array(list, 3 * SN_MAX_BONES);
    sn_idle_channel *channels = SN_NEW(sn_json_context(list), sn_idle_channel, count);
    if (count == 0) {
        sn_json_fail(list,
                     "an idle config has no channels; list a bone, a property and an amplitude, "
                     "or give rig-act a script of commands");
    }
    SN_JSON_EACH (item, list) {
        const sn_idle_channel channel = read_channel(item, rig);
        for (int i = 0; i < idle->channel_count && !sn_json_failed(item); i++) {
            if (channels[i].bone == channel.bone && channels[i].property == channel.property) {
                sn_json_fail(item, "channel %d moves \"%s\" in the same way; keep one", i,
                             rig->bones[channel.bone].name);
            }
        }
        channels[idle->channel_count++] = channel;
    }
    idle->channels = channels;
}

static sn_frame_clock read_timing(sn_json root, sn_idle *idle)
{
    const sn_json duration = sn_json_get(root, "duration");
    const sn_json breaths = sn_json_get(root, "breaths");
    idle->rate = sn_json_within(sn_json_get(root, "sampleRate"), 60, 1e-3, SN_MAX_FRAME_RATE);
    idle->duration = sn_json_within(duration, 2, 1 / idle->rate, SN_MAX_FRAMES / idle->rate);
    idle->inhale = sn_json_within(sn_json_get(root, "inhale"), 0.4, 0.2, 0.8);
    const double count = sn_json_within(breaths, 1, 1, 8);
    if (count != floor(count)) {
        sn_json_fail(breaths,
                     "%g breaths would leave a hitch where the loop wraps; give a whole number",
                     count);
    }
    idle->breaths = (int)count;
    const double frames = round(idle->duration * idle->rate);
    if (frames < 1 || fabs(frames / idle->rate - idle->duration) > 1e-6) {
        sn_json_fail(duration,
                     "%g s is not a whole number of frames at %g a second; the nearest is %.9g s",
                     idle->duration, idle->rate, sn_max(frames, 1) / idle->rate);
    }
    return (sn_frame_clock){.rate = idle->rate, .last = (int)frames};
}

sn_idle *sn_idle_from_json(sn_json root, const sn_rig *rig)
{
    if (!root.node) {
        return NULL;
    }
    if (sn_json_has(sn_json_get(root, "tracks"))) {
        sn_json_fail(root, "this is a motion, not a script or an idle config; name the script "
                           "first, and motions after it");
        return NULL;
    }
    sn_idle idle = {0};
    sn_json_object(root, "duration sampleRate breaths inhale channels scope " SN_CONSTRAINT_KEYS);
    const sn_frame_clock clock = read_timing(root, &idle);
    read_channels(sn_json_get(root, "channels"), rig, &idle);
    sn_constraints_read(root, sn_json_get(root, "fixedContacts"), clock, &idle.constraints);
    return sn_json_failed(root) ? NULL : SN_COPY(sn_json_context(root), sn_idle, &idle, 1);
}

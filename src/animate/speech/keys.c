#include "animate/speech/keys.h"

static double to_thousandths(double value)
{
    return round(value * 1000) / 1000;
}

bool sn_talk_add(sn_context *cx, sn_talk_keys *keys, double time, sn_mouth_pose pose)
{
    time = to_thousandths(time);
    if (keys->count > 0 && time <= keys->items[keys->count - 1].time) {
        keys->items[keys->count - 1].pose = pose;
        return true;
    }
    return SN_PUSH(cx, keys, (sn_talk_key){time, pose});
}

/* `next` is the first key after `time`. */
static double value_at(const sn_talk_keys *keys, int next, int weight, double time)
{
    if (next == 0 || next == keys->count) {
        return keys->count > 0 ? keys->items[next - (next > 0)].pose.weights[weight] : 0;
    }
    const sn_talk_key *from = &keys->items[next - 1];
    const double share = (time - from->time) / (from[1].time - from->time);
    return sn_mix(from->pose.weights[weight], from[1].pose.weights[weight],
                  sn_ease(&(sn_easing){.shape = SN_EASE_SMOOTH}, share));
}

/* A key between two of its own value says nothing, and is left out. */
static void put_key(sn_curve *curve, double time, double value)
{
    const int count = curve->key_count;
    value = floor(value * 1000 + 1e-6) / 1000;
    const bool is_level =
        count >= 2 && curve->values[count - 1] == value && curve->values[count - 2] == value;
    const int index = is_level ? count - 1 : curve->key_count++;
    curve->times[index] = time;
    curve->values[index] = value;
    curve->easings[index].shape = SN_EASE_SMOOTH;
}

bool sn_talk_curve(sn_context *cx, const sn_talk_keys *keys, int weight, double duration,
                   sn_curve *curve)
{
    *curve = (sn_curve){.width = 1,
                        .times = SN_NEW(cx, double, keys->count + 2),
                        .values = SN_NEW(cx, double, keys->count + 2),
                        .easings = SN_NEW(cx, sn_easing, keys->count + 2)};
    if (sn_failed(cx)) {
        return false;
    }
    int next = 0;
    while (next < keys->count && keys->items[next].time <= 0) {
        next++;
    }
    put_key(curve, 0, value_at(keys, next, weight, 0));
    for (; next < keys->count && keys->items[next].time < duration; next++) {
        put_key(curve, keys->items[next].time, keys->items[next].pose.weights[weight]);
    }
    put_key(curve, duration, value_at(keys, next, weight, duration));
    return true;
}

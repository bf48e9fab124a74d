/* The members that the trace of a scene adds to `sinew.trace/1`. */
#include "base/memory.h"
#include "formats/trace/trace_json.h"
#include "sinew/limits.h"

enum {
    SHARE_DECIMALS = 6
};

sn_sound sn_sound_read(sn_json json)
{
    if (cJSON_IsString(json.node)) {
        return (sn_sound){.path = sn_json_name(json), .gain = 1};
    }
    sn_json_object(json, "file start skip duration gain");
    return (sn_sound){
        .path = sn_json_name(sn_json_get(json, "file")),
        .start = sn_json_number(sn_json_get(json, "start"), 0),
        .skip = sn_json_within(sn_json_get(json, "skip"), 0, 0, SN_MAX_MAGNITUDE),
        .duration = sn_json_positive(sn_json_get(json, "duration"), 0),
        .gain = sn_json_within(sn_json_get(json, "gain"), 1, 0, 100),
    };
}

static void write_sound(sn_writer *writer, const sn_sound *sound)
{
    sn_write_object(writer, NULL, SN_INLINE);
    sn_write_text(writer, "file", sound->path);
    sn_write_number(writer, "start", sound->start);
    sn_write_unless(writer, "skip", sound->skip, 0);
    sn_write_unless(writer, "duration", sound->duration, 0);
    sn_write_unless(writer, "gain", sound->gain, 1);
    sn_write_object_end(writer);
}

static sn_color read_background(sn_json shot)
{
    double rgba[4] = {0};
    const sn_json background = sn_json_get(shot, "background");
    if (sn_json_object(shot, "background") && sn_json_has(background)) {
        sn_json_numbers(background, rgba, 4);
    }
    return (sn_color){sn_clamp(rgba[0], 0, 1), sn_clamp(rgba[1], 0, 1), sn_clamp(rgba[2], 0, 1),
                      sn_clamp(rgba[3], 0, 1)};
}

void sn_scene_clip_read(sn_json clip, sn_trace *trace)
{
    sn_context *cx = sn_json_context(clip);
    const sn_json shots = sn_json_get(clip, "shots");
    const sn_json sounds = sn_json_get(clip, "audio");
    trace->backgrounds = SN_NEW(cx, sn_color, sn_json_array(shots, SN_MAX_LAYERS));
    trace->sounds = SN_NEW(cx, sn_sound, sn_json_array(sounds, SN_MAX_LAYERS));
    trace->most_samples =
        sn_json_integer(sn_json_get(clip, "blurSamples"), 0, 0, SN_MAX_BLUR_SAMPLES);
    SN_JSON_EACH (item, shots) {
        trace->backgrounds[trace->shot_count++] = read_background(item);
    }
    SN_JSON_EACH (item, sounds) {
        trace->sounds[trace->sound_count++] = sn_sound_read(item);
    }
}

void sn_scene_clip_write(sn_writer *writer, const sn_trace *trace)
{
    sn_write_array(writer, "shots", SN_LINES);
    for (int i = 0; i < trace->shot_count; i++) {
        const sn_color color = trace->backgrounds[i];
        const double rgba[] = {color.red, color.green, color.blue, color.alpha};
        sn_write_object(writer, NULL, SN_INLINE);
        if (color.alpha > 0) {
            sn_write_numbers(writer, "background", rgba, 4);
        }
        sn_write_object_end(writer);
    }
    sn_write_array_end(writer);
    sn_write_unless(writer, "blurSamples", trace->most_samples, 0);
    if (trace->sound_count > 0) {
        sn_write_array(writer, "audio", SN_LINES);
        for (int i = 0; i < trace->sound_count; i++) {
            write_sound(writer, &trace->sounds[i]);
        }
        sn_write_array_end(writer);
    }
}

sn_casting *sn_casting_read(sn_json actor, const sn_trace *trace)
{
    const sn_json json = sn_json_require(sn_json_get(actor, "layer"));
    const int final = trace->clip_frame_count - 1;
    sn_json_object(json, "shot first last stride repeat scale bounds");
    sn_casting casting = {
        .name = sn_json_name(sn_json_get(actor, "name")),
        .shot = sn_json_integer(sn_json_get(json, "shot"), -1, 0, trace->shot_count - 1),
        .first = sn_json_integer(sn_json_get(json, "first"), 0, 0, final),
        .stride = sn_json_integer(sn_json_get(json, "stride"), 1, 1, SN_MAX_FRAMES),
        .repeat = sn_json_positive(sn_json_get(json, "repeat"), 0),
        .scale = sn_json_within(sn_json_get(json, "scale"), 1, 0, SN_MAX_MAGNITUDE),
        .bounds = sn_json_box(sn_json_get(json, "bounds"), SN_EMPTY_BOX),
    };
    casting.last = sn_json_integer(sn_json_get(json, "last"), final, casting.first, final);
    return SN_COPY(sn_json_context(actor), sn_casting, &casting, 1);
}

void sn_casting_write(sn_writer *writer, const sn_casting *casting)
{
    sn_write_text(writer, "name", casting->name);
    sn_write_object(writer, "layer", SN_INLINE);
    sn_write_unless(writer, "shot", casting->shot, -1);
    sn_write_number(writer, "first", casting->first);
    sn_write_number(writer, "last", casting->last);
    sn_write_unless(writer, "stride", casting->stride, 1);
    sn_write_unless(writer, "repeat", casting->repeat, 0);
    sn_write_number(writer, "scale", casting->scale);
    if (!sn_box_is_empty(casting->bounds)) {
        sn_write_box(writer, "bounds", casting->bounds);
    }
    sn_write_object_end(writer);
}

static sn_framing read_framing(sn_json json, const sn_trace *trace)
{
    return (sn_framing){
        .shot = sn_json_integer(sn_json_get(json, "shot"), 0, 0, trace->shot_count - 1),
        .camera = sn_json_affine(sn_json_get(json, "camera")),
    };
}

static void write_framing(sn_writer *writer, sn_framing framing)
{
    sn_write_number(writer, "shot", framing.shot);
    sn_write_transform(writer, "camera", framing.camera);
}

void sn_cameras_read(sn_json json, const sn_trace *trace, sn_frame *frame)
{
    const sn_json dissolve = sn_json_get(json, "dissolve");
    frame->framing = read_framing(json, trace);
    frame->dissolve = 0;
    if (sn_json_has(dissolve)) {
        frame->incoming = read_framing(dissolve, trace);
        frame->dissolve = sn_json_within(sn_json_require(sn_json_get(dissolve, "mix")), 0, 0, 1);
    }
}

void sn_cameras_write(sn_writer *writer, const sn_frame *frame)
{
    write_framing(writer, frame->framing);
    if (frame->dissolve > 0) {
        sn_write_object(writer, "dissolve", SN_INLINE);
        write_framing(writer, frame->incoming);
        sn_write_rounded(writer, "mix", frame->dissolve, SHARE_DECIMALS);
        sn_write_object_end(writer);
    }
}

sn_staging sn_staging_read(sn_json json, const sn_trace *trace)
{
    return (sn_staging){
        .placement = sn_json_affine(sn_json_get(json, "placement")),
        .opacity = sn_json_within(sn_json_get(json, "opacity"), 1, 0, 1),
        .depth = sn_json_number(sn_json_get(json, "depth"), 0),
        .holder = sn_json_integer(sn_json_get(json, "holder"), -1, 0, trace->actor_count - 1),
        .place = sn_json_integer(sn_json_get(json, "place"), 0, 0, SN_MAX_PARTS),
    };
}

void sn_staging_write(sn_writer *writer, const sn_staging *staging)
{
    sn_write_transform(writer, "placement", staging->placement);
    if (staging->opacity < 1) {
        sn_write_rounded(writer, "opacity", staging->opacity, SHARE_DECIMALS);
    }
    sn_write_unless(writer, "depth", staging->depth, 0);
    if (staging->holder >= 0) {
        sn_write_number(writer, "holder", staging->holder);
        sn_write_number(writer, "place", staging->place);
    }
}

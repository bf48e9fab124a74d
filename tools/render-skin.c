/* render-skin: draws a trace as pictures, a contact sheet, an animation or a video. */
#include <limits.h>

#include "base/file.h"
#include "render-skin/camera.h"
#include "render-skin/clip.h"
#include "render-skin/color.h"
#include "render-skin/sinks.h"
#include "render-skin/sprites.h"
#include "sinew/limits.h"

enum {
    MAX_SHEET_CELLS = 1024
};

typedef struct settings {
    int frame; /* -1 when not given */
    frame_range frames;
    int every;
    const char *sheet;
    int sheet_frames, columns;
    framing framing;
    const char *background;
    int supersample;
    int colors;
    sn_audio_clip audio; /* no path when not given */
    sn_overlays overlays;
    text_list bone_names;
    bool mute;
    clip_settings clip;
    sprite_settings sprites;
} settings;

static sn_overlays chosen_overlays(const settings *asked)
{
    sn_overlays overlays = asked->overlays;
    const text_list *names = &asked->bone_names;
    overlays.bone_names = names->count > 0;
    if (names->count != 1 || !sn_same_word(names->items[0], "all")) {
        overlays.named_bone_count = names->count;
        overlays.named_bones = names->items;
    }
    overlays.folds = overlays.folds || overlays.rings || overlays.wire || overlays.weights ||
                     overlays.heat_bone || overlays.bones || overlays.bone_names ||
                     overlays.constraints || overlays.fade > 0;
    return overlays;
}

/* Fills in what does not depend on the trace, once the order has its destination. */
static bool choose_look(command *self, order *wanted)
{
    const settings *asked = self->settings;
    wanted->every = asked->every;
    wanted->render = sn_render_options_defaults();
    wanted->render.supersample = asked->supersample;
    wanted->render.overlays = chosen_overlays(asked);
    wanted->render.background = wanted->target.on_paper ? PAPER : TRANSPARENT;
    wanted->render.ignores_backgrounds = asked->background != NULL;
    return !asked->background ||
           read_background(self, asked->background, &wanted->render.background);
}

static bool choose_frames(command *self, const sn_trace *trace, order *wanted)
{
    const settings *asked = self->settings;
    wanted->first = trace->first;
    wanted->last = trace->last;
    if (asked->frame >= 0) {
        wanted->first = wanted->last = asked->frame;
    } else if (asked->frames.given) {
        wanted->first = asked->frames.first;
        wanted->last = asked->frames.last == INT_MAX ? trace->last : asked->frames.last;
    }
    const bool first_held = wanted->first >= trace->first && wanted->first <= trace->last;
    return (first_held && wanted->last <= trace->last) ||
           sn_fail(self->cx, trace->file, NULL, "there is no frame %d; choose from %d to %d",
                   first_held ? wanted->last : wanted->first, trace->first, trace->last);
}

/* A scene's sound goes before any --audio. */
static bool add_scene_sound(command *self, const sn_trace *trace, order *video)
{
    const int count = trace->sound_count + video->clip_count;
    sn_audio_clip *clips = SN_NEW(self->cx, sn_audio_clip, count);
    for (int i = 0; clips && i < trace->sound_count; i++) {
        const sn_sound *sound = &trace->sounds[i];
        clips[i] =
            (sn_audio_clip){sound->path, sound->start, sound->skip, sound->duration, sound->gain};
    }
    for (int i = 0; clips && i < video->clip_count; i++) {
        clips[trace->sound_count + i] = video->clips[i];
    }
    video->clips = clips;
    video->clip_count = count;
    return clips != NULL;
}

static bool fit_to_trace(command *self, const sn_trace *trace, order *wanted, bool is_sheet)
{
    const settings *asked = self->settings;
    framing camera = asked->framing;
    camera.is_preview = is_sheet;
    const sn_video_format format = wanted->target.video_format;
    const bool has_sound =
        !asked->mute && wanted->target.kind == DESTINATION_VIDEO &&
        (format == SN_VIDEO_MP4 || format == SN_VIDEO_WEBM || format == SN_VIDEO_MOV);
    if (has_sound && !add_scene_sound(self, trace, wanted)) {
        return false;
    }
    return choose_frames(self, trace, wanted) &&
           aim_camera(self, &camera, trace, wanted->target.side_multiple, &wanted->render);
}

/* `out` is NULL when only a sheet is wanted. */
static bool choose_sound(command *self, order *out)
{
    const sn_audio_clip *audio = &((const settings *)self->settings)->audio;
    if (!audio->path) {
        return true;
    }
    if (!out || out->target.kind != DESTINATION_VIDEO) {
        return command_refuse(self, "pictures cannot carry --audio; write MP4, WebM or MOV");
    }
    if (sn_is_standard_stream(audio->path) && !command_input(self, 0)) {
        return command_refuse(self, "the trace and --audio cannot both be standard input");
    }
    if (self->inputs.count == 0 && !SN_PUSH(self->cx, &self->inputs, "-")) {
        return false;
    }
    out->clips = audio;
    out->clip_count = 1;
    return SN_PUSH(self->cx, &self->inputs, audio->path); /* for --depfile */
}

/* An order that is not wanted is NULL. */
static bool render(command *self, order *out, order *sheet)
{
    const settings *asked = self->settings;
    const bool is_video = out && out->target.kind == DESTINATION_VIDEO;
    const bool rereads = (out && sheet) || (is_video && out->target.video_format == SN_VIDEO_GIF);
    playback source = {
        .command = self,
        .reader = open_trace_or_clip(self, &asked->clip, asked->frame, asked->frames, rereads)};
    if (!source.reader) {
        return false;
    }
    source.trace = sn_trace_header(source.reader);
    self->sources = self->sources.count > 0 ? self->sources : source.trace->sources;
    if ((out && !fit_to_trace(self, source.trace, out, false)) ||
        (sheet && !fit_to_trace(self, source.trace, sheet, true))) {
        return false;
    }
    if (sheet && !write_sheet(&source, sheet, asked->sheet_frames, asked->columns)) {
        return false;
    }
    return !out ||
           (is_video ? write_video(&source, out, asked->colors) : write_stills(&source, out));
}

static bool render_sprites(command *self, order *out)
{
    const settings *asked = self->settings;
    if (asked->sheet || asked->audio.path) {
        return command_refuse(self, "%s does not go with a sprite sheet; leave it out",
                              asked->sheet ? "--sheet" : "--audio");
    }
    sprite_sheet sheet = {0};
    if (!open_sprite_clips(self, &sheet)) {
        return false;
    }
    const sn_trace all = cover_sprite_clips(&sheet);
    const bool has_margin = !asked->framing.view && all.shot_count == 0 && asked->framing.pad != 0;
    if (!aim_camera(self, &asked->framing, &all, 1, &out->render) ||
        !choose_pivot(self, &asked->sprites, has_margin, &sheet, &out->render)) {
        return false;
    }
    for (int i = 0; i < sheet.clip_count; i++) {
        sheet.clips[i].wanted = *out;
        if (!choose_frames(self, sheet.clips[i].source.trace, &sheet.clips[i].wanted)) {
            return false;
        }
    }
    return draw_sprites(self, &asked->sprites, &sheet) && write_sprite_files(self, &sheet);
}

static bool run(command *self)
{
    const settings *asked = self->settings;
    if (asked->frame >= 0 && asked->frames.given) {
        return command_refuse(self, "--frame and --frames both choose frames; give one of them");
    }
    const bool sheet_is_piped = asked->sheet && sn_is_standard_stream(asked->sheet);
    const bool has_out = !asked->sheet || self->out || self->format;
    if (sheet_is_piped && has_out && sn_is_standard_stream(self->out)) {
        return command_refuse(self, "two outputs go to standard output; give one of them a file");
    }
    order out = {0};
    order sheet = {0};
    if (has_out && !(choose_destination(self, &out.target) && choose_look(self, &out))) {
        return false;
    }
    if (out.target.kind == DESTINATION_SPRITES) {
        return render_sprites(self, &out);
    }
    if (self->inputs.count > 1) {
        return command_refuse(self, "only a sprite sheet takes several traces; give one, or "
                                    "-o NAME.sprites.json");
    }
    if (asked->sheet && !(choose_sheet_destination(self, asked->sheet, &sheet.target) &&
                          choose_look(self, &sheet))) {
        return false;
    }
    return choose_sound(self, has_out ? &out : NULL) &&
           render(self, has_out ? &out : NULL, asked->sheet ? &sheet : NULL);
}

int main(int argc, char **argv)
{
    settings asked = {.frame = -1,
                      .clip = clip_settings_defaults(),
                      .every = 1,
                      .sheet_frames = 8,
                      .columns = 4,
                      .colors = SN_MAX_GIF_COLORS,
                      .audio.gain = 1,
                      .sprites = {.padding = 2, .page_size = 4096},
                      .framing.pad = -1};
    framing *camera = &asked.framing;
    sn_overlays *overlays = &asked.overlays;
    const option options[] = {
        {"--frame", "N", "draw one frame, counted in the whole clip from 0",
         .integer = &asked.frame, .max = SN_MAX_FRAMES},
        {"--frames", "A:B", "draw these frames, both ends included", .range = &asked.frames},
        {"--every", "N", "keep one frame in N; the clip lasts as long", .integer = &asked.every,
         .min = 1, .max = SN_MAX_FRAMES},
        {"--sheet", "FILE", "write a contact sheet as PNG, alone or beside --out",
         .text = &asked.sheet},
        {"--sheet-frames", "N", "frames on the sheet (8)", .integer = &asked.sheet_frames, .min = 1,
         .max = MAX_SHEET_CELLS},
        {"--columns", "N", "columns of the sheet (4)", .integer = &asked.columns, .min = 1,
         .max = MAX_SHEET_CELLS},
        {"--view", "canvas|stage|x0,y0,x1,y1",
         "the region to show (all that the clip covers; a scene's camera)", .text = &camera->view},
        {"--pad", "UNITS", "margin around the view (4% of a fitted one)", .number = &camera->pad,
         .max = SN_MAX_MAGNITUDE},
        {"--width", "PX", "width of a frame", .integer = &camera->width, .min = 1,
         .max = SN_MAX_PICTURE_SIDE},
        {"--height", "PX", "height of a frame", .integer = &camera->height, .min = 1,
         .max = SN_MAX_PICTURE_SIDE},
        {"--scale", "PX", "pixels to one unit of the rig", .number = &camera->scale,
         .min = 1 / SN_MAX_MAGNITUDE, .max = SN_MAX_MAGNITUDE},
        {"--supersample", "N", "N x N samples a pixel (2 if a picture shrinks, else 1)",
         .integer = &asked.supersample, .min = 1, .max = SN_MAX_SUPERSAMPLE},
        {"--background", "COLOUR",
         "transparent, a name, #rrggbb[aa] or r,g,b (paper for GIF, MP4 and sheets)",
         .text = &asked.background},
        {"--colors", "N", "colours in a GIF; fewer make a smaller file (255)",
         .integer = &asked.colors, .min = 2, .max = SN_MAX_GIF_COLORS},
        {"--pivot", "X,Y", "the point that sprites are placed by (the ground under the figure)",
         .text = &asked.sprites.pivot},
        {"--padding", "PX", "clear pixels on each side of a sprite (2)",
         .integer = &asked.sprites.padding, .max = 256},
        {"--page-size", "PX", "the longest side of a sprite sheet's page (4096)",
         .integer = &asked.sprites.page_size, .min = 1, .max = MAX_SPRITE_PAGE_SIDE},
        {"--audio", "FILE", "add this file's sound to an MP4, WebM or MOV",
         .text = &asked.audio.path},
        {"--audio-start", "SECONDS", "when the sound starts in the whole clip (0)",
         .number = &asked.audio.start, .min = -SN_MAX_MAGNITUDE, .max = SN_MAX_MAGNITUDE},
        {"--mute", NULL, "leave out the sound of a scene", .flag = &asked.mute},
        {"--wire", NULL, "draw the triangles, outlines and vertices", .flag = &overlays->wire},
        {"--weights", NULL, "tint parts by the bones that move them", .flag = &overlays->weights},
        {"--heat", "BONE", "tint by one bone's weight, blue 0 to red 1",
         .text = &overlays->heat_bone},
        {"--bones", NULL, "draw the bones", .flag = &overlays->bones},
        {"--bone-names", "LIST", "label these bones, or all", .texts = &asked.bone_names},
        {"--constraints", NULL, "draw IK chains, targets and contacts",
         .flag = &overlays->constraints},
        {"--fade", "SHARE", "fade the art into the background, 0 to 1", .number = &overlays->fade,
         .max = 1},
        {"--folds", NULL, "paint folded triangles red, as every overlay does",
         .flag = &overlays->folds},
        {"--rings", NULL, "circle the folds", .flag = &overlays->rings},
        CLIP_SOURCE_OPTIONS(&asked.clip.source),
        CLIP_INPUT_OPTIONS(&asked.clip.input),
    };
    command self = {
        .name = "render-skin",
        .usage = "[TRACE|CLIP.bvh]\n"
                 "[NAME=]TRACE... -o NAME.sprites.json",
        .summary = "Draws a trace as pictures or video.\n"
                   "It writes a PNG or SVG, numbered files (-o name-%04d.png), a contact sheet, an "
                   "animation, a video or a sprite sheet.",
        .example = "render-skin shot.json --width 480 -o shot.gif --sheet sheet.png",
        .guides = "rendering.md, sprites.md",
        .options = options,
        .option_count = SN_COUNT(options),
        .max_inputs = MAX_SPRITE_CLIPS,
        .formats = DESTINATION_FORMATS,
        .run = run,
        .settings = &asked,
    };
    return command_main(&self, argc, argv);
}

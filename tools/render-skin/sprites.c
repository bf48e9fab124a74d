#include "render-skin/sprites.h"

#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "common/clip_input.h"
#include "formats/sources.h"
#include "render-skin/numbers.h"
#include "sinew/limits.h"

enum {
    MAX_FRAMES = 20000,
    MAX_PIXELS = 512 << 20, /* of all the sprites */
};

/* Leaves only the path in `*input`. A file whose own name has an equals sign is taken whole. */
static const char *take_clip_name(sn_context *cx, const char **input)
{
    const char *text = *input;
    const char *equals = access(text, F_OK) == 0 ? NULL : strchr(text, '=');
    if (equals && equals != text) {
        *input = equals + 1;
        return sn_copy_span(cx, text, (size_t)(equals - text));
    }
    const char *name = sn_is_standard_stream(text) ? "animation" : sn_file_name(text);
    return sn_copy_span(cx, name, name[0] ? 1 + strcspn(name + 1, ".") : 0);
}

static bool open_clip(command *self, sprite_sheet *sheet, int index)
{
    const char *name = take_clip_name(self->cx, &self->inputs.items[index]);
    if (!name) {
        return false;
    }
    if (SN_FIND(sheet->clips, index, name) >= 0) {
        return command_refuse(self, "two clips are called \"%s\"; give one as NAME=TRACE", name);
    }
    if (clip_input_is_bvh(self, index)) {
        return sn_fail(self->cx, sn_input_name(command_input(self, index)), NULL,
                       "a sprite sheet is made from traces; put the clip on a rig with "
                       "motion-retarget, and trace that");
    }
    sn_trace_reader *reader = sn_trace_open(self->cx, command_input(self, index), false);
    if (!reader) {
        return false;
    }
    const sn_trace *trace = sn_trace_header(reader);
    sheet->clips[index] =
        (sprite_clip){.name = name, .source = {.command = self, .reader = reader, .trace = trace}};
    return sn_sources_merge(self->cx, &self->sources, &trace->sources);
}

bool open_sprite_clips(command *self, sprite_sheet *sheet)
{
    if (self->inputs.count == 0 && !SN_PUSH(self->cx, &self->inputs, "-")) {
        return false;
    }
    sheet->clip_count = self->inputs.count;
    sheet->clips = SN_NEW(self->cx, sprite_clip, sheet->clip_count);
    bool opened = sheet->clips != NULL;
    for (int i = 0; i < sheet->clip_count && opened; i++) {
        opened = open_clip(self, sheet, i);
    }
    return opened;
}

sn_trace cover_sprite_clips(const sprite_sheet *sheet)
{
    sn_trace all = *sheet->clips[0].source.trace;
    for (int i = 1; i < sheet->clip_count; i++) {
        all.bounds = sn_box_union(all.bounds, sheet->clips[i].source.trace->bounds);
        all.canvas = sn_box_union(all.canvas, sheet->clips[i].source.trace->canvas);
    }
    return all;
}

/* A character's root is on the ground under it. Other art stands on the foot of its first clip. */
static sn_vec2 ground_of(const sn_trace *trace, sn_box view)
{
    const bool is_scene = trace->shot_count > 0;
    const sn_rig *rig = trace->actor_count > 0 && !is_scene ? trace->actors[0].rig : NULL;
    const int root = rig && rig->anatomy ? SN_FIND(rig->bones, rig->bone_count, "root") : -1;
    if (root >= 0) {
        return sn_origin(rig->bones[root].setup);
    }
    const sn_box box = is_scene || sn_box_is_empty(trace->bounds) ? view : trace->bounds;
    return (sn_vec2){(box.min.x + box.max.x) / 2, box.max.y};
}

static double shift_to_corner(double pivot, double min, double max, int pixels)
{
    const double pixel = (max - min) / pixels;
    return remainder(pivot - min, pixel);
}

bool choose_pivot(command *self, const sprite_settings *asked, bool may_shift, sprite_sheet *sheet,
                  sn_render_options *render)
{
    sn_box *view = &render->view;
    sheet->pivot = ground_of(sheet->clips[0].source.trace, *view);
    if (asked->pivot) {
        double place[2] = {0};
        if (parse_numbers(asked->pivot, place, 2) != 2 ||
            sn_max(fabs(place[0]), fabs(place[1])) > SN_MAX_MAGNITUDE) {
            return command_refuse(
                self, "--pivot \"%s\" is not a point; give x,y in the rig's units", asked->pivot);
        }
        sheet->pivot = (sn_vec2){place[0], place[1]};
    }
    if (may_shift) {
        const sn_vec2 shift = {
            shift_to_corner(sheet->pivot.x, view->min.x, view->max.x, render->width),
            shift_to_corner(sheet->pivot.y, view->min.y, view->max.y, render->height),
        };
        *view = (sn_box){sn_add(view->min, shift), sn_add(view->max, shift)};
    }
    return true;
}

/* A frame without its clear border. */
typedef struct cutting {
    sprite cut;
    int x, y;
} cutting;

/* The pixels that show; or the first one, since no loader takes a sprite of no size. */
static sn_box shown_box(const sn_image *image)
{
    sn_box box = SN_EMPTY_BOX;
    const uint8_t *alpha = image->rgba + 3;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++, alpha += 4) {
            box = *alpha > 0 ? sn_box_with(box, (sn_vec2){x, y}) : box;
        }
    }
    return sn_box_is_empty(box) ? (sn_box){0} : box;
}

static bool trim_frame(sn_context *cx, drawing *drawn)
{
    const sn_box box = shown_box(drawn->image);
    const int width = (int)sn_box_size(box).x + 1;
    const int height = (int)sn_box_size(box).y + 1;
    const size_t row = 4 * (size_t)width;
    cutting *made = SN_NEW(cx, cutting, 1);
    uint8_t *rgba = sn_alloc(cx, (size_t)height, row);
    if (!made || !rgba) {
        return false;
    }
    *made = (cutting){.cut.image = {width, height, rgba}, .x = (int)box.min.x, .y = (int)box.min.y};
    for (int y = 0; y < height; y++) {
        const ptrdiff_t first = (ptrdiff_t)(made->y + y) * drawn->image->width + made->x;
        memcpy(rgba + (size_t)y * row, drawn->image->rgba + 4 * first, row);
    }
    sn_hasher hasher = sn_hash_begin();
    sn_hash_number(&hasher, width);
    sn_hash_bytes(&hasher, rgba, (size_t)height * row);
    sn_hash_end(&hasher, made->cut.hash);
    drawn->prepared = made;
    return true;
}

typedef struct collector {
    sn_context *keep; /* the command's memory, with the diagnostics of the frame in hand */
    const sprite_settings *asked;
    sprite_sheet *sheet;
    int clip;
    double pixels;
} collector;

static bool add_sprite(collector *self, sprite cut, int frame)
{
    const char *file = self->sheet->clips[self->clip].source.trace->file;
    sn_image *image = &cut.image;
    const int side = (int)sn_max(image->width, image->height) + 2 * self->asked->padding;
    if (side > self->asked->page_size) {
        return sn_fail(self->keep, file, NULL,
                       "frame %d needs a page of %d pixels a side, and pages have %d; lower "
                       "--scale, --width or --height, or raise --page-size",
                       frame, side, self->asked->page_size);
    }
    self->pixels += (double)image->width * image->height;
    if (self->pixels > MAX_PIXELS) {
        return sn_fail(self->keep, file, NULL,
                       "by frame %d the sprites have more than %d pixels; lower --scale, or raise "
                       "--every",
                       frame, MAX_PIXELS);
    }
    image->rgba = SN_COPY(self->keep, uint8_t, image->rgba, 4 * image->width * image->height);
    return image->rgba && SN_PUSH(self->keep, &self->sheet->sprites, cut);
}

static bool collect_frame(sn_context *cx, void *state, const drawing *drawn)
{
    collector *self = state;
    sprite_sheet *sheet = self->sheet;
    const cutting *made = drawn->prepared;
    int index = 0;
    while (index < sheet->sprites.count &&
           strcmp(sheet->sprites.items[index].hash, made->cut.hash) != 0) {
        index++;
    }
    self->keep->diagnostics = cx->diagnostics;
    return (index < sheet->sprites.count || add_sprite(self, made->cut, drawn->frame->index)) &&
           SN_PUSH(self->keep, &sheet->frames,
                   (sprite_frame){self->clip, drawn->ordinal, index, made->x, made->y});
}

static selection frames_of(const sprite_clip *clip)
{
    const order *wanted = &clip->wanted;
    const int timed = timed_frame_count(wanted, clip->source.trace);
    return (selection){wanted->first, (timed - 1) / wanted->every + 1, wanted->every, 1};
}

static void release_context(void *context)
{
    sn_context_release(context);
}

bool draw_sprites(command *self, const sprite_settings *asked, sprite_sheet *sheet)
{
    int frame_count = 0;
    for (int i = 0; i < sheet->clip_count; i++) {
        frame_count += frames_of(&sheet->clips[i]).count;
    }
    if (frame_count > MAX_FRAMES) {
        return command_refuse(self,
                              "%d frames are past a sprite sheet's limit of %d; raise --every",
                              frame_count, MAX_FRAMES);
    }
    const sn_context empty = sn_context_child(self->cx);
    collector state = {
        .keep = SN_COPY(self->cx, sn_context, &empty, 1), .asked = asked, .sheet = sheet};
    bool drawn = state.keep && sn_defer(self->cx, release_context, state.keep);
    for (; state.clip < sheet->clip_count && drawn; state.clip++) {
        sprite_clip *clip = &sheet->clips[state.clip];
        const sink receiver = {.frames = frames_of(clip),
                               .prepare = trim_frame,
                               .accept = collect_frame,
                               .state = &state};
        drawn = run_pass(&clip->source, &clip->wanted.render, &receiver);
    }
    sheet->places = drawn ? SN_NEW(self->cx, sn_packed, sheet->sprites.count) : NULL;
    for (int i = 0; sheet->places && i < sheet->sprites.count; i++) {
        sheet->places[i].width = sheet->sprites.items[i].image.width;
        sheet->places[i].height = sheet->sprites.items[i].image.height;
    }
    return sheet->places && sn_pack(self->cx, sheet->places, sheet->sprites.count, asked->padding,
                                    asked->page_size, &sheet->packing);
}

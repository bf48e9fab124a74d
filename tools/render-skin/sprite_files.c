/* TexturePacker's "JSON hash", one file for each page. PixiJS finds further pages through
 * "related_multi_packs"; Phaser wants them all in the first file's "textures". */
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "formats/export/notes.h"
#include "formats/json/json_writer.h"
#include "render-skin/sprites.h"

typedef struct atlas_writer {
    sn_context *cx;
    const command *command;
    const sprite_sheet *sheet;
    const sn_render_options *render;
    sn_writer json;
} atlas_writer;

/* NAME.png for the first page, then NAME-1.png and so on. Never NULL. */
static const char *page_path(const atlas_writer *self, int page, const char *extension)
{
    const char *out = self->command->out;
    const size_t ending = sn_same_word(sn_extension(out), "json") ? strlen(".json") : 0;
    const int stem = (int)(strlen(out) - ending);
    const char *path = page == 0 ? sn_format(self->cx, "%.*s.%s", stem, out, extension)
                                 : sn_format(self->cx, "%.*s-%d.%s", stem, out, page, extension);
    return path ? path : "";
}

static const char *frame_name(const atlas_writer *self, const sprite_frame *frame)
{
    const char *name =
        sn_format(self->cx, "%s/%04d", self->sheet->clips[frame->clip].name, frame->number);
    return name ? name : "";
}

static void write_size(sn_writer *json, const char *key, int width, int height)
{
    sn_write_object(json, key, SN_INLINE);
    sn_write_number(json, "w", width);
    sn_write_number(json, "h", height);
    sn_write_object_end(json);
}

static void write_rectangle(sn_writer *json, const char *key, int x, int y, const sn_packed *size)
{
    sn_write_object(json, key, SN_INLINE);
    sn_write_number(json, "x", x);
    sn_write_number(json, "y", y);
    sn_write_number(json, "w", size->width);
    sn_write_number(json, "h", size->height);
    sn_write_object_end(json);
}

static void write_pivot(atlas_writer *self, const char *key)
{
    const sn_box view = self->render->view;
    sn_write_object(&self->json, key, SN_INLINE);
    sn_write_rounded(&self->json, "x", (self->sheet->pivot.x - view.min.x) / sn_box_size(view).x,
                     9);
    sn_write_rounded(&self->json, "y", (self->sheet->pivot.y - view.min.y) / sn_box_size(view).y,
                     9);
    sn_write_object_end(&self->json);
}

/* As members by name, or as items that hold their names. */
static void write_frames(atlas_writer *self, int page, bool as_items)
{
    sn_writer *json = &self->json;
    const int width = self->render->width;
    const int height = self->render->height;
    for (int i = 0; i < self->sheet->frames.count; i++) {
        const sprite_frame *frame = &self->sheet->frames.items[i];
        const sn_packed *place = &self->sheet->places[frame->sprite];
        if (place->page != page) {
            continue;
        }
        const char *name = frame_name(self, frame);
        sn_write_object(json, as_items ? NULL : name, SN_INLINE);
        sn_write_text(json, "filename", as_items ? name : NULL);
        write_rectangle(json, "frame", place->x, place->y, place);
        sn_write_flag(json, "rotated", false);
        sn_write_flag(json, "trimmed", place->width < width || place->height < height);
        write_rectangle(json, "spriteSourceSize", frame->x, frame->y, place);
        write_size(json, "sourceSize", width, height);
        write_pivot(self, "anchor");
        write_pivot(self, "pivot");
        sn_write_object_end(json);
    }
}

static void write_page_members(atlas_writer *self, int page)
{
    const sn_page_size size = self->sheet->packing.pages[page];
    sn_write_text(&self->json, "image", sn_file_name(page_path(self, page, "png")));
    sn_write_text(&self->json, "format", "RGBA8888");
    write_size(&self->json, "size", size.width, size.height);
    sn_write_text(&self->json, "scale", "1");
}

static void write_textures(atlas_writer *self)
{
    sn_write_array(&self->json, "textures", SN_LINES);
    for (int page = 0; page < self->sheet->packing.page_count; page++) {
        sn_write_object(&self->json, NULL, SN_LINES);
        write_page_members(self, page);
        sn_write_array(&self->json, "frames", SN_LINES);
        write_frames(self, page, true);
        sn_write_array_end(&self->json);
        sn_write_object_end(&self->json);
    }
    sn_write_array_end(&self->json);
}

static void write_animations(atlas_writer *self)
{
    const sprite_sheet *sheet = self->sheet;
    sn_write_object(&self->json, "animations", SN_LINES);
    for (int clip = 0, i = 0; clip < sheet->clip_count; clip++) {
        sn_write_array(&self->json, sheet->clips[clip].name, SN_INLINE);
        for (; i < sheet->frames.count && sheet->frames.items[i].clip == clip; i++) {
            sn_write_text(&self->json, NULL, frame_name(self, &sheet->frames.items[i]));
        }
        sn_write_array_end(&self->json);
    }
    sn_write_object_end(&self->json);
}

/* What only the first file says, within its "meta". */
static void write_summary(atlas_writer *self)
{
    const sprite_sheet *sheet = self->sheet;
    sn_writer *json = &self->json;
    sn_write_box(json, "view", self->render->view);
    sn_write_object(json, "clips", SN_LINES);
    for (const sprite_clip *clip = sheet->clips; clip < sheet->clips + sheet->clip_count; clip++) {
        const sn_trace *trace = clip->source.trace;
        const bool is_whole =
            clip->wanted.first == 0 && clip->wanted.last == trace->clip_frame_count - 1;
        sn_write_object(json, clip->name, SN_INLINE);
        sn_write_number(json, "frameRate", trace->rate / clip->wanted.every);
        sn_write_flag(json, "loop", is_whole && sn_trace_loops(trace));
        sn_write_object_end(json);
    }
    sn_write_object_end(json);
    if (sheet->packing.page_count > 1) {
        sn_write_array(json, "related_multi_packs", SN_INLINE);
        for (int page = 1; page < sheet->packing.page_count; page++) {
            sn_write_text(json, NULL, sn_file_name(page_path(self, page, "json")));
        }
        sn_write_array_end(json);
    }
}

static void write_json(atlas_writer *self, int page)
{
    sn_writer *json = &self->json;
    sn_write_object(json, NULL, SN_LINES);
    sn_write_object(json, "frames", SN_LINES);
    write_frames(self, page, false);
    sn_write_object_end(json);
    if (page == 0) {
        write_animations(self);
    }
    if (page == 0 && self->sheet->packing.page_count > 1) {
        write_textures(self);
    }
    sn_write_object(json, "meta", SN_LINES);
    sn_write_text(json, "app", SN_GENERATOR);
    sn_write_text(json, "licence", sn_licence_notes(self->cx, &self->command->sources));
    write_page_members(self, page);
    if (page == 0) {
        write_summary(self);
    }
    sn_write_object_end(json);
    sn_write_object_end(json);
}

static const uint8_t *encode_page(sn_context *cx, const sprite_sheet *sheet, int page, size_t *size)
{
    const sn_page_size sides = sheet->packing.pages[page];
    const sn_image image = {sides.width, sides.height,
                            SN_NEW(cx, uint8_t, 4 * sides.width * sides.height)};
    for (int i = 0; image.rgba && i < sheet->sprites.count; i++) {
        const sn_packed *place = &sheet->places[i];
        const size_t row = 4 * (size_t)place->width;
        for (int y = 0; place->page == page && y < place->height; y++) {
            memcpy(image.rgba + 4 * ((ptrdiff_t)(place->y + y) * image.width + place->x),
                   sheet->sprites.items[i].image.rgba + (size_t)y * row, row);
        }
    }
    return image.rgba ? sn_png_encode(cx, &image, size) : NULL;
}

static bool is_same_file(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return a && stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

/* The user did not name the pages, so none may land on what the sheet was made from. */
static FILE *open_page_file(const atlas_writer *self, const char *path)
{
    const command *run = self->command;
    bool is_source = false;
    for (int i = 0; i < run->sources.count; i++) {
        is_source |= is_same_file(run->sources.items[i].path, path);
    }
    for (int i = 0; i < run->inputs.count; i++) {
        is_source |= is_same_file(run->inputs.items[i], path);
    }
    if (is_source) {
        sn_fail(self->cx, path, NULL,
                "the sprite sheet would replace one of its own sources; give --out another name");
    }
    return sn_failed(self->cx) ? NULL : sn_outputs_open(self->cx, run->outputs, path);
}

static bool write_page(command *run, const sprite_sheet *sheet, int page)
{
    SN_SCRATCH(cx, run->cx);
    atlas_writer self = {
        .cx = &cx, .command = run, .sheet = sheet, .render = &sheet->clips[0].wanted.render};
    size_t size = 0;
    const uint8_t *png = encode_page(&cx, sheet, page, &size);
    FILE *picture = png ? open_page_file(&self, page_path(&self, page, "png")) : NULL;
    if (!picture) {
        return false;
    }
    fwrite(png, 1, size, picture);
    self.json.stream = open_page_file(&self, page == 0 ? run->out : page_path(&self, page, "json"));
    if (!self.json.stream) {
        return false;
    }
    write_json(&self, page);
    return sn_outputs_close(&cx, run->outputs, picture) &&
           sn_outputs_close(&cx, run->outputs, self.json.stream) && !sn_failed(&cx);
}

bool write_sprite_files(command *self, const sprite_sheet *sheet)
{
    bool written = true;
    for (int page = 0; page < sheet->packing.page_count && written; page++) {
        written = write_page(self, sheet, page);
    }
    sn_figure_number(self->report->measured, "frames", sheet->frames.count);
    sn_figure_number(self->report->measured, "sprites", sheet->sprites.count);
    sn_figure_number(self->report->measured, "pages", sheet->packing.page_count);
    return written;
}

/* The files of a Spine export, and those of rig-c. */
#include <string.h>

#include "formats/export/atlas.h"
#include "formats/export/document.h"
#include "formats/export/notes.h"
#include "formats/export/spine/spine.h"
#include "sinew/formats.h"

typedef SN_LIST(sn_export_file) file_list;

static sn_export finish(sn_context *cx, file_list files)
{
    return sn_failed(cx) ? (sn_export){0} : (sn_export){files.count, files.items};
}

static void write_animations(sn_writer *json, const sn_spine *spine)
{
    const sn_reel *reel = spine->baked->reel;
    sn_write_object(json, "animations", SN_LINES);
    for (int i = 0; i < reel->animation_count; i++) {
        sn_spine_write_animation(json, spine, &reel->animations[i]);
    }
    sn_write_object_end(json);
}

static void write_skeleton(sn_writer *json, const sn_spine *spine, const sn_export_options *options)
{
    const sn_reel *reel = spine->baked->reel;
    sn_write_object(json, NULL, SN_LINES);
    sn_write_object(json, "skeleton", SN_LINES);
    sn_write_text(json, "spine", sn_phrase_of("%s.00", options->spine_version).text);
    sn_spine_write_bounds(json, spine);
    if (reel->animation_count > 0) {
        sn_write_float(json, "fps", reel->animations[0].rate);
    }
    sn_write_text(json, "generator", SN_GENERATOR);
    sn_write_text(json, "licence", sn_licence_notes(spine->cx, &reel->sources));
    sn_write_object_end(json);
    sn_spine_write_setup(json, spine);
    sn_write_array(json, "skins", SN_LINES);
    sn_write_object(json, NULL, SN_LINES);
    sn_write_text(json, "name", "default");
    sn_write_object(json, "attachments", SN_LINES);
    sn_spine_write_skin(json, spine);
    sn_write_object_end(json);
    sn_write_object_end(json);
    sn_write_array_end(json);
    write_animations(json, spine);
    sn_write_object_end(json);
}

static const char *name_page(sn_context *cx, const char *name, int page)
{
    return page == 0 ? sn_format(cx, "%s.png", name) : sn_format(cx, "%s_%d.png", name, page + 1);
}

static void write_page(FILE *text, const sn_spine *spine, const sn_atlas *atlas, int page)
{
    const sn_page_size size = atlas->packing.pages[page];
    fprintf(text, "size: %d,%d\nfilter: Linear,Linear\npma: false\n", size.width, size.height);
    for (int i = 0; i < spine->regions.count; i++) {
        const sn_packed at = atlas->regions[i];
        if (at.page == page) {
            fprintf(text, "%s\nbounds: %d,%d,%d,%d\n", spine->regions.items[i].name, at.x, at.y,
                    at.width, at.height);
        }
    }
}

static bool add_atlas(const sn_spine *spine, const sn_export_options *options, file_list *files)
{
    sn_context *cx = spine->cx;
    sn_image *images = SN_NEW(cx, sn_image, spine->regions.count);
    sn_document *text = sn_document_begin(cx);
    for (int i = 0; images && i < spine->regions.count; i++) {
        images[i] = spine->regions.items[i].image;
    }
    sn_atlas atlas;
    if (!images || !text ||
        !sn_atlas_make(cx, images, spine->regions.count, options->page_size, &atlas)) {
        return false;
    }
    for (int page = 0; page < atlas.packing.page_count; page++) {
        const sn_export_file png = {name_page(cx, options->name, page), atlas.pngs[page].data,
                                    atlas.pngs[page].size};
        if (!png.name || !SN_PUSH(cx, files, png)) {
            return false;
        }
        fprintf(text->writer.stream, "%s%s\n", page > 0 ? "\n" : "", png.name);
        write_page(text->writer.stream, spine, &atlas, page);
    }
    return SN_PUSH(cx, files, sn_document_end(cx, text, sn_format(cx, "%s.atlas", options->name)));
}

sn_export sn_export_spine(sn_context *cx, const sn_reel *reel, const sn_export_options *options)
{
    file_list files = {0};
    sn_spine spine;
    if (strpbrk(options->name, ":\n\r") || sn_is_space(options->name[0])) {
        sn_fail(cx, options->name, NULL,
                "an atlas cannot name a page with a colon, a line break or a leading space; choose "
                "another name");
    }
    sn_document *json = sn_failed(cx) ? NULL : sn_document_begin(cx);
    if (!json || !sn_spine_make(cx, reel, options, &spine)) {
        return (sn_export){0};
    }
    write_skeleton(&json->writer, &spine, options);
    const sn_export_file skeleton =
        sn_document_end(cx, json, sn_format(cx, "%s.json", options->name));
    if (!sn_failed(cx) && SN_PUSH(cx, &files, skeleton) && add_atlas(&spine, options, &files) &&
        options->verify) {
        sn_spine_verify(&spine, skeleton, options);
    }
    return finish(cx, files);
}

static void write_rig_spec(sn_writer *json, const sn_spine *spine, const char *name)
{
    sn_write_object(json, NULL, SN_LINES);
    sn_write_text(json, "spec", "rigc-rig/1");
    sn_write_text(json, "name", name);
    sn_write_text(json, "images", "images");
    sn_write_object(json, "skeleton", SN_INLINE);
    sn_spine_write_bounds(json, spine);
    sn_write_object_end(json);
    sn_spine_write_setup(json, spine);
    sn_write_object(json, "skins", SN_LINES);
    sn_write_object(json, "default", SN_LINES);
    sn_spine_write_skin(json, spine);
    sn_write_object_end(json);
    sn_write_object_end(json);
    sn_write_object_end(json);
}

static void write_motion_spec(sn_writer *json, const sn_spine *spine, const char *name)
{
    sn_write_object(json, NULL, SN_LINES);
    sn_write_text(json, "spec", "rigc-motion/1");
    sn_write_text(json, "archetype", name);
    sn_write_text(json, "cut", name);
    sn_write_text(json, "note", sn_licence_notes(spine->cx, &spine->baked->reel->sources));
    sn_write_object(json, "easings", SN_INLINE);
    sn_write_object_end(json);
    write_animations(json, spine);
    sn_write_object_end(json);
}

sn_export sn_export_rigc(sn_context *cx, const sn_reel *reel, const sn_export_options *options)
{
    file_list files = {0};
    sn_spine spine;
    sn_document *rig = sn_document_begin(cx);
    sn_document *motion = sn_document_begin(cx);
    if (!rig || !motion || !sn_spine_make(cx, reel, options, &spine)) {
        return (sn_export){0};
    }
    spine.is_rigc = true;
    write_rig_spec(&rig->writer, &spine, options->name);
    write_motion_spec(&motion->writer, &spine, options->name);
    (void)SN_PUSH(cx, &files, sn_document_end(cx, rig, "rig.json"));
    (void)SN_PUSH(cx, &files, sn_document_end(cx, motion, "motion.json"));
    for (int i = 0; i < spine.regions.count && !sn_failed(cx); i++) {
        sn_export_file png = {.name = sn_format(cx, "images/%s.png", spine.regions.items[i].name)};
        png.data = sn_png_encode(cx, &spine.regions.items[i].image, &png.size);
        (void)SN_PUSH(cx, &files, png);
    }
    return finish(cx, files);
}

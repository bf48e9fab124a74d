/* The files that a rig can come from, told apart by their content. */
#include "base/file.h"
#include "base/memory.h"
#include "formats/character/figure_file.h"
#include "formats/character/puppet_file.h"
#include "formats/file_kind.h"
#include "formats/layered/import.h"
#include "formats/picture/photo_file.h"
#include "formats/picture/pictures.h"
#include "formats/picture/png_file.h"
#include "formats/rig/rig_json.h"
#include "formats/sources.h"
#include "formats/svg/import.h"
#include "sinew/formats.h"

static bool read_document(sn_context *cx, const char *path, sn_bytes bytes,
                          sn_import_options options, sn_rig *rig)
{
    SN_SCRATCH(scratch, cx);
    const sn_json root = sn_json_parse_file(cx, &scratch, bytes, rig->file);
    if (!root.node) {
        return false;
    }
    /* A built rig is not a source of itself, so it gives the same bytes from a file or a pipe. */
    const bool is_authored = !sn_json_has(sn_json_get(root, "sources"));
    if (is_authored &&
        !sn_sources_add(cx, &rig->sources, path, "rig", bytes, sn_licence_read(root))) {
        return false;
    }
    return sn_rig_from_json(root, options, rig);
}

/* A rig carries a PNG as it is, and a JPEG as a PNG. */
static int add_picture(sn_context *cx, const char *path, sn_bytes bytes, sn_rig *rig)
{
    SN_SCRATCH(scratch, cx);
    const char *name = sn_file_name(rig->file);
    sn_image image;
    if (!sn_is_jpeg(bytes)) {
        return sn_picture_add(cx, rig, name, path, bytes);
    }
    return sn_photo_decode(&scratch, bytes, rig->file, &image)
               ? sn_picture_add_image(cx, rig, name, &image)
               : -1;
}

static bool read_static_picture(sn_context *cx, const char *path, sn_bytes bytes, sn_rig *rig)
{
    sn_mesh mesh = sn_mesh_defaults();
    mesh.mode = SN_MESH_QUAD;
    mesh.picture = add_picture(cx, path, bytes, rig);
    sn_part *part = mesh.picture < 0 ? NULL : sn_rig_add_lone_part(cx, rig);
    if (!part) {
        return false;
    }
    const sn_image *image = &rig->pictures[mesh.picture].image;
    rig->canvas = (sn_box){.max = {image->width, image->height}};
    part->mesh = SN_COPY(cx, sn_mesh, &mesh, 1);
    return part->mesh && sn_sources_add(cx, &rig->sources, path, "picture", bytes, NULL);
}

static bool read_picture(sn_context *cx, const char *path, sn_bytes bytes,
                         sn_import_options options, sn_rig *rig)
{
    if (options.as_static) {
        return read_static_picture(cx, path, bytes, rig);
    }
    return options.character
               ? sn_figure_import(cx, path, bytes, options.character, rig)
               : sn_fail(cx, rig->file, NULL,
                         "a picture is not a rig; rig a figure with rig-build, or make it one "
                         "rigid part with rig-build --static");
}

static bool read_layers(sn_context *cx, const char *path, sn_bytes bytes, sn_import_options options,
                        sn_rig *rig)
{
    if (options.as_static) {
        return sn_layered_import(cx, path, bytes, options, rig);
    }
    return options.character
               ? sn_character_import(cx, path, bytes, options, rig)
               : sn_fail(cx, rig->file, NULL,
                         "%s is not a rig; rig layered art with rig-build, or make it one rigid "
                         "part with rig-build --static",
                         bytes.data ? "a painting" : "a folder");
}

static bool refuse_figure_options(sn_context *cx, const sn_rig *rig)
{
    return sn_fail(cx, rig->file, NULL,
                   "this is not a PNG or JPEG picture; export it as one, or leave out --joints, "
                   "--starter-joints, --mask, --whole, --neck-row and --density");
}

static bool read_by_content(sn_context *cx, const char *path, sn_bytes bytes,
                            sn_import_options options, sn_rig *rig)
{
    if (sn_is_png(bytes.data, bytes.size) || sn_is_jpeg(bytes)) {
        return read_picture(cx, path, bytes, options, rig);
    }
    if (sn_asks_for_figure(options.character)) {
        return refuse_figure_options(cx, rig);
    }
    if (sn_is_layered(path, bytes)) {
        return read_layers(cx, path, bytes, options, rig);
    }
    if (sn_svg_is_likely(bytes) && options.character && !options.as_static) {
        return sn_character_import(cx, path, bytes, options, rig);
    }
    if (sn_svg_is_likely(bytes)) {
        return options.as_static
                   ? sn_svg_import(cx, path, bytes, options, rig)
                   : sn_fail(cx, rig->file, NULL,
                             "a drawing is not a rig; rig a character with rig-build, "
                             "or make an SVG one rigid part with rig-build --static");
    }
    if (options.as_static) {
        return sn_fail(cx, rig->file, NULL,
                       "this is neither an SVG drawing nor a PNG picture; export it as one, or as "
                       "PSD or OpenRaster");
    }
    const sn_character_options *asked = options.character;
    if (asked && (asked->view || asked->map || asked->check || asked->only_starter_map)) {
        return sn_fail(cx, rig->file, NULL,
                       "this is not a character's drawing; leave out --view, --map, --check and "
                       "--starter-map");
    }
    return read_document(cx, path, bytes, options, rig);
}

sn_import_options sn_import_defaults(void)
{
    return (sn_import_options){.as_static = false, .skip_unsupported = false};
}

sn_rig *sn_rig_import(sn_context *cx, const char *path, sn_import_options options)
{
    SN_SCRATCH(scratch, cx);
    path = sn_is_standard_stream(path) ? NULL : path;
    sn_rig *rig = SN_NEW(cx, sn_rig, 1);
    const char *file = sn_copy_text(cx, sn_input_name(path));
    if (!rig || !file) {
        return NULL;
    }
    rig->file = file;
    if (sn_is_stock_path(path) && sn_asks_for_figure(options.character)) {
        refuse_figure_options(cx, rig);
        return NULL;
    }
    if (sn_is_stock_path(path)) {
        return sn_stock_import(cx, path, options, rig) ? rig : NULL;
    }
    if (path && sn_is_folder(path)) {
        return read_by_content(cx, path, (sn_bytes){0}, options, rig) ? rig : NULL;
    }
    const char *wanted = options.as_static   ? "a drawing or a picture"
                         : options.character ? "art or a rig"
                                             : "a rig";
    const sn_bytes bytes = sn_read_file_of_kind(
        &scratch, path, wanted, SN_FILE_ART | (options.as_static ? 0 : SN_FILE_ANY_JSON));
    return bytes.data && read_by_content(cx, path, bytes, options, rig) ? rig : NULL;
}

sn_rig *sn_rig_read(sn_context *cx, const char *path)
{
    return sn_rig_import(cx, path, sn_import_defaults());
}

bool sn_rig_write(sn_context *cx, FILE *stream, const sn_rig *rig)
{
    sn_writer writer = {.stream = stream};
    sn_rig_to_json(&writer, NULL, rig);
    return sn_writer_check(cx, &writer, rig->file);
}

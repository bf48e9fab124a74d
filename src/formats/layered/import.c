#include "formats/layered/import.h"

#include "base/file.h"
#include "base/hash.h"
#include "build/recognise/pasting.h"
#include "formats/character/map_json.h"
#include "formats/layered/cursor.h"
#include "formats/layered/readers.h"
#include "formats/layered/zip.h"
#include "formats/sources.h"

enum {
    MOST_WARNINGS = 20
};

static bool is_gimp_file(sn_bytes bytes)
{
    sn_cursor cursor = sn_cursor_over(bytes);
    return sn_take_mark(&cursor, "gimp xcf ");
}

bool sn_is_layered(const char *path, sn_bytes bytes)
{
    return sn_is_psd(bytes) || sn_is_zip(bytes) || is_gimp_file(bytes) ||
           (path && sn_is_folder(path));
}

/* A hidden group hides what is in it, and a hidden layer what is clipped to it. */
static void find_shown(const sn_painting *painting, int group, bool *shows)
{
    bool base_shows = true;
    SN_EACH_PAINTED_CHILD(child, painting, group)
    {
        const sn_painted_layer *layer = &painting->layers.items[child];
        const bool is_base = !layer->is_clipped || child == group + 1;
        shows[child] = shows[group] && !layer->is_hidden && (is_base || base_shows);
        base_shows = is_base ? shows[child] : base_shows;
        find_shown(painting, child, shows);
    }
}

static bool is_in_replacement(const sn_painting *painting, const sn_vocabulary *vocabulary,
                              int layer)
{
    for (; layer > 0; layer = painting->layers.items[layer].parent) {
        if (painting->layers.items[layer].is_hidden) {
            return sn_painted_meaning(painting, vocabulary, layer).variant[0] != '\0';
        }
    }
    return false;
}

/* Hidden layers matter only where a character will show them. */
static bool report_lacks(const sn_painting *painting, const sn_vocabulary *vocabulary,
                         sn_import_options options)
{
    bool *shows = SN_NEW(painting->cx, bool, painting->layers.count);
    if (!shows) {
        return false;
    }
    shows[0] = true;
    find_shown(painting, 0, shows);
    for (int i = 1, warnings = 0; i < painting->layers.count && warnings < MOST_WARNINGS; i++) {
        const sn_painted_layer *layer = &painting->layers.items[i];
        if (!layer->lack ||
            !(shows[i] || (!options.as_static && is_in_replacement(painting, vocabulary, i)))) {
            continue;
        }
        const sn_phrase place = sn_layer_place(layer->name);
        if (!options.skip_unsupported) {
            return sn_fail(painting->cx, painting->file, place.text,
                           "%s, or go on without it with --skip-unsupported", layer->lack);
        }
        sn_warn(painting->cx, painting->file, place.text, "%s", layer->lack);
        warnings++;
    }
    return true;
}

static bool read_painting(sn_context *cx, const char *path, sn_bytes bytes,
                          const sn_vocabulary *vocabulary, sn_rig *rig, sn_painting *painting)
{
    if (is_gimp_file(bytes)) {
        return sn_fail(cx, rig->file, NULL,
                       "GIMP's own format is not supported; export the picture as .ora or .psd");
    }
    const bool is_read =
        !bytes.data ? sn_layer_folder_read(cx, painting, vocabulary, &rig->sources)
                    : (sn_is_psd(bytes) ? sn_psd_read : sn_openraster_read)(painting, bytes) &&
                          sn_sources_add(cx, &rig->sources, path, "painting", bytes, NULL);
    rig->canvas = (sn_box){.max = {painting->canvas.right, painting->canvas.bottom}};
    return is_read && sn_painting_finish(painting);
}

static bool encode(sn_context *cx, sn_picture *picture)
{
    picture->png = sn_png_encode(cx, &picture->image, &picture->png_size);
    if (picture->png) {
        sn_sha256(picture->png, picture->png_size, picture->sha256);
    }
    return picture->png != NULL;
}

bool sn_layered_import(sn_context *cx, const char *path, sn_bytes bytes, sn_import_options options,
                       sn_rig *rig)
{
    SN_SCRATCH(scratch, cx);
    const sn_vocabulary *vocabulary = sn_vocabulary_load(&scratch);
    sn_painting painting;
    sn_cel flat;
    if (!vocabulary || !sn_painting_begin(&scratch, rig->file, &painting) ||
        !read_painting(cx, path, bytes, vocabulary, rig, &painting) ||
        !report_lacks(&painting, vocabulary, options) ||
        !sn_painting_flatten(cx, &painting, 0, painting.canvas, &flat)) {
        return false;
    }
    if (sn_area_is_empty(sn_cel_painted_area(&flat))) {
        sn_warn(cx, rig->file, NULL, "the picture is empty; check that its layers are not hidden");
    }
    sn_part *part = sn_rig_add_lone_part(cx, rig);
    if (!part || !(part->mesh = sn_cel_mesh(cx, &flat, rig))) {
        return false;
    }
    part->mesh->mode = SN_MESH_QUAD;
    rig->pictures->name = "flattened.png";
    return encode(cx, rig->pictures);
}

typedef struct art_maker {
    const sn_painting *painting;
    sn_rig *layer_pictures;
    sn_artwork *artwork;
} art_maker;

/* Layers with no paint are left out, and those that are all off the canvas count as hidden. */
static void add_art(const art_maker *self, int index, int parent)
{
    sn_context *cx = self->painting->cx;
    const sn_painted_layer *painted = &self->painting->layers.items[index];
    sn_artwork *artwork = self->artwork;
    const int own = artwork->layers.count;
    sn_art_layer layer = {.name = painted->name, .parent = parent, .is_hidden = painted->is_hidden};
    if (painted->is_group) {
        sn_node node = sn_node_defaults();
        node.look.opacity = painted->laying.opacity;
        layer.node = SN_COPY(cx, sn_node, &node, 1);
    } else if (!sn_area_is_empty(sn_cel_painted_area(&painted->cel))) {
        layer.mesh = sn_cel_mesh(cx, &painted->cel, self->layer_pictures);
        layer.is_hidden |=
            sn_area_is_empty(sn_area_overlap(painted->cel.area, self->painting->canvas));
    }
    if ((!layer.node && !layer.mesh) || !SN_PUSH(cx, &artwork->layers, layer)) {
        return;
    }
    SN_EACH_PAINTED_CHILD(child, self->painting, index)
    {
        if (painted->is_group) {
            add_art(self, child, own);
        }
    }
    artwork->layers.items[own].end = artwork->layers.count;
    artwork->layers.count -= painted->is_group && own > 0 && artwork->layers.count == own + 1;
}

bool sn_layered_read_art(sn_context *cx, sn_context *scratch, const char *path, sn_bytes bytes,
                         sn_import_options options, sn_rig *rig, sn_artwork *artwork)
{
    const sn_vocabulary *vocabulary = sn_vocabulary_load(scratch);
    sn_rig *layer_pictures = SN_NEW(scratch, sn_rig, 1);
    sn_painting painting;
    if (sn_failed(cx) || !sn_painting_begin(scratch, rig->file, &painting) ||
        !read_painting(cx, path, bytes, vocabulary, rig, &painting) ||
        !report_lacks(&painting, vocabulary, options) ||
        !sn_painting_loosen(&painting, vocabulary)) {
        return false;
    }
    *layer_pictures = (sn_rig){.file = rig->file, .canvas = rig->canvas};
    *artwork = (sn_artwork){layer_pictures, .pasted = rig, .is_unordered = painting.is_unordered};
    add_art(&(art_maker){&painting, layer_pictures, artwork}, 0, -1);
    return !sn_failed(cx);
}

bool sn_layered_keep_pictures(sn_context *cx, sn_rig *rig)
{
    SN_SCRATCH(scratch, cx);
    sn_picture *kept = SN_NEW(cx, sn_picture, rig->picture_count);
    int *places = SN_NEW(&scratch, int, rig->picture_count); /* from 1 */
    int count = 0;
    for (int i = 0; i < rig->part_count && !sn_failed(cx); i++) {
        sn_part *part = &rig->parts[i];
        if (!part->mesh || !(part->mesh = SN_COPY(cx, sn_mesh, part->mesh, 1))) {
            continue;
        }
        int *place = &places[part->mesh->picture];
        if (*place == 0) {
            kept[count] = rig->pictures[part->mesh->picture];
            kept[count].name = sn_format(cx, "%s.png", part->name);
            encode(cx, &kept[count]);
            *place = ++count;
        }
        part->mesh->picture = *place - 1;
    }
    rig->pictures = kept;
    rig->picture_count = count;
    return !sn_failed(cx);
}

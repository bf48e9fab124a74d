#include "formats/rig/svg_part.h"

#include <string.h>

#include "base/file.h"
#include "formats/file_kind.h"
#include "formats/picture/pictures.h"
#include "formats/rig/rig_json.h"
#include "formats/sources.h"

bool sn_part_names_svg(sn_json part)
{
    const char *name = cJSON_GetStringValue(sn_json_get(part, "image").node);
    return name && sn_word_index("svg svgz", sn_extension(name)) >= 0;
}

/* Drops all but the named nodes and the groups round them, whose opacity and clips still apply. */
static bool keep_named(sn_node *node, const char *name)
{
    if (node->name && strcmp(node->name, name) == 0) {
        return true;
    }
    int kept = 0;
    for (int i = 0; i < node->child_count; i++) {
        if (keep_named(&node->children[i], name)) {
            node->children[kept++] = node->children[i];
        }
    }
    node->child_count = kept;
    return kept > 0;
}

static sn_phrase id_hint(const svg_document *document, const char *wanted)
{
    sn_suggestion nearest = {.wanted = wanted};
    for (int i = 0; i < document->by_id.count; i++) {
        if (strcmp(document->by_id.items[i]->id, wanted) != 0) {
            sn_suggest(&nearest, document->by_id.items[i]->id);
        }
    }
    return sn_suggestion_hint(&nearest);
}

typedef struct adoption {
    sn_context *cx;
    const sn_rig *from;
    sn_rig *into;
    sn_affine placement;
} adoption;

/* Pictures inside different files may have the same name, so they go by their hash. */
static void adopt_paint(const adoption *self, sn_paint *paint)
{
    paint->space = sn_compose(self->placement, paint->space);
    if (paint->kind != SN_PAINT_PICTURE) {
        return;
    }
    const sn_picture *picture = &self->from->pictures[paint->picture];
    const sn_phrase name = sn_phrase_of("%.16s.png", picture->sha256);
    paint->picture = SN_FIND(self->into->pictures, self->into->picture_count, name.text);
    if (paint->picture < 0) {
        const sn_bytes png = {(uint8_t *)picture->png, picture->png_size};
        paint->picture = sn_picture_add(self->cx, self->into, name.text, picture->path, png);
    }
}

static void adopt_node(const adoption *self, sn_node *node)
{
    for (int i = 0; i < node->outline_count; i++) {
        sn_vec2 *points = (sn_vec2 *)node->outlines[i].vertices;
        for (int k = 0; k < 3 * node->outlines[i].vertex_count; k++) {
            points[k] = sn_apply(self->placement, points[k]);
        }
    }
    adopt_paint(self, &node->fill);
    adopt_paint(self, &node->stroke.paint);
    node->stroke.pen = sn_compose(self->placement, node->stroke.pen);
    node->stroke.pen.x = node->stroke.pen.y = 0;
    for (int i = 0; i < node->child_count; i++) {
        adopt_node(self, &node->children[i]);
    }
    if (node->clip) {
        adopt_node(self, node->clip);
    }
}

static bool open_file(sn_json image, sn_svg_shelf *shelf, sn_rig *rig, sn_svg_file *file)
{
    sn_context *cx = sn_json_context(image);
    const char *path = sn_picture_locate(cx, image.document->file, image.node->valuestring);
    if (!path) {
        return false;
    }
    const int known = SN_FIND(shelf->files.items, shelf->files.count, path);
    if (known >= 0) {
        *file = shelf->files.items[known];
        return true;
    }
    if (!sn_is_regular_file(path)) {
        return sn_json_fail(
            image, "the drawing %s is missing; give its path from the folder of the rig's file",
            path);
    }
    const sn_bytes bytes =
        sn_read_file_of_kind(shelf->scratch, path, "an SVG drawing", SN_FILE_DRAWING);
    return (bytes.data && sn_svg_open(cx, shelf->scratch, path, path, bytes, &rig->sources, file) &&
            SN_PUSH(shelf->scratch, &shelf->files, *file)) ||
           sn_fail_within(cx, image.document->file, sn_json_place(image).text);
}

sn_drawing *sn_svg_part_read(sn_json part, sn_svg_shelf *shelf, sn_rig *rig)
{
    sn_context *cx = sn_json_context(part);
    const sn_json image = sn_json_get(part, "image");
    const sn_json element = sn_json_get(part, "element");
    const char *name = sn_json_text(element, NULL);
    sn_mesh place = sn_mesh_defaults();
    sn_svg_file file = {0};
    if (!sn_placement_read(part, &place) || !open_file(image, shelf, rig, &file)) {
        return NULL;
    }
    sn_rig imported = {.file = file.path};
    if (!sn_svg_draw(cx, &file, name, shelf->options, &imported) || !imported.parts) {
        sn_fail_within(cx, image.document->file, sn_json_place(image).text);
        return NULL;
    }
    sn_drawing *drawing = imported.parts[0].drawing;
    if (name && !keep_named(&drawing->root, name)) {
        sn_json_fail(element, "%s shows no element with the id \"%s\"; %s", imported.file, name,
                     id_hint(file.document, name).text);
        return NULL;
    }
    adopt_node(&(adoption){cx, &imported, rig, sn_mesh_placement(&place)}, &drawing->root);
    return sn_sources_merge(cx, &rig->sources, &imported.sources) ? drawing : NULL;
}

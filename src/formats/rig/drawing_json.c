/* A list of items has its first on top. A run of paths and the styles after it make one shape. */
#include "formats/rig/drawing_json.h"

#include "base/memory.h"

typedef enum item_type {
    ITEM_FILL,
    ITEM_STROKE,
    ITEM_TRIM,
    ITEM_PUCKER,
    ITEM_PATH,
    ITEM_GROUP
} item_type;

static const char ITEM_WORDS[] = "fill stroke trim puckerBloat path group";

typedef bool style_reader(sn_json json, const sn_drawing_reader *reader, sn_node *node);
static style_reader *const STYLE_READERS[] = {sn_fill_read, sn_stroke_read, sn_trim_read,
                                              sn_pucker_read};

static bool read_group(sn_json json, const sn_drawing_reader *reader, sn_node *node);

static item_type type_of(sn_json item)
{
    return (item_type)sn_json_word(sn_json_require(sn_json_get(item, "type")), ITEM_WORDS,
                                   ITEM_GROUP);
}

/* Reads the shape that starts at `item`, and returns the item after it. */
static sn_json read_shape(sn_json item, const sn_drawing_reader *reader, sn_node *node)
{
    sn_context *cx = sn_json_context(item);
    SN_LIST(sn_outline) outlines = {0};
    if (type_of(item) != ITEM_PATH) {
        sn_json_fail(
            item, "this style has no path; list it after the paths that it is for, in their group");
    }
    node->name = sn_json_text(sn_json_get(item, "name"), NULL);
    for (; item.node && !sn_failed(cx) && type_of(item) == ITEM_PATH; item = sn_json_next(item)) {
        sn_outline outline;
        if (sn_json_object(item, SN_PATH_KEYS) && sn_outline_read(item, reader->rig, &outline)) {
            (void)SN_PUSH(cx, &outlines, outline);
        }
    }
    node->outlines = outlines.items;
    node->outline_count = outlines.count;

    bool seen[ITEM_PATH] = {false};
    for (; item.node && !sn_failed(cx) && type_of(item) < ITEM_PATH; item = sn_json_next(item)) {
        const item_type type = type_of(item);
        if (seen[type]) {
            sn_json_fail(
                item,
                "the shape already has a style of this type; repeat the path for a second one");
        }
        seen[type] = true;
        node->stroke_behind |= type == ITEM_STROKE && seen[ITEM_FILL];
        STYLE_READERS[type](item, reader, node);
    }
    if (!seen[ITEM_FILL] && !seen[ITEM_STROKE]) {
        node->fill.kind = SN_PAINT_COLOR;
    }
    return item;
}

static bool read_items(sn_json list, const sn_drawing_reader *reader, sn_node *node)
{
    sn_context *cx = sn_json_context(list);
    SN_LIST(sn_node) children = {0};
    bool has_groups = false;
    sn_json_array(sn_json_require(list), 4 * SN_MAX_NODES);
    for (sn_json item = sn_json_first(list); item.node && !sn_failed(cx);) {
        sn_node child = sn_node_defaults();
        if (type_of(item) == ITEM_GROUP) {
            has_groups = true;
            sn_json_object(item, "type name items opacity clip");
            read_group(item, reader, &child);
            child.name = sn_json_text(sn_json_get(item, "name"), child.name);
            item = sn_json_next(item);
        } else {
            item = read_shape(item, reader, &child);
        }
        (void)SN_PUSH(cx, &children, child);
    }
    if (children.count == 1 && !has_groups) {
        *node = children.items[0];
        return !sn_failed(cx);
    }
    node->children = SN_NEW(cx, sn_node, children.count);
    for (int i = children.count - 1; node->children && i >= 0; i--) {
        node->children[node->child_count++] = children.items[i];
    }
    return !sn_failed(cx);
}

static bool read_group(sn_json json, const sn_drawing_reader *reader, sn_node *node)
{
    *node = sn_node_defaults();
    if (!read_items(sn_json_get(json, "items"), reader, node)) {
        return false;
    }

    const sn_json clip = sn_json_get(json, "clip");
    if (sn_json_has(clip) && sn_json_object(clip, "type name items opacity clip")) {
        node->clip = SN_NEW(sn_json_context(json), sn_node, 1);
        if (!node->clip || !read_group(clip, reader, node->clip)) {
            return false;
        }
    }
    return sn_look_read(sn_json_get(json, "opacity"), reader->rig, SN_LOOK_OPACITY, node) &&
           !sn_json_failed(json);
}

sn_drawing *sn_drawing_read(sn_json part, const sn_drawing_reader *reader)
{
    sn_drawing *drawing = SN_NEW(sn_json_context(part), sn_drawing, 1);
    return drawing && read_group(part, reader, &drawing->root) ? drawing : NULL;
}

static void write_members(sn_writer *writer, const sn_rig *rig, const sn_node *node);

static void write_group(sn_writer *writer, const char *key, const sn_rig *rig, const sn_node *node)
{
    sn_write_object(writer, key, SN_LINES);
    sn_write_text(writer, "type", "group");
    sn_write_text(writer, "name", node->name);
    write_members(writer, rig, node);
    sn_write_object_end(writer);
}

static void write_members(sn_writer *writer, const sn_rig *rig, const sn_node *node)
{
    if (node->look.opacity != 1 || node->look_tracks[SN_LOOK_OPACITY]) {
        sn_look_write(writer, "opacity", SN_LOOK_OPACITY, node);
    }
    if (node->clip) {
        write_group(writer, "clip", rig, node->clip);
    }
    sn_write_array(writer, "items", SN_LINES);
    for (int i = node->child_count - 1; i >= 0; i--) {
        write_group(writer, NULL, rig, &node->children[i]);
    }
    for (int i = 0; i < node->outline_count; i++) {
        sn_outline_write(writer, &node->outlines[i]);
    }
    if (node->outline_count > 0) {
        sn_styles_write(writer, rig, node);
    }
    sn_write_array_end(writer);
}

void sn_drawing_write(sn_writer *writer, const sn_rig *rig, const sn_drawing *drawing)
{
    /* The root has no member for a name, so a named one goes inside a plain group. */
    sn_node root = drawing->root;
    sn_node wrapper = sn_node_defaults();
    wrapper.children = &root;
    wrapper.child_count = 1;
    write_members(writer, rig, root.name ? &wrapper : &root);
}

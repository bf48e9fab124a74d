/* The file: its layers, top first, and the assets that they name.
 *
 * Clips and pictures exist only for whole layers, so a part that has them is a precomposition, as
 * is one with several slots. A clip of one outline is a mask, and any other a matte. */
#include "base/base64.h"
#include "formats/export/lottie/plan.h"
#include "formats/export/notes.h"

typedef enum layer_type {
    LAYER_PRECOMPOSITION = 0,
    LAYER_IMAGE = 2,
    LAYER_NULL = 3,
    LAYER_SHAPE = 4,
} layer_type;

typedef enum matte_role {
    UNMATTED,
    IS_MATTE, /* of the next layer */
    HAS_MATTE,
} matte_role;

typedef struct layer {
    const char *name;
    int parent;                           /* a layer's number, or 0 */
    const sn_lottie_transform *transform; /* or NULL */
    const sn_lottie_track *opacity;       /* or NULL */
    matte_role matte;
    const sn_lottie_path *mask; /* or NULL */
} layer;

/* A precomposition that is yet to be written. */
typedef struct nest {
    int part;
    const sn_node *node; /* NULL for a cropped picture */
    bool is_whole;       /* with the node's own clip and opacity */
} nest;

typedef struct composer {
    sn_lottie_out out;
    sn_context *cx;
    int part; /* in hand */
    int layer_count;
    double end;
    SN_LIST(nest) nests;
    int *part_nests; /* per part: its index in `nests` plus 1, or 0 */
    bool *uses_picture;
} composer;

static void begin_layer(composer *self, layer_type type, layer made)
{
    sn_writer *writer = &self->out.writer;
    sn_write_object(writer, NULL, SN_INLINE);
    sn_write_number(writer, "ty", type);
    sn_write_text(writer, "nm", made.name);
    sn_write_number(writer, "ind", ++self->layer_count);
    sn_write_unless(writer, "parent", made.parent, 0);
    sn_write_number(writer, "ip", 0);
    sn_write_number(writer, "op", self->end);
    sn_write_number(writer, "st", 0);
    sn_write_number(writer, "sr", 1);
    sn_write_unless(writer, "td", made.matte == IS_MATTE, 0);
    sn_write_unless(writer, "tt", made.matte == HAS_MATTE, 0);
    sn_write_object(writer, "ks", SN_INLINE);
    sn_lottie_transform_write(writer, made.transform, made.opacity);
    sn_write_object_end(writer);
    if (!made.mask) {
        return;
    }
    sn_write_flag(writer, "hasMask", true);
    sn_write_array(writer, "masksProperties", SN_INLINE);
    sn_write_object(writer, NULL, SN_INLINE);
    sn_write_text(writer, "mode", "a");
    sn_write_flag(writer, "inv", false);
    sn_lottie_write_path(&self->out, "pt", made.mask);
    sn_lottie_write_constant(writer, "o", 100);
    sn_lottie_write_constant(writer, "x", 0);
    sn_write_object_end(writer);
    sn_write_array_end(writer);
}

static void begin_shapes(composer *self, layer made)
{
    begin_layer(self, LAYER_SHAPE, made);
    sn_write_array(&self->out.writer, "shapes", SN_INLINE);
}

static void end_shapes(composer *self)
{
    sn_write_array_end(&self->out.writer);
    sn_write_object_end(&self->out.writer);
}

static void write_image_layer(composer *self, layer made, int picture)
{
    self->uses_picture[picture] = true;
    begin_layer(self, LAYER_IMAGE, made);
    sn_write_text(&self->out.writer, "refId", sn_phrase_of("picture%d", picture).text);
    sn_write_object_end(&self->out.writer);
}

static int add_nest(composer *self, const sn_node *node, bool is_whole)
{
    SN_PUSH(self->cx, &self->nests, (nest){self->part, node, is_whole});
    return self->nests.count - 1;
}

static void write_nest_layer(composer *self, layer made, int index)
{
    const sn_vec2 size = sn_lottie_part_size(self->out.lottie, self->part);
    begin_layer(self, LAYER_PRECOMPOSITION, made);
    sn_write_text(&self->out.writer, "refId", sn_phrase_of("group%d", index).text);
    sn_write_number(&self->out.writer, "w", size.x);
    sn_write_number(&self->out.writer, "h", size.y);
    sn_write_object_end(&self->out.writer);
}

static bool is_picture(const sn_lottie_mark *mark)
{
    return mark->shows && mark->paint->kind == SN_PAINT_PICTURE;
}

static bool is_plain(const composer *self, const sn_node *node);

/* Whether one shape layer can hold all that is in the node. */
static bool is_plain_inside(const composer *self, const sn_node *node)
{
    const sn_lottie_mark *marks = self->out.plans[node->index].marks;
    bool plain = !is_picture(&marks[SN_MARK_FILL]) && !is_picture(&marks[SN_MARK_STROKE]);
    for (int i = 0; i < node->child_count && plain; i++) {
        plain = is_plain(self, &node->children[i]);
    }
    return plain;
}

static bool is_plain(const composer *self, const sn_node *node)
{
    return !self->out.plans[node->index].shows || (!node->clip && is_plain_inside(self, node));
}

/* One layer for a node, leaving out its clip. */
static void write_unclipped(composer *self, const sn_node *node, layer made)
{
    if (is_plain_inside(self, node)) {
        begin_shapes(self, made);
        sn_lottie_write_group(&self->out, node);
        end_shapes(self);
    } else {
        made.opacity = &self->out.plans[node->index].opacity;
        write_nest_layer(self, made, add_nest(self, node, false));
    }
}

/* The one closed outline that a clip comes down to, or NULL. */
static const sn_lottie_path *mask_of(const composer *self, const sn_node *clip)
{
    const sn_node *shape = sn_lone_clip_shape(clip);
    if (!shape || shape->outline_count != 1 || shape->even_odd) {
        return NULL;
    }
    const sn_lottie_path *path = self->out.plans[shape->index].marks[SN_MARK_FILL].paths;
    return path->outline.closed ? path : NULL;
}

static void write_whole(composer *self, const sn_node *node)
{
    layer made = {.name = node->name, .mask = node->clip ? mask_of(self, node->clip) : NULL};
    if (node->clip && !made.mask) {
        const layer matte = {.name = "clip", .matte = IS_MATTE};
        if (node->clip->clip) {
            write_nest_layer(self, matte, add_nest(self, node->clip, true));
        } else {
            write_unclipped(self, node->clip, matte);
        }
        made.matte = HAS_MATTE;
    }
    write_unclipped(self, node, made);
}

static void write_mark_layers(composer *self, const sn_node *node, const sn_lottie_mark *mark)
{
    begin_shapes(self, (layer){.matte = is_picture(mark) ? IS_MATTE : UNMATTED});
    sn_lottie_write_mark(&self->out, node, mark);
    end_shapes(self);
    if (is_picture(mark)) {
        write_image_layer(self, (layer){.transform = &mark->picture, .matte = HAS_MATTE},
                          mark->paint->picture);
    }
}

static void write_inside(composer *self, const sn_node *node)
{
    for (int i = node->child_count - 1; i >= 0;) {
        if (!self->out.plans[node->children[i].index].shows) {
            i--;
        } else if (!is_plain(self, &node->children[i])) {
            write_whole(self, &node->children[i--]);
        } else {
            begin_shapes(self, (layer){0});
            while (i >= 0 && is_plain(self, &node->children[i])) {
                sn_lottie_write_group(&self->out, &node->children[i--]);
            }
            end_shapes(self);
        }
    }
    for (int depth = 0; depth < 2; depth++) {
        const sn_lottie_mark *marks = self->out.plans[node->index].marks;
        if (marks[sn_lottie_kind_at(node, depth)].shows) {
            write_mark_layers(self, node, &marks[sn_lottie_kind_at(node, depth)]);
        }
    }
}

static const sn_part *take_part(composer *self, int part)
{
    self->part = part;
    self->out.plans = self->out.lottie->parts[part].nodes;
    return &self->out.lottie->rig->parts[part];
}

static int slot_count_of(const sn_lottie *lottie, int part)
{
    int count = 0;
    for (int i = 0; i < lottie->slots.count; i++) {
        count += lottie->slots.items[i].is_used && lottie->slots.items[i].part == part;
    }
    return count;
}

static void write_slot(composer *self, const sn_lottie_slot *slot, int parent)
{
    const sn_lottie *lottie = self->out.lottie;
    const sn_part *art = take_part(self, slot->part);
    const layer made = {.name = art->name,
                        .parent = parent,
                        .transform = &lottie->parts[slot->part].transform,
                        .opacity = &slot->opacity};
    const sn_node *root = art->mesh ? NULL : &art->drawing->root;
    if (art->mesh && art->mesh->mode != SN_MESH_EXPLICIT) {
        write_image_layer(self, made, art->mesh->picture);
    } else if (root && is_plain(self, root) && slot_count_of(lottie, slot->part) == 1) {
        write_unclipped(self, root, made);
    } else {
        int *shared = &self->part_nests[slot->part];
        *shared = *shared > 0 ? *shared : add_nest(self, root, true) + 1;
        write_nest_layer(self, made, *shared - 1);
    }
}

/* The bones come first, so that their numbers are known to the parts. */
static void write_layers(composer *self)
{
    const sn_lottie *lottie = self->out.lottie;
    int *numbers = SN_NEW(self->cx, int, lottie->rig->bone_count);
    sn_write_array(&self->out.writer, "layers", SN_LINES);
    for (int i = 0; numbers && i < lottie->rig->bone_count; i++) {
        const sn_lottie_bone *bone = &lottie->bones[i];
        if (bone->is_used) {
            begin_layer(self, LAYER_NULL,
                        (layer){.name = lottie->rig->bones[i].name,
                                .parent = bone->parent < 0 ? 0 : numbers[bone->parent],
                                .transform = &bone->transform});
            sn_write_object_end(&self->out.writer);
            numbers[i] = self->layer_count;
        }
    }
    for (int i = lottie->slots.count - 1; numbers && i >= 0; i--) {
        const sn_lottie_slot *slot = &lottie->slots.items[i];
        const int bone = lottie->parts[slot->part].bone;
        if (slot->is_used) {
            write_slot(self, slot, bone < 0 ? 0 : numbers[bone]);
        }
    }
    sn_write_array_end(&self->out.writer);
}

static void write_nest(composer *self, int index)
{
    const nest made = self->nests.items[index];
    const sn_part *art = take_part(self, made.part);
    sn_write_object(&self->out.writer, NULL, SN_LINES);
    sn_write_text(&self->out.writer, "id", sn_phrase_of("group%d", index).text);
    sn_write_array(&self->out.writer, "layers", SN_LINES);
    if (!made.node) {
        begin_shapes(self, (layer){.name = "mesh", .matte = IS_MATTE});
        sn_lottie_write_triangles(&self->out, art->mesh);
        end_shapes(self);
        write_image_layer(self, (layer){.matte = HAS_MATTE}, art->mesh->picture);
    } else if (made.is_whole) {
        write_whole(self, made.node);
    } else {
        write_inside(self, made.node);
    }
    sn_write_array_end(&self->out.writer);
    sn_write_object_end(&self->out.writer);
}

static void write_picture(composer *self, int index)
{
    SN_SCRATCH(scratch, self->cx);
    sn_writer *writer = &self->out.writer;
    const sn_picture *picture = &self->out.lottie->rig->pictures[index];
    char *digits = SN_NEW(&scratch, char, (picture->png_size + 2) / 3 * 4 + 1);
    if (!digits) {
        return;
    }
    sn_base64_encode(digits, picture->png, picture->png_size);
    sn_write_object(writer, NULL, SN_INLINE);
    sn_write_text(writer, "id", sn_phrase_of("picture%d", index).text);
    sn_write_number(writer, "w", picture->image.width);
    sn_write_number(writer, "h", picture->image.height);
    sn_write_number(writer, "e", 1);
    sn_write_text(writer, "u", "");
    sn_write_text(writer, "p", sn_format(&scratch, "data:image/png;base64,%s", digits));
    sn_write_object_end(writer);
}

static void write_assets(composer *self)
{
    sn_write_array(&self->out.writer, "assets", SN_LINES);
    for (int i = 0; i < self->nests.count; i++) {
        write_nest(self, i);
    }
    for (int i = 0; i < self->out.lottie->rig->picture_count; i++) {
        if (self->uses_picture[i]) {
            write_picture(self, i);
        }
    }
    sn_write_array_end(&self->out.writer);
}

/* A loop's last frame is its first again, so it takes no time. */
static double duration_of(const sn_lottie *lottie, int index)
{
    const sn_animation *animation = &lottie->reel->animations[index];
    return animation->loop && animation->frame_count > 1
               ? (animation->frame_count - 1) * (lottie->rate / animation->rate)
               : lottie->starts[index + 1] - lottie->starts[index];
}

static void write_markers(sn_writer *writer, const sn_lottie *lottie)
{
    sn_write_array(writer, "markers", SN_LINES);
    for (int i = 0; i < lottie->reel->animation_count; i++) {
        sn_write_object(writer, NULL, SN_INLINE);
        sn_write_text(writer, "cm", lottie->reel->animations[i].name);
        sn_write_number(writer, "tm", lottie->starts[i]);
        sn_write_rounded(writer, "dr", duration_of(lottie, i), 3);
        sn_write_object_end(writer);
    }
    sn_write_array_end(writer);
}

static void write_header(composer *self)
{
    sn_writer *writer = &self->out.writer;
    const sn_lottie *lottie = self->out.lottie;
    const sn_vec2 size = sn_scale(sn_box_size(lottie->view), lottie->density);
    const int last = lottie->reel->animation_count - 1;
    sn_write_text(writer, "v", "5.7.0");
    sn_write_number(writer, "fr", lottie->rate);
    sn_write_number(writer, "ip", 0);
    sn_write_rounded(writer, "op", last < 0 ? 1 : lottie->starts[last] + duration_of(lottie, last),
                     3);
    sn_write_number(writer, "w", round(size.x));
    sn_write_number(writer, "h", round(size.y));
    sn_write_number(writer, "ddd", 0);
    sn_write_object(writer, "meta", SN_LINES);
    sn_write_text(writer, "g", SN_GENERATOR);
    sn_write_text(writer, "d", sn_licence_notes(self->cx, &lottie->reel->sources));
    sn_write_box(writer, "view", lottie->view);
    sn_write_object_end(writer);
    write_markers(writer, lottie);
}

bool sn_lottie_write(FILE *stream, const sn_lottie *lottie, sn_figure *measured)
{
    SN_SCRATCH(scratch, lottie->cx);
    composer self = {
        .out = {.writer.stream = stream, .lottie = lottie},
        .cx = &scratch,
        .end = sn_max(lottie->starts[lottie->reel->animation_count], 1),
        .part_nests = SN_NEW(&scratch, int, lottie->rig->part_count),
        .uses_picture = SN_NEW(&scratch, bool, lottie->rig->picture_count),
    };
    if (!self.part_nests || !self.uses_picture) {
        return false;
    }
    sn_write_object(&self.out.writer, NULL, SN_LINES);
    write_header(&self);
    write_layers(&self);
    write_assets(&self);
    sn_write_object_end(&self.out.writer);
    sn_figure_number(measured, "layers", self.layer_count);
    sn_figure_number(measured, "paths", lottie->path_count);
    sn_figure_number(measured, "path_keys", self.out.path_keys);
    return !sn_failed(&scratch);
}

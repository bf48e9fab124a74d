#include "formats/rig/deformers_json.h"

#include "base/memory.h"
#include "formats/rig/rig_json.h"
#include "sinew/limits.h"

static const char KIND_WORDS[] = "bend push stretch warp squash pins skin";

static const struct {
    const char *name, *keys;
} KINDS[] = {
    {"bend", "type id mix from to angle falloff min max"},
    {"push", "type id mix center radius offset"},
    {"stretch", "type id mix from to factor"},
    {"warp", "type id mix grid region offsets"},
    {"squash", "type id mix anchor axis factor"},
    {"pins", "type id mix pins stiffnessRegions spacing"},
    {"skin", "type id mix bones weights"},
};

static const sn_vec2 ZERO = {0, 0};

static sn_json required(sn_json json, const char *key)
{
    return sn_json_require(sn_json_get(json, key));
}

static sn_band read_band(sn_json json)
{
    sn_band band = {.from = sn_json_point(required(json, "from"), ZERO)};
    band.to = sn_json_point(required(json, "to"), ZERO);
    if (sn_distance(band.from, band.to) < 1 / SN_MAX_MAGNITUDE) {
        sn_json_fail(json, "the band has no length; move \"to\" away from \"from\"");
    }
    return band;
}

static void read_positive(sn_json json, const sn_rig *rig, sn_channel *channel)
{
    if (cJSON_IsNumber(json.node)) {
        sn_json_positive(json, 1);
    }
    sn_rig_number_read(json, rig, 1, channel);
}

static void read_bend(sn_json json, const sn_rig *rig, sn_bend *bend)
{
    bend->band = read_band(json);
    sn_rig_number_read(sn_json_get(json, "angle"), rig, 0, &bend->angle);
    bend->falloff = sn_json_within(sn_json_get(json, "falloff"), 0, 0, 1);
    bend->min = sn_json_number(sn_json_get(json, "min"), -INFINITY);
    bend->max = sn_json_within(sn_json_get(json, "max"), INFINITY, bend->min, INFINITY);
}

/* A picture whole, so that it is the same before and after meshing. */
static sn_box extent_of(const sn_rig *rig, const sn_part *part)
{
    if (part->drawing) {
        return sn_drawing_bounds(part->drawing, part->points, NULL, SN_IDENTITY);
    }
    const sn_image *image = &rig->pictures[part->mesh->picture].image;
    const sn_affine placement = sn_mesh_placement(part->mesh);
    return (sn_box){sn_origin(placement),
                    sn_apply(placement, (sn_vec2){image->width, image->height})};
}

static bool check_corner_count(sn_json list, int corners)
{
    const int count = sn_json_array(list, SN_MAX_POINTS);
    return count == corners ||
           sn_json_fail(list,
                        "%d offsets for %d corners; give (columns + 1) x (rows + 1) of them, row "
                        "by row",
                        count, corners);
}

static void read_pairs(sn_json list, double *value, int width)
{
    check_corner_count(list, width / 2);
    SN_JSON_EACH (item, list) {
        sn_json_numbers(item, value, 2);
        value += 2;
    }
}

static void write_pairs(sn_writer *writer, const char *key, const double *value, int width)
{
    sn_write_array(writer, key, SN_INLINE);
    for (int i = 0; i < width; i += 2) {
        sn_write_numbers(writer, NULL, value + i, 2);
    }
    sn_write_array_end(writer);
}

static const sn_value_syntax PAIRS = {read_pairs, write_pairs};

/* A list has a channel for each corner; an object keys the whole lattice. */
static void read_offsets(sn_json json, const sn_rig *rig, sn_warp *warp)
{
    const int corners = sn_warp_corner_count(warp);
    const bool is_whole = cJSON_IsObject(json.node);
    warp->offsets = SN_NEW(sn_json_context(json), sn_channel, is_whole ? 1 : corners);
    if (sn_json_failed(json)) {
        return;
    }
    if (is_whole) {
        warp->channel_count = 1;
        sn_channel_read_as(json, &PAIRS, 2 * corners, NULL, warp->offsets);
        sn_channel_bind(json, rig, warp->offsets);
    } else if (check_corner_count(json, corners)) {
        SN_JSON_EACH (item, json) {
            sn_rig_point_read(item, rig, ZERO, &warp->offsets[warp->channel_count++]);
        }
    }
}

static void read_warp(sn_json json, const sn_rig *rig, const sn_part *part, sn_warp *warp)
{
    sn_grid_read(required(json, "grid"), SN_MAX_WARP_CELLS, &warp->columns, &warp->rows);
    const sn_json region = sn_json_get(json, "region");
    const sn_box extent = extent_of(rig, part);
    double box[] = {extent.min.x, extent.min.y, sn_box_size(extent).x, sn_box_size(extent).y};
    if (sn_json_has(region)) {
        sn_json_numbers(region, box, SN_COUNT(box));
    }
    warp->corner = (sn_vec2){box[0], box[1]};
    warp->size = (sn_vec2){box[2], box[3]};
    if (!(warp->size.x > 0 && warp->size.y > 0)) {
        sn_json_fail(region, "the lattice has no area; give [x, y, width, height]");
    }
    read_offsets(required(json, "offsets"), rig, warp);
}

/* It stands on the middle of its lower edge unless told otherwise. */
static void read_squash(sn_json json, const sn_rig *rig, const sn_part *part, sn_squash *squash)
{
    const sn_box box = extent_of(rig, part);
    const sn_vec2 foot = {(box.min.x + box.max.x) / 2, box.max.y};
    sn_rig_point_read(sn_json_get(json, "anchor"), rig, sn_box_is_empty(box) ? ZERO : foot,
                      &squash->anchor);
    sn_rig_number_read(sn_json_get(json, "axis"), rig, 90, &squash->axis);
    read_positive(required(json, "factor"), rig, &squash->factor);
}

static void read_fields(sn_json json, sn_json part_json, const sn_rig *rig, const sn_part *part,
                        sn_deformer *deformer)
{
    switch (deformer->kind) {
    case SN_DEFORMER_BEND:
        read_bend(json, rig, &deformer->bend);
        break;
    case SN_DEFORMER_PUSH:
        sn_rig_point_read(required(json, "center"), rig, ZERO, &deformer->push.center);
        read_positive(required(json, "radius"), rig, &deformer->push.radius);
        sn_rig_point_read(required(json, "offset"), rig, ZERO, &deformer->push.offset);
        break;
    case SN_DEFORMER_STRETCH:
        deformer->stretch.band = read_band(json);
        read_positive(required(json, "factor"), rig, &deformer->stretch.factor);
        break;
    case SN_DEFORMER_WARP:
        read_warp(json, rig, part, &deformer->warp);
        break;
    case SN_DEFORMER_SQUASH:
        read_squash(json, rig, part, &deformer->squash);
        break;
    case SN_DEFORMER_PINS:
        sn_pins_read(json, rig, &deformer->pins);
        break;
    case SN_DEFORMER_SKIN:
        sn_skinning_read(part_json, rig, part, &deformer->skin);
        break;
    }
}

static void read_deformer(sn_json json, sn_json part_json, const sn_rig *rig, sn_part *part)
{
    sn_deformer *deformer = &part->deformers[part->deformer_count];
    deformer->kind = (sn_deformer_kind)sn_json_word(required(json, "type"), KIND_WORDS, 0);
    if (sn_json_failed(json) || !sn_json_object(json, KINDS[deformer->kind].keys)) {
        return;
    }
    if (sn_part_skinning(part)) {
        sn_json_fail(json, "a deformer follows the skin; make the skin the last in the list");
    }
    const sn_json id = sn_json_get(json, "id");
    deformer->name = sn_json_has(id) ? sn_json_name(id) : "";
    if (sn_json_has(id) && SN_FIND(part->deformers, part->deformer_count, deformer->name) >= 0) {
        sn_json_fail(id, "two deformers have the id \"%s\"; rename one", deformer->name);
    }
    const sn_json mix = sn_json_get(json, "mix");
    if (cJSON_IsNumber(mix.node)) {
        sn_json_within(mix, 1, 0, 1);
    }
    sn_rig_number_read(mix, rig, 1, &deformer->mix);
    read_fields(json, part_json, rig, part, deformer);
    part->deformer_count++;
}

bool sn_deformers_read(sn_json json, const sn_rig *rig, sn_part *part)
{
    sn_context *cx = sn_json_context(json);
    const sn_json list = sn_json_get(json, "deformers");
    const int count = sn_json_array(list, SN_MAX_DEFORMERS);
    part->deformers = SN_NEW(cx, sn_deformer, count);
    SN_JSON_EACH (item, list) {
        read_deformer(item, json, rig, part);
    }
    if (sn_failed(cx) || count == 0) {
        return !sn_failed(cx);
    }
    if (part->mesh && part->mesh->mode == SN_MESH_QUAD && sn_part_bends(part)) {
        return sn_json_fail(list,
                            "a quad cannot bend; give the mesh a \"grid\", or remove its mode");
    }
    return !part->drawing || sn_part_lay_out(cx, rig, part);
}

static void write_band(sn_writer *writer, sn_band band)
{
    sn_write_point(writer, "from", band.from);
    sn_write_point(writer, "to", band.to);
}

static void write_warp(sn_writer *writer, const sn_warp *warp)
{
    sn_write_integers(writer, "grid", (const int[]){warp->columns, warp->rows}, 2);
    sn_write_numbers(writer, "region",
                     (const double[]){warp->corner.x, warp->corner.y, warp->size.x, warp->size.y},
                     4);
    if (warp->channel_count == 1) {
        sn_channel_write_as(writer, "offsets", &PAIRS, warp->offsets);
        return;
    }
    sn_write_array(writer, "offsets", SN_INLINE);
    for (int i = 0; i < warp->channel_count; i++) {
        sn_channel_write(writer, NULL, &warp->offsets[i]);
    }
    sn_write_array_end(writer);
}

static void write_fields(sn_writer *writer, const sn_rig *rig, const sn_part *part,
                         const sn_deformer *deformer)
{
    switch (deformer->kind) {
    case SN_DEFORMER_BEND:
        write_band(writer, deformer->bend.band);
        sn_channel_write(writer, "angle", &deformer->bend.angle);
        sn_write_unless(writer, "falloff", deformer->bend.falloff, 0);
        sn_write_unless(writer, "min", deformer->bend.min, -INFINITY);
        sn_write_unless(writer, "max", deformer->bend.max, INFINITY);
        break;
    case SN_DEFORMER_PUSH:
        sn_channel_write(writer, "center", &deformer->push.center);
        sn_channel_write(writer, "radius", &deformer->push.radius);
        sn_channel_write(writer, "offset", &deformer->push.offset);
        break;
    case SN_DEFORMER_STRETCH:
        write_band(writer, deformer->stretch.band);
        sn_channel_write(writer, "factor", &deformer->stretch.factor);
        break;
    case SN_DEFORMER_WARP:
        write_warp(writer, &deformer->warp);
        break;
    case SN_DEFORMER_SQUASH:
        sn_channel_write(writer, "anchor", &deformer->squash.anchor);
        sn_channel_write(writer, "axis", &deformer->squash.axis);
        sn_channel_write(writer, "factor", &deformer->squash.factor);
        break;
    case SN_DEFORMER_PINS:
        sn_pins_write(writer, &deformer->pins);
        break;
    case SN_DEFORMER_SKIN:
        sn_skinning_write(writer, rig, part, &deformer->skin);
        break;
    }
}

void sn_deformers_write(sn_writer *writer, const sn_rig *rig, const sn_part *part)
{
    if (part->deformer_count == 0) {
        return;
    }
    sn_write_array(writer, "deformers", SN_LINES);
    for (int i = 0; i < part->deformer_count; i++) {
        const sn_deformer *deformer = &part->deformers[i];
        sn_write_object(writer, NULL, SN_LINES);
        sn_write_text(writer, "type", KINDS[deformer->kind].name);
        sn_write_text(writer, "id", deformer->name[0] ? deformer->name : NULL);
        sn_channel_write(writer, "mix", &deformer->mix);
        write_fields(writer, rig, part, deformer);
        sn_write_object_end(writer);
    }
    sn_write_array_end(writer);
}

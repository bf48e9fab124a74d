/* Reading `ogs.skin-trace/1`, which may come from another runtime. It lists no setup pose for
 * the bones, so the first frame stands in for one where they keep their scale. */
#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/memory.h"
#include "formats/picture/pictures.h"
#include "formats/rig/constraints_json.h"
#include "formats/rig/rig_json.h"
#include "formats/sources.h"
#include "formats/trace/trace_json.h"
#include "rig/play/bind.h"
#include "rig/skinning.h"
#include "sinew/formats.h"
#include "sinew/limits.h"

static sn_affine read_matrix(sn_json json)
{
    static const char *const KEYS[] = {"a", "b", "c", "d", "x", "y"};
    double m[6];
    for (int k = 0; k < 6; k++) {
        m[k] = sn_json_number(sn_json_require(sn_json_get(json, KEYS[k])), 0);
    }
    return (sn_affine){m[0], m[1], m[2], m[3], m[4], m[5]};
}

static void add_bone(sn_json place, sn_rig *rig, const char *name)
{
    if (SN_FIND(rig->bones, rig->bone_count, name) >= 0) {
        return;
    }
    if (rig->bone_count == SN_MAX_BONES) {
        sn_json_fail(place, "more bones than the limit of %d; use fewer", SN_MAX_BONES);
        return;
    }
    rig->bones[rig->bone_count] = sn_bone_defaults();
    rig->bones[rig->bone_count++].name = sn_copy_text(sn_json_context(place), name);
}

static bool read_bones(sn_json skeleton, sn_json posed, sn_rig *rig)
{
    const int count =
        sn_json_array(skeleton, SN_MAX_BONES) + sn_json_map(sn_json_require(posed), SN_MAX_BONES);
    if (count == 0) {
        return sn_json_fail(posed, "the trace has no bones; export them with each frame");
    }
    rig->bones = SN_NEW(sn_json_context(posed), sn_bone, count);
    SN_JSON_EACH (item, skeleton) {
        const sn_json parent = sn_json_get(item, "parent");
        const int parent_index = sn_json_has(parent) ? sn_bone_read(parent, rig) : -1;
        const int index = rig->bone_count;
        add_bone(item, rig, sn_json_name(sn_json_get(item, "name")));
        if (rig->bone_count == index) {
            return sn_json_fail(item, "the bone is listed twice; keep one");
        }
        rig->bones[index].parent = parent_index;
        rig->bones[index].length = sn_json_number(sn_json_get(item, "length"), 0);
    }
    SN_JSON_EACH (item, posed) {
        add_bone(item, rig, item.node->string);
    }
    for (int i = 0; i < rig->bone_count && !sn_json_failed(posed); i++) {
        rig->bones[i].setup =
            read_matrix(sn_json_require(sn_json_named(posed, rig->bones[i].name)));
    }
    return !sn_json_failed(posed);
}

static void read_lengths(sn_json root, sn_actor *actor)
{
    const sn_rig *rig = actor->rig;
    const sn_json scales = sn_json_get(root, "boneScales");
    const sn_json segments = sn_json_get(root, "segments");
    actor->bone_scales = SN_NEW(sn_json_context(root), sn_vec2, rig->bone_count);
    actor->segments =
        SN_NEW(sn_json_context(root), sn_segment, sn_json_array(segments, 4 * SN_MAX_BONES));
    sn_json_map(scales, SN_MAX_BONES);
    SN_JSON_EACH (item, scales) {
        sn_bone_named(item, rig, item.node->string);
    }
    const sn_vec2 unlisted = sn_json_has(scales) ? (sn_vec2){NAN, NAN} : (sn_vec2){1, 1};
    for (int i = 0; i < rig->bone_count && !sn_json_failed(root); i++) {
        const sn_vec2 scale = sn_json_point(sn_json_named(scales, rig->bones[i].name), unlisted);
        actor->bone_scales[i] = (sn_vec2){fabs(scale.x), fabs(scale.y)};
    }
    if (!sn_json_has(segments) && rig->bone_count > 1) {
        sn_warn(sn_json_context(root), rig->file, "segments",
                "there are none, so no bone's length is checked; export them");
    }
    SN_JSON_EACH (item, segments) {
        sn_segment *segment = &actor->segments[actor->segment_count++];
        segment->from = sn_bone_read(sn_json_get(item, "a"), rig);
        segment->to = sn_bone_read(sn_json_get(item, "b"), rig);
        segment->length = sn_json_number(sn_json_require(sn_json_get(item, "length")), 0);
    }
}

/* The file if it is there, so that a changed one is noticed; else the copy in the trace. */
static int read_picture(sn_json json, sn_rig *rig)
{
    sn_context *cx = sn_json_context(json);
    SN_SCRATCH(scratch, cx);
    const sn_json image = sn_json_get(json, "image");
    const sn_json data = sn_json_get(json, "imageData");
    const char *name = sn_json_name(image);
    const char *path = sn_picture_locate(&scratch, rig->file, name);
    char expected[SN_HASH_TEXT_SIZE];
    sn_hash_read(sn_json_get(json, "sha256"), expected);
    if (sn_failed(cx)) {
        return -1;
    }
    int index = -1;
    if (sn_is_regular_file(path) || !sn_json_has(data)) {
        index = sn_picture_read(image, (sn_json){.document = json.document}, rig);
    } else {
        const sn_bytes png = sn_json_bytes(data, &scratch);
        index = png.data ? sn_picture_add(cx, rig, name, NULL, png) : -1;
    }
    if (index >= 0 && expected[0] && strcmp(expected, rig->pictures[index].sha256) != 0) {
        sn_json_fail(
            image,
            "the picture %s is not the one that the trace was made with; export the trace again",
            path);
        return -1;
    }
    return index;
}

static bool gather_cores(sn_context *cx, const sn_weight_rows *rows, sn_part *part)
{
    SN_LIST(sn_core) cores = {0};
    for (int i = 0; i < rows->starts[part->point_count] || cores.count == 0; i++) {
        const int bone = i < rows->starts[part->point_count] ? rows->influences[i].bone : 0;
        if (sn_part_core_of(part, bone) < 0 && !SN_PUSH(cx, &cores, sn_core_defaults(bone))) {
            return false;
        }
        part->cores = cores.items;
        part->core_count = cores.count;
    }
    return true;
}

/* The placement that the first triangle implies. */
static void infer_placement(sn_part *part)
{
    sn_mesh *mesh = part->mesh;
    const int *corner = mesh->triangles[0].corner;
    const double pixels =
        sn_double_area(mesh->texels[corner[0]], mesh->texels[corner[1]], mesh->texels[corner[2]]);
    const double units =
        sn_double_area(part->points[corner[0]], part->points[corner[1]], part->points[corner[2]]);
    mesh->density = sn_clamp(sqrt(fabs(pixels / units)), 1e-4, 1e5);
    mesh->origin = mesh->texels[corner[0]];
    mesh->at = part->points[corner[0]];
}

static bool read_part(sn_json json, int alpha_threshold, sn_rig *rig, sn_part *part)
{
    sn_context *cx = sn_json_context(json);
    sn_mesh mesh = sn_mesh_defaults();
    mesh.mode = SN_MESH_EXPLICIT;
    mesh.alpha_threshold = alpha_threshold;
    mesh.picture = read_picture(json, rig);
    *part = sn_part_defaults();
    part->name = sn_copy_text(cx, json.node->string);
    part->mesh = SN_COPY(cx, sn_mesh, &mesh, 1);
    part->points = sn_json_points(sn_json_get(json, "setupVertices"), &part->point_count);
    sn_json_require(sn_json_get(json, "uvs"));
    sn_weight_rows rows = {0};
    if (sn_failed(cx) || !sn_mesh_read_surface(json, rig, part) ||
        !sn_rows_read(sn_json_get(json, "weights"), rig, part, &rows) ||
        !gather_cores(cx, &rows, part)) {
        return false;
    }
    infer_placement(part);
    /* Even on one bone the part has a skin: the runtime's vertices are what is measured. */
    part->skin = sn_skin_blank(cx, rig, part);
    if (part->skin) {
        part->skin->rows = rows;
    }
    return part->skin != NULL;
}

static sn_image read_loop_picture(sn_context *scratch, sn_json name)
{
    sn_image image = {0};
    const char *path = sn_picture_locate(scratch, name.document->file, sn_json_name(name));
    if (sn_json_failed(name)) {
        return image;
    }
    const sn_bytes png = sn_read_file(scratch, path);
    if (!png.data || !sn_png_decode(scratch, png.data, png.size, path, &image)) {
        sn_fail_within(scratch, name.document->file, sn_json_place(name).text);
    }
    return image;
}

static bool loop_pictures_differ(sn_json loop)
{
    SN_SCRATCH(scratch, sn_json_context(loop));
    if (!sn_json_has(sn_json_get(loop, "firstImage")) &&
        !sn_json_has(sn_json_get(loop, "lastImage"))) {
        return false;
    }
    const sn_image first = read_loop_picture(&scratch, sn_json_get(loop, "firstImage"));
    const sn_image last = read_loop_picture(&scratch, sn_json_get(loop, "lastImage"));
    return !first.rgba || !last.rgba || first.width != last.width || first.height != last.height ||
           memcmp(first.rgba, last.rgba, (size_t)first.width * (size_t)first.height * 4) != 0;
}

static void read_loops(sn_json list, sn_trace *trace)
{
    enum {
        MOST_LOOPS = 64
    };
    trace->loops = SN_NEW(sn_json_context(list), sn_loop, sn_json_array(list, MOST_LOOPS));
    SN_JSON_EACH (item, list) {
        sn_loop *loop = &trace->loops[trace->loop_count++];
        loop->first =
            sn_json_integer(sn_json_require(sn_json_get(item, "first")), 0, 0, trace->last - 1);
        loop->last = sn_json_integer(sn_json_require(sn_json_get(item, "last")), 0, loop->first + 1,
                                     trace->last);
        loop->pictures_differ = loop_pictures_differ(item);
    }
}

static sn_tolerances read_tolerances(sn_json json)
{
    const sn_tolerances usual = sn_tolerances_defaults();
    sn_json_object(json, "length scale loop weights area alphaThreshold");
    return (sn_tolerances){
        .length = sn_json_within(sn_json_get(json, "length"), usual.length, 0, INFINITY),
        .scale = sn_json_within(sn_json_get(json, "scale"), usual.scale, 0, INFINITY),
        .loop = sn_json_within(sn_json_get(json, "loop"), usual.loop, 0, INFINITY),
        .weights = sn_json_within(sn_json_get(json, "weights"), usual.weights, 0, INFINITY),
        .area = sn_json_within(sn_json_get(json, "area"), usual.area, 0, INFINITY),
    };
}

/* A blank picture would pass the folds gate whatever its mesh did. */
static bool check_pictures(sn_json meshes, const sn_rig *rig)
{
    const sn_part *part = rig->parts;
    SN_JSON_EACH (item, meshes) {
        const sn_image *image = &rig->pictures[part++->mesh->picture].image;
        const size_t pixels = (size_t)image->width * (size_t)image->height;
        size_t clear = 0;
        while (clear < pixels && image->rgba[4 * clear + 3] == 0) {
            clear++;
        }
        if (clear == pixels) {
            return sn_json_fail(
                sn_json_get(item, "image"),
                "the picture is blank; name the one that the mesh shows, or leave the mesh out");
        }
    }
    return true;
}

static bool read_rig(sn_json root, sn_json first_frame, sn_rig *rig)
{
    sn_context *cx = sn_json_context(root);
    const sn_json provenance = sn_json_get(root, "provenance");
    if (cJSON_IsObject(provenance.node)) {
        sn_sources_read(sn_json_get(provenance, "sources"), &rig->sources);
    }
    if (!read_bones(sn_json_get(root, "skeleton"), sn_json_get(first_frame, "bones"), rig)) {
        return false;
    }
    const int threshold =
        sn_json_integer(sn_json_get(sn_json_get(root, "tolerances"), "alphaThreshold"), 32, 0, 254);
    const sn_json meshes = sn_json_get(root, "meshes");
    rig->parts = SN_NEW(cx, sn_part, sn_json_map(meshes, SN_MAX_PARTS));
    SN_JSON_EACH (item, meshes) {
        sn_part part;
        if (read_part(item, threshold, rig, &part)) {
            rig->parts[rig->part_count++] = part;
        }
    }
    return !sn_failed(cx) && sn_draw_order_read(sn_json_get(root, "drawOrder"), rig) &&
           sn_rig_decode_pictures(cx, rig) && check_pictures(meshes, rig);
}

bool sn_ogs_header_read(sn_json root, sn_json first_frame, int frame_count, sn_trace *trace)
{
    sn_context *cx = sn_json_context(root);
    sn_json_object(root, "schema sampleRate tolerances boneScales segments meshes frames loops "
                         "contacts drawOrder skeleton constraints provenance");
    sn_rig *rig = SN_NEW(cx, sn_rig, 1);
    sn_actor *actor = SN_NEW(cx, sn_actor, 1);
    if (!rig || !actor) {
        return false;
    }
    rig->file = trace->file;
    actor->rig = rig;
    trace->actors = actor;
    trace->actor_count = 1;
    trace->rate = sn_json_within(sn_json_require(sn_json_get(root, "sampleRate")), 1, 1e-3,
                                 SN_MAX_FRAME_RATE);
    trace->clip_frame_count = frame_count;
    trace->last = frame_count - 1;
    trace->tolerances = read_tolerances(sn_json_get(root, "tolerances"));
    if (sn_failed(cx) || !read_rig(root, first_frame, rig)) {
        return false;
    }
    trace->sources = rig->sources;
    read_lengths(root, actor);
    if (sn_failed(cx) || !sn_ogs_recover_setup(sn_json_get(root, "meshes"), actor)) {
        return false;
    }
    read_loops(sn_json_get(root, "loops"), trace);
    const sn_frame_clock clock = {trace->rate, trace->last,
                                  sn_json_number(sn_json_get(first_frame, "t"), 0)};
    if (!sn_constraints_read(sn_json_get(root, "constraints"), sn_json_get(root, "contacts"), clock,
                             &actor->constraints)) {
        return false;
    }
    return sn_bind_constraint_names(cx, rig, &actor->constraints, trace->file);
}

static void read_vertices(sn_json list, int count, sn_vec2 *points)
{
    if (sn_json_array(list, 2 * SN_MAX_POINTS) != 2 * count) {
        sn_json_fail(list,
                     "expected x and y for each of the mesh's %d vertices; export the trace again",
                     count);
        return;
    }
    int read = 0;
    SN_JSON_EACH (item, list) {
        sn_vec2 *point = &points[read / 2];
        *(read++ % 2 ? &point->y : &point->x) = sn_json_number(item, 0);
    }
}

bool sn_ogs_frame_read(sn_json json, const sn_trace *trace, sn_frame *frame)
{
    const sn_rig *rig = trace->actors[0].rig;
    sn_pose *pose = &frame->poses[0];
    frame->time = sn_json_number(sn_json_require(sn_json_get(json, "t")), 0);
    const sn_json bones = sn_json_get(json, "bones");
    sn_json expected = sn_json_first(bones);
    for (int i = 0; i < rig->bone_count; i++) {
        pose->bones[i] = read_matrix(sn_frame_member(bones, &expected, rig->bones[i].name));
    }
    const sn_json meshes = sn_json_get(json, "meshes");
    expected = sn_json_first(meshes);
    for (int i = 0; i < rig->part_count; i++) {
        read_vertices(sn_frame_member(meshes, &expected, rig->parts[i].name),
                      rig->parts[i].point_count, pose->points[i]);
    }
    return !sn_json_failed(json);
}

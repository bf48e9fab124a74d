/* The JSON and the binary chunk of a GLB. */
#include "formats/export/gltf/gltf.h"

#include <string.h>

#include "formats/export/document.h"
#include "formats/export/notes.h"

enum {
    UNSIGNED_SHORT = 5123,
    UNSIGNED_INT = 5125,
    FLOAT = 5126,
    VERTEX_BUFFER = 34962,
    INDEX_BUFFER = 34963,
    LINEAR = 9729,
    LINEAR_MIPMAP_LINEAR = 9987,
    CLAMP_TO_EDGE = 33071,
};

static const char UNLIT[] = "KHR_materials_unlit";
static const char *const PATH_NAMES[] = {"translation", "rotation", "scale", "weights"};

static const struct layout {
    const char *type;
    int width, component, buffer;
    bool has_bounds;
} LAYOUTS[] = {
    [SN_GLTF_TIMES] = {"SCALAR", 1, FLOAT, 0, true},
    [SN_GLTF_SCALARS] = {"SCALAR", 1, FLOAT, 0, false},
    [SN_GLTF_VECTORS] = {"VEC3", 3, FLOAT, 0, false},
    [SN_GLTF_ROTATIONS] = {"VEC4", 4, FLOAT, 0, false},
    [SN_GLTF_MATRICES] = {"MAT4", 16, FLOAT, 0, false},
    [SN_GLTF_POSITIONS] = {"VEC3", 3, FLOAT, VERTEX_BUFFER, true},
    [SN_GLTF_UVS] = {"VEC2", 2, FLOAT, VERTEX_BUFFER, false},
    [SN_GLTF_WEIGHTS] = {"VEC4", 4, FLOAT, VERTEX_BUFFER, false},
    [SN_GLTF_JOINTS] = {"VEC4", 4, UNSIGNED_SHORT, VERTEX_BUFFER, false},
    [SN_GLTF_INDICES] = {"SCALAR", 1, UNSIGNED_INT, INDEX_BUFFER, false},
};

int sn_gltf_width(sn_gltf_use use)
{
    return LAYOUTS[use].width;
}

static void put_bytes(FILE *stream, uint32_t value, int count)
{
    for (int i = 0; i < count; i++) {
        putc_unlocked((int)(value >> (8 * i) & 0xff), stream);
    }
}

static void pad(FILE *stream, size_t size, int filler)
{
    for (; size % 4 != 0; size++) {
        putc(filler, stream);
    }
}

static void put_accessor(FILE *binary, const sn_gltf_accessor *accessor)
{
    const struct layout *layout = &LAYOUTS[accessor->use];
    for (ptrdiff_t i = 0; i < (ptrdiff_t)accessor->count * layout->width; i++) {
        uint32_t bits = 0;
        if (layout->component == FLOAT) {
            memcpy(&bits, &accessor->values[i], sizeof bits);
        } else {
            bits = (uint32_t)accessor->values[i];
        }
        put_bytes(binary, bits, layout->component == UNSIGNED_SHORT ? 2 : 4);
    }
}

/* View i holds accessor i, and the pages follow. */
static void write_views(sn_writer *json, FILE *binary, const sn_gltf *gltf)
{
    sn_write_array(json, "bufferViews", SN_INLINE);
    for (int i = 0; i < gltf->accessors.count + gltf->atlas.packing.page_count; i++) {
        const long start = ftell(binary);
        sn_write_object(json, NULL, SN_INLINE);
        if (i < gltf->accessors.count) {
            put_accessor(binary, &gltf->accessors.items[i]);
            sn_write_unless(json, "target", LAYOUTS[gltf->accessors.items[i].use].buffer, 0);
        } else {
            const sn_bytes png = gltf->atlas.pngs[i - gltf->accessors.count];
            fwrite(png.data, 1, png.size, binary);
        }
        sn_write_number(json, "buffer", 0);
        sn_write_number(json, "byteOffset", (double)start);
        sn_write_number(json, "byteLength", (double)(ftell(binary) - start));
        sn_write_object_end(json);
        pad(binary, (size_t)ftell(binary), 0);
    }
    sn_write_array_end(json);
    sn_write_array(json, "buffers", SN_INLINE);
    sn_write_object(json, NULL, SN_INLINE);
    sn_write_number(json, "byteLength", (double)ftell(binary));
    sn_write_object_end(json);
    sn_write_array_end(json);
}

static void write_bounds(sn_writer *json, const sn_gltf_accessor *accessor)
{
    const int width = sn_gltf_width(accessor->use);
    double low[] = {INFINITY, INFINITY, INFINITY};
    double high[] = {-INFINITY, -INFINITY, -INFINITY};
    for (int i = 0; i < accessor->count * width; i++) {
        low[i % width] = sn_min(low[i % width], accessor->values[i]);
        high[i % width] = sn_max(high[i % width], accessor->values[i]);
    }
    sn_write_numbers(json, "min", low, width);
    sn_write_numbers(json, "max", high, width);
}

static void write_accessors(sn_writer *json, const sn_gltf *gltf)
{
    sn_write_array(json, "accessors", SN_INLINE);
    for (int i = 0; i < gltf->accessors.count; i++) {
        const sn_gltf_accessor *accessor = &gltf->accessors.items[i];
        sn_write_object(json, NULL, SN_INLINE);
        sn_write_number(json, "bufferView", i);
        sn_write_number(json, "componentType", LAYOUTS[accessor->use].component);
        sn_write_text(json, "type", LAYOUTS[accessor->use].type);
        sn_write_number(json, "count", accessor->count);
        if (LAYOUTS[accessor->use].has_bounds) {
            write_bounds(json, accessor);
        }
        sn_write_object_end(json);
    }
    sn_write_array_end(json);
}

static void write_extra(sn_writer *json, const char *key, const char *text)
{
    if (text) {
        sn_write_object(json, "extras", SN_INLINE);
        sn_write_text(json, key, text);
        sn_write_object_end(json);
    }
}

static void write_joint(sn_writer *json, const sn_gltf *gltf, int index)
{
    const sn_gltf_joint *joint = &gltf->joints.items[index];
    const sn_vec3 t = joint->translation;
    const sn_quat r = joint->rotation;
    const sn_vec3 s = joint->scale;
    sn_write_object(json, NULL, SN_INLINE);
    sn_write_text(json, "name", joint->name);
    sn_write_numbers(json, "translation", (const double[]){t.x, t.y, t.z}, 3);
    sn_write_numbers(json, "rotation", (const double[]){r.x, r.y, r.z, r.w}, 4);
    sn_write_numbers(json, "scale", (const double[]){s.x, s.y, s.z}, 3);
    write_extra(json, "source", joint->source);
    int child_count = 0;
    for (int i = index + 1; i < gltf->joints.count; i++) {
        if (gltf->joints.items[i].parent != index) {
            continue;
        }
        if (child_count++ == 0) {
            sn_write_array(json, "children", SN_INLINE);
        }
        sn_write_number(json, NULL, i);
    }
    if (child_count > 0) {
        sn_write_array_end(json);
    }
    sn_write_object_end(json);
}

/* The joints, and then a node for each mesh. */
static void write_nodes(sn_writer *json, const sn_gltf *gltf)
{
    sn_write_array(json, "nodes", SN_INLINE);
    for (int i = 0; i < gltf->joints.count; i++) {
        write_joint(json, gltf, i);
    }
    for (int i = 0; i < gltf->meshes.count; i++) {
        sn_write_object(json, NULL, SN_INLINE);
        sn_write_text(json, "name", gltf->meshes.items[i].name);
        sn_write_number(json, "mesh", i);
        sn_write_number(json, "skin", 0);
        write_extra(json, "part", gltf->meshes.items[i].part);
        sn_write_object_end(json);
    }
    sn_write_array_end(json);
}

static void write_scene(sn_writer *json, const sn_gltf *gltf, int unbinds)
{
    sn_write_number(json, "scene", 0);
    sn_write_array(json, "scenes", SN_INLINE);
    sn_write_object(json, NULL, SN_INLINE);
    sn_write_text(json, "name", sn_gltf_unused_name(gltf, gltf->name, "scene"));
    sn_write_array(json, "nodes", SN_INLINE);
    sn_write_number(json, NULL, 0);
    for (int i = 0; i < gltf->meshes.count; i++) {
        sn_write_number(json, NULL, gltf->joints.count + i);
    }
    sn_write_array_end(json);
    sn_write_object_end(json);
    sn_write_array_end(json);

    sn_write_array(json, "skins", SN_INLINE);
    sn_write_object(json, NULL, SN_INLINE);
    sn_write_text(json, "name", gltf->name);
    sn_write_number(json, "inverseBindMatrices", unbinds);
    sn_write_array(json, "joints", SN_INLINE);
    for (int i = 0; i < gltf->joints.count; i++) {
        sn_write_number(json, NULL, i);
    }
    sn_write_array_end(json);
    sn_write_object_end(json);
    sn_write_array_end(json);
}

static void write_primitive(sn_writer *json, const sn_gltf_mesh *mesh)
{
    sn_write_object(json, NULL, SN_INLINE);
    sn_write_object(json, "attributes", SN_INLINE);
    sn_write_number(json, "POSITION", mesh->positions);
    sn_write_unless(json, "TEXCOORD_0", mesh->uvs, -1);
    sn_write_number(json, "JOINTS_0", mesh->joints);
    sn_write_number(json, "WEIGHTS_0", mesh->weights);
    sn_write_object_end(json);
    sn_write_number(json, "indices", mesh->indices);
    sn_write_number(json, "material", sn_max(mesh->page, 0));
    if (mesh->target_count > 0) {
        sn_write_array(json, "targets", SN_INLINE);
        for (int i = 0; i < mesh->target_count; i++) {
            sn_write_object(json, NULL, SN_INLINE);
            sn_write_number(json, "POSITION", mesh->targets[i].positions);
            sn_write_object_end(json);
        }
        sn_write_array_end(json);
    }
    sn_write_object_end(json);
}

static void write_mesh(sn_writer *json, const sn_gltf_mesh *mesh)
{
    sn_write_object(json, NULL, SN_INLINE);
    sn_write_text(json, "name", mesh->name);
    sn_write_array(json, "primitives", SN_INLINE);
    write_primitive(json, mesh);
    sn_write_array_end(json);
    if (mesh->target_count > 0) {
        sn_write_array(json, "weights", SN_INLINE);
        for (int i = 0; i < mesh->target_count; i++) {
            sn_write_float(json, NULL, mesh->targets[i].weight);
        }
        sn_write_array_end(json);
        sn_write_object(json, "extras", SN_INLINE);
        sn_write_array(json, "targetNames", SN_INLINE);
        for (int i = 0; i < mesh->target_count; i++) {
            sn_write_text(json, NULL, mesh->targets[i].name);
        }
        sn_write_array_end(json);
        sn_write_object_end(json);
    }
    sn_write_object_end(json);
}

/* Without a page it is plain and lit. */
static void write_material(sn_writer *json, const sn_gltf *gltf, int page)
{
    sn_write_object(json, NULL, SN_INLINE);
    sn_write_text(json, "name", sn_phrase_of("%s-%d", gltf->name, page < 0 ? 1 : page + 1).text);
    sn_write_object(json, "pbrMetallicRoughness", SN_INLINE);
    sn_write_number(json, "metallicFactor", 0);
    if (page >= 0) {
        sn_write_object(json, "baseColorTexture", SN_INLINE);
        sn_write_number(json, "index", page);
        sn_write_object_end(json);
    }
    sn_write_object_end(json);
    if (page >= 0) {
        sn_write_text(json, "alphaMode", "BLEND");
        sn_write_flag(json, "doubleSided", true);
        sn_write_object(json, "extensions", SN_INLINE);
        sn_write_object(json, UNLIT, SN_INLINE);
        sn_write_object_end(json);
        sn_write_object_end(json);
    }
    sn_write_object_end(json);
}

static void write_pages(sn_writer *json, const sn_gltf *gltf)
{
    sn_write_array(json, "extensionsUsed", SN_INLINE);
    sn_write_text(json, NULL, UNLIT);
    sn_write_array_end(json);
    sn_write_array(json, "samplers", SN_INLINE);
    sn_write_object(json, NULL, SN_INLINE);
    sn_write_number(json, "magFilter", LINEAR);
    sn_write_number(json, "minFilter", LINEAR_MIPMAP_LINEAR);
    sn_write_number(json, "wrapS", CLAMP_TO_EDGE);
    sn_write_number(json, "wrapT", CLAMP_TO_EDGE);
    sn_write_object_end(json);
    sn_write_array_end(json);
    sn_write_array(json, "textures", SN_INLINE);
    for (int i = 0; i < gltf->atlas.packing.page_count; i++) {
        sn_write_object(json, NULL, SN_INLINE);
        sn_write_number(json, "sampler", 0);
        sn_write_number(json, "source", i);
        sn_write_object_end(json);
    }
    sn_write_array_end(json);
    sn_write_array(json, "images", SN_INLINE);
    for (int i = 0; i < gltf->atlas.packing.page_count; i++) {
        sn_write_object(json, NULL, SN_INLINE);
        sn_write_text(json, "mimeType", "image/png");
        sn_write_number(json, "bufferView", gltf->accessors.count + i);
        sn_write_object_end(json);
    }
    sn_write_array_end(json);
}

static void write_surfaces(sn_writer *json, const sn_gltf *gltf)
{
    const int page_count = gltf->atlas.packing.page_count;
    sn_write_array(json, "meshes", SN_INLINE);
    for (int i = 0; i < gltf->meshes.count; i++) {
        write_mesh(json, &gltf->meshes.items[i]);
    }
    sn_write_array_end(json);
    sn_write_array(json, "materials", SN_INLINE);
    for (int page = page_count > 0 ? 0 : -1; page < page_count; page++) {
        write_material(json, gltf, page);
    }
    sn_write_array_end(json);
    if (page_count > 0) {
        write_pages(json, gltf);
    }
}

static void write_animation(sn_writer *json, const sn_gltf *gltf,
                            const sn_gltf_animation *animation)
{
    sn_write_object(json, NULL, SN_INLINE);
    sn_write_text(json, "name", animation->name);
    sn_write_object(json, "extras", SN_INLINE);
    sn_write_number(json, "sampleRate", animation->rate);
    sn_write_flag(json, "loop", animation->loop);
    sn_write_object_end(json);
    sn_write_array(json, "samplers", SN_INLINE);
    for (int i = 0; i < animation->channels.count; i++) {
        const sn_gltf_channel *channel = &animation->channels.items[i];
        sn_write_object(json, NULL, SN_INLINE);
        sn_write_number(json, "input", channel->times);
        sn_write_number(json, "output", channel->values);
        sn_write_text(json, "interpolation", channel->is_stepped ? "STEP" : NULL);
        sn_write_object_end(json);
    }
    sn_write_array_end(json);
    sn_write_array(json, "channels", SN_INLINE);
    for (int i = 0; i < animation->channels.count; i++) {
        const sn_gltf_channel *channel = &animation->channels.items[i];
        const int first = channel->path == SN_GLTF_MORPH ? gltf->joints.count : 0;
        sn_write_object(json, NULL, SN_INLINE);
        sn_write_number(json, "sampler", i);
        sn_write_object(json, "target", SN_INLINE);
        sn_write_number(json, "node", first + channel->target);
        sn_write_text(json, "path", PATH_NAMES[channel->path]);
        sn_write_object_end(json);
        sn_write_object_end(json);
    }
    sn_write_array_end(json);
    sn_write_object_end(json);
}

static void write_document(sn_writer *json, FILE *binary, const sn_gltf *gltf, int unbinds)
{
    sn_write_object(json, NULL, SN_LINES);
    sn_write_object(json, "asset", SN_INLINE);
    sn_write_text(json, "version", "2.0");
    sn_write_text(json, "generator", SN_GENERATOR);
    sn_write_text(json, "copyright", gltf->copyright);
    sn_write_object(json, "extras", SN_INLINE);
    sn_write_number(json, "metresPerUnit", gltf->unit);
    sn_write_point(json, "origin", gltf->origin);
    sn_write_object_end(json);
    sn_write_object_end(json);
    write_scene(json, gltf, unbinds);
    write_nodes(json, gltf);
    write_surfaces(json, gltf);
    if (gltf->animations.count > 0) {
        sn_write_array(json, "animations", SN_INLINE);
        for (int i = 0; i < gltf->animations.count; i++) {
            write_animation(json, gltf, &gltf->animations.items[i]);
        }
        sn_write_array_end(json);
    }
    write_accessors(json, gltf);
    write_views(json, binary, gltf);
    sn_write_object_end(json);
}

static int store_unbinds(sn_gltf *gltf)
{
    float *values = SN_NEW(gltf->cx, float, 16 * gltf->joints.count);
    for (int i = 0; values && i < 16 * gltf->joints.count; i++) {
        values[i] = (float)gltf->joints.items[i / 16].unbind[i % 16];
    }
    return values ? sn_gltf_store(gltf, SN_GLTF_MATRICES, values, gltf->joints.count) : -1;
}

static void put_chunk(FILE *stream, const char *type, sn_export_file chunk, int filler)
{
    put_bytes(stream, (uint32_t)(chunk.size + 3) / 4 * 4, 4);
    fwrite(type, 1, 4, stream);
    fwrite(chunk.data, 1, chunk.size, stream);
    pad(stream, chunk.size, filler);
}

sn_export sn_gltf_encode(sn_gltf *gltf)
{
    const size_t headers = 12 + 8 + 8;
    sn_context *cx = gltf->cx;
    SN_SCRATCH(scratch, cx);
    const int unbinds = store_unbinds(gltf);
    sn_document *json = sn_document_begin(&scratch);
    sn_document *binary = sn_document_begin(&scratch);
    sn_document *whole = sn_document_begin(cx);
    if (sn_failed(cx)) {
        return (sn_export){0};
    }
    write_document(&json->writer, binary->writer.stream, gltf, unbinds);
    const sn_export_file text = sn_document_end(cx, json, NULL);
    const sn_export_file data = sn_document_end(cx, binary, NULL);
    const size_t size = headers + (text.size + 3) / 4 * 4 + data.size;
    if (size > INT32_MAX || gltf->joints.count > UINT16_MAX) {
        sn_fail(cx, NULL, NULL, "the file would pass 2 GB or 65,535 joints; export less at once");
    }
    if (sn_failed(cx)) {
        return (sn_export){0};
    }
    FILE *stream = whole->writer.stream;
    fputs("glTF", stream);
    put_bytes(stream, 2, 4);
    put_bytes(stream, (uint32_t)size, 4);
    put_chunk(stream, "JSON", text, ' ');
    put_chunk(stream, "BIN", data, 0);
    const sn_export_file file = sn_document_end(cx, whole, sn_format(cx, "%s.glb", gltf->name));
    sn_export_file *files = SN_COPY(cx, sn_export_file, &file, 1);
    return (sn_export){sn_failed(cx) ? 0 : 1, files};
}

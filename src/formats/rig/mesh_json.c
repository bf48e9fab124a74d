#include "base/memory.h"
#include "build/grid_mesh.h"
#include "formats/picture/pictures.h"
#include "formats/rig/rig_json.h"
#include "formats/sources.h"
#include "sinew/limits.h"

static const char MODE_WORDS[] = "contour quad explicit";
static const char *const MODE_NAMES[] = {"contour", "quad", "explicit"};

/* Reading snaps texels to this many steps a pixel, so that they survive being stored as UVs. */
static const double TEXEL_STEPS = 65536;
enum {
    UV_DECIMALS = 12
};

static sn_vec2 snap_texel(sn_json place, const sn_image *image, int vertex, sn_vec2 texel)
{
    texel = (sn_vec2){rint(texel.x * TEXEL_STEPS) / TEXEL_STEPS,
                      rint(texel.y * TEXEL_STEPS) / TEXEL_STEPS};
    if (texel.x < 0 || texel.y < 0 || texel.x > image->width || texel.y > image->height) {
        sn_json_fail(place,
                     "vertex %d lies outside the picture; keep its UV within 0 to 1, which is %d x "
                     "%d pixels",
                     vertex, image->width, image->height);
    }
    return texel;
}

static void read_texels(sn_json uvs, const sn_image *image, sn_part *part)
{
    sn_mesh *mesh = part->mesh;
    int count = part->point_count;
    const sn_affine to_pixels = sn_invert(sn_mesh_placement(mesh));
    mesh->texels = sn_json_has(uvs) ? sn_json_points(uvs, &count)
                                    : SN_NEW(sn_json_context(uvs), sn_vec2, count);
    if (count != part->point_count) {
        sn_json_fail(uvs, "%d UVs for %d vertices; give one for each", count, part->point_count);
    }
    for (int i = 0; i < count && !sn_json_failed(uvs); i++) {
        sn_vec2 texel = {mesh->texels[i].x * image->width, mesh->texels[i].y * image->height};
        if (!sn_json_has(uvs)) {
            texel = sn_apply(to_pixels, part->points[i]);
        }
        mesh->texels[i] = snap_texel(uvs, image, i, texel);
    }
}

static void read_corner(sn_json json, int index, sn_part *part)
{
    int *corner = part->mesh->triangles[index / 3].corner;
    corner[index % 3] = sn_json_integer(json, 0, 0, part->point_count - 1);
    if (index % 3 == 2 && !sn_json_failed(json) &&
        sn_double_area(part->points[corner[0]], part->points[corner[1]], part->points[corner[2]]) ==
            0) {
        sn_json_fail(json, "triangle %d has no area in the setup pose; move a corner or remove it",
                     index / 3);
    }
}

/* A flat list of indices, or a list of triples. */
static void read_triangles(sn_json list, sn_part *part)
{
    sn_mesh *mesh = part->mesh;
    const int items = sn_json_array(sn_json_require(list), 12 * SN_MAX_POINTS);
    const bool is_nested = items > 0 && cJSON_IsArray(sn_json_first(list).node);
    const int count = is_nested ? 3 * items : items;
    if (count == 0 || count % 3 != 0) {
        sn_json_fail(list, "%d indices do not make triangles; give three for each", count);
    }
    mesh->triangle_count = count / 3;
    mesh->triangles = SN_NEW(sn_json_context(list), sn_triangle, mesh->triangle_count);
    int read = 0;
    SN_JSON_EACH (item, list) {
        if (!is_nested) {
            read_corner(item, read++, part);
        } else if (sn_json_array(item, SN_MAX_POINTS) != 3) {
            sn_json_fail(item, "this is not a triangle; give three indices");
        } else {
            SN_JSON_EACH (index, item) {
                read_corner(index, read++, part);
            }
        }
    }
}

bool sn_mesh_read_surface(sn_json json, const sn_rig *rig, sn_part *part)
{
    read_texels(sn_json_get(json, "uvs"), &rig->pictures[part->mesh->picture].image, part);
    read_triangles(sn_json_get(json, "triangles"), part);
    return !sn_json_failed(json);
}

/* Each is {point, uv}, with the UV in pixels. */
static void read_listed_vertices(sn_json list, const sn_image *image, sn_part *part)
{
    const int count = sn_json_array(list, SN_MAX_POINTS);
    const sn_affine to_pixels = sn_invert(sn_mesh_placement(part->mesh));
    part->points = SN_NEW(sn_json_context(list), sn_vec2, count);
    part->mesh->texels = SN_NEW(sn_json_context(list), sn_vec2, count);
    SN_JSON_EACH (item, list) {
        const int vertex = part->point_count++;
        sn_json_object(item, "point uv");
        const sn_vec2 point =
            sn_json_point(sn_json_require(sn_json_get(item, "point")), (sn_vec2){0});
        const sn_vec2 texel = sn_json_point(sn_json_get(item, "uv"), sn_apply(to_pixels, point));
        part->points[vertex] = point;
        part->mesh->texels[vertex] = snap_texel(item, image, vertex, texel);
    }
}

void sn_grid_read(sn_json json, int limit, int *columns, int *rows)
{
    if (sn_json_array(json, SN_MAX_POINTS) != 2) {
        sn_json_fail(json, "a grid has two numbers of cells; give [columns, rows]");
    }
    *columns = sn_json_integer(sn_json_first(json), 1, 1, limit);
    *rows = sn_json_integer(sn_json_next(sn_json_first(json)), 1, 1, limit);
}

/* A grid follows from its settings alone, so it is made here and never stored. */
static void read_grid(sn_json json, const sn_rig *rig, sn_part *part)
{
    sn_mesh *mesh = part->mesh;
    if (sn_json_has(sn_json_get(json, "vertices"))) {
        sn_json_fail(json, "the mesh is given twice; keep either \"grid\" or \"vertices\"");
    }
    mesh->mode = SN_MESH_GRID;
    mesh->inputs[0] = '\0';
    sn_grid_read(sn_json_get(json, "grid"), SN_MAX_GRID_CELLS, &mesh->columns, &mesh->rows);
    if (!sn_json_failed(json)) {
        sn_grid_mesh(sn_json_context(json), &rig->pictures[mesh->picture].image, part);
    }
}

static void read_geometry(sn_json json, const sn_rig *rig, sn_part *part)
{
    sn_mesh *mesh = part->mesh;
    const sn_json vertices = sn_json_get(json, "vertices");
    if (cJSON_IsArray(vertices.node) && cJSON_IsObject(sn_json_first(vertices).node)) {
        read_listed_vertices(vertices, &rig->pictures[mesh->picture].image, part);
        read_triangles(sn_json_get(json, "triangles"), part);
        return;
    }
    part->points = sn_json_points(vertices, &part->point_count);
    if (!part->points || !sn_mesh_read_surface(json, rig, part)) {
        return;
    }
    const sn_json outlines = sn_json_get(json, "outlines");
    mesh->outlines = SN_NEW(sn_json_context(json), int, sn_json_array(outlines, SN_MAX_POINTS));
    int left = part->point_count;
    SN_JSON_EACH (item, outlines) {
        mesh->outlines[mesh->outline_count] = sn_json_integer(item, 3, 3, left);
        left -= mesh->outlines[mesh->outline_count++];
    }
}

static void read_settings(sn_json json, sn_part *part)
{
    sn_mesh *mesh = part->mesh;
    sn_json_object(
        json, "mode grid spacing margin alphaThreshold inputs vertices uvs triangles outlines");
    sn_hash_read(sn_json_get(json, "inputs"), mesh->inputs);
    const bool authored = sn_json_has(sn_json_get(json, "vertices")) && !mesh->inputs[0];
    const sn_json mode = sn_json_get(json, "mode");
    const bool follows_alpha =
        cJSON_IsString(mode.node) && sn_word_index("grid auto", mode.node->valuestring) >= 0;
    mesh->mode = follows_alpha ? SN_MESH_CONTOUR
                               : (sn_mesh_mode)sn_json_word(mode, MODE_WORDS, SN_MESH_CONTOUR);
    if (mesh->mode == SN_MESH_QUAD && part->core_count > 1) {
        sn_json_fail(mode, "a quad cannot bend; give the part one bone, or remove the mode");
    }
    mesh->mode = authored ? SN_MESH_EXPLICIT : mesh->mode;
    mesh->spacing =
        sn_json_within(sn_json_get(json, "spacing"), mesh->spacing, 2, SN_MAX_PICTURE_SIDE);
    mesh->margin = sn_json_within(sn_json_get(json, "margin"), mesh->margin, 0, 256);
    mesh->alpha_threshold =
        sn_json_integer(sn_json_get(json, "alphaThreshold"), mesh->alpha_threshold, 0, 254);
}

bool sn_placement_read(sn_json json, sn_mesh *mesh)
{
    mesh->origin = sn_json_point(sn_json_get(json, "origin"), mesh->origin);
    mesh->at = sn_json_point(sn_json_get(json, "at"), mesh->at);
    mesh->density = sn_json_within(sn_json_get(json, "density"), mesh->density, 1e-4, 1e5);
    return !sn_json_failed(json);
}

bool sn_mesh_read(sn_json json, sn_json carried, sn_rig *rig, sn_part *part)
{
    sn_mesh *mesh = SN_NEW(sn_json_context(json), sn_mesh, 1);
    if (!mesh) {
        return false;
    }
    *mesh = sn_mesh_defaults();
    part->mesh = mesh;
    sn_placement_read(json, mesh);
    const sn_json settings = sn_json_get(json, "mesh");
    read_settings(settings, part);
    mesh->picture = sn_picture_read(sn_json_get(json, "image"), carried, rig);
    if (mesh->picture >= 0 && sn_json_has(sn_json_get(settings, "grid"))) {
        read_grid(settings, rig, part);
    } else if (mesh->picture >= 0 &&
               (mesh->mode == SN_MESH_EXPLICIT || sn_json_has(sn_json_get(settings, "vertices")))) {
        read_geometry(settings, rig, part);
    }
    return !sn_json_failed(json);
}

void sn_mesh_write_surface(sn_writer *writer, const sn_rig *rig, const sn_part *part)
{
    const sn_mesh *mesh = part->mesh;
    const sn_image *image = &rig->pictures[mesh->picture].image;
    sn_write_array(writer, "uvs", SN_INLINE);
    for (int i = 0; i < part->point_count; i++) {
        sn_write_rounded(writer, NULL, mesh->texels[i].x / image->width, UV_DECIMALS);
        sn_write_rounded(writer, NULL, mesh->texels[i].y / image->height, UV_DECIMALS);
    }
    sn_write_array_end(writer);
    sn_write_array(writer, "triangles", SN_INLINE);
    for (int i = 0; i < mesh->triangle_count; i++) {
        for (int k = 0; k < 3; k++) {
            sn_write_number(writer, NULL, mesh->triangles[i].corner[k]);
        }
    }
    sn_write_array_end(writer);
}

void sn_mesh_write(sn_writer *writer, const sn_rig *rig, const sn_part *part)
{
    const sn_mesh *mesh = part->mesh;
    sn_write_text(writer, "image", rig->pictures[mesh->picture].name);
    sn_write_point(writer, "origin", mesh->origin);
    sn_write_point(writer, "at", mesh->at);
    sn_write_number(writer, "density", mesh->density);
    sn_write_object(writer, "mesh", SN_LINES);
    sn_write_text(writer, "mode", mesh->mode == SN_MESH_GRID ? NULL : MODE_NAMES[mesh->mode]);
    sn_write_number(writer, "spacing", mesh->spacing);
    sn_write_number(writer, "margin", mesh->margin);
    sn_write_number(writer, "alphaThreshold", mesh->alpha_threshold);
    if (mesh->mode == SN_MESH_GRID) {
        sn_write_integers(writer, "grid", (const int[]){mesh->columns, mesh->rows}, 2);
    } else if (part->point_count > 0) {
        sn_write_text(writer, "inputs", mesh->inputs[0] ? mesh->inputs : NULL);
        sn_write_integers(writer, "outlines", mesh->outlines, mesh->outline_count);
        sn_write_points(writer, "vertices", part->points, part->point_count, SN_EXACT);
        sn_mesh_write_surface(writer, rig, part);
    }
    sn_write_object_end(writer);
}

#include "sinew/build.h"
#include "support/limb.h"
#include "support/support.h"
#include "support/triangles.h"

enum {
    RANDOM_PICTURES = 400
};

static sn_triangulation built(sn_rig *rig)
{
    sn_rig_build(cx, rig);
    assert_no_error();
    const sn_mesh *mesh = rig->parts->mesh;
    return (sn_triangulation){rig->parts->point_count, mesh->texels,         mesh->outline_count,
                              mesh->outlines,          mesh->triangle_count, mesh->triangles};
}

static bool holds(const sn_vec2 corners[3], sn_vec2 p)
{
    return sn_double_area(corners[0], corners[1], p) >= 0 &&
           sn_double_area(corners[1], corners[2], p) >= 0 &&
           sn_double_area(corners[2], corners[0], p) >= 0;
}

/* Marks the points of a half-pixel lattice that the mesh covers. */
static bool *cover_lattice(const sn_triangulation *mesh, const sn_image *image)
{
    const int stride = 2 * image->width + 1;
    bool *covered = SN_NEW(cx, bool, (2 * image->height + 1) * stride);
    for (int i = 0; i < mesh->triangle_count; i++) {
        const int *corner = mesh->triangles[i].corner;
        const sn_vec2 corners[3] = {mesh->points[corner[0]], mesh->points[corner[1]],
                                    mesh->points[corner[2]]};
        const sn_box box = sn_box_of(corners, 3);
        assert_true(box.min.x >= 0 && box.max.x <= image->width);
        assert_true(box.min.y >= 0 && box.max.y <= image->height);
        for (int y = (int)(2 * box.min.y); y <= 2 * box.max.y; y++) {
            for (int x = (int)(2 * box.min.x); x <= 2 * box.max.x; x++) {
                covered[y * stride + x] |= holds(corners, (sn_vec2){x / 2.0, y / 2.0});
            }
        }
    }
    return covered;
}

static void assert_covers_every_visible_pixel(const sn_triangulation *mesh, const sn_image *image)
{
    const bool *covered = cover_lattice(mesh, image);
    for (int pixel = 0; pixel < image->width * image->height; pixel++) {
        for (int i = 0; i < 9 && image->rgba[4 * pixel + 3] > 0; i++) {
            const int x = 2 * (pixel % image->width) + i % 3;
            const int y = 2 * (pixel / image->width) + i / 3;
            assert_true(covered[y * (2 * image->width + 1) + x]);
        }
    }
}

/* Strokes from hairs to slabs, some of them erasing, then faint specks. */
static void scribble(const sn_image *image)
{
    for (int strokes = random_below(12); strokes > 0; strokes--) {
        sn_vec2 pen = {random_below(image->width), random_below(image->height)};
        double heading = random_between(0, 360);
        const double curl = random_between(-4, 4);
        const int size = random_below(2) ? 1 : 1 + random_below(16);
        const int alpha = random_below(4) ? 255 : 0;
        for (int steps = random_below(120); steps > 0; steps--) {
            paint_box(image, (int)pen.x, (int)pen.y, (int)pen.x + size, (int)pen.y + size, alpha);
            heading += curl;
            pen = sn_add(pen, sn_direction(heading));
        }
    }
    const double share = pow(random_between(0, 0.6), 3);
    for (int specks = (int)(share * image->width * image->height); specks >= 0; specks--) {
        const int x = random_below(image->width);
        const int y = random_below(image->height);
        paint_box(image, x, y, x + 1, y + 1, 1);
    }
}

static void random_art_is_covered_by_sound_triangles(void **state)
{
    for (int trial = 0; trial < RANDOM_PICTURES; trial++) {
        const int most = trial % 4 ? 90 : 6;
        sn_rig *rig = make_limb(1 + random_below(most), 1 + random_below(most), 1 + trial % 3);
        const sn_image *image = &rig->pictures[0].image;
        rig->parts->mesh->spacing = random_between(2, 24);
        rig->parts->mesh->margin = random_below(2) ? 2 : random_between(0, 6);
        scribble(image);
        const sn_triangulation mesh = built(rig);
        check_surface(&mesh);
        assert_covers_every_visible_pixel(&mesh, image);
        assert_true(rig->bone_count == 1 || smallest_angle(&mesh) > 20);
    }
}

static void one_pixel_is_meshed(void **state)
{
    for (int bones = 1; bones <= 2; bones++) {
        sn_rig *rig = make_limb(1, 1, bones);
        paint_box(&rig->pictures[0].image, 0, 0, 1, 1, 1);
        const sn_triangulation mesh = built(rig);
        assert_near(check_surface(&mesh), 1, 0);
    }
}

static void holes_islands_and_ten_pixel_gaps_are_kept(void **state)
{
    for (int bones = 1; bones <= 2; bones++) {
        sn_rig *rig = make_limb(200, 100, bones);
        const sn_image *image = &rig->pictures[0].image;
        paint_box(image, 10, 10, 190, 90, 255);
        paint_box(image, 40, 40, 52, 52, 0);
        paint_box(image, 150, 0, 160, 100, 0);
        paint_box(image, 100, 0, 110, 70, 0);
        const sn_triangulation mesh = built(rig);
        assert_int_equal(mesh.loop_count, 3);
        assert_false(cover_lattice(&mesh, image)[2 * 50 * 401 + 2 * 105]);
        assert_true(bones == 1 ? mesh.point_count < 40 : mesh.point_count > 200);
    }
}

static void joints_are_finer_and_cores_get_a_vertex(void **state)
{
    sn_rig *rig = make_limb(400, 40, 2);
    paint_box(&rig->pictures[0].image, 0, 0, 400, 40, 255);
    const sn_triangulation mesh = built(rig);
    int at_joint = 0;
    int along_bone = 0;
    int at_core_middle = 0;
    for (int i = 0; i < mesh.point_count; i++) {
        at_joint += fabs(mesh.points[i].x - 200) < 25;
        along_bone += fabs(mesh.points[i].x - 100) < 25;
        at_core_middle += fabs(mesh.points[i].x - 200) == 100 && mesh.points[i].y == 20;
    }
    assert_true(at_joint > 1.4 * along_bone);
    assert_int_equal(at_core_middle, 2);
}

static void a_blank_picture_is_an_error_except_on_a_quad(void **state)
{
    sn_rig *rig = make_limb(8, 4, 1);
    assert_false(sn_rig_build(cx, rig));
    assert_error("limb.json:part \"limb\": picture0.png has no visible pixel");
    rig->parts->mesh->mode = SN_MESH_QUAD;
    const sn_triangulation mesh = built(rig);
    assert_contains(warnings(), "no visible pixel");
    assert_int_equal(mesh.point_count, 4);
    assert_near(check_surface(&mesh), 32, 0);
}

static void only_changed_parts_are_meshed_again(void **state)
{
    sn_rig *rig = make_painted_limb(2);
    assert_true(solve_limb(rig));
    const sn_triangulation first = built(rig);
    assert_non_null(rig->parts->skin);
    rig->parts->mesh->spacing = 4;
    assert_true(built(rig).point_count > 2 * first.point_count);
    assert_null(rig->parts->skin);
    rig->parts->painted.starts = SN_NEW(cx, int, rig->parts->point_count + 1);
    rig->parts->mesh->spacing = 5;
    assert_false(sn_rig_build(cx, rig));
    assert_error("painted rows would not fit");
}

static void too_many_vertices_are_refused_before_meshing(void **state)
{
    sn_rig *rig = make_limb(3000, 3000, 2);
    rig->parts->mesh->spacing = 2;
    paint_box(&rig->pictures[0].image, 0, 0, 3000, 3000, 255);
    assert_false(sn_rig_build(cx, rig));
    assert_error("part \"limb\": the mesh needs more than 2000000 vertices; raise its spacing to");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(random_art_is_covered_by_sound_triangles),
        TEST(one_pixel_is_meshed),
        TEST(holes_islands_and_ten_pixel_gaps_are_kept),
        TEST(joints_are_finer_and_cores_get_a_vertex),
        TEST(a_blank_picture_is_an_error_except_on_a_quad),
        TEST(only_changed_parts_are_meshed_again),
        TEST(too_many_vertices_are_refused_before_meshing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

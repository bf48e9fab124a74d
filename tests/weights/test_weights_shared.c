#include "sinew/build.h"
#include "sinew/formats.h"
#include "sinew/pose.h"
#include "sinew/weights.h"
#include "support/support.h"
#include "support/triangles.h"

static const char *shared_file(const char *name)
{
    return assert_exit(0, "printf %%s \"$SHARED\"/data/skin/%s", name).out;
}

/* A spacing of 0 leaves the rig's own. */
static sn_rig *solved(const char *name, double spacing, sn_weight_method method)
{
    sn_rig *rig = sn_rig_read(cx, shared_file(name));
    assert_no_error();
    for (int i = 0; spacing > 0 && i < rig->part_count; i++) {
        rig->parts[i].mesh->spacing = spacing;
    }
    assert_true(sn_rig_decode_pictures(cx, rig) && sn_rig_build(cx, rig) &&
                sn_weights_solve(cx, rig, &(sn_solve_options){method}));
    return rig;
}

static double area_of(const sn_vec2 *points, const sn_triangle *triangle)
{
    return sn_double_area(points[triangle->corner[0]], points[triangle->corner[1]],
                          points[triangle->corner[2]]);
}

/* The least share of its area that any triangle keeps in any frame. */
static double least_area_kept(const sn_rig *rig, const char *motion)
{
    const sn_play_options options = {.motion_count = 1,
                                     .motions = sn_motion_read(cx, shared_file(motion))};
    sn_player *player = sn_player_create(cx, rig, &options);
    sn_pose *pose = sn_pose_create(cx, rig);
    assert_no_error();
    const sn_clip *clip = sn_player_clip(player);
    double least = INFINITY;
    for (int frame = 0; frame < clip->frame_count; frame++) {
        assert_true(sn_player_pose(cx, player, frame / clip->rate, pose));
        for (int i = 0; i < rig->part_count; i++) {
            const sn_part *part = &rig->parts[i];
            for (int t = 0; part->skin && t < part->mesh->triangle_count; t++) {
                const sn_triangle *triangle = &part->mesh->triangles[t];
                least = sn_min(least, area_of(pose->points[i], triangle) /
                                          area_of(part->points, triangle));
            }
        }
    }
    return least;
}

static void assert_tight_and_well_shaped(const sn_rig *rig, const sn_part *part)
{
    const sn_mesh *mesh = part->mesh;
    const sn_image *image = &rig->pictures[mesh->picture].image;
    const sn_triangulation made = {part->point_count, mesh->texels,         mesh->outline_count,
                                   mesh->outlines,    mesh->triangle_count, mesh->triangles};
    int ink = 0;
    for (int pixel = 0; pixel < image->width * image->height; pixel++) {
        ink += image->rgba[4 * pixel + 3] > mesh->alpha_threshold;
    }
    assert_true(check_surface(&made) <= 1.35 * ink);
    assert_true(smallest_angle(&made) > 20);
}

static void assert_passes_lint(const sn_rig *rig)
{
    sn_report *report = sn_report_create(cx);
    assert_true(sn_weights_lint(cx, rig, report));
    assert_int_equal(report->failure_count, 0);
}

static void every_rig_is_meshed_tightly_and_passes_the_lint(void **state)
{
    require_shared();
    const char *names[] = {"pelican/rig.json",  "duck/rig.json",     "duck/rig-dense.json",
                           "limb/width-4.json", "limb/width-6.json", "limb/width-8.json",
                           "limb/width-12.json"};
    for (int i = 0; i < SN_COUNT(names); i++) {
        const sn_rig *rig = solved(names[i], 0, SN_WEIGHTS_HARMONIC);
        for (int part = 0; part < rig->part_count; part++) {
            if (rig->parts[part].skin) {
                assert_tight_and_well_shaped(rig, &rig->parts[part]);
            }
        }
        assert_passes_lint(rig);
    }
}

static void the_pelican_is_far_from_folding_at_nearby_spacings(void **state)
{
    require_shared();
    for (int halves = 6; halves <= 16; halves++) {
        const sn_rig *rig = solved("pelican/rig.json", halves / 2.0, SN_WEIGHTS_HARMONIC);
        assert_true(least_area_kept(rig, "pelican/motion.json") > (halves == 12 ? 0.2 : 0.05));
        assert_passes_lint(rig);
    }
}

static void the_pelican_folds_with_nearest_weights(void **state)
{
    require_shared();
    const sn_rig *rig = solved("pelican/rig.json", 0, SN_WEIGHTS_NEAREST);
    assert_true(least_area_kept(rig, "pelican/motion.json") < -0.5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_rig_is_meshed_tightly_and_passes_the_lint),
        TEST(the_pelican_is_far_from_folding_at_nearby_spacings),
        TEST(the_pelican_folds_with_nearest_weights),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

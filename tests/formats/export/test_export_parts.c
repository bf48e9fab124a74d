#include <string.h>

#include "formats/export/atlas.h"
#include "formats/export/islands.h"
#include "formats/export/spine/spine.h"
#include "sinew/formats.h"
#include "support/support.h"

enum {
    CELLS = 7,
    SIDE = 4 * CELLS
};

/* Random cells of a grid, which give holes, islands and pinches. */
static sn_part random_cells(void)
{
    const int row = CELLS + 1;
    sn_mesh *mesh = SN_NEW(cx, sn_mesh, 1);
    mesh->texels = SN_NEW(cx, sn_vec2, row * row);
    mesh->triangles = SN_NEW(cx, sn_triangle, 2 * CELLS * CELLS);
    for (int i = 0; i < row * row; i++) {
        const int y = i / row;
        mesh->texels[i] = (sn_vec2){4 * (i % row), 4 * y};
        if (i % row < CELLS && y < CELLS && random_below(10) < 7) {
            mesh->triangles[mesh->triangle_count++] = (sn_triangle){{i, i + 1, i + row}};
            mesh->triangles[mesh->triangle_count++] = (sn_triangle){{i + 1, i + row, i + row + 1}};
        }
    }
    return (sn_part){.point_count = row * row, .points = mesh->texels, .mesh = mesh};
}

static int count_paint(sn_image image)
{
    int count = 0;
    for (int i = 0; i < image.width * image.height; i++) {
        count += image.rgba[4 * i + 3] > 0;
    }
    return count;
}

static void islands_obey_the_hull_rule_and_filled_holes_show_nothing(void **state)
{
    const sn_image opaque = {SIDE, SIDE, SN_NEW(cx, uint8_t, 4 * SIDE * SIDE)};
    memset(opaque.rgba, 255, 4 * SIDE * SIDE);
    int holes = 0;
    for (int round = 0; round < 60; round++) {
        const sn_part part = random_cells();
        sn_islands islands = {0};
        sn_split_islands(cx, &part, &islands);
        assert_no_error();
        int own = 0;
        for (int i = 0; i < islands.count; i++) {
            const sn_island *island = &islands.items[i];
            assert_int_equal(island->triangles.count, 2 * island->points.count - island->hull - 2);
            double enclosed = 0;
            for (int k = 0; k < island->hull; k++) {
                enclosed += sn_cross(part.points[island->points.items[k]],
                                     part.points[island->points.items[(k + 1) % island->hull]]) /
                            2;
            }
            const int cleared =
                SIDE * SIDE - count_paint(sn_island_picture(cx, &part, island, opaque));
            assert_near(enclosed, 8 * island->own_triangle_count + cleared, 0);
            own += island->own_triangle_count;
            holes += cleared > 0;
        }
        assert_int_equal(own, part.mesh->triangle_count);
    }
    assert_true(holes > 10);
}

static void an_atlas_carries_colour_into_clear_pixels_and_stores_a_picture_once(void **state)
{
    uint8_t pixels[4 * 3] = {200, 100, 50, 255};
    const sn_image images[] = {{3, 1, pixels}, {3, 1, pixels}};
    sn_atlas atlas;
    sn_image page;
    assert_true(sn_atlas_make(cx, images, 2, 64, &atlas));
    assert_memory_equal(&atlas.regions[0], &atlas.regions[1], sizeof(sn_packed));
    assert_true(sn_png_decode(cx, atlas.pngs[0].data, atlas.pngs[0].size, "page", &page));
    const uint8_t *first = page.rgba + 4 * (atlas.regions[0].y * page.width + atlas.regions[0].x);
    assert_memory_equal(first - 4,
                        ((uint8_t[]){200, 100, 50, 255, 200, 100, 50, 255, 200, 100, 50, 0}), 12);
}

/* The export's text is checked against a reel that it no longer matches. */
static void verifying_finds_a_wrong_swap_order_and_hull(void **state)
{
    assert_exit(0, "cp $FIXTURES/export/odd.* $PROJECT/examples/fox/{eyes,scarf}.png . && "
                   "rig-build odd.rig.json | weights-solve -o odd.json && "
                   "rig-export odd.json odd.motion.json -o odd.spine.json");
    sn_rig *rig = sn_rig_read(cx, "odd.json");
    sn_animation animation = {
        "odd", {.motion_count = 1, .motions = sn_motion_read(cx, "odd.motion.json")}};
    sn_reel reel = {.rig = rig, .animation_count = 1, .animations = &animation};
    sn_export_options options = sn_export_options_defaults();
    sn_spine spine;
    assert_true(sn_rig_decode_pictures(cx, rig) && sn_reel_lay_out(cx, &reel) &&
                sn_spine_make(cx, &reel, &options, &spine));
    const char *const damages[][2] = {
        {".animations[].slots[\"eyes: open\"].attachment[1].time = 1 / 30", "wrong_parts"},
        {"del(.animations[].drawOrder)", "wrong_order"},
        {".skins[0].attachments.frame.frame.hull += 1", "broken_hulls"},
        {".bones[1].x += 0.1", "vertex_error"},
    };
    for (int i = 0; i < SN_COUNT(damages); i++) {
        const char *text = assert_exit(0, "jq '%s' odd.spine.json", damages[i][0]).out;
        options.verify = sn_report_create(cx);
        assert_true(
            sn_spine_verify(&spine, (sn_export_file){"odd", (const uint8_t *)text}, &options));
        assert_false(sn_report_find(options.verify, damages[i][1])->passed);
        assert_int_equal(options.verify->failure_count, 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(islands_obey_the_hull_rule_and_filled_holes_show_nothing),
        TEST(an_atlas_carries_colour_into_clear_pixels_and_stores_a_picture_once),
        TEST(verifying_finds_a_wrong_swap_order_and_hull),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

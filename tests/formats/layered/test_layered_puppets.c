/* Characters that are painted in layers. */
#include "formats/layered/paintings.h"
#include "support/puppet.h"

enum {
    WIDTH = 300,
    HEIGHT = 500,
    MARKER_COATS = 14
};

static void write_psd(coat_list coats)
{
    write_bytes("hero.psd", psd_of(WIDTH, HEIGHT, coats.items, coats.count, PLAIN_PSD));
}

static int coat_named(coat_list coats, const char *name)
{
    int index = 0;
    while (!coats.items[index].name || strcmp(coats.items[index].name, name) != 0) {
        index++;
    }
    return index;
}

static void insert_over(coat_list *coats, const char *name, coat added)
{
    const int place = coat_named(*coats, name) + 1;
    assert_true(SN_PUSH(cx, coats, added));
    memmove(coats->items + place + 1, coats->items + place,
            (size_t)(coats->count - 1 - place) * sizeof added);
    coats->items[place] = added;
}

static bool shows(const sn_rig *rig, const char *settings, const char *part)
{
    return sn_pose_shows(pose_puppet(rig, settings), part_named(rig, part));
}

static void assert_rests_as_painted(const char *file, double share)
{
    const sn_image shown = render_art(file, "--set svgRestPose=1");
    assert_near(share_unlike(&shown, flattened_file(file), 12), 0, share);
}

static void assert_walks_and_talks(const char *file)
{
    write_text("words.tsv", "0.1\t0.6\tmama\n0.7\t1.2\twho\n1.3\t1.8\tsees\n");
    assert_exit(0, "rig-build %s --check check.png | weights-solve -o rig.json", file);
    assert_exit(0,
                "weights-lint rig.json && walk-bake rig.json --steps 4 -o walk.json && "
                "lipsync words.tsv -o talk.json && "
                "pose-trace rig.json walk.json talk.json -o shot.json && motion-metrics shot.json");
    assert_true(shell_number(
                    "jq '[.frames[].rigs[0].controls.mouthDrawing] | unique | length' shot.json") >=
                4);
}

static void a_psd_with_markers_walks_talks_and_blinks(void **state)
{
    write_psd(paint_humanoid(1));
    assert_walks_and_talks("hero.psd");
    assert_rests_as_painted("hero.psd", 0.0005);
    const sn_rig *rig = sn_rig_read(cx, "rig.json");
    assert_true(shows(rig, "", "Mouth") && !shows(rig, "", "Mouth aa"));
    assert_true(!shows(rig, "aa=1", "Mouth") && shows(rig, "aa=1", "Mouth aa"));
    assert_true(shows(rig, "blink=0.5", "Eye L half") && !shows(rig, "blink=0.5", "Eye L"));
    assert_true(shows(rig, "blink=1", "Eye R closed") && !shows(rig, "blink=1", "Eye R half"));
    assert_int_equal(rig->picture_count, rig->part_count);
    assert_exit(0,
                "rig-build hero.psd --threads 1 --report read.json | cmp - <(rig-build hero.psd)");
    assert_null(strstr(read_text("read.json"), "the joint leftKnee is put"));
}

static void an_openraster_file_with_no_markers_walks_and_talks(void **state)
{
    const coat_list coats = paint_humanoid(1);
    write_bytes("hero.ora", openraster_of(WIDTH, HEIGHT, coats.items, coats.count - MARKER_COATS));
    assert_walks_and_talks("hero.ora");
    assert_rests_as_painted("hero.ora", 0.0005);
}

/* Groups become folders. */
static void write_folder(coat_list coats, bool is_numbered)
{
    const char *folder = "hero";
    assert_exit(0, "rm -rf hero && mkdir hero");
    for (int i = coats.count - 1; i >= 0; i--) {
        const coat *layer = &coats.items[i];
        const char *number = is_numbered ? sn_format(cx, "%d ", i) : "";
        sn_cel whole;
        if (layer->kind == END_GROUP) {
            folder = sn_format(cx, "%s/%s%s", folder, number, layer->name);
            assert_exit(0, "mkdir '%s'", folder);
        } else if (layer->kind == BEGIN_GROUP) {
            folder = sn_copy_span(cx, folder, (size_t)(sn_file_name(folder) - folder) - 1);
        } else if (sn_cel_copy(cx, &layer->cel, (sn_area){0, 0, WIDTH, HEIGHT}, &whole)) {
            write_bytes(sn_format(cx, "%s/%s%s.png", folder, number, layer->name), png_of(&whole));
        }
    }
}

static void a_folder_walks_and_talks(void **state)
{
    const coat_list coats = paint_humanoid(1);
    write_psd(coats);
    write_folder(coats, true);
    assert_walks_and_talks("hero");
    assert_near(share_unlike(flattened_file("hero"), flattened_file("hero.psd"), 1), 0, 0);

    write_folder(coats, false);
    const sn_image by_role = render_art("hero", "--set svgRestPose=1");
    assert_near(share_unlike(&by_role, flattened_file("hero.psd"), 12), 0, 0.01);
}

static void a_map_names_layers_in_any_language(void **state)
{
    const coat_list coats = paint_humanoid(1);
    coats.items[coat_named(coats, "armL")].name = "腕";
    write_psd(coats);
    write_json("map.json", "{'schema': 'sinew.map/1', 'parts': {'腕': 'left arm'}}");
    const sn_rig *rig = build_puppet("hero.psd --map map.json");
    const sn_part *arm = &rig->parts[part_named(rig, "腕")];
    assert_true(sn_part_core_of(arm, bone_named(rig, "rightLowerArm")) >= 0);
}

static void shading_is_pasted_into_the_part_that_it_is_on(void **state)
{
    coat_list coats = paint_humanoid(1);
    write_psd(coats);
    const int part_count = build_puppet("hero.psd")->part_count;
    insert_over(&coats, "armL",
                (coat){"Layer 7", swatch(0, 200, WIDTH, 40, 0x6060C0FF), .blend = "mul ",
                       .is_clipped = true});
    insert_over(&coats, "torso", (coat){"badge", swatch(160, 200, 10, 10, RED), .blend = "over"});
    write_psd(coats);
    assert_int_equal(build_puppet("hero.psd")->part_count, part_count);
    assert_rests_as_painted("hero.psd", 0.0005);
    assert_contains(assert_exit(0, "rig-build hero.psd").err,
                    "layer \"badge\": the blend mode overlay is baked");
}

static void shading_over_the_whole_figure_is_shared_among_its_parts(void **state)
{
    coat_list coats = paint_humanoid(1);
    write_psd(coats);
    const int part_count = build_puppet("hero.psd")->part_count;
    const sn_image *figure = flattened_file("hero.psd");
    const sn_cel shade = swatch(0, 0, WIDTH, HEIGHT, 0x000080FF);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        shade.rgba[4 * i + 3] = i / WIDTH % 20 < 10 ? figure->rgba[4 * i + 3] / 3 : 0;
    }
    insert_over(&coats, "armL", (coat){"Layer 8", shade});
    write_psd(coats);
    assert_int_equal(build_puppet("hero.psd")->part_count, part_count);
    assert_rests_as_painted("hero.psd", 0.0005);
}

static sn_cel pair_of(int left, int top, int width, int height, uint32_t color)
{
    const sn_cel both = swatch(left, top, width + 40, height, 0);
    for (int i = 0; i < 2; i++) {
        const sn_cel one = swatch(left + 40 * i, top, width, height, color);
        sn_cel_lay(&both, &one, SN_PLAIN_LAYING);
    }
    return both;
}

static void both_eyes_may_share_layers_and_clipped_pupils_move(void **state)
{
    const coat coats[] = {{"Background", swatch(0, 0, 100, 100, GREEN)},
                          {"Face", swatch(10, 10, 80, 80, 0xF0C090FF)},
                          {"Eye White", pair_of(20, 30, 20, 14, WHITE)},
                          {"Iris", pair_of(26, 34, 8, 20, BLUE), .is_clipped = true},
                          {"Eyes closed", pair_of(20, 38, 20, 2, RED), .is_hidden = true}};
    write_bytes("face.psd", psd_of(100, 100, coats, SN_COUNT(coats), PLAIN_PSD));
    const sn_image ahead = render_art("face.psd", "");
    assert_pixel(&ahead, 2, 2, 0);
    assert_pixel(&ahead, 27, 38, BLUE);
    assert_pixel(&ahead, 30, 48, 0xF0C090FF);
    const sn_image winking = render_art("face.psd", "--set blinkLeft=1 --set lookLeft=1");
    assert_pixel(&winking, 27, 38, WHITE);
    assert_pixel(&winking, 70, 38, RED);
    assert_pixel(&winking, 70, 33, 0xF0C090FF);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_psd_with_markers_walks_talks_and_blinks),
        TEST(an_openraster_file_with_no_markers_walks_and_talks),
        TEST(a_folder_walks_and_talks),
        TEST(a_map_names_layers_in_any_language),
        TEST(shading_is_pasted_into_the_part_that_it_is_on),
        TEST(shading_over_the_whole_figure_is_shared_among_its_parts),
        TEST(both_eyes_may_share_layers_and_clipped_pupils_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

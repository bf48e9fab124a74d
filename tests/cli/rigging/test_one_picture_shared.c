#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "build/figure/raster.h"
#include "formats/character/joints_file.h"
#include "formats/picture/photo_file.h"
#include "support/support.h"

#define DUCK "\"$SHARED/data/skin/duck\""
#define GBOT "\"$SHARED/data/art/gbot-skeleton\""

static const char *const DRAWINGS[] = {"drawing-char1", "drawing-char3"};

static void the_duck_has_its_anatomy_and_breathes_upward(void **state)
{
    require_shared();
    assert_exit(0, "rig-build " DUCK "/duck.png --report report.json | weights-solve -o duck.json");
    assert_near(shell_number("jq -n --slurpfile ours report.json --slurpfile theirs " DUCK
                             "/anatomy.json '[(\"neckRow\", \"hipRow\", \"footRow\", \"axisX\", "
                             "\"headCentreX\", \"headHalfWidth\", \"torsoHalfWidth\") as $key | "
                             "$ours[0].measured.anatomy[$key] - $theirs[0][$key] | fabs] | max'"),
                0, 0.01);
    assert_exit(0, "weights-lint duck.json");
    const char *const idles[] = {"idle", DUCK "/idle.json"};
    for (int i = 0; i < SN_COUNT(idles); i++) {
        assert_exit(0, "rig-act duck.json %s | pose-trace duck.json - -o trace.json", idles[i]);
        assert_exit(0, "motion-metrics trace.json --loop");
        const char *travel = "jq '[.frames[].rigs[0].bones.chest[%d]] | max - min' trace.json";
        assert_true(shell_number(travel, 5) > 1.2 * shell_number(travel, 4));
        assert_true(
            shell_number("jq '[.frames[].rigs[0].bones.chest[5]] | .[0] - min' trace.json") > 0.25);
    }
}

static void the_drawings_wave_and_do_jumping_jacks(void **state)
{
    require_shared();
    for (int i = 0; i < SN_COUNT(DRAWINGS); i++) {
        assert_exit(0,
                    "art=\"$SHARED/data/art/%s\"; rig-build \"$art/texture.png\" --joints "
                    "\"$art/char_cfg.yaml\" --mask \"$art/mask.png\" | weights-solve -o rig.json",
                    DRAWINGS[i]);
        assert_exit(0, "weights-lint rig.json");
        assert_exit(0, "rig-act rig.json wave | pose-trace rig.json - | motion-metrics");
        assert_exit(0, "motion-retarget \"$SHARED\"/data/mocap/cmu_jumping_jacks.bvh rig.json | "
                       "pose-trace rig.json - | motion-metrics");
    }
}

static void the_drawings_joints_are_found(void **state)
{
    require_shared();
    for (int i = 0; i < SN_COUNT(DRAWINGS); i++) {
        const double height = shell_number(
            "art=\"$SHARED/data/art/%s\"; cp \"$art/char_cfg.yaml\" . && rig-build "
            "\"$art/texture.png\" --starter-joints -o found.json --report report.json && "
            "jq '.measured.anatomy.box | .[3] - .[1]' report.json",
            DRAWINGS[i]);
        sn_sources sources = {0};
        sn_given_joints truth, found;
        assert_true(sn_joints_read(cx, "char_cfg.yaml", &sources, &truth));
        assert_true(sn_joints_read(cx, "found.json", &sources, &found));
        double sum = 0;
        for (int k = 0; k < 12; k++) {
            const int kind = (k < 6 ? SN_JOINT_SHOULDER : SN_JOINT_HIP) + k % 3;
            const int side = SN_SIDE_LEFT + k / 3 % 2;
            sum +=
                sn_distance(truth.joints.at[kind][side].point, found.joints.at[kind][side].point);
        }
        assert_near(sum / 12 / height, 0, 0.06);
    }
}

/* The numbers of a property of a node in a Godot scene. Returns how many there are. */
static int read_property(const char *scene, const char *node, const char *type, const char *key,
                         double numbers[], int room)
{
    const char *at = strstr(scene, sn_phrase_of("name=\"%s\" type=\"%s\"", node, type).text);
    assert_non_null(at);
    at = strchr(strstr(at, sn_phrase_of("\n%s = ", key).text), '(');
    int count = 0;
    for (char *end = NULL; *at != ')' && count < room; at = end) {
        numbers[count++] = strtod(at + 1, &end);
    }
    return count;
}

/* From its parent at rest. Only the last bone of a chain is turned, so offsets add up. */
static sn_vec2 offset_of(const char *scene, const char *bone, sn_vec2 *axis)
{
    double rest[6] = {0};
    assert_int_equal(read_property(scene, bone, "Bone2D", "rest", rest, 6), 6);
    *axis = (sn_vec2){rest[0], rest[1]};
    return (sn_vec2){rest[4], rest[5]};
}

/* Writes limb.png, and returns where its corner lies. */
static sn_vec2 cut_from_atlas(const char *scene, const char *limb, const sn_image *atlas)
{
    double uv[200] = {0};
    double position[2] = {0};
    const int count = read_property(scene, limb, "Polygon2D", "uv", uv, SN_COUNT(uv));
    read_property(scene, limb, "Polygon2D", "position", position, 2);
    sn_box box = SN_EMPTY_BOX;
    for (int i = 0; i < count; i += 2) {
        box = sn_box_with(box, (sn_vec2){round(uv[i]), round(uv[i + 1])});
    }
    const sn_image image = sn_image_blank(cx, (int)sn_box_size(box).x, (int)sn_box_size(box).y);
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < image.width; x++) {
            sn_image_put(&image, x, y, sn_image_color(atlas, sn_add(box.min, (sn_vec2){x, y})));
        }
    }
    write_png("limb.png", &image);
    return sn_add(box.min, (sn_vec2){position[0], position[1]});
}

static void write_limb_rig(const char *scene, const char *side, bool is_arm, const sn_image *atlas)
{
    static const char *const CHAINS[2][3] = {{"Leg", "LowerLeg", "Foot"},
                                             {"Arm", "Forearm", "Hand"}};
    sn_vec2 axis;
    sn_vec2 spans[4];
    for (int i = 0; i < 3; i++) {
        spans[i] = offset_of(scene, sn_phrase_of("%s%s", side, CHAINS[is_arm][i]).text, &axis);
    }
    spans[3] = sn_scale(axis, is_arm ? 35 : 80); /* the scene gives these no real length */
    sn_vec2 root = sn_add(spans[0], offset_of(scene, "Hip", &axis));
    root = is_arm ? sn_add(root, offset_of(scene, "Chest", &axis)) : root;
    const sn_vec2 at =
        cut_from_atlas(scene, sn_phrase_of("%s%s", side, CHAINS[is_arm][0]).text, atlas);
    write_json("limb.json",
               sn_format(cx,
                         "{'schema':'sinew.rig/1','bones':["
                         "{'name':'upper','x':%g,'y':%g,'rotation':%g,'length':%g},"
                         "{'name':'lower','parent':'upper','x':%g,'rotation':%g,'length':%g,"
                         "'min':%d,'max':%d},"
                         "{'name':'end','parent':'lower','x':%g,'rotation':%g,'length':%g,"
                         "'min':-25,'max':25}],"
                         "'parts':[{'name':'limb','image':'limb.png','at':[%g,%g],"
                         "'bones':['upper','lower','end']}]}",
                         root.x, root.y, sn_angle_of(spans[1]), sn_length(spans[1]),
                         sn_length(spans[1]), sn_angle_of(spans[2]) - sn_angle_of(spans[1]),
                         sn_length(spans[2]), is_arm ? -110 : -10, is_arm ? 10 : 100,
                         sn_length(spans[2]), sn_angle_of(spans[3]) - sn_angle_of(spans[2]),
                         sn_length(spans[3]), at.x, at.y));
}

static void the_robots_limbs_bend_cleanly(void **state)
{
    require_shared();
    assert_exit(0, "cp " GBOT "/gBot.png " GBOT "/player.tscn .");
    const char *scene = read_text("player.tscn");
    sn_image atlas;
    assert_true(sn_photo_decode(cx, sn_read_file(cx, "gBot.png"), "gBot.png", &atlas));
    for (int i = 0; i < 4; i++) {
        write_limb_rig(scene, i % 2 ? "Right" : "Left", i < 2, &atlas);
        assert_exit(0, "rig-build limb.json | weights-solve --correct | weights-lint");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_duck_has_its_anatomy_and_breathes_upward),
        TEST(the_drawings_wave_and_do_jumping_jacks),
        TEST(the_drawings_joints_are_found),
        TEST(the_robots_limbs_bend_cleanly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Other people's characters: whole as drawn, and whole in motion. */
#include <string.h>

#include "geometry/algebra.h"
#include "support/sweep.h"

static const char *const PLAIN[] = {"downfall-worker", "kenney-adventurer", "poseanimator-girl"};
static const char *const MAPPED[] = {"noto-walking-man", "curvedlines-creature"};

static sn_rig *build_character(int index)
{
    if (index < SN_COUNT(PLAIN)) {
        return build_puppet("\"$SHARED/data/art/%s.svg\"", PLAIN[index]);
    }
    const char *name = MAPPED[index - SN_COUNT(PLAIN)];
    return build_puppet("\"$SHARED/data/art/%s.svg\" --map \"$FIXTURES/maps/%s.json\"", name, name);
}

/* The pixels, of a picture 300 high, that only covers paint as drawn. */
static int count_shown_by_covers(const sn_rig *rig)
{
    bool *is_art = SN_NEW(cx, bool, rig->part_count);
    for (int i = 0; i < rig->part_count; i++) {
        is_art[i] = !strstr(rig->parts[i].name, "Cover");
    }
    const sn_pose *drawn = pose_puppet(rig, "svgRestPose=1");
    const sn_box view = sn_pose_bounds(rig, drawn);
    const double pixel = sn_box_size(view).y / 300;
    const sn_image with = paint_puppet(cx, rig, drawn, NULL, view, pixel);
    const sn_image without = paint_puppet(cx, rig, drawn, is_art, view, pixel);
    int count = 0;
    for (int i = 0; i < with.width * with.height; i++) {
        count += with.rgba[4 * i + 3] >= 128 && without.rgba[4 * i + 3] < 64;
    }
    return count;
}

static void no_character_opens_parts_or_folds(void **state)
{
    require_shared();
    for (int i = 0; i < SN_COUNT(PLAIN) + SN_COUNT(MAPPED); i++) {
        const sn_rig *rig = build_character(i);
        assert_sweeps_whole(rig);
        assert_int_equal(count_shown_by_covers(rig), 0);
    }
}

static void the_girls_arms_come_down_with_no_notch(void **state)
{
    require_shared();
    const sn_rig *rig = build_character(2);
    const sn_pose *rest = pose_puppet(rig, "");
    const uint32_t sleeve = 0xe094a3ff;
    for (int x = 700; x <= 745; x += 5) {
        assert_int_equal(color_of_puppet(rig, rest, (sn_vec2){x, 365}), sleeve);
        assert_int_equal(color_of_puppet(rig, rest, (sn_vec2){1250 - x, 365}), sleeve);
    }
    assert_int_equal(color_of_puppet(rig, rest, (sn_vec2){800, 350}), 0);
    const sn_pose *kick = pose_puppet(rig, "leftFootIk=0 leftUpperLegOpen=1");
    for (int y = 620; y < 920; y += 20) {
        assert_int_equal(color_of_puppet(rig, kick, (sn_vec2){605, y}), 0xb1c9c3ff);
    }
}

static void the_workers_sole_stays_on_the_ground_as_he_crouches(void **state)
{
    require_shared();
    const sn_rig *rig = build_character(0);
    const int leg = part_named(rig, "front_leg");
    const sn_pose *rest = pose_puppet(rig, "");
    const sn_pose *crouch = pose_puppet(rig, "hipsRaise=-1");
    int sole_points = 0;
    for (int i = 1; i < rig->parts[leg].point_count; i += 3) {
        if (rig->parts[leg].points[i].y > 176.5) {
            assert_true(sn_distance(rest->points[leg][i], crouch->points[leg][i]) < 0.5);
            sole_points++;
        }
    }
    assert_true(sole_points > 10);
}

static void a_hand_with_no_arm_of_its_own_stays_on_its_coat(void **state)
{
    require_shared();
    const sn_rig *rig = build_puppet("\"$SHARED/data/art/humaaans-standing-4.svg\"");
    assert_exit(0, "weights-lint rig.json");
    for (int i = 0; i < rig->part_count; i++) {
        const sn_part *part = &rig->parts[i];
        if (sn_part_core_of(part, bone_named(rig, "leftLowerArm")) >= 0) {
            assert_true(sn_box_of(part->points, part->point_count).min.x > 150);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(no_character_opens_parts_or_folds),
        TEST(the_girls_arms_come_down_with_no_notch),
        TEST(the_workers_sole_stays_on_the_ground_as_he_crouches),
        TEST(a_hand_with_no_arm_of_its_own_stays_on_its_coat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

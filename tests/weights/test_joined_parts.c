#include "rig/deform/cage.h"
#include "weights/limbs.h"

#define BONES                                                                                      \
    "'bones':[{'name':'upper','length':100},{'name':'lower','parent':'upper','x':100,'length':"    \
    "100}]"

/* A painted sleeve on the upper bone and a forearm on the lower, which overlap from 90 to 120. */
static sn_rig *sleeved(const char *forearm, const char *joined)
{
    const sn_image image = {120, 32, SN_NEW(cx, uint8_t, 4 * 120 * 32)};
    paint_box(&image, 0, 0, 120, 32, 255);
    write_png("bar.png", &image);
    sn_rig *rig = rig_of(BONES ",'parts':[{'name':'sleeve','image':'bar.png','at':[0,-16],'bones':"
                               "['upper'],'joined':%s},{'name':'forearm','bones':['lower'],%s}]",
                         joined, forearm);
    return rig && sn_rig_decode_pictures(cx, rig) ? rig : NULL;
}

/* How far the forearm's points in the overlap stray from the sleeve's paint that they lie on. */
static double parting(const sn_rig *rig, double degrees)
{
    const sn_motion *motion =
        motion_of("'tracks':[{'bone':'lower','property':'rotate','value':%g}]", degrees);
    const sn_pose *pose = pose_at(rig, motion, 0, NULL);
    const sn_cage sleeve = sn_mesh_cage(rig->parts);
    double worst = 0;
    for (int i = 0; i < rig->parts[1].point_count; i++) {
        const sn_blend blend = sn_cage_locate(&sleeve, rig->parts[1].points[i]);
        if (blend.inside) {
            worst = sn_max(worst,
                           sn_distance(sn_blend_of(&blend, pose->points[0]), pose->points[1][i]));
        }
    }
    return worst;
}

static void joined_parts_do_not_part(void **state)
{
    const char *forearms[] = {"'image':'bar.png','at':[90,-16]",
                              sn_format(cx, "'items':[%s]", box_item(90, -14, 200, 14))};
    for (int i = 0; i < SN_COUNT(forearms); i++) {
        assert_true(parting(solved_with(sleeved(forearms[i], "[]"), false), 70) > 15);
        sn_rig *rig = solved_with(sleeved(forearms[i], "['forearm']"), false);
        assert_near(parting(rig, 70), 0, 0.6);
        assert_passes_lint(rig);
        assert_near(parting(solved_with(rig, true), 70), 0, 2);
        assert_true(sn_verdict_is_clean(bent(rig, 1, 150)));
    }
}

static void a_join_survives_the_file_and_makes_both_parts_stale(void **state)
{
    sn_rig *rig = solved_with(sleeved("'image':'bar.png','at':[90,-16]", "'forearm'"), false);
    FILE *stream = fopen("solved.json", "w");
    assert_non_null(stream);
    assert_true(sn_rig_write(cx, stream, rig));
    fclose(stream);
    assert_exit(0, "weights-lint solved.json && weights-solve solved.json -o again.json && "
                   "jq -es '.[0].parts == .[1].parts' solved.json again.json");
    assert_contains(
        assert_exit(2, "jq '.parts[1].weights.handleRadius = 9' solved.json | weights-lint").err,
        "stale_weights failed (1, limit 0): part sleeve");
}

static void a_join_that_cannot_be_made_is_refused(void **state)
{
    assert_null(sleeved("'image':'bar.png'", "['forarm']"));
    assert_error("the rig has no part \"forarm\"; did you mean \"forearm\"?");
    assert_null(sleeved("'image':'bar.png'", "'sleeve'"));
    assert_error("joined to itself");
    assert_null(sleeved("'image':'bar.png','mesh':{'mode':'quad'}", "'forearm'"));
    assert_error("part \"forearm\" cannot be with its quad mesh");
    assert_null(sleeved("'items':[]", "'forearm'"));
    assert_error("its empty drawing");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(joined_parts_do_not_part),
        TEST(a_join_survives_the_file_and_makes_both_parts_stale),
        TEST(a_join_that_cannot_be_made_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

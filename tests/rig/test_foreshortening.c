/* Stretched bones, IK that bends into depth, and orienting. */
#include "geometry/algebra.h"
#include "support/play.h"

static const char LIMB[] =
    "'bones':[{'name':'upper','rotation':90,'length':30},"
    "{'name':'lower','parent':'upper','x':30,'length':30},"
    "{'name':'foot','parent':'lower','x':30,'rotation':-90,'length':10,'min':-40,'max':40},"
    "{'name':'goal','y':%g}],'parts':[],%s";

static double axis_length(sn_affine m)
{
    return sn_length((sn_vec2){m.a, m.c});
}

static void a_stretch_moves_children_and_keeps_their_shape(void **state)
{
    const sn_rig *rig = rig_of(LIMB, 0.0,
                               "'drivers':[{'bone':'upper','property':'stretch','value':0.5},"
                               "{'bone':'upper','property':'widen','value':2},"
                               "{'bone':'lower','property':'rotate','value':-90}]");
    const sn_pose *pose = pose_at(rig, NULL, 0, NULL);
    assert_near(sn_principal_scales(pose->bones[0]).x, 2, 1e-12);
    assert_near(axis_length(pose->bones[0]), 0.5, 1e-12);
    assert_near(sn_distance(sn_origin(pose->bones[2]), (sn_vec2){30, 15}), 0, 1e-9);
    assert_near(sn_principal_scales(pose->bones[1]).x, 1, 1e-6);
    assert_near(sn_principal_scales(pose->bones[1]).y, 1, 1e-6);
}

static void ik_lands_on_its_target_at_any_depth_and_stretch(void **state)
{
    for (int i = 0; i < 40; i++) {
        const double distance = random_between(10, 50);
        const double depth = random_between(0, 1);
        const sn_rig *rig = rig_of(
            LIMB, distance,
            sn_format(cx,
                      "'ik':[{'bones':['upper','lower'],'target':{'bone':'goal'},'depth':%g}],"
                      "'drivers':[{'bone':'lower','property':'stretch','value':%g}]",
                      depth, random_between(0.8, 1.2)));
        const sn_pose *pose = pose_at(rig, NULL, 0, NULL);
        assert_near(sn_distance(sn_origin(pose->bones[2]), sn_origin(pose->bones[3])), 0, 1e-6);
        assert_near(axis_length(pose->bones[2]), 1, 1e-9);
    }
    const sn_rig *rig = rig_of(
        LIMB, 36.0, "'ik':[{'bones':['upper','lower'],'target':{'bone':'goal'},'depth':0.75}]");
    assert_near(pose_at(rig, NULL, 0, NULL)->bones[1].x, 24 * 0.25, 1e-6);
}

static void orient_keeps_a_foot_level_within_its_limits(void **state)
{
    static const char LEVEL[] =
        "'ik':[{'bones':['upper','lower'],'target':{'bone':'goal'}}],"
        "'constraints':[{'type':'orient','bone':'foot','target':{'bone':'goal'}}]";
    const sn_affine shallow = pose_at(rig_of(LIMB, 55.0, LEVEL), NULL, 0, NULL)->bones[2];
    assert_near(sn_affine_angle(shallow), 0, 1e-6);
    const sn_affine deep = pose_at(rig_of(LIMB, 30.0, LEVEL), NULL, 0, NULL)->bones[2];
    assert_near(sn_affine_angle(deep), 20, 1e-6);
}

static void a_formula_reads_only_what_is_before_it(void **state)
{
    assert_null(rig_of(LIMB, 0.0, "'formulas':{'a':{'sum':[{'product':['b']}]},'b':{'sum':[1]}}"));
    assert_error("the rig has no control \"b\"");
    assert_null(rig_of(LIMB, 0.0, "'controls':{'a':{}},'formulas':{'a':{'sum':[1]}}"));
    assert_error("a control is also named \"a\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_stretch_moves_children_and_keeps_their_shape),
        TEST(ik_lands_on_its_target_at_any_depth_and_stretch),
        TEST(orient_keeps_a_foot_level_within_its_limits),
        TEST(a_formula_reads_only_what_is_before_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* IK on a bend, attaching and aiming. */
#include "bar.h"
#include "geometry/algebra.h"

#define ELBOW "{'type':'bend','id':'elbow','from':[70,0],'to':[130,0]"
#define REACH "{'type':'ik','joint':'elbow','end':[200,0],"
#define HAND "{'type':'attach','bone':'loose','rotate':true,'target':"
#define ON_END HAND "{'part':'bar','position':[200,0]}}"

static const sn_pose *solve(const char *deformers, const char *constraints, double *shortfall)
{
    sn_strain strain;
    const sn_rig *rig = bar_rig(GRID, deformers, sn_format(cx, ",'constraints':[%s]", constraints));
    const sn_pose *pose = pose_at(rig, NULL, 0, &strain);
    assert_no_error();
    if (shortfall) {
        *shortfall = strain.shortfall[0];
    }
    return pose;
}

/* The middle of the bar's far end, and of the bar. */
static sn_vec2 end_of(const sn_pose *pose)
{
    return pose->points[0][4 * 41 + 40];
}

static sn_vec2 joint_of(const sn_pose *pose)
{
    return pose->points[0][4 * 41 + 20];
}

static double angle_of(const sn_pose *pose, int bone)
{
    return sn_affine_angle(pose->bones[bone]);
}

static void the_end_lands_on_the_target_with_the_joint_toward_the_pole(void **state)
{
    for (int i = 0; i < 20; i++) {
        const sn_vec2 target =
            sn_scale(sn_direction(random_between(0, 360)), random_between(60, 199));
        const int side = i % 2 ? 1 : -1;
        const char *deformers =
            sn_format(cx,
                      ELBOW ",'falloff':%d},{'type':'stretch','from':[140,0],'to':[160,0],"
                            "'factor':%f}",
                      i / 2 % 2, random_between(1, 1.5));
        double shortfall = 1;
        const sn_pose *pose = solve(deformers,
                                    sn_format(cx, REACH "'pole':[90,%d],'target':[%.12f,%.12f]}",
                                              50 * side, target.x, target.y),
                                    &shortfall);
        assert_at(end_of(pose), target.x, target.y, 1e-8);
        assert_near(shortfall, 0, 1e-8);
        assert_true(side * sn_cross(target, joint_of(pose)) > 0);
    }
}

static void a_limb_drawn_bent_under_a_mirrored_parent_reaches(void **state)
{
    const sn_rig *rig = bar_rig(
        GRID, ELBOW "}",
        ",'drivers':[{'bone':'root','property':'scaleX','value':-1.5}],'constraints':[{'type':'ik',"
        "'layer':'upper','joint':'elbow','end':[200,20],'target':{'position':[-90,120]}}]");
    assert_at(posed_at(rig, pose_at(rig, NULL, 0, NULL), 200, 20), -90, 120, 1e-8);
}

static void distance_and_limits_show_as_a_shortfall(void **state)
{
    double shortfall = 0;
    assert_at(end_of(solve(ELBOW "}", REACH "'target':[0,250]}", &shortfall)), 0, 200, 1e-4);
    assert_near(shortfall, 50, 1e-8);

    const sn_pose *pose = solve(ELBOW ",'min':-30,'max':0}", REACH "'target':[100,0]}", &shortfall);
    const sn_vec2 most_folded = deformed(GRID, ELBOW ",'angle':-30}", 200, 0);
    assert_at(end_of(pose), sn_length(most_folded), 0, 1e-8);
    assert_near(shortfall, sn_length(most_folded) - 100, 1e-8);
}

static void softness_holds_back_only_near_full_reach(void **state)
{
    double shortfall = 1;
    assert_at(end_of(solve(ELBOW "}", REACH "'soft':20,'target':[170,0]}", NULL)), 170, 0, 1e-6);
    assert_at(end_of(solve(ELBOW "}", REACH "'soft':20,'target':[200,0]}", &shortfall)),
              200 - 20 / exp(1), 0, 1e-6);
    assert_near(shortfall, 0, 1e-8);
}

static void the_mix_blends_both_angles(void **state)
{
    const sn_pose *full = solve(ELBOW "}", REACH "'target':[90,90]}," ON_END, NULL);
    const sn_pose *half = solve(ELBOW "}", REACH "'target':[90,90],'mix':0.5}," ON_END, NULL);
    assert_near(angle_of(half, UPPER), angle_of(full, UPPER) / 2, 1e-6);
    assert_near(angle_of(half, LOOSE), angle_of(full, LOOSE) / 2, 1e-6);
}

static void a_bone_is_attached_after_what_moves_its_target(void **state)
{
    const sn_pose *pose = solve(ELBOW "}",
                                ON_END "," REACH "'target':{'layer':'goal'}},"
                                       "{'type':'attach','layer':'goal','target':[60,110]}",
                                NULL);
    assert_at(sn_origin(pose->bones[LOOSE]), 60, 110, 1e-8);
    assert_near(angle_of(pose, LOOSE),
                sn_angle_of(sn_sub(end_of(pose), pose->points[0][4 * 41 + 39])), 1e-6);
}

static void a_vertex_is_followed_through_its_keys_and_deformers(void **state)
{
    const sn_rig *rig = bar_rig(
        "'items':[{'type':'path','vertices':[{'point':[0,0]},{'point':{'keys':["
        "{'t':0,'v':[190,0]},{'t':1,'v':[200,0]}]}},{'point':[0,9]}]}]",
        ELBOW ",'angle':90}",
        ",'constraints':[{'type':'attach','bone':'loose','target':{'layer':'bar','vertex':2}}]");
    const sn_pose *pose = pose_at(rig, NULL, 1, NULL);
    assert_at(sn_origin(pose->bones[LOOSE]), 70 + 120 / SN_PI, 70 + 120 / SN_PI, 1e-9);
    assert_near(angle_of(pose, LOOSE), 0, 0);
}

static void a_place_on_a_skin_or_between_pins_is_followed(void **state)
{
    const char *const deformers[] = {"{'type':'skin','bones':['upper','lower']}",
                                     "{'type':'pins','pins':[{'id':'a','rest':[100,0]},"
                                     "{'id':'b','rest':[150,0],'target':[100,50]}]}"};
    for (int i = 0; i < 4; i++) {
        const sn_rig *rig = bar_rig(BOTH_ARTS[i % 2], deformers[i / 2],
                                    ",'drivers':[{'bone':'lower','property':'rotate','value':90},"
                                    "{'bone':'loose','property':'rotate','value':10}],"
                                    "'constraints':[" HAND "{'part':'bar','position':[183,2]}}]");
        const sn_pose *pose = pose_at(rig, NULL, 0, NULL);
        assert_at(sn_origin(pose->bones[LOOSE]), 98, 83, 0.1);
        assert_near(angle_of(pose, LOOSE), 100, 0.1);
    }
}

static void an_axis_is_aimed_within_the_bones_limits(void **state)
{
    const char *aim = "{'type':'aim','bone':'loose','target':[200,50]";
    assert_near(angle_of(solve("", sn_format(cx, "%s}", aim), NULL), LOOSE), 90, 1e-9);
    assert_near(angle_of(solve("", sn_format(cx, "%s,'mix':0.5}", aim), NULL), LOOSE), 45, 1e-9);
    assert_near(angle_of(solve("", sn_format(cx, "%s,'axis':[1,1]}", aim), NULL), LOOSE), 45, 1e-9);
    const char *moved = "{'type':'attach','bone':'loose','target':[150,0]}";
    assert_near(angle_of(solve("", sn_format(cx, "%s},%s", aim, moved), NULL), LOOSE), 45, 1e-9);

    const sn_rig *rig = rig_of("'bones':[{'name':'eye','min':-20,'max':20}],'parts':[],"
                               "'constraints':[{'type':'aim','bone':'eye','target':[0,9]}]");
    assert_near(angle_of(pose_at(rig, NULL, 0, NULL), 0), 20, 1e-9);
}

static void a_motion_takes_over_the_rigs_constraint(void **state)
{
    const sn_rig *rig = bar_rig(DRAWN, "", ",'constraints':[" ON_END "]");
    const sn_motion *motion = motion_of("'constraints':[{'type':'attach','bone':'loose','target':"
                                        "[0,40],'mix':{'keys':[{'t':0,'v':0},{'t':1,'v':1}]}}]");
    assert_at(sn_origin(pose_at(rig, motion, 0.5, NULL)->bones[LOOSE]), 100, 20, 1e-9);
}

static void faults_are_refused_by_name(void **state)
{
    static const char *const CASES[][3] = {
        {ELBOW "}", ON_END "," REACH "'target':{'bone':'loose'}}",
         "\"elbow\" follows \"loose\" follows \"elbow\""},
        {"", "{'type':'attach','bone':'upper','target':{'part':'bar'}}",
         "\"upper\" follows \"upper\""},
        {"", "{'type':'aim','bone':'upper','target':{'bone':'lower'}}", "form a cycle"},
        {ELBOW "}", REACH "'target':{'bone':'lower'}}", "moves with the chain"},
        {ELBOW "}", "{'type':'ik','joint':'elbo','end':[200,0],'target':[0,0]}",
         "did you mean \"elbow\""},
        {ELBOW "}", "{'type':'ik','joint':'elbow','end':[9,0],'target':[0,0]}",
         "does not move the end"},
        {ELBOW "}", REACH "'pole':[50,0],'target':[0,0]}", "the limb's own line"},
        {ELBOW ",'mix':0.5}", REACH "'target':[0,0]}", "has a mix"},
        {ELBOW "},{'type':'skin','bones':['upper','lower']}", REACH "'target':[0,0]}",
         "is skinned"},
        {"", HAND "{'part':'bar','vertex':5}}", "has no vertex 5; count from 1 to 4"},
        {"", HAND "{'part':'bar','vertex':0}}", "target.vertex"},
        {"", HAND "{'part':'bar','vertex':1,'position':[0,0]}}", "in two places"},
        {"", HAND "{'part':'baz'}}", "did you mean \"bar\""},
        {"", "{'type':'aim','bone':'loose','axis':[0,0],'target':[0,0]}", "no direction"},
        {"", "{'type':'follow'}", "constraints[0].type"},
    };
    for (int i = 0; i < SN_COUNT(CASES); i++) {
        assert_null(bar_rig(DRAWN, CASES[i][0], sn_format(cx, ",'constraints':[%s]", CASES[i][1])));
        assert_error(CASES[i][2]);
    }
    assert_null(bar_rig(PICTURE, "", ",'constraints':[" HAND "{'part':'bar','vertex':1}}]"));
    assert_error("change whenever it is meshed");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_end_lands_on_the_target_with_the_joint_toward_the_pole),
        TEST(a_limb_drawn_bent_under_a_mirrored_parent_reaches),
        TEST(distance_and_limits_show_as_a_shortfall),
        TEST(softness_holds_back_only_near_full_reach),
        TEST(the_mix_blends_both_angles),
        TEST(a_bone_is_attached_after_what_moves_its_target),
        TEST(a_vertex_is_followed_through_its_keys_and_deformers),
        TEST(a_place_on_a_skin_or_between_pins_is_followed),
        TEST(an_axis_is_aimed_within_the_bones_limits),
        TEST(a_motion_takes_over_the_rigs_constraint),
        TEST(faults_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "bar.h"

#define SKIN "{'type':'skin','bones':[{'layer':'upper'},{'layer':'lower'}]"
#define FALLOFF                                                                                    \
    "{'type':'skin','bones':[{'layer':'upper','radius':40},{'layer':'lower','radius':40}]"
#define ELBOW ",'drivers':[{'bone':'lower','property':'rotate','value':90}]"
#define UP "[{'layer':'upper','weight':1}]"
#define LOW "[{'layer':'lower','weight':1}]"

static void solved_and_falloff_weights_carry_each_end_with_its_bone(void **state)
{
    const char *const skins[] = {SKIN "}", FALLOFF "}"};
    for (int i = 0; i < 4; i++) {
        const sn_rig *rig = bar_rig(BOTH_ARTS[i % 2], skins[i / 2], ELBOW);
        const sn_pose *pose = pose_at(rig, NULL, 0, NULL);
        assert_int_equal(rig->parts->skin->method,
                         i / 2 ? SN_WEIGHTS_FALLOFF : SN_WEIGHTS_HARMONIC);
        assert_at(posed_at(rig, pose, 0, 20), 0, 20, 1e-6);
        assert_at(posed_at(rig, pose, 200, 20), 80, 100, 1e-6);
    }
}

static void a_falloff_is_even_at_the_joint_and_the_same_across_the_limb(void **state)
{
    const sn_rig *rig = bar_rig(GRID, FALLOFF "}", ELBOW);
    assert_at(posed_at(rig, pose_at(rig, NULL, 0, NULL), 100, 20), 90, 10, 1e-6);
    const sn_weight_rows *rows = &rig->parts->skin->rows;
    for (int point = 41; point < rig->parts->point_count; point++) {
        assert_near(rows->influences[rows->starts[point]].weight,
                    rows->influences[rows->starts[point % 41]].weight, 1e-8);
    }
}

static void pivots_end_at_the_next_pivot(void **state)
{
    const sn_rig *rig =
        finished(rig_of("'bones':[{'name':'upper'},{'name':'lower','parent':'upper','x':100}],"
                        "'parts':[{'name':'bar'," DRAWN ",'deformers':[" SKIN "}]}]" ELBOW));
    const sn_pose *pose = pose_at(rig, NULL, 0, NULL);
    assert_at(posed_at(rig, pose, 0, 20), 0, 20, 1e-6);
    assert_at(posed_at(rig, pose, 200, 20), 80, 100, 1e-6);
}

static void the_mix_fades_the_skin_toward_the_parts_own_bone(void **state)
{
    const sn_rig *rig = bar_rig(DRAWN, SKIN ",'mix':0.25}", ELBOW);
    assert_at(posed_at(rig, pose_at(rig, NULL, 0, NULL), 200, 20), 170, 40, 1e-6);
}

static void deformers_act_before_the_skin(void **state)
{
    const sn_rig *rig = bar_rig(
        DRAWN, "{'type':'stretch','from':[160,0],'to':[180,0],'factor':2}," SKIN "}", ELBOW);
    assert_at(posed_at(rig, pose_at(rig, NULL, 0, NULL), 200, 20), 80, 120, 1e-6);
}

static void solved_weights_do_not_cross_a_gap(void **state)
{
    /* A hook: its tip comes back beside the upper bone, but hangs from the lower. */
    const sn_rig *rig = bar_rig("'items':[{'type':'path','vertices':[{'point':[0,0]},"
                                "{'point':[200,0]},{'point':[200,30]},{'point':[20,30]}]},"
                                "{'type':'stroke','width':12}]",
                                SKIN "}", ELBOW);
    assert_at(posed_at(rig, pose_at(rig, NULL, 0, NULL), 20, 30), 70, -80, 1e-3);
}

static void rows_go_by_item_and_handles_follow_their_vertex(void **state)
{
    const sn_rig *rig =
        bar_rig("'items':[{'type':'path','vertices':[{'point':[150,0],'outTangent':[-90,0]}]},"
                "{'type':'stroke'}," BAR_PATH "]",
                SKIN ",'weights':[" LOW "," UP ",{'upper':3,'lower':1}," LOW "," UP "]}", ELBOW);
    const sn_pose *pose = pose_at(rig, NULL, 0, NULL);
    assert_int_equal(rig->parts->point_count, 15);
    assert_at(posed_at(rig, pose, 150, 0), 100, 50, 1e-9);
    assert_at(posed_at(rig, pose, 200, -20), 180, 10, 1e-6);
    const sn_outline *top = rig->parts->drawing->root.children[1].outlines;
    assert_at(sn_outline_posed(top, pose->points[0])->out, 100, -40, 1e-9);
}

static void faults_are_refused_by_place(void **state)
{
#define ROWS(last) SKIN ",'weights':[" UP "," UP "," UP last "]}"
    static const char *const CASES[][3] = {
        {DRAWN, ROWS(""), "3 rows of weights for 4"},
        {DRAWN, ROWS(",[]"), "weights[3]: the row has no weight"},
        {DRAWN, ROWS(",{'upper':0}"), "weights[3]: the row has no weight"},
        {DRAWN, ROWS(",{'upper':2,'lower':-1}"), "\"lower\" has a negative weight"},
        {DRAWN, ROWS(",{'uper':1}"), "did you mean \"upper\""},
        {DRAWN, ROWS(",{'root':1}"), "\"root\" is not one of the skin's bones"},
        {DRAWN, ROWS(",[{'layer':'upper','weight':1},{'layer':'upper','weight':1}]"), "twice"},
        {DRAWN, FALLOFF ",'weights':[" UP "," UP "," UP "," UP "]}", "bones[0].radius"},
        {DRAWN, "{'type':'squash','factor':2}," ROWS("," UP), "takes no other deformer"},
        {PICTURE ",'mesh':{'grid':[1,1]}",
         "{'type':'pins','pins':[{'id':'a','rest':[5,0]}]}," ROWS("," UP), "cannot share a mesh"},
        {DRAWN, "{'type':'skin','bones':[]}", "no bones"},
        {DRAWN, "{'type':'skin','bones':['upper','upper']}", "listed twice"},
        {DRAWN, "{'type':'skin','bones':['upper','loose'],'weights':'smooth'}", "weights"},
        {DRAWN ",'weights':{'painted':{'upper':'bar.png'}}", "", "this part is a drawing"},
    };
    for (int i = 0; i < SN_COUNT(CASES); i++) {
        assert_null(bar_rig(CASES[i][0], CASES[i][1], ""));
        assert_error(CASES[i][2]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(solved_and_falloff_weights_carry_each_end_with_its_bone),
        TEST(a_falloff_is_even_at_the_joint_and_the_same_across_the_limb),
        TEST(pivots_end_at_the_next_pivot),
        TEST(the_mix_fades_the_skin_toward_the_parts_own_bone),
        TEST(deformers_act_before_the_skin),
        TEST(solved_weights_do_not_cross_a_gap),
        TEST(rows_go_by_item_and_handles_follow_their_vertex),
        TEST(faults_are_refused_by_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

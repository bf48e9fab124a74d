/* Deformers and their constraints through files, pipes and gates. */
#include "rig/deform/bar.h"

#define SWAY(from, to)                                                                             \
    "{'keys':[{'t':0,'v':" from ",'curve':'smooth'},{'t':0.5,'v':" to ",'curve':'smooth'},"        \
    "{'t':1,'v':" from "}]}"
#define LOOP ",'duration':1,'sampleRate':20,'loop':true"

#define ARM                                                                                        \
    "{'name':'arm','bones':['upper']," DRAWN ",'deformers':[{'type':'bend','id':'elbow',"          \
    "'from':[60,0],'to':[140,0],'falloff':0.5,'min':-150,'max':0}]}"
#define ARM_CONSTRAINTS                                                                            \
    "'constraints':[{'type':'attach','layer':'loose','rotate':true,'target':{'layer':'arm',"       \
    "'position':[200,0]}},{'type':'ik','joint':'elbow','end':[200,0],'pole':[100,50],'soft':4,"    \
    "'target':{'layer':'goal','position':[180,0]}}"

static void write_menagerie(void)
{
    write_bar_picture(0, 0);
    assert_non_null(rig_of(
        BONES LOOP
        ",'parts':[" ARM ","
        "{'name':'jelly','bones':['root']," GRID ",'deformers':["
        "{'type':'push','center':[50,0],'radius':30,'offset':" SWAY(
            "[0,0]",
            "[0,9]") "},"
                     "{'type':'stretch','from':[0,0],'to':[9,1],'factor':1.1,'mix':" SWAY(
                         "0",
                         "1") "},"
                              "{'type':'warp','grid':[1,1],'offsets':[[0,0],[1,2],[0,0]," SWAY(
                                  "[0,0]",
                                  "[5,5]") "]},"
                                           "{'type':'warp','grid':[1,1],'offsets':{'value':[[0,0],["
                                           "1,2],[3,4],[5,6]]}},"
                                           "{'type':'squash','axis':80,'factor':" SWAY(
                                               "1",
                                               "0.8") "},"
                                                      "{'type':'pins','pins':[{'id':'a','rest':[9,"
                                                      "0]},{'id':'b','rest':[190,0],'target':" SWAY(
                                                          "[190,0]",
                                                          "[180,30]") "}],'stiffnessRegions':[{'id'"
                                                                      ":'r','center':[99,0],"
                                                                      "'radius':30,'stiffness':0.5,"
                                                                      "'falloff':0.5}]}]},"
                                                                      "{'name':'solved','bones':['"
                                                                      "upper','lower']," DRAWN "},"
                                                                      "{'name':'falloff','bones':['"
                                                                      "root']," DRAWN
                                                                      ",'deformers':[{'type':'skin'"
                                                                      ",'mix':0.5,"
                                                                      "'bones':[{'layer':'upper','"
                                                                      "end':[90,0],'radius':30,'"
                                                                      "falloff':0.5},'lower']}]},"
                                                                      "{'name':'rows'," DRAWN
                                                                      ",'deformers':[{'type':'skin'"
                                                                      ",'bones':['upper','lower'],"
                                                                      "'weights':[{'upper':1},{'"
                                                                      "lower':1},{'lower':3,'upper'"
                                                                      ":1},{'upper':1}]}]}],"
                                                                      "'drivers':[{'bone':'goal','"
                                                                      "property':'x','keys':[{'t':"
                                                                      "0,'v':0,'curve':'smooth'},"
                                                                      "{'t':0.5,'v':-30,'curve':'"
                                                                      "smooth'},{'t':1,'v':0}]}]"
                                                                      "," ARM_CONSTRAINTS
                                                                      ",{'type':'aim','bone':'"
                                                                      "lower','axis':5,'target':{'"
                                                                      "part':'jelly','vertex':41}}"
                                                                      "]"));
}

static void everything_survives_being_written_and_passes_the_gates(void **state)
{
    write_menagerie();
    const char *messages = assert_exit(0, "rig-build rig.json | weights-solve -o solved.json && "
                                          "rig-build solved.json | cmp - solved.json && "
                                          "weights-lint solved.json && "
                                          "pose-trace solved.json -o shot.json && "
                                          "motion-metrics shot.json")
                               .err;
    assert_string_equal(messages, "");
    assert_exit(0, "pose-trace solved.json -f ogs | motion-metrics");

    const sn_rig *authored = finished(sn_rig_read(cx, "rig.json"));
    const sn_pose *wanted = pose_at(authored, NULL, 0.3, NULL);
    const sn_trace *trace = sn_trace_header(sn_trace_open(cx, "shot.json", false));
    const sn_pose *pose = pose_at(trace->actors->rig, NULL, 0.3, NULL);
    assert_int_equal(trace->actors->constraints.link_count, 2);
    for (int i = 0; i < authored->part_count; i++) {
        const int count = authored->parts[i].point_count;
        assert_int_equal(trace->actors->rig->parts[i].point_count, count);
        assert_near(farthest_apart(pose->points[i], wanted->points[i], count), 0, 1e-9);
    }
}

static void a_limb_that_falls_short_fails_the_reach_gate(void **state)
{
    assert_non_null(rig_of(BONES ",'parts':[" ARM "]," ARM_CONSTRAINTS "],"
                                 "'drivers':[{'bone':'goal','property':'x','value':32}]"));
    assert_contains(assert_exit(2, "pose-trace rig.json -o shot.json").err,
                    "ik_reach failed (12, limit");
}

static void a_drawings_weights_go_stale_and_can_fail_the_lint(void **state)
{
    write_menagerie();
    assert_exit(0, "rig-build rig.json | weights-solve -o solved.json");
    const char *const edits[] = {".parts[2] |= walk(if . == 200 then 210 else . end)",
                                 ".parts[3].deformers[0].bones[0].radius = 50",
                                 ".parts[4].weights.painted[0].lower = 1"};
    for (int i = 0; i < SN_COUNT(edits); i++) {
        assert_exit(0, "jq '%s' solved.json > edited.json", edits[i]);
        assert_contains(assert_exit(2, "weights-lint edited.json").err, "stale_weights");
        assert_contains(assert_exit(1, "pose-trace edited.json").err, "weights-solve again");
        assert_exit(0, "weights-solve edited.json | weights-lint --ignore-sources");
    }
    assert_contains(assert_exit(2, "jq '.parts[2].weights.coreInset = 0' solved.json | "
                                   "weights-solve | weights-lint --ignore-sources")
                        .err,
                    "seam");
}

static void a_grid_at_rest_is_the_picture(void **state)
{
    assert_exit(0, "cp \"$PROJECT/examples/fox/tail.png\" .");
    const char *const meshes[] = {"'mode':'quad'", "'grid':[7,5]"};
    sn_image images[2];
    for (int i = 0; i < 2; i++) {
        sn_rig *rig = rig_of("'bones':[{'name':'root'}],'parts':[{'name':'a','bones':['root'],"
                             "'image':'tail.png','mesh':{%s}}]",
                             meshes[i]);
        assert_non_null(rig);
        assert_exit(0, "rig-build rig.json | pose-trace | render-skin --view canvas --scale 1 "
                       "-o rest.png");
        rig = rig_of("'bones':[{'name':'root'}],'parts':[{'name':'a','bones':['root'],"
                     "'image':'rest.png'}]");
        assert_true(sn_rig_decode_pictures(cx, rig));
        images[i] = rig->pictures->image;
    }
    assert_int_equal(images[0].width, images[1].width);
    assert_memory_equal(images[0].rgba, images[1].rgba,
                        (size_t)images[0].width * (size_t)images[0].height * 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(everything_survives_being_written_and_passes_the_gates),
        TEST(a_limb_that_falls_short_fails_the_reach_gate),
        TEST(a_drawings_weights_go_stale_and_can_fail_the_lint),
        TEST(a_grid_at_rest_is_the_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

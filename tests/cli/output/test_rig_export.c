#include "support/support.h"

static void build_odd_rig(void)
{
    assert_exit(0, "cp $FIXTURES/export/odd.* $PROJECT/examples/fox/{eyes,scarf}.png . && "
                   "rig-build odd.rig.json | weights-solve -o odd.json");
}

/* Runs jq on the JSON chunk of a GLB. */
static const char *query_glb(const char *path, const char *filter)
{
    return assert_exit(
               0, "head -c $((20 + $(od -An -tu4 -j12 -N4 %s))) %s | tail -c +21 | jq -cj '%s'",
               path, path, filter)
        .out;
}

static const char *query(const char *path, const char *filter)
{
    return assert_exit(0, "jq -cj '%s' %s", filter, path).out;
}

static void gltf_keeps_the_hierarchy_the_targets_and_the_licence(void **state)
{
    build_odd_rig();
    assert_exit(0, "rig-export odd.json odd.motion.json --origin 5,90 --verify -o odd.glb");
    assert_string_equal(query_glb("odd.glb",
                                  ".nodes as $all | .nodes[] | select(.name == \"middle\") "
                                  "| [$all[.children[]].name][0:3]"),
                        "[\"middle-stretch\",\"tip\",\"twig\"]");
    assert_contains(query_glb("odd.glb", "[.meshes[].extras.targetNames]"), "[\"puff\",\"baked1\"");
    assert_string_equal(query_glb("odd.glb", ".asset.copyright"), "odd.rig.json: CC0, \"as is\"");
    assert_exit(0, "rig-export odd.json odd.motion.json --origin 5,90 --threads 1 -f glb >a && "
                   "rig-export odd.json odd.motion.json --origin 5,90 -f glb | cmp - a");
}

static void spine_swaps_attachments_in_one_slot_and_splits_islands(void **state)
{
    build_odd_rig();
    assert_exit(0, "rig-export odd.json odd.motion.json --spine-version 4.3 --page-size 64 "
                   "--verify -o odd.spine.json && test -s odd.spine.png -a -s odd.spine_2.png");
    assert_string_equal(query("odd.spine.json", ".skeleton.spine[0:3]"), "4.3");
    assert_contains(query("odd.spine.json", ".skeleton.licence"), "CC0");
    assert_contains(query("odd.spine.json", "[.slots[].name]"), "\"frame\",\"frame-island2\"");
    assert_string_equal(
        query("odd.spine.json", "[.animations[].slots[\"eyes: open\"].attachment[].name]"),
        "[\"eyes: open\",\"eyes: shut\",\"eyes: open\"]");
    assert_contains(read_text("odd.spine.atlas"), "\neyes__open\nbounds: ");
}

static void rigc_specs_name_their_bones_and_images(void **state)
{
    build_odd_rig();
    assert_exit(0, "rig-export odd.json odd.motion.json -f rigc -o specs && cd specs/images && "
                   "jq -r '.skins.default[][].image' ../rig.json | xargs ls");
    assert_string_equal(query("specs/rig.json", ".skins.default.tip.tip.weights[0][0].bone"),
                        "tip");
    assert_string_equal(query("specs/motion.json", "[.spec, .archetype, (.animations[] | keys)]"),
                        "[\"rigc-motion/1\",\"specs\","
                        "[\"deform\",\"drawOrder\",\"duration\",\"loop\",\"tracks\"]]");
}

static void motions_are_animations_unless_layered(void **state)
{
    build_odd_rig();
    write_json("nod.json",
               "{'schema': 'sinew.motion/1', 'duration': 2, 'sampleRate': 10, 'tracks': "
               "[{'bone': 'tip', 'property': 'rotate', 'value': 20}]}");
    assert_exit(0, "rig-export odd.json nod.json both=odd.motion.json+nod.json --verify -o a.glb "
                   "--report a.json --depfile a.d && grep -q odd.motion.json a.d");
    assert_string_equal(query("a.json", ".measured.animations | map_values(.frames)"),
                        "{\"nod\":21,\"both\":61}");
    assert_exit(0, "rig-export odd.json odd.motion.json nod.json --layer -o b.glb");
    assert_string_equal(query_glb("b.glb", "[.animations[].name]"), "[\"odd.motion+nod\"]");
    assert_exit(0, "rig-build odd.json --action nod=nod.json | rig-export --verify -o c.glb");
    assert_string_equal(query_glb("c.glb", "[.animations[].name]"), "[\"nod\"]");
    assert_exit(
        0, "rig-export odd.json --verify -o d.glb && rig-export odd.json --verify -o d.spine.json");
}

static double count_keys(double tolerance)
{
    return shell_number("rig-export odd.json odd.motion.json --tolerance %g --verify -o a.glb "
                        "--report a.json && jq .measured.animations[].bone_keys a.json",
                        tolerance);
}

static void a_wider_tolerance_needs_fewer_keys_and_an_impossible_one_fails(void **state)
{
    build_odd_rig();
    assert_true(count_keys(3) < count_keys(0.01));
    const shell_result failed =
        assert_exit(2, "rig-export odd.json odd.motion.json --tolerance 1e-8 --verify -o b.glb");
    assert_contains(failed.err, "gate vertex_error failed");
    assert_exit(0, "test -s b.glb");
}

static void a_mouth_is_swapped_and_the_meshed_rig_plays_the_same_motion(void **state)
{
    assert_exit(0,
                "cp $FIXTURES/export/talk.motion.json t.json && rig-build stock:face -o face.json");
    assert_exit(
        0, "rig-export face.json t.json --fps 5 --density 0.6 --verify -o m.json --report r.json");
    assert_in_range(number_in(query("r.json", ".measured.pictures_of_drawings.mouth")), 3, 11);
    assert_string_equal(query("r.json", ".measured.pictures_of_drawings.nose"), "1");
    const char *mouths =
        "pose-trace m.json t.json --fps 5 %s | jq '[.frames[].rigs[0].hidden] | unique | length'";
    assert_true(shell_number(mouths, "") > 3);
    assert_near(shell_number(mouths, "--set bakedAnimation=0"), 1, 0);
    assert_contains(assert_exit(2, "rig-export face.json t.json --fps 2 --density 0.6 --redraw 50 "
                                   "--verify -o m.json")
                        .err,
                    "gate picture_error failed");
}

static void a_looping_rig_is_baked_past_its_loop(void **state)
{
    assert_exit(0, "path-morph $PROJECT/examples/morph/{sun,cat}.svg --loop -o morph.json && "
                   "rig-export morph.json --duration 6 --fps 2 --density 1 --verify -o a.glb");
}

static void a_clip_gets_humanoid_names_in_metres(void **state)
{
    assert_exit(0, "cp $FIXTURES/export/legs.bvh a.bvh && cp a.bvh b.bvh && "
                   "rig-export a.bvh b.bvh --verify -o a.glb");
    assert_string_equal(query_glb("a.glb", "[.nodes[0:3][].name, .animations[].name]"),
                        "[\"hips\",\"leftUpperLeg\",\"leftLowerLeg\",\"a\",\"b\"]");
    assert_near(number_in(query_glb("a.glb", ".nodes[2].translation[1]")), -0.44, 1e-6);
    assert_contains(assert_exit(2, "rig-export a.bvh --tolerance 1e-8 --verify -o a.glb").err,
                    "gate joint_error failed");
    assert_contains(
        assert_exit(1, "sed s/LeftFoot/Paw/ a.bvh >c.bvh; rig-export a.bvh c.bvh -o c.glb").err,
        "c.bvh: its joints are not those of a.bvh");
    write_text("rod.bvh",
               "HIERARCHY\nROOT rod\n{\nOFFSET 0 0 0\nCHANNELS 1 Zrotation\nEnd Site\n{\n"
               "OFFSET 0 5 0\n}\n}\nMOTION\nFrames: 2\nFrame Time: 1\n0\n90\n");
    assert_contains(assert_exit(0, "rig-export --verify -o rod.glb <rod.bvh").err, "no humanoid");
}

static void what_cannot_be_done_is_refused_and_nothing_is_written(void **state)
{
    build_odd_rig();
    const char *const cases[][2] = {
        {"odd.json -o out.fbx", "does not tell the format"},
        {"odd.json odd.motion.json odd.motion.json -o out.glb", "two animations are called"},
        {"odd.json a=odd.motion.json+ -o out.glb", "[NAME=]MOTION[+MOTION...]"},
        {"odd.json odd.motion.json --duration 9000 -o out.glb", "more than 100000 frames"},
        {"odd.json --origin 3 -o out.glb", "--origin takes X,Y"},
        {"odd.json -f spine", "Spine needs --out"},
        {"odd.json -f spine -o eyes.json", "eyes.png: the export would replace one of its own"},
        {"odd.json -f rigc --verify -o out", "cannot be verified"},
        {"$FIXTURES/export/legs.bvh -o out.spine.json", "a BVH clip exports only as glb"},
    };
    for (int i = 0; i < SN_COUNT(cases); i++) {
        assert_contains(assert_exit(1, "rig-export %s", cases[i][0]).err, cases[i][1]);
    }
    assert_exit(1, "ls | grep -e ^out -e eyes.json");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(gltf_keeps_the_hierarchy_the_targets_and_the_licence),
        TEST(spine_swaps_attachments_in_one_slot_and_splits_islands),
        TEST(rigc_specs_name_their_bones_and_images),
        TEST(motions_are_animations_unless_layered),
        TEST(a_wider_tolerance_needs_fewer_keys_and_an_impossible_one_fails),
        TEST(a_mouth_is_swapped_and_the_meshed_rig_plays_the_same_motion),
        TEST(a_looping_rig_is_baked_past_its_loop),
        TEST(a_clip_gets_humanoid_names_in_metres),
        TEST(what_cannot_be_done_is_refused_and_nothing_is_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

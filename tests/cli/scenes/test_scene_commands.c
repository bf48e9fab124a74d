/* Scenes, and parts that come and go, from pose-trace through the gates to the picture. */
#include "base/file.h"
#include "scenes.h"
#include "sinew/formats.h"

#define STILL(more) "{'layers':[{" BALL more "}]}"
#define FILM                                                                                       \
    "'background':'white','shots':[{'duration':1,'scene':{'motionBlur':{'samples':3,'to':0.3},"    \
    "'layers':[{" BALL                                                                             \
    "},{" PORTER("a") ",'holds':'ball','set':{" TAKES(0.2, 0.7) "},'position':" RAMP(              \
        0, "[-20,30]", 1, "[0,30]") "}]}},"                                                        \
                                    "{'duration':1,'scene':{'layers':[{" BALL                      \
                                    ",'position':[-50,-100]}]}},"                                  \
                                    "{'duration':1,'transition':{'type':'morph','duration':0.5},'" \
                                    "scene':{'background':'black',"                                \
                                    "'layers':[{" BALL ",'position':[50,-100],'scale':2}]}}]"

static sn_image picture(const char *flags)
{
    sn_image image;
    assert_exit(0, "render-skin trace.json %s -o picture.png", flags);
    const sn_bytes png = sn_read_file(cx, "picture.png");
    assert_true(sn_png_decode(cx, png.data, png.size, "picture.png", &image));
    return image;
}

/* At a point of the canvas, as 0xRRGGBBAA. */
static uint32_t color_at(sn_image image, int x, int y)
{
    const uint8_t *p = image.rgba + 4 * (size_t)((y + 150) * image.width + x + 100);
    return (uint32_t)p[0] << 24 | (uint32_t)p[1] << 16 | (uint32_t)p[2] << 8 | p[3];
}

static void assert_color(sn_image image, int x, int y, uint32_t expected)
{
    for (int shift = 0; shift < 32; shift += 8) {
        assert_near(color_at(image, x, y) >> shift & 255, expected >> shift & 255, 2);
    }
}

static void trace_scene(const char *members)
{
    write_scene("scene.json", members);
    assert_string_equal(assert_exit(0, "pose-trace scene.json -o trace.json").err, "");
}

static void a_held_prop_lies_between_the_torso_and_the_near_hand(void **state)
{
    trace_scene("'layers':[{" PORTER("a") ",'holds':{'prop':'ball','by':'right'}},{" BALL "}]");
    const sn_image image = picture("");
    assert_int_equal(image.width, 200);
    assert_color(image, 19, -32, 0x0000ffff);
    assert_color(image, 13, -32, 0x00ff00ff);
    assert_color(image, 0, -32, 0xff0000ff);
    assert_near(shell_number("jq '.frames[0].rigs[0].sockets.crown[1]' trace.json"), -90, 0);
}

static void a_layer_fades_as_one_picture_and_depth_reorders(void **state)
{
    trace_scene("'background':'black','layers':[{" PORTER("a") ",'opacity':0.5,'depth':2},"
                                                               "{" BALL ",'position':[0,-10]}]");
    const sn_image image = picture("");
    assert_color(image, 19, -32, 0x000080ff);
    assert_color(image, 0, -10, 0x808000ff);
    assert_color(picture("--background transparent"), 19, -32, 0x0000ff80);
    assert_contains(assert_exit(0, "render-skin trace.json -f svg").out, "<g opacity=\"0.5\">");
}

static void the_camera_frames_the_picture_and_copies_fill_it_without_seams(void **state)
{
    trace_scene("'camera':{'center':[7.3,0],'zoom':1.7},'layers':[{" BALL ",'repeat':true}]");
    const sn_image image = picture("");
    for (int x = -100; x < 100; x++) {
        assert_color(image, x, -50 + 15, 0x00ff00ff);
        assert_color(image, x, -50 + 19, 0);
    }
    const sn_image stage = picture("--view stage --pad 0 --scale 1");
    assert_int_equal(stage.height, 20);
}

static void blur_smears_what_moves_by_the_shutter(void **state)
{
    static const char SCENE[] = "'motionBlur':{'samples':8,'shutter':180},'layers':[{" BALL
                                ",'blur':%s,'position':{'keys':[{'t':0,'v':[-320,0]},{'t':1,'v':"
                                "[320,0]}]}}]";
    trace_scene(sn_format(cx, SCENE, "true"));
    const sn_image image = picture("--frame 10");
    assert_color(image, 0, 0, 0x00ff00ff);
    assert_color(image, 10, 0, 0x00ff0080);
    assert_color(image, 18, 0, 0);
    trace_scene(sn_format(cx, SCENE, "false"));
    assert_color(picture("--frame 10"), 10, 0, 0);
}

static void a_film_cuts_dissolves_and_morphs_with_quiet_gates(void **state)
{
    trace_scene(FILM);
    assert_near(shell_number("jq .clip.frameCount trace.json"), 51, 0);
    assert_exit(0, "motion-metrics trace.json");
    assert_color(picture("--frame 19"), 0, 0, 0xff0000ff);
    assert_color(picture("--frame 20"), 0, 0, 0xffffffff);
    const sn_image halfway = picture("--frame 35");
    assert_color(halfway, -50, -100, 0x808080ff);
    assert_color(halfway, 13, -100, 0x00ff00ff);
    assert_color(halfway, 17, -100, 0x808080ff);
    assert_color(picture("--frame 30"), -50, -100, 0x00ff00ff);
    assert_color(picture("--frame 41"), 68, -100, 0x00ff00ff);
}

static void shards_have_the_bytes_of_the_whole_run(void **state)
{
    trace_scene(FILM);
    assert_exit(0, "frames() { sed -n 's/^ *\\({\"index\".*}\\),\\?$/\\1/p'; }; frames <trace.json "
                   ">whole && for part in 0:4 5:15 16:33 34:50; do pose-trace --frames $part "
                   "<scene.json | frames; done | cmp - whole && test $(wc -l <whole) = 51");
    assert_exit(0, "pose-trace scene.json --frames 33:40 >shard.json && motion-metrics shard.json "
                   "&& render-skin shard.json --frame 35 -o a.png && jq -S . trace.json | "
                   "render-skin --frame 35 -o b.png && cmp a.png b.png");
}

static void a_film_and_its_trace_match_the_published_schemas(void **state)
{
    trace_scene(FILM);
    assert_exit(0,
                "pose-trace scene.json --frames 4:4 -o a.json && pose-trace scene.json --frames "
                "35:35 -o b.json && jq '.shots[0].scene.layers[1].holds = 1' scene.json >bad.json;"
                " here=$PWD; cd \"$PROJECT/data/schemas\"; check() { /usr/bin/python3 -m "
                "jsonschema --base-uri \"file://$PWD/\" \"${@:2}\" $1.schema.json; };"
                " check scene -i \"$here/scene.json\" && ! check scene -i \"$here/bad.json\" &&"
                " check trace -i \"$here/a.json\" -i \"$here/b.json\"");
}

static void an_action_is_stored_in_a_rig_and_played_by_name(void **state)
{
    write_scene("scene.json", "'layers':[{'rig':'rig.json','motions':{'motion':'action:slide',"
                              "'start':1,'active':{'from':1,'to':2,'fade':0}}}]");
    write_json("slide.json",
               "{'schema':'sinew.motion/1','sampleRate':10,'duration':1,'tracks':["
               "{'bone':'root','property':'x','keys':[{'t':0,'v':1},{'t':1,'v':9}]}]}");
    assert_exit(0, "rig-build porter.json --action slide=slide.json | weights-solve >rig.json && "
                   "rm slide.json");
    static const char ROOT[] = "pose-trace %s | jq '.frames[%d].rigs[0].bones.root[4]'";
    assert_near(shell_number(ROOT, "rig.json action:slide", 5), 5, 1e-9);
    assert_near(shell_number(ROOT, "scene.json", 19), 0, 0);
    assert_near(shell_number(ROOT, "scene.json", 30), 5, 1e-9);
    assert_contains(assert_exit(1, "pose-trace rig.json action:slid").err, "mean \"slide\"?");
}

static void a_jump_of_a_layer_is_a_pop_even_on_twos_unless_its_key_is_stepped(void **state)
{
    static const char SCENE[] = "'hold':%d,'layers':[{" BALL
                                ",'position':{'keys':[{'t':0,'v':[0,0]},{'t':1.01,'v':[20,0]%s},"
                                "{'t':1.02,'v':[%g,0]},{'t':2,'v':[%g,0]}]}}]";
    for (int hold = 1; hold <= 2; hold++) {
        trace_scene(sn_format(cx, SCENE, hold, "", 20.2, 39.6));
        assert_exit(0, "motion-metrics trace.json");
        trace_scene(sn_format(cx, SCENE, hold, "", 60.0, 80.0));
        const char *said = assert_exit(2, "motion-metrics trace.json").err;
        assert_contains(said, sn_format(cx, "frame %d: layer \"ball\"", 20 + hold));
        trace_scene(sn_format(cx, SCENE, hold, ",'curve':'step'", 60.0, 80.0));
        assert_exit(0, "motion-metrics trace.json");
    }
}

static void a_reach_that_fades_in_and_a_prop_that_leaps_with_its_holder_are_no_pops(void **state)
{
    trace_scene("'layers':[{" BALL "},{" PORTER(
        "a") ",'holds':{'prop':'ball','by':'head'},"
             "'reach':{'socket':'leftGrip','target':[30,-60],'from':0.5,'to':2,'fade':0.5},"
             "'motions':{'sampleRate':20,'duration':3,'tracks':[{'bone':'root','property':'x',"
             "'keys':[{'t':0,'v':0,'curve':'step'},{'t':2.5,'v':40}]}],"
             "'intents':[{'kind':'step','bone':'root','from':2.5,'to':2.5}]}}]");
    assert_exit(0, "motion-metrics trace.json");
}

static void sound_is_cut_to_its_shot_and_reaches_the_video(void **state)
{
    static const char STREAMS[] = "render-skin trace.json --width 32 %s -o film.mov && ffprobe -v "
                                  "error -show_streams film.mov | grep -c '^codec_type'";
    assert_exit(0, "ffmpeg -v error -f lavfi -i sine=d=3 tone.wav");
    trace_scene("'shots':[{'duration':1,'scene':" STILL(
        "") "},{'skip':1,'duration':0.5,'scene':"
            "{'layers':[{" BALL "}],'audio':{'file':'tone.wav','start':0.25}}}]");
    assert_contains(assert_exit(0, "jq -c .clip.audio trace.json").out,
                    "\"start\":1,\"skip\":0.75,\"duration\":0.55");
    assert_near(shell_number(STREAMS, ""), 2, 0);
    assert_near(shell_number(STREAMS, "--mute"), 1, 0);
    assert_exit(0, "render-skin trace.json --width 32 -o film.gif");
    assert_contains(assert_exit(0, "pose-trace scene.json -o t.json --depfile t.d && cat t.d").out,
                    "tone.wav");
}

static void flags_reach_into_a_scene(void **state)
{
    write_scene("scene.json", "'layers':[{" PORTER("a") "},{" PORTER("b") "}]");
    assert_string_equal(assert_exit(0,
                                    "pose-trace scene.json --set heldBy=left --set b.heldBy=head "
                                    "--duration 1 --fps 4 | jq -c '[.frames[4].rigs[].controls"
                                    ".heldBy, .rigs[1].rig]'")
                            .out,
                        "[2,3,0]\n");
    assert_contains(assert_exit(1, "pose-trace scene.json --set c.heldBy=1").err, "no layer has");
    assert_contains(assert_exit(1, "pose-trace scene.json scene.json").err, "its own motions");
    assert_contains(assert_exit(1, "pose-trace scene.json -f ogs").err, "cannot hold a scene");
}

static void parts_hide_and_change_places_by_their_controls(void **state)
{
    write_scene("scene.json", "");
    assert_exit(0,
                "jq '.canvas=[-100,-150,100,50] | .controls += {on:{}} | .parts[1].shown = "
                "{product:[\"on\"]} | .parts[2].depth = {value:-5,product:[\"on\"]}' porter.json "
                ">rig.json");
    write_json("motion.json", "{'schema':'sinew.motion/1','sampleRate':10,'duration':1,'tracks':["
                              "{'control':'on','keys':[{'t':0,'v':0},{'t':1,'v':1}]},"
                              "{'bone':'root','property':'y','value':1}]}");
    assert_exit(0, "pose-trace rig.json motion.json -o trace.json && motion-metrics trace.json");
    const sn_image before = picture("--view canvas --frame 0");
    const sn_image after = picture("--view canvas --frame 10");
    assert_color(before, 0, -85, 0);
    assert_color(after, 0, -85, 0xffff00ff);
    assert_color(before, 19, -31, 0x0000ffff);
    assert_color(after, 19, -31, 0xff0000ff);
    assert_near(shell_number("pose-trace rig.json | jq '.clip.bounds[1]'"), -75, 0);
    assert_exit(1, "render-skin trace.json --frame 0 -f svg | grep face");
}

static void even_ink_keeps_its_width_on_a_stretched_bone(void **state)
{
    write_json("rig.json", "{'schema':'sinew.rig/1','bones':[{'name':'a','length':10}],'drivers':"
                           "[{'bone':'a','property':'stretch','value':3}],'parts':[{'name':'p',"
                           "'bones':['a'],'evenInk':true,'items':[{'type':'path','closed':false,"
                           "'vertices':[{'point':[10,-9]},{'point':[10,9]}]},{'type':'stroke',"
                           "'color':'#000','width':4}]}],'canvas':[-100,-150,100,50]}");
    assert_exit(0, "pose-trace rig.json -o trace.json");
    const sn_image image = picture("--view canvas");
    assert_color(image, 31, 0, 0x000000ff);
    assert_color(image, 32, 0, 0);
}

static void a_character_looks_the_same_without_its_implied_points(void **state)
{
    assert_exit(0, "rig-build stock:humanoid-side -o rig.json && for all in '' --all-points; do "
                   "pose-trace rig.json $all --set spineLean=1 --set rightLowerArmSwing=0.8 --set "
                   "aa=1 -o trace$all.json || exit; done && mv trace--all-points.json all.json");
    assert_contains(assert_exit(1, "pose-trace rig.json --set viewAngle=0").err, "read-only");
    const sn_image spared = picture("--width 200");
    assert_true(shell_number("jq '.frames[0]|tojson|length' all.json") >
                2 * shell_number("jq '.frames[0]|tojson|length' trace.json"));
    assert_exit(0, "mv all.json trace.json");
    const sn_image full = picture("--width 200");
    for (int i = 0; i < 4 * full.width * full.height; i += 4) {
        assert_near(spared.rgba[i + 3], full.rgba[i + 3], 8);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_held_prop_lies_between_the_torso_and_the_near_hand),
        TEST(a_layer_fades_as_one_picture_and_depth_reorders),
        TEST(the_camera_frames_the_picture_and_copies_fill_it_without_seams),
        TEST(blur_smears_what_moves_by_the_shutter),
        TEST(a_film_cuts_dissolves_and_morphs_with_quiet_gates),
        TEST(shards_have_the_bytes_of_the_whole_run),
        TEST(a_film_and_its_trace_match_the_published_schemas),
        TEST(an_action_is_stored_in_a_rig_and_played_by_name),
        TEST(a_jump_of_a_layer_is_a_pop_even_on_twos_unless_its_key_is_stepped),
        TEST(a_reach_that_fades_in_and_a_prop_that_leaps_with_its_holder_are_no_pops),
        TEST(sound_is_cut_to_its_shot_and_reaches_the_video),
        TEST(flags_reach_into_a_scene),
        TEST(parts_hide_and_change_places_by_their_controls),
        TEST(even_ink_keeps_its_width_on_a_stretched_bone),
        TEST(a_character_looks_the_same_without_its_implied_points),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

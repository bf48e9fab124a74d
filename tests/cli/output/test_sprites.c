#include "support/support.h"

#include <string.h>

#include "base/file.h"
#include "formats/json/json.h"
#include "sinew/formats.h"

/* sway.json loops in 8 frames and passes each angle twice; slide.trace.json has 5 frames. */
static void make_traces(void)
{
    write_json("source.json",
               "{'schema':'sinew.rig/1','licence':'CC0','bones':[{'name':'root'}],'parts':[{'name':"
               "'sail','bones':['root'],'items':[{'type':'path','closed':true,'vertices':[{'point':"
               "[0,0]},{'point':[0,-40]},{'point':[20,-10]}]},{'type':'fill','color':'#c408'}]}]}");
    write_json("a.json", "{'schema':'sinew.motion/1','sampleRate':8,'duration':1,'loop':true,"
                         "'tracks':[{'bone':'root','property':'rotate','keys':[{'t':0,'v':0},"
                         "{'t':0.5,'v':40},{'t':1,'v':0}]}]}");
    write_json("b.json", "{'schema':'sinew.motion/1','sampleRate':4,'duration':1,'tracks':[{'bone':"
                         "'root','property':'x','keys':[{'t':0,'v':0},{'t':1,'v':-33}]}]}");
    assert_exit(0,
                "rig-build source.json -o rig.json && pose-trace rig.json a.json -o sway.json && "
                "pose-trace rig.json b.json -o slide.trace.json");
}

static sn_image read_png(const char *path)
{
    const sn_bytes png = sn_read_file(cx, path);
    sn_image image = {0};
    assert_true(png.data && sn_png_decode(cx, png.data, png.size, path, &image));
    return image;
}

static sn_json read_json(const char *path)
{
    const sn_json root = sn_json_parse(cx, cx, read_text(path), path, 1);
    assert_no_error();
    return root;
}

static int member(sn_json frame, const char *object, const char *key)
{
    return (int)sn_json_number(sn_json_require(sn_json_get(sn_json_get(frame, object), key)), 0);
}

/* As a loader does it: from whichever page lists the frame. */
static sn_image rebuild(sn_json first, const char *name)
{
    sn_json page = first;
    SN_JSON_EACH (other, sn_json_get(sn_json_get(first, "meta"), "related_multi_packs")) {
        if (!sn_json_has(sn_json_named(sn_json_get(page, "frames"), name))) {
            page = read_json(sn_json_name(other));
        }
    }
    const sn_json frame = sn_json_require(sn_json_named(sn_json_get(page, "frames"), name));
    const sn_image sheet = read_png(sn_json_name(sn_json_get(sn_json_get(page, "meta"), "image")));
    sn_image image = {member(frame, "sourceSize", "w"), member(frame, "sourceSize", "h"), NULL};
    image.rgba = SN_NEW(cx, uint8_t, 4 * image.width * image.height);
    for (ptrdiff_t y = 0; y < member(frame, "frame", "h"); y++) {
        const ptrdiff_t from =
            (member(frame, "frame", "y") + y) * sheet.width + member(frame, "frame", "x");
        const ptrdiff_t to = (member(frame, "spriteSourceSize", "y") + y) * image.width +
                             member(frame, "spriteSourceSize", "x");
        memcpy(image.rgba + 4 * to, sheet.rgba + 4 * from, 4 * (size_t)member(frame, "frame", "w"));
    }
    assert_no_error();
    return image;
}

static void check_clip(const char *clip, const char *trace, int frame_count)
{
    const sn_json sheet = read_json("s.sprites.json");
    const sn_json names = sn_json_named(sn_json_get(sheet, "animations"), clip);
    assert_int_equal(sn_json_array(names, 100), frame_count);
    const sn_image first = rebuild(sheet, sn_json_name(sn_json_first(names)));
    const sn_box view = sn_json_box(sn_json_get(sn_json_get(sheet, "meta"), "view"), SN_EMPTY_BOX);
    assert_exit(0,
                "render-skin %s --view %.17g,%.17g,%.17g,%.17g --width %d --height %d -o p%%d.png",
                trace, view.min.x, view.min.y, view.max.x, view.max.y, first.width, first.height);
    int index = 0;
    SN_JSON_EACH (name, names) {
        const sn_image plain = read_png(sn_format(cx, "p%d.png", index++));
        assert_memory_equal(rebuild(sheet, sn_json_name(name)).rgba, plain.rgba,
                            4 * (size_t)plain.width * (size_t)plain.height);
    }
}

static void every_frame_is_rebuilt_as_it_renders(void **state)
{
    make_traces();
    const char *const options[] = {"", "--page-size 90", "--padding 0 --view -20,-30,5,0"};
    for (int i = 0; i < SN_COUNT(options); i++) {
        assert_exit(0, "render-skin sway.json slide.trace.json --scale 1.5 %s -o s.sprites.json",
                    options[i]);
        check_clip("sway", "sway.json", 8);
        check_clip("slide", "slide.trace.json", 5);
    }
}

static void repeats_are_stored_once_with_room_between(void **state)
{
    make_traces();
    assert_exit(0, "render-skin sway.json again=sway.json --scale 1 --padding 3 -o s.sprites.json");
    assert_exit(0,
                "jq -e '(.frames | length) == 16 and ([.frames[].frame] | unique | length) == 5' "
                "s.sprites.json");
    assert_exit(0, "jq -e '[.frames[].frame] | unique | [.[] as $a | .[] | select(. != $a) | "
                   ".x >= $a.x + $a.w + 6 or $a.x >= .x + .w + 6 or .y >= $a.y + $a.h + 6 or "
                   "$a.y >= .y + .h + 6] | all' s.sprites.json");
    assert_exit(0,
                "jq -e '.meta.clips.again == {frameRate: 8, loop: true} and "
                "(.meta.licence | contains(\"CC0\")) and all(.frames[]; .trimmed)' s.sprites.json");
    assert_exit(0, "render-skin sway.json again=sway.json --scale 1 --padding 3 --threads 1 -f "
                   "sprites -o one.json && cmp one.png s.sprites.png");
    assert_exit(
        0, "render-skin --every 2 -o s.sprites.json < sway.json && jq -e '(.animations."
           "animation | length) == 4 and .meta.clips.animation.frameRate == 4' s.sprites.json");
}

static void pages_keep_to_their_size_and_are_all_listed(void **state)
{
    make_traces();
    assert_exit(
        0, "render-skin sway.json slide.trace.json --scale 1 --page-size 60 -o s.sprites.json");
    assert_exit(0,
                "jq -e '(.textures | length) > 2 and all(.textures[].size[]; . <= 60) and "
                "([.textures[].frames[].filename] | sort) == ([.animations[][]] | sort) and "
                "(.meta.related_multi_packs | length) == (.textures | length) - 1' s.sprites.json");
}

/* In the rig's units. All frames must agree on it, and it must be on a pixel's corner. */
static sn_vec2 pivot_of(const char *arguments)
{
    assert_exit(0,
                "render-skin %s --height 64 -o s.sprites.json && jq -e '[.frames[] | .anchor, "
                ".pivot] | unique | length == 1' s.sprites.json",
                arguments);
    const sn_json sheet = read_json("s.sprites.json");
    const sn_json anchor = sn_json_get(sn_json_first(sn_json_get(sheet, "frames")), "anchor");
    const sn_box view = sn_json_box(sn_json_get(sn_json_get(sheet, "meta"), "view"), SN_EMPTY_BOX);
    const double down = sn_json_number(sn_json_get(anchor, "y"), NAN);
    assert_near(remainder(64 * down, 1), 0, 1e-6);
    return (sn_vec2){sn_mix(view.min.x, view.max.x, sn_json_number(sn_json_get(anchor, "x"), NAN)),
                     sn_mix(view.min.y, view.max.y, down)};
}

static void the_pivot_is_the_ground_unless_given(void **state)
{
    make_traces();
    assert_near(sn_distance(pivot_of("sway.json slide.trace.json --pivot 3,-7"), (sn_vec2){3, -7}),
                0, 1e-5);
    assert_near(sn_distance(pivot_of("slide.trace.json"), (sn_vec2){-6.5, 0}), 0, 1e-3);

    const sn_rig *rig = sn_rig_read(cx, "stock:humanoid");
    assert_non_null(rig);
    const sn_bone *root = &rig->bones[SN_FIND(rig->bones, rig->bone_count, "root")];
    assert_exit(0, "pose-trace stock:humanoid --set rightHandX=200 -o rest.json");
    assert_near(sn_distance(pivot_of("rest.json"), sn_origin(root->setup)), 0, 1e-3);
}

static void refusals_write_nothing(void **state)
{
    make_traces();
    assert_exit(0, "head -c -40 sway.json > cut.json");
    const char *const cases[][2] = {
        {"sway.json sway.json -o s.sprites.json", "two clips are called"},
        {"sway.json slide.trace.json -o s.gif", "only a sprite sheet"},
        {"sway.json -f sprites", "give -o NAME.sprites.json"},
        {"sway.json -o s.json", ".sprites.json"},
        {"sway.json --page-size 20 -o s.sprites.json", "raise --page-size"},
        {"sway.json --pivot 3 -o s.sprites.json", "is not a point"},
        {"sway.json --sheet s.png -o s.sprites.json", "--sheet does not go"},
        {"sway.json cut.json -o s.sprites.json", "cut.json"},
        {"sway.json -f sprites -o a.json", "one of its own sources"},
    };
    for (int i = 0; i < SN_COUNT(cases); i++) {
        assert_contains(assert_exit(1, "render-skin %s", cases[i][0]).err, cases[i][1]);
        assert_exit(1, "compgen -G 's.*' || compgen -G '*.png'");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_frame_is_rebuilt_as_it_renders),
        TEST(repeats_are_stored_once_with_room_between),
        TEST(pages_keep_to_their_size_and_are_all_listed),
        TEST(the_pivot_is_the_ground_unless_given),
        TEST(refusals_write_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

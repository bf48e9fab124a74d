/* Where a scene puts things, asked of the library. */
#include "scenes.h"
#include "sinew/formats.h"

static sn_stage *stage;
static sn_report *report;
static sn_frame *frame;

static bool open_scene(const char *members)
{
    write_scene("scene.json", members);
    const sn_scene *scene = sn_playable_read(cx, "scene.json").scene;
    report = sn_report_create(cx);
    stage = scene ? sn_stage_create(cx, scene, &(sn_stage_options){0}, report) : NULL;
    frame = stage ? sn_frame_create(cx, sn_stage_trace(stage)) : NULL;
    return frame != NULL;
}

static void play(const char *members)
{
    open_scene(members);
    assert_no_error();
    assert_string_equal(warnings(), "");
    assert_int_equal(report->failure_count, 0);
}

static sn_affine placement_at(int actor, int index)
{
    assert_true(sn_stage_frame(cx, stage, index, frame));
    return frame->stagings[actor].placement;
}

static sn_vec2 origin_at(int actor, int index)
{
    return sn_origin(placement_at(actor, index));
}

static sn_vec2 socket_at(int actor, const char *name, int index)
{
    const sn_rig *rig = sn_stage_trace(stage)->actors[actor].rig;
    const sn_affine placement = placement_at(actor, index);
    const sn_socket *socket = &rig->sockets[SN_FIND(rig->sockets, rig->socket_count, name)];
    return sn_apply(placement, sn_origin(sn_socket_frame(socket, frame->poses[actor].bones)));
}

#define assert_at(point, ...) assert_near(sn_distance(point, (sn_vec2){__VA_ARGS__}), 0, 1e-4)
#define assert_together(a, b) assert_near(sn_distance(a, b), 0, 1e-4)

/* The largest change from one step to the next, of a corner of the actor's art or of a socket. */
static double sharpest_jolt(int actor, const char *socket)
{
    double sharpest = 0;
    sn_vec2 before = {0, 0};
    sn_vec2 last_step = {0, 0};
    for (int i = 0; i < sn_stage_trace(stage)->clip_frame_count; i++) {
        const sn_vec2 now = socket ? socket_at(actor, socket, i)
                                   : sn_apply(placement_at(actor, i), (sn_vec2){10, 10});
        const sn_vec2 step = sn_sub(now, before);
        sharpest = i > 1 ? fmax(sharpest, sn_distance(step, last_step)) : 0;
        before = now;
        last_step = step;
    }
    return sharpest;
}

static void layers_are_placed_through_their_parents(void **state)
{
    play("'layers':[{'name':'cart','position':" RAMP(
        0, "[0,0]", 1,
        "[40,0]") ",'scale':2,'opacity':0.5},"
                  "{" PORTER(
                      "a") ",'parent':'cart','position':[5,0],'mirror':true,'from':0.5,'fade':0.2},"
                           "{" BALL ",'parent':{'layer':'a','socket':'crown'},'position':[1,-2],'"
                           "height':10}]");
    assert_at(socket_at(0, "crown", 20), 50, -180);
    assert_at(origin_at(1, 20), 48, -184);
    assert_near(frame->stagings[1].placement.a, -1, 1e-9);
    assert_near(frame->stagings[1].opacity, 0.5, 0);
    placement_at(0, 12);
    assert_near(frame->stagings[0].opacity, 0.25, 1e-9);
    assert_int_equal(sn_stage_trace(stage)->actors[1].casting->first, 10);
}

static void a_socket_lands_on_any_place_within_reach(void **state)
{
    for (int i = 0; i < 12; i++) {
        const double scale = random_between(0.5, 2);
        const sn_vec2 way = sn_scale(sn_direction(random_between(0, 360)), random_between(15, 44));
        const sn_vec2 goal = sn_scale(sn_add((sn_vec2){0, -70}, way), scale);
        play(sn_format(cx,
                       "'layers':[{" PORTER("a") ",'scale':%.17g,'mirror':%d,'reach':{'socket':"
                                                 "'rightGrip','target':'ball'}},{" BALL
                                                 ",'position':[%.17g,%.17g]}]",
                       scale, i % 2, goal.x, goal.y));
        assert_together(socket_at(0, "rightGrip", 0), goal);
    }
}

static void a_seat_moves_the_whole_layer_and_other_sockets_their_bone(void **state)
{
    play("'layers':[{" PORTER(
        "a") ",'reach':{'socket':'seat','target':[30,0],'from':0,'fade':1}},"
             "{" PORTER("b") ",'reach':{'socket':'crown','target':{'layer':'a','socket':'crown',"
                             "'offset':[5,0]}}}]");
    assert_at(origin_at(0, 10), 15, 20);
    assert_at(socket_at(0, "seat", 20), 30, 0);
    assert_at(socket_at(1, "crown", 20), 35, -50);
    assert_at(socket_at(1, "seat", 20), 0, -40);
}

static void a_target_out_of_reach_fails_the_gate(void **state)
{
    static const char SCENE[] =
        "'layers':[{" PORTER("a") ",'reach':{'socket':'rightGrip','target':[55,-70]%s}}]";
    assert_true(open_scene(sn_format(cx, SCENE, "")));
    const sn_gate *gate = sn_report_find(report, "socket_reach");
    assert_false(gate->passed);
    assert_near(gate->value, 10, 1e-2);
    assert_contains(gate->detail, "layer \"a\"");
    play(sn_format(cx, SCENE, ",'mustReach':false"));
}

static void a_prop_is_picked_up_handed_over_and_put_down_without_a_pop(void **state)
{
    play(
        "'duration':8,'layers':[{" BALL ",'position':[25,-45]},"
        "{" PORTER("a") ",'holds':'ball','set':{" TAKES(
            1, 4.5) "},'reach':["
                    "{'socket':'rightGrip','target':'ball','from':0,'to':2,'fade':1},"
                    "{'socket':'rightGrip','target':[30,-65],'from':2,'to':5.5,'fade':1}]},"
                    "{" PORTER("b") ",'position':[60,0],'mirror':true,'holds':'ball','set':{" TAKES(
                        4, 7) "},"
                              "'reach':{'socket':'rightGrip','target':'ball','from':3,'to':5,'fade'"
                              ":1}}]");
    assert_at(origin_at(0, 10), 25, -45);
    assert_together(origin_at(0, 50), socket_at(1, "rightGrip", 50));
    assert_int_equal(frame->stagings[0].holder, 1);
    assert_int_equal(frame->stagings[0].place, 2);
    assert_together(origin_at(0, 85), socket_at(2, "rightGrip", 85));
    assert_int_equal(frame->stagings[0].holder, 2);
    assert_together(origin_at(0, 160), socket_at(2, "rightGrip", 139));
    assert_true(sharpest_jolt(0, NULL) < 1);
    assert_true(sharpest_jolt(1, "rightGrip") < 1);
    assert_true(sharpest_jolt(2, "rightGrip") < 1);
}

static void a_second_hand_joins_and_can_take_the_prop(void **state)
{
    play("'duration':4,'layers':[{" BALL "},{" PORTER(
        "a") ",'holds':{'prop':'ball','rotate':'never'},"
             "'set':{'leftHandHeldAtX':-14,'rightHandHeldAtX':-14,'leftHandToHeld':" RAMP(
                 0, "0", 1,
                 "1") ",'rightHandToHeld':1,"
                      "'heldBy':{'keys':[{'t':0,'v':1,'curve':'step'},{'t':2,'v':2}]}}}]");
    const sn_vec2 grip = socket_at(1, "rightGrip", 0);
    assert_together(origin_at(0, 30), grip);
    assert_at(socket_at(1, "leftHand", 30), grip.x - 14, grip.y);
    assert_together(origin_at(0, 80), socket_at(1, "leftGrip", 80));
    assert_near(placement_at(0, 80).a, 1, 1e-9);
    assert_true(sharpest_jolt(0, NULL) < 4);
    assert_true(sharpest_jolt(1, "leftHand") < 4);
}

static void a_tossed_prop_flies_from_hand_to_head(void **state)
{
    play("'duration':3,'layers':[{" BALL "},{" PORTER(
        "a") ",'holds':{'prop':'ball','by':'right','to':1}},"
             "{" PORTER("b") ",'position':[80,0],'holds':{'prop':'ball','by':'head','from':2,"
                             "'toss':{'height':30,'spin':180}}}]");
    const sn_vec2 middle = sn_lerp(socket_at(1, "rightGrip", 20), (sn_vec2){80, -90}, 0.5);
    assert_at(origin_at(0, 30), middle.x, middle.y - 30);
    assert_near(frame->stagings[0].placement.c, 1, 1e-9);
    assert_at(origin_at(0, 40), 80, -90);
    assert_int_equal(frame->stagings[0].place, 2);
}

static void the_children_of_a_prop_are_carried_with_it(void **state)
{
    play("'layers':[{'name':'tray'},{" BALL ",'parent':'tray','position':[3,0]},"
         "{" PORTER("a") ",'holds':{'prop':'tray','by':'head'}}]");
    assert_at(origin_at(0, 0), 3, -90);
    assert_int_equal(frame->stagings[0].holder, 1);
}

static void a_prop_held_behind_keeps_its_own_place_in_the_list(void **state)
{
    play("'layers':[{" BALL
         "},{" PORTER("a") ",'holds':{'prop':'ball','by':'head','behind':true}}]");
    assert_at(origin_at(0, 0), 0, -90);
    assert_int_equal(frame->stagings[0].holder, -1);
}

static void a_set_scrolls_under_the_walker_with_what_is_put_on_it(void **state)
{
    play("'layers':[{'name':'ground','scroll':'a'},{" BALL ",'parent':'ground'},"
         "{" PORTER("a") ",'scale':2,'mirror':true,'holds':{'prop':'ball','by':'head','to':1},"
                         "'set':{'groundScroll':{'keys':[{'t':0,'v':0},{'t':2,'v':100}]}}}]");
    assert_at(origin_at(0, 20), 0, -180);
    assert_at(origin_at(0, 40), 100, -180);
}

static void the_camera_follows_and_far_layers_lag(void **state)
{
    play("'layers':[{" BALL ",'parallax':0.25},{" PORTER("a") ",'position':" RAMP(
        0, "[0,0]", 1, "[80,20]") "}],"
                                  "'camera':{'follow':'a'}");
    const sn_vec2 ball = origin_at(0, 20);
    assert_at(sn_apply(frame->framing.camera, ball), -20, 0);
    assert_at(sn_apply(frame->framing.camera, (sn_vec2){80, 20}), 0, 20);
}

static void twos_hold_a_layer_and_what_it_carries_through_the_shutter(void **state)
{
    play("'motionBlur':{'samples':2},'layers':[{" BALL
         "},{" PORTER("a") ",'hold':2,'position':" RAMP(
             0, "[0,0]", 1, "[80,0]") ",'holds':{'prop':'ball','by':'head'}}]");
    assert_at(origin_at(0, 11), 40, -90);
    assert_at(origin_at(0, 10), 40, -90);
    assert_at(sn_origin(frame->samples[0].stagings[0].placement), 40, -90);
    assert_int_equal(sn_stage_trace(stage)->actors[0].casting->stride, 2);
}

static void faults_are_refused_by_place(void **state)
{
    const char *const cases[][2] = {
        {"'layers':[]", "from 1 to"},
        {"'layers':[{'rig':'none.svg'}]", "scene.json:layers[0].rig: none.svg"},
        {"'layers':[{" BALL "},{" BALL "}]", "two layers are named \"ball\""},
        {"'layers':[{" BALL ",'parent':'bal'}]",
         "layers[0].parent: there is no layer \"bal\"; did"},
        {"'layers':[{" BALL ",'parent':'ball'}]", "go round in a circle"},
        {"'layers':[{" BALL ",'scroll':'ball'}]", "no control \"groundScroll\""},
        {"'layers':[{" BALL ",'rotation':{'product':['x']}}]", "key this by time"},
        {"'layers':[{" BALL "},{'name':'b'," BALL ",'holds':'ball'}]", "no socket \"held\""},
        {"'layers':[{" PORTER("a") ",'set':{'heldBy':'tail'}}]", "layer \"a\": porter.json"},
        {"'layers':[{" PORTER("a") ",'motions':'action:run'}]", "no action \"run\""},
        {"'layers':[{" BALL "}],'camera':{'zoom':0}", "camera.zoom"},
        {"'layers':[{" BALL "}],'audio':'none.wav'", "scene.json:audio: none.wav"},
        {"'layers':[{" BALL "}],'duration':1e6", "past the limit"},
        {"'layers':[{" PORTER("a") ",'reach':{'socket':'leftHand','target':{'layer':'b','socket':"
                                   "'leftHand'}}},{" PORTER(
                                       "b") ",'reach':{'socket':'leftHand','target':{'layer':'a',"
                                            "'socket':'leftHand'}}}]",
         "follows it in turn"},
        {"'shots':['scene.json']", "a shot cannot be a film"},
        {"'shots':[{'scene':{'layers':[{" BALL "}]},'duration':1},{'scene':{'layers':[{" BALL
         "}]},'duration':3,'transition':{'type':'dissolve','duration':2}}]",
         "shots[1]: the transition is longer"},
    };
    for (int i = 0; i < SN_COUNT(cases); i++) {
        assert_false(open_scene(cases[i][0]));
        assert_error(cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(layers_are_placed_through_their_parents),
        TEST(a_socket_lands_on_any_place_within_reach),
        TEST(a_seat_moves_the_whole_layer_and_other_sockets_their_bone),
        TEST(a_target_out_of_reach_fails_the_gate),
        TEST(a_prop_is_picked_up_handed_over_and_put_down_without_a_pop),
        TEST(a_second_hand_joins_and_can_take_the_prop),
        TEST(a_tossed_prop_flies_from_hand_to_head),
        TEST(the_children_of_a_prop_are_carried_with_it),
        TEST(a_prop_held_behind_keeps_its_own_place_in_the_list),
        TEST(a_set_scrolls_under_the_walker_with_what_is_put_on_it),
        TEST(the_camera_follows_and_far_layers_lag),
        TEST(twos_hold_a_layer_and_what_it_carries_through_the_shutter),
        TEST(faults_are_refused_by_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

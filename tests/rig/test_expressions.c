#include "support/play.h"

/* A rig with one vertex, at (weight, 0), whose weight has the keys 0 s: 1 and 1 s: 3. */
static const sn_rig *rig_weighted_by(const char *source)
{
    const char *items = sn_format(
        cx,
        "{'type':'path','vertices':[{'point':[0,0]}],'morphs':{'m':{'offsets':[{'point':[1,0]}],"
        "'weight':{'keys':[{'t':0,'v':1},{'t':1,'v':3}],'expression':'%s'}}}}",
        source);
    return drawing_of(items, ",'parameters':{'smile':{'type':'number','default':0.5,'animatable':"
                             "true},'jaw':{'default':4}},"
                             "'sockets':{'hand':{'bone':'root','point':[7,8],'rotation':90}}");
}

static double value_of(const char *source, double time)
{
    const sn_pose *pose = pose_at(rig_weighted_by(source), NULL, time, NULL);
    assert_no_error();
    return pose->points[0][SN_VERTEX_POINT].x;
}

static void expressions_read_time_value_controls_and_sockets(void **state)
{
    assert_near(value_of("time * 10 + value", 0.5), 7, 1e-12);
    assert_near(value_of("local p = ctx.composition:getParameters() return p:smile() * p:jaw()", 0),
                2, 0);
    assert_near(value_of("math.sqrt(controls.jaw)", 0), 2, 0);
    assert_near(value_of("local s = ctx:getSocket([[hand]]) return s.point[1] + s.direction[2]", 0),
                8, 1e-12);
    assert_near(value_of("return picsart.oscillate(time, 2, 6, 1.2)", 0.6), 6, 1e-12);
    assert_near(value_of("lerp(0, 8, ease([[ease_in_quad]], clamp(time, 0, 0.5)))", 3), 2, 1e-12);
}

static void a_long_expression_is_no_long_text(void **state)
{
    assert_near(value_of(sn_format(cx, "1 + %*s 2", 5000, ""), 0), 3, 0);
}

static void loop_out_goes_on_after_the_last_key(void **state)
{
    assert_near(value_of("ctx:loopOut([[cycle]])", 0.25), 1.5, 1e-12);
    assert_near(value_of("ctx:loopOut([[cycle]])", 2.25), 1.5, 1e-12);
    assert_near(value_of("ctx:loopOut([[pingpong]])", 1.25), 2.5, 1e-12);
    assert_near(value_of("loopOut([[offset]])", 2.25), 5.5, 1e-12);
    assert_near(value_of("loopOut([[continue]])", 4), 9, 1e-12);
}

static void an_expression_can_loop_or_rewrite_an_outline(void **state)
{
    const sn_rig *rig =
        drawing_of("{'type':'path','vertices':{'keys':[{'t':0,'v':[{'point':[0,0],'outTangent':[1,"
                   "0]}]},{'t':1,'v':[{'point':[8,0],'outTangent':[1,0]}]}],"
                   "'expression':'local v = ctx:loopOut() v[1].point[2] = 3 return v'}}",
                   "");
    const sn_vertex *vertex = (const sn_vertex *)pose_at(rig, NULL, 1.5, NULL)->points[0];
    assert_near(sn_distance(vertex->out, (sn_vec2){5, 3}), 0, 1e-12);
}

static void nothing_is_remembered_between_frames(void **state)
{
    const sn_rig *rig = rig_weighted_by("count = (count or 0) + 1 return count");
    sn_player *player = sn_player_create(cx, rig, &(sn_play_options){0});
    sn_pose *pose = sn_pose_create(cx, rig);
    for (int frame = 0; frame < 3; frame++) {
        assert_true(sn_player_pose(cx, player, frame, pose));
        assert_near(pose->points[0][SN_VERTEX_POINT].x, 1, 0);
    }
}

static void the_system_is_out_of_reach(void **state)
{
    const char *const names[] = {"io",           "os",     "require", "dofile", "loadfile",
                                 "load",         "debug",  "package", "print",  "pcall",
                                 "setmetatable", "rawset", "_G",      "string", "math.random"};
    for (int i = 0; i < SN_COUNT(names); i++) {
        assert_near(value_of(sn_format(cx, "%s == nil and 1 or 0", names[i]), 0), 1, 0);
    }
}

static void faults_name_the_expression(void **state)
{
    const char *const cases[][2] = {
        {"while true do end",
         "parts[0].items[0].morphs.m.weight.expression: the expression failed at 0 s"},
        {"local function f() return f() end return f()", "did not end within"},
        {"local s = [[x]] while true do s = s .. s end", "a text of over"},
        {"local s = [[1]] for i = 1, 23 do s = s .. s end while true do tonumber(s) end",
         "a text of over"},
        {"local s, t = [[x]], {} for i = 1, 9 do s = s .. s end "
         "for i = 1, 1e6 do t[i] = s .. i end",
         "budget of memory"},
        {"local function f(...) return f(1, ...) end return f()", "over 250 arguments"},
        {"local function f(n) if n > 0 then return 1, f(n - 1) end end return f(1e5)",
         "nest over 200 deep"},
        {"local function f() return 1 + f() end return f()", "the expression failed"},
        {"0 / 0", "not finite"},
        {"return {1}", "gave table where a number belongs"},
        {"controls.smiel", "did you mean \"smile\"?"},
        {"math.pi = 3 return 1", "read-only"},
    };
    for (int i = 0; i < SN_COUNT(cases); i++) {
        assert_null(pose_at(rig_weighted_by(cases[i][0]), NULL, 0, NULL));
        assert_error(cases[i][1]);
    }
    assert_null(rig_weighted_by("return 1 +"));
    assert_error("weight.expression: the expression is not valid Lua: line:1:");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(expressions_read_time_value_controls_and_sockets),
        TEST(a_long_expression_is_no_long_text),
        TEST(loop_out_goes_on_after_the_last_key),
        TEST(an_expression_can_loop_or_rewrite_an_outline),
        TEST(nothing_is_remembered_between_frames),
        TEST(the_system_is_out_of_reach),
        TEST(faults_name_the_expression),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

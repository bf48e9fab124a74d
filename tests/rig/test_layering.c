#include <stdio.h>

#include "support/play.h"

#define ARM(more)                                                                                  \
    "'bones':[{'name':'root'},{'name':'upper','parent':'root','length':10},"                       \
    "{'name':'lower','parent':'upper','x':10,'length':10},{'name':'goal','parent':'root','x':12}]" \
    ","                                                                                            \
    "'parts':[],'controls':{'a':{},'b':{},'lean':{},'go':{},"                                      \
    "'mode':{'min':0,'max':2,'choices':['off','low','high']}}" more
#define ACTIONS                                                                                    \
    ",'actions':{'walk':{'sampleRate':10,'duration':1,'loop':true,'tracks':["                      \
    "{'control':'a','value':8},{'control':'b','keys':[{'t':0,'v':0},{'t':1,'v':10}]}],"            \
    "'fixedContacts':[{'bone':'root','target':[0,0],'from':0,'to':0.5}]},"                         \
    "'idle':{'sampleRate':10,'duration':1,'loop':true,'tracks':[{'control':'a','value':6}]}}"

enum {
    ROOT,
    UPPER,
    LOWER
};
enum {
    A,
    B,
    LEAN,
    GO,
    MODE
};

static const sn_rig *rig;
static sn_player *player;

/* The clip lasts 4 s. Either motion may be NULL. */
static const sn_clip *play(const char *members, const sn_motion *lower, const sn_motion *upper)
{
    rig = rig_of("%s", members);
    assert_no_error();
    const sn_motion motions[] = {lower ? *lower : (sn_motion){0}, upper ? *upper : (sn_motion){0}};
    const sn_play_options options = {
        .motions = motions, .motion_count = (lower != NULL) + (upper != NULL), .duration = 4};
    player = sn_player_create(cx, rig, &options);
    return player ? sn_player_clip(player) : NULL;
}

static const sn_pose *at(double time)
{
    sn_pose *pose = sn_pose_create(cx, rig);
    assert_true(sn_player_pose(cx, player, time, pose));
    return pose;
}

static double control_at(int control, double time)
{
    return at(time)->controls[control];
}

static double largest_step(int control)
{
    double largest = 0;
    for (int i = 0; i < 400; i++) {
        const double step = control_at(control, (i + 1) / 100.0) - control_at(control, i / 100.0);
        largest = fmax(largest, fabs(step));
    }
    return largest;
}

static sn_motion *base(void)
{
    return motion_of("'loop':true,'tracks':[{'control':'a','value':2},{'control':'mode','value':1},"
                     "{'bone':'root','property':'scale','value':2}]");
}

static void a_motion_that_ends_early_gives_back_what_it_took(void **state)
{
    const sn_clip *clip =
        play(ARM(""), base(),
             motion_of("'start':1,'tracks':[{'control':'a','value':6},"
                       "{'control':'b','value':3},{'control':'mode','value':2}]"));
    assert_near(control_at(A, 0.7), 2, 0);
    assert_near(control_at(A, 1), 6, 0);
    assert_near(control_at(A, 2), 6, 0);
    assert_near(control_at(A, 2.3), 2, 0);
    assert_true(largest_step(A) < 0.25);
    assert_near(control_at(B, 0), 0, 0);
    assert_near(control_at(B, 4), 3, 0);
    assert_near(control_at(MODE, 4), 2, 0);
    assert_near(largest_step(MODE), 1, 0);
    assert_contains(clip->takeovers[0], "takes over a from motion.json while it plays");
}

static void a_track_takes_over_only_within_its_spans(void **state)
{
    play(ARM(""), base(),
         motion_of("'loop':true,'tracks':[{'control':'a','value':6,'active':"
                   "[{'from':0,'to':0.4,'fade':0.2},{'from':0.6,'to':0.8,'fade':0}]}]"));
    const double expected[][2] = {{0, 2},   {0.1, 4}, {0.2, 6}, {0.5, 2},
                                  {0.6, 6}, {0.9, 2}, {2.1, 4}};
    for (int i = 0; i < SN_COUNT(expected); i++) {
        assert_near(control_at(A, expected[i][0]), expected[i][1], 1e-6);
    }
}

static void an_additive_motion_rides_on_what_lies_beneath(void **state)
{
    const sn_clip *clip =
        play(ARM(""), base(),
             motion_of("'additive':true,'loop':true,'active':{'from':1,'fade':1},'tracks':["
                       "{'control':'a','value':1},{'bone':'root','property':'scale','value':3}]"));
    assert_near(control_at(A, 1.5), 2.5, 1e-9);
    assert_near(at(1.5)->bones[ROOT].a, 4, 1e-9);
    assert_near(at(3)->bones[ROOT].a, 6, 1e-9);
    assert_int_equal(clip->takeover_count, 0);
    assert_false(clip->loop);
}

static void an_accumulating_track_goes_on_through_the_repeats(void **state)
{
    play(ARM(""),
         motion_of("'loop':true,'tracks':[{'control':'a','accumulate':true,"
                   "'keys':[{'t':0,'v':1},{'t':1,'v':4}]}]"),
         NULL);
    for (int i = 0; i <= 40; i++) {
        assert_near(control_at(A, i / 10.0), 1 + 0.3 * i, 1e-6);
    }
}

static void a_chain_that_fades_mixes_with_the_one_beneath(void **state)
{
    play(ARM(",'ik':[{'bones':['upper','lower'],'target':[30,0]}]"),
         motion_of("'active':{'from':1,'to':3,'fade':1},"
                   "'ik':[{'bones':['upper','lower'],'target':[0,20]}]"),
         NULL);
    const double expected[][2] = {{0.5, 0}, {1.5, 45}, {2, 90}, {3.5, 0}};
    for (int i = 0; i < SN_COUNT(expected); i++) {
        assert_near(sn_angle_of(sn_origin(at(expected[i][0])->bones[LOWER])), expected[i][1], 1e-2);
        assert_near(sn_player_strain(player)->shortfall[0], i == 2 ? 0 : 10, 1e-6);
    }
}

static void contacts_follow_their_motion_and_hold_only_at_full_weight(void **state)
{
    const sn_clip *clip = play(ARM(""),
                               motion_of("'start':2,'active':{'from':0,'fade':0.3},"
                                         "'fixedContacts':[{'bone':'root','target':[0,0]}],"
                                         "'intents':[{'kind':'step','bone':'root','to':0.5}]"),
                               NULL);
    assert_near(clip->constraints.contacts[0].from, 2.3, 1e-9);
    assert_near(clip->constraints.contacts[0].to, 3, 1e-9);
    assert_near(clip->constraints.intents[0].from, 2, 1e-9);
    assert_near(clip->constraints.intents[0].to, 2.5, 1e-9);
}

static void missing_names_are_refused_together_unless_optional(void **state)
{
    static const char NEEDY[] =
        "'tracks':[{'control':'blink','value':1%s},{'control':'a','value':1},"
        "{'bone':'tail','property':'x','value':1%s}],"
        "'ik':[{'bones':['wing','tip'],'target':[0,0]%s}],"
        "'intents':[{'kind':'step','part':'mouth'%s}]";
    assert_null(play(ARM(""), motion_of(NEEDY, "", "", "", ""), NULL));
    assert_error("no control \"blink\", no bone \"tail\", no bone \"wing\", no bone \"tip\", no "
                 "part \"mouth\"; ");
    const char *optional = ",'optional':true";
    assert_null(play(ARM(""), motion_of(NEEDY, optional, "", optional, optional), NULL));
    assert_error("the rig has no bone \"tail\"; ");
    const sn_clip *clip =
        play(ARM(""), motion_of(NEEDY, optional, optional, optional, optional), NULL);
    assert_int_equal(clip->dropped_count, 5);
    assert_contains(clip->dropped[0], "without control \"blink\"");
    assert_near(control_at(A, 0), 1, 0);
}

static void actions_crossfade_without_sagging(void **state)
{
    sn_motion *script = motion_of("'actions':[{'action':'walk'},"
                                  "{'action':'idle','start':2.2,'fade':0.4}]");
    script->duration = 4;
    const sn_clip *clip = play(ARM(ACTIONS), script, NULL);
    assert_near(control_at(A, 0), 8, 0);
    assert_near(control_at(B, 1.5), 5, 1e-6);
    assert_near(control_at(A, 2.4), 7, 1e-9);
    assert_near(control_at(B, 2.4), 2, 1e-6);
    assert_near(control_at(A, 3), 6, 0);
    assert_near(control_at(B, 3), 0, 0);
    assert_true(largest_step(A) < 0.08);
    assert_int_equal(clip->takeover_count, 0);
    assert_int_equal(clip->constraints.contact_count, 3);
    assert_near(clip->constraints.contacts[2].to, 2.2, 1e-9);
}

static void a_control_blends_actions_that_start_together(void **state)
{
    play(ARM(ACTIONS),
         motion_of("'actions':[{'action':'walk','speed':0.5},{'action':'idle','mix':{'product':"
                   "['go']}}],'tracks':[{'control':'go','keys':[{'t':0,'v':0},{'t':1,'v':1}]}]"),
         NULL);
    assert_near(control_at(A, 0.25), 7.5, 1e-9);
    assert_near(control_at(B, 0.8), 4, 1e-9);
    assert_null(play(ARM(ACTIONS), motion_of("'actions':[{'action':'wlak'}]"), NULL));
    assert_error("actions[0]: the rig has no action \"wlak\"; did you mean \"walk\"?");
}

static void formulas_follow_in_order_and_cannot_be_keyed(void **state)
{
    static const char RIG[] = ARM(",'formulas':{'sum':{'max':5,'sum':[{'product':['a']},1]},"
                                  "'square':{'sum':[{'product':['sum','sum']}]}}");
    play(RIG, motion_of("'tracks':[{'control':'a','keys':[{'t':0,'v':2},{'t':1,'v':9}]}]"), NULL);
    assert_near(control_at(MODE + 2, 0), 9, 0);
    assert_near(control_at(MODE + 2, 1), 25, 0);
    assert_null(play(RIG, motion_of("'tracks':[{'control':'sum','value':1}]"), NULL));
    assert_error("\"sum\" is a formula");
}

static void a_choice_is_set_by_name(void **state)
{
    play(ARM(""), NULL, NULL);
    sn_setting setting = {.name = "mode", .choice = "High"};
    const sn_play_options options = {.setting_count = 1, .settings = &setting};
    player = sn_player_create(cx, rig, &options);
    assert_near(control_at(MODE, 0), 2, 0);
    setting.choice = "top";
    assert_null(sn_player_create(cx, rig, &options));
    assert_error("use one of: off low high");
}

#define DRIVEN                                                                                     \
    ARM(",'drivers':[{'bone':'goal','property':'x','product':['a']},"                              \
        "{'bone':'root','property':'x','product':['go']},"                                         \
        "{'bone':'upper','property':'stretch','by':'lean','keys':[{'at':0,'v':1},{'at':1,'v':2}]}" \
        "],'ik':[{'bones':['upper','lower'],'target':{'bone':'goal'},'mustReach':'ifKeyed'}]")

static void only_what_is_keyed_frees_a_bone_or_binds_a_chain(void **state)
{
    const sn_constraints *found = &play(DRIVEN, NULL, NULL)->constraints;
    assert_int_equal(found->intent_count, 0);
    assert_false(found->iks[0].must_reach);

    found = &play(DRIVEN, motion_of("'tracks':[{'control':'go','value':1}]"), NULL)->constraints;
    assert_int_equal(found->intent_count, 1);
    assert_false(found->iks[0].must_reach);

    found = &play(DRIVEN, motion_of("'tracks':[{'control':'a','value':1}]"),
                  motion_of("'tracks':[{'control':'lean','value':1}]"))
                 ->constraints;
    assert_int_equal(found->intent_count, 2);
    assert_int_equal(found->intents[1].kind, SN_INTENT_STRETCH);
    assert_true(found->iks[0].must_reach);
}

static const char *rewritten(const sn_motion *motion, const char *path)
{
    sn_motion plain = *motion;
    plain.sources.count = 0;
    FILE *stream = fopen(path, "w");
    assert_true(sn_motion_write(cx, stream, &plain));
    fclose(stream);
    return read_text(path);
}

static void a_written_motion_reads_back_the_same(void **state)
{
    const char *first = rewritten(
        motion_of("'start':0.5,'active':{'to':3},'additive':true,'actions':[{'action':'walk',"
                  "'end':2,'speed':2,'mix':0.5,'optional':true}],'tracks':[{'control':'a','keys':"
                  "[{'t':0,'v':0.1,'curve':'smooth'},{'t':1,'v':2}],'optional':true,'active':"
                  "{'from':0.2,'fadeIn':0.1}}],'ik':[{'bones':['u','l'],'target':[0,1],"
                  "'optional':true}],'intents':[{'kind':'step','part':'p','optional':true}]"),
        "first.json");
    assert_string_equal(first, rewritten(sn_motion_read(cx, "first.json"), "second.json"));
    assert_string_equal(warnings(), "");
    const char *const kept[] = {"\"start\": 0.5",     "\"to\":3,\"fadeOut\":0.25", "\"fadeIn\":0.1",
                                "\"additive\": true", "\"end\":2,\"speed\":2",     "\"mix\":0.5"};
    for (int i = 0; i < SN_COUNT(kept); i++) {
        assert_contains(first, kept[i]);
    }
    assert_near(shell_number("grep -c optional second.json"), 4, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_motion_that_ends_early_gives_back_what_it_took),
        TEST(a_track_takes_over_only_within_its_spans),
        TEST(an_additive_motion_rides_on_what_lies_beneath),
        TEST(an_accumulating_track_goes_on_through_the_repeats),
        TEST(a_chain_that_fades_mixes_with_the_one_beneath),
        TEST(contacts_follow_their_motion_and_hold_only_at_full_weight),
        TEST(missing_names_are_refused_together_unless_optional),
        TEST(actions_crossfade_without_sagging),
        TEST(a_control_blends_actions_that_start_together),
        TEST(formulas_follow_in_order_and_cannot_be_keyed),
        TEST(a_choice_is_set_by_name),
        TEST(only_what_is_keyed_frees_a_bone_or_binds_a_chain),
        TEST(a_written_motion_reads_back_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

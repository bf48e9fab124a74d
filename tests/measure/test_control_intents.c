/* Intents that name a control. */
#include "support/support.h"

#define SQUARE "'closed':true,'vertices':[{'point':[0,0]},{'point':[40,0]},{'point':[40,40]}]"
#define OFFSETS "'offsets':[{},{},{'point':[0,30]}]"
#define FILL "{'type':'fill','color':'red'}"

/* Two outlines of one part, morphed by "aa" and "brow"; and a bone that "nod" turns. */
static void make_rig(void)
{
    write_json("source.json", "{'schema':'sinew.rig/1','bones':[{'name':'head','length':40}],"
                              "'controls':{'aa':{},'brow':{},'nod':{}},"
                              "'drivers':[{'bone':'head','property':'rotate','by':'nod',"
                              "'keys':[{'at':0,'v':0},{'at':1,'v':40}]}],"
                              "'parts':[{'name':'face','bones':['head'],'items':["
                              "{'type':'group','items':[{'type':'path'," SQUARE
                              ",'morphs':{'aa':{" OFFSETS "}}}," FILL "]},"
                              "{'type':'group','items':[{'type':'path'," SQUARE
                              ",'morphs':{'brow':{" OFFSETS "}}}," FILL "]}]}]}");
    assert_exit(0, "rig-build source.json -o rig.json");
}

/* The exit code of motion-metrics when one control jumps at 1 s and a step of another is meant. */
static int status_of(const char *jumping, const char *meant, double from)
{
    write_json("m.json",
               sn_format(cx,
                         "{'schema':'sinew.motion/1','sampleRate':30,'duration':2,'tracks':["
                         "{'control':'%s','keys':[{'t':0,'v':0,'curve':'step'},{'t':1,'v':1}]}],"
                         "'intents':[{'kind':'step','control':'%s','from':%g,'to':1.9}]}",
                         jumping, meant, from));
    assert_exit(0, "pose-trace rig.json m.json -o t.json");
    return shell("motion-metrics t.json").status;
}

static void an_intent_covers_what_its_control_moves(void **state)
{
    make_rig();
    assert_int_equal(status_of("aa", "aa", 0.9), 0);
    assert_int_equal(status_of("nod", "nod", 0.9), 0);
}

static void it_covers_nothing_else(void **state)
{
    make_rig();
    assert_int_equal(status_of("brow", "aa", 0.9), 2);
    assert_int_equal(status_of("nod", "aa", 0.9), 2);
    assert_int_equal(status_of("aa", "aa", 1.5), 2);
    assert_int_equal(status_of("aa", "notOnThisRig", 0.9), 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(an_intent_covers_what_its_control_moves),
        TEST(it_covers_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

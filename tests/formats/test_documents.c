#include <string.h>

#include "base/file.h"
#include "support/play.h"

#define ROOT "'bones':[{'name':'root'}]"
#define PART(more) ROOT ",'parts':[{'name':'p','bones':['root'],'image':'p.png'" more "}]"

static void copy_picture(const char *name)
{
    assert_exit(0, "install -D \"$PROJECT/examples/fox/brows.png\" '%s'", name);
}

static void bad_rigs_name_the_place_and_the_remedy(void **state)
{
    const char *const cases[][2] = {
        {"'parts':[],'bones':[{'name':'a','parent':'b'},{'name':'b','parent':'a'}]",
         "rig.json:bones[0].parent: the bones form a cycle (a -> b -> a); give"},
        {"'parts':[],'bones':[{'name':'a','parent':'a'}]", "cycle (a -> a)"},
        {"'parts':[],'bones':[{'name':'a','parent':'b'},{'name':'b'}]", "list parents first"},
        {"'parts':[],'bones':[{'name':'a'},{'name':'a'}]", "bones[1].name: two bones are named"},
        {"'parts':[],'bones':[{'name':'a','x':1e999}]", "bones[0].x: the number is not finite"},
        {"'parts':[],'bones':[\n{'name':'a','x':NaN}]", "rig.json:2:17: the number is not finite"},
        {"'parts':[],'bones':[{'name':'a','parent':null,'min':null,'x':null}]",
         "bones[0].x: null is not a finite number"},
        {"'parts':[],'bones':[{'name':'a','x':1e30}]", "bones[0].x: 1e+30 is past the limit"},
        {"'parts':[],'bones':[{'name':'a','x':'1,5'}]", "bones[0].x: expected a number"},
        {"'parts':[],'bones':[{'name':'a','x':1,'X':2}]", "bones[0].X: the key is given twice"},
        {"'parts':[],'bones':[{'name':'a\\u0000b'}]", "escape is not a character"},
        {"'parts':[],'bones':[{'name':'a','scale':0}]", "bones[0].scale: a bone cannot be bound"},
        {"'parts':[],'bones':[{'name':'a','min':10}]", "bones[0].min: the limits"},
        {"'parts':[],'bones':[{'name':'a'", "the JSON is cut off"},
        {ROOT, "rig.json:parts: a required value is missing"},
        {ROOT ",'parts':[{'name':'p','bones':['root'],'image':'gone.png'}]",
         "parts[0].image: the picture gone.png is missing"},
        {ROOT ",'parts':[{'name':'p','bones':['root'],'image':'rig.json'}]",
         "parts[0].image: rig.json: not a PNG"},
        {PART(",'density':0"), "parts[0].density: 0 is out of range"},
        {PART(",'mesh':{'spacing':1}"), "parts[0].mesh.spacing: 1 is out of range"},
        {PART(",'mesh':{'mode':'quda'}"), "did you mean \"quad\"?"},
        {PART(",'mesh':{'vertices':[0,0,9,0,0,9],'triangles':[0,1,3]}"),
         "mesh.triangles[2]: 3 is out of range"},
        {PART(",'weights':{'coreInset':[0.5,0.5]}"), "weights.coreInset: insets of 0.5 and 0.5"},
        {PART("") ",'drawOrder':[]", "drawOrder: part \"p\" is left out"},
    };
    copy_picture("p.png");
    for (int i = 0; i < SN_COUNT(cases); i++) {
        assert_null(rig_of("%s", cases[i][0]));
        assert_error(cases[i][1]);
    }
}

static void bad_motions_name_the_place_and_the_remedy(void **state)
{
    const char *const cases[][2] = {
        {"'tracks':[{'bone':'a','property':'x','keys':[{'t':0,'v':0,'curve':'smoth'}]}]",
         "tracks[0].keys[0].curve: unknown curve \"smoth\"; did you mean \"smooth\"?"},
        {"'tracks':[{'bone':'a','property':'x','keys':[{'t':0,'v':0,'curve':[2,0,0,1]}]}]",
         "runs backwards"},
        {"'tracks':[{'bone':'a','property':'x','keys':[{'t':1,'v':0},{'t':1,'v':2}]}]",
         "keys[1].t: 1 does not come after 1"},
        {"'tracks':[{'bone':'a','property':'x','keys':[]}]", "there are no keys"},
        {"'tracks':[{'bone':'a','property':'rotation','keys':[]}]", "did you mean \"rotate\"?"},
        {"'contacts':[{'name':'heel','effector':{'bone':'a'},'target':[0,0],'first':4,'last':11}]",
         "contacts[0].last: \"heel\" names frame 11, outside the clip"},
        {"'fixedContacts':[{'bone':'a','target':[0,0],'first':4,'last':2}]",
         "ends before it starts"},
    };
    for (int i = 0; i < SN_COUNT(cases); i++) {
        assert_null(motion_of("%s", cases[i][0]));
        assert_error(cases[i][1]);
    }
    write_json("m.json", "{'schema':'ogs.skin-motion/1','sampleRate':24,'duration':0.51}");
    assert_null(sn_motion_read(cx, "m.json"));
    assert_error("m.json:duration: 0.51 s is not a whole number of frames at 24 a second; the "
                 "nearest is 0.5 s");
    write_json("m.json", "{'schema':'ogs.skin-motion/1','sampleRate':60,'duration':1e8}");
    assert_null(sn_motion_read(cx, "m.json"));
    assert_error("past the limit");
    assert_null(sn_rig_read(cx, "m.json"));
    assert_error("this is \"ogs.skin-motion/1\"");
}

static void an_unknown_key_draws_a_warning_with_the_nearest(void **state)
{
    assert_non_null(rig_of("'parts':[],'bones':[{'name':'a','lenght':4,'comment':'fine'}]"));
    assert_string_equal(
        warnings(),
        "rig.json:bones[0].lenght: unknown key \"lenght\" is ignored; did you mean \"length\"?\n");
}

static void a_rig_saved_on_windows_reads_like_a_clean_one(void **state)
{
    copy_picture("Art/Left Arm.PNG");
    write_json("plain.json",
               "\r\n{'Schema':'SINEW.RIG/"
               "1',\r\n\r\n'BONES':[{'Name':'épaule','X':2.5}],'parts':[{'name':'p','bones':['"
               "épaule'],'image':'art\\\\left arm.png','mesh':{'mode':'Quad'}}]}");
    const char *const encodings[] = {"UTF-8", "UTF-16", "UTF-16BE", "UTF-16LE"};
    for (int i = 0; i < SN_COUNT(encodings); i++) {
        assert_exit(0, "iconv -f UTF-8 -t %s plain.json > saved.json", encodings[i]);
        const sn_rig *rig = sn_rig_read(cx, "saved.json");
        assert_no_error();
        assert_string_equal(rig->bones[0].name, "épaule");
        assert_near(rig->bones[0].position.x, 2.5, 0);
        assert_int_equal(rig->parts[0].mesh->mode, SN_MESH_QUAD);
        assert_string_equal(rig->pictures[0].path, "Art/Left Arm.PNG");
    }
}

static void every_cut_of_a_document_is_refused(void **state)
{
    const char *whole =
        read_text(sn_format(cx, "%s/everything.rig.json", shell("printf %%s \"$FIXTURES\"").out));
    for (size_t length = 0; length + 2 < strlen(whole); length += 7) {
        write_text("cut.json", sn_copy_span(cx, whole, length));
        assert_null(sn_rig_read(cx, "cut.json"));
        assert_error("cut.json:");
    }
}

static void what_could_not_be_read_back_is_not_written(void **state)
{
    copy_picture("p.png");
    write_json("far.json", "{'schema':'sinew.rig/1'," PART(",'at':[999999999,0]") "}");
    assert_contains(assert_exit(1, "rig-build far.json -o out.json").err,
                    "far.json: the result would hold 10000000");
    write_json("wide.json", "{'schema':'sinew.scene/1','duration':1,"
                            "'layers':[{'rig':'p.png','scale':6e6,'position':[6e8,0]}]}");
    assert_contains(assert_exit(1, "pose-trace wide.json -o out.json").err,
                    "wide.json: the result would hold");
    assert_exit(0, "test ! -e out.json");

    const sn_motion endless = {.file = "endless", .rate = 30, .duration = 2e9};
    assert_false(sn_motion_write(cx, sn_open_temporary(cx), &endless));
    assert_error("endless: the result would hold 2000000000, past the limit");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(bad_rigs_name_the_place_and_the_remedy),
        TEST(bad_motions_name_the_place_and_the_remedy),
        TEST(an_unknown_key_draws_a_warning_with_the_nearest),
        TEST(a_rig_saved_on_windows_reads_like_a_clean_one),
        TEST(every_cut_of_a_document_is_refused),
        TEST(what_could_not_be_read_back_is_not_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

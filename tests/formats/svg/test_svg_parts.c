#include "support/play.h"

#define PARTS(first, second)                                                                       \
    "'bones':[{'name':'root'}],'parts':[{'name':'a','bones':['root']," first                       \
    "},{'name':'b','bones':['root']," second "}]"

static void write_puppet(void)
{
    assert_exit(0, "cp \"$PROJECT/examples/fox/brows.png\" .");
    write_text("Puppet.SVG",
               "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'><g opacity='0.5'>"
               "<rect id='arm' x='10' y='20' width='30' height='40' stroke='red' stroke-width='4' "
               "stroke-linejoin='round'/>"
               "<image id='badge' x='60' width='20' height='20' href='brows.png'/></g></svg>");
}

static void elements_of_one_file_become_placed_parts(void **state)
{
    write_puppet();
    const sn_rig *rig =
        rig_of(PARTS("'image':'Puppet.SVG','element':'arm','origin':[10,20],'at':[1,1],'density':2",
                     "'image':'Puppet.SVG','element':'badge'"));
    assert_no_error();
    const sn_part *arm = &rig->parts[0];
    const sn_box box = sn_drawing_bounds(arm->drawing, arm->points, NULL, SN_IDENTITY);
    assert_near(sn_length(box.min) + sn_distance(box.max, (sn_vec2){17, 22}), 0, 1e-9);
    assert_near(arm->drawing->root.children[0].look.opacity, 0.5, 0);
    assert_int_equal(rig->picture_count, 1);
    assert_int_equal(rig->sources.count, 3);
    assert_exit(0, "rig-build rig.json > built.json && rm Puppet.SVG brows.png && pose-trace "
                   "built.json | render-skin -o frame.png");
}

static void faults_name_the_part_and_the_file(void **state)
{
    write_puppet();
    assert_null(rig_of(PARTS("'image':'Puppet.SVG'", "'image':'Puppet.SVG','element':'arms'")));
    assert_error("parts[1].element: Puppet.SVG shows no element with the id \"arms\"; did you mean "
                 "\"arm\"?");
    assert_null(rig_of(PARTS("'image':'gone.svg'", "'items':[]")));
    assert_error("parts[0].image: the drawing gone.svg is missing");
    write_text("text.svg",
               "<svg xmlns='http://www.w3.org/2000/svg'><text id='title'>Hi</text></svg>");
    assert_null(rig_of(PARTS("'image':'text.svg'", "'items':[]")));
    assert_error("rig.json:parts[0].image: text.svg");
    assert_exit(0, "rig-build rig.json --skip-unsupported");
}

static void an_edited_file_makes_only_its_changed_parts_stale(void **state)
{
    write_puppet();
    rig_of(PARTS("'image':'Puppet.SVG','element':'arm'", "'image':'Puppet.SVG','element':'badge'"));
    assert_exit(
        0,
        "rig-build rig.json > built.json && weights-lint built.json && sed -i s/30/35/ Puppet.SVG");
    assert_string_equal(
        assert_exit(2, "weights-lint built.json | jq -r '.gates[] | select(.passed | not) | .part'")
            .out,
        "a\n");
}

static void only_what_bears_on_an_element_is_refused(void **state)
{
    write_text("sheet.svg",
               "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink'>"
               "<filter id='f'/><defs><circle id='eye' r='1'/></defs><text>Front</text>"
               "<g><circle id='arm' r='1'/><text>Arm</text></g><g id='sign'><text>Hi</text></g>"
               "<g id='glow' filter='url(#f)'><use xlink:href='#eye'/></g></svg>");
    const char *format = PARTS("'image':'sheet.svg','element':'%s'", "'items':[]");
    assert_non_null(rig_of("%s", sn_format(cx, format, "arm")));
    assert_null(rig_of("%s", sn_format(cx, format, "sign")));
    assert_error("cannot draw text");
    assert_null(rig_of("%s", sn_format(cx, format, "eye")));
    assert_error("cannot draw a filter at #glow");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(elements_of_one_file_become_placed_parts),
        TEST(faults_name_the_part_and_the_file),
        TEST(an_edited_file_makes_only_its_changed_parts_stale),
        TEST(only_what_bears_on_an_element_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

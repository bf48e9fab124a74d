#include "formats/css_color.h"
#include "formats/svg/svg.h"

static void reads_every_form(void **state)
{
    static const struct {
        const char *text;
        uint32_t rgba;
    } CASES[] = {
        {"aliceblue", 0xF0F8FFFF},
        {"YellowGreen", 0x9ACD32FF},
        {"lightgoldenrodyellow", 0xFAFAD2FF},
        {" transparent ", 0},
        {"#1aF", 0x11AAFFFF},
        {"#1af8", 0x11AAFF88},
        {"#12ab34", 0x12AB34FF},
        {"#12ab3456", 0x12AB3456},
        {"RGB( 1 , 2,3 )", 0x010203FF},
        {"rgb(300,-4,20%)", 0xFF0033FF},
        {"rgba(1,2,3,.2)", 0x01020333},
        {"rgb(1 2 3 / 20%)", 0x01020333},
        {"hsl(120,100%,25%)", 0x008000FF},
        {"hsl(-120,100%,50%)", 0x0000FFFF},
        {"hsla(.5turn 100% 50% / 0)", 0x00FFFF00},
    };
    for (int i = 0; i < SN_COUNT(CASES); i++) {
        sn_color color;
        assert_true(sn_css_color(CASES[i].text, &color));
        assert_int_equal(packed(color), CASES[i].rgba);
    }
}

static void leaves_the_colour_alone_on_other_text(void **state)
{
    static const char *const CASES[] = {
        "",         "#",        "#12",       "#12345",         "#ggg",         "reddish",
        "red blue", "rgb(1,2)", "rgb(1,2,3", "rgb(1,2,3,4,5)", "rgb(1px,2,3)", "lab(1 2 3)"};
    for (int i = 0; i < SN_COUNT(CASES); i++) {
        sn_color color = {.red = 1};
        assert_false(sn_css_color(CASES[i], &color));
        assert_int_equal(packed(color), 0xFF000000);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(reads_every_form),
                                       TEST(leaves_the_colour_alone_on_other_text)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

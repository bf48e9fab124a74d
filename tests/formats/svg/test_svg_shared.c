/* Drawings from outside the project, against reference pictures. */
#include <stdlib.h>

#include "base/file.h"
#include "formats/svg/svg.h"

/* At most 0.3 % of the pixels may differ by over 64 of 255 in a premultiplied channel. */
static bool looks_like(const char *drawing, const char *reference)
{
    SN_SCRATCH(scratch, cx);
    const sn_bytes png = sn_read_file(&scratch, reference);
    sn_image expected = {0};
    assert_true(png.data && sn_png_decode(&scratch, png.data, png.size, reference, &expected));
    sn_rig *rig = sn_rig_import(&scratch, drawing, (sn_import_options){.as_static = true});
    assert_no_error();
    /* A reference's height is rounded to whole pixels; its art is not stretched to fit. */
    const double height = sn_box_size(rig->canvas).x * expected.height / expected.width;
    assert_near(sn_box_size(rig->canvas).y / height * expected.height, expected.height, 1.5);
    rig->canvas.max.y = rig->canvas.min.y + height;
    const sn_image *image = render_canvas(&scratch, rig, expected.width, expected.height);
    const int pixels = expected.width * expected.height;
    int differing = 0;
    for (int i = 0; i < pixels; i++) {
        const uint8_t *a = &image->rgba[4 * i];
        const uint8_t *b = &expected.rgba[4 * i];
        bool differs = abs(a[3] - b[3]) > 64;
        for (int c = 0; c < 3 && (a[3] || b[3]); c++) {
            differs |= abs(a[c] * a[3] - b[c] * b[3]) > 64 * 255;
        }
        differing += differs;
    }
    return differing <= 0.003 * pixels;
}

static char *files_in(const char *folder)
{
    require_shared();
    return sn_copy_text(
        cx, assert_exit(0, "find \"$SHARED/data/%s\" -name '*.svg' | sort", folder).out);
}

static void the_test_suite_matches_its_pictures(void **state)
{
    int count = 0;
    for (char *path = strtok(files_in("svg-suite"), "\n"); path;
         path = strtok(NULL, "\n"), count++) {
        /* One reference has a circle 0.4 % too large; the other starts a sizeless page at 0, 0. */
        const bool is_known_miss =
            strstr(path, "/negative-r-attribute.svg") || strstr(path, "/no-size.svg");
        if (!looks_like(path, sn_format(cx, "%.*spng", (int)strlen(path) - 3, path)) &&
            !is_known_miss) {
            fail_msg("%s differs from its picture", path);
        }
    }
    assert_true(count >= 423);
}

static void characters_look_as_librsvg_draws_them(void **state)
{
    char *files = files_in("art");
    if (shell("command -v rsvg-convert").status != 0) {
        skip();
    }
    int count = 0;
    for (char *path = strtok(files, "\n"); path; path = strtok(NULL, "\n"), count++) {
        assert_exit(0, "rsvg-convert -w 400 '%s' -o reference.png", path);
        assert_true(looks_like(path, "reference.png"));
    }
    assert_true(count >= 9);
    assert_string_equal(warnings(), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_test_suite_matches_its_pictures),
        TEST(characters_look_as_librsvg_draws_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

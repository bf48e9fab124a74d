/* A painter's OpenRaster file. */
#include "formats/layered/paintings.h"
#include "formats/layered/zip.h"

static sn_image member_of(const sn_zip *zip, const char *name)
{
    write_bytes("member.png", sn_zip_read(cx, zip, sn_zip_find(zip, name)));
    return png_file("member.png");
}

static sn_zip copy_panda(void)
{
    require_shared();
    assert_exit(0, "cp \"$SHARED/data/art/panda-content.ora\" panda.ora");
    sn_zip zip;
    assert_true(sn_zip_open(cx, sn_read_file(cx, "panda.ora"), "panda.ora", &zip));
    return zip;
}

static void the_panda_renders_like_its_merged_picture(void **state)
{
    const sn_zip zip = copy_panda();
    const sn_image merged = member_of(&zip, "mergedimage.png");
    const sn_image prop = render_art("--static panda.ora", "");
    assert_near(share_unlike(&prop, &merged, 2), 0, 0);
    const sn_image puppet = render_art("panda.ora", "");
    assert_near(share_unlike(&puppet, &merged, 8), 0, 0.001);
    const char *advice = assert_exit(0, "rig-build panda.ora --describe").err;
    assert_contains(advice, "\"Line Art\" has the lines of the whole face");
}

static void a_psd_of_the_panda_renders_like_its_layers(void **state)
{
    static const char *const NAMES[] = {"Face [m]", "Body [m]", "Mouth [m]", "Cheeks [m]",
                                        "Ears [m]", "Tongue",   "Eye White", "Line Art"};
    const sn_zip zip = copy_panda();
    const sn_cel page = swatch(0, 0, 512, 512, 0);
    coat coats[SN_COUNT(NAMES)];
    for (int i = 0; i < SN_COUNT(NAMES); i++) {
        const sn_image layer = member_of(&zip, sn_format(cx, "data/00%d.png", 7 - i));
        coats[i] = (coat){NAMES[i], {page.area, layer.rgba}};
        sn_cel_lay(&page, &coats[i].cel, SN_PLAIN_LAYING);
    }
    write_bytes("panda.psd", psd_of(512, 512, coats, SN_COUNT(coats), PLAIN_PSD));
    const sn_image wanted = sn_cel_image(&page);
    const sn_image puppet = render_art("panda.psd", "");
    assert_near(share_unlike(&puppet, &wanted, 4), 0, 0.001);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_panda_renders_like_its_merged_picture),
        TEST(a_psd_of_the_panda_renders_like_its_layers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

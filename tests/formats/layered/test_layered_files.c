/* Layered files flatten as their programs show them. */
#include "formats/layered/paintings.h"

static sn_cel speckled(int left, int top, int width, int height, bool is_grey)
{
    const sn_cel cel = swatch(left, top, width, height, 0);
    for (size_t i = 0; i < sn_area_size(cel.area); i++) {
        uint8_t *pixel = cel.rgba + 4 * i;
        for (int k = 0; k < 4; k++) {
            const bool repeats = i > 0 && random_below(3) > 0;
            pixel[k] = repeats ? pixel[k - 4] : (uint8_t)(1 + random_below(255));
        }
        memset(pixel, pixel[0], is_grey ? 3 : 0);
    }
    return cel;
}

static void every_compression_gives_the_pixels_back(void **state)
{
    for (int i = 0; i < 16; i++) {
        const psd_style style = {i % 4, .is_grey = i & 4, .is_large = i & 8};
        const int width = 1 + random_below(200);
        const coat layer = {"paint", speckled(0, 0, width, 7, style.is_grey)};
        const sn_image *image = flattened(psd_of(width, 7, &layer, 1, style));
        assert_no_error();
        assert_memory_equal(image->rgba, layer.cel.rgba, 4 * sn_area_size(layer.cel.area));
    }
}

static void files_of_other_programs_match_their_own_pictures(void **state)
{
    static const char *const NAMES[] = {"gimp", "gimp-linear", "magick"};
    assert_exit(0, "cp \"$FIXTURES\"/layered/* .");
    for (int i = 0; i < SN_COUNT(NAMES); i++) {
        const sn_image shown = render_art(sn_format(cx, "--static %s.psd", NAMES[i]), "");
        const sn_image wanted = png_file(sn_format(cx, "%s.png", NAMES[i]));
        assert_near(share_unlike(&shown, &wanted, 3), 0, 0.01);
    }
    assert_contains(assert_exit(1, "rig-build gimp.psd").err, "\"Körper 体\"");
    assert_contains(assert_exit(1, "rig-build --static magick-16.psd").err,
                    "layer \"disc\": a depth of 16 bits");
}

static void layers_keep_their_order_place_and_opacity(void **state)
{
    const coat coats[] = {{"back", swatch(-4, -4, 12, 20, RED)},
                          {"front", swatch(4, 2, 40, 2, BLUE)},
                          {"hidden", swatch(0, 0, 16, 8, GREEN), .is_hidden = true},
                          {"away", swatch(900, 0, 4, 4, GREEN)},
                          {"faint", swatch(0, 6, 16, 2, WHITE), .fade = 153}};
    const sn_bytes files[] = {psd_of(16, 8, coats, SN_COUNT(coats), PLAIN_PSD),
                              openraster_of(16, 8, coats, SN_COUNT(coats))};
    for (int i = 0; i < SN_COUNT(files); i++) {
        const sn_image *image = flattened(files[i]);
        assert_pixel(image, 0, 0, RED);
        assert_pixel(image, 4, 2, BLUE);
        assert_pixel(image, 15, 3, BLUE);
        assert_pixel(image, 8, 0, 0);
        assert_pixel(image, 0, 7, 0xFF6666FF);
        assert_pixel(image, 15, 7, 0xFFFFFF66);
    }
    assert_pixel(FLAT_PSD({"a", swatch(0, 0, 1, 1, RED), .fade = 127, .fill_fade = 127}), 0, 0,
                 0xFF000040);
}

static void a_group_fades_and_hides_as_one(void **state)
{
    for (int i = 0; i < 2; i++) {
        const sn_image *image = FLAT_PSD(
            {.kind = BEGIN_GROUP}, {"a", swatch(0, 0, 8, 8, RED)}, {"b", swatch(4, 0, 8, 8, BLUE)},
            {.kind = BEGIN_GROUP}, {"c", swatch(0, 0, 16, 8, GREEN)},
            {"in", .kind = END_GROUP, .is_hidden = true},
            {"out", .kind = END_GROUP, .blend = i ? "norm" : "pass", .fade = 127});
        assert_pixel(image, 0, 0, 0xFF000080);
        assert_pixel(image, 5, 0, 0x0000FF80);
        assert_pixel(image, 15, 0, 0);
    }
}

static void only_a_pass_through_group_blends_with_what_is_under_it(void **state)
{
    for (int i = 0; i < 2; i++) {
        const sn_image *image =
            FLAT_PSD({"page", swatch(0, 0, 16, 8, 0xFF8000FF)}, {.kind = BEGIN_GROUP},
                     {"shade", swatch(0, 0, 8, 8, 0x808080FF), .blend = "mul "},
                     {"group", .kind = END_GROUP, .blend = i ? "norm" : "pass"});
        assert_pixel(image, 0, 0, i ? 0x808080FF : 0x804000FF);
    }
}

static void masks_hide_by_their_level_and_their_default(void **state)
{
    const sn_cel paint = swatch(0, 0, 16, 8, RED);
    const sn_cel mask = swatch(4, 0, 4, 8, 0x40);
    const sn_image *image = FLAT_PSD({"a", paint, .mask = mask});
    assert_pixel(image, 5, 0, 0xFF000040);
    assert_pixel(image, 0, 0, 0);
    assert_pixel(FLAT_PSD({"a", paint, .mask = mask, .mask_beyond = 255}), 0, 0, RED);
    assert_pixel(FLAT_PSD({"switched off", paint, .mask = mask, .mask_flags = 2}), 5, 0, RED);
    image = FLAT_PSD({.kind = BEGIN_GROUP}, {"a", paint}, {"g", .kind = END_GROUP, .mask = mask});
    assert_pixel(image, 5, 0, 0xFF000040);
    assert_pixel(image, 9, 0, 0);
}

static void clipped_layers_show_only_on_their_base(void **state)
{
    const sn_cel wide = swatch(0, 0, 16, 4, BLUE);
    const sn_image *image = FLAT_PSD(
        {"page", swatch(12, 0, 4, 8, GREEN)}, {"base", swatch(0, 0, 8, 8, RED), .fade = 127},
        {"hidden", swatch(0, 0, 16, 8, WHITE), .is_clipped = true, .is_hidden = true},
        {"stripe", wide, .is_clipped = true});
    assert_pixel(image, 0, 0, 0x0000FF80);
    assert_pixel(image, 0, 6, 0xFF000080);
    assert_pixel(image, 9, 0, 0);
    assert_pixel(image, 13, 0, GREEN);
    image = FLAT_PSD({"page", swatch(0, 0, 16, 8, GREEN)},
                     {"base", swatch(0, 0, 8, 8, RED), .is_hidden = true},
                     {"stripe", wide, .is_clipped = true});
    assert_pixel(image, 0, 0, GREEN);
}

/* The colours were worked out apart from the code, from W3C's formulas. */
static void blend_modes_follow_their_formulas(void **state)
{
    static const struct {
        const char *key, *operation;
        uint32_t color;
    } MODES[] = {{"mul ", "svg:multiply", 0x29521FFF},      {"scrn", "svg:screen", 0xD6E0ADFF},
                 {"over", "svg:overlay", 0xADA33DFF},       {"dark", "svg:darken", 0x336633FF},
                 {"lite", "svg:lighten", 0xCCCC99FF},       {"div ", "svg:color-dodge", 0xFFFF80FF},
                 {"idiv", "svg:color-burn", 0x004000FF},    {"hLit", "svg:hard-light", 0x52C25CFF},
                 {"sLit", "svg:soft-light", 0xB48A40FF},    {"diff", "svg:difference", 0x996666FF},
                 {"smud", "svg:exclusion", 0xAD8F8FFF},     {"lddg", "svg:plus", 0xFFFFCCFF},
                 {"lbrn", "krita:linear_burn", 0x003300FF}, {"fsub", "krita:subtract", 0x990000FF},
                 {"hue ", "svg:hue", 0x1AB380FF},           {"sat ", "svg:saturation", 0xCC6633FF},
                 {"colr", "svg:color", 0x1AB380FF},         {"lum ", "svg:luminosity", 0xE57F4CFF}};
    const coat page = {"page", swatch(0, 0, 8, 8, 0xCC6633FF)};
    const sn_cel paint = swatch(0, 0, 16, 8, 0x33CC99FF);
    for (int i = 0; i < SN_COUNT(MODES); i++) {
        const sn_image *image = FLAT_PSD(page, {"paint", paint, .blend = MODES[i].key});
        assert_pixel(image, 0, 0, MODES[i].color);
        assert_pixel(image, 9, 0, 0x33CC99FF);
        assert_pixel(FLAT_ORA(page, {"paint", paint, .blend = MODES[i].operation}), 0, 0,
                     MODES[i].color);
    }
}

static void openraster_layers_may_cut_those_under_them(void **state)
{
    const coat page = {"page", swatch(0, 0, 8, 8, RED)};
    const sn_cel paint = swatch(4, 0, 12, 8, BLUE);
    const sn_image *image = FLAT_ORA(page, {"a", paint, .blend = "svg:src-atop"});
    assert_pixel(image, 5, 0, BLUE);
    assert_pixel(image, 9, 0, 0);
    image = FLAT_ORA(page, {"a", paint, .blend = "svg:dst-in"});
    assert_pixel(image, 0, 0, 0);
    assert_pixel(image, 5, 0, RED);
    image = FLAT_ORA(page, {"a", paint, .blend = "svg:dst-out"});
    assert_pixel(image, 0, 0, RED);
    assert_pixel(image, 5, 0, 0);
}

static void what_cannot_be_drawn_is_named_with_its_layer(void **state)
{
    const sn_cel paint = swatch(0, 0, 4, 4, RED);
    assert_null(FLAT_PSD({"Glühen 🔥", paint, .blend = "vLit"}));
    assert_error("art:layer \"Glühen 🔥\": the blend mode vivid light is not supported");
    assert_contains(assert_exit(0, "rig-build --static --skip-unsupported art").err, "vivid light");
    assert_null(FLAT_ORA({"grain", paint, .blend = "krita:grain_merge"}));
    assert_error("layer \"grain\": the blend mode krita:grain_merge");
    assert_null(FLAT_PSD({"Curves 1", .block = "curv...."}));
    assert_error("layer \"Curves 1\": an adjustment layer");
    assert_null(FLAT_PSD({"arm", paint, .block = "lfx2DrSh enabbool\1"}));
    assert_error("layer \"arm\": layer effects");
    assert_null(FLAT_PSD({"arm", paint, .block = "vmsk....\1\1\1\1"}));
    assert_error("layer \"arm\": a vector mask");
    assert_pixel(FLAT_PSD({"a", paint}, {"b", paint, .blend = "diss", .is_hidden = true}), 0, 0,
                 RED);

    assert_null(flattened(text_bytes("gimp xcf v011")));
    assert_error("export the picture as .ora or .psd");

    const sn_bytes psd = psd_of(4, 4, &(coat){"ink", paint}, 1, PLAIN_PSD);
    psd.data[25] = 4;
    assert_null(flattened(psd));
    assert_error("layer \"ink\": the colour mode CMYK is not supported");
}

static void write_layer(const char *path, uint32_t color, int width)
{
    sn_cel cel = swatch(0, 0, width, 8, color);
    assert_true(sn_cel_copy(cx, &cel, (sn_area){0, 0, 16, 8}, &cel));
    write_bytes(path, png_of(&cel));
}

static void a_folder_is_ordered_by_number_or_else_by_role(void **state)
{
    assert_exit(0, "mkdir -p 'a/10 set' b c && touch a/notes.txt a/._junk.png");
    write_layer("a/2 back.PNG", RED, 12);
    write_layer("a/10 set/1.png", BLUE, 8);
    write_layer("a/11_front.png", GREEN, 4);
    write_layer("b/hero_0002_back.png", RED, 12);
    write_layer("b/hero_0001s_0000_middle.png", BLUE, 8);
    write_layer("b/hero_0000_front.png", GREEN, 4);
    write_layer("c/torso.png", RED, 12);
    write_layer("c/head.png", BLUE, 8);
    write_layer("c/mouth.png", GREEN, 4);
    write_layer("c/mouth_aa.png", WHITE, 16);
    write_layer("c/jointNeck.png", WHITE, 1);
    for (const char *name = "abc"; *name; name++) {
        const sn_image *image = flattened_file(sn_format(cx, "%c/", *name));
        assert_pixel(image, 0, 0, GREEN);
        assert_pixel(image, 5, 0, BLUE);
        assert_pixel(image, 9, 0, RED);
        assert_pixel(image, 13, 0, 0);
    }
    assert_exit(0, "rig-build --static a -o a.json --depfile a.d");
    assert_contains(read_text("a.d"), "a.json: \\\n  a \\\n  a/2\\ back.PNG \\\n  a/10\\ set \\\n"
                                      "  a/10\\ set/1.png \\\n  a/11_front.png\n");
}

static void a_folder_of_trimmed_layers_needs_their_places(void **state)
{
    assert_exit(0, "mkdir a");
    assert_null(flattened_file("a"));
    assert_error("the folder has no PNG layers");
    const sn_cel dot = swatch(0, 0, 2, 2, BLUE);
    write_layer("a/1.png", RED, 16);
    write_bytes("a/2.png", png_of(&dot));
    assert_null(flattened_file("a"));
    assert_error("a/2.png: it is 2 x 2 pixels and 1.png is 16 x 8");

    static const char OFFSET[] = "\0\0\0\11oFFs\0\0\0\5\0\0\0\3\0sum!";
    const size_t header = 33;
    const sn_bytes png = png_of(&dot);
    const sn_bytes placed = {SN_NEW(cx, uint8_t, png.size + sizeof OFFSET), png.size + 21};
    memcpy(placed.data, png.data, header);
    memcpy(placed.data + header, OFFSET, 21);
    memcpy(placed.data + header + 21, png.data + header, png.size - header);
    write_bytes("a/2.png", placed);
    assert_pixel(flattened_file("a"), 5, 3, BLUE);

    write_text("a/stack.xml", "\xEF\xBB\xBF<image w='16' h='8'>\r\n<stack><layer src='2.png' "
                              "x='9'/><layer src='.\\1.png'/></stack></image>");
    assert_pixel(flattened_file("a"), 9, 0, BLUE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_compression_gives_the_pixels_back),
        TEST(files_of_other_programs_match_their_own_pictures),
        TEST(layers_keep_their_order_place_and_opacity),
        TEST(a_group_fades_and_hides_as_one),
        TEST(only_a_pass_through_group_blends_with_what_is_under_it),
        TEST(masks_hide_by_their_level_and_their_default),
        TEST(clipped_layers_show_only_on_their_base),
        TEST(blend_modes_follow_their_formulas),
        TEST(openraster_layers_may_cut_those_under_them),
        TEST(what_cannot_be_drawn_is_named_with_its_layer),
        TEST(a_folder_is_ordered_by_number_or_else_by_role),
        TEST(a_folder_of_trimmed_layers_needs_their_places),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

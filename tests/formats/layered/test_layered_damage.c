/* Damaged and oversized layered files are refused with the cause. */
#include "formats/layered/paintings.h"

static coat_list small_face(void)
{
    const coat coats[] = {
        {"torso", swatch(6, 14, 12, 10, BLUE), .mask = swatch(6, 14, 12, 8, 0xFF)},
        {.kind = BEGIN_GROUP},
        {"skull", swatch(4, 2, 16, 13, 0xF0C090FF)},
        {"shade", swatch(12, 0, 12, 20, 0x8080C0FF), .is_clipped = true, .fade = 100},
        {"mouth", swatch(9, 10, 6, 2, RED)},
        {"mouth_aa", swatch(9, 9, 6, 4, RED), .is_hidden = true},
        {"head", .kind = END_GROUP}};
    return (coat_list){SN_COPY(cx, coat, coats, SN_COUNT(coats)), SN_COUNT(coats)};
}

static sn_bytes stack_archive(const char *layers, zip_member other)
{
    const char *xml = sn_format(cx, "<image w='8' h='8'><stack>%s</stack></image>", layers);
    const zip_member members[] = {{"stack.xml", text_bytes(xml)}, other};
    return zip_of(members, SN_COUNT(members));
}

static zip_member dot_named(const char *name)
{
    const sn_cel dot = swatch(0, 0, 2, 2, RED);
    return (zip_member){name, png_of(&dot)};
}

static void set_big(uint8_t *at, uint32_t value)
{
    for (int i = 0; i < 4; i++) {
        at[i] = (uint8_t)(value >> (24 - 8 * i));
    }
}

static void a_file_cut_off_anywhere_is_refused(void **state)
{
    const coat_list face = small_face();
    const sn_bytes files[] = {psd_of(24, 24, face.items, face.count, PLAIN_PSD),
                              openraster_of(24, 24, face.items, face.count)};
    for (int i = 0; i < SN_COUNT(files); i++) {
        for (size_t size = files[i].size - 1; size >= 4; size -= 1 + size / 16) {
            assert_null(flattened((sn_bytes){files[i].data, size}));
            assert_error("cut off");
        }
        assert_exit(1, "rig-build art -o rig.json");
        assert_exit(1, "test -e rig.json");
    }
}

static void archives_that_lie_are_refused(void **state)
{
    const char *layer = "<layer name='dot' src='a.png'/>";
    zip_member member = dot_named("a.png");
    assert_non_null(flattened(stack_archive(layer, member)));
    member.stated_size = 3000000000U;
    assert_null(flattened(stack_archive(layer, member)));
    assert_error("art:a.png: the archive unpacks past the limit of 512 MB");
    member = (zip_member){"a.png", {SN_NEW(cx, uint8_t, 1 << 20), 1 << 20}, 100};
    assert_null(flattened(stack_archive(layer, member)));
    assert_error("does not unpack to its stated size");

    const sn_bytes archive = stack_archive("", dot_named("unused.png"));
    uint8_t *entry = memmem(archive.data, archive.size, "PK\1\2", 4);
    entry = memmem(entry + 1, archive.size - (size_t)(entry + 1 - archive.data), "PK\1\2", 4);
    entry[16] ^= 1;
    assert_null(flattened(archive));
    assert_error("unused.png: the archive is damaged (this file fails its checksum)");
    entry[10] = 12;
    assert_null(flattened(archive));
    assert_error("compression method 12");
    entry[8] = 1;
    assert_null(flattened(archive));
    assert_error("encrypted");
}

static void paths_stay_inside_the_archive(void **state)
{
    static const char *const PATHS[] = {"../a.png", "data/../../a.png", "/a.png", "..\\a.png",
                                        "C:/a.png"};
    for (int i = 0; i < SN_COUNT(PATHS); i++) {
        assert_null(flattened(stack_archive("", dot_named(PATHS[i]))));
        assert_error("this path leaves the archive");
        const char *layer = sn_format(cx, "<layer name='dot' src='%s'/>", PATHS[i]);
        assert_null(flattened(stack_archive(layer, dot_named("a.png"))));
        assert_error("leaves the archive or folder");
    }
}

static void a_bad_stack_is_refused(void **state)
{
    static const char *const CASES[][2] = {
        {"<layer name='dot' src='b.png'/>", "layer \"dot\": its picture \"b.png\" is missing"},
        {"<layer name='dot' src='stack.xml'/>", "layer \"dot\": stack.xml: not a PNG"},
        {"<layer src='a.png' opacity='half'/>", "opacity=\"half\" is not a number"},
        {"<layer src='a.png' x='1e12'/>", "from the canvas"},
        {"<text name='title'/>", "layer \"title\": a text, vector or filter layer"},
        {"<stack>", "art/stack.xml:1: malformed XML"}};
    for (int i = 0; i < SN_COUNT(CASES); i++) {
        assert_null(flattened(stack_archive(CASES[i][0], dot_named("a.png"))));
        assert_error(CASES[i][1]);
    }
    const zip_member lone = dot_named("a.png");
    assert_null(flattened(zip_of(&lone, 1)));
    assert_error("the archive has no stack.xml");
}

static const char *repeated(const char *text, int count)
{
    const size_t length = strlen(text);
    char *all = SN_NEW(cx, char, length *(size_t)count + 1);
    for (int i = 0; i < count; i++) {
        memcpy(all + length * (size_t)i, text, length + 1);
    }
    return all;
}

/* The pixels of these are not there, so only a refusal before decoding names the size. */
static void sizes_past_the_limits_are_refused_before_decoding(void **state)
{
    const coat layer = {"dot", swatch(0, 0, 2, 2, RED)};
    assert_null(flattened(openraster_of(100000, 100000, &layer, 1)));
    assert_error("100000 x 100000 pixels is outside the limits");
    sn_bytes psd = psd_of(2, 2, &layer, 1, PLAIN_PSD);
    set_big(psd.data + 14, 0xFFFFFFFF);
    assert_null(flattened(psd));
    assert_error("2 x 4294967295 pixels");
    psd = psd_of(2, 2, &layer, 1, PLAIN_PSD);
    set_big(psd.data + 52, 0x7FFFFFFF);
    assert_null(flattened(psd));
    assert_error("layer \"dot\": 2 x 2147483647 pixels");

    const zip_member huge = dot_named("a.png");
    set_big(huge.bytes.data + 16, 8000);
    set_big(huge.bytes.data + 20, 8000);
    assert_null(flattened(stack_archive(repeated("<layer src='a.png'/>", 20), huge)));
    assert_error("more than 1024 megapixels together");
    assert_null(flattened(stack_archive(repeated("<stack/>", 5000), huge)));
    assert_error("more than 4096 layers");
    const char *nest = sn_format(cx, "%s%s", repeated("<stack>", 70), repeated("</stack>", 70));
    assert_null(flattened(stack_archive(nest, huge)));
    assert_error("nested more than 64 deep");
}

static sn_bytes mutated(sn_bytes whole)
{
    static const uint8_t TELLING[] = {0, 1, 2, 3, 0x7F, 0x80, 0xFF, '9', '-'};
    const sn_bytes copy = {SN_COPY(cx, uint8_t, whole.data, whole.size), whole.size};
    for (int i = random_below(3); i >= 0; i--) {
        copy.data[random_below((int)copy.size)] =
            random_below(2) ? TELLING[random_below(SN_COUNT(TELLING))] : (uint8_t)random_below(256);
    }
    return copy;
}

/* Returns whether it was read. */
static bool reads_or_refuses(sn_bytes bytes, bool as_static)
{
    SN_SCRATCH(scratch, cx);
    const sn_character_options character = {0};
    write_bytes("art", bytes);
    const sn_import_options options = {as_static, true, &character};
    const bool is_read = sn_rig_import(&scratch, "art", options) != NULL;
    if (is_read) {
        assert_no_error();
    } else {
        assert_int_equal(cx->diagnostics->error, SN_ERROR_INPUT);
        assert_error("; ");
    }
    return is_read;
}

static void mutated_files_are_read_or_refused(void **state)
{
    enum {
        ROUNDS = 600
    };
    const coat_list face = small_face();
    const char *xml = "<image w='24' h='24'><stack><stack name='head' opacity='0.9'><layer "
                      "name='mouth' src='a.png' x='3' y='4' composite-op='svg:multiply'/><layer "
                      "src='a.png' x='2' y='3'/></stack></stack></image>";
    int read = 0;
    for (int i = 0; i < ROUNDS; i++) {
        const int kind = i % 6;
        const zip_member members[] = {{"stack.xml", mutated(text_bytes(xml))}, dot_named("a.png")};
        const psd_style style = {kind, .is_large = i % 5 == 0};
        const sn_bytes bytes = kind < 4    ? mutated(psd_of(24, 24, face.items, face.count, style))
                               : kind == 4 ? mutated(openraster_of(24, 24, face.items, face.count))
                                           : zip_of(members, SN_COUNT(members));
        read += reads_or_refuses(bytes, random_below(12) > 0);
    }
    assert_in_range(read, ROUNDS / 10, ROUNDS - ROUNDS / 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_file_cut_off_anywhere_is_refused),
        TEST(archives_that_lie_are_refused),
        TEST(paths_stay_inside_the_archive),
        TEST(a_bad_stack_is_refused),
        TEST(sizes_past_the_limits_are_refused_before_decoding),
        TEST(mutated_files_are_read_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* What an SVG file may be, what it may reach, and what is refused. */
#include <stdio.h>

#include "formats/svg/svg.h"

static const char *repeated(const char *text, int count)
{
    const size_t length = strlen(text);
    char *result = SN_NEW(cx, char, length *count + 1);
    for (int i = 0; i < count; i++) {
        memcpy(result + length * i, text, length + 1);
    }
    return result;
}

static void illustrator_entities_and_private_data_are_read(void **state)
{
    const sn_rig *rig =
        import_text("<?xml version='1.0' encoding='utf-8'?>\n"
                    "<!DOCTYPE svg PUBLIC '-//W3C//DTD SVG 1.1//EN' 'svg11.dtd' [<!ENTITY ns_svg "
                    "'http://www.w3.org/2000/svg'><!ENTITY ns_ai 'urn:ai'><!ENTITY st0 "
                    "'fill:lime;'><!ENTITY dot '<circle r=\"1\"/>'>]>"
                    "<svg xmlns='&ns_svg;' xmlns:i='&ns_ai;'><switch><foreignObject "
                    "requiredExtensions='&ns_ai;'><i:pgfRef/></foreignObject>"
                    "<g i:extraneous='self' id='a&amp;b' "
                    "style='&st0;'>&dot;&dot;</g></switch><i:pgf><![CDATA[eJzs]]></i:pgf></svg>");
    const sn_node *group = node_named(rig, "a&b");
    assert_int_equal(group->child_count, 2);
    assert_int_equal(packed(group->children[1].look.fill), 0x00FF00FF);
    assert_string_equal(warnings(), "");
}

static void encodings_and_gzip_give_the_same_drawing(void **state)
{
    static const char *const RECODINGS[] = {
        "gzip",
        "iconv -f utf-8 -t utf-16",
        "iconv -f utf-8 -t utf-16be | gzip",
        "sed s/UTF-8/UTF-16/",
        "sed s/UTF-8/ISO-8859-1/ | iconv -f utf-8 -t latin1",
        "(printf '\\xef\\xbb\\xbf\\r\\n '; cat)",
    };
    write_text("plain",
               "<?xml version='1.0' encoding='UTF-8'?><svg><circle id='t\xC3\xAAte' r='1'/></svg>");
    for (int i = 0; i < SN_COUNT(RECODINGS); i++) {
        assert_exit(0, "cat plain | %s > other", RECODINGS[i]);
        assert_non_null(node_named(import_file("other"), "t\xC3\xAAte"));
    }
    assert_exit(0, "gzip < plain > whole; head -c 40 whole > cut");
    assert_null(import_file("cut"));
    assert_error("gzip data is damaged");
}

static void the_licence_is_recorded(void **state)
{
    const sn_rig *rig =
        import_body("<metadata xmlns:r='http://www.w3.org/1999/02/22-rdf-syntax-ns#' "
                    "xmlns:cc='urn:cc'><cc:license r:resource='CC0-1.0'/></metadata>");
    assert_no_error();
    assert_string_equal(rig->sources.items[0].role, "drawing");
    assert_string_equal(rig->sources.items[0].licence, "CC0-1.0");
    assert_contains(warnings(), "the drawing is empty");
}

static void malformed_xml_is_refused_by_line(void **state)
{
    assert_null(import_text("\n<svg>\n<g>\n</svg>"));
    assert_error("art.svg:4: malformed XML");
    assert_null(import_text("<svg>\n<g id='&nowhere;'/></svg>"));
    assert_error("art.svg:2: malformed XML");
    assert_null(import_text(""));
    assert_error("this is empty, not a drawing");
    assert_null(import_text("<html/>"));
    assert_error("this is a web page");
    assert_null(import_text("<xml/>"));
    assert_error("<xml> is not SVG's");
}

static void entities_cannot_read_files_or_multiply(void **state)
{
    write_text("shape.xml", "<circle id='a' r='1'/>");
    assert_null(import_text("<!DOCTYPE svg [<!ENTITY e SYSTEM 'shape.xml'>]><svg>&e;</svg>"));
    assert_error("art.svg:1: the entity \"e\" is an external");
    write_text("more.dtd", "<!ENTITY e '<circle r=\"1\"/>'>");
    assert_null(import_text("<!DOCTYPE svg [<!ENTITY % p SYSTEM 'more.dtd'>%p;]><svg>&e;</svg>"));
    assert_error("\"p\" is an external");
    assert_null(import_text("<!DOCTYPE svg SYSTEM 'more.dtd'><svg>&e;</svg>"));
    assert_error("Entity 'e' not defined");

    assert_null(
        import_text("<!DOCTYPE svg [<!ENTITY a 'ha'>\n<!ENTITY b '&a;&a;'>]><svg>&b;</svg>"));
    assert_error("art.svg:2: the entity \"b\" holds another");
    static const char *const FORMS[] = {"<!DOCTYPE svg [<!ENTITY a '%s'>]><svg>%s</svg>",
                                        "<!DOCTYPE svg [<!ENTITY a '%s'>]><svg class='%s'/>"};
    for (int i = 0; i < SN_COUNT(FORMS); i++) {
        assert_null(
            import_text(sn_format(cx, FORMS[i], repeated("x", 4000), repeated("&a;", 3000))));
        assert_error("expand past the limit of 8 MB");
    }
    assert_null(
        import_text(sn_format(cx, "<!DOCTYPE svg [<!ATTLIST g class CDATA '%s'>]><svg>%s</svg>",
                              repeated("x", 4000), repeated("<g/>", 3000))));
    assert_error("expand past the limit of 8 MB");
}

static void cycles_and_bombs_of_use_are_refused(void **state)
{
    assert_null(import_body("<g id='g'><use id='again' href='#g'/></g>"));
    assert_error("art.svg:#again: this <use> of \"#g\" leads back to itself");

    const char *levels = sn_format(cx, "<g id='g0' class='%s'/>", repeated("x", 1000));
    for (int i = 1; i < 10; i++) {
        levels = sn_format(cx, "%s<g id='g%d'>%s</g>", levels, i,
                           repeated(sn_format(cx, "<use href='#g%d'/>", i - 1), 10));
    }
    assert_null(import_body(sn_format(cx, "<defs>%s</defs><use id='bomb' href='#g9'/>", levels)));
    assert_error("art.svg:#bomb: references expand the drawing past");
}

static void sizes_past_the_limits_are_refused(void **state)
{
    assert_null(import_body(repeated("<g>", 100000)));
    assert_error("nested 256 deep");
    assert_null(import_body(
        sn_format(cx, "%s<circle r='1'/>%s", repeated("<g>", 220), repeated("</g>", 220))));
    assert_error("200 nested groups");
    assert_null(import_body(sn_format(cx, "<path id='a' d='M0 0h%s'/>", repeated("1 ", 700000))));
    assert_error("#a: the drawing expands past");
    assert_null(import_body("<circle id='a' r='1e200' transform='scale(1e200)'/>"));
    assert_error("#a: the shape reaches past");
    assert_null(import_body(sn_format(cx, "<g %s/>", repeated("a='' ", 100000))));
    assert_error("art.svg:1: an element has more than 1024 attributes");
}

static const char UNDRAWABLE[] =
    "<filter id='f'/><mask id='m'/><pattern id='p'/><marker id='k'/>\n"
    "<text><tspan>Hi</tspan></text><circle id='blurred' r='1' filter='url(#f)'/>"
    "<g id='masked' mask='url(#m)'><circle id='tiled' r='1' fill='url(#p)'/></g>"
    "<path id='arrow' d='M0 0h1' style='marker:url(#k)'/><circle id='shade' r='1' "
    "style='mix-blend-mode:multiply'/>"
    "<circle id='pulse' r='1'><animate attributeName='r'/></circle><foreignObject id='html'/>"
    "<use id='far' href='other.svg#a'/><image id='photo' href='data:image/jpeg;base64,/9j/4AAQ'/>";

static void all_that_cannot_be_drawn_is_named_at_once(void **state)
{
    static const char *const PARTS[] = {
        "text at line 2 (convert it to paths)",
        "a filter at #blurred",
        "a mask at #masked",
        "mesh at #tiled",
        "a marker at #arrow",
        "a blend mode at #shade",
        "animation at #pulse",
        "media at #html",
        "another file at #far",
        "not a PNG at #photo",
        "--skip-unsupported",
    };
    assert_null(import_body(UNDRAWABLE));
    for (int i = 0; i < SN_COUNT(PARTS); i++) {
        assert_contains(cx->diagnostics->message, PARTS[i]);
    }
    assert_error("art.svg:2: cannot draw");

    const sn_rig *rig = sn_rig_import(
        cx, "art.svg", (sn_import_options){.as_static = true, .skip_unsupported = true});
    assert_non_null(node_named(rig, "blurred"));
    assert_null(node_named(rig, "photo"));
    assert_contains(warnings(), "art.svg:2: skipped text");
    assert_contains(warnings(), "art.svg:#blurred: skipped a filter");
}

static void a_long_list_ends_with_a_count(void **state)
{
    assert_null(import_body(repeated("<text>a</text>", 5)));
    assert_error("text at line 1 and 4 more (convert");
    assert_null(import_body(repeated("<text id='t'>a</text>", 900)));
    assert_error("more (convert it to paths); or leave these out");
}

static void what_would_not_show_is_no_reason_to_refuse(void **state)
{
    static const char *const WRAPPERS[] = {"<g display='none'>%s</g>", "<defs>%s</defs>",
                                           "<g opacity='0'>%s</g>",
                                           "<g visibility='hidden'>%s</g>"};
    for (int i = 0; i < SN_COUNT(WRAPPERS); i++) {
        import_body(sn_format(cx, WRAPPERS[i], UNDRAWABLE));
        assert_no_error();
    }
    assert_non_null(
        node_of("<text> <tspan/> </text><switch><foreignObject/><circle id='a' r='1'/></switch>"));
}

static void write_picture(const char *path)
{
    uint8_t pixels[] = {255, 0, 0, 255, 0, 255, 0, 255};
    write_png(path, &(sn_image){2, 1, pixels});
}

static void an_embedded_picture_is_fitted_and_kept_once(void **state)
{
    write_picture("dots.png");
    const char *data = assert_exit(0, "base64 -w 20 dots.png").out;
    sn_rig *rig = import_body(
        sn_format(cx,
                  "<image width='100' height='100' href='data:image/png;base64,%s'/><image y='80' "
                  "height='5' xlink:href='data:;base64,%s'/>",
                  data, data));
    assert_box(bounds_of(rig), 0, 25, 100, 85);
    assert_int_equal(rig->picture_count, 1);
    const sn_image *image = render_canvas(cx, rig, 100, 100);
    assert_memory_equal(&image->rgba[4 * (50 * 100 + 90)], "\x00\xFF\x00\xFF", 4);
}

static sn_rig *import_linking(const char *address)
{
    write_text("art/a.svg", sn_format(cx, "<svg><image id='i' href='%s'/></svg>", address));
    return import_file("art/a.svg");
}

static void linked_pictures_stay_inside_the_folder(void **state)
{
    write_picture("outside.png");
    assert_exit(
        0, "mkdir -p art/pics art2 && cp outside.png 'art/pics/my dots.png' && cp outside.png art2 "
           "&& ln -s ../outside.png art/link.png && ln -s .. art/up && mkfifo art/pipe.png");
    const sn_rig *rig = import_linking("pics/my%20dots.png");
    assert_box(bounds_of(rig), 0, 0, 2, 1);
    assert_string_equal(rig->sources.items[1].path, "art/pics/my dots.png");

    const char *absolute = assert_exit(0, "printf %%s \"$PWD/outside.png\"").out;
    const char *const refused[] = {"../outside.png",
                                   "%2e%2e/outside.png",
                                   "../art2/outside.png",
                                   "link.png",
                                   "up/outside.png",
                                   "pipe.png",
                                   "missing.png",
                                   "other:pics/my dots.png",
                                   absolute,
                                   sn_format(cx, "file://%s", absolute)};
    for (int i = 0; i < SN_COUNT(refused); i++) {
        assert_null(import_linking(refused[i]));
        assert_error("not a file in the drawing's folder at #i");
    }
}

/* Whatever is accepted must also survive being written and read again. */
static void damaged_files_are_read_or_refused(void **state)
{
    static const char LETTERS[] = "0123456789e-.,;:#(){}<>'% azZ";
    static const char SAMPLE[] =
        "<style>g>.a,[r]{stroke:url(#g) red;stroke-dasharray:1 20}</style><radialGradient id='g' "
        "r='100%' gradientTransform='scale(100)'><stop/><stop offset='1'/></radialGradient>"
        "<clipPath id='c' clipPathUnits='objectBoundingBox'><use href='#p'/></clipPath><g "
        "clip-path='url(#c)' transform='rotate(100 2 3)'>"
        "<path id='p' class='a' d='M1 200a300 400 5 0 1 600 7q1 2 3 4z'/><svg viewBox='0 0 100 "
        "200'><circle r='100'/></svg></g>";
    int accepted = 0;
    for (int round = 0; round < 1500; round++) {
        char *body = sn_copy_text(cx, SAMPLE);
        for (int edits = 1 + random_below(3); edits > 0; edits--) {
            body[random_below(sizeof SAMPLE - 1)] = LETTERS[random_below(sizeof LETTERS - 1)];
        }
        const sn_rig *rig = import_body(body);
        if (!rig) {
            assert_error("art.svg:");
            continue;
        }
        FILE *file = fopen("rig.json", "w");
        assert_true(sn_rig_write(cx, file, rig));
        fclose(file);
        sn_rig_read(cx, "rig.json");
        assert_no_error();
        accepted++;
    }
    assert_in_range(accepted, 100, 1400);
}

static void a_skipped_mask_of_flat_shapes_is_drawn_as_a_clip(void **state)
{
    write_text("art.svg", "<svg " SVG_SPACE " viewBox='0 0 4 1'><mask id='m'>"
                          "<rect width='3' height='1' fill='#fff'/>"
                          "<rect x='1' width='1' height='1'/></mask>"
                          "<rect width='4' height='1' mask='url(#m)'/></svg>");
    sn_rig *rig = sn_rig_import(cx, "art.svg",
                                (sn_import_options){.as_static = true, .skip_unsupported = true});
    const sn_image *image = render_canvas(cx, rig, 4, 1);
    for (int x = 0; x < 4; x++) {
        assert_int_equal(image->rgba[4 * x + 3], x % 2 == 0 ? 255 : 0);
    }
    assert_contains(warnings(), "drew a mask as a clip path");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(illustrator_entities_and_private_data_are_read),
        TEST(encodings_and_gzip_give_the_same_drawing),
        TEST(the_licence_is_recorded),
        TEST(malformed_xml_is_refused_by_line),
        TEST(entities_cannot_read_files_or_multiply),
        TEST(cycles_and_bombs_of_use_are_refused),
        TEST(sizes_past_the_limits_are_refused),
        TEST(all_that_cannot_be_drawn_is_named_at_once),
        TEST(a_long_list_ends_with_a_count),
        TEST(what_would_not_show_is_no_reason_to_refuse),
        TEST(an_embedded_picture_is_fitted_and_kept_once),
        TEST(linked_pictures_stay_inside_the_folder),
        TEST(damaged_files_are_read_or_refused),
        TEST(a_skipped_mask_of_flat_shapes_is_drawn_as_a_clip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "render/font.h"

enum {
    LINE_HEIGHT = 9,
    LONGEST_TEXT = 256, /* bytes that are drawn */
};

/* Strokes are separated by spaces, and each is a run of points written as two digits, x then y.
 * Capitals span y = 0..6, small letters start at 2 and descenders end at 8. */
// clang-format off
static const char *const glyphs[128] = {
    [' '] = "", ['!'] = "0004 0606", ['"'] = "0001 2021", ['#'] = "1016 3036 0242 0444",
    ['$'] = "4111021333443505 2026", ['%'] = "0541 0001 4546", ['&'] = "46021110213204051626 4426",
    ['\''] = "0001", ['('] = "20020426", [')'] = "00222406", ['*'] = "2125 0244 0442",
    ['+'] = "2125 0343", [','] = "151607", ['-'] = "0333", ['.'] = "0606", ['/'] = "0630",
    ['0'] = "103041453616050110", ['1'] = "112026 1636", ['2'] = "01103041420646",
    ['3'] = "01103041423323 334445361605", ['4'] = "3630030444", ['5'] = "400002324345361605",
    ['6'] = "30200205163645443303", ['7'] = "0040411516",
    ['8'] = "13020110304142331304051636454433", ['9'] = "16264441301001021343",
    [':'] = "0202 0505", [';'] = "1212 151607", ['<'] = "300336", ['='] = "0242 0444",
    ['>'] = "003306", ['?'] = "011030414224 2626", ['@'] = "3616050110304144242242",
    ['A'] = "060110304146 0343", ['B'] = "003041423303 334445360600", ['C'] = "4130100105163645",
    ['D'] = "00304145360600", ['E'] = "40000646 0333", ['F'] = "400006 0333",
    ['G'] = "41301001051636454323", ['H'] = "0006 4046 0343", ['I'] = "0020 1016 0626",
    ['J'] = "4045361605", ['K'] = "0006 401346 0313", ['L'] = "000646", ['M'] = "0600234046",
    ['N'] = "0600 0145 4640", ['O'] = "103041453616050110", ['P'] = "06003041423303",
    ['Q'] = "103041453616050110 2447", ['R'] = "06003041423303 1346",
    ['S'] = "413010010213334445361605", ['T'] = "0040 2026", ['U'] = "000516364540",
    ['V'] = "0003264340", ['W'] = "0006234640", ['X'] = "00014546 40410506",
    ['Y'] = "0001234140 2326", ['Z'] = "004041050646",
    ['['] = "20000626", ['\\'] = "0036", [']'] = "00202606", ['^'] = "022042", ['_'] = "0747",
    ['`'] = "0011",
    ['a'] = "12324346160514 1444", ['b'] = "0006 023243453606", ['c'] = "321203051636",
    ['d'] = "4046 421203051646", ['e'] = "044443321203051636", ['f'] = "30201116 0232",
    ['g'] = "461605031242473818", ['h'] = "0006 02324346", ['i'] = "0000 0206",
    ['j'] = "1010 121708", ['k'] = "0006 321436 0414", ['l'] = "000516",
    ['m'] = "0602526366 3236", ['n'] = "0602324346", ['o'] = "123243453616050312",
    ['p'] = "08023243453606", ['q'] = "48421203051646", ['r'] = "0206 042232",
    ['s'] = "4212031434453606", ['t'] = "10152636 0232", ['u'] = "0205164642",
    ['v'] = "0204264442", ['w'] = "02051625364542 2325", ['x'] = "0246 4206",
    ['y'] = "02051646 42473818", ['z'] = "02420646",
    ['{'] = "20111203141526", ['|'] = "0007", ['}'] = "00111223141506", ['~'] = "03123443",
};
// clang-format on

static const char missing_glyph[] = "0131360601";

/* The glyph for a byte of UTF-8, or NULL for one that only continues a character. */
static const char *glyph_of(char byte)
{
    const unsigned char code = (unsigned char)byte;
    if ((code & 0xc0) == 0x80) {
        return NULL;
    }
    return code < 128 && glyphs[code] ? glyphs[code] : missing_glyph;
}

static int advance_of(const char *glyph)
{
    int right = *glyph ? 0 : 1;
    for (const char *p = glyph; *p; p += *p == ' ' ? 1 : 2) {
        if (*p != ' ' && *p - '0' > right) {
            right = *p - '0';
        }
    }
    return right + 2;
}

const char *sn_glyph_strokes(char character, int *advance)
{
    const char *glyph = glyph_of(character & 0x7f);
    *advance = advance_of(glyph);
    return glyph;
}

sn_vec2 sn_text_size(const char *text, int scale)
{
    int width = -1;
    for (int i = 0; i < LONGEST_TEXT && text[i]; i++) {
        const char *glyph = glyph_of(text[i]);
        width += glyph ? advance_of(glyph) : 0;
    }
    return (sn_vec2){sn_max(width, 0) * scale, LINE_HEIGHT * scale};
}

static void add_glyph(cairo_t *cairo, const char *glyph, sn_vec2 corner, int scale)
{
    cairo_new_sub_path(cairo);
    for (const char *p = glyph; *p; p += *p == ' ' ? 1 : 2) {
        if (*p == ' ') {
            cairo_new_sub_path(cairo);
        } else {
            cairo_line_to(cairo, corner.x + (p[0] - '0' + 0.5) * scale,
                          corner.y + (p[1] - '0' + 0.5) * scale);
        }
    }
}

void sn_draw_text(const sn_pen *pen, const char *text, sn_vec2 corner, int scale, sn_color color)
{
    corner = (sn_vec2){floor(corner.x), floor(corner.y)};
    for (int i = 0; i < LONGEST_TEXT && text[i]; i++) {
        const char *glyph = glyph_of(text[i]);
        if (glyph) {
            add_glyph(pen->cairo, glyph, corner, scale);
            corner.x += advance_of(glyph) * scale;
        }
    }
    sn_pen_stroke(pen, color, scale / pen->unit);
}

/* Replacement mouths. The control `mouth` picks one; while it is 0, the strongest viseme does. */
#include "base/text.h"
#include "build/puppet/face/mouth.h"

typedef enum shape {
    SHUT,
    BITE,   /* f and v */
    SLIGHT, /* most consonants */
    HALF,
    AA,
    IH,
    OU,
    EE,
    OH,
    SHAPE_COUNT
} shape;

static const char *const SHAPE_NAMES[SHAPE_COUNT] = {
    [SHUT] = "closed shut mbp m", [BITE] = "fv",     [SLIGHT] = "etc",
    [HALF] = "half eh",           [AA] = "aa ai ah", [IH] = "ih i",
    [OU] = "ou oo u wq",          [EE] = "ee",       [OH] = "oh o",
};

/* For each shape, the open ones that may stand in for it, nearest first. */
static const shape NEAREST[SHAPE_COUNT][SHAPE_COUNT] = {
    [BITE] = {BITE, SLIGHT, IH, EE, SHUT},       [SLIGHT] = {SLIGHT, IH, EE, HALF, OU, AA, OH},
    [HALF] = {HALF, AA, IH, EE, OH, SLIGHT, OU}, [AA] = {AA, HALF, OH, IH, EE, SLIGHT, OU},
    [IH] = {IH, SLIGHT, EE, HALF, AA, OH, OU},   [OU] = {OU, OH, SLIGHT, IH, HALF, AA, EE},
    [EE] = {EE, IH, SLIGHT, HALF, AA, OH, OU},   [OH] = {OH, OU, AA, HALF, IH, SLIGHT, EE},
};

/* What a viseme shows from each weight on. */
typedef struct band {
    double from;
    shape shows;
} band;

enum {
    BAND_COUNT = 3
};

static const band BANDS[SN_FACE_VISEME_COUNT][BAND_COUNT] = {
    [SN_FACE_AA] = {{0, SLIGHT}, {0.3, HALF}, {0.75, AA}},
    [SN_FACE_IH] = {{0, BITE}, {0.18, SLIGHT}, {0.5, IH}},
    [SN_FACE_OU] = {{0, SLIGHT}, {0.2, SLIGHT}, {0.4, OU}},
    [SN_FACE_EE] = {{0, SLIGHT}, {0.2, SLIGHT}, {0.4, EE}},
    [SN_FACE_OH] = {{0, SLIGHT}, {0.2, OU}, {0.4, OH}},
};

static const double FAINTEST = 0.1; /* a viseme below this leaves the mouth shut */

static int index_of(const sn_mouth_chart *chart, const char *words)
{
    for (int i = 0; i < chart->names.count; i++) {
        if (sn_word_index(words, chart->names.items[i]) >= 0) {
            return i;
        }
    }
    return -1;
}

/* A letter means one thing to Rhubarb, another to Preston Blair and a third among the vowels. */
static const char *letter_of(const sn_mouth_chart *chart, shape wanted)
{
    static const char *const RHUBARB[SHAPE_COUNT] = {
        [SHUT] = "a", [BITE] = "g", [SLIGHT] = "b", [HALF] = "c",
        [AA] = "d",   [OU] = "f",   [OH] = "e"};
    static const char *const BLAIR[SHAPE_COUNT] = {[HALF] = "e"};
    static const char *const VOWELS[SHAPE_COUNT] = {[AA] = "a", [EE] = "e"};
    if (index_of(chart, "b c d x") >= 0) {
        return RHUBARB[wanted];
    }
    return index_of(chart, "ai mbp etc") >= 0 ? BLAIR[wanted] : VOWELS[wanted];
}

static int drawing_of(const sn_mouth_chart *chart, shape wanted)
{
    const char *const words[] = {SHAPE_NAMES[wanted], letter_of(chart, wanted),
                                 wanted == AA ? "open" : NULL};
    int index = -1;
    for (int i = 0; i < SN_COUNT(words) && index < 0; i++) {
        index = words[i] ? index_of(chart, words[i]) : -1;
    }
    return index;
}

static int nearest_drawing(const sn_mouth_chart *chart, shape wanted)
{
    for (const shape *next = NEAREST[wanted]; *next != SHUT; next++) {
        if (drawing_of(chart, *next) >= 0) {
            return drawing_of(chart, *next);
        }
    }
    return (int)sn_max(drawing_of(chart, SHUT), 0);
}

static void list_names(const sn_head *head, sn_mouth_chart *chart)
{
    for (int i = 0; i < head->puppet->pieces.count; i++) {
        const sn_art_piece *piece = &head->puppet->pieces.items[i];
        if (piece->role == SN_ROLE_MOUTH && piece->variant && index_of(chart, piece->variant) < 0) {
            (void)SN_PUSH(head->cx, &chart->names, piece->variant);
        }
    }
}

static void bring_to_front(sn_mouth_chart *chart, int index)
{
    for (; index > 0; index--) {
        const char *name = chart->names.items[index];
        chart->names.items[index] = chart->names.items[index - 1];
        chart->names.items[index - 1] = name;
    }
}

sn_mouth_chart sn_mouth_chart_of(const sn_head *head)
{
    sn_mouth_chart chart = {0};
    for (int i = 0; i < head->puppet->pieces.count; i++) {
        const sn_art_piece *piece = &head->puppet->pieces.items[i];
        chart.has_plain |= piece->role == SN_ROLE_MOUTH && !piece->variant;
    }
    if (chart.has_plain) {
        (void)SN_PUSH(head->cx, &chart.names, "rest");
    }
    list_names(head, &chart);
    if (!chart.has_plain) {
        const int rest = index_of(&chart, "rest x neutral idle");
        bring_to_front(&chart, rest >= 0 ? rest : drawing_of(&chart, SHUT));
    }
    for (shape open = HALF; open < SHAPE_COUNT; open++) {
        chart.talks |= drawing_of(&chart, open) > 0;
    }
    return chart;
}

static void follow_moods(sn_head *head, const sn_mouth_chart *chart, sn_selector *selector)
{
    for (int i = 0; i < SN_MOOD_COUNT; i++) {
        const char *mood = head->recipe->moods[i].name;
        if (index_of(chart, mood) > 0) {
            sn_assembly_control(head->assembly, mood, SN_SIDE_NONE);
            sn_selector_add(head, selector, mood, 0.5,
                            sn_head_constant(head, index_of(chart, mood)));
        }
    }
}

/* Each viseme's lead is how far it passes the strongest before it, so the leads add up to the
 * strongest so far, and the last viseme with a lead is the strongest of all. */
static void follow_visemes(sn_head *head, const sn_mouth_chart *chart, sn_selector *selector)
{
    sn_assembly *assembly = head->assembly;
    const char *speech = sn_assembly_control(assembly, "speech", SN_SIDE_NONE);
    sn_selector_add(head, selector, speech, 0.5,
                    sn_head_constant(head, nearest_drawing(chart, SHUT)));
    sn_channel terms[SN_FACE_VISEME_COUNT + 1] = {sn_head_constant(head, -FAINTEST)};
    for (int i = 0; i < SN_FACE_VISEME_COUNT; i++) {
        const char *viseme =
            sn_assembly_control(assembly, head->recipe->visemes[i].name, SN_SIDE_NONE);
        terms[i + 1] = sn_assembly_scaled(assembly, viseme, 1);
        const char *lead =
            sn_assembly_formula(assembly, sn_phrase_of("%sLead", viseme).text, 0, 1, terms, i + 2);
        terms[i + 1] = sn_assembly_scaled(assembly, lead, -1);
        sn_vec2 keys[BAND_COUNT];
        for (int k = 0; k < BAND_COUNT; k++) {
            keys[k] = (sn_vec2){BANDS[i][k].from, nearest_drawing(chart, BANDS[i][k].shows)};
        }
        sn_selector_add(head, selector, lead, 1e-4, sn_head_steps(head, viseme, keys, BAND_COUNT));
    }
}

/* By the drawing that shows, and 0 for those of no known shape. */
static void add_opening(sn_head *head, const sn_mouth_chart *chart, const char *drawing)
{
    static const double OPENINGS[SHAPE_COUNT] = {
        [BITE] = 0.1, [SLIGHT] = 0.25, [HALF] = 0.6, [AA] = 1,
        [IH] = 0.5,   [OU] = 0.45,     [EE] = 0.35,  [OH] = 0.9};
    sn_vec2 *keys = SN_NEW(head->cx, sn_vec2, chart->names.count);
    if (!keys) {
        return;
    }
    for (int i = 0; i < chart->names.count; i++) {
        keys[i].x = i - 0.5;
    }
    for (shape each = 0; each < SHAPE_COUNT; each++) {
        if (drawing_of(chart, each) >= 0) {
            keys[drawing_of(chart, each)].y = OPENINGS[each];
        }
    }
    const sn_channel opening = sn_head_steps(head, drawing, keys, chart->names.count);
    sn_assembly_formula(head->assembly, "mouthOpening", 0, 1, &opening, 1);
}

static const char *choices_of(sn_context *cx, const sn_mouth_chart *chart)
{
    const char *choices = chart->names.items[0];
    for (int i = 1; choices && i < chart->names.count; i++) {
        choices = sn_format(cx, "%s %s", choices, chart->names.items[i]);
    }
    return choices;
}

void sn_mouth_add_chart(sn_head *head, const sn_mouth_chart *chart, int bone, int first_part)
{
    sn_rig *rig = head->assembly->rig;
    const int last = chart->names.count - 1;
    const char *control = sn_head_chooser(head, "mouth", last, choices_of(head->cx, chart));
    sn_selector selector = {.name = "mouthDrawing", .last = last};
    follow_moods(head, chart, &selector);
    if (chart->talks) {
        follow_visemes(head, chart, &selector);
    }
    sn_selector_add(head, &selector, control, 0.5, sn_assembly_scaled(head->assembly, control, 1));
    const char *drawing = sn_selector_finish(head, &selector);
    if (chart->talks) {
        add_opening(head, chart, drawing);
    }
    for (int i = first_part; i < rig->part_count; i++) {
        sn_head_show_at(head, &rig->parts[i], drawing, 0);
    }
    for (int i = 0; i < head->puppet->pieces.count; i++) {
        const sn_art_piece *piece = &head->puppet->pieces.items[i];
        const int index = sn_role_is_of_mouth(piece->role) && piece->variant
                              ? index_of(chart, piece->variant)
                              : 0;
        if (index > 0) {
            sn_head_show_at(head, sn_head_add_piece(head, piece, bone), drawing, index);
        }
    }
}

/* Replacement mouths. The control `mouth` picks one; while it is 0, the strongest viseme does. */
#include "base/text.h"
#include "build/puppet/mouth.h"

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
    [SHUT] = "closed shut mbp m", [BITE] = "fv",  [SLIGHT] = "etc", [HALF] = "half eh",
    [AA] = "aa ai ah open",       [IH] = "ih i",  [OU] = "ou oo u wq", [EE] = "ee",
    [OH] = "oh o",
};

/* For each shape, the open ones that may stand in for it, nearest first. */
static const shape NEAREST[SHAPE_COUNT][SHAPE_COUNT] = {
    [BITE] = {BITE, SLIGHT, IH, EE, SHUT},
    [SLIGHT] = {SLIGHT, IH, EE, HALF, OU, AA, OH},
    [HALF] = {HALF, AA, IH, EE, OH, SLIGHT, OU},
    [AA] = {AA, HALF, OH, IH, EE, SLIGHT, OU},
    [IH] = {IH, SLIGHT, EE, HALF, AA, OH, OU},
    [OU] = {OU, OH, SLIGHT, IH, HALF, AA, EE},
    [EE] = {EE, IH, SLIGHT, HALF, AA, OH, OU},
    [OH] = {OH, OU, AA, HALF, IH, SLIGHT, EE},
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
        [SHUT] = "a", [BITE] = "g", [SLIGHT] = "b", [HALF] = "c", [AA] = "d", [OU] = "f", [OH] = "e"};
    static const char *const BLAIR[SHAPE_COUNT] = {[HALF] = "e"};
    static const char *const VOWELS[SHAPE_COUNT] = {[AA] = "a", [EE] = "e"};
    if (index_of(chart, "b c d x") >= 0) {
        return RHUBARB[wanted];
    }
    return index_of(chart, "ai mbp etc") >= 0 ? BLAIR[wanted] : VOWELS[wanted];
}

static int drawing_of(const sn_mouth_chart *chart, shape wanted)
{
    const int named = index_of(chart, SHAPE_NAMES[wanted]);
    const char *letter = letter_of(chart, wanted);
    return named < 0 && letter ? index_of(chart, letter) : named;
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

static const char *add_formula(sn_head *head, const char *stem, const char *suffix, double max,
                               const sn_channel *terms, int count)
{
    const char *name = sn_format(head->cx, "%s%s", stem, suffix);
    return sn_assembly_formula(head->assembly, name, 0, max, terms, count);
}

/* The drawing `chosen` where a control is at `from` or over it, else the one of `before`. */
static const char *take_over(sn_head *head, const char *stem, const char *control, double from,
                             sn_channel chosen, const char *before, int last)
{
    const sn_vec2 keys[] = {{from - 1, 0}, {from, 1}};
    const sn_channel step = sn_head_steps(head, control, keys, SN_COUNT(keys));
    const char *shows = add_formula(head, stem, "Shows", 1, &step, 1);
    sn_channel terms[2] = {sn_assembly_times(head->assembly, chosen, shows)};
    if (before) {
        terms[1] = sn_assembly_times(head->assembly, sn_head_ramp(head, shows, 1, 0), before);
    }
    return add_formula(head, stem, "Drawing", last, terms, before ? 2 : 1);
}

static sn_channel constant(sn_head *head, double value)
{
    return sn_assembly_by(head->assembly, NULL, &(sn_vec2){0, value}, 1);
}

static const char *follow_moods(sn_head *head, const sn_mouth_chart *chart)
{
    const char *drawing = NULL;
    for (int i = 0; i < SN_MOOD_COUNT; i++) {
        const char *mood = head->recipe->moods[i].name;
        const int index = index_of(chart, mood);
        if (index > 0) {
            sn_assembly_control(head->assembly, mood, SN_SIDE_NONE);
            drawing = take_over(head, mood, mood, 0.5, constant(head, index), drawing,
                                chart->names.count - 1);
        }
    }
    return drawing;
}

/* Each viseme's lead is how far it passes the strongest before it, so the leads add up to the
 * strongest so far, and the last viseme with a lead is the strongest of all. */
static const char *follow_visemes(sn_head *head, const sn_mouth_chart *chart, const char *drawing)
{
    sn_assembly *assembly = head->assembly;
    const int last = chart->names.count - 1;
    const char *speech = sn_assembly_control(assembly, "speech", SN_SIDE_NONE);
    drawing = take_over(head, speech, speech, 0.5, constant(head, nearest_drawing(chart, SHUT)), drawing, last);
    sn_channel terms[SN_FACE_VISEME_COUNT + 1] = {constant(head, -FAINTEST)};
    for (int i = 0; i < SN_FACE_VISEME_COUNT; i++) {
        const char *viseme = sn_assembly_control(assembly, head->recipe->visemes[i].name, SN_SIDE_NONE);
        terms[i + 1] = sn_assembly_scaled(assembly, viseme, 1);
        const char *lead = add_formula(head, viseme, "Lead", 1, terms, i + 2);
        terms[i + 1] = sn_assembly_scaled(assembly, lead, -1);
        sn_vec2 keys[BAND_COUNT];
        for (int k = 0; k < BAND_COUNT; k++) {
            keys[k] = (sn_vec2){BANDS[i][k].from, nearest_drawing(chart, BANDS[i][k].shows)};
        }
        drawing = take_over(head, viseme, lead, 1e-9, sn_head_steps(head, viseme, keys, BAND_COUNT), drawing, last);
    }
    return drawing;
}

/* By the drawing that shows, and 0 for those of no known shape. */
static void add_opening(sn_head *head, const sn_mouth_chart *chart, const char *drawing)
{
    static const double OPENINGS[SHAPE_COUNT] = {
        [BITE] = 0.1, [SLIGHT] = 0.25, [HALF] = 0.6, [AA] = 1, [IH] = 0.5, [OU] = 0.45, [EE] = 0.35, [OH] = 0.9};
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
    add_formula(head, "mouth", "Opening", 1, &opening, 1);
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
    const char *drawing = follow_moods(head, chart);
    if (chart->talks) {
        drawing = follow_visemes(head, chart, drawing);
    }
    drawing = take_over(head, control, control, 0.5, sn_assembly_scaled(head->assembly, control, 1), drawing, last);
    if (chart->talks) {
        add_opening(head, chart, drawing);
    }
    for (int i = first_part; i < rig->part_count; i++) {
        sn_head_show_at(head, &rig->parts[i], drawing, 0);
    }
    for (int i = 0; i < head->puppet->pieces.count; i++) {
        const sn_art_piece *piece = &head->puppet->pieces.items[i];
        const int index = piece->role == SN_ROLE_MOUTH && piece->variant ? index_of(chart, piece->variant) : 0;
        if (index > 0) {
            sn_head_show_at(head, sn_head_add_piece(head, piece, bone), drawing, index);
        }
    }
}

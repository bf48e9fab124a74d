#include "animate/speech/phones.h"

#include <string.h>

#include "base/number.h"
#include "base/text.h"

const char *const SN_VISEME_NAMES[SN_VISEME_COUNT] = {"aa", "ih", "ou", "ee", "oh"};

static const char *const PHONE_NAMES[SN_PHONE_COUNT] = {
    "SIL", "AA", "AE", "AH", "AO", "AW", "AY", "EH", "ER", "EY", "IH", "IY", "OW", "OY",
    "UH",  "UW", "B",  "M",  "P",  "CH", "D",  "DH", "F",  "G",  "HH", "JH", "K",  "L",
    "N",   "NG", "R",  "S",  "SH", "T",  "TH", "V",  "W",  "Y",  "Z",  "ZH"};

/* Other aligners' labels. */
static const struct {
    const char *names;
    sn_phone phone;
} PHONE_ALIASES[] = {
    {"pau sp spn h# epi", SN_PHONE_REST},
    {"ax", SN_PHONE_AH},
    {"axr", SN_PHONE_ER},
    {"ix", SN_PHONE_IH},
    {"ux", SN_PHONE_UW},
    {"dx", SN_PHONE_D},
    {"el", SN_PHONE_L},
    {"em", SN_PHONE_M},
    {"en nx", SN_PHONE_N},
    {"hv", SN_PHONE_HH},
};

/* Drawings are compared as points: how open, how rounded, and how much their own thing. */
static const struct {
    const char *name, *other_names, *chart_name;
    sn_phone phone;
    double open, round, special;
} MOUTHS[SN_MOUTH_COUNT] = {
    [SN_MOUTH_A] = {"A", "closed shut", "MBP", SN_PHONE_M, -0.4, 0, 0.3},
    [SN_MOUTH_B] = {"B", "", "etc", SN_PHONE_IH, 0.25, 0, 0},
    [SN_MOUTH_C] = {"C", "", "E", SN_PHONE_EH, 0.55, 0, 0},
    [SN_MOUTH_D] = {"D", "aa", "AI", SN_PHONE_AA, 0.85, 0, 0},
    [SN_MOUTH_E] = {"E", "oh", "O", SN_PHONE_AO, 0.55, 0.7, 0},
    [SN_MOUTH_F] = {"F", "ou WQ", "U", SN_PHONE_UW, 0.3, 0.9, 0},
    [SN_MOUTH_G] = {"G", "", "FV", SN_PHONE_F, 0.1, 0, -0.55},
    [SN_MOUTH_H] = {"H", "", "L", SN_PHONE_L, 0.5, 0, -0.4},
    [SN_MOUTH_X] = {"X", "", "rest", SN_PHONE_REST, -0.4, 0, 0},
    [SN_MOUTH_T] = {"T", "", "TH", SN_PHONE_TH, 0.25, 0, -0.25},
    [SN_MOUTH_IH] = {"ih", "", "etc", SN_PHONE_IH, 0.35, 0, 0},
    [SN_MOUTH_EE] = {"ee", "", "etc", SN_PHONE_IY, 0.3, -0.2, 0},
};

const char *sn_phone_name(sn_phone phone)
{
    return PHONE_NAMES[phone];
}

int sn_phone_named(const char *name, size_t length)
{
    char bare[4] = {0};
    if (length > 1 && name[length - 1] >= '0' && name[length - 1] <= '2') {
        length--;
    }
    if (length == 0 || length >= sizeof bare) {
        return -1;
    }
    memcpy(bare, name, length);
    for (int i = 0; i < SN_PHONE_COUNT; i++) {
        /* A recogniser asks this of every phone in its dictionary, so most are told apart at once.
         */
        if ((bare[0] | 0x20) == (PHONE_NAMES[i][0] | 0x20) && sn_same_word(bare, PHONE_NAMES[i])) {
            return i;
        }
    }
    for (int i = 0; i < SN_COUNT(PHONE_ALIASES); i++) {
        if (sn_word_index(PHONE_ALIASES[i].names, bare) >= 0) {
            return (int)PHONE_ALIASES[i].phone;
        }
    }
    return -1;
}

bool sn_phones_add_named(sn_context *cx, sn_phone_list *phones, const char *names)
{
    while (*names && *names != '\n') {
        const size_t length = strcspn(names, " \t\r\n");
        const int phone = sn_phone_named(names, length);
        if (phone > SN_PHONE_REST && !SN_PUSH(cx, phones, (char)phone)) {
            return false;
        }
        names += length + strspn(names + length, " \t\r");
    }
    return true;
}

bool sn_phones_add_ipa(sn_context *cx, sn_phone_list *phones, const sn_table *table,
                       const char *ipa)
{
    while (*ipa) {
        const sn_table_row *row = table->items;
        const sn_table_row *end = row + table->count;
        while (row < end && strncmp(ipa, row->name, strlen(row->name)) != 0) {
            row++;
        }
        if (row < end && !sn_phones_add_named(cx, phones, row->rest)) {
            return false;
        }
        ipa += row < end ? strlen(row->name) : 1;
    }
    return true;
}

static double next_number(const char **cursor)
{
    double value = 0;
    sn_scan_number(cursor, &value);
    *cursor = sn_skip_spaces(*cursor);
    return value;
}

const sn_phone_facts *sn_phone_facts_load(sn_context *cx)
{
    SN_SCRATCH(scratch, cx);
    const sn_table table = sn_table_load(&scratch, "speech/phones.txt");
    sn_phone_facts *all = SN_NEW(cx, sn_phone_facts, SN_PHONE_COUNT);
    for (int i = 0; all && i < table.count; i++) {
        const char *name = table.items[i].name;
        const char *at = table.items[i].rest;
        sn_phone_facts *facts = &all[sn_phone_named(name, strlen(name))];
        sn_phone_look *look = &facts->looks[facts->look_count++];
        facts->length += next_number(&at) / 1000;
        const int length = (int)strcspn(at, " ");
        look->mouth = (sn_mouth)sn_mouth_named(sn_phrase_of("%.*s", length, at).text, false);
        at = sn_skip_spaces(at + length);
        look->need = next_number(&at);
        look->own = next_number(&at);
        for (int viseme = 0; viseme < SN_VISEME_COUNT; viseme++) {
            look->pose.weights[viseme] = next_number(&at);
        }
    }
    return sn_failed(cx) ? NULL : all;
}

const char *sn_mouth_name(sn_mouth mouth)
{
    return MOUTHS[mouth].name;
}

const char *sn_mouth_chart_name(sn_mouth mouth)
{
    return MOUTHS[mouth].chart_name;
}

sn_phone sn_mouth_phone(sn_mouth mouth)
{
    return MOUTHS[mouth].phone;
}

int sn_mouth_named(const char *name, bool preston_blair)
{
    if (*name == '\0') {
        return -1;
    }
    for (int i = 0; i < SN_MOUTH_COUNT; i++) {
        const bool counts = preston_blair || i == SN_MOUTH_X;
        if (counts && sn_same_word(name, MOUTHS[i].chart_name)) {
            return i;
        }
    }
    for (int i = 0; i < SN_MOUTH_COUNT; i++) {
        if (sn_same_word(name, MOUTHS[i].name) || sn_word_index(MOUTHS[i].other_names, name) >= 0) {
            return i;
        }
    }
    return -1;
}

double sn_mouth_distance(sn_mouth a, sn_mouth b)
{
    const double open = MOUTHS[a].open - MOUTHS[b].open;
    const double round = MOUTHS[a].round - MOUTHS[b].round;
    const double special = MOUTHS[a].special - MOUTHS[b].special;
    return sqrt(open * open + round * round + special * special);
}

static bool is_shut(int mouth)
{
    return mouth == SN_MOUTH_A || mouth == SN_MOUTH_X;
}

sn_mouth sn_mouth_nearest(sn_mouth wanted, sn_mouth_set set)
{
    sn_mouth best = wanted;
    double least = INFINITY;
    for (int i = 0; i < SN_MOUTH_COUNT; i++) {
        /* Any open mouth is nearer to an open one than a shut one is. */
        const double distance =
            sn_mouth_distance(wanted, (sn_mouth)i) + (is_shut(i) != is_shut((int)wanted) ? 10 : 0);
        if ((set >> i & 1) && distance < least) {
            least = distance;
            best = (sn_mouth)i;
        }
    }
    return best;
}

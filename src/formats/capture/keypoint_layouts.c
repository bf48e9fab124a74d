/* Which listed point is which keypoint. */
#include <string.h>

#include "base/number.h"
#include "base/word_table.h"
#include "formats/capture/keypoints.h"

enum {
    LONGEST_NAME = 32,
    FIRST_POINT_COLUMN = 2
};

/* In lower case, without the side. */
static const char *const SPELLINGS[SN_KEY_EYE + SN_KEY_SIDE_COUNT] = {
    [SN_KEY_NOSE] = "nose",
    [SN_KEY_CROWN] = "crown head headtop tophead",
    [SN_KEY_NECK] = "neck upperneck",
    [SN_KEY_PELVIS] = "pelvis hip hips midhip root",
    [SN_KEY_EYE] = "eye",
    [SN_KEY_EAR] = "ear",
    [SN_KEY_SHOULDER] = "shoulder upperarm",
    [SN_KEY_ELBOW] = "elbow lowerarm forearm",
    [SN_KEY_WRIST] = "wrist hand",
    [SN_KEY_INDEX] = "index",
    [SN_KEY_PINKY] = "pinky",
    [SN_KEY_HIP] = "hip upperleg upleg",
    [SN_KEY_KNEE] = "knee lowerleg",
    [SN_KEY_ANKLE] = "ankle foot",
    [SN_KEY_HEEL] = "heel",
    [SN_KEY_BIG_TOE] = "bigtoe footindex toe toes",
    [SN_KEY_SMALL_TOE] = "smalltoe",
};

static int find_spelling(const char *word, int first, int end)
{
    for (int key = first; key < end; key++) {
        if (sn_word_index(SPELLINGS[key], word) >= 0) {
            return key;
        }
    }
    return -1;
}

int sn_keypoint_find(const char *name)
{
    static const char *const PREFIXES[] = {"left", "right", "l", "r"};
    char word[LONGEST_NAME] = {0};
    for (size_t length = 0; *name != '\0' && length + 1 < sizeof word; name++) {
        if (!strchr(" _-.", *name)) {
            word[length++] = *name;
        }
    }
    for (int i = 0; i < SN_COUNT(PREFIXES); i++) {
        if (sn_starts_with_word(word, PREFIXES[i])) {
            const char *rest = word + strlen(PREFIXES[i]);
            const int key = find_spelling(rest, SN_KEY_EYE, SN_COUNT(SPELLINGS));
            if (key >= 0) {
                return sn_key_sided(key, i % 2);
            }
        }
    }
    return find_spelling(word, 0, SN_KEY_EYE);
}

sn_person sn_listing_person(const sn_listing *listing, int index)
{
    const sn_listed_person *listed = &listing->people.items[index];
    sn_person person = {.frame = listed->frame};
    for (int side = 0; side < 2; side++) {
        person.keys[sn_key_sided(SN_KEY_INDEX, side)] = listed->knuckles[side][0];
        person.keys[sn_key_sided(SN_KEY_PINKY, side)] = listed->knuckles[side][1];
    }
    for (int i = 0; i < listed->point_count && i < listing->keys.count; i++) {
        if (listing->keys.items[i] >= 0) {
            person.keys[listing->keys.items[i]] = listing->points.items[listed->first_point + i];
        }
    }
    return person;
}

static bool use_layout(sn_listing *listing, sn_word_row layout)
{
    listing->keys.count = 0;
    for (int i = FIRST_POINT_COLUMN; i < layout.count; i++) {
        const char *word = layout.items[i];
        double next = listing->keys.count + 1;
        const bool skips = sn_scan_number(&word, &next);
        while (listing->keys.count < next) {
            if (!SN_PUSH(listing->cx, &listing->keys, skips ? -1 : sn_keypoint_find(word))) {
                return false;
            }
        }
    }
    return true;
}

/* The mean distance between points that lie near each other on a body. A wrong layout stretches
 * it. */
static double mean_link(const sn_listing *listing)
{
    static const int LINKS[][2] = {
        {SN_KEY_EYE, SN_KEY_EAR},        {SN_KEY_EAR, SN_KEY_SHOULDER},
        {SN_KEY_SHOULDER, SN_KEY_ELBOW}, {SN_KEY_ELBOW, SN_KEY_WRIST},
        {SN_KEY_HIP, SN_KEY_KNEE},       {SN_KEY_KNEE, SN_KEY_ANKLE},
        {SN_KEY_ANKLE, SN_KEY_HEEL},     {SN_KEY_ANKLE, SN_KEY_BIG_TOE},
    };
    double sum = 0;
    double count = 0;
    for (int i = 0; i < listing->people.count; i++) {
        const sn_person person = sn_listing_person(listing, i);
        for (int link = 0; link < 2 * SN_COUNT(LINKS); link++) {
            const sn_sighting from = person.keys[sn_key_sided(LINKS[link / 2][0], link % 2)];
            const sn_sighting to = person.keys[sn_key_sided(LINKS[link / 2][1], link % 2)];
            if (from.confidence > 0 && to.confidence > 0) {
                sum += sn_distance(from.at, to.at);
                count++;
            }
        }
    }
    return count > 0 ? sum / count : INFINITY;
}

static sn_phrase list_layouts(sn_word_table layouts)
{
    sn_phrase list = {{0}};
    for (int i = 0; i < layouts.count; i++) {
        const sn_word_row row = layouts.items[i];
        list =
            sn_phrase_of("%s%s%s (%s)", list.text, i > 0 ? ", " : "", row.items[0], row.items[1]);
    }
    return list;
}

const char *sn_listing_lay_out(sn_context *cx, sn_listing *listing, const char *file,
                               const char *wanted)
{
    if (!wanted && listing->keys.count > 0) {
        return "named";
    }
    const sn_word_table layouts = sn_word_table_load(listing->cx, "take/layouts.txt");
    const int point_count = listing->people.items[0].point_count;
    const sn_word_row *best = NULL;
    double shortest = INFINITY;
    for (int i = 0; i < layouts.count; i++) {
        const sn_word_row *layout = &layouts.items[i];
        if ((int)sn_word_number(*layout, 1) != point_count ||
            (wanted && !sn_same_word(wanted, layout->items[0])) || !use_layout(listing, *layout)) {
            continue;
        }
        const double length = mean_link(listing);
        if (!best || length < shortest) {
            best = layout;
            shortest = length;
        }
    }
    if (!best) {
        sn_fail(cx, file, NULL, "people have %d keypoints, which fits no layout%s%s; use one of %s",
                point_count, wanted ? " called " : "", wanted ? wanted : "",
                list_layouts(layouts).text);
        return NULL;
    }
    return use_layout(listing, *best) ? sn_copy_text(cx, best->items[0]) : NULL;
}

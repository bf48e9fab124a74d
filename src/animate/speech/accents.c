/* Nods and brow lifts. A syllable is stressed if it is longer and louder than those around it. */
#include "animate/speech/keys.h"

typedef struct accent_style {
    double spacing; /* seconds between two; more than one lasts */
    int key_count;
    double keys[4][2]; /* seconds from the vowel's start, and value */
} accent_style;

/* The head lifts a little, drops on the vowel and comes back slowly. */
static const accent_style NOD = {0.9, 4, {{-0.32, 0}, {-0.1, -0.12}, {0.14, 0.4}, {0.55, 0}}};
static const accent_style BROWS = {1.7, 4, {{-0.22, 0}, {0.02, 0.6}, {0.25, 0.55}, {0.65, 0}}};

static const double LEAST_STRESS = 0.07;
static const double FULL_STRESS = 0.16;

static double stress_of(const sn_phone_span *sound)
{
    if (!sn_phone_is_vowel(sound->phone)) {
        return 0;
    }
    const double loudness = sound->loudness > 0 ? sound->loudness : 0.9;
    const double length = sound->end - sound->start;
    /* Syllables before a pause are long whether they are stressed or not. */
    const bool is_last = sound[1].phone == SN_PHONE_REST || sound[2].phone == SN_PHONE_REST;
    return sn_min(length, 0.25) * loudness * loudness * (is_last ? 0.7 : 1);
}

static bool stands_out(const sn_phone_span *sound, double spacing)
{
    const double stress = stress_of(sound);
    if (stress < LEAST_STRESS) {
        return false;
    }
    /* The rests at both ends have no finite start and end, which stops these loops. */
    for (const sn_phone_span *other = sound - 1; sound->start - other->start < spacing / 2;
         other--) {
        if (stress_of(other) >= stress) {
            return false;
        }
    }
    for (const sn_phone_span *other = sound + 1; other->end - sound->start < spacing / 2; other++) {
        if (stress_of(other) > stress) {
            return false;
        }
    }
    return true;
}

static bool key_accents(sn_context *cx, const sn_beats *beats, const accent_style *style,
                        double amount, sn_talk_keys *keys)
{
    double earliest = -style->keys[0][0];
    const double latest = beats->duration - style->keys[style->key_count - 1][0];
    for (int i = 0; i < beats->sounds.count; i++) {
        const sn_phone_span *sound = &beats->sounds.items[i];
        if (sound->start < earliest || sound->start > latest ||
            !stands_out(sound, style->spacing)) {
            continue;
        }
        const double size = amount * sn_clamp(stress_of(sound) / FULL_STRESS, 0.5, 1);
        for (int key = 0; key < style->key_count; key++) {
            sn_talk_add_number(cx, keys, sound->start + style->keys[key][0],
                               size * style->keys[key][1]);
        }
        earliest = sound->start + style->spacing;
    }
    return !sn_failed(cx);
}

bool sn_talk_nods(sn_context *cx, const sn_beats *beats, double amount, sn_talk_keys *keys)
{
    return key_accents(cx, beats, &NOD, amount, keys);
}

bool sn_talk_brows(sn_context *cx, const sn_beats *beats, double amount, sn_talk_keys *keys)
{
    return key_accents(cx, beats, &BROWS, amount, keys);
}

/* The mouth's poses. Vowels carry them, consonants dip between, and closures and rests shut. */
#include "animate/speech/keys.h"

/* Seconds. */
static const double ATTACK = 0.05;        /* to reach a vowel's pose, and to leave it */
static const double SHORTEST_HELD = 0.12; /* a shorter vowel is only touched */
static const double FULL_VOWEL = 0.11;    /* the jaw needs this long to open all the way */
static const double FULL_DIP = 0.07;      /* and this long to come up for a consonant */
static const double VOWEL_REACH = 0.25;   /* how far a vowel colours the consonants beside it */

static const double BORROWED_SHARE = 0.55; /* of a vowel's pose, in a consonant */
static const double HELD_SHARE = 0.9;      /* that a long vowel sinks to, so that it stays alive */

typedef struct poser {
    sn_context *cx;
    const sn_beats *beats;
    double gain;
    sn_talk_keys *keys;
} poser;

static sn_mouth_pose blend(sn_mouth_pose a, double a_share, sn_mouth_pose b, double b_share)
{
    for (int i = 0; i < SN_VISEME_COUNT; i++) {
        a.weights[i] = a_share * a.weights[i] + b_share * b.weights[i];
    }
    return a;
}

static sn_mouth_pose scaled(sn_mouth_pose pose, double factor)
{
    return blend(pose, factor, pose, 0);
}

static void key_pose(const poser *self, double time, sn_mouth_pose pose)
{
    double sum = 0;
    for (int i = 0; i < SN_VISEME_COUNT; i++) {
        sum += pose.weights[i];
    }
    const double gain = sum * self->gain > 1 ? 1 / sum : self->gain;
    sn_talk_add(self->cx, self->keys, time, scaled(pose, gain));
}

/* Quick and quiet vowels open less. */
static sn_mouth_pose vowel_pose(const poser *self, const sn_phone_span *vowel, bool at_end)
{
    const sn_phone_facts *facts = &self->beats->facts[vowel->phone];
    const double length = vowel->end - vowel->start;
    const double by_length = sn_mix(0.5, 1, sn_min(length / FULL_VOWEL, 1));
    const double by_loudness = vowel->loudness > 0 ? sn_min(0.45 + 0.6 * vowel->loudness, 1) : 1;
    const int look = at_end && length >= SHORTEST_HELD ? facts->look_count - 1 : 0;
    return scaled(facts->looks[look].pose, by_length * by_loudness);
}

static void key_vowel(const poser *self, const sn_phone_span *vowel)
{
    const double length = vowel->end - vowel->start;
    const sn_mouth_pose first = vowel_pose(self, vowel, false);
    if (length < SHORTEST_HELD) {
        key_pose(self, vowel->start + length / 2, first);
        return;
    }
    key_pose(self, vowel->start + ATTACK, first);
    if (self->beats->facts[vowel->phone].look_count == 1) {
        key_pose(self, vowel->end - ATTACK, scaled(first, HELD_SHARE));
        return;
    }
    if (length > 2 * SHORTEST_HELD) {
        key_pose(self, vowel->end - SHORTEST_HELD - ATTACK / 2, scaled(first, HELD_SHARE));
    }
    key_pose(self, vowel->end - ATTACK / 4, vowel_pose(self, vowel, true));
}

/* The pose of the nearest vowel in one direction; shut if a closure or a rest comes first. */
static sn_mouth_pose vowel_beside(const poser *self, const sn_phone_span *consonant, int step)
{
    for (const sn_phone_span *next = consonant + step;; next += step) {
        const double gap = step > 0 ? next->start - consonant->end : consonant->start - next->end;
        if (next->phone == SN_PHONE_REST || sn_phone_is_closure(next->phone) || gap > VOWEL_REACH) {
            return (sn_mouth_pose){{0}};
        }
        if (sn_phone_is_vowel(next->phone)) {
            return scaled(vowel_pose(self, next, step < 0), 1 - gap / VOWEL_REACH);
        }
    }
}

static void key_consonant(const poser *self, const sn_phone_span *consonant)
{
    const sn_phone_look *look = &self->beats->facts[consonant->phone].looks[0];
    const double length = consonant->end - consonant->start;
    /* The lips get ready for what comes more than they linger on what was. */
    const sn_mouth_pose around =
        blend(vowel_beside(self, consonant, -1), 0.4, vowel_beside(self, consonant, 1), 0.6);
    const double own = look->own < 1 ? look->own * sn_mix(0.5, 1, sn_min(length / FULL_DIP, 1)) : 1;
    const sn_mouth_pose pose = blend(look->pose, look->own, around, (1 - own) * BORROWED_SHARE);
    if (length < SHORTEST_HELD) {
        key_pose(self, consonant->start + length / 2, pose);
    } else {
        key_pose(self, consonant->start + ATTACK, pose);
        key_pose(self, consonant->end - ATTACK, pose);
    }
}

static void key_shut(const poser *self, double from, double to)
{
    if (isfinite(from)) {
        key_pose(self, from, (sn_mouth_pose){{0}});
    }
    if (isfinite(to)) {
        key_pose(self, to, (sn_mouth_pose){{0}});
    }
}

bool sn_talk_visemes(sn_context *cx, const sn_beats *beats, double gain, sn_talk_keys *keys)
{
    const poser self = {cx, beats, gain, keys};
    for (int i = 0; i < beats->sounds.count; i++) {
        const sn_phone_span *sound = &beats->sounds.items[i];
        if (sound->phone == SN_PHONE_REST) {
            /* A motion that ends in a rest ends shut. */
            const double latest = sound->start < beats->duration ? beats->duration : INFINITY;
            key_shut(&self, sn_min(sound->start + SN_SETTLING_TIME, latest),
                     sound->end - SN_OPENING_TIME);
        } else if (sn_phone_is_closure(sound->phone)) {
            key_shut(&self, sound->start, sound->end);
        } else if (sn_phone_is_vowel(sound->phone)) {
            key_vowel(&self, sound);
        } else {
            key_consonant(&self, sound);
        }
    }
    return !sn_failed(cx);
}

/* What is known of each sound and each mouth drawing. */
#ifndef SN_ANIMATE_SPEECH_PHONES_H
#define SN_ANIMATE_SPEECH_PHONES_H

#include "animate/speech/table.h"
#include "sinew/speech.h"

enum {
    SN_VISEME_COUNT = 5
};

/* aa, ih, ou, ee, oh */
extern const char *const SN_VISEME_NAMES[SN_VISEME_COUNT];

typedef struct sn_mouth_pose {
    double weights[SN_VISEME_COUNT];
} sn_mouth_pose;

/* A row of data/speech/phones.txt, which explains the members. */
typedef struct sn_phone_look {
    sn_mouth mouth;
    double need, own;
    sn_mouth_pose pose;
} sn_phone_look;

typedef struct sn_phone_facts {
    double length; /* seconds */
    int look_count;
    sn_phone_look looks[2];
} sn_phone_facts;

/* One for each sn_phone. */
const sn_phone_facts *sn_phone_facts_load(sn_context *cx);

/* A pronunciation is a string whose bytes are sn_phone values. This one grows, unterminated. */
typedef SN_LIST(char) sn_phone_list;

typedef SN_LIST(sn_phone_span) sn_sound_list;
typedef SN_LIST(sn_passage) sn_passage_list;

/* From the first `length` bytes, in any case and with any stress digit; -1 if it is no phone. */
int sn_phone_named(const char *name, size_t length);

/* Adds the phones named in a list that spaces separate, up to the end of the line. */
bool sn_phones_add_named(sn_context *cx, sn_phone_list *phones, const char *names);

/* Adds the nearest phones to a text in IPA, by the table speech/ipa.txt. */
bool sn_phones_add_ipa(sn_context *cx, sn_phone_list *phones, const sn_table *table,
                       const char *ipa);

static inline bool sn_phone_is_vowel(sn_phone phone)
{
    return phone >= SN_PHONE_AA && phone <= SN_PHONE_UW;
}

static inline bool sn_phone_is_closure(sn_phone phone)
{
    return phone >= SN_PHONE_B && phone <= SN_PHONE_P;
}

/* How unlike two drawings are, from 0 to about 1. */
double sn_mouth_distance(sn_mouth a, sn_mouth b);

/* The drawing of a set, which must not be empty, that stands in for `wanted`. */
sn_mouth sn_mouth_nearest(sn_mouth wanted, sn_mouth_set set);

/* The name on Preston Blair's chart. */
const char *sn_mouth_chart_name(sn_mouth mouth);

/* A sound that a drawing is typical of. */
sn_phone sn_mouth_phone(sn_mouth mouth);

#endif

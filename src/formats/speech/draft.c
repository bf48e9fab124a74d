#include "formats/speech/draft.h"

#include <string.h>

enum {
    MOST_SPEAKERS = 1024
};

/* Seconds. Recognisers' times jitter by less. */
static const double BACKWARD_SLACK = 0.021;

static const char SILENT_LABELS[] = "sil sp pau h# <eps> <sil> <p:> <s> </s> <unk> spn";

char *sn_trim_in_place(char *text)
{
    text += sn_skip_spaces(text) - text;
    for (size_t length = strlen(text); length > 0 && sn_is_space(text[length - 1]); length--) {
        text[length - 1] = '\0';
    }
    return text;
}

static bool check_times(const sn_draft *draft, const char *place, double earlier, double start,
                        double end)
{
    if (start < -BACKWARD_SLACK || end > SN_MAX_SPEECH_SECONDS) {
        return sn_fail(draft->cx, draft->file, place,
                       "the time %g s is not within 0 to %d hours; give times in seconds",
                       start < 0 ? start : end, SN_MAX_SPEECH_SECONDS / 3600);
    }
    if (end < start || start < earlier - BACKWARD_SLACK) {
        return sn_fail(draft->cx, draft->file, place,
                       "the times run backwards, from %g s to %g s; put them in order",
                       end < start ? start : earlier, end < start ? end : start);
    }
    draft->transcript->duration = sn_max(draft->transcript->duration, end);
    return true;
}

static sn_draft_speaker *speaker_named(sn_draft *draft, const char *place, const char *name)
{
    name = name ? name : "";
    const int found = SN_FIND(draft->speakers.items, draft->speakers.count, name);
    if (found >= 0) {
        return &draft->speakers.items[found];
    }
    if (draft->speakers.count == MOST_SPEAKERS) {
        sn_fail(draft->cx, draft->file, place, "more than the limit of %d speakers; split the file",
                MOST_SPEAKERS);
        return NULL;
    }
    const sn_draft_speaker speaker = {.name = sn_copy_text(draft->cx, name)};
    return speaker.name && SN_PUSH(draft->cx, &draft->speakers, speaker)
               ? &draft->speakers.items[draft->speakers.count - 1]
               : NULL;
}

static bool is_wanted(const sn_draft *draft, const sn_draft_speaker *speaker)
{
    return !draft->options->speaker || sn_same_word(draft->options->speaker, speaker->name);
}

bool sn_draft_add_passage(sn_draft *draft, const char *place, const char *speaker,
                          sn_passage passage)
{
    sn_draft_speaker *who = speaker_named(draft, place, speaker);
    if (!who || !check_times(draft, place, who->last_passage, passage.start, passage.end)) {
        return false;
    }
    passage.start = who->last_passage = sn_max(passage.start, who->last_passage);
    passage.end = sn_max(passage.end, passage.start);
    if (!is_wanted(draft, who) || *sn_skip_spaces(passage.text) == '\0') {
        return true;
    }
    char *text = sn_copy_text(draft->cx, passage.text);
    passage.text = text ? sn_trim_in_place(text) : NULL;
    return text && SN_PUSH(draft->cx, &draft->passages, passage);
}

static bool add_sound(sn_draft *draft, const char *place, const char *speaker, sn_phone_span sound)
{
    sn_draft_speaker *who = speaker_named(draft, place, speaker);
    if (!who || !check_times(draft, place, who->last_sound, sound.start, sound.end)) {
        return false;
    }
    sound.start = who->last_sound = sn_max(sound.start, who->last_sound);
    return !is_wanted(draft, who) || sound.phone == SN_PHONE_REST ||
           SN_PUSH(draft->cx, &draft->sounds, sound);
}

bool sn_draft_add_cue(sn_draft *draft, const char *place, double start, double end,
                      const char *mouth, bool preston_blair)
{
    const int named = sn_mouth_named(mouth, preston_blair);
    if (named < 0) {
        return sn_fail(draft->cx, draft->file, place,
                       "there is no mouth shape \"%.40s\"; use the letters A to H and X", mouth);
    }
    const double earlier =
        draft->cues.count > 0 ? draft->cues.items[draft->cues.count - 1].start : 0;
    if (!check_times(draft, place, earlier, start, end) ||
        (draft->cues.count == 0 && start > 0 &&
         !SN_PUSH(draft->cx, &draft->cues, (sn_mouth_cue){0, SN_MOUTH_X}))) {
        return false;
    }
    return SN_PUSH(draft->cx, &draft->cues,
                   (sn_mouth_cue){sn_max(start, earlier), (sn_mouth)named});
}

static bool is_silent(const char *label)
{
    return *label == '\0' || sn_word_index(SILENT_LABELS, label) >= 0;
}

/* Kaldi marks a phone's place in its word, as in "AH0_B". */
static int arpabet_phone(const char *label)
{
    return sn_phone_named(label, strcspn(label, "_"));
}

bool sn_labels_are_phones(const sn_label_list *labels)
{
    int spoken = 0;
    int phones = 0;
    for (int i = 0; i < labels->count; i++) {
        if (!is_silent(labels->items[i].text)) {
            spoken++;
            phones += arpabet_phone(labels->items[i].text) >= 0;
        }
    }
    return spoken >= 2 && phones >= 0.9 * spoken;
}

/* `ipa` is NULL for ARPAbet. */
static bool add_phones(sn_draft *draft, const char *speaker, const sn_label *label,
                       const sn_table *ipa)
{
    SN_SCRATCH(scratch, draft->cx);
    sn_phone_list phones = {0};
    if (ipa && !is_silent(label->text)) {
        sn_phones_add_ipa(&scratch, &phones, ipa, label->text);
    } else if (sn_same_word(label->text, "spn")) {
        (void)SN_PUSH(&scratch, &phones, SN_PHONE_AH); /* a word that the aligner did not know */
    } else if (arpabet_phone(label->text) > 0) {
        (void)SN_PUSH(&scratch, &phones, (char)arpabet_phone(label->text));
    }
    const int count = phones.count > 0 ? phones.count : 1;
    for (int i = 0; i < count && !sn_failed(draft->cx); i++) {
        const sn_phone_span sound = {sn_mix(label->start, label->end, (double)i / count),
                                     sn_mix(label->start, label->end, (i + 1.0) / count),
                                     phones.count > 0 ? (sn_phone)phones.items[i] : SN_PHONE_REST,
                                     0};
        add_sound(draft, sn_line_place(label->line).text, speaker, sound);
    }
    return !sn_failed(draft->cx);
}

bool sn_draft_add_labels(sn_draft *draft, const char *speaker, const sn_label_list *labels,
                         bool as_phones)
{
    SN_SCRATCH(scratch, draft->cx);
    const bool in_ipa = as_phones && !sn_labels_are_phones(labels);
    const sn_table ipa = in_ipa ? sn_table_load(&scratch, "speech/ipa.txt") : (sn_table){0};
    for (int i = 0; i < labels->count && !sn_failed(draft->cx); i++) {
        const sn_label *label = &labels->items[i];
        if (as_phones) {
            add_phones(draft, speaker, label, in_ipa ? &ipa : NULL);
            continue;
        }
        const sn_passage passage = {is_silent(label->text) ? "" : label->text, label->start,
                                    label->end, .tight = true, .line = label->line};
        sn_draft_add_passage(draft, sn_line_place(label->line).text, speaker, passage);
    }
    return !sn_failed(draft->cx);
}

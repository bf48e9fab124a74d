/* The JSON of Whisper and its relatives, and Rhubarb's. Their many other members are ignored. */
#include <string.h>

#include "formats/json/json.h"
#include "formats/speech/draft.h"

enum {
    MOST_ITEMS = 4 * SN_MAX_WORDS
};

typedef struct span {
    double start, end; /* NaN when not given */
} span;

static sn_json member(sn_json object, const char *key)
{
    return cJSON_IsObject(object.node) ? sn_json_get(object, key)
                                       : (sn_json){.document = object.document};
}

static sn_json either(sn_json object, const char *key, const char *other_key)
{
    const sn_json first = member(object, key);
    return sn_json_has(first) ? first : member(object, other_key);
}

static double time_of(sn_json json)
{
    return sn_json_has(json) ? sn_json_number(json, NAN) : NAN;
}

static span span_of(sn_json item)
{
    const sn_json offsets = member(item, "offsets");
    const sn_json pair = member(item, "timestamp");
    if (sn_json_has(offsets)) {
        return (span){time_of(member(offsets, "from")) / 1000,
                      time_of(member(offsets, "to")) / 1000};
    }
    if (cJSON_IsArray(pair.node) && cJSON_GetArraySize(pair.node) == 2) {
        const sn_json first = sn_json_first(pair);
        const sn_json second = sn_json_next(first);
        return (span){time_of(first), time_of(cJSON_IsNull(second.node) ? first : second)};
    }
    return (span){time_of(member(item, "start")), time_of(member(item, "end"))};
}

static bool is_timed(span times)
{
    return !isnan(times.start) && !isnan(times.end);
}

/* Borrowed from the tree. */
static const char *words_of(sn_json item)
{
    const sn_json text = either(item, "word", "text");
    if (!cJSON_IsString(text.node)) {
        sn_json_fail(item, "this has no words; give it a \"text\" or a \"word\"");
        return "";
    }
    return text.node->valuestring;
}

static sn_phrase speaker_of(sn_json item, sn_phrase otherwise)
{
    const cJSON *speaker = member(item, "speaker").node;
    if (cJSON_IsNumber(speaker)) {
        return sn_phrase_of("%d", speaker->valueint);
    }
    return cJSON_IsString(speaker) ? sn_phrase_of("%s", speaker->valuestring) : otherwise;
}

/* A place is slow to find, so it is put into the message only once there is one. */
static bool placed(sn_draft *draft, sn_json item, bool added)
{
    draft->file = draft->transcript->file;
    return added || sn_fail_within(draft->cx, draft->file, sn_json_place(item).text);
}

static bool add_item(sn_draft *draft, sn_json item, sn_phrase speaker, sn_passage passage)
{
    if (sn_json_failed(item)) {
        return false;
    }
    draft->file = NULL;
    return placed(draft, item,
                  sn_draft_add_passage(draft, NULL, speaker_of(item, speaker).text, passage));
}

/* WhisperX gives figures no times; such a word takes the gap that its neighbours leave. */
static void read_word_list(sn_draft *draft, sn_json words, span around, sn_phrase speaker)
{
    double reached = isnan(around.start) ? 0 : around.start;
    sn_json next_timed = sn_json_first(words);
    sn_json_array(words, MOST_ITEMS);
    SN_JSON_EACH (word, words) {
        while (next_timed.node && !is_timed(span_of(next_timed))) {
            next_timed = sn_json_next(next_timed);
        }
        span times = span_of(word);
        const bool has_times = is_timed(times);
        if (has_times) {
            next_timed = sn_json_next(word);
        } else if (next_timed.node) {
            times.end = span_of(next_timed).start;
            times.start = sn_min(reached, times.end);
        } else if (!isnan(around.end)) {
            times = (span){reached, sn_max(around.end, reached)};
        } else {
            sn_json_fail(word, "this word has no times; give it a \"start\" and an \"end\"");
        }
        add_item(draft, word, speaker,
                 (sn_passage){words_of(word), times.start, times.end, .tight = has_times});
        reached = has_times ? times.end : reached;
    }
}

static bool is_punctuation(const char *token)
{
    return token[strspn(token, " .,;:!?\"'()-")] == '\0';
}

/* whisper.cpp's tokens are pieces of words, of which the first starts with a space. */
static void read_tokens(sn_draft *draft, sn_json tokens, sn_phrase speaker)
{
    sn_phrase text = {{0}};
    sn_passage word = {.text = text.text, .tight = true};
    sn_json first = tokens;
    SN_JSON_EACH (token, tokens) {
        const char *piece = words_of(token);
        const span times = span_of(token);
        if (strncmp(piece, "[_", 2) == 0 || strncmp(piece, "<|", 2) == 0 || !is_timed(times)) {
            continue;
        }
        const bool is_full = strlen(text.text) + strlen(piece) >= sizeof text.text;
        if (text.text[0] == '\0' || piece[0] == ' ' || is_full) {
            if (text.text[0]) {
                add_item(draft, first, speaker, word);
            }
            text = sn_phrase_of("%s", piece);
            word.start = times.start;
            word.end = times.end;
            first = token;
        } else {
            text = sn_phrase_of("%s%s", text.text, piece);
            word.end = is_punctuation(piece) ? word.end : times.end;
        }
    }
    if (text.text[0]) {
        add_item(draft, first, speaker, word);
    }
}

static void read_segment(sn_draft *draft, sn_json segment)
{
    const span times = span_of(segment);
    const sn_phrase speaker = speaker_of(segment, (sn_phrase){{0}});
    const sn_json words = member(segment, "words");
    const sn_json tokens = member(segment, "tokens");
    if (is_timed(times) && times.end < times.start) {
        add_item(draft, segment, speaker, (sn_passage){"", times.start, times.end, .tight = false});
    } else if (sn_json_array(words, MOST_ITEMS) > 0) {
        read_word_list(draft, words, times, speaker);
    } else if (cJSON_IsArray(tokens.node) && span_of(sn_json_first(tokens)).start >= 0) {
        read_tokens(draft, tokens, speaker);
    } else if (is_timed(times)) {
        add_item(draft, segment, speaker,
                 (sn_passage){words_of(segment), times.start, times.end,
                              .tight = sn_json_has(member(segment, "word"))});
    } else {
        sn_json_fail(segment, "this segment has no times; give it a \"start\" and an \"end\"");
    }
    if (times.end > draft->transcript->duration && times.end <= SN_MAX_SPEECH_SECONDS) {
        draft->transcript->duration = times.end;
    }
}

static void read_mouth_cues(sn_draft *draft, sn_json cues)
{
    sn_json_array(cues, MOST_ITEMS);
    SN_JSON_EACH (cue, cues) {
        const double start = sn_json_number(sn_json_require(sn_json_get(cue, "start")), 0);
        const double end = sn_json_number(sn_json_get(cue, "end"), start);
        const char *mouth = sn_json_name(sn_json_get(cue, "value"));
        if (!sn_json_failed(cue)) {
            draft->file = NULL;
            placed(draft, cue, sn_draft_add_cue(draft, NULL, start, end, mouth, false));
        }
    }
}

bool sn_transcript_json_read(sn_draft *draft, const char *text)
{
    SN_SCRATCH(scratch, draft->cx);
    const sn_json root = sn_json_parse(draft->cx, &scratch, text, draft->file, 1);
    if (!root.node) {
        return false;
    }
    const cJSON *language = member(member(root, "result"), "language").node;
    language = language ? language : member(root, "language").node;
    if (cJSON_IsString(language) && sn_word_index("auto unknown", language->valuestring) < 0 &&
        language->valuestring[0]) {
        draft->transcript->language = sn_copy_text(draft->cx, language->valuestring);
    }
    sn_json segments = cJSON_IsArray(root.node) ? root : either(root, "segments", "transcription");
    segments = sn_json_has(segments) ? segments : member(root, "chunks");
    const sn_json words = either(root, "words", "word_segments");
    const bool segments_have_words = sn_json_array(segments, MOST_ITEMS) > 0 &&
                                     sn_json_has(member(sn_json_first(segments), "words"));
    if (sn_json_has(member(root, "mouthCues"))) {
        read_mouth_cues(draft, member(root, "mouthCues"));
    } else if (!segments_have_words && sn_json_array(words, MOST_ITEMS) > 0) {
        read_word_list(draft, words, (span){NAN, NAN}, (sn_phrase){{0}});
    } else if (sn_json_has(segments)) {
        SN_JSON_EACH (segment, segments) {
            read_segment(draft, segment);
        }
    } else if (cJSON_IsString(member(root, "text").node)) {
        draft->transcript->timed = false;
        add_item(draft, root, (sn_phrase){{0}}, (sn_passage){.text = words_of(root)});
    } else {
        sn_fail(
            draft->cx, draft->file, NULL,
            "this JSON has no \"segments\", \"words\", \"transcription\" or \"mouthCues\"; give "
            "a transcript from Whisper, whisper.cpp or WhisperX, or Rhubarb's cues");
    }
    return !sn_failed(draft->cx);
}

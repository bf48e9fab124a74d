/* Tells a transcript's format from its content, and finishes what its reader has drafted. */
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/hash.h"
#include "formats/file_kind.h"
#include "formats/speech/draft.h"

enum {
    HEADER_LINES = 200,   /* within which subtitles have their first times */
    BYTES_TO_A_STRAY = 32 /* damaged text has fewer control bytes; packed sound has one in nine */
};

sn_transcript_options sn_transcript_defaults(void)
{
    return (sn_transcript_options){.dat_rate = SN_DAT_RATE};
}

bool sn_transcript_is_likely(const uint8_t *start, size_t size)
{
    const sn_file_kind *kind = sn_file_kind_of((sn_bytes){(uint8_t *)start, size});
    if (kind) {
        return kind->family != SN_FILE_SOUND;
    }
    const size_t step = sn_looks_like_utf16(start, size) ? 2 : 1;
    size_t controls = 0;
    for (size_t i = 0; i + step <= size; i += step) {
        const bool is_low = step == 1 || start[i] == 0 || start[i + 1] == 0;
        const uint8_t low = step == 1 ? start[i] : start[i] | start[i + 1];
        /* A zero byte may be half of a letter in a marked UTF-16 file. */
        const bool is_marked = step == 2 && start[0] >= 0xFE;
        controls += is_low && low < ' ' && !sn_is_space((char)low) && !(is_marked && low != 0);
    }
    const bool may_be_mpeg = step == 1 && size > 0 && start[0] == 0xFF;
    return controls <= (may_be_mpeg ? 0 : size / BYTES_TO_A_STRAY);
}

static bool split_lines(sn_context *cx, char *text, sn_line_list *lines)
{
    while (*text) {
        char *end = text + strcspn(text, "\r\n");
        const int skipped = (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
        *end = '\0';
        if (!SN_PUSH(cx, lines, text)) {
            return false;
        }
        text = end + skipped;
    }
    return true;
}

static bool has_subtitle_times(const sn_line_list *lines)
{
    for (int i = 0; i < lines->count && i < HEADER_LINES; i++) {
        const char *line = sn_skip_spaces(lines->items[i]);
        if (strstr(line, "-->") && strchr(line, ':') && sn_is_digit(line[line[0] == '['])) {
            return true;
        }
    }
    return false;
}

static bool read_plain(sn_draft *draft, const sn_line_list *lines)
{
    draft->transcript->timed = false;
    for (int i = 0; i < lines->count && !sn_failed(draft->cx); i++) {
        sn_draft_add_passage(draft, NULL, NULL, (sn_passage){lines->items[i], .line = i + 1});
    }
    return !sn_failed(draft->cx);
}

static bool read_any(sn_draft *draft, char *text)
{
    const char *first = sn_skip_spaces(text);
    const char second = *first ? *sn_skip_spaces(first + 1) : *first;
    if ((*first == '{' && strchr("\"}", second)) || (*first == '[' && strchr("{]", second))) {
        return sn_transcript_json_read(draft, text);
    }
    if (sn_starts_with_word(first, "<?xml") || sn_starts_with_word(first, "<rhubarbResult")) {
        return sn_cue_xml_read(draft, first);
    }
    if (strcasestr(sn_phrase_of("%.40s", first).text, "\"ooTextFile")) {
        return sn_textgrid_read(draft, text);
    }
    SN_SCRATCH(scratch, draft->cx);
    sn_line_list lines = {0};
    if (!split_lines(&scratch, text, &lines)) {
        return false;
    }
    if (sn_starts_with_word(first, "WEBVTT") || has_subtitle_times(&lines)) {
        return sn_subtitles_read(draft, &lines);
    }
    if (sn_starts_with_word(first, "MohoSwitch")) {
        return sn_moho_read(draft, &lines);
    }
    if (!sn_table_order_columns(&scratch, &lines)) {
        return false;
    }
    return sn_is_timed_table(&lines) ? sn_timed_table_read(draft, &lines)
                                     : read_plain(draft, &lines);
}

/* Says who speaks in the file, if a choice among them is missing or wrong. */
static bool check_speaker(sn_draft *draft)
{
    const char *wanted = draft->options->speaker;
    sn_phrase names = {{0}};
    int named = 0;
    bool found = false;
    for (int i = 0; i < draft->speakers.count; i++) {
        const char *name = draft->speakers.items[i].name;
        found = found || (wanted && sn_same_word(name, wanted));
        if (*name) {
            names = sn_phrase_of("%s%s%s", names.text, named++ > 0 ? ", " : "", name);
        }
    }
    if (!wanted && named > 1) {
        sn_warn(draft->cx, draft->file, NULL,
                "one mouth says the words of %d speakers (%s); pick one with --speaker", named,
                names.text);
    }
    draft->transcript->partial = wanted != NULL;
    return !wanted || found ||
           sn_fail(draft->cx, draft->file, NULL, "there is no speaker \"%s\"; %s%s", wanted,
                   named > 0 ? "choose from " : "this file names none, so leave out --speaker",
                   names.text);
}

static int by_time(const void *left, const void *right, void *passages)
{
    const int i = *(const int *)left;
    const int j = *(const int *)right;
    const double a = ((const sn_passage *)passages)[i].start;
    const double b = ((const sn_passage *)passages)[j].start;
    return a != b ? (a > b) - (a < b) : i - j;
}

/* Each speaker's are in order already, and must stay so when two start together. */
static sn_passage *sorted_passages(sn_context *cx, const sn_passage_list *passages)
{
    SN_SCRATCH(scratch, cx);
    int *order = SN_NEW(&scratch, int, passages->count);
    sn_passage *sorted = SN_NEW(cx, sn_passage, passages->count);
    if (!order || !sorted) {
        return NULL;
    }
    for (int i = 0; i < passages->count; i++) {
        order[i] = i;
    }
    qsort_r(order, (size_t)passages->count, sizeof *order, by_time, passages->items);
    for (int i = 0; i < passages->count; i++) {
        sorted[i] = passages->items[order[i]];
    }
    return sorted;
}

static int by_sound_time(const void *left, const void *right)
{
    const sn_phone_span *a = left;
    const sn_phone_span *b = right;
    if (a->start != b->start) {
        return a->start < b->start ? -1 : 1;
    }
    return a->end != b->end ? (a->end > b->end) - (a->end < b->end) : (int)a->phone - (int)b->phone;
}

static bool finish(sn_draft *draft)
{
    sn_transcript *text = draft->transcript;
    sn_phone_span *sounds = text->sounds = draft->sounds.items;
    text->sound_count = draft->sounds.count;
    if (text->sound_count > 1) {
        qsort(sounds, (size_t)text->sound_count, sizeof *sounds, by_sound_time);
    }
    for (int i = 1; i < text->sound_count; i++) {
        sounds[i - 1].end = sn_min(sounds[i - 1].end, sounds[i].start);
    }
    text->cues = (sn_mouth_cues){text->duration, draft->cues.count, draft->cues.items};
    text->passage_count = draft->passages.count;
    text->passages = sorted_passages(draft->cx, &draft->passages);
    return text->passages != NULL;
}

static bool check_kind(sn_context *cx, sn_bytes bytes, const char *file)
{
    const sn_file_kind *kind = sn_file_kind_of(bytes);
    if (kind && kind->family == SN_FILE_SOUND) {
        return sn_fail(cx, file, NULL,
                       "this is %s, not a transcript; name the recording first, and its words "
                       "after -d",
                       kind->name);
    }
    return sn_check_file_kind(cx, bytes, file, "a transcript",
                              SN_FILE_WORDS | SN_FILE_JSON | SN_FILE_TEXT | SN_FILE_EMPTY);
}

sn_transcript *sn_transcript_parse(sn_context *cx, const uint8_t *data, size_t size,
                                   const char *file, const sn_transcript_options *options)
{
    const sn_bytes bytes = {(uint8_t *)data, size};
    if (!check_kind(cx, bytes, file)) {
        return NULL;
    }
    if (size > SN_MAX_TRANSCRIPT_BYTES) {
        sn_fail(cx, file, NULL, "larger than the limit of %d MB for a transcript; split it",
                SN_MAX_TRANSCRIPT_BYTES >> 20);
        return NULL;
    }
    SN_SCRATCH(scratch, cx);
    const sn_transcript_options usual = sn_transcript_defaults();
    sn_draft draft = {.cx = cx,
                      .file = sn_copy_text(cx, file),
                      .options = options ? options : &usual,
                      .transcript = SN_NEW(cx, sn_transcript, 1)};
    char *text = sn_decode_prose(&scratch, bytes, file);
    if (sn_failed(cx)) {
        return NULL;
    }
    *draft.transcript = (sn_transcript){
        .file = draft.file, .timed = true, .source = {.path = draft.file, .role = "transcript"}};
    sn_sha256(data, size, draft.transcript->source.sha256);
    return read_any(&draft, text) && check_speaker(&draft) && finish(&draft) ? draft.transcript
                                                                             : NULL;
}

sn_transcript *sn_transcript_read(sn_context *cx, const char *path,
                                  const sn_transcript_options *options)
{
    SN_SCRATCH(scratch, cx);
    const sn_bytes bytes = sn_read_file(&scratch, path);
    return bytes.data
               ? sn_transcript_parse(cx, bytes.data, bytes.size, sn_input_name(path), options)
               : NULL;
}

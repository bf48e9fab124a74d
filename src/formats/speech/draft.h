/* A transcript while it is read: what every format's reader adds to, and the readers. */
#ifndef SN_FORMATS_SPEECH_DRAFT_H
#define SN_FORMATS_SPEECH_DRAFT_H

#include "animate/speech/phones.h"
#include "base/text.h"

typedef struct sn_draft_speaker {
    const char *name;                /* empty for words that name none */
    double last_passage, last_sound; /* their starts */
} sn_draft_speaker;

typedef struct sn_draft {
    sn_context *cx;
    const char *file;
    const sn_transcript_options *options;
    sn_transcript *transcript;
    sn_passage_list passages;
    sn_sound_list sounds;
    SN_LIST(sn_mouth_cue) cues;
    SN_LIST(sn_draft_speaker) speakers;
} sn_draft;

/* These refuse times that run backwards, and pass over other speakers. `speaker` may be NULL, and
 * `place` is for messages. The passage's text is copied. */
bool sn_draft_add_passage(sn_draft *draft, const char *place, const char *speaker,
                          sn_passage passage);
bool sn_draft_add_cue(sn_draft *draft, const char *place, double start, double end,
                      const char *mouth, bool preston_blair);

/* An interval of a TextGrid's tier or of a table. */
typedef struct sn_label {
    double start, end;
    const char *text;
    int line;
} sn_label;

typedef SN_LIST(sn_label) sn_label_list;

/* Whether they are ARPAbet phones. */
bool sn_labels_are_phones(const sn_label_list *labels);

/* As words, or as phones in ARPAbet or IPA. */
bool sn_draft_add_labels(sn_draft *draft, const char *speaker, const sn_label_list *labels,
                         bool as_phones);

/* The file's lines, without their ends. The readers may write in them. */
typedef SN_LIST(char *) sn_line_list;

enum {
    SN_TABLE_HEADER_ROWS = 4 /* that may stand above a table */
};

/* If a heading names the columns, rewrites each row as a start, an end and words, between tabs. */
bool sn_table_order_columns(sn_context *cx, sn_line_list *lines);

bool sn_subtitles_read(sn_draft *draft, const sn_line_list *lines);
bool sn_timed_table_read(sn_draft *draft, const sn_line_list *lines);
bool sn_is_timed_table(const sn_line_list *lines);
bool sn_moho_read(sn_draft *draft, const sn_line_list *lines);
bool sn_textgrid_read(sn_draft *draft, const char *text);
bool sn_transcript_json_read(sn_draft *draft, const char *text);
bool sn_cue_xml_read(sn_draft *draft, const char *text);

static inline sn_phrase sn_line_place(int line)
{
    return sn_phrase_of("%d", line);
}

/* Cuts the blanks off both ends. */
char *sn_trim_in_place(char *text);

#endif

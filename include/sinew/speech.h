/* Lip sync: from a recording, its text, or both, to a mouth.
 *
 *     sn_voice *voice = sn_voice_read(cx, "line.wav");
 *     sn_transcript *text = sn_transcript_read(cx, "line.txt", NULL);
 *     sn_speech *speech = sn_speech_find(cx, voice, text, &listening);
 *     sn_motion *talk = sn_lipsync_motion(cx, speech, &shaping);
 *
 * Times are seconds. A NULL or "-" path is standard input. Only programs that read or make a voice,
 * or call sn_speech_find(), link FFmpeg and PocketSphinx, whose logs are then silenced. */
#ifndef SINEW_SPEECH_H
#define SINEW_SPEECH_H

#include <stdint.h>
#include <stdio.h>

#include "sinew/motion.h"
#include "sinew/report.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    SN_VOICE_RATE = 16000, /* samples a second */
    SN_MAX_SPEECH_SECONDS = 12 * 3600,
    SN_MAX_TRANSCRIPT_BYTES = 128 << 20,
    SN_DAT_RATE = 24, /* the usual frames a second of a DAT file */
    SN_MAX_WORDS = 500000,
};

/* ARPAbet. Other languages take the nearest. */
/* clang-format off */
typedef enum sn_phone {
    SN_PHONE_REST,
    SN_PHONE_AA, SN_PHONE_AE, SN_PHONE_AH, SN_PHONE_AO, SN_PHONE_AW, SN_PHONE_AY, SN_PHONE_EH,
    SN_PHONE_ER, SN_PHONE_EY, SN_PHONE_IH, SN_PHONE_IY, SN_PHONE_OW, SN_PHONE_OY, SN_PHONE_UH,
    SN_PHONE_UW,
    SN_PHONE_B, SN_PHONE_M, SN_PHONE_P,
    SN_PHONE_CH, SN_PHONE_D, SN_PHONE_DH, SN_PHONE_F, SN_PHONE_G, SN_PHONE_HH, SN_PHONE_JH,
    SN_PHONE_K, SN_PHONE_L, SN_PHONE_N, SN_PHONE_NG, SN_PHONE_R, SN_PHONE_S, SN_PHONE_SH,
    SN_PHONE_T, SN_PHONE_TH, SN_PHONE_V, SN_PHONE_W, SN_PHONE_Y, SN_PHONE_Z, SN_PHONE_ZH,
    SN_PHONE_COUNT
} sn_phone;
/* clang-format on */

/* Mouth drawings. The first nine are Rhubarb's. */
typedef enum sn_mouth {
    SN_MOUTH_A,  /* pressed shut: m, b, p */
    SN_MOUTH_B,  /* teeth together */
    SN_MOUTH_C,  /* open */
    SN_MOUTH_D,  /* wide open; also called aa */
    SN_MOUTH_E,  /* slightly rounded; oh */
    SN_MOUTH_F,  /* puckered; ou */
    SN_MOUTH_G,  /* f, v */
    SN_MOUTH_H,  /* a long l */
    SN_MOUTH_X,  /* at rest */
    SN_MOUTH_T,  /* th */
    SN_MOUTH_IH, /* as in "bit" */
    SN_MOUTH_EE, /* as in "beat" */
    SN_MOUTH_COUNT
} sn_mouth;

/* Bit i stands for mouth i. */
typedef unsigned sn_mouth_set;

enum {
    SN_BASIC_MOUTHS = (1 << SN_MOUTH_G) - 1,
    SN_RHUBARB_MOUTHS = (1 << SN_MOUTH_T) - 1
};

/* "AA" and so on; "SIL" for the rest. */
const char *sn_phone_name(sn_phone phone);
const char *sn_mouth_name(sn_mouth mouth);

/* From a letter, a viseme, "rest", or with `preston_blair` one of that chart's names, in which "E"
 * is our C. Ignores case. -1 for any other name. */
int sn_mouth_named(const char *name, bool preston_blair);

typedef struct sn_phone_span {
    double start, end;
    sn_phone phone;
    double loudness; /* 1 for the speaker's strong vowels; 0 when there is no audio */
} sn_phone_span;

typedef struct sn_mouth_cue {
    double start; /* it holds until the next */
    sn_mouth mouth;
} sn_mouth_cue;

typedef struct sn_mouth_cues {
    double duration;
    int count;
    sn_mouth_cue *items; /* the first starts at 0 */
} sn_mouth_cues;

/* A word, a subtitle or a line of text. */
typedef struct sn_passage {
    const char *text;
    double start, end; /* 0 in a transcript without times */
    bool tight;        /* the speech fills this time; a subtitle may stay longer than its words */
    int line;          /* in the file, or 0 */
} sn_passage;

/* What was said. Each list is in order of time. */
typedef struct sn_transcript {
    const char *file;     /* for messages */
    const char *language; /* as the file names it, or NULL */
    bool timed;
    bool partial;    /* other speakers were left out, so the rest of the audio is not ours */
    double duration; /* at least the last end */
    int passage_count;
    sn_passage *passages;
    int sound_count; /* if the file has phones */
    sn_phone_span *sounds;
    sn_mouth_cues cues; /* if it is one of Rhubarb's */
    sn_source source;
} sn_transcript;

typedef struct sn_transcript_options {
    const char *speaker; /* whose words alone are kept; NULL for everyone's */
    double dat_rate;     /* a DAT file does not say */
} sn_transcript_options;

sn_transcript_options sn_transcript_defaults(void);

/* Whether a file that starts with these bytes is text, and so no recording. */
bool sn_transcript_is_likely(const uint8_t *start, size_t size);

/* Reads plain text, Whisper's, whisper.cpp's or WhisperX's JSON, SRT, WebVTT, a Praat TextGrid, a
 * table of start, end and label, or Rhubarb's cues, whichever the content is. `options` may be
 * NULL. */
sn_transcript *sn_transcript_read(sn_context *cx, const char *path,
                                  const sn_transcript_options *options);
sn_transcript *sn_transcript_parse(sn_context *cx, const uint8_t *data, size_t size,
                                   const char *file, const sn_transcript_options *options);

/* A recording, held in a temporary file as one channel at SN_VOICE_RATE. */
typedef struct sn_voice sn_voice;

/* Any audio or video that FFmpeg decodes, from a local file or a pipe. */
sn_voice *sn_voice_read(sn_context *cx, const char *path);
/* The same from a stream that can seek. `file` names it in messages. */
sn_voice *sn_voice_decode(sn_context *cx, FILE *stream, const char *file);
/* From samples at SN_VOICE_RATE, such as a synthesiser's. */
sn_voice *sn_voice_make(sn_context *cx, const int16_t *samples, size_t count);

typedef struct sn_listen_options {
    const char *model;    /* the folder of PocketSphinx's English model; NULL for the system's */
    const char *language; /* a code such as "de"; NULL for the transcript's, or English */
    bool phonetic;        /* hear sounds, not words: faster, rougher, and for any language */
    bool trust_text;      /* never recognise, and rest outside the transcript's times */
    bool without_espeak;  /* do not use eSpeak NG even if it is installed */
    /* Or NULL. Called with seconds of audio, by one thread at a time. */
    void (*progress)(void *user, double done, double total);
    void *user;
} sn_listen_options;

sn_listen_options sn_listen_defaults(void);

/* A stretch in which the audio does not say what the text does. */
typedef struct sn_mismatch {
    double start, end;
    const char *written, *heard; /* either may be empty */
} sn_mismatch;

/* What was said and when. */
typedef struct sn_speech {
    const char *method; /* "aligned", "recognised", "phonetic", "timed", "phones" or "cues" */
    double duration;
    int sound_count;
    sn_phone_span *sounds; /* in order and apart; between them is silence */
    int word_count;
    sn_passage *words;
    int mismatch_count;
    sn_mismatch *mismatches;
    sn_mouth_cues cues; /* those of the transcript, if it had any */
    sn_sources sources;
} sn_speech;

/* Either of `voice` and `text` may be NULL, but a text alone needs times. Warns of silence and of
 * each mismatch. Long audio is spread over cx->threads. */
sn_speech *sn_speech_find(sn_context *cx, const sn_voice *voice, const sn_transcript *text,
                          const sn_listen_options *options);

typedef struct sn_lipsync_options {
    double rate;       /* frames a second at which it will be shown */
    double lead;       /* how long the mouth moves before the sound */
    double gain;       /* scales the opening */
    double start, end; /* the part of the speech to use; `start` becomes 0. `end` may be infinite */
    double min_hold;   /* of a cue or a drawing */
    sn_mouth_set mouths; /* that cues and drawings may use */
    bool on_frames;      /* cues change only at frames */
    /* A motion also steps the control "mouth" through these values, one for each of `mouths`. */
    bool drawings;
    double drawing_values[SN_MOUTH_COUNT];
    double nods, brows; /* 0..1: how far stressed words move the head and the brows */
} sn_lipsync_options;

sn_lipsync_options sn_lipsync_defaults(void);

/* Keys aa, ih, ou, ee, oh and speech, for any rig. */
sn_motion *sn_lipsync_motion(sn_context *cx, const sn_speech *speech,
                             const sn_lipsync_options *options);

/* No items on failure. */
sn_mouth_cues sn_lipsync_cues(sn_context *cx, const sn_speech *speech,
                              const sn_lipsync_options *options);

/* Adds the gates "closures_shut" and "silence_closed", judged on the frames of a motion or, if that
 * is NULL, of the cues; and lists the closures, words and mismatches. */
bool sn_lipsync_check(sn_context *cx, const sn_speech *speech, const sn_lipsync_options *options,
                      const sn_motion *motion, const sn_mouth_cues *cues, sn_report *report);

typedef enum sn_cue_format {
    SN_CUES_TSV,
    SN_CUES_XML,
    SN_CUES_JSON,
    SN_CUES_DAT, /* Moho and OpenToonz */
} sn_cue_format;

typedef struct sn_cue_style {
    sn_cue_format format;
    const char *sound_file; /* for XML and JSON */
    sn_mouth rest;          /* that ends TSV and DAT */
    double dat_rate;
    bool preston_blair; /* DAT names the mouths as that chart does */
} sn_cue_style;

/* Writes cues as Rhubarb Lip Sync does. */
void sn_mouth_cues_write(FILE *stream, const sn_mouth_cues *cues, const sn_cue_style *style);

#ifdef __cplusplus
}
#endif

#endif

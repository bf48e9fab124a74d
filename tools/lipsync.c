/* lipsync: a mouth for a recording, timed words, or both. */
#include <stdlib.h>

#include "base/file.h"
#include "formats/file_kind.h"
#include "lipsync/console.h"
#include "lipsync/mouths.h"
#include "sinew/formats.h"
#include "sinew/limits.h"

#define CUE_FORMATS "tsv xml json dat" /* in the order of sn_cue_format */

enum {
    PEEKED_BYTES = 1024,
    RECOGNIZER_PHONETIC = 1
};

typedef struct settings {
    const char *dialog;
    int recognizer;
    sn_transcript_options reading;
    sn_listen_options listening;
    sn_lipsync_options shaping; /* `rate` and `min_hold` are NaN when not given */
    const char *extended_shapes;
    text_list mouth_shapes;
    bool preston_blair;
    console console;
} settings;

/* An sn_cue_format, or -1 for a motion. */
static int chosen_format(const command *self)
{
    if (self->format) {
        return sn_word_index(CUE_FORMATS, self->format);
    }
    if (self->out && sn_same_word(sn_extension(self->out), "txt")) {
        return SN_CUES_TSV;
    }
    const int by_name = self->out ? sn_word_index(CUE_FORMATS, sn_extension(self->out)) : -1;
    return by_name == SN_CUES_JSON ? -1 : by_name;
}

static bool check_options(command *self, int format)
{
    settings *asked = self->settings;
    sn_lipsync_options *shaping = &asked->shaping;
    if (shaping->end <= shaping->start) {
        return command_refuse(self, "--end must come after --start");
    }
    if (asked->dialog && sn_is_standard_stream(asked->dialog) && !command_input(self, 0)) {
        return command_refuse(self, "the audio and -d cannot both be standard input");
    }
    if (format >= 0 && (asked->mouth_shapes.count > 0 || shaping->nods > 0 || shaping->brows > 0)) {
        return command_refuse(self, "--mouth-shapes, --nods and --brows need a motion, not cues");
    }
    if (!self->format && self->out &&
        sn_word_index("png gif webp svg mp4 webm mov wav", sn_extension(self->out)) >= 0) {
        return command_refuse(self, "this writes a motion or cues; render-skin makes the video");
    }
    asked->listening.phonetic = asked->recognizer == RECOGNIZER_PHONETIC;
    shaping->on_frames = format == SN_CUES_DAT;
    if (format == SN_CUES_DAT || isnan(shaping->rate)) {
        shaping->rate =
            format == SN_CUES_DAT ? asked->reading.dat_rate : sn_lipsync_defaults().rate;
    }
    return asked->mouth_shapes.count > 0
               ? read_mouth_shapes(self, &asked->mouth_shapes, shaping)
               : read_extended_shapes(self, asked->extended_shapes, shaping);
}

/* The input is a recording or a transcript, whichever its content is. */
static sn_speech *find_speech(command *self)
{
    const settings *asked = self->settings;
    const char *name = sn_input_name(command_input(self, 0));
    FILE *stream = sn_open_seekable(self->cx, command_input(self, 0));
    if (!stream) {
        return NULL;
    }
    uint8_t start[PEEKED_BYTES];
    const size_t size = fread(start, 1, sizeof start, stream);
    rewind(stream);
    const int words = SN_FILE_WORDS | SN_FILE_TEXT | SN_FILE_JSON;
    if (!sn_check_file_kind(self->cx, (sn_bytes){start, size}, name, "a recording or timed words",
                            SN_FILE_SOUND | words)) {
        return NULL;
    }
    const sn_voice *voice = NULL;
    const sn_transcript *text = NULL;
    if (!sn_transcript_is_likely(start, size)) {
        text = asked->dialog ? sn_transcript_read(self->cx, asked->dialog, &asked->reading) : NULL;
        voice = sn_failed(self->cx) ? NULL : sn_voice_decode(self->cx, stream, name);
    } else if (asked->dialog) {
        sn_fail(self->cx, name, NULL,
                "this is text, with no audio; name the recording first, and its words after -d");
    } else {
        const sn_bytes bytes = sn_read_stream(self->cx, stream, name);
        text = bytes.data
                   ? sn_transcript_parse(self->cx, bytes.data, bytes.size, name, &asked->reading)
                   : NULL;
    }
    if (!text && asked->reading.speaker) {
        command_refuse(self, "--speaker needs a transcript that names the speakers");
    }
    return sn_failed(self->cx) ? NULL : sn_speech_find(self->cx, voice, text, &asked->listening);
}

static bool write_motion(command *self, const sn_speech *speech)
{
    const sn_lipsync_options *shaping = &((const settings *)self->settings)->shaping;
    const sn_motion *motion = sn_lipsync_motion(self->cx, speech, shaping);
    FILE *stream = motion && sn_lipsync_check(self->cx, speech, shaping, motion, NULL, self->report)
                       ? command_open_output(self)
                       : NULL;
    return stream && sn_motion_write(self->cx, stream, motion);
}

static bool write_cues(command *self, const sn_speech *speech, sn_cue_format format)
{
    const settings *asked = self->settings;
    const sn_lipsync_options *shaping = &asked->shaping;
    const sn_mouth_cues cues = sn_lipsync_cues(self->cx, speech, shaping);
    FILE *stream =
        cues.items && sn_lipsync_check(self->cx, speech, shaping, NULL, &cues, self->report)
            ? command_open_output(self)
            : NULL;
    if (!stream) {
        return false;
    }
    /* Rhubarb gives the whole path, and plug-ins load the sound by it. */
    const char *input = command_input(self, 0);
    char *whole_path = input && sn_is_regular_file(input) ? realpath(input, NULL) : NULL;
    const sn_cue_style style = {
        .format = format,
        .sound_file = whole_path ? whole_path : sn_input_name(input),
        .rest = shaping->mouths >> SN_MOUTH_X & 1 ? SN_MOUTH_X : SN_MOUTH_A,
        .dat_rate = asked->reading.dat_rate,
        .preston_blair = asked->preston_blair,
    };
    sn_mouth_cues_write(stream, &cues, &style);
    free(whole_path);
    return true;
}

static bool run(command *self)
{
    settings *asked = self->settings;
    const int format = chosen_format(self);
    if (!check_options(self, format) ||
        !console_begin(&asked->console, sn_input_name(command_input(self, 0)))) {
        return false;
    }
    const sn_speech *speech = find_speech(self);
    if (!speech) {
        return false;
    }
    self->sources = speech->sources;
    console_say(&asked->console, LOG_INFO,
                sn_phrase_of("%s: %d words and %d sounds in %.2f s", speech->method,
                             speech->word_count, speech->sound_count, speech->duration)
                    .text);
    if (isnan(asked->shaping.min_hold)) {
        asked->shaping.min_hold = speech->cues.count > 0 ? 0 : sn_lipsync_defaults().min_hold;
    }
    return format < 0 ? write_motion(self, speech)
                      : write_cues(self, speech, (sn_cue_format)format);
}

static void say(const command *self, command_message kind, const char *text)
{
    static const log_level LEVELS[] = {[COMMAND_WARNING] = LOG_WARN,
                                       [COMMAND_FAILED_GATE] = LOG_ERROR,
                                       [COMMAND_ERROR] = LOG_FATAL};
    console_say(&((settings *)self->settings)->console, LEVELS[kind], text);
}

int main(int argc, char **argv)
{
    static const option_alias ALIASES[] = {{"-d", "--dialogFile"},
                                           {"-r", "--recognizer"},
                                           {"-q", "--quiet"},
                                           {"--output", "--out"},
                                           {"--exportFormat", "--format"}};
    settings asked = {.reading = sn_transcript_defaults(),
                      .listening = sn_listen_defaults(),
                      .shaping = sn_lipsync_defaults(),
                      .extended_shapes = "GHX",
                      .console = {.console_level = LOG_WARN, .file_level = LOG_DEBUG}};
    sn_listen_options *listening = &asked.listening;
    sn_lipsync_options *shaping = &asked.shaping;
    console *messages = &asked.console;
    shaping->rate = shaping->min_hold = NAN;
    listening->progress = console_progress;
    listening->user = messages;
    const option options[] = {
        {"--dialogFile", "FILE", "what the audio says: plain text, or timed words",
         .text = &asked.dialog},
        {"--recognizer", "pocketSphinx|phonetic",
         "hear English words (default), or sounds of any language", .choice = &asked.recognizer},
        {"--language", "CODE", "of the words, such as de (the transcript's, or English)",
         .text = &listening->language},
        {"--speaker", "NAME", "say only this speaker's words", .text = &asked.reading.speaker},
        {"--trust-text", NULL, "never recognise, and rest outside the transcript's times",
         .flag = &listening->trust_text},
        {"--no-espeak", NULL, "do not ask eSpeak NG for pronunciations",
         .flag = &listening->without_espeak},
        {"--model", "FOLDER", "PocketSphinx's English model (the system's)",
         .text = &listening->model},
        {"--fps", "N", "frames a second, for the motion and the gates (30)",
         .number = &shaping->rate, .min = 1, .max = SN_MAX_FRAME_RATE},
        {"--start", "SECONDS", "leave out what comes before; this becomes time 0",
         .number = &shaping->start, .max = SN_MAX_SPEECH_SECONDS},
        {"--end", "SECONDS", "leave out what comes after", .number = &shaping->end,
         .max = SN_MAX_SPEECH_SECONDS},
        {"--gain", "FACTOR", "scale the mouth's opening (1)", .number = &shaping->gain, .max = 4},
        {"--lead", "SECONDS", "move the mouth this long before the sound (0.05)",
         .number = &shaping->lead, .min = -1, .max = 1},
        {"--nods", "AMOUNT", "nod on stressed words, 0 to 1 (0)", .number = &shaping->nods,
         .max = 1},
        {"--brows", "AMOUNT", "lift the brows on stressed words, 0 to 1 (0)",
         .number = &shaping->brows, .max = 1},
        {"--mouth-shapes", "LIST", "also step the control \"mouth\", as in rest=0,aa=1,oh=2",
         .texts = &asked.mouth_shapes},
        {"--min-hold", "SECONDS", "the shortest cue or drawing (0.05)",
         .number = &shaping->min_hold, .max = 2},
        {"--extendedShapes", "LETTERS", "cues beyond A to F; T adds a th (GHX)",
         .text = &asked.extended_shapes, .may_be_empty = true},
        {"--datFrameRate", "N", "frames a second in a dat file (24)",
         .number = &asked.reading.dat_rate, .min = 1, .max = SN_MAX_FRAME_RATE},
        {"--datUsePrestonBlair", NULL, "name a dat file's shapes MBP, AI, O and so on",
         .flag = &asked.preston_blair},
        {"--quiet", NULL, "print errors only", .flag = &messages->quiet},
        {"--machineReadable", NULL, "print progress and messages as lines of JSON",
         .flag = &messages->machine_readable},
        {"--consoleLevel", CONSOLE_LEVELS, "the least that is printed (warn)",
         .choice = &messages->console_level},
        {"--logFile", "FILE", "write the messages here too", .text = &messages->log_path},
        {"--logLevel", CONSOLE_LEVELS, "the least that is logged (debug)",
         .choice = &messages->file_level},
    };
    command self = {
        .name = "lipsync",
        .usage = "[AUDIO|TRANSCRIPT]",
        .summary = "Makes a mouth talk, from a recording, timed words or both.\n"
                   "The result is a motion for any rig, or with -f the cues of Rhubarb Lip Sync, "
                   "whose flags work too.",
        .example = "lipsync line.wav -d line.txt -o talk.json",
        .guides = "lipsync.md",
        .options = options,
        .option_count = SN_COUNT(options),
        .aliases = ALIASES,
        .alias_count = SN_COUNT(ALIASES),
        .max_inputs = 1,
        .formats = "motion|tsv|xml|json|dat",
        .run = run,
        .say = say,
        .settings = &asked,
    };
    messages->command = &self;
    const int code = command_main(&self, argc, argv);
    console_end(messages, code != 1 && self.report != NULL);
    return code;
}

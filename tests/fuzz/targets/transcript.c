/* Transcripts: plain text, Whisper's JSON, SRT, WebVTT, TextGrid, tables and Rhubarb's cues. */
#include "fuzz/trial.h"
#include "sinew/speech.h"

enum {
    LONGEST_SECONDS = 20
};

static bool is_in_order(const sn_transcript *text)
{
    double latest = 0;
    for (int i = 0; i < text->passage_count; i++) {
        const sn_passage *passage = &text->passages[i];
        if (!(passage->start >= latest && passage->end >= passage->start &&
              passage->end <= text->duration)) {
            return false;
        }
        latest = passage->start;
    }
    return text->duration <= SN_MAX_SPEECH_SECONDS;
}

static bool shape_mouth(sn_context *cx, const sn_transcript *text)
{
    const sn_listen_options listening = sn_listen_defaults();
    const sn_lipsync_options shaping = sn_lipsync_defaults();
    const sn_speech *speech = sn_speech_find(cx, NULL, text, &listening);
    return speech && sn_lipsync_motion(cx, speech, &shaping) &&
           sn_lipsync_cues(cx, speech, &shaping).items;
}

static bool run(fuzz_trial *trial)
{
    sn_transcript_options options = sn_transcript_defaults();
    options.speaker = fuzz_input_has(trial, "Ann") ? "Ann" : NULL;
    const sn_transcript *text =
        sn_transcript_parse(trial->cx, trial->input.data, trial->input.size, FUZZ_INPUT, &options);
    if (!text ||
        !fuzz_promise(trial, is_in_order(text), "passages are in order, within the whole")) {
        return false;
    }
    /* Words would need the pronouncing dictionary, which takes too long to load. */
    const bool has_sounds = text->sound_count > 0 || text->cues.count > 0;
    return !has_sounds || text->duration > LONGEST_SECONDS || shape_mouth(trial->cx, text);
}

const fuzz_target FUZZ_TRANSCRIPT = {"transcript", .run = run};

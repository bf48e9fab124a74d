/* The gates of lip sync, judged on the frames that will be shown, and its report. */
#include <string.h>

#include "animate/speech/beats.h"
#include "base/text.h"

/* The sum of the visemes' weights up to which a mouth reads as shut. */
static const double SHUT = 0.02;

typedef struct judge {
    const sn_lipsync_options *options;
    const sn_motion *motion;
    const sn_mouth_cues *cues;
    sn_beats beats;
    sn_report *report;
} judge;

static bool is_shut_drawing(const judge *self, double value)
{
    const sn_lipsync_options *options = self->options;
    const sn_mouth shut[] = {SN_MOUTH_A, SN_MOUTH_X};
    for (int i = 0; i < SN_COUNT(shut); i++) {
        if ((options->mouths >> shut[i] & 1) && options->drawing_values[shut[i]] == value) {
            return true;
        }
    }
    return false;
}

static double motion_opening(const judge *self, double time)
{
    double opening = 0;
    for (int i = 0; i < self->motion->track_count; i++) {
        const sn_track *track = &self->motion->tracks[i];
        double value = 0;
        sn_curve_sample(&track->value.curve, time, &value);
        if (SN_FIND(SN_VISEME_NAMES, SN_VISEME_COUNT, track->name) >= 0) {
            opening += value;
        } else if (strcmp(track->name, "mouth") == 0 && !is_shut_drawing(self, value)) {
            return 1;
        }
    }
    return opening;
}

static double cue_opening(const sn_mouth_cues *cues, double time)
{
    int first = 0;
    for (int end = cues->count; end - first > 1;) {
        const int middle = (first + end) / 2;
        if (cues->items[middle].start <= time + 1e-9) {
            first = middle;
        } else {
            end = middle;
        }
    }
    const sn_mouth mouth = cues->items[first].mouth;
    return mouth == SN_MOUTH_A || mouth == SN_MOUTH_X ? 0 : 1;
}

static double opening_at(const judge *self, int frame)
{
    const double time = frame / self->options->rate;
    return self->motion ? motion_opening(self, time) : cue_opening(self->cues, time);
}

static sn_phrase near_word(const sn_speech *speech, double time)
{
    int found = 0;
    while (found + 1 < speech->word_count && speech->words[found + 1].start <= time) {
        found++;
    }
    return speech->word_count > 0 ? sn_phrase_of("%.2f s into the speech, at \"%.40s\"", time,
                                                 speech->words[found].text)
                                  : sn_phrase_of("%.2f s into the speech", time);
}

static void add_gate(const judge *self, const sn_speech *speech, sn_gate gate)
{
    const sn_lipsync_options *options = self->options;
    const bool is_listed = !gate.passed && self->report->failure_count < SN_MAX_LISTED_FAILURES;
    const double time = gate.frame / options->rate + options->start + options->lead;
    const sn_phrase detail = is_listed ? near_word(speech, time) : (sn_phrase){{0}};
    gate.detail = is_listed ? detail.text : NULL;
    sn_report_add(self->report, &gate);
}

static void check_closure(const judge *self, const sn_speech *speech, sn_vec2 span,
                          sn_figure *listed)
{
    const double rate = self->options->rate;
    const int first = (int)sn_first_frame(span.x - 5e-4, rate);
    const int last = (int)sn_last_frame(span.y + 5e-4, rate);
    int best = (int)round((span.x + span.y) / 2 * rate);
    for (int frame = first; frame <= last; frame++) {
        best = opening_at(self, frame) < opening_at(self, best) ? frame : best;
    }
    sn_gate gate = sn_gate_at_most("closures_shut", opening_at(self, best), SHUT);
    gate.frame = best;
    gate.fix = first > last ? "it falls between two frames; raise --fps"
                            : "lower --min-hold, or give --mouth-shapes a shut drawing";
    add_gate(self, speech, gate);
    sn_figure *entry = sn_figure_group(listed, NULL);
    sn_figure_number(entry, "from", span.x);
    sn_figure_number(entry, "to", span.y);
    sn_figure_number(entry, "frame", best);
}

/* Returns how many frames are silent. */
static int check_rest(const judge *self, const sn_speech *speech, const sn_phone_span *rest)
{
    const double rate = self->options->rate;
    const double duration = self->beats.duration;
    const int first =
        (int)sn_first_frame(sn_clamp(rest->start + SN_SETTLING_TIME, 0, duration + 1), rate);
    const int last = (int)sn_last_frame(sn_clamp(rest->end - SN_OPENING_TIME, -1, duration), rate);
    if (last < first) {
        return 0;
    }
    int worst = first;
    for (int frame = first + 1; frame <= last; frame++) {
        worst = opening_at(self, frame) > opening_at(self, worst) ? frame : worst;
    }
    sn_gate gate = sn_gate_at_most("silence_closed", opening_at(self, worst), SHUT);
    gate.frame = worst;
    gate.fix = "lower --min-hold, or give --mouth-shapes a rest drawing";
    add_gate(self, speech, gate);
    return last - first + 1;
}

static void describe_span(sn_figure *entry, double start, double end)
{
    sn_figure_number(entry, "start", round(start * 1000) / 1000);
    sn_figure_number(entry, "end", round(end * 1000) / 1000);
}

static void describe_speech(const sn_speech *speech, sn_figure *measured)
{
    sn_figure *mismatches = sn_figure_list(measured, "mismatches");
    for (int i = 0; i < speech->mismatch_count; i++) {
        const sn_mismatch *mismatch = &speech->mismatches[i];
        sn_figure *entry = sn_figure_group(mismatches, NULL);
        describe_span(entry, mismatch->start, mismatch->end);
        sn_figure_text(entry, "written", mismatch->written);
        sn_figure_text(entry, "heard", mismatch->heard);
    }
    sn_figure *words = sn_figure_list(measured, "words");
    for (int i = 0; i < speech->word_count; i++) {
        sn_figure *entry = sn_figure_group(words, NULL);
        sn_figure_text(entry, "word", speech->words[i].text);
        describe_span(entry, speech->words[i].start, speech->words[i].end);
    }
}

/* With no closure or no silence there is nothing that could be open. */
static void pass_if_unused(sn_report *report, const char *name)
{
    if (!sn_report_find(report, name) && report->failure_count < SN_MAX_LISTED_FAILURES) {
        const sn_gate gate = sn_gate_at_most(name, 0, SHUT);
        sn_report_add(report, &gate);
    }
}

bool sn_lipsync_check(sn_context *cx, const sn_speech *speech, const sn_lipsync_options *options,
                      const sn_motion *motion, const sn_mouth_cues *cues, sn_report *report)
{
    SN_SCRATCH(scratch, cx);
    judge self = {.options = options, .motion = motion, .cues = cues, .report = report};
    if (!sn_beats_plan(&scratch, speech, options, &self.beats)) {
        return false;
    }
    sn_figure *measured = report->measured;
    sn_figure_text(measured, "method", speech->method);
    sn_figure_number(measured, "duration", self.beats.duration);
    sn_figure_number(measured, "frameRate", options->rate);
    sn_figure *closures = sn_figure_list(measured, "closures");
    int silent_frames = 0;
    for (int i = 0; i < self.beats.sounds.count; i++) {
        const sn_phone_span *sound = &self.beats.sounds.items[i];
        if (sn_beats_has_closure(&self.beats, sound)) {
            check_closure(&self, speech, sn_beats_span(&self.beats, sound), closures);
        } else if (sound->phone == SN_PHONE_REST) {
            silent_frames += check_rest(&self, speech, sound);
        }
    }
    pass_if_unused(report, "closures_shut");
    pass_if_unused(report, "silence_closed");
    sn_figure_number(measured, "silentFrames", silent_frames);
    describe_speech(speech, measured);
    return !sn_failed(cx);
}

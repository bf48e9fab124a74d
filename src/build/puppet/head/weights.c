/* Weights that the features of a face share. */
#include "base/text.h"
#include "build/puppet/head/head.h"

const char *sn_head_add_share(sn_head *head, const char *name, const char *const *controls,
                              int count)
{
    sn_assembly *assembly = head->assembly;
    sn_channel *terms = SN_NEW(head->cx, sn_channel, count);
    for (int i = 0; terms && i < count; i++) {
        terms[i] = sn_assembly_scaled(assembly,
                                      sn_assembly_control(assembly, controls[i], SN_SIDE_NONE), 1);
    }
    const char *sum_name = sn_format(head->cx, "%sSum", name);
    const char *share_name = sn_format(head->cx, "%sShare", name);
    if (sn_failed(head->cx)) {
        return name;
    }
    /* 1 / sum, to within half a per cent. */
    static const double SUMS[] = {1,   1.1,  1.25, 1.4, 1.6, 1.8, 2, 2.25,
                                  2.5, 2.75, 3,    3.5, 4,   4.5, 5};
    sn_vec2 keys[SN_COUNT(SUMS)];
    for (int i = 0; i < SN_COUNT(SUMS); i++) {
        keys[i] = (sn_vec2){SUMS[i], 1 / SUMS[i]};
    }
    const char *sum = sn_assembly_formula(assembly, sum_name, 0, count, terms, count);
    const sn_channel share = sn_assembly_by(assembly, sum, keys, SN_COUNT(keys));
    return sn_assembly_formula(assembly, share_name, 0, 1, &share, 1);
}

sn_channel sn_head_ramp(sn_head *head, const char *control, double from, double to)
{
    const sn_vec2 rising[] = {{from, 0}, {to, 1}};
    const sn_vec2 falling[] = {{to, 1}, {from, 0}};
    return sn_assembly_by(head->assembly, control, from < to ? rising : falling, 2);
}

static const char *mood_share(sn_head *head)
{
    if (!head->mood_share) {
        const char *names[SN_MOOD_COUNT];
        for (int i = 0; i < SN_MOOD_COUNT; i++) {
            names[i] = head->recipe->moods[i].name;
        }
        head->mood_share = sn_head_add_share(head, "mood", names, SN_MOOD_COUNT);
    }
    return head->mood_share;
}

sn_channel sn_head_mood_weight(sn_head *head, int mood, double from)
{
    const sn_channel strength = sn_head_ramp(head, head->recipe->moods[mood].name, from, 1);
    return sn_assembly_times(head->assembly, strength, mood_share(head));
}

/* It may fall just below 0, and so makes up for the error in the share. */
const char *sn_head_neutral(sn_head *head)
{
    if (!head->neutral) {
        const sn_channel taken = sn_assembly_scaled(head->assembly, mood_share(head), -1);
        const sn_channel terms[] = {sn_head_constant(head, 1),
                                    sn_assembly_times(head->assembly, taken, "moodSum")};
        head->neutral =
            sn_assembly_formula(head->assembly, "moodNeutral", -1, 1, terms, SN_COUNT(terms));
    }
    return head->neutral;
}

sn_channel sn_head_constant(sn_head *head, double value)
{
    return sn_assembly_by(head->assembly, NULL, &(sn_vec2){0, value}, 1);
}

sn_channel sn_head_dial(sn_head *head, const char *pattern, sn_side side, double factor)
{
    return sn_assembly_scaled(head->assembly, sn_assembly_control(head->assembly, pattern, side),
                              factor);
}

sn_channel sn_head_amplified(sn_head *head, sn_channel channel, double factor)
{
    channel.curve.values = SN_COPY(head->cx, double, channel.curve.values, channel.curve.key_count);
    for (int i = 0; channel.curve.values && i < channel.curve.key_count; i++) {
        channel.curve.values[i] *= factor;
    }
    return channel;
}

sn_channel sn_head_steps(sn_head *head, const char *control, const sn_vec2 *keys, int count)
{
    const sn_channel channel = sn_assembly_by(head->assembly, control, keys, count);
    for (int i = 0; !sn_failed(head->cx) && i < count; i++) {
        channel.curve.easings[i].shape = SN_EASE_STEPPED;
    }
    return channel;
}

void sn_selector_add(sn_head *head, sn_selector *selector, const char *control, double from,
                     sn_channel drawing)
{
    sn_assembly *assembly = head->assembly;
    const int rule = ++selector->rule_count;
    const sn_vec2 keys[] = {{from - 1, 0}, {from, 1}};
    const sn_channel step = sn_head_steps(head, control, keys, SN_COUNT(keys));
    const char *holds = sn_assembly_formula(
        assembly, sn_phrase_of("%sRule%d", selector->name, rule).text, 0, 1, &step, 1);
    if (selector->term_count > 0) {
        const char *before =
            sn_assembly_formula(assembly, sn_phrase_of("%sElse%d", selector->name, rule).text, 0,
                                selector->last, selector->terms, selector->term_count);
        selector->terms[1] = sn_assembly_times(assembly, sn_head_ramp(head, holds, 1, 0), before);
    }
    selector->terms[0] = sn_assembly_times(assembly, drawing, holds);
    selector->term_count = rule > 1 ? 2 : 1;
}

const char *sn_selector_finish(sn_head *head, const sn_selector *selector)
{
    return sn_assembly_formula(head->assembly, selector->name, 0, selector->last, selector->terms,
                               selector->term_count);
}

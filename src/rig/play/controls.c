#include "rig/play/controls.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "rig/play/bind.h"

bool sn_is_read_only_name(const sn_rig *rig, const char *name)
{
    const sn_anatomy *anatomy = rig->anatomy;
    return anatomy && SN_FIND(rig->controls, rig->control_count, name) < 0 &&
           (strcmp(name, "viewAngle") == 0 ||
            SN_FIND(anatomy->anchors, anatomy->anchor_count, name) >= 0);
}

int sn_bind_keyable_control(sn_context *cx, const sn_rig *rig, const char *name, const char *file,
                            const char *place)
{
    if (sn_is_read_only_name(rig, name)) {
        sn_fail(cx, file, place,
                "\"%s\" is read-only, since it is the rig's own geometry; change the drawing or "
                "build another view",
                name);
        return -1;
    }
    const int index = sn_bind_control(cx, rig, name, file, place);
    if (index >= 0 && rig->controls[index].term_count > 0) {
        sn_fail(cx, file, place,
                "control \"%s\" is a formula, which cannot be keyed or set; use the controls that "
                "it is made from",
                name);
        return -1;
    }
    return index;
}

/* NaN, with an error, for a value that the control does not take. */
static double value_of(sn_context *cx, const sn_rig *rig, const sn_control *control,
                       const sn_setting *setting)
{
    if (setting->choice && !control->choices) {
        sn_fail(cx, rig->file, "controls",
                "control \"%s\" has no choices such as \"%s\"; set it as CONTROL=NUMBER",
                control->name, setting->choice);
        return NAN;
    }
    const double value =
        setting->choice ? sn_word_index(control->choices, setting->choice) : setting->value;
    if (setting->choice && value < 0) {
        sn_fail(cx, rig->file, "controls", "control \"%s\" has no choice \"%s\"; use one of: %s",
                control->name, setting->choice, control->choices);
        return NAN;
    }
    if (!(value >= control->min && value <= control->max)) {
        sn_fail(cx, rig->file, "controls",
                "%g is outside the range of control \"%s\"; set it within %g to %g", value,
                control->name, control->min, control->max);
        return NAN;
    }
    return value;
}

double *sn_settings_bind(sn_context *cx, const sn_rig *rig, const sn_setting *settings, int count)
{
    double *held = SN_NEW(cx, double, rig->control_count);
    for (int i = 0; held && i < rig->control_count; i++) {
        held[i] = NAN;
    }
    for (int i = 0; i < count && !sn_failed(cx); i++) {
        const int index = sn_bind_keyable_control(cx, rig, settings[i].name, rig->file, "controls");
        if (index >= 0) {
            held[index] = value_of(cx, rig, &rig->controls[index], &settings[i]);
        }
    }
    return sn_failed(cx) ? NULL : held;
}

void sn_formulas_evaluate(const sn_moment *moment, double *controls)
{
    for (int i = 0; i < moment->rig->control_count; i++) {
        const sn_control *control = &moment->rig->controls[i];
        double sum = 0;
        for (int term = 0; term < control->term_count; term++) {
            sum += sn_channel_number(moment, &control->terms[term]);
        }
        if (control->term_count > 0) {
            controls[i] = sn_clamp(sum, control->min, control->max);
        }
    }
}

#include "common/clip_gates.h"

#include <string.h>

#include "base/number.h"
#include "base/text.h"

clip_gates clip_gates_defaults(void)
{
    return (clip_gates){.metrics = sn_capture_metrics_options_defaults()};
}

static bool read_limit(command *self, const char *text, sn_bend_limit *limit)
{
    const char *equals = strrchr(text, '=');
    const char *at = equals ? equals + 1 : "";
    if (!sn_scan_number(&at, &limit->min) || *at != ':' || !sn_parse_number(at + 1, &limit->max) ||
        limit->min > limit->max) {
        return command_refuse(
            self, "--limit takes BONE=MIN:MAX, such as leftLowerLeg=0:150, not \"%s\"", text);
    }
    limit->name = sn_copy_span(self->cx, text, (size_t)(equals - text));
    return limit->name != NULL;
}

static bool add_limits(command *self, const text_list *texts, sn_readings *readings)
{
    sn_bend_limit *limits = SN_NEW(self->cx, sn_bend_limit, readings->limit_count + texts->count);
    int count = 0;
    while (limits && count < texts->count &&
           read_limit(self, texts->items[count], &limits[count])) {
        count++;
    }
    for (int i = 0; i < readings->limit_count && !sn_failed(self->cx); i++) {
        if (SN_FIND(limits, texts->count, readings->limits[i].name) < 0) {
            limits[count++] = readings->limits[i];
        }
    }
    readings->limits = limits;
    readings->limit_count = count;
    return !sn_failed(self->cx);
}

static bool add_contacts(command *self, const char *path, sn_readings *readings)
{
    const sn_readings *contacts = sn_readings_read(self->cx, path);
    if (!contacts || !clip_input_note(self, path)) {
        return false;
    }
    if (!contacts->contacts[0]) {
        return sn_fail(self->cx, contacts->file, NULL,
                       "no contacts; give the file with --readings");
    }
    if (readings->point_count > 0 && readings->frame_count != contacts->frame_count) {
        return sn_fail(self->cx, contacts->file, NULL,
                       "%d frames, where %s has %d; give one for each frame of the clip",
                       contacts->frame_count, readings->file, readings->frame_count);
    }
    readings->file = readings->point_count > 0 ? readings->file : contacts->file;
    readings->frame_count = contacts->frame_count;
    memcpy(readings->contacts, contacts->contacts, sizeof readings->contacts);
    return true;
}

bool clip_gates_load(command *self, clip_gates *gates)
{
    sn_readings *readings = gates->readings ? sn_readings_read(self->cx, gates->readings)
                                            : SN_NEW(self->cx, sn_readings, 1);
    gates->metrics.readings = readings;
    return readings && (!gates->readings || clip_input_note(self, gates->readings)) &&
           (!gates->contacts || add_contacts(self, gates->contacts, readings)) &&
           add_limits(self, &gates->limits, readings);
}

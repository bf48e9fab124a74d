#include "common/held_controls.h"

#include <string.h>

#include "base/number.h"
#include "base/text.h"
#include "sinew/limits.h"

bool parse_held_controls(command *self, text_list texts, sn_play_options *play)
{
    sn_setting *held = SN_NEW(self->cx, sn_setting, texts.count);
    for (int i = 0; held && i < texts.count; i++) {
        const char *text = texts.items[i];
        const char *equals = strrchr(text, '=');
        const char *value = equals ? equals + 1 : "";
        const bool is_number = sn_parse_number(value, &held[i].value);
        if (!equals || equals == text || !value[0] || fabs(held[i].value) > SN_MAX_MAGNITUDE) {
            return command_refuse(self, "--set takes CONTROL=NUMBER or CONTROL=CHOICE, not \"%s\"",
                                  text);
        }
        held[i].choice = is_number ? NULL : value;
        held[i].name = sn_copy_span(self->cx, text, (size_t)(equals - text));
    }
    play->settings = held;
    play->setting_count = texts.count;
    return !sn_failed(self->cx);
}

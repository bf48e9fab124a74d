/* What rig-act reads from a file: a script, one command a line, or an idle config in JSON. */
#include <string.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/number.h"
#include "formats/file_kind.h"
#include "formats/motion/idle_json.h"
#include "formats/sources.h"
#include "sinew/formats.h"
#include "sinew/limits.h"

enum {
    MOST_WORDS = 512
};

typedef struct line_reader {
    sn_context *cx;
    const char *file;
    int number;
    SN_LIST(char *) words;
} line_reader;

static bool refuse(const line_reader *self, const char *what, const char *word)
{
    return sn_fail(self->cx, self->file, sn_phrase_of("%d", self->number).text,
                   "%s \"%.60s\"; write a line as in \"1.5 wave side=left\"", what, word);
}

/* The length of a space at `text`, counting the no-break one that word processors put in. */
static size_t space_at(const char *text)
{
    if (strncmp(text, "\xc2\xa0", 2) == 0) {
        return 2;
    }
    return sn_is_space(*text) ? 1 : 0;
}

/* Cuts the line into words in place. Quotes keep spaces, and "#" starts a comment. */
static bool split(line_reader *self, char *line)
{
    self->words.count = 0;
    for (;;) {
        while (space_at(line) > 0) {
            line += space_at(line);
        }
        if (!*line || *line == '#') {
            return true;
        }
        char *word = line;
        char *end = line;
        bool is_quoted = false;
        for (; *line && (is_quoted || space_at(line) == 0); line++) {
            is_quoted = is_quoted != (*line == '"');
            *end = *line;
            end += *line != '"';
        }
        line += space_at(line);
        *end = '\0';
        if (is_quoted || self->words.count == MOST_WORDS) {
            return refuse(self,
                          is_quoted ? "a quote is not closed in" : "the line has too many words at",
                          word);
        }
        if (!SN_PUSH(self->cx, &self->words, word)) {
            return false;
        }
    }
}

/* "1.5", "1.5s", "1:02.5", "+0.5" (after the command before) or "then". */
static bool read_time(const char *word, sn_act_command *command)
{
    command->follows = word[0] == '+' || sn_same_word(word, "then");
    if (sn_same_word(word, "then")) {
        return true;
    }
    double seconds = 0;
    if (!sn_scan_number(&word, &command->at)) {
        return false;
    }
    if (*word == ':' && sn_is_digit(word[1]) && (word++, sn_scan_number(&word, &seconds))) {
        command->at = 60 * command->at + seconds;
    }
    word += sn_lower(*word) == 's';
    word += *word == ':';
    return !*word && command->at >= 0;
}

/* "name=value", "name = value" or "--name value". */
static bool read_options(line_reader *self, int first, sn_act_command *command)
{
    sn_act_option *options = SN_NEW(self->cx, sn_act_option, self->words.count);
    char **words = self->words.items;
    command->options = options;
    for (int i = first; options && i < self->words.count; i++) {
        const bool is_flag = strncmp(words[i], "--", 2) == 0;
        sn_act_option option = {words[i] + (is_flag ? 2 : 0), ""};
        char *sign = strchr(words[i], '=');
        if (!sign && i + 1 < self->words.count && words[i + 1][0] == '=') {
            sign = words[++i];
        }
        if (sign) {
            *sign = '\0';
            option.value = sign + 1;
        }
        if (!option.value[0] && (sign || is_flag) && i + 1 < self->words.count) {
            option.value = words[++i];
        }
        if (!option.name[0] || !option.value[0]) {
            return refuse(self, "a name or a value is missing at", option.name);
        }
        options[command->option_count++] = option;
    }
    return options != NULL;
}

/* A line with no time follows the one before. */
static bool read_command(line_reader *self, sn_act_command *command)
{
    const char *first = self->words.items[0];
    const bool has_time = strchr("+-.0123456789", first[0]) || sn_same_word(first, "then");
    *command = (sn_act_command){.follows = true, .line = self->number};
    if (has_time && !read_time(first, command)) {
        return refuse(self, "a time is seconds from 0 with a point for decimals, not", first);
    }
    if (command->at > SN_MAX_FRAMES) {
        return refuse(self, "no clip has frames enough to last until", first);
    }
    if (self->words.count == 1 && has_time) {
        return refuse(self, "no command follows the time", first);
    }
    command->name = self->words.items[has_time];
    return read_options(self, has_time + 1, command);
}

static bool read_lines(sn_context *cx, char *text, sn_script *script)
{
    line_reader reader = {.cx = cx, .file = script->file};
    SN_LIST(sn_act_command) commands = {0};
    double latest = 0;
    while (*text) {
        char *line = text;
        text += strcspn(text, "\r\n");
        const size_t ending = text[0] == '\r' && text[1] == '\n' ? 2 : *text != '\0';
        *text = '\0';
        text += ending;
        reader.number++;
        sn_act_command command = {0};
        if (!split(&reader, line) || (reader.words.count > 0 && !read_command(&reader, &command))) {
            return false;
        }
        if (reader.words.count == 0) {
            continue;
        }
        const sn_phrase place = sn_phrase_of("%d", reader.number);
        if (!command.follows && command.at < latest) {
            return sn_fail(
                cx, script->file, place.text,
                "%g s is before the %g s of a line above; list the commands in order of time",
                command.at, latest);
        }
        if (commands.count == SN_MAX_ACT_COMMANDS) {
            return sn_fail(cx, script->file, place.text,
                           "the script has over %d commands; split it", SN_MAX_ACT_COMMANDS);
        }
        latest = command.follows ? latest : command.at;
        if (!SN_PUSH(cx, &commands, command)) {
            return false;
        }
    }
    script->commands = commands.items;
    script->command_count = commands.count;
    return true;
}

bool sn_script_read(sn_context *cx, const char *path, const sn_rig *rig, sn_script *script,
                    sn_idle **idle)
{
    SN_SCRATCH(scratch, cx);
    *script = (sn_script){.file = sn_copy_text(cx, sn_input_name(path))};
    *idle = NULL;
    const sn_bytes bytes = sn_read_file_of_kind(&scratch, path, "a script or an idle config",
                                                SN_FILE_TEXT | SN_FILE_JSON | SN_FILE_EMPTY);
    char *text = bytes.data && script->file ? sn_decode_text(cx, bytes, script->file) : NULL;
    if (!text || !sn_sources_add(cx, &script->sources, sn_is_standard_stream(path) ? NULL : path,
                                 "motion", bytes, NULL)) {
        return false;
    }
    if (*sn_skip_spaces(text) == '{') {
        *idle = sn_idle_from_json(sn_json_parse_file(cx, &scratch, bytes, script->file), rig);
        return *idle != NULL;
    }
    return read_lines(cx, text, script);
}

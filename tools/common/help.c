#include "common/help.h"

#include <string.h>

enum {
    LINE_WIDTH = 100,
    HELP_COLUMN = 26 /* where an option's explanation starts */
};

const char HELP_ON_INPUT[] =
    "A missing input, or -, is standard input. What ends an option in brackets is its default.";
const char HELP_ON_EXIT[] = "0: done, and every gate passed\n"
                            "1: an error; nothing is written\n"
                            "2: a gate failed; the output is still written";

bool help_next_piece(const char **cursor, const char *separator, sn_phrase *piece)
{
    if (!*cursor || !**cursor) {
        return false;
    }
    const char *end = strstr(*cursor, separator);
    const size_t length = end ? (size_t)(end - *cursor) : strlen(*cursor);
    *piece = sn_phrase_of("%.*s", (int)length, *cursor);
    *cursor += length + (end ? strlen(separator) : 0);
    return true;
}

sn_phrase help_spellings(const command *self, const option *spec, const char *separator)
{
    const char letter[] = {'-', spec->name[2], '\0'};
    const bool has_letter = strcmp(options_long_name(self, letter), spec->name) == 0;
    sn_phrase all = has_letter ? sn_phrase_of("%s%s%s", letter, separator, spec->name)
                               : sn_phrase_of("%s", spec->name);
    for (int i = 0; i < self->alias_count; i++) {
        const option_alias *alias = &self->aliases[i];
        if (strcmp(alias->meaning, spec->name) == 0 && strcmp(alias->name, letter) != 0) {
            all = sn_phrase_of("%s%s%s", all.text, separator, alias->name);
        }
    }
    return all;
}

/* Finishes a line on which `indent` columns are taken, and indents what spills over as much. */
static void print_wrapped(const char *text, int indent)
{
    int column = indent;
    for (sn_phrase word; help_next_piece(&text, " ", &word);) {
        if (column > indent && column + 1 + (int)strlen(word.text) > LINE_WIDTH) {
            printf("\n%*s", indent, "");
            column = indent;
        }
        column += printf("%s%s", column > indent ? " " : "", word.text);
    }
    putchar('\n');
}

static void print_indented(const char *title, const char *lines)
{
    printf("\n%s:\n", title);
    for (sn_phrase line; help_next_piece(&lines, "\n", &line);) {
        printf("  %s\n", line.text);
    }
}

static void print_text(const command *self, const option_list *options)
{
    const char *usages = self->usage;
    const char *lead = "Usage:";
    for (sn_phrase usage; help_next_piece(&usages, "\n", &usage); lead = "   or:") {
        printf("%s %s %s [OPTION...]\n", lead, self->name, usage.text);
    }
    putchar('\n');
    const char *summary = self->summary;
    for (sn_phrase paragraph; help_next_piece(&summary, "\n", &paragraph);) {
        print_wrapped(paragraph.text, 0);
    }
    puts("\nOptions:");
    for (int i = 0; i < options->count; i++) {
        const option *spec = &options->items[i];
        const int used = printf("  %s%s%s", help_spellings(self, spec, ", ").text,
                                spec->value ? " " : "", spec->value ? spec->value : "");
        const bool fits = used < HELP_COLUMN;
        printf("%s%*s", fits ? "" : "\n", fits ? HELP_COLUMN - used : HELP_COLUMN, "");
        print_wrapped(spec->help, HELP_COLUMN);
    }
    printf("\n%s\n", HELP_ON_INPUT);
    print_indented("Exit code", HELP_ON_EXIT);
    print_indented("Example", self->example);
    printf("\nIn the manual: %s\n", self->guides);
}

void help_print(const command *self, const option_list *options, int form)
{
    static void (*const PRINTERS[])(const command *, const option_list *) = {
        print_text,      help_print_man, help_print_markdown,
        help_print_bash, help_print_zsh, help_print_fish};
    PRINTERS[form](self, options);
}

/* A command's man page, and its page in docs/reference. */
#include <string.h>

#include "common/help.h"

/* The numbers that an option accepts, or nothing. */
static sn_phrase range_of(const option *spec)
{
    const bool is_number = spec->integer || spec->number;
    return is_number ? sn_phrase_of("%.10g to %.10g", spec->min, spec->max) : (sn_phrase){""};
}

static void print_roff(const char *text)
{
    fputs(*text == '.' ? "\\&" : "", stdout); /* else a line would be read as a request */
    for (; *text; text++) {
        if (*text == '-') {
            fputs("\\-", stdout);
        } else if (*text == '\\') {
            fputs("\\e", stdout);
        } else if (*text == '\'') {
            fputs("\\(aq", stdout);
        } else {
            putchar(*text);
        }
    }
}

static void print_roff_lines(const char *lines, const char *between)
{
    const char *before = "";
    for (sn_phrase line; help_next_piece(&lines, "\n", &line); before = between) {
        fputs(before, stdout);
        print_roff(line.text);
        putchar('\n');
    }
}

static void print_roff_entry(const char *bold, const char *italic)
{
    fputs("\\fB", stdout);
    print_roff(bold);
    if (italic) {
        fputs("\\fR \\fI", stdout);
        print_roff(italic);
    }
    puts("\\fR");
}

static void print_man_opening(const command *self)
{
    printf(".TH %s 1 \"\" \"Sinew %s\" \"Sinew manual\"\n.nh\n.ad l\n.SH NAME\n", self->name,
           SN_VERSION);
    print_roff(sn_phrase_of("%s - %c%.*s", self->name, sn_lower(self->summary[0]),
                            (int)strcspn(self->summary, "\n") - 2, self->summary + 1)
                   .text);
    puts("\n.SH SYNOPSIS");
    const char *usages = self->usage;
    for (sn_phrase usage; help_next_piece(&usages, "\n", &usage);) {
        print_roff_entry(self->name, sn_phrase_of("%s [OPTION...]", usage.text).text);
        fputs(*usages ? ".br\n" : "", stdout);
    }
    puts(".SH DESCRIPTION");
    print_roff_lines(self->summary, ".PP\n");
    puts(".PP");
    print_roff_lines(HELP_ON_INPUT, "");
}

void help_print_man(const command *self, const option_list *options)
{
    print_man_opening(self);
    puts(".SH OPTIONS");
    for (int i = 0; i < options->count; i++) {
        const option *spec = &options->items[i];
        const sn_phrase range = range_of(spec);
        puts(".TP");
        print_roff_entry(help_spellings(self, spec, ", ").text, spec->value);
        print_roff_lines(spec->help, "");
        if (range.text[0]) {
            puts(".br");
            print_roff_lines(sn_phrase_of("Takes %s.", range.text).text, "");
        }
    }
    puts(".SH EXIT STATUS");
    print_roff_lines(HELP_ON_EXIT, ".br\n");
    puts(".SH EXAMPLES\n.EX");
    print_roff_lines(self->example, "");
    puts(".EE\n.SH SEE ALSO\n.BR sinew (7),\nand in the manual that it names:");
    print_roff_lines(self->guides, "");
}

/* Puts a backslash before what Markdown would take for its own. */
static void print_prose(const char *text)
{
    for (; *text; text++) {
        printf("%s%c", strchr("\\|*<`", *text) ? "\\" : "", *text);
    }
}

static void print_option_row(const command *self, const option *spec)
{
    printf("| `%s", help_spellings(self, spec, "`, `").text);
    const char *choices = spec->value;
    const char *before = " ";
    for (sn_phrase choice; help_next_piece(&choices, "|", &choice); before = "\\|") {
        printf("%s%s", before, choice.text);
    }
    fputs("` | ", stdout);
    print_prose(spec->help);
    printf(" | %s |\n", range_of(spec).text);
}

void help_print_markdown(const command *self, const option_list *options)
{
    printf("<!-- Written by scripts/reference from tools/%s.c. Edit that. -->\n", self->name);
    printf("# %s\n\n```\n", self->name);
    const char *usages = self->usage;
    for (sn_phrase usage; help_next_piece(&usages, "\n", &usage);) {
        printf("%s %s [OPTION...]\n", self->name, usage.text);
    }
    puts("```\n");
    const char *summary = self->summary;
    for (sn_phrase paragraph; help_next_piece(&summary, "\n", &paragraph);) {
        print_prose(paragraph.text);
        puts("\n");
    }
    printf("```sh\n%s\n```\n\nSee ", self->example);
    const char *guides = self->guides;
    for (sn_phrase guide; help_next_piece(&guides, ", ", &guide);) {
        printf("[%s](../%s), ", guide.text, guide.text);
    }
    printf("and [what all commands share](../commands.md).\n\n## Options\n\n%s\n\n", HELP_ON_INPUT);
    puts("| Option | Meaning | Range |\n|---|---|---|");
    for (int i = 0; i < options->count; i++) {
        print_option_row(self, &options->items[i]);
    }
}

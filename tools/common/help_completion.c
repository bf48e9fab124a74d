/* Completion for bash, zsh and fish: a command's options, their choices, and files. */
#include <string.h>

#include "common/help.h"

/* The literal words of a value such as "canvas|stage|x0,y0,x1,y1", with spaces between. */
static sn_phrase choices_of(const option *spec)
{
    sn_phrase words = {""};
    const char *rest = spec->value;
    for (sn_phrase word; help_next_piece(&rest, "|", &word);) {
        const bool is_placeholder =
            sn_lower(word.text[0]) != word.text[0] || strchr(word.text, ',') != NULL;
        if (!is_placeholder) {
            words = sn_phrase_of("%s%s%s", words.text, words.text[0] ? " " : "", word.text);
        }
    }
    return words;
}

/* Such a value is called FILE or FOLDER, or has an extension as CLIP.bvh does. */
static bool takes_path(const option *spec)
{
    return spec->value && !spec->choice &&
           (strstr(spec->value, "FILE") || strstr(spec->value, "FOLDER") ||
            strchr(spec->value, '.'));
}

/* Prints text that stands between single quotes, with a backslash before any of `special`. */
static void print_quoted(const char *text, const char *special)
{
    for (; *text; text++) {
        if (*text == '\'') {
            fputs("'\\''", stdout);
        } else {
            printf("%s%c", strchr(special, *text) ? "\\" : "", *text);
        }
    }
}

/* With no reply, `-o default` completes file names. Bash splits --option=value at the sign. */
void help_print_bash(const command *self, const option_list *options)
{
    printf("_sinew_%s() {\n"
           "    local word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD-1]} words=\n"
           "    if [[ $word == = ]]; then\n"
           "        word=\n"
           "    elif [[ $option == = ]]; then\n"
           "        option=${COMP_WORDS[COMP_CWORD-2]}\n"
           "    fi\n"
           "    case $option in\n",
           self->name);
    for (int i = 0; i < options->count; i++) {
        const option *spec = &options->items[i];
        if (spec->value) {
            printf("    %s) words='%s'%s ;;\n", help_spellings(self, spec, "|").text,
                   choices_of(spec).text,
                   takes_path(spec) ? "" : "; compopt +o default 2>/dev/null");
        }
    }
    fputs("    *) [[ $word == -* ]] && words='", stdout);
    for (int i = 0; i < options->count; i++) {
        printf("%s%s", i > 0 ? " " : "", options->items[i].name);
    }
    printf("' ;;\n"
           "    esac\n"
           "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
           "}\n"
           "complete -o default -F _sinew_%s %s\n",
           self->name, self->name);
}

static void print_zsh_option(const char *name, const option *spec)
{
    const bool may_join_value = spec->value && name[1] == '-';
    printf("    '%s%s%s[", spec->texts ? "*" : "", name, may_join_value ? "=" : "");
    print_quoted(spec->help, "[]:\\");
    putchar(']');
    if (spec->value) {
        const sn_phrase choices = choices_of(spec);
        putchar(':');
        print_quoted(spec->value, ":");
        if (takes_path(spec)) {
            fputs(":_files", stdout);
        } else {
            printf(choices.text[0] ? ":(%s)" : ": %s", choices.text);
        }
    }
    puts("' \\");
}

void help_print_zsh(const command *self, const option_list *options)
{
    printf("#compdef %s\n_arguments -S \\\n", self->name);
    for (int i = 0; i < options->count; i++) {
        const sn_phrase spellings = help_spellings(self, &options->items[i], " ");
        const char *rest = spellings.text;
        for (sn_phrase name; help_next_piece(&rest, " ", &name);) {
            print_zsh_option(name.text, &options->items[i]);
        }
    }
    puts("    '*:input:_files'");
}

void help_print_fish(const command *self, const option_list *options)
{
    for (int i = 0; i < options->count; i++) {
        const option *spec = &options->items[i];
        printf("complete -c %s", self->name);
        const sn_phrase spellings = help_spellings(self, spec, " ");
        const char *rest = spellings.text;
        for (sn_phrase name; help_next_piece(&rest, " ", &name);) {
            const bool is_long = name.text[1] == '-';
            printf(" %s %s", is_long ? "-l" : "-s", name.text + (is_long ? 2 : 1));
        }
        if (spec->value) {
            printf(" %s -a '%s'", takes_path(spec) ? "-r" : "-x", choices_of(spec).text);
        }
        fputs(" -d '", stdout);
        print_quoted(spec->help, "\\");
        puts("'");
    }
}

/* Describing a command from its table of options: --help, the pages and shell completion. */
#ifndef SN_TOOLS_HELP_H
#define SN_TOOLS_HELP_H

#include "base/text.h"
#include "common/options.h"

#define HELP_FORMS "text|man|markdown|bash|zsh|fish"

/* Prints to standard output. `form` is an index in HELP_FORMS. */
void help_print(const command *self, const option_list *options, int form);

void help_print_man(const command *self, const option_list *options);
void help_print_markdown(const command *self, const option_list *options);
void help_print_bash(const command *self, const option_list *options);
void help_print_zsh(const command *self, const option_list *options);
void help_print_fish(const command *self, const option_list *options);

/* What holds for every command. */
extern const char HELP_ON_INPUT[], HELP_ON_EXIT[];

/* Takes the text up to the next `separator`, and moves the cursor past both. Returns false at the
 * end of the text, and for a NULL one. */
bool help_next_piece(const char **cursor, const char *separator, sn_phrase *piece);

/* All the spellings of an option, its letter first, as in "-o, --out". */
sn_phrase help_spellings(const command *self, const option *spec, const char *separator);

#endif

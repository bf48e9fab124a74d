/* Reading the command line. */
#ifndef SN_TOOLS_OPTIONS_H
#define SN_TOOLS_OPTIONS_H

#include "common/command.h"

/* The command's own options, then those of every command. */
typedef SN_LIST(option) option_list;

/* Stores each option's value, and the other arguments in self->inputs. */
bool options_parse(command *self, const option_list *options, int argc, char **argv);

/* What a letter or an alias stands for; any other name as it is. */
const char *options_long_name(const command *self, const char *name);

#endif

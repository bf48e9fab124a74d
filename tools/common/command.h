/* What every command shares: options, outputs, the report and the exit code. */
#ifndef SN_TOOLS_COMMAND_H
#define SN_TOOLS_COMMAND_H

#include "base/memory.h"
#include "sinew/motion.h"
#include "sinew/output.h"
#include "sinew/report.h"

typedef SN_LIST(const char *) text_list;

/* Both ends included. `last` is INT_MAX when left open. */
typedef struct frame_range {
    bool given;
    int first, last;
} frame_range;

/* Exactly one of the destinations is set, and decides how the value is read. */
typedef struct option {
    const char *name;  /* "--width" */
    const char *value; /* "PX", for --help; NULL for a flag */
    const char *help;

    bool *flag;
    const char **text;
    text_list *texts; /* repeatable; each value is also split at commas */
    int *choice;      /* the index in `value`, which reads "one|two" */
    frame_range *range;
    int *integer;
    double *number;
    double min, max;   /* for the last two */
    bool may_be_empty; /* a text */
} option;

/* Another spelling of an option's name. */
typedef struct option_alias {
    const char *name, *meaning;
} option_alias;

typedef enum command_message {
    COMMAND_WARNING,
    COMMAND_FAILED_GATE,
    COMMAND_ERROR
} command_message;

typedef struct command {
    /* Set by main(). */
    const char *name;
    const char *usage;   /* the arguments, as in "[RIG]"; a line for each way of calling it */
    const char *summary; /* a line for each paragraph, the first of them one short sentence */
    const char *example;
    const char *guides; /* its pages in docs/, as in "gates.md, mocap.md" */
    const option *options;
    int option_count;
    const option_alias *aliases;
    int alias_count;
    int max_inputs;
    const char *formats;   /* "one|two" for --format; "json" when NULL */
    bool output_is_report; /* the report goes to --out, and there is no --report */
    bool (*run)(struct command *self);
    /* Or NULL. Takes the messages that would go to standard error. */
    void (*say)(const struct command *self, command_message kind, const char *text);
    void *settings;

    /* Set before `run` is called. */
    sn_context *cx;
    text_list inputs;
    SN_LIST(const option *) given_options;
    const char *out;    /* NULL for standard output */
    const char *format; /* one of `formats` in lower case, or NULL when not given */
    sn_outputs *outputs;
    sn_report *report;

    /* Set by `run`: the files read, for --depfile. */
    sn_sources sources;
} command;

/* Parses the arguments, runs the command, writes the report and commits the outputs. Returns the
 * exit code: 0 pass, 2 a gate failed, 1 error. */
int command_main(command *self, int argc, char **argv);

/* An input by position, or NULL for standard input. */
const char *command_input(const command *self, int index);

/* Opens --out, or standard output. */
FILE *command_open_output(command *self);

/* Records a usage error that points to --help. Returns false. */
bool command_refuse(command *self, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Refuses any option that was given and whose help starts with "`scope`:", saying that it "is for
 * `purpose`". Returns true if there is none. */
bool command_refuse_scope(command *self, const char *scope, const char *purpose);

/* Shows "done of total" on standard error if that is a terminal. */
void command_progress(const command *self, int done, int total);

#endif

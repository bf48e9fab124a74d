/* Messages as Rhubarb's flags ask for them: by level, in a log file, or as JSON for a plug-in. */
#ifndef LIPSYNC_CONSOLE_H
#define LIPSYNC_CONSOLE_H

#include "common/command.h"

#define CONSOLE_LEVELS "trace|debug|info|warn|error|fatal"

typedef enum log_level {
    LOG_TRACE,
    LOG_DEBUG,
    LOG_INFO,
    LOG_WARN,
    LOG_ERROR,
    LOG_FATAL
} log_level;

typedef struct console {
    /* Set by the options. */
    bool quiet, machine_readable;
    int console_level, file_level; /* each a log_level */
    const char *log_path;

    const command *command;
    FILE *log;
} console;

/* Opens the log, which stays even if the run fails, and announces the start. */
bool console_begin(console *self, const char *input);

void console_say(console *self, log_level level, const char *message);

/* An sn_listen_options.progress whose `user` is the console. */
void console_progress(void *user, double done, double total);

void console_end(console *self, bool succeeded);

#endif

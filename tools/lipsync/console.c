#include "lipsync/console.h"

#include "base/text.h"
#include "formats/json/json_writer.h"

static const char *const LEVEL_NAMES[] = {"Trace", "Debug", "Info", "Warn", "Error", "Fatal"};

static sn_writer begin_event(const char *type)
{
    sn_writer writer = {.stream = stderr};
    flockfile(stderr);
    sn_write_object(&writer, NULL, SN_INLINE);
    sn_write_text(&writer, "type", type);
    return writer;
}

static void end_event(sn_writer *writer, log_level level, const char *message)
{
    sn_write_object(writer, "log", SN_INLINE);
    sn_write_text(writer, "level", LEVEL_NAMES[level]);
    sn_write_text(writer, "message", message);
    sn_write_object_end(writer);
    sn_write_object_end(writer);
    funlockfile(stderr);
}

static void write_log(const console *self, log_level level, const char *message)
{
    if (self->log && (int)level >= self->file_level) {
        fprintf(self->log, "[%s] %s\n", LEVEL_NAMES[level], message);
    }
}

static bool shows_events(const console *self)
{
    return self->machine_readable && !self->quiet;
}

bool console_begin(console *self, const char *input)
{
    self->log = self->log_path ? fopen(self->log_path, "w") : NULL;
    if (self->log_path && !self->log) {
        return sn_fail_system(self->command->cx, self->log_path, "write",
                              "give --logFile a path in a writable folder");
    }
    const sn_phrase message = sn_phrase_of("reading %s", input);
    if (!shows_events(self)) {
        console_say(self, LOG_INFO, message.text);
        return true;
    }
    write_log(self, LOG_INFO, message.text);
    sn_writer writer = begin_event("start");
    sn_write_text(&writer, "file", input);
    end_event(&writer, LOG_INFO, message.text);
    return true;
}

void console_say(console *self, log_level level, const char *message)
{
    write_log(self, level, message);
    if (level != LOG_FATAL && (self->quiet || (int)level < self->console_level)) {
        return;
    }
    if (!self->machine_readable) {
        fprintf(stderr, "%s: %s%s\n", self->command->name, level == LOG_WARN ? "warning: " : "",
                message);
        return;
    }
    sn_writer writer = begin_event(level == LOG_FATAL ? "failure" : "log");
    sn_write_text(&writer, "reason", level == LOG_FATAL ? message : NULL);
    end_event(&writer, level, message);
}

void console_progress(void *user, double done, double total)
{
    const console *self = user;
    const sn_phrase message = sn_phrase_of("%d%% done", (int)(100 * done / total));
    write_log(self, LOG_TRACE, message.text);
    if (shows_events(self)) {
        sn_writer writer = begin_event("progress");
        sn_write_rounded(&writer, "value", done / total, 2);
        end_event(&writer, LOG_TRACE, message.text);
    } else if (!self->quiet) {
        command_progress(self->command, (int)ceil(done), (int)ceil(total));
    }
}

void console_end(console *self, bool succeeded)
{
    if (succeeded) {
        write_log(self, LOG_INFO, "done");
    }
    if (succeeded && shows_events(self)) {
        sn_writer writer = begin_event("success");
        end_event(&writer, LOG_INFO, "done");
    }
    if (self->log) {
        fclose(self->log);
    }
}

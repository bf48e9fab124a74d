#include "common/command.h"

#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/parallel.h"
#include "common/help.h"
#include "common/process.h"
#include "sinew/formats.h"

enum {
    EXIT_PASSED = 0,
    EXIT_ERROR = 1,
    EXIT_GATE_FAILED = 2
};

static const char PICTURE_EXTENSIONS[] = "png apng jpg jpeg gif webp svg mp4 webm mov";

typedef struct common_settings {
    const char *report, *junit, *depfile;
    int format, help_form;
    bool help, version;
} common_settings;

static void print_message(const command *self, command_message kind, const char *text)
{
    if (self->say) {
        self->say(self, kind, text);
    } else {
        fprintf(stderr, "%s: %s%s\n", self->name, kind == COMMAND_WARNING ? "warning: " : "", text);
    }
}

static void print_warning(void *user, const char *message)
{
    print_message(user, COMMAND_WARNING, message);
}

const char *command_input(const command *self, int index)
{
    return index < self->inputs.count && !sn_is_standard_stream(self->inputs.items[index])
               ? self->inputs.items[index]
               : NULL;
}

FILE *command_open_output(command *self)
{
    return sn_outputs_open(self->cx, self->outputs, self->out);
}

bool command_refuse(command *self, const char *format, ...)
{
    char problem[SN_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem, sizeof problem, format, arguments);
    va_end(arguments);
    return sn_fail(self->cx, NULL, NULL, "%s; see %s --help", problem, self->name);
}

void command_progress(const command *self, int done, int total)
{
    if (!isatty(STDERR_FILENO)) {
        return;
    }
    if (done < total) {
        fprintf(stderr, "\r%s: %d of %d\033[K\r", self->name, done, total);
    } else {
        fputs("\r\033[K", stderr);
    }
}

static bool list_options(command *self, common_settings *common, option_list *options)
{
    const option shared[] = {
        {"--out", "FILE", "write here, not to standard output", .text = &self->out},
        {"--format", self->formats, "the output's format, if not its extension's",
         .choice = &common->format},
        {"--report", "FILE", "write the report here", .text = &common->report},
        {"--junit", "FILE", "write the gates as JUnit XML", .text = &common->junit},
        {"--depfile", "FILE", "write a Make rule naming every file read", .text = &common->depfile},
        {"--threads", "N", "use at most N threads (default: every processor)",
         .integer = &self->cx->threads, .min = 1, .max = SN_MAX_THREADS},
        {"--version", NULL, "print the version", .flag = &common->version},
        {"--help", NULL, "print this text", .flag = &common->help},
        {"--help-as", HELP_FORMS, "print it as a page of the manual, or as a shell's completion",
         .choice = &common->help_form},
    };
    for (int i = 0; i < self->option_count + SN_COUNT(shared); i++) {
        const option next =
            i < self->option_count ? self->options[i] : shared[i - self->option_count];
        const bool unwanted = self->output_is_report && next.text == &common->report;
        if (!unwanted && !SN_PUSH(self->cx, options, next)) {
            return false;
        }
    }
    return true;
}

static const char *nth_choice(sn_context *cx, const char *choices, int index)
{
    for (; index > 0; index--) {
        choices += strcspn(choices, "|") + 1;
    }
    return sn_copy_span(cx, choices, strcspn(choices, "|"));
}

static bool check_usage(command *self, const common_settings *common)
{
    if (sn_is_standard_stream(self->out)) {
        self->out = NULL;
    }
    if (common->format >= 0) {
        self->format = nth_choice(self->cx, self->formats, common->format);
    }
    const bool writes_json = !self->format && sn_starts_with_word(self->formats, "json");
    if (writes_json && self->out &&
        sn_word_index(PICTURE_EXTENSIONS, sn_extension(self->out)) >= 0) {
        return sn_fail(self->cx, self->out, NULL,
                       "this command writes JSON; name a .json file, and make pictures and video "
                       "with render-skin");
    }
    if (common->depfile && !self->out) {
        return command_refuse(self, "--depfile needs --out, the target of its rule");
    }
    if (self->inputs.count == 0 && isatty(STDIN_FILENO)) {
        return command_refuse(self, "no input: name a file or pipe one in");
    }
    int from_standard_input = 0;
    for (int i = 0; i < self->inputs.count; i++) {
        from_standard_input += sn_is_standard_stream(self->inputs.items[i]);
    }
    if (from_standard_input > 1) {
        return command_refuse(self, "only one input can be standard input");
    }
    return !sn_failed(self->cx);
}

/* The inputs named on the command line come first: a built document does not list itself. */
static bool write_depfile(command *self, const char *path)
{
    sn_sources all = {0, SN_NEW(self->cx, sn_source, self->inputs.count + self->sources.count)};
    FILE *stream = sn_outputs_open(self->cx, self->outputs, path);
    if (!all.items || !stream) {
        return false;
    }
    for (int i = 0; i < self->inputs.count; i++) {
        all.items[all.count++].path = self->inputs.items[i];
    }
    for (int i = 0; i < self->sources.count; i++) {
        all.items[all.count++] = self->sources.items[i];
    }
    return sn_depfile_write(self->cx, stream, self->out, &all);
}

static bool write_side_files(command *self, const common_settings *common)
{
    if (self->output_is_report || common->report) {
        FILE *stream = sn_outputs_open(self->cx, self->outputs,
                                       self->output_is_report ? self->out : common->report);
        if (!stream) {
            return false;
        }
        sn_report_write(stream, self->report, self->name);
    }
    if (common->junit) {
        FILE *stream = sn_outputs_open(self->cx, self->outputs, common->junit);
        if (!stream) {
            return false;
        }
        sn_report_write_junit(stream, self->report, self->name);
    }
    return !common->depfile || write_depfile(self, common->depfile);
}

static void print_failures(const command *self)
{
    enum {
        SHOWN = 8
    };
    int shown = 0;
    for (int i = 0; i < self->report->gate_count && shown < SHOWN; i++) {
        const sn_gate *gate = &self->report->gates[i];
        if (gate->passed) {
            continue;
        }
        char where[SN_MESSAGE_SIZE];
        sn_gate_where(gate, where, sizeof where);
        const sn_phrase reading = isnan(gate->value)
                                      ? sn_phrase_of("not measured")
                                      : sn_phrase_of("%.4g, limit %.4g", gate->value, gate->limit);
        const char *message = sn_format(self->cx, "gate %s failed (%s): %s; %s", gate->name,
                                        reading.text, where, gate->fix ? gate->fix : "");
        print_message(self, COMMAND_FAILED_GATE, message ? message : gate->name);
        shown++;
    }
    if (self->report->failure_count > shown) {
        const int more = self->report->failure_count - shown;
        print_message(self, COMMAND_FAILED_GATE,
                      sn_phrase_of("and %d more; the report lists them", more).text);
    }
}

static bool describe(command *self, const common_settings *common, const option_list *options)
{
    if (common->help || common->help_form >= 0) {
        help_print(self, options, common->help_form < 0 ? 0 : common->help_form);
    } else {
        printf("%s (Sinew) %s\n", self->name, SN_VERSION);
    }
    return (fflush(stdout) == 0 && !ferror(stdout)) || sn_fail_to_write(self->cx, "<stdout>");
}

static int run_command(command *self, int argc, char **argv)
{
    common_settings common = {.format = -1, .help_form = -1};
    option_list options = {0};
    if (!list_options(self, &common, &options) || !options_parse(self, &options, argc, argv)) {
        return EXIT_ERROR;
    }
    if (common.help || common.help_form >= 0 || common.version) {
        return describe(self, &common, &options) ? EXIT_PASSED : EXIT_ERROR;
    }
    self->cx->threads = process_fit_threads(self->cx->threads);
    self->report = sn_report_create(self->cx);
    self->outputs = sn_outputs_create(self->cx);
    process_guard(self->name, self->outputs);
    if (!check_usage(self, &common) || !self->run(self) || sn_failed(self->cx) ||
        !write_side_files(self, &common) || !sn_outputs_commit(self->cx, self->outputs)) {
        return EXIT_ERROR;
    }
    print_failures(self);
    return self->report->failure_count > 0 ? EXIT_GATE_FAILED : EXIT_PASSED;
}

int command_main(command *self, int argc, char **argv)
{
    sn_diagnostics diagnostics = {.warn = print_warning, .user = self};
    sn_context cx = sn_context_make(&diagnostics);
    cx.threads = sn_processor_count();
    self->cx = &cx;
    self->formats = self->formats ? self->formats : "json";

    process_prepare();
    const int code = run_command(self, argc, argv);
    process_unguard();
    if (code == EXIT_ERROR) {
        print_message(self, COMMAND_ERROR, diagnostics.message);
    }
    sn_context_release(&cx);
    self->cx = NULL;
    return code;
}

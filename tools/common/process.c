#include "common/process.h"

#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/memory.h"

/* Bytes of address space to allow for a thread: its stack and the frames that it works on. */
static const rlim_t THREAD_ALLOWANCE = 200 << 20;

static const int ENDING_SIGNALS[] = {
    SIGINT,  SIGTERM, SIGHUP,  SIGQUIT, /* from a terminal or a scheduler */
    SIGXCPU, SIGALRM, SIGUSR1, SIGUSR2, /* from a limit on time, or its warning */
    SIGABRT, SIGSEGV, SIGBUS,  SIGFPE,  /* from a crash */
};

static const char *command_name;
static _Atomic(sn_outputs *) guarded;
static atomic_bool is_ending;

static void fill_closed_streams(void)
{
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        if (fcntl(descriptor, F_GETFD) < 0 && errno == EBADF) {
            /* Opened the wrong way round, so that using it still fails. */
            open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
        }
    }
}

void process_prepare(void)
{
    fill_closed_streams();
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

int process_fit_threads(int wanted)
{
    struct rlimit space;
    if (getrlimit(RLIMIT_AS, &space) != 0 || space.rlim_cur == RLIM_INFINITY) {
        return wanted;
    }
    /* An arena for each thread would reserve 64 MB of the space, used or not. */
    mallopt(M_ARENA_MAX, 1);
    const rlim_t affordable = space.rlim_cur / THREAD_ALLOWANCE;
    if (affordable >= (rlim_t)wanted) {
        return wanted;
    }
    return affordable > 1 ? (int)affordable : 1;
}

static void abandon_outputs(void)
{
    is_ending = true;
    sn_outputs *outputs = guarded;
    if (outputs) {
        sn_outputs_abandon(outputs);
    }
}

static void write_message(const char *text)
{
    if (write(STDERR_FILENO, text, strlen(text)) < 0) {
        return; /* there is no one left to tell */
    }
}

static void end_by_signal(int number)
{
    const bool ran_short = errno == ENOMEM && (number == SIGSEGV || number == SIGABRT);
    abandon_outputs();
    if (ran_short) {
        write_message(command_name);
        write_message(": a library crashed, most likely out of memory; allow the process more\n");
    }
    signal(number, SIG_DFL);
    raise(number);
}

void process_abort(const char *problem)
{
    abandon_outputs();
    fprintf(stderr, "%s: %s\n", command_name, problem);
    _exit(EXIT_FAILURE);
}

/* PocketSphinx calls exit() where it cannot go on. */
static void end_by_library(void)
{
    if (guarded) {
        process_abort("a library gave up, most likely out of memory; allow the process more");
    }
}

/* For the handler, when the stack has overflowed or cannot grow. A sanitizer brings its own. */
static void keep_spare_stack(void)
{
    static char spare[64 << 10];
    stack_t before;
    if (sigaltstack(NULL, &before) == 0 && (before.ss_flags & SS_DISABLE)) {
        sigaltstack(&(stack_t){.ss_sp = spare, .ss_size = sizeof spare}, NULL);
    }
}

void process_guard(const char *name, sn_outputs *outputs)
{
    command_name = name;
    guarded = outputs;
    atexit(end_by_library);
    keep_spare_stack();
    struct sigaction ending = {.sa_handler = end_by_signal, .sa_flags = SA_ONSTACK};
    sigfillset(&ending.sa_mask);
    for (int i = 0; i < SN_COUNT(ENDING_SIGNALS); i++) {
        /* One that nohup ignores, or that a sanitizer handles, stays so. */
        struct sigaction before;
        if (sigaction(ENDING_SIGNALS[i], NULL, &before) == 0 && before.sa_handler == SIG_DFL) {
            sigaction(ENDING_SIGNALS[i], &ending, NULL);
        }
    }
}

void process_unguard(void)
{
    if (guarded) {
        sn_outputs_abandon(guarded);
    }
    guarded = NULL;
    /* Another thread is in the handler: it may be using the outputs, and will end the process. */
    while (is_ending) {
        pause();
    }
}

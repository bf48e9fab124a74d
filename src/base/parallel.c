#include "base/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

#include "base/error.h"
#include "base/memory.h"

typedef struct pipeline_run {
    const sn_pipeline *pipeline;
    sn_context *cx;
    atomic_bool stopped;

    pthread_mutex_t taking; /* guards `taken` and the take stage */
    long taken;

    pthread_mutex_t delivering; /* guards `delivered`, the deliver stage and cx's error */
    pthread_cond_t turn_passed;
    long delivered;
} pipeline_run;

typedef struct worker {
    pipeline_run *run;
    int index;
    pthread_t thread;
} worker;

int sn_processor_count(void)
{
    cpu_set_t allowed;
    const int count = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    return count < SN_MAX_THREADS ? count : SN_MAX_THREADS;
}

static void process_item(pipeline_run *run, int index)
{
    const sn_pipeline *pipeline = run->pipeline;
    sn_diagnostics diagnostics = {.warn = run->cx->diagnostics->warn,
                                  .user = run->cx->diagnostics->user};
    sn_context item = sn_context_make(&diagnostics);

    pthread_mutex_lock(&run->taking);
    const long turn = run->taken++;
    const bool taken = !run->stopped && pipeline->take(&item, pipeline->user, index);
    if (!taken) {
        run->stopped = true;
    }
    pthread_mutex_unlock(&run->taking);

    const bool ready = taken && pipeline->work(&item, pipeline->user, index);

    pthread_mutex_lock(&run->delivering);
    while (run->delivered != turn) {
        pthread_cond_wait(&run->turn_passed, &run->delivering);
    }
    if (ready && !sn_failed(run->cx)) {
        pipeline->deliver(&item, pipeline->user, index);
    }
    if (!sn_adopt_error(run->cx, &diagnostics)) {
        run->stopped = true;
    }
    run->delivered++;
    pthread_cond_broadcast(&run->turn_passed);
    pthread_mutex_unlock(&run->delivering);
    sn_context_release(&item);
}

static void *work_until_stopped(void *argument)
{
    const worker *self = argument;
    while (!self->run->stopped) {
        process_item(self->run, self->index);
    }
    return NULL;
}

bool sn_run_pipeline(sn_context *cx, const sn_pipeline *pipeline)
{
    pipeline_run run = {
        .pipeline = pipeline,
        .cx = cx,
        .taking = PTHREAD_MUTEX_INITIALIZER,
        .delivering = PTHREAD_MUTEX_INITIALIZER,
        .turn_passed = PTHREAD_COND_INITIALIZER,
    };
    worker workers[SN_MAX_THREADS] = {{.run = &run}};
    int started = 1;
    /* A thread that cannot start only makes the run slower. */
    for (; started < cx->threads && started < SN_MAX_THREADS; started++) {
        workers[started] = (worker){.run = &run, .index = started};
        if (pthread_create(&workers[started].thread, NULL, work_until_stopped, &workers[started])) {
            break;
        }
    }
    work_until_stopped(&workers[0]);
    for (int i = 1; i < started; i++) {
        pthread_join(workers[i].thread, NULL);
    }
    return !sn_failed(cx);
}

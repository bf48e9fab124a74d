#include "base/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

#include "base/error.h"
#include "base/memory.h"

/* An item, from its taking to its delivery. */
typedef struct slot {
    sn_diagnostics diagnostics;
    sn_context item;
    bool is_held;
    bool is_ready; /* it was taken and worked on without failing */
} slot;

typedef struct pipeline_run {
    const sn_pipeline *pipeline;
    sn_context *cx;
    int threads, slot_count;
    slot *slots;
    atomic_bool stopped;

    pthread_mutex_t taking; /* guards `taken` and the take stage */
    long taken;

    pthread_mutex_t queueing; /* guards what follows, and whether a slot is held */
    pthread_cond_t slot_freed;
    slot *finished[SN_MAX_THREADS]; /* by turn, modulo the length; NULL until the work is done */
    long delivered;
    bool is_delivering; /* one thread has the deliver stage and cx's error */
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

static int wait_for_slot(pipeline_run *run, int worker_index)
{
    pthread_mutex_lock(&run->queueing);
    int index = worker_index;
    while (run->slots[index].is_held) {
        index += run->threads;
        if (index >= run->slot_count) {
            pthread_cond_wait(&run->slot_freed, &run->queueing);
            index = worker_index;
        }
    }
    run->slots[index].is_held = true;
    pthread_mutex_unlock(&run->queueing);
    return index;
}

static void deliver(pipeline_run *run, slot *due)
{
    if (due->is_ready && !sn_failed(run->cx)) {
        run->pipeline->deliver(&due->item, run->pipeline->user, (int)(due - run->slots));
    }
    if (!sn_adopt_error(run->cx, &due->diagnostics)) {
        run->stopped = true;
    }
    sn_context_release(&due->item);
}

/* Queues an item. Then, unless another thread is at it, delivers all whose turn has come. */
static void hand_in(pipeline_run *run, slot *done, long turn)
{
    pthread_mutex_lock(&run->queueing);
    run->finished[turn % SN_MAX_THREADS] = done;
    while (!run->is_delivering && run->finished[run->delivered % SN_MAX_THREADS]) {
        slot *due = run->finished[run->delivered % SN_MAX_THREADS];
        run->finished[run->delivered++ % SN_MAX_THREADS] = NULL;
        run->is_delivering = true;
        pthread_mutex_unlock(&run->queueing);
        deliver(run, due);
        pthread_mutex_lock(&run->queueing);
        run->is_delivering = false;
        due->is_held = false;
        pthread_cond_broadcast(&run->slot_freed);
    }
    pthread_mutex_unlock(&run->queueing);
}

static void process_item(pipeline_run *run, int worker_index)
{
    const sn_pipeline *pipeline = run->pipeline;
    const int index = wait_for_slot(run, worker_index);
    slot *mine = &run->slots[index];
    mine->diagnostics =
        (sn_diagnostics){.warn = run->cx->diagnostics->warn, .user = run->cx->diagnostics->user};
    mine->item = sn_context_make(&mine->diagnostics);

    pthread_mutex_lock(&run->taking);
    const long turn = run->taken++;
    const bool taken = !run->stopped && pipeline->take(&mine->item, pipeline->user, index);
    if (!taken) {
        run->stopped = true;
    }
    pthread_mutex_unlock(&run->taking);

    mine->is_ready = taken && pipeline->work(&mine->item, pipeline->user, index);
    hand_in(run, mine, turn);
}

static void *work_until_stopped(void *argument)
{
    const worker *self = argument;
    while (!self->run->stopped) {
        process_item(self->run, self->index);
    }
    return NULL;
}

bool sn_run_pipeline_ahead(sn_context *cx, const sn_pipeline *pipeline, int depth)
{
    SN_SCRATCH(scratch, cx);
    const int threads = cx->threads < 1 ? 1 : cx->threads;
    const int slot_count = threads <= SN_MAX_THREADS / depth ? threads * depth : SN_MAX_THREADS;
    pipeline_run run = {
        .pipeline = pipeline,
        .cx = cx,
        .threads = threads,
        .slot_count = slot_count,
        .slots = SN_NEW(&scratch, slot, slot_count),
        .taking = PTHREAD_MUTEX_INITIALIZER,
        .queueing = PTHREAD_MUTEX_INITIALIZER,
        .slot_freed = PTHREAD_COND_INITIALIZER,
    };
    if (!run.slots) {
        return false;
    }
    worker workers[SN_MAX_THREADS] = {{.run = &run}};
    int started = 1;
    /* A thread that cannot start only makes the run slower. */
    for (; started < threads && started < SN_MAX_THREADS; started++) {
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

bool sn_run_pipeline(sn_context *cx, const sn_pipeline *pipeline)
{
    return sn_run_pipeline_ahead(cx, pipeline, 1);
}

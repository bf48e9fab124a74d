#ifndef SN_BASE_PARALLEL_H
#define SN_BASE_PARALLEL_H

#include "sinew/context.h"

enum {
    SN_MAX_THREADS = 256
};

/* The number of processors that this process may run on. */
int sn_processor_count(void);

/* Items are taken in order, worked on side by side and delivered in order. Each stage gets a
 * context that lasts for the item and the number of its worker, under cx->threads. */
typedef struct sn_pipeline {
    /* One at a time. Returns false at the end, or with an error. */
    bool (*take)(sn_context *cx, void *user, int worker);
    bool (*work)(sn_context *cx, void *user, int worker);
    /* One at a time. */
    bool (*deliver)(sn_context *cx, void *user, int worker);
    void *user;
} sn_pipeline;

/* Runs until the items end or a stage fails. The earliest item's error is the one reported. */
bool sn_run_pipeline(sn_context *cx, const sn_pipeline *pipeline);

/* The same, but a worker does not wait for its item's turn: it may hold `depth` items that are not
 * yet delivered, and any thread may deliver them. In place of a worker's number the stages get a
 * slot, under both SN_MAX_THREADS and depth * cx->threads, which is the item's alone until it is
 * delivered. Its worker is slot % cx->threads. */
bool sn_run_pipeline_ahead(sn_context *cx, const sn_pipeline *pipeline, int depth);

#endif

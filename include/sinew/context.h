/* Memory and errors.
 *
 * A function that allocates or can fail takes a context first. What it returns lives until that
 * context is released. On failure it returns false or NULL and the reason is in the diagnostics.
 * The first error is kept, so a run of calls can be checked once with sn_failed(). A context and
 * its diagnostics belong to one thread at a time. */
#ifndef SINEW_CONTEXT_H
#define SINEW_CONTEXT_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SN_VERSION "0.1.0"

typedef enum sn_error_kind {
    SN_ERROR_NONE,
    SN_ERROR_INPUT,  /* refused: damaged, contradictory or past a limit */
    SN_ERROR_SYSTEM, /* a file could not be read or written */
    SN_ERROR_MEMORY,
} sn_error_kind;

enum {
    SN_MESSAGE_SIZE = 2048
};

/* Zero it to start. Messages read "file:place: what is wrong; what to do". */
typedef struct sn_diagnostics {
    sn_error_kind error;
    char message[SN_MESSAGE_SIZE];
    void (*warn)(void *user, const char *message); /* NULL drops warnings */
    void *user;
} sn_diagnostics;

typedef struct sn_context {
    sn_diagnostics *diagnostics; /* borrowed */
    int threads;                 /* the most that a call may use; results never depend on it */
    struct sn_block *blocks;     /* private */
} sn_context;

/* An empty context that uses one thread. */
sn_context sn_context_make(sn_diagnostics *diagnostics);

/* An empty context with the diagnostics and threads of `parent` and a lifetime of its own. */
sn_context sn_context_child(const sn_context *parent);

/* Frees everything made in the context, newest first. The context can be used again. */
void sn_context_release(sn_context *cx);

static inline bool sn_failed(const sn_context *cx)
{
    return cx->diagnostics->error != SN_ERROR_NONE;
}

#ifdef __cplusplus
}
#endif

#endif

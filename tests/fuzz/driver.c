/* What libFuzzer calls. One program serves all the targets: `fuzzer --target=NAME [OPTION...]`. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz/mutate.h"
#include "fuzz/trial.h"

int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

static sn_diagnostics diagnostics;
static sn_context context;
static const fuzz_target *target;
static const fuzz_bench *bench;

static void release_context(void)
{
    sn_context_release(&context);
}

static const fuzz_target *target_named_by(const char *argument)
{
    static const char FLAG[] = "--target=";
    for (int i = 0; strncmp(argument, FLAG, strlen(FLAG)) == 0 && FUZZ_TARGETS[i]; i++) {
        if (strcmp(argument + strlen(FLAG), FUZZ_TARGETS[i]->name) == 0) {
            return FUZZ_TARGETS[i];
        }
    }
    return NULL;
}

int LLVMFuzzerInitialize(const int *argc, char ***argv)
{
    for (int i = 1; i < *argc && !target; i++) {
        target = target_named_by((*argv)[i]);
    }
    context = sn_context_make(&diagnostics);
    atexit(release_context);
    bench = target ? fuzz_bench_create(&context, target) : NULL;
    if (!bench) {
        fprintf(stderr, "fuzzer: %s\n",
                target ? diagnostics.message : "name a file of tests/fuzz/targets: --target=svg");
        exit(1);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    sn_diagnostics outcome;
    if (fuzz_bench_try(bench, (sn_bytes){(uint8_t *)data, size}, &outcome) == FUZZ_FAULTY) {
        fprintf(stderr, "fuzzer: %s\n", outcome.message);
        abort();
    }
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    const bool keeps_syntax = !target->is_binary && seed % 3 != 0;
    const size_t changed = keeps_syntax ? mutate_text((sn_bytes){data, size}, room, seed) : 0;
    return changed > 0 ? changed : LLVMFuzzerMutate(data, size, room);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t room, unsigned seed)
{
    if (size > room) {
        return 0;
    }
    memcpy(out, data, size);
    return graft_text((sn_bytes){out, size}, room, (sn_bytes){(uint8_t *)other, other_size}, seed);
}

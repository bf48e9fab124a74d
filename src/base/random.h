/* Seeded numbers that are the same on every machine. */
#ifndef SN_BASE_RANDOM_H
#define SN_BASE_RANDOM_H

#include <stdint.h>

/* Start it as {seed}. Neighbouring seeds give unrelated numbers. */
typedef struct sn_random {
    uint64_t state;
} sn_random;

/* SplitMix64. */
static inline double sn_random_between(sn_random *random, double low, double high)
{
    uint64_t bits = random->state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    bits ^= bits >> 31;
    return low + (high - low) * ((double)(bits >> 11) * 0x1p-53);
}

#endif

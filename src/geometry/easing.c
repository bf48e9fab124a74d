#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "sinew/curve.h"
#include "sinew/vector.h"

typedef struct named_easing {
    const char *name;
    sn_easing easing;
} named_easing;

/* clang-format off */
#define FAMILY(name, shape)                                \
    {"ease_in_" name,     {shape, SN_EASE_IN, {0}}},       \
    {"ease_out_" name,    {shape, SN_EASE_OUT, {0}}},      \
    {"ease_in_out_" name, {shape, SN_EASE_IN_OUT, {0}}}
/* clang-format on */

static const named_easing NAMED[] = {
    {"linear", {.shape = SN_EASE_LINEAR}},
    {"stepped", {.shape = SN_EASE_STEPPED}},
    {"step", {.shape = SN_EASE_STEPPED}},
    {"hold", {.shape = SN_EASE_STEPPED}},
    {"smooth", {.shape = SN_EASE_SMOOTH}},
    {"ease", {.shape = SN_EASE_BEZIER, .handles = {0.25, 0.1, 0.25, 1}}},
    {"ease_in", {.shape = SN_EASE_BEZIER, .handles = {0.42, 0, 1, 1}}},
    {"ease_out", {.shape = SN_EASE_BEZIER, .handles = {0, 0, 0.58, 1}}},
    {"ease_in_out", {.shape = SN_EASE_BEZIER, .handles = {0.42, 0, 0.58, 1}}},
    FAMILY("sine", SN_EASE_SINE),
    FAMILY("quad", SN_EASE_QUAD),
    FAMILY("cubic", SN_EASE_CUBIC),
    FAMILY("quart", SN_EASE_QUART),
    FAMILY("quint", SN_EASE_QUINT),
    FAMILY("expo", SN_EASE_EXPO),
    FAMILY("circ", SN_EASE_CIRC),
    FAMILY("back", SN_EASE_BACK),
    FAMILY("elastic", SN_EASE_ELASTIC),
    FAMILY("bounce", SN_EASE_BOUNCE),
};

static bool same_but_for_separators(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, "_- ");
        b += strspn(b, "_- ");
        if (!*a || sn_lower(*a) != sn_lower(*b)) {
            return !*a && !*b;
        }
    }
}

bool sn_easing_from_name(const char *name, sn_easing *easing)
{
    for (int i = 0; i < SN_COUNT(NAMED); i++) {
        if (same_but_for_separators(name, NAMED[i].name)) {
            *easing = NAMED[i].easing;
            return true;
        }
    }
    return false;
}

const char *sn_easing_name(const sn_easing *easing)
{
    for (int i = 0; i < SN_COUNT(NAMED); i++) {
        const sn_easing *known = &NAMED[i].easing;
        bool same = known->shape == easing->shape && known->side == easing->side;
        for (int k = 0; k < 4; k++) {
            same = same && known->handles[k] == easing->handles[k];
        }
        if (same) {
            return NAMED[i].name;
        }
    }
    return NULL;
}

const char *sn_nearest_easing_name(const char *name)
{
    sn_suggestion suggestion = {.wanted = name};
    for (int i = 0; i < SN_COUNT(NAMED); i++) {
        sn_suggest(&suggestion, NAMED[i].name);
    }
    return NAMED[SN_FIND(NAMED, SN_COUNT(NAMED), suggestion.best.text)].name;
}

static double bezier_coordinate(double first, double second, double s)
{
    const double rest = 1 - s;
    return 3 * rest * s * (rest * first + s * second) + s * s * s;
}

/* x rises with the parameter, so halving the interval cannot miss. */
static double bezier_progress(const double handles[4], double u)
{
    double low = 0;
    double high = 1;
    for (int i = 0; i < 44; i++) {
        const double middle = (low + high) / 2;
        if (bezier_coordinate(handles[0], handles[2], middle) < u) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return bezier_coordinate(handles[1], handles[3], (low + high) / 2);
}

/* A fall and three bounces, each half as long as the one before. Time is in units of the fall. */
static double bounce_out(double u)
{
    const double time = u * 2.75;
    double landing = 1;
    double half_flight = 1;
    double apex = 0;
    while (time > landing && half_flight > 0.125) {
        half_flight /= 2;
        apex = landing + half_flight;
        landing = apex + half_flight;
    }
    return 1 - half_flight * half_flight + (time - apex) * (time - apex);
}

/* Grows by 2^10 from start to end, shifted to start at exactly 0. */
static double exponential(double u)
{
    return (exp2(10 * u) - 1) / 1023;
}

static double ease_in(sn_ease_shape shape, double u)
{
    const double pull_back = 1.70158; /* dips 10 % below the start */
    switch (shape) {
    case SN_EASE_SINE:
        return 1 - cos(u * SN_PI / 2);
    case SN_EASE_EXPO:
        return exponential(u);
    case SN_EASE_CIRC:
        return 1 - sqrt(1 - u * u);
    case SN_EASE_BACK:
        return u * u * ((pull_back + 1) * u - pull_back);
    case SN_EASE_ELASTIC:
        return exponential(u) * cos((1 - u) * 2 * SN_PI / 0.3);
    case SN_EASE_BOUNCE:
        return 1 - bounce_out(1 - u);
    default:
        return pow(u, 2 + (int)shape - (int)SN_EASE_QUAD);
    }
}

double sn_ease(const sn_easing *easing, double u)
{
    if (u <= 0 || u >= 1) {
        return u <= 0 ? 0 : 1;
    }
    switch (easing->shape) {
    case SN_EASE_LINEAR:
        return u;
    case SN_EASE_STEPPED:
        return 0;
    case SN_EASE_SMOOTH:
        return sn_smoothstep(u);
    case SN_EASE_BEZIER:
        return bezier_progress(easing->handles, u);
    default:
        break;
    }
    if (easing->side == SN_EASE_IN_OUT) {
        return u < 0.5 ? ease_in(easing->shape, 2 * u) / 2
                       : 1 - ease_in(easing->shape, 2 - 2 * u) / 2;
    }
    return easing->side == SN_EASE_IN ? ease_in(easing->shape, u)
                                      : 1 - ease_in(easing->shape, 1 - u);
}

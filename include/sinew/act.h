/* Acting: gestures, moods, walks and seeded drivers, baked from a script into one motion. */
#ifndef SINEW_ACT_H
#define SINEW_ACT_H

#include "sinew/report.h"
#include "sinew/rig.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    SN_MAX_ACT_COMMANDS = 10000
};

/* Names ignore case and separators, so "step-duration" is "stepDuration". */
typedef struct sn_act_option {
    const char *name, *value;
} sn_act_option;

typedef struct sn_act_command {
    const char *name; /* of a preset or a driver */
    double at;        /* seconds; with `follows`, after the end of the command before */
    bool follows;
    int option_count;
    const sn_act_option *options;
    int line; /* for messages; or 0 */
} sn_act_command;

typedef struct sn_script {
    const char *file; /* for messages */
    int command_count;
    const sn_act_command *commands;
    bool is_preset; /* one command alone: it has its usual length even if it could go on */
    sn_sources sources;
} sn_script;

/* The presets, from sn_repertoire_load(). */
typedef struct sn_repertoire sn_repertoire;

/* Whether a preset or driver has this name; and all their names, separated by spaces. */
bool sn_repertoire_has(const sn_repertoire *repertoire, const char *name);
const char *sn_repertoire_names(const sn_repertoire *repertoire);

typedef struct sn_act_options {
    double rate;     /* frames a second; 0 for that of the motions, or 30 */
    double duration; /* 0 for as long as the commands and motions take */
    bool loop;       /* drivers close their cycle; they also do when all the motions loop */
    int motion_count;
    const sn_motion *motions; /* that the result will be layered over, for springs to trail */
} sn_act_options;

/* Adds the timeline to the report, and a gate for each reach. The rig need not be solved. */
sn_motion *sn_act(sn_context *cx, const sn_rig *rig, const sn_repertoire *repertoire,
                  const sn_script *script, const sn_act_options *options, sn_report *report);

/* One channel of a breathing loop. */
typedef struct sn_idle_channel {
    int bone;
    sn_property property; /* x and y are the world's */
    double amplitude;
    double lag; /* a share of a breath */
} sn_idle_channel;

/* A loop for any rig in which every channel follows one eased breath. */
typedef struct sn_idle {
    double duration, rate;
    int breaths;
    double inhale; /* the share of a breath that rises */
    int channel_count;
    const sn_idle_channel *channels;
    sn_constraints constraints; /* carried over */
} sn_idle;

sn_motion *sn_idle_bake(sn_context *cx, const sn_rig *rig, const sn_idle *idle);

#ifdef __cplusplus
}
#endif

#endif

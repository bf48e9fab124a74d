/* A synthetic walk, as a clip in any dialect. Unless told otherwise its feet never slide. */
#ifndef TESTS_WALKER_H
#define TESTS_WALKER_H

#include "sinew/capture_bake.h"
#include "support/support.h"

typedef enum walker_dialect {
    MIXAMO,
    CMU,
    HUMANIK,
    BIPED,
    UNREAL,
    RIGIFY,
    DAZ,
    SMPL,
    VRM,
    KINECT,
    NAMELESS,
    TOELESS,
    LEGLESS,
    DIALECT_COUNT
} walker_dialect;

/* Metres and seconds. A cycle of two steps takes one second. */
typedef struct walker {
    walker_dialect dialect;
    double unit;
    sn_up_axis up;
    bool mixed_channels; /* every rotation order, and position channels on some joints */
    double rate, seconds;
    int lead_in; /* frames of T-pose */

    double speed;
    double path_scale; /* of the hips' travel; the steps stay as they are */
    double turn;       /* degrees a second */
    double climb;      /* in each cycle */
    double slide;      /* of a foot in each stance */
    double sink;       /* of the left foot in its second stance */
    double shake;      /* degrees of noise in the spine */
    double hip_height;
} walker;

/* Four seconds at 60 frames a second and 1 m/s, in centimetres with y up. */
walker walker_defaults(void);

sn_capture *walker_clip(walker how);
sn_performer *walker_performer(walker how);
void walker_write(const char *path, walker how);

/* The joint that the last clip made has for a humanoid bone, or -1. */
int walker_joint(int bone);

/* Detects with no options, and fails the test on an error. */
sn_performer *performer_of(const sn_capture *clip);

/* Turns a bone of the last clip made about its parent's x axis, in some frames. */
void walker_twitch(sn_capture *clip, int bone, int first, int last, double degrees);

/* A gate's value, after asserting that the report has it and that it passed or failed. */
#define passed_gate(report, name) check_gate(report, name, true, __FILE__, __LINE__)
#define failed_gate(report, name) check_gate(report, name, false, __FILE__, __LINE__)
double check_gate(const sn_report *report, const char *name, bool passed, const char *file,
                  int line);

/* Asserts that no gate failed. */
#define assert_all_passed(report) check_all_passed(report, __FILE__, __LINE__)
void check_all_passed(const sn_report *report, const char *file, int line);

/* A measured number by its path, as in "loop.period". */
double figure_at(const sn_report *report, const char *path);

#endif

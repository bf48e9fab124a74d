/* A rig made in memory and played by a function, to feed the gates exactly known motion.
 *
 * The part "arm" is a strip 100 by 10 along +x on bones "upper" and "lower", which meet at x = 50.
 * The part "hand" is a rigid square on bone "wrist" at its end. All hang from "root". */
#ifndef TESTS_MEASURE_STAGE_H
#define TESTS_MEASURE_STAGE_H

#include <float.h>
#include <string.h>

#include "sinew/measure.h"
#include "support/support.h"

enum {
    ROOT,
    UPPER,
    LOWER,
    WRIST,
    BONE_COUNT
};

enum {
    ARM,
    HAND,
    PART_COUNT
};

/* Changes a copy of the setup bones to the pose at a frame. */
typedef void stage_script(sn_bone *bones, int frame, double time);

typedef struct stage {
    sn_rig rig;
    sn_trace trace;
    sn_metrics_options options;
    /* Optional; spoils a posed frame as a faulty runtime might. */
    void (*tamper)(sn_frame *frame);
} stage;

static inline sn_part stage_strip(const char *name, int picture, double left, int columns)
{
    sn_part part = sn_part_defaults();
    sn_mesh mesh = sn_mesh_defaults();
    part.name = name;
    part.point_count = 2 * (columns + 1);
    part.points = SN_NEW(cx, sn_vec2, part.point_count);
    mesh.picture = picture;
    mesh.texels = SN_NEW(cx, sn_vec2, part.point_count);
    mesh.triangle_count = 2 * columns;
    mesh.triangles = SN_NEW(cx, sn_triangle, mesh.triangle_count);
    for (int i = 0; i < part.point_count; i++) {
        const int column = i / 2;
        mesh.texels[i] = (sn_vec2){5.0 * column, 10.0 * (i % 2)};
        part.points[i] = sn_add(mesh.texels[i], (sn_vec2){left, -5});
    }
    for (int i = 0; i < mesh.triangle_count; i += 2) {
        mesh.triangles[i] = (sn_triangle){{i, i + 2, i + 1}};
        mesh.triangles[i + 1] = (sn_triangle){{i + 2, i + 3, i + 1}};
    }
    part.mesh = SN_COPY(cx, sn_mesh, &mesh, 1);
    part.cores = SN_NEW(cx, sn_core, 2);
    return part;
}

static inline sn_part stage_arm(void)
{
    sn_part arm = stage_strip("arm", ARM, 0, 20);
    arm.core_count = 2;
    arm.cores[0] = sn_core_defaults(UPPER);
    arm.cores[1] = sn_core_defaults(LOWER);
    arm.skin = SN_NEW(cx, sn_skin, 1);
    sn_weight_rows *rows = &arm.skin->rows;
    rows->starts = SN_NEW(cx, int, arm.point_count + 1);
    rows->influences = SN_NEW(cx, sn_influence, 2 * arm.point_count);
    int used = 0;
    for (int i = 0; i < arm.point_count; i++) {
        const double lower = sn_clamp((arm.points[i].x - 40) / 20, 0, 1);
        const double most = sn_max(lower, 1 - lower);
        rows->influences[used++] = (sn_influence){lower > 0.5 ? LOWER : UPPER, most};
        if (most < 1) {
            rows->influences[used++] = (sn_influence){lower > 0.5 ? UPPER : LOWER, 1 - most};
        }
        rows->starts[i + 1] = used;
    }
    return arm;
}

static inline sn_rig stage_rig(void)
{
    static const char *const NAMES[BONE_COUNT] = {"root", "upper", "lower", "wrist"};
    sn_rig rig = {.file = "stage",
                  .bone_count = BONE_COUNT,
                  .bones = SN_NEW(cx, sn_bone, BONE_COUNT),
                  .part_count = PART_COUNT,
                  .parts = SN_NEW(cx, sn_part, PART_COUNT),
                  .picture_count = PART_COUNT,
                  .pictures = SN_NEW(cx, sn_picture, PART_COUNT)};
    for (int i = 0; i < BONE_COUNT; i++) {
        rig.bones[i] = sn_bone_defaults();
        rig.bones[i].name = NAMES[i];
        rig.bones[i].parent = i - 1;
        rig.bones[i].position.x = i >= LOWER ? 50 : 0;
        rig.bones[i].length = i == ROOT ? 0 : 50;
    }
    sn_rig_update_setup(&rig);
    rig.parts[ARM] = stage_arm();
    rig.parts[HAND] = stage_strip("hand", HAND, 100, 2);
    rig.parts[HAND].core_count = 1;
    rig.parts[HAND].cores[0] = sn_core_defaults(WRIST);
    for (int i = 0; i < PART_COUNT; i++) {
        const int width = i == ARM ? 100 : 10;
        rig.pictures[i].image = (sn_image){width, 10, SN_NEW(cx, uint8_t, width * 40)};
        memset(rig.pictures[i].image.rgba, 255, (size_t)width * 40);
    }
    return rig;
}

static inline stage *stage_create(double rate, int last_frame)
{
    stage *self = SN_NEW(cx, stage, 1);
    self->rig = stage_rig();
    self->options = sn_metrics_options_defaults();
    self->trace = (sn_trace){.file = "stage",
                             .rate = rate,
                             .clip_frame_count = last_frame + 1,
                             .last = last_frame,
                             .bounds = {{-200, -200}, {200, 200}},
                             .tolerances = sn_tolerances_defaults(),
                             .precision = FLT_EPSILON / 2,
                             .actor_count = 1,
                             .actors = SN_NEW(cx, sn_actor, 2)};
    assert_true(sn_actor_init(cx, self->trace.actors, &self->rig, &(sn_constraints){0}));
    return self;
}

static inline void stage_intend(stage *self, sn_intent intent)
{
    const sn_constraints constraints = {.intent_count = 1,
                                        .intents = SN_COPY(cx, sn_intent, &intent, 1)};
    assert_true(sn_actor_init(cx, self->trace.actors, &self->rig, &constraints));
}

/* Rounded to float, as a trace stores it. */
static inline sn_vec2 stage_skin(const sn_rig *rig, const sn_affine *bones, int part, int point)
{
    const sn_part *owner = &rig->parts[part];
    const sn_influence whole = {owner->cores[0].bone, 1};
    const sn_weight_rows *rows = owner->skin ? &owner->skin->rows : NULL;
    const sn_influence *influences = rows ? &rows->influences[rows->starts[point]] : &whole;
    const int count = rows ? rows->starts[point + 1] - rows->starts[point] : 1;
    sn_vec2 sum = {0};
    for (int i = 0; i < count; i++) {
        const int bone = influences[i].bone;
        const sn_vec2 local = sn_apply(sn_invert(rig->bones[bone].setup), owner->points[point]);
        sum = sn_add(sum, sn_scale(sn_apply(bones[bone], local), influences[i].weight));
    }
    return (sn_vec2){(float)sum.x, (float)sum.y};
}

static inline void stage_pose(const stage *self, stage_script *script, int frame, sn_pose *pose)
{
    sn_bone bones[BONE_COUNT];
    memcpy(bones, self->rig.bones, sizeof bones);
    script(bones, frame, frame / self->trace.rate);
    for (int i = 0; i < BONE_COUNT; i++) {
        const sn_affine local =
            sn_affine_make(bones[i].position, bones[i].rotation, bones[i].scale);
        pose->bones[i] = i == ROOT ? local : sn_compose(pose->bones[bones[i].parent], local);
    }
    for (int part = 0; part < PART_COUNT; part++) {
        for (int i = 0; i < self->rig.parts[part].point_count; i++) {
            pose->points[part][i] = stage_skin(&self->rig, pose->bones, part, i);
        }
    }
}

/* NULL when the trace is refused. Only the last actor moves. */
static inline const sn_report *stage_play(const stage *self, stage_script *script)
{
    SN_SCRATCH(scratch, cx);
    const sn_trace *trace = &self->trace;
    sn_report *report = sn_report_create(cx);
    sn_frame *frame = sn_frame_create(&scratch, trace);
    sn_metrics *metrics = sn_metrics_begin(&scratch, trace, &self->options);
    for (int i = trace->first; i <= trace->last && !sn_failed(cx); i++) {
        frame->index = i;
        frame->time = i / trace->rate;
        stage_pose(self, script, i, &frame->poses[trace->actor_count - 1]);
        if (self->tamper) {
            self->tamper(frame);
        }
        sn_metrics_add(&scratch, metrics, frame);
    }
    return !sn_failed(cx) && sn_metrics_finish(&scratch, metrics, report) ? report : NULL;
}

/* The names of the gates that failed, each once, in the report's order. */
static inline const char *failures(const sn_report *report)
{
    assert_non_null(report);
    const char *names = "";
    for (int i = 0; i < report->gate_count; i++) {
        const sn_gate *gate = &report->gates[i];
        if (!gate->passed && gate == sn_report_find(report, gate->name)) {
            names = sn_format(cx, "%s%s%s", names, *names ? " " : "", gate->name);
        }
    }
    return names;
}

#define assert_failures(report, names) assert_string_equal(failures(report), names)

/* A number under "measured", by names separated by single spaces. */
static inline double figure_at(const sn_report *report, const char *path)
{
    const sn_figure *figure = report->measured;
    char *names = sn_copy_text(cx, path);
    for (const char *name = strsep(&names, " "); name; name = strsep(&names, " ")) {
        figure = sn_figure_find(figure, name);
    }
    return figure ? figure->number : NAN;
}

static inline double wave(double frequency, double time)
{
    return sin(2 * SN_PI * frequency * time);
}

#endif

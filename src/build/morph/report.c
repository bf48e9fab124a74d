/* A leg's gates, measured on its keys as the rig plays them. */
#include "base/text.h"
#include "build/morph/leg.h"

/* Every frame is measured, and moments between them, unless there are very many. */
enum {
    LEAST_SAMPLES = 2 * SN_TWEEN_STEPS,
    MOST_SAMPLES = 2000
};

typedef struct worst {
    double value;
    int frame;
} worst;

typedef struct flaws {
    worst loop, area;
} flaws;

static void keep_worse(worst *so_far, double value, double frame)
{
    if (!(value <= so_far->value)) {
        *so_far = (worst){value, (int)round(frame)};
    }
}

static bool measure(const sn_leg *leg, double rate, const sn_tween *tween, flaws *found)
{
    SN_SCRATCH(scratch, leg->cx);
    sn_crossing_test test;
    sn_vertex *pose = SN_NEW(&scratch, sn_vertex, tween->bundle.vertex_count);
    if (!pose || !sn_crossing_test_make(&scratch, &tween->bundle, &test)) {
        return false;
    }
    double areas[2];
    for (int end = 0; end < 2; end++) {
        sn_tween_pose(tween, end, pose);
        areas[end] = sn_bundle_area(&tween->bundle, pose);
    }
    const double first = floor(leg->start * rate);
    const double frames = sn_max(ceil(leg->end * rate) - first, 1);
    const int samples = (int)sn_min(frames * ceil(LEAST_SAMPLES / frames), MOST_SAMPLES);
    *found = (flaws){{0, SN_NO_FRAME}, {0, SN_NO_FRAME}};
    for (int i = 0; i <= samples; i++) {
        const double frame = first + frames * i / samples;
        double progress = 0;
        sn_curve_sample(&leg->timing, sn_min(frame / rate, leg->end), &progress);
        sn_tween_pose(tween, progress, pose);
        const double area = sn_tween_area(areas[0], areas[1], progress);
        const double loop = sn_largest_loop(&test, pose);
        keep_worse(&found->loop, loop > tween->own_loop ? loop / area : 0, frame);
        keep_worse(&found->area, fabs(sn_bundle_area(&tween->bundle, pose) / area - 1), frame);
    }
    return true;
}

static void add_gate(sn_report *report, sn_gate gate, const sn_rig *rig, int frame,
                     const char *detail, const char *fix)
{
    gate.part = rig->parts[0].name;
    gate.frame = frame;
    gate.detail = detail;
    gate.fix = fix;
    sn_report_add(report, &gate);
}

static bool report_shape(const sn_leg *leg, const sn_rig *rig, const sn_morphed_shape *shape,
                         sn_figure *figure)
{
    sn_figure_text(figure, "name", shape->name);
    sn_figure_number(figure, "outlines", shape->tween.bundle.contour_count);
    sn_figure_number(figure, "vertices", shape->tween.bundle.vertex_count);
    sn_figure_number(figure, "keys", shape->tween.key_count);
    sn_figure_number(figure, "turn", round(10 * shape->tween.turn) / 10);
    sn_figure_flag(figure, "gated", shape->solid);
    flaws found;
    if (!shape->solid || !measure(leg, rig->rate, &shape->tween, &found)) {
        return !sn_failed(leg->cx);
    }
    sn_figure_number(figure, "largestLoop", found.loop.value);
    sn_figure_number(figure, "areaError", found.area.value);
    const sn_phrase detail = sn_phrase_of("%s, from %s to %s", shape->name, leg->drawings[0]->file,
                                          leg->drawings[1]->file);
    add_gate(figure->report, sn_gate_at_most("crossing", found.loop.value, leg->options->max_loop),
             rig, found.loop.frame, detail.text,
             "put a simpler drawing between the two, or widen the gaps that close");
    add_gate(figure->report,
             sn_gate_at_most("area", found.area.value, leg->options->max_area_error), rig,
             found.area.frame, detail.text,
             "lower --tolerance, or put a drawing of a size between the two in the chain");
    return true;
}

bool sn_leg_report(const sn_leg *leg, const sn_rig *rig, sn_report *report)
{
    sn_figure *figure = sn_figure_group(sn_figure_list(report->measured, "legs"), NULL);
    sn_figure_text(figure, "from", leg->drawings[0]->file);
    sn_figure_text(figure, "to", leg->drawings[1]->file);
    sn_figure_text(figure, "control", leg->control_name);
    sn_figure *shapes = sn_figure_list(figure, "shapes");
    for (int i = 0; i < leg->shapes.count; i++) {
        sn_figure *shape = sn_figure_group(shapes, NULL);
        if (!shape || !report_shape(leg, rig, &leg->shapes.items[i], shape)) {
            return false;
        }
    }
    sn_figure *changes = sn_figure_list(figure, "topologyChanges");
    for (int i = 0; i < leg->changes.count; i++) {
        sn_figure *change = sn_figure_group(changes, NULL);
        sn_figure_text(change, "name", leg->changes.items[i].name);
        sn_figure_text(change, "reason", leg->changes.items[i].reason);
        sn_figure_text(change, "becomes",
                       leg->options->topology == SN_TOPOLOGY_SWAP ? "swap" : "dissolve");
    }
    return !sn_failed(leg->cx);
}

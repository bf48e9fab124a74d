/* The hygiene of an outline's morph targets and keys. Each target is judged alone, on the base. */
#include "base/memory.h"
#include "base/text.h"
#include "geometry/algebra.h"
#include "geometry/bezier.h"
#include "weights/lint.h"

static const double SMOOTH_DEGREES = 5; /* handles this near to a line make a smooth vertex */

typedef enum target_fault {
    FAULT_KINK,
    FAULT_TURN,
    FAULT_SIZE,
    FAULT_COUNT
} target_fault;

typedef struct fault_gate {
    const char *name;
    double limit;
    const char *fix;
} fault_gate;

static const fault_gate GATES[FAULT_COUNT] = {
    {"target_kink", 15, "offset inTangent and outTangent so that they stay in line"},
    {"target_handle_turn", 25,
     "offset the handles too, to point along the line between the vertex's neighbours"},
    {"target_handle_size", 1.5,
     "offset the handles too, in proportion to the curve on either side"},
};

/* A vertex with what its handles are measured against. */
typedef struct neighbourhood {
    sn_vec2 in, out;       /* the handles, both in the direction of travel */
    sn_vec2 before, after; /* the chords to the neighbours, likewise */
} neighbourhood;

static neighbourhood look_round(const sn_vertex *vertices, int count, int index)
{
    const sn_vertex *vertex = &vertices[index];
    return (neighbourhood){
        .in = sn_sub(vertex->point, vertex->in),
        .out = sn_sub(vertex->out, vertex->point),
        .before = sn_sub(vertex->point, vertices[(index + count - 1) % count].point),
        .after = sn_sub(vertices[(index + 1) % count].point, vertex->point),
    };
}

/* 0 if either is too short to have a direction. */
static double degrees_between(sn_vec2 a, sn_vec2 b, double tiny)
{
    if (sn_length(a) <= tiny || sn_length(b) <= tiny) {
        return 0;
    }
    return fabs(sn_degrees(sn_turn_between(a, b)));
}

/* The factor, 1 or more, by which a chord grew or shrank. */
static double resizing(sn_vec2 from, sn_vec2 to, double tiny)
{
    const double before = sn_max(sn_length(from), tiny);
    const double after = sn_max(sn_length(to), tiny);
    return sn_max(after / before, before / after);
}

static void measure_vertex(neighbourhood base, neighbourhood posed, double tiny,
                           double faults[FAULT_COUNT])
{
    const bool has_handles = sn_length(base.in) > tiny && sn_length(base.out) > tiny;
    if (!has_handles || degrees_between(base.in, base.out, tiny) > SMOOTH_DEGREES) {
        return;
    }
    faults[FAULT_KINK] = degrees_between(posed.in, posed.out, tiny);
    /* Handles that the target reshapes are the author's choice; those that it leaves can be stale.
     */
    if (sn_distance(base.in, posed.in) + sn_distance(base.out, posed.out) <= tiny) {
        faults[FAULT_TURN] = degrees_between(sn_add(base.before, base.after),
                                             sn_add(posed.before, posed.after), tiny);
        faults[FAULT_SIZE] = sn_max(resizing(base.before, posed.before, tiny),
                                    resizing(base.after, posed.after, tiny));
    }
}

typedef struct outline_lint {
    sn_report *report;
    const sn_part *part;
    const sn_outline *outline;
    sn_phrase name;
    sn_vertex *posed; /* scratch */
} outline_lint;

static void lint_shape(const outline_lint *lint, const sn_morph *morph,
                       const sn_target_shape *shape)
{
    const sn_outline *outline = lint->outline;
    const int count = outline->vertex_count;
    const sn_vec2 *base = (const sn_vec2 *)outline->vertices;
    for (int i = 0; i < 3 * count; i++) {
        ((sn_vec2 *)lint->posed)[i] = sn_add(base[i], shape->offsets[i]);
    }
    const double tiny = 1e-6 * sn_length(sn_box_size(sn_box_of(base, 3 * count)));
    const int end = outline->closed ? 0 : 1; /* the ends of an open outline have one side only */
    sn_lint_worst worst[FAULT_COUNT] = {SN_LINT_NO_WORST, SN_LINT_NO_WORST, SN_LINT_NO_WORST};
    for (int i = end; i < count - end; i++) {
        double faults[FAULT_COUNT] = {0};
        measure_vertex(look_round(outline->vertices, count, i), look_round(lint->posed, count, i),
                       tiny, faults);
        for (int fault = 0; fault < FAULT_COUNT; fault++) {
            sn_lint_note(&worst[fault], faults[fault], i, -1);
        }
    }
    for (int fault = 0; fault < FAULT_COUNT; fault++) {
        const sn_phrase detail =
            sn_phrase_of("target \"%s\" at weight %g, vertex %d of %s", morph->name, shape->weight,
                         worst[fault].point, lint->name.text);
        sn_gate gate = sn_gate_at_most(GATES[fault].name, worst[fault].value, GATES[fault].limit);
        gate.part = lint->part->name;
        gate.detail = worst[fault].point >= 0 ? detail.text : NULL;
        gate.fix = GATES[fault].fix;
        sn_report_add(lint->report, &gate);
    }
}

/* An outline that eases into one wound the other way passes through nothing. */
static void lint_winding(const outline_lint *lint)
{
    const sn_curve *curve = &lint->outline->keys->curve;
    const int count = lint->outline->vertex_count;
    sn_gate gate = sn_gate_at_most("key_winding", 0, 0);
    sn_phrase detail;
    for (int key = 0; key + 1 < curve->key_count; key++) {
        const sn_vertex *from = (const sn_vertex *)curve->values + (ptrdiff_t)key * count;
        if (curve->easings[key].shape != SN_EASE_STEPPED &&
            sn_outline_area(from, count) * sn_outline_area(from + count, count) < 0) {
            detail = sn_phrase_of("keys %d and %d of %s", key, key + 1, lint->name.text);
            gate = sn_gate_at_most(gate.name, gate.value + 1, 0);
            gate.detail = detail.text;
        }
    }
    gate.part = lint->part->name;
    gate.fix = "reverse the vertices of one key, or match the drawings with path-morph";
    sn_report_add(lint->report, &gate);
}

static void lint_outline(const outline_lint *lint)
{
    for (int i = 0; i < lint->outline->morph_count; i++) {
        const sn_morph *morph = &lint->outline->morphs[i];
        for (int k = 0; k < morph->shape_count; k++) {
            lint_shape(lint, morph, &morph->shapes[k]);
        }
    }
    if (lint->outline->keys && lint->outline->closed) {
        lint_winding(lint);
    }
}

bool sn_lint_targets(sn_context *cx, const sn_part *part, sn_report *report)
{
    if (!part->drawing || !part->drawing->moves) {
        return true;
    }
    SN_SCRATCH(scratch, cx);
    outline_lint lint = {.report = report,
                         .part = part,
                         .posed = SN_NEW(&scratch, sn_vertex, part->point_count / 3)};
    for (int i = 0; lint.posed && i < part->drawing->node_count; i++) {
        const sn_node *node = part->drawing->nodes[i];
        for (int k = 0; k < node->outline_count; k++) {
            lint.outline = &node->outlines[k];
            lint.name = node->name ? sn_phrase_of("path %d in \"%s\"", k, node->name)
                                   : sn_phrase_of("path %d in shape %d", k, i);
            lint_outline(&lint);
        }
    }
    return !sn_failed(cx);
}

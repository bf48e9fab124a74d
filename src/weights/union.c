/* Joined parts as one drawing, of which only the area that it covers is of any use. */
#include "base/memory.h"
#include "rig/joins.h"
#include "weights/solver.h"

typedef struct gathering {
    sn_context *cx;
    SN_LIST(sn_vec2) points;
    SN_LIST(sn_node) shapes;
    SN_LIST(sn_core) cores;
} gathering;

/* `first_point` is where the part's points start among those gathered. */
static void add_shapes(gathering *self, const sn_node *node, int first_point)
{
    sn_node shape = *node;
    shape.clip = NULL;
    shape.child_count = 0;
    shape.outlines = SN_COPY(self->cx, sn_outline, node->outlines, node->outline_count);
    for (int i = 0; shape.outlines && i < shape.outline_count; i++) {
        shape.outlines[i].first_point += first_point;
    }
    (void)SN_PUSH(self->cx, &self->shapes, shape);
    for (int i = 0; i < node->child_count; i++) {
        add_shapes(self, &node->children[i], first_point);
    }
}

static void add_drawing(gathering *self, const sn_part *part)
{
    add_shapes(self, &part->drawing->root, self->points.count);
    for (int i = 0; i < part->point_count; i++) {
        (void)SN_PUSH(self->cx, &self->points, part->points[i]);
    }
}

static void add_mesh(gathering *self, const sn_part *part)
{
    sn_node shape = sn_node_defaults();
    shape.fill.kind = SN_PAINT_COLOR;
    shape.outline_count = part->mesh->triangle_count;
    shape.outlines = SN_NEW(self->cx, sn_outline, shape.outline_count);
    for (int i = 0; shape.outlines && i < shape.outline_count; i++) {
        shape.outlines[i] = (sn_outline){
            .closed = true, .vertex_count = 3, .first_point = self->points.count, .posed_count = 3};
        for (int k = 0; k < 9; k++) {
            const int corner = part->mesh->triangles[i].corner[k / 3];
            (void)SN_PUSH(self->cx, &self->points, part->points[corner]);
        }
    }
    (void)SN_PUSH(self->cx, &self->shapes, shape);
}

/* The first part that gives a bone any setting decides its core. */
static void add_cores(gathering *self, const sn_part *part)
{
    for (int i = 0; i < part->core_count; i++) {
        const sn_part so_far = {.core_count = self->cores.count, .cores = self->cores.items};
        const int known = sn_part_core_of(&so_far, part->cores[i].bone);
        if (known < 0) {
            (void)SN_PUSH(self->cx, &self->cores, part->cores[i]);
        } else if (sn_core_is_measured(&so_far.cores[known])) {
            so_far.cores[known] = part->cores[i];
        }
    }
}

/* A blend must span a few edges of the coarsest mesh. */
static double least_transition(sn_context *cx, const sn_part *part)
{
    SN_SCRATCH(scratch, cx);
    sn_graph graph = {0};
    if (part->lint.min_transition > 0 || !part->mesh || !sn_graph_make(&scratch, part, &graph)) {
        return part->lint.min_transition;
    }
    return SN_BLEND_EDGES * graph.median_edge;
}

bool sn_unite_parts(sn_context *cx, const sn_rig *rig, const sn_part *member, sn_part *whole)
{
    gathering self = {.cx = cx};
    *whole = *sn_join_leader(rig, member);
    for (int i = 0; i < rig->part_count && !sn_failed(cx); i++) {
        const sn_part *part = &rig->parts[i];
        if (sn_parts_are_joined(member, part)) {
            (part->drawing ? add_drawing : add_mesh)(&self, part);
            add_cores(&self, part);
            whole->lint.min_transition =
                sn_max(whole->lint.min_transition, least_transition(cx, part));
        }
    }
    sn_drawing drawing = {.root = sn_node_defaults()};
    drawing.root.child_count = self.shapes.count;
    drawing.root.children = self.shapes.items;
    whole->join = 0;
    whole->mesh = NULL;
    whole->drawing = SN_COPY(cx, sn_drawing, &drawing, 1);
    whole->point_count = self.points.count;
    whole->points = self.points.items;
    whole->core_count = self.cores.count;
    whole->cores = self.cores.items;
    whole->prune_below = 0;
    return !sn_failed(cx);
}

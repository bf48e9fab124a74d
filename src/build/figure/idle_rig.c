/* A figure in one piece, for small motion: planted feet, a spine that leans, a chest that breathes
 * and a rigid head. */
#include "build/figure/proportions.h"
#include "build/puppet/skeleton.h"
#include "rig/play/bind.h"

enum {
    ROOT,
    GROUND,
    SPINE,
    CHEST,
    HEAD
};

/* Of the way from the hips to the neck. */
static const double CHEST_LEVEL = 0.68;
/* The height, in px of the standard controls, that a figure is taken to have. */
static const double STANDARD_HEIGHT = 800;

typedef struct effect {
    int bone;
    double turn, rise; /* at 1: degrees, and shares of the figure's height */
} effect;

/* The controls have the standard names, with amounts that art in one piece can bear. */
static const struct {
    const char *name, *meaning;
    double min;
    effect effects[3];
} CONTROLS[] = {
    {"breath", "Lifts the chest and the head", 0, {{CHEST, 0, 0.014}, {HEAD, 0, 0.011}}},
    {"spineSway", "Leans the body clockwise, 6 degrees at 1", -1, {{SPINE, 6, 0}}},
    {"hipsTilt", "Rolls the body against the head", -1, {{SPINE, -4, 0}, {HEAD, 2, 0}}},
    {"headTilt", "Rolls the head clockwise, 10 degrees at 1", -1, {{HEAD, 10, 0}}},
    {"headNod", "Lowers the head", -1, {{HEAD, 0, -0.008}}},
};

static void add_bones(sn_assembly *self, const sn_proportions *shape, sn_affine to_world)
{
    const double bottom = shape->box.max.y;
    const double sole = (shape->foot_row + bottom) / 2;
    const sn_vec2 base = {shape->axis, bottom};
    const sn_vec2 chest = {shape->axis, sn_mix(shape->hip_row, shape->neck_row, CHEST_LEVEL)};
    const struct {
        const char *name;
        int parent;
        sn_vec2 from, to;
    } bones[] = {
        {"root", -1, base, base},
        {"ground", ROOT, {shape->feet_from, sole}, {shape->feet_to, sole}},
        {"spine", ROOT, {shape->axis, shape->hip_row}, chest},
        {"chest", SPINE, chest, chest},
        {"head",
         SPINE,
         {shape->head_centre, shape->neck_row},
         {shape->head_centre, shape->box.min.y}},
    };
    for (int i = 0; i < SN_COUNT(bones); i++) {
        sn_assembly_add_bone(self, bones[i].name, bones[i].parent,
                             sn_apply(to_world, bones[i].from), sn_apply(to_world, bones[i].to));
    }
}

static void add_controls(sn_assembly *self, double height)
{
    for (int i = 0; i < SN_COUNT(CONTROLS); i++) {
        const char *name = CONTROLS[i].name;
        const sn_control control = {name, 0, CONTROLS[i].min, 1, .meaning = CONTROLS[i].meaning};
        SN_ASSEMBLY_APPEND(self, self->rig->controls, self->rig->control_count, control);
        for (const effect *each = CONTROLS[i].effects; each->bone != ROOT; each++) {
            if (each->turn != 0) {
                sn_assembly_drive(self, each->bone, SN_PROPERTY_ROTATE,
                                  sn_assembly_scaled(self, name, each->turn));
            } else {
                sn_assembly_slide(self, each->bone, (sn_vec2){0, -each->rise * height},
                                  sn_assembly_scaled(self, name, 1));
            }
        }
    }
}

static void add_figure(sn_assembly *self, const sn_proportions *shape, sn_mesh mesh)
{
    const int bones[] = {GROUND, SPINE, CHEST, HEAD};
    mesh.spacing = sn_clamp(round(sn_box_size(shape->box).y / 80), 2, 24);
    /* A squat figure's chest must leave room to blend with the head. */
    const double room = (1 - CHEST_LEVEL) * (shape->hip_row - shape->neck_row) - 2.5 * mesh.spacing;
    const double chest = sn_clamp(room, 1, 0.38 * shape->torso_half_width);
    const double radii[] = {0.6 * sn_max(shape->box.max.y - shape->foot_row, 2),
                            0.35 * shape->torso_half_width, chest, 1.15 * shape->head_half_width};
    sn_part art = sn_part_defaults();
    art.mesh = SN_COPY(self->cx, sn_mesh, &mesh, 1);
    art.max_influences = 3;
    sn_part *part =
        sn_assembly_add_part(self, "figure", &art, (sn_stacking){0}, bones, SN_COUNT(bones));
    for (int i = 0; part && i < SN_COUNT(bones); i++) {
        part->cores[i] = (sn_core){.bone = bones[i],
                                   .radius = radii[i] / mesh.density,
                                   .tail_inset = bones[i] == SPINE ? 0.55 : 0,
                                   .painted_map = -1};
    }
}

bool sn_idle_rig_make(sn_context *cx, const sn_proportions *proportions, sn_mesh mesh, sn_rig *rig)
{
    sn_assembly self = {.cx = cx, .rig = rig};
    const sn_affine to_world = sn_mesh_placement(&mesh);
    const double height = sn_box_size(proportions->box).y / mesh.density;
    const double unit = height / STANDARD_HEIGHT;
    const sn_anatomy anatomy = {.facing = 1, .leg_unit = unit, .arm_unit = unit};
    add_bones(&self, proportions, to_world);
    if (sn_failed(cx)) {
        return false;
    }
    add_controls(&self, height);
    add_figure(&self, proportions, mesh);
    const sn_vec2 crown = {proportions->head_centre, proportions->box.min.y};
    const sn_vec2 neck = {proportions->head_centre, proportions->neck_row};
    const sn_puppet unmarked = {0};
    self.puppet = &unmarked;
    sn_assembly_socket(&self, "crown", HEAD, sn_apply(to_world, crown), -90);
    sn_assembly_socket(&self, "head", HEAD, sn_apply(to_world, sn_lerp(neck, crown, 0.5)), -90);
    rig->anatomy = SN_COPY(cx, sn_anatomy, &anatomy, 1);
    rig->draw_order = SN_NEW(cx, int, 1);
    return !sn_failed(cx) &&
           sn_bind_tracks(cx, rig, rig->drivers, rig->driver_count, rig->file, "drivers");
}

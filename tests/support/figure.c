#include "support/figure.h"

#include "formats/character/standard_json.h"

static void mark(sn_puppet *puppet, sn_joint_kind kind, sn_side side, sn_vec2 point)
{
    puppet->joints[kind][side] = (sn_joint){SN_EVIDENCE_MARKER, point};
}

/* Angles are from straight down, toward the front. */
static sn_vec2 step_from(const sn_puppet *puppet, sn_vec2 from, double degrees, double length)
{
    return sn_add(from, sn_scale(sn_direction(90 - puppet->facing * degrees), length));
}

static void add_limb(sn_puppet *puppet, sn_joint_kind root, sn_side side, sn_vec2 at, double swing,
                     double bend, double length)
{
    const sn_vec2 middle = step_from(puppet, at, swing, length * 0.52);
    const sn_vec2 end = step_from(puppet, middle, swing + bend, length * 0.48);
    mark(puppet, root, side, at);
    mark(puppet, root + 1, side, middle);
    mark(puppet, root + 2, side, end);
    if (root == SN_JOINT_SHOULDER) {
        mark(puppet, SN_JOINT_FINGERTIP, side, step_from(puppet, end, swing + bend, length / 4));
    } else {
        mark(puppet, SN_JOINT_HEEL, side, step_from(puppet, end, swing + bend - 30, length / 8));
        mark(puppet, SN_JOINT_TOE, side, step_from(puppet, end, swing + bend + 64, length / 4));
    }
}

sn_puppet figure(sn_view_kind view, int facing, double size, bool in_action)
{
    sn_puppet puppet = {.view = view, .facing = facing, .is_stock = true};
    mark(&puppet, SN_JOINT_PELVIS, SN_SIDE_NONE, (sn_vec2){0, 0});
    mark(&puppet, SN_JOINT_NECK, SN_SIDE_NONE, (sn_vec2){0, -260 * size});
    mark(&puppet, SN_JOINT_CROWN, SN_SIDE_NONE, (sn_vec2){0, -460 * size});
    SN_EACH_SIDE (side) {
        const double out = side == SN_SIDE_LEFT ? size : -size;
        const double wild = in_action;
        add_limb(&puppet, SN_JOINT_SHOULDER, side, (sn_vec2){60 * out, -215 * size},
                 wild * random_between(30, 120), wild * random_between(0, 80), 280 * size);
        add_limb(&puppet, SN_JOINT_HIP, side, (sn_vec2){35 * out, 0},
                 wild * random_between(35, 50) * out / size, wild * random_between(-30, 0),
                 380 * size);
    }
    return puppet;
}

sn_rig *rig_from(const sn_puppet *puppet)
{
    sn_rig rig = {.file = "figure", .canvas = {{0, 0}, {1, 1}}};
    sn_puppet_assemble(cx, puppet, sn_standard_load(cx), &rig, NULL);
    assert_no_error();
    FILE *file = fopen("figure.json", "w");
    assert_true(sn_rig_write(cx, file, &rig));
    fclose(file);
    sn_rig *read = sn_rig_read(cx, "figure.json");
    assert_no_error();
    return read;
}

sn_rig *standing(sn_view_kind view, int facing, double size)
{
    const sn_puppet puppet = figure(view, facing, size, false);
    return rig_from(&puppet);
}

/* Stretching a bone scales all its art toward the pivot, which would push the two sides of a crease
 * through each other. Here each line along the bone is scaled only from where it leaves the line
 * that halves the bend, and still ends where the stretch would put it. */
#include "rig/shortening.h"

#include "geometry/algebra.h"

static const double tolerance = 1e-6;
static const double least_scale = 0.08;   /* along a line whose crease is longer than its bone */
static const double longest_crease = 0.9; /* of a bone */
static const double least_blend_area = 1e-4;

/* One of the joint's bones. Vectors are those of the setup pose. */
typedef struct half {
    int bone;
    sn_vec2 along;  /* away from the pivot */
    sn_vec2 across; /* to the side that a positive bend closes */
    double length, stretch;
    sn_affine unstretched, back; /* its move without the stretch, about the pivot; the inverse */
} half;

static double aspect_of(sn_affine m)
{
    return hypot(m.a, m.c) / hypot(m.b, m.d);
}

static bool is_square(sn_affine m)
{
    return fabs(m.a * m.b + m.c * m.d) < tolerance * fabs(sn_determinant(m));
}

static half half_of(const sn_rig *rig, const sn_skin_pose *pose, int bone, sn_vec2 pivot,
                    double way)
{
    const sn_affine setup = rig->bones[bone].setup;
    const sn_vec2 axis = sn_normalize((sn_vec2){setup.a, setup.c});
    half made = {.bone = bone,
                 .along = sn_scale(axis, way),
                 .across = sn_perpendicular(axis),
                 .length = rig->bones[bone].length * hypot(setup.a, setup.c),
                 .stretch = aspect_of(pose->bones[bone]) / aspect_of(setup)};
    const sn_affine frame = {axis.x, -axis.y, axis.y, axis.x, pivot.x, pivot.y};
    const sn_affine undo = sn_compose(frame, (sn_affine){.a = 1 / made.stretch, .d = 1});
    made.unstretched = sn_compose(pose->palette[bone], sn_compose(undo, sn_invert(frame)));
    made.back = sn_invert(made.unstretched);
    return made;
}

/* `slope` is the tangent of half the bend. */
static sn_vec2 shorten(const half *own, sn_vec2 pivot, double slope, sn_vec2 posed)
{
    const sn_vec2 arm = sn_sub(sn_apply(own->back, posed), pivot);
    const double way = sn_dot(arm, own->along);
    const double start =
        sn_clamp(slope * sn_dot(arm, own->across), 0, longest_crease * own->length);
    const double scale = sn_max((own->stretch * own->length - start) / (own->length - start),
                                sn_min(least_scale, own->stretch));
    const double change = (scale - 1) * sn_clamp(way - start, 0, own->length - start) +
                          (own->stretch - 1) * sn_max(way - own->length, 0);
    return sn_add(posed, sn_apply_linear(own->unstretched, sn_scale(own->along, change)));
}

typedef struct hinge {
    half halves[2]; /* the base and the child */
    sn_vec2 pivot, posed_pivot;
    sn_vec2 forward; /* posed: across the line that halves the bend, toward the child */
    double slope;
} hinge;

static void move_point(const hinge *joint, const sn_weight_rows *rows, const sn_affine *palette,
                       int point, sn_vec2 *place)
{
    sn_affine whole = {0};
    sn_affine stretched = {0};
    sn_affine unstretched = {0};
    double hold = 0;
    for (int i = rows->starts[point]; i < rows->starts[point + 1]; i++) {
        const sn_influence influence = rows->influences[i];
        const half *own = &joint->halves[influence.bone == joint->halves[1].bone];
        whole = sn_affine_add(whole, palette[influence.bone], influence.weight);
        if (influence.bone == own->bone) {
            stretched = sn_affine_add(stretched, palette[own->bone], influence.weight);
            unstretched = sn_affine_add(unstretched, own->unstretched, influence.weight);
            hold += influence.weight;
        }
    }
    if (!(hold > 0) || fabs(sn_determinant(whole)) < least_blend_area) {
        return;
    }
    const sn_vec2 plain = sn_scale(sn_apply(unstretched, *place), 1 / hold);
    const int child = sn_find_influence(rows, point, joint->halves[1].bone);
    const double share = child < 0 ? 0 : rows->influences[child].weight / hold;
    const bool is_past_line = sn_dot(sn_sub(plain, joint->posed_pivot), joint->forward) > 0;
    const half *own = &joint->halves[fabs(share - 0.5) > 0.4 ? share > 0.5 : is_past_line];
    const sn_vec2 wanted = sn_scale(shorten(own, joint->pivot, joint->slope, plain), hold);
    const sn_vec2 miss = sn_sub(wanted, sn_apply(stretched, *place));
    *place = sn_add(*place, sn_apply_linear(sn_invert(whole), miss));
}

static bool is_stretched(const sn_rig *rig, const sn_affine *bones, int bone)
{
    return fabs(aspect_of(bones[bone]) / aspect_of(rig->bones[bone].setup) - 1) > tolerance;
}

/* Two bones end to end, neither sheared, as a parent's uneven scale would leave the child. */
static bool is_plain_hinge(const sn_rig *rig, const sn_affine *bones,
                           const sn_corrective *corrective)
{
    const sn_bone *base = &rig->bones[corrective->base];
    const sn_bone *child = &rig->bones[corrective->bone];
    const sn_vec2 pivot = sn_apply(sn_invert(base->setup), sn_origin(child->setup));
    return child->length > 0 &&
           sn_distance(pivot, (sn_vec2){base->length, 0}) < base->length / 10 &&
           is_square(bones[corrective->base]) && is_square(bones[corrective->bone]);
}

void sn_shorten_joint(const sn_rig *rig, const sn_part *part, const sn_corrective *corrective,
                      const sn_skin_pose *pose, sn_vec2 *points)
{
    const bool applies = is_stretched(rig, pose->bones, corrective->base) ||
                         is_stretched(rig, pose->bones, corrective->bone);
    if (!applies || pose->mix < 1 || !is_plain_hinge(rig, pose->bones, corrective)) {
        return;
    }
    const sn_vec2 pivot = sn_origin(rig->bones[corrective->bone].setup);
    hinge joint = {.halves = {half_of(rig, pose, corrective->base, pivot, -1),
                              half_of(rig, pose, corrective->bone, pivot, 1)},
                   .pivot = pivot,
                   .posed_pivot = sn_origin(pose->bones[corrective->bone])};
    const half *base = &joint.halves[0];
    const sn_vec2 in = sn_scale(base->along, -1);
    const sn_vec2 posed_out = sn_apply_linear(joint.halves[1].unstretched, joint.halves[1].along);
    const sn_vec2 out = sn_normalize(sn_apply_linear(base->back, posed_out));
    joint.forward = sn_apply_linear(base->unstretched, sn_add(in, out));
    joint.slope = tan(sn_turn_between(in, out) / 2);
    for (int i = 0; i < part->point_count; i++) {
        move_point(&joint, &part->skin->rows, pose->palette, i, &points[i]);
    }
}

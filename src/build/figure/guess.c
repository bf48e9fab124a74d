/* Joints along the branches that were cast as limbs. */
#include "build/figure/casting.h"
#include "build/figure/joints.h"

/* A branch has become a limb once it is no thicker than this many of its usual radius. */
static const double FLARE = 1.4;
/* A limb is bent where it strays from a straight line by this share of its length. */
static const double LEAST_BEND = 0.07;

/* Of the height: how far a shoulder that does not show may be from its wrist. */
static const double LONGEST_ARM = 0.33;

/* The sides of the screen, left first. */
static const sn_side SIDES[] = {SN_SIDE_RIGHT, SN_SIDE_LEFT};

typedef struct span {
    double from, to; /* along a line */
} span;

static sn_vec2 point_at(const sn_centre_line *line, double along)
{
    return sn_centre_line_at(line, along).point;
}

static span part_of(span whole, double from, double to)
{
    return (span){sn_mix(whole.from, whole.to, from), sn_mix(whole.from, whole.to, to)};
}

/* Where, within a span, a line strays most from the chord of a longer one; or `otherwise`. */
static double find_bend(const sn_centre_line *line, span chord, span within, double least,
                        double otherwise)
{
    const sn_vec2 from = point_at(line, chord.from);
    const sn_vec2 to = point_at(line, chord.to);
    const double radius = sn_centre_line_at(line, (chord.from + chord.to) / 2).radius;
    double most = sn_max(least * (chord.to - chord.from), 0.5 * radius);
    for (int i = 0; i < line->points.count; i++) {
        const sn_line_point *each = &line->points.items[i];
        const double stray = sn_segment_distance(each->point, from, to);
        if (each->along >= within.from && each->along <= within.to && stray > most) {
            most = stray;
            otherwise = each->along;
        }
    }
    return otherwise;
}

/* The narrow place within a span beyond which a line swells most, and the middle of the swelling.
 * Empty if it swells by less than a factor. */
static span find_swelling(const sn_centre_line *line, span within, double factor)
{
    span found = {0, 0};
    sn_line_point widest = {0};
    double most = 0;
    for (int i = line->points.count - 1; i >= 0; i--) {
        const sn_line_point *each = &line->points.items[i];
        widest = each->radius >= widest.radius ? *each : widest;
        const double growth = widest.radius - factor * each->radius;
        if (each->along >= within.from && each->along <= within.to && growth > most) {
            most = growth;
            found = (span){each->along, widest.along};
        }
    }
    return found;
}

static double find_root(const sn_centre_line *line, const sn_offshoot *limb)
{
    const double last = limb->exit + 0.4 * limb->length;
    for (int i = 0; i < line->points.count; i++) {
        const sn_line_point *each = &line->points.items[i];
        if (each->along >= last ||
            (each->along >= limb->exit && each->radius <= FLARE * limb->radius + 0.5)) {
            return each->along;
        }
    }
    return limb->exit;
}

static double find_wrist(const sn_centre_line *line, span arm)
{
    const span hand = find_swelling(line, part_of(arm, 0.55, 0.9), 1.12);
    const span usual = part_of(arm, 0.7, 0.88);
    return hand.to > hand.from ? sn_clamp(sn_mix(hand.from, hand.to, 0.6), usual.from, usual.to)
                               : sn_mix(arm.from, arm.to, 0.83);
}

/* Above the corner at which the leg turns into a foot. */
static double find_ankle(const sn_centre_line *line, span leg)
{
    const span foot = find_swelling(line, part_of(leg, 0.55, 0.92), 1.12);
    const double usual = sn_mix(leg.from, leg.to, 0.88);
    const double plain = foot.to > foot.from ? sn_mix(foot.from, foot.to, 0.7) : usual;
    const double corner =
        find_bend(line, part_of(leg, 0.55, 1), part_of(leg, 0.62, 0.95), 0.14, plain);
    return sn_min(corner - 0.3 * sn_centre_line_at(line, corner).radius,
                  sn_mix(leg.from, leg.to, 0.92));
}

/* The line veers toward the spine as it enters the body. The joint is straight on, a little inside.
 */
static sn_vec2 root_on_axis(const sn_figure_shape *shape, const sn_centre_line *line, span upper,
                            double radius)
{
    const double length = upper.to - upper.from;
    const double clear = sn_min(1.5 * radius, 0.4 * length);
    const sn_vec2 start = point_at(line, upper.from + clear);
    const sn_vec2 back = sn_normalize(sn_sub(start, point_at(line, upper.to)));
    const double wanted = 0.85 * clear + sn_min(0.5 * radius, 0.3 * length);
    const double room = sn_figure_shape_reach(shape, start, back, wanted + radius) - radius;
    return sn_add(start, sn_scale(back, sn_max(room, 0)));
}

/* An arm that hangs against the body shows only its end. Its outer edge leads on up to the slope of
 * the shoulder. */
static sn_vec2 climb_to_shoulder(const sn_figure_shape *shape, sn_vec2 exit, sn_vec2 wrist,
                                 double radius, sn_side side)
{
    const double steepest = 0.72; /* the sine of the least slope of a hanging arm */
    const sn_vec2 slope = sn_normalize(sn_sub(exit, wrist));
    /* A hand alone, low beside the hip, is too short to say which way its arm runs. */
    const bool is_hand = -slope.y > 0.6 && sn_distance(exit, wrist) < 0.1 * shape->height &&
                         wrist.y > shape->box.min.y + 0.55 * shape->height;
    const sn_vec2 up = is_hand ? (sn_vec2){0, -1} : slope;
    const sn_vec2 outward = sn_scale(sn_perpendicular(up), side == SN_SIDE_LEFT ? 1 : -1);
    const double stride = sn_max(radius, 0.015 * shape->height);
    const double depth = sn_max(1.2 * radius, 0.02 * shape->height);
    sn_vec2 top = exit;
    double drift = 0;
    while (-up.y > steepest && radius > 0.012 * shape->height &&
           sn_distance(top, wrist) < LONGEST_ARM * shape->height) {
        const sn_vec2 next = sn_add(top, sn_scale(up, stride));
        const double edge = sn_figure_shape_reach(shape, next, outward, 3 * depth);
        if (edge > 1.8 * depth ||
            sn_figure_shape_reach(shape, top, up, 3 * depth) < stride + depth) {
            break;
        }
        drift += depth - edge;
        top = sn_add(next, sn_scale(outward, edge - depth));
        if (drift > 0.35 * sn_distance(top, exit) + depth) {
            break;
        }
    }
    return sn_distance(top, exit) > 2.5 * depth ? top : exit;
}

/* Half way down, just within the arm's outer edge. */
static sn_vec2 buried_elbow(const sn_figure_shape *shape, sn_vec2 shoulder, sn_vec2 wrist,
                            double radius, sn_side side)
{
    const sn_vec2 up = sn_normalize(sn_sub(shoulder, wrist));
    const sn_vec2 outward = sn_scale(sn_perpendicular(up), side == SN_SIDE_LEFT ? 1 : -1);
    const sn_vec2 middle = sn_figure_shape_nearest(shape, sn_lerp(shoulder, wrist, 0.5));
    const double edge = sn_figure_shape_reach(shape, middle, outward, 4 * radius);
    return sn_add(middle, sn_scale(outward, edge - 1.2 * radius));
}

static void place_limb(const sn_figure_shape *shape, const sn_centre_line *line,
                       const sn_offshoot *limb, sn_joint_kind kind, sn_side side,
                       sn_figure_joints *joints)
{
    const bool is_arm = kind == SN_JOINT_SHOULDER;
    const span whole = {find_root(line, limb), line->length};
    const span bones = {whole.from, is_arm ? find_wrist(line, whole) : find_ankle(line, whole)};
    const double middle = find_bend(line, bones, part_of(bones, 0.38, 0.62), LEAST_BEND,
                                    sn_mix(bones.from, bones.to, 0.5));
    const sn_vec2 exit = root_on_axis(shape, line, (span){bones.from, middle}, limb->radius);
    const sn_vec2 end = point_at(line, bones.to);
    const sn_vec2 root = is_arm ? climb_to_shoulder(shape, exit, end, limb->radius, side) : exit;

    const bool is_buried = sn_distance(root, exit) > 0;
    /* The middle of a plump limb wanders, which is no bend. */
    const sn_vec2 found = point_at(line, middle);
    const sn_vec2 straight = sn_lerp(root, end, 0.5);
    const double slack = 0.4 * sn_centre_line_at(line, middle).radius;
    const double share = sn_min(slack / sn_max(sn_distance(found, straight), 1e-9), 1);
    joints->at[kind][side] = sn_guessed_joint(root);
    joints->at[kind + 1][side] =
        sn_guessed_joint(is_buried ? buried_elbow(shape, root, end, limb->radius, side)
                                   : sn_lerp(found, straight, share));
    joints->at[kind + 2][side] = sn_guessed_joint(end);
}

/* Legs that touch make one slender column, which is parted down its middle. A gown is too wide. */
static void part_column(const sn_figure_shape *shape, const sn_centre_line *column,
                        sn_figure_joints *joints)
{
    static const double LEVELS[] = {0.42, 0.68, 0.92}; /* from the shoulders to the ground */
    const double top = point_at(column, 0).y;
    const double length = shape->box.max.y - top;
    sn_line_point middles[SN_COUNT(LEVELS)];
    for (int i = 0; i < SN_COUNT(LEVELS); i++) {
        int at = 0;
        while (at + 1 < column->points.count &&
               column->points.items[at].point.y < top + LEVELS[i] * length) {
            at++;
        }
        middles[i] = column->points.items[at];
    }
    if (length < 0.5 * shape->height || middles[1].radius > 0.16 * length ||
        middles[1].radius > 1.1 * middles[0].radius ||
        middles[1].radius < 0.35 * middles[0].radius) {
        return;
    }
    for (int i = 0; i < SN_COUNT(LEVELS); i++) {
        const sn_vec2 middle = {middles[i < 2 ? i : 1].point.x, top + LEVELS[i] * length};
        const double aside = middles[i < 2 ? i : 1].radius / 2;
        for (int k = 0; k < SN_COUNT(SIDES); k++) {
            const sn_vec2 place = {middle.x + (k == 0 ? -aside : aside), middle.y};
            joints->at[SN_JOINT_HIP + i][SIDES[k]] =
                sn_guessed_joint(sn_figure_shape_nearest(shape, place));
        }
    }
}

/* The middle of the swelling above the shoulders, or else half way up from them. */
static sn_vec2 find_head(const sn_centre_line *spine, const sn_figure_joints *joints)
{
    const sn_vec2 between = sn_lerp(joints->at[SN_JOINT_SHOULDER][SN_SIDE_LEFT].point,
                                    joints->at[SN_JOINT_SHOULDER][SN_SIDE_RIGHT].point, 0.5);
    const span above = {sn_centre_line_along(spine, between), spine->length};
    const span head = find_swelling(spine, part_of(above, 0, 0.8), 1.05);
    return point_at(spine, head.to > head.from ? head.to : sn_mix(above.from, above.to, 0.5));
}

bool sn_joints_guess(sn_context *cx, const sn_figure_shape *shape, sn_figure_joints *joints)
{
    SN_SCRATCH(scratch, cx);
    sn_branches tree;
    sn_cast cast;
    *joints = (sn_figure_joints){0};
    if (!sn_branches_grow(&scratch, shape, &tree) ||
        !sn_cast_choose(&scratch, shape, &tree, &cast) || !cast.is_found) {
        return !sn_failed(cx);
    }
    for (int i = 0; i < (cast.has_legs ? 4 : 2); i++) {
        const sn_offshoot *limb = i < 2 ? &cast.arms[i] : &cast.legs[i - 2];
        const sn_centre_line line = sn_branches_way(&scratch, &tree, limb->fork, limb->tip);
        if (sn_failed(cx)) {
            return false;
        }
        place_limb(shape, &line, limb, i < 2 ? SN_JOINT_SHOULDER : SN_JOINT_HIP, SIDES[i % 2],
                   joints);
    }
    const sn_centre_line spine = sn_branches_way(&scratch, &tree, cast.pelvis, cast.head);
    const sn_centre_line column = sn_branches_way(&scratch, &tree, cast.arms[0].fork, cast.pelvis);
    if (sn_failed(cx)) {
        return false;
    }
    if (!cast.has_legs) {
        part_column(shape, &column, joints);
    }
    joints->head = sn_guessed_joint(find_head(&spine, joints));
    return true;
}

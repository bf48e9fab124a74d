/* The joints of an arm or a leg, from its centre line and from where its pieces meet. */
#include "build/recognise/centre_line.h"
#include "build/recognise/reading.h"

/* As shares of the limb's length. */
static const double DEEPEST_ROOT = 0.16;
static const double USUAL_WRIST = 0.8;
static const double LOWEST_ANKLE = 0.09;
/* A limb whose middle is this far off the straight, as a share of its span, is drawn bent. */
static const double BENT = 0.05;
/* The sine of an arm's angle from upright. */
static const double HELD_OUT = 0.85;
/* A hand is at least this much wider than its wrist. */
static const double PALM_SWELL = 1.12;

typedef struct limb {
    sn_reading *reading;
    sn_side side;
    bool is_arm;
    sn_role whole;      /* the next three roles are its upper, lower and end pieces */
    sn_joint_kind root; /* the next two joints are its middle and its end */
    sn_patch upper, lower, extremity;
    sn_patch shaft; /* all but the extremity */
    sn_centre_line line;
} limb;

static sn_roles piece_role(const limb *self, int piece)
{
    return (sn_roles)1 << ((int)self->whole + piece);
}

static sn_roles shaft_roles(const limb *self)
{
    return piece_role(self, 0) | piece_role(self, 1) | piece_role(self, 2);
}

/* Shading and props that were only guessed to go with a limb say nothing of its shape. */
static sn_int_list measured_leaves(const limb *self, sn_roles roles)
{
    sn_int_list leaves = sn_reading_leaves(self->reading, roles, self->side);
    int named = 0;
    for (int i = 0; i < leaves.count; i++) {
        if (!self->reading->layers[leaves.items[i]].is_guessed) {
            leaves.items[named++] = leaves.items[i];
        }
    }
    leaves.count = named > 0 ? named : leaves.count;
    return leaves;
}

static sn_patch patch_of(const limb *self, sn_roles roles)
{
    return sn_reading_union(self->reading, measured_leaves(self, roles), self->side);
}

static sn_joint *joint(const limb *self, int place)
{
    return &self->reading->puppet.joints[(int)self->root + place][self->side];
}

static void offer(const limb *self, int place, sn_vec2 point)
{
    sn_offer_joint(self->reading, self->root + (unsigned)place, self->side, point,
                   SN_EVIDENCE_SHAPE);
}

static sn_line_point at_share(const limb *self, double share)
{
    return sn_centre_line_at(&self->line, share * self->line.length);
}

/* Where on the trunk such a limb would hang from, seen from `toward`. */
static sn_vec2 anchor_of(const limb *self, sn_vec2 toward)
{
    const sn_reading *reading = self->reading;
    const sn_patch trunk = sn_reading_patch(reading, SN_TRUNK_ROLES, SN_SIDE_NONE);
    const sn_box box = trunk.count > 0 ? sn_patch_box(&reading->grid, trunk) : reading->box;
    const bool stands_on_it = !self->is_arm || reading->puppet.plan == SN_PLAN_QUADRUPED;
    const double inset = (box.max.x - box.min.x) / 5;
    return (sn_vec2){sn_clamp(toward.x, box.min.x + inset, box.max.x - inset),
                     sn_mix(box.min.y, box.max.y, stands_on_it ? 0.6 : 0.15)};
}

static bool trace(limb *self)
{
    const sn_reading *reading = self->reading;
    const sn_vec2 centre = sn_patch_centre(&reading->grid, self->shaft);
    sn_limb_lie lie = {.anchor = joint(self, 0)->evidence ? joint(self, 0)->point
                                                          : anchor_of(self, centre)};
    if (!joint(self, 0)->evidence) {
        lie.body = sn_reading_patch(reading, SN_TRUNK_ROLES, SN_SIDE_NONE);
    }
    lie.has_goal = joint(self, 2)->evidence || self->extremity.count > 0;
    lie.goal = joint(self, 2)->evidence ? joint(self, 2)->point
                                        : sn_patch_centre(&reading->grid, self->extremity);
    const sn_vec2 away = lie.has_goal ? sn_sub(lie.goal, centre) : sn_sub(centre, lie.anchor);
    lie.direction = self->is_arm ? sn_direction(sn_angle_of(away)) : (sn_vec2){0, 1};
    return sn_centre_line_trace(reading->cx, &reading->grid, self->shaft, lie, &self->line);
}

/* How far along the line it first enters a patch; its length if it never does. */
static double entry_into(const limb *self, sn_patch patch)
{
    for (int i = 0; i < self->line.points.count; i++) {
        const sn_line_point *point = &self->line.points.items[i];
        if (sn_patch_has(patch, sn_cell_at(&self->reading->grid, point->point))) {
            return point->along;
        }
    }
    return self->line.length;
}

/* Pieces meet in the middle of their overlap, unless one is drawn right over the other. */
static sn_vec2 junction(const limb *self, sn_patch inner, sn_patch outer)
{
    const double entry = entry_into(self, outer);
    if (2 * sn_patch_overlap(inner, outer) < outer.count || entry == self->line.length) {
        return sn_meeting_point(self->reading, inner, outer);
    }
    return sn_centre_line_at(&self->line, entry + sn_centre_line_at(&self->line, entry).radius / 2)
        .point;
}

/* The largest shape of the limb that lies wholly at its far end, as a hand or a shoe does; or
 * none. */
static sn_patch end_shape(const limb *self)
{
    const sn_reading *reading = self->reading;
    const sn_int_list leaves = measured_leaves(self, shaft_roles(self));
    const int near_tip = sn_cell_at(&reading->grid, at_share(self, 0.9).point);
    const double earliest = (self->is_arm ? 0.6 : 0.5) * self->line.length;
    sn_patch found = {0};
    for (int i = 0; i < leaves.count; i++) {
        const sn_layer_reading *leaf = &reading->layers[leaves.items[i]];
        if (leaf->patch.count > found.count && 12 * leaf->patch.count > self->shaft.count &&
            sn_patch_has(leaf->patch, near_tip) && entry_into(self, leaf->patch) > earliest) {
            found = leaf->patch;
        }
    }
    return found;
}

/* Where a hand's shape starts; else the narrowing before the palm. */
static sn_vec2 wrist_inside(const limb *self)
{
    const sn_patch hand = end_shape(self);
    if (hand.count > 0) {
        return sn_centre_line_at(&self->line, entry_into(self, hand) + self->reading->grid.step)
            .point;
    }
    double wrist = USUAL_WRIST;
    double most = PALM_SWELL;
    double palm = 0;
    for (int percent = 98; percent >= 60; percent--) {
        const double radius = at_share(self, percent / 100.0).radius;
        palm = sn_max(palm, radius);
        const double swell = palm / (radius + self->reading->grid.step / 4);
        if (swell > most * 1.02) {
            most = swell;
            wrist = percent / 100.0;
        }
    }
    return at_share(self, wrist).point;
}

static sn_vec2 heading(const limb *self, double from, double to)
{
    return sn_normalize(sn_sub(at_share(self, to).point, at_share(self, from).point));
}

/* The share of the line at which the shin ends: the last straight stretch above the foot. */
static double end_of_shin(const limb *self)
{
    const sn_patch shoe = end_shape(self);
    const double latest = shoe.count > 0 ? entry_into(self, shoe) / self->line.length : 1;
    double best = 0.5;
    double least = INFINITY;
    for (int percent = 50; percent <= 78 && percent <= 100 * latest; percent += 2) {
        const double share = percent / 100.0;
        const double turn = fabs(
            sn_cross(heading(self, share - 0.2, share - 0.1), heading(self, share - 0.1, share)));
        if (turn - share < least) {
            least = turn - share;
            best = share;
        }
    }
    return best;
}

/* On the line of the shin, about its half-width above the sole. */
static sn_vec2 ankle_inside(const limb *self)
{
    const double share = end_of_shin(self);
    const sn_line_point shin = at_share(self, share);
    const sn_vec2 down = heading(self, share - 0.18, share - 0.03);
    const sn_vec2 sole = sn_patch_exit(&self->reading->grid, self->shaft, shin.point, down);
    const double rise =
        sn_clamp(1.2 * shin.radius, LOWEST_ANKLE * self->line.length, 0.22 * self->line.length);
    return sn_sub(sole, sn_scale(down, rise));
}

/* The corner of a limb that is drawn bent, or else the point half-way along it. */
static sn_vec2 middle_inside(const limb *self)
{
    const sn_centre_line *line = &self->line;
    const double step = self->reading->grid.step;
    const double from = sn_centre_line_along(line, joint(self, 0)->point);
    const double to = sn_centre_line_along(line, joint(self, 2)->point);
    const sn_vec2 start = joint(self, 0)->point;
    const sn_vec2 end = joint(self, 2)->point;
    const sn_line_point middle = sn_centre_line_at(line, (from + to) / 2);
    const double bow = sn_segment_distance(middle.point, start, end);
    if (bow < sn_max(1.5 * step, middle.radius / 3)) {
        return sn_lerp(start, end, 0.5);
    }
    sn_vec2 corner = middle.point;
    double furthest = BENT * sn_distance(start, end);
    for (int percent = 30; percent <= 70; percent++) {
        const sn_vec2 point = sn_centre_line_at(line, sn_mix(from, to, percent / 100.0)).point;
        /* Of nearly equal places on a gentle curve, the one nearest the middle wins. */
        const double off = (percent - 50) / 50.0;
        const double distance = sn_segment_distance(point, start, end) * (1 - off * off / 2);
        if (distance > furthest) {
            furthest = distance;
            corner = point;
        }
    }
    return corner;
}

/* The middle of a round end, or as far in from a flat or a pointed one. */
static sn_line_point root_inside(const limb *self)
{
    const double deepest = DEEPEST_ROOT * self->line.length;
    const double full = 0.55 * at_share(self, 0.3).radius;
    double along = sn_min(self->line.root_radius, deepest);
    while (along < deepest && sn_centre_line_at(&self->line, along).radius < full) {
        along += self->reading->grid.step / 2;
    }
    return sn_centre_line_at(&self->line, along);
}

/* An arm that is held out from deep inside the torso would come down hidden in it, so its shoulder
 * is by the torso's edge below the armpit. */
static sn_line_point out_of_torso(const limb *self, sn_line_point root)
{
    const sn_reading *reading = self->reading;
    const sn_vec2 way = heading(self, 0.1, 0.4);
    if (!self->is_arm || reading->puppet.view == SN_VIEW_SIDE || fabs(way.x) < HELD_OUT) {
        return root;
    }
    const sn_patch trunk = sn_reading_patch(reading, SN_TRUNK_ROLES, SN_SIDE_NONE);
    const sn_vec2 below = {root.point.x, root.point.y + 3 * root.radius};
    const sn_vec2 edge =
        sn_patch_exit(&reading->grid, trunk, below, (sn_vec2){copysign(1, way.x), 0});
    const double depth = fabs(edge.x - root.point.x) - root.radius;
    const double along = sn_min(root.along + depth, self->line.length / 3);
    return depth > 0 ? sn_centre_line_at(&self->line, along) : root;
}

static void infer_from_shaft(limb *self)
{
    sn_reading *reading = self->reading;
    const sn_line_point root = out_of_torso(self, root_inside(self));
    sn_offer_pivot(reading, self->root, self->side, piece_role(self, 0) | piece_role(self, 1),
                   root.point, sn_max(root.radius, self->line.root_radius));
    if (self->extremity.count > 0) {
        sn_offer_pivot(reading, self->root + 2, self->side, piece_role(self, 3),
                       junction(self, self->shaft, self->extremity), at_share(self, 0.8).radius);
    } else {
        offer(self, 2, self->is_arm ? wrist_inside(self) : ankle_inside(self));
    }
    if (self->upper.count > 0 && self->lower.count > 0) {
        sn_offer_pivot(reading, self->root + 1, self->side, piece_role(self, 2),
                       junction(self, self->upper, self->lower), at_share(self, 0.5).radius);
    } else {
        offer(self, 1, middle_inside(self));
    }
}

/* A hand or foot with no limb to be seen hangs from the trunk by a straight one. */
static void infer_without_shaft(const limb *self)
{
    const sn_patch_grid *grid = &self->reading->grid;
    if (self->extremity.count > 0) {
        const sn_vec2 centre = sn_patch_centre(grid, self->extremity);
        offer(self, 0, anchor_of(self, centre));
        const sn_vec2 edge = sn_patch_nearest(grid, self->extremity, joint(self, 0)->point);
        offer(self, 2, sn_lerp(edge, centre, 0.4));
    }
    if (joint(self, 0)->evidence && joint(self, 2)->evidence) {
        offer(self, 1, sn_lerp(joint(self, 0)->point, joint(self, 2)->point, 0.5));
    }
}

/* The hand or foot: its own piece, or the art that lies past the limb's end. */
static sn_patch end_art(const limb *self, sn_vec2 along)
{
    const sn_reading *reading = self->reading;
    if (self->extremity.count > 0) {
        return self->extremity;
    }
    const sn_patch art = self->shaft.count > 0
                             ? self->shaft
                             : sn_reading_patch(reading, SN_ROLE(FIGURE), SN_SIDE_NONE);
    const sn_vec2 end = joint(self, 2)->point;
    const sn_patch past = sn_patch_beyond(reading->cx, &reading->grid, art, end, along);
    sn_patch islands[4];
    const int count =
        sn_patch_islands(reading->cx, &reading->grid, past, islands, SN_COUNT(islands));
    for (int i = 0; i < count; i++) {
        if (sn_patch_distance(&reading->grid, islands[i], end) <= 2 * reading->grid.step) {
            return islands[i];
        }
    }
    return (sn_patch){0};
}

static void infer_fingertip(const limb *self, sn_patch hand, sn_vec2 along)
{
    const sn_patch_grid *grid = &self->reading->grid;
    const sn_vec2 wrist = joint(self, 2)->point;
    double length = sn_distance(joint(self, 1)->point, wrist) / 3;
    if (hand.count > 0) {
        const sn_vec2 to_palm = sn_sub(sn_patch_centre(grid, hand), wrist);
        along = sn_length(to_palm) > 2 * grid->step ? sn_normalize(to_palm) : along;
        length = sn_max(sn_patch_reach(grid, hand, along) - sn_dot(wrist, along), 2 * grid->step);
    }
    offer(self, 3, sn_add(wrist, sn_scale(along, length)));
}

typedef struct sole {
    sn_vec2 from, to; /* toward +x when it is level */
} sole;

/* Where a foot would touch a floor that lies in the direction `down`. */
static sole sole_toward(const sn_patch_grid *grid, sn_patch foot, sn_vec2 down)
{
    const sn_vec2 across = {down.y, -down.x};
    const double floor = sn_patch_reach(grid, foot, down);
    const double band = sn_max(1.2, 0.1 * sqrt(foot.count)) * grid->step;
    double least = INFINITY;
    double most = -INFINITY;
    for (int i = 0; i < foot.count; i++) {
        const sn_vec2 centre = sn_cell_centre(grid, foot.items[i]);
        if (sn_dot(centre, down) >= floor - band) {
            least = sn_min(least, sn_dot(centre, across));
            most = sn_max(most, sn_dot(centre, across));
        }
    }
    const sn_vec2 base = sn_scale(down, floor + grid->step / 2);
    return (sole){sn_add(base, sn_scale(across, least - grid->step / 2)),
                  sn_add(base, sn_scale(across, most + grid->step / 2))};
}

/* The sole is the longest flat side that faces away from the shin. Level wins a near tie. */
static void infer_sole(const limb *self, sn_patch foot, sn_vec2 along)
{
    const sn_reading *reading = self->reading;
    const sn_vec2 ankle = joint(self, 2)->point;
    const double size = sn_distance(joint(self, 1)->point, ankle) / 8;
    sole best = {{ankle.x - size, ankle.y + size}, {ankle.x + size, ankle.y + size}};
    double most = 0;
    const int widest = reading->puppet.view == SN_VIEW_FRONT ? 0 : 120;
    for (int tilt = -widest; foot.count > 0 && tilt <= widest; tilt += 3) {
        const sn_vec2 down = sn_direction(90 + tilt);
        const sole tried = sole_toward(&reading->grid, foot, down);
        const double score = sn_distance(tried.from, tried.to) * (tilt == 0 ? 1.25 : 1) *
                             sn_clamp(1.3 * sn_dot(down, along), 0, 1);
        if (score > most || widest == 0) {
            most = score;
            best = tried;
        }
    }
    offer(self, 3, reading->puppet.facing > 0 ? best.from : best.to);
    offer(self, 4, reading->puppet.facing > 0 ? best.to : best.from);
}

static void take_in_sleeve(limb *self)
{
    sn_reading *reading = self->reading;
    const sn_sleeve_in_trunk found = sn_find_sleeve(reading, self->side);
    if (found.sleeve.count > 0) {
        self->shaft = sn_patch_union(reading->cx, self->shaft, found.sleeve);
        offer(self, 0, found.shoulder);
        sn_reading_guess(reading, "the %s sleeve is taken to be drawn into the torso's shape",
                         sn_side_name(self->side));
    }
}

void sn_infer_limb(sn_reading *self, sn_pair pair, sn_side side)
{
    const bool is_arm = pair == SN_PAIR_ARMS;
    limb each = {.reading = self,
                 .side = side,
                 .is_arm = is_arm,
                 .whole = is_arm ? SN_ROLE_ARM : SN_ROLE_LEG,
                 .root = is_arm ? SN_JOINT_SHOULDER : SN_JOINT_HIP};
    each.upper = patch_of(&each, piece_role(&each, 1));
    each.lower = patch_of(&each, piece_role(&each, 2));
    each.extremity = patch_of(&each, piece_role(&each, 3));
    each.shaft = patch_of(&each, shaft_roles(&each));
    const bool is_marked =
        joint(&each, 0)->evidence && joint(&each, 1)->evidence && joint(&each, 2)->evidence;
    if (is_arm && !is_marked) {
        take_in_sleeve(&each);
    }
    if (each.shaft.count == 0) {
        infer_without_shaft(&each);
    } else if (!is_marked && trace(&each)) {
        infer_from_shaft(&each);
    }
    if (!joint(&each, 0)->evidence || !joint(&each, 1)->evidence || !joint(&each, 2)->evidence) {
        for (int place = 0; place < (is_arm ? 4 : 5); place++) {
            *joint(&each, place) = (sn_joint){0};
        }
        return;
    }
    const sn_vec2 along =
        sn_direction(sn_angle_of(sn_sub(joint(&each, 2)->point, joint(&each, 1)->point)));
    if (is_arm) {
        infer_fingertip(&each, end_art(&each, along), along);
    } else if (!joint(&each, 3)->evidence || !joint(&each, 4)->evidence) {
        infer_sole(&each, end_art(&each, along), along);
    }
}

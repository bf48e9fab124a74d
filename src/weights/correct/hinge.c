/* The line that halves the bend divides the limb in two, and each half goes with its bone. In a
 * half, a point lies at a depth d from the bone, and a way s along the curve of that depth, which
 * on the outside goes on round the pivot. With the half turned by g toward the point's side, that
 * curve meets the dividing line at
 *
 *     s = d g  (outside, g < 0),      s = d tan g  (inside).
 *
 * Bending keeps each depth, and so the limb's width, and slides the points near the joint along
 * their curves to the new meeting place. Inside, that place runs away as g nears a right angle. So
 * the slide stops at the tip of the crease, and what would cross the line is thinned to fit. */
#include "weights/correct/hinge.h"

#include "base/memory.h"
#include "geometry/algebra.h"
#include "rig/drawing.h"
#include "rig/joins.h"
#include "rig/joints.h"

enum {
    BASE,
    CHILD,
    HALVES,
    SIDES = 2,
    STATIONS = 33 /* along a bone, at which the art's depth is known */
};

/* In half-widths. */
static const double crease_tip = 1.2;     /* from the pivot */
static const double shortest_slide = 1.6; /* the stretch over which sliding fades out */
static const double least_depth = 0.25;
static const double recovery = 2; /* from the crease, by which a picture has its full depth again */

/* Per radian of half a bend. A picture's arc is made of chords, which this makes up for. */
static const double swell = 0.08;

/* A slide fades over this many times its length, which leaves the art 30 % of its own. */
static const double slide_run = 2.15;
/* The most of a bone that the outside stretches over, so that a boot or a hand keeps its shape. */
static const double stretched_share = 0.7;
/* The outline is pressed a hair past the dividing line and cut off, so that no chink stays open. */
static const double press = 0.985;
/* Shares of a bone's length between which the crease lets go, since a hand must not be flattened.
 */
static const double release_from = 0.8;
static const double release_to = 1.05;

/* Degrees. */
static const double plainly_bent = 50;
static const double sharpest_drawn_bend = 130;
static const double sharpest_bend = 176;

typedef struct half {
    sn_vec2 along;  /* away from the pivot */
    sn_vec2 across; /* to the side that a positive turn closes */
    double length;
} half;

typedef struct profile {
    double depths[HALVES][SIDES][STATIONS];
} profile;

/* A point of the drawn pose. */
typedef struct place {
    int half, side; /* side 1 lies along `across` */
    double way;     /* from the dividing line */
    double depth;
} place;

struct sn_hinge {
    const sn_bent_joint *joint;
    half halves[HALVES];
    double drawn_bend; /* radians */
    double half_width;
    bool overlaps; /* as a picture does, and whatever is joined to one */
    profile art;
    place *places; /* per point */
    double *holds; /* per point: how far it takes this shape rather than its blend */
};

static sn_vec2 axis_of(const sn_bone *bone)
{
    return sn_apply_linear(bone->setup, (sn_vec2){bone->length, 0});
}

bool sn_hinge_suits(const sn_bent_joint *joint)
{
    const sn_bone *base = &joint->rig->bones[joint->base];
    const sn_vec2 upper = axis_of(base);
    const sn_vec2 lower = axis_of(&joint->rig->bones[joint->bone]);
    const sn_vec2 tip = sn_add(sn_origin(base->setup), upper);
    return sn_length(upper) > joint->half_width && sn_length(lower) > 0 &&
           sn_distance(tip, joint->pivot) <= joint->half_width / 2 &&
           fabs(sn_turn_between(upper, lower)) <= sn_radians(sharpest_drawn_bend);
}

/* Of half a bend, toward one side. */
static double turn_toward(int side, double bend)
{
    return side ? bend / 2 : -bend / 2;
}

/* The way at which a curve of depth 1 meets the dividing line. */
static double meeting(double turn)
{
    return turn > 0 ? tan(turn) : turn;
}

static place locate(const sn_hinge *self, sn_vec2 point)
{
    const sn_vec2 arm = sn_sub(point, self->joint->pivot);
    const sn_vec2 forward = sn_sub(self->halves[CHILD].along, self->halves[BASE].along);
    place found = {.half = sn_dot(arm, forward) > 0 ? CHILD : BASE};
    const double along = sn_dot(arm, self->halves[found.half].along);
    const double across = sn_dot(arm, self->halves[found.half].across);
    found.side = across > 0;
    found.depth = along >= 0 ? fabs(across) : sn_length(arm);
    found.way = along >= 0 ? along : found.depth * atan2(along, fabs(across));
    found.way -= found.depth * meeting(turn_toward(found.side, self->drawn_bend));
    return found;
}

static double station_of(const sn_hinge *self, place at)
{
    return at.way / self->halves[at.half].length * (STATIONS - 1);
}

static void measure_chord(const sn_hinge *self, place from, place to, profile *found)
{
    if (from.side != to.side) {
        return;
    }
    if (from.half != to.half) {
        const double depth = (from.depth + to.depth) / 2;
        for (int i = 0; i < HALVES; i++) {
            found->depths[i][from.side][0] = sn_max(found->depths[i][from.side][0], depth);
        }
        return;
    }
    const double start = station_of(self, from);
    const double end = station_of(self, to);
    const int last = (int)sn_clamp(floor(sn_max(start, end)), -1, STATIONS - 1);
    for (int i = (int)sn_clamp(ceil(sn_min(start, end)), 0, STATIONS); i <= last; i++) {
        const double share = start == end ? 0 : (i - start) / (end - start);
        double *depth = &found->depths[from.half][from.side][i];
        *depth = sn_max(*depth, sn_mix(from.depth, to.depth, share));
    }
}

static void measure_outline(const sn_hinge *self, const sn_bent_joint *joint,
                            const sn_outline *outline, profile *found)
{
    const sn_outline filled = sn_outline_as_filled(outline);
    const int count = 3 * filled.posed_count;
    for (int i = 0; i < count - !filled.closed; i++) {
        const int from = filled.first_point + i;
        const int to = filled.first_point + (i + 1) % count;
        if (sn_bent_joint_hold(joint, from) > 0.5) {
            measure_chord(self, locate(self, joint->part->points[from]),
                          locate(self, joint->part->points[to]), found);
        }
    }
}

/* Deepens `found` by what a node shows. */
static bool measure_node(sn_context *cx, const sn_hinge *self, const sn_bent_joint *joint,
                         const sn_node *node, profile *found)
{
    profile *own = node->clip ? SN_NEW(cx, profile, 2) : found;
    bool measured = own != NULL;
    for (int i = 0; measured && i < node->outline_count; i++) {
        measure_outline(self, joint, &node->outlines[i], own);
    }
    for (int i = 0; measured && i < node->child_count; i++) {
        measured = measure_node(cx, self, joint, &node->children[i], own);
    }
    if (!measured || !node->clip) {
        return measured;
    }
    measured = measure_node(cx, self, joint, node->clip, &own[1]);
    for (int i = 0; i < HALVES * SIDES; i++) {
        for (int k = 0; k < STATIONS; k++) {
            const double art = own[0].depths[i / SIDES][i % SIDES][k];
            const double clip = own[1].depths[i / SIDES][i % SIDES][k];
            double *depth = &found->depths[i / SIDES][i % SIDES][k];
            *depth = sn_max(*depth, clip > 0 ? sn_min(art, clip) : art);
        }
    }
    return measured;
}

static bool measure_art(sn_context *cx, sn_hinge *self)
{
    SN_SCRATCH(scratch, cx);
    const sn_rig *rig = self->joint->rig;
    const int bone = self->joint->bone;
    for (int i = 0; i < rig->part_count; i++) {
        const sn_part *part = &rig->parts[i];
        sn_bent_joint joint;
        if (!part->drawing || !part->skin || !part->skin->is_corrected ||
            sn_part_core_of(part, bone) < 0 ||
            sn_joint_base(rig, part, bone) != self->joint->base) {
            continue;
        }
        if (!sn_bent_joint_init(&scratch, rig, part, bone, &joint) ||
            !measure_node(&scratch, self, &joint, &part->drawing->root, &self->art)) {
            return false;
        }
        self->half_width = sn_max(self->half_width, joint.half_width);
    }
    return true;
}

/* Art that belongs to other bones, or that curls back across the dividing line, keeps its blend. */
static double hold_of(const sn_hinge *self, int point)
{
    const double share = self->joint->shares[point];
    const double astray = self->places[point].half == CHILD ? 1 - share : share;
    return sn_smooth_step(0, 0.9, sn_bent_joint_hold(self->joint, point)) *
           (1 - sn_smooth_step(0.9, 1, astray));
}

static bool has_picture(const sn_rig *rig, const sn_part *part)
{
    for (int i = 0; i < rig->part_count; i++) {
        if (sn_parts_are_joined(part, &rig->parts[i]) && rig->parts[i].mesh) {
            return true;
        }
    }
    return part->mesh != NULL;
}

sn_hinge *sn_hinge_create(sn_context *cx, const sn_bent_joint *joint)
{
    const sn_vec2 upper = axis_of(&joint->rig->bones[joint->base]);
    const sn_vec2 lower = axis_of(&joint->rig->bones[joint->bone]);
    const sn_vec2 in = sn_normalize(upper);
    const sn_vec2 out = sn_normalize(lower);
    const int count = joint->part->point_count;
    sn_hinge self = {.joint = joint,
                     .halves = {{sn_scale(in, -1), sn_perpendicular(in), sn_length(upper)},
                                {out, sn_perpendicular(out), sn_length(lower)}},
                     .drawn_bend = sn_turn_between(in, out),
                     .half_width = joint->half_width,
                     .overlaps = has_picture(joint->rig, joint->part),
                     .places = SN_NEW(cx, place, count),
                     .holds = SN_NEW(cx, double, count)};
    if (!self.places || !self.holds || (!self.overlaps && !measure_art(cx, &self))) {
        return NULL;
    }
    for (int i = 0; i < count; i++) {
        self.places[i] = locate(&self, joint->part->points[i]);
        self.holds[i] = hold_of(&self, i);
    }
    return SN_COPY(cx, sn_hinge, &self, 1);
}

/* One side of a bend. Its meeting places are for a depth of 1. */
typedef struct flank {
    double turn;
    double drawn, posed; /* where it meets the dividing line */
    double evening;      /* 0..1: how far a bend that was drawn has been straightened */
    double wall;         /* the way per depth of that line, if the flank is pressed on it; else 0 */
} flank;

static flank flank_of(const sn_hinge *self, int side, double bend)
{
    const double drawn_turn = turn_toward(side, self->drawn_bend);
    flank found = {.turn = turn_toward(side, bend), .drawn = meeting(drawn_turn)};
    found.posed = meeting(found.turn);
    if (!self->overlaps && self->drawn_bend != 0) {
        found.evening = sn_clamp(1 - bend / self->drawn_bend, 0, 1) *
                        sn_smooth_step(0, sn_radians(plainly_bent), fabs(self->drawn_bend));
    }
    if (found.turn <= sn_max(drawn_turn, 0)) {
        return found;
    }
    const double tip = drawn_turn > 0 ? sn_max(crease_tip, 1 / cos(drawn_turn)) : crease_tip;
    const double room = sn_min(self->halves[BASE].length, self->halves[CHILD].length);
    const double farthest =
        sn_max(found.drawn, 0) + sn_max(room / slide_run / self->half_width, 0.5);
    found.wall = found.posed;
    found.posed = sn_min(found.posed, sn_min(tip * sin(found.turn), farthest));
    return found;
}

/* From the pivot. */
static double slid_way(const sn_hinge *self, const flank *side, place at)
{
    const double slide = at.depth * (side->posed - side->drawn);
    const double shortest = shortest_slide * self->half_width;
    const double run =
        slide > 0
            ? sn_max(shortest, slide_run * slide)
            : sn_min(sn_max(shortest, -slide),
                     sn_max(stretched_share * self->halves[at.half].length, self->half_width));
    return at.way + at.depth * side->drawn + slide * (1 - sn_smooth_step(0, run, at.way));
}

static double art_depth(const sn_hinge *self, place at)
{
    const double station = sn_clamp(station_of(self, at), 0, STATIONS - 1);
    const int before = (int)sn_min(station, STATIONS - 2);
    const double *depths = self->art.depths[at.half][at.side];
    return sn_max(press * sn_mix(depths[before], depths[before + 1], station - before),
                  least_depth * self->half_width);
}

/* A bend that was drawn round is too deep inside and too shallow outside to be a straight limb's
 * middle. This is the factor that brings a place in line with the art either side of the joint. */
static double evening_at(const sn_hinge *self, const flank *side, place at)
{
    if (side->evening == 0) {
        return 1;
    }
    double runs[HALVES];
    double depths[HALVES];
    for (int i = 0; i < HALVES; i++) {
        runs[i] = sn_min(self->half_width, self->halves[i].length / 2);
        depths[i] = art_depth(self, (place){i, at.side, runs[i], 0});
    }
    const double middle = (depths[BASE] + depths[CHILD]) / 2;
    const double even = sn_mix(middle, depths[at.half], at.way / runs[at.half]);
    const double factor = at.way < runs[at.half] ? even / art_depth(self, at) : 1;
    return sn_mix(1, sn_clamp(factor, 0.5, 2), side->evening);
}

static double thinned_depth(const sn_hinge *self, const flank *side, place at, double way)
{
    const double art =
        self->overlaps ? self->half_width : art_depth(self, at) * evening_at(self, side, at);
    const double room = slid_way(self, side, (place){at.half, at.side, at.way, art}) / side->wall;
    if (self->overlaps) {
        const double left = 1 - sn_min(at.way / (recovery * art), 1);
        return at.depth * (1 - left * left * sn_max(1 - room / art, 0));
    }
    const double fitted = sn_min(at.depth * sn_min(room / art, 1), way / side->wall);
    const double length = sn_max(self->halves[at.half].length, 2 * self->half_width);
    return sn_mix(fitted, at.depth, sn_smooth_step(release_from, release_to, at.way / length));
}

/* Where a place goes while its bone stays still. */
static sn_vec2 reshape(const sn_hinge *self, const flank *side, place at)
{
    at.depth *= evening_at(self, side, at);
    const double way = slid_way(self, side, at);
    sn_vec2 local = {way, side->wall > 0 ? thinned_depth(self, side, at, way) : at.depth};
    if (way < 0 && at.depth > 0) {
        local = (sn_vec2){at.depth * sin(way / at.depth), at.depth * cos(way / at.depth)};
    }
    if (self->overlaps && side->turn < 0) {
        const double fade = 1 - sn_smooth_step(0, shortest_slide * self->half_width, at.way);
        local = sn_scale(local, 1 + swell * sn_max(sn_min(side->drawn, 0) - side->turn, 0) * fade);
    }
    const half *own = &self->halves[at.half];
    const sn_vec2 arm =
        sn_add(sn_scale(own->along, local.x), sn_scale(own->across, at.side ? local.y : -local.y));
    return sn_add(self->joint->pivot, arm);
}

void sn_hinge_bend(const sn_hinge *hinge, double degrees, sn_vec2 *targets)
{
    const sn_bent_joint *joint = hinge->joint;
    const sn_affine turn = sn_joint_turn(joint->rig, joint->bone, degrees);
    const double most = sn_radians(sharpest_bend);
    const double bend = sn_clamp(hinge->drawn_bend + atan2(turn.c, turn.a), -most, most);
    const flank flanks[SIDES] = {flank_of(hinge, 0, bend), flank_of(hinge, 1, bend)};
    for (int i = 0; i < joint->part->point_count; i++) {
        const place at = hinge->places[i];
        const sn_vec2 shaped = reshape(hinge, &flanks[at.side], at);
        const sn_vec2 blended =
            sn_apply(sn_bent_joint_blend(joint, i, turn), joint->part->points[i]);
        targets[i] =
            sn_lerp(blended, at.half == CHILD ? sn_apply(turn, shaped) : shaped, hinge->holds[i]);
    }
}

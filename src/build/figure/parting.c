/* Each limb takes its sleeve. The trunk takes what is then still joined to the spine, and the rest,
 * such as fingers and whatever they hold, goes with what it is joined to. */
#include "build/figure/parting.h"

#include "build/puppet/skeleton.h"

/* Pixels by which a sleeve passes the silhouette's edge, to leave no sliver. */
static const double SLACK = 1.5;

static bool holds(const sn_sleeve *sleeve, sn_sleeve_place place)
{
    const sn_station *station = place.station;
    const sn_station *cut = &sleeve->stations.items[sleeve->start];
    const bool is_free = station->is_free[place.side];
    /* Before a slanting cut, a corner of the arm would be left standing out from the body. */
    const bool is_corner = sleeve->is_arm && is_free && place.along > 0 &&
                           station->widths[place.side] < 1.25 * cut->widths[place.side] &&
                           hypot(place.along, place.distance) > cut->widths[place.side];
    return station->is_on_art && (place.along >= cut->along || is_corner) &&
           place.distance <= station->widths[place.side] + (is_free ? SLACK : 0);
}

/* An arm lies over a leg. Of two arms or two legs, the nearer has it. */
static int sleeve_at(const sn_parting *self, sn_vec2 point)
{
    int owner = -1;
    double least = INFINITY;
    for (int i = 0; i < self->sleeve_count; i++) {
        const sn_sleeve *sleeve = &self->sleeves[i];
        const sn_sleeve_place place = sn_sleeve_locate(sleeve, point);
        const bool is_nearer =
            place.distance < least || (owner >= 0 && sleeve->is_arm != self->sleeves[owner].is_arm);
        if (is_nearer && holds(sleeve, place)) {
            owner = i;
            least = place.distance;
        }
    }
    return owner;
}

typedef struct remainder_map {
    const sn_parting *parting;
    sn_blobs blobs; /* of what no sleeve holds */
    bool *is_trunk; /* per blob */
} remainder_map;

static int blob_at(const remainder_map *self, sn_vec2 place)
{
    return self->blobs.labels[sn_cell_at(&self->parting->shape->pixels, place)];
}

static void claim(const remainder_map *self, sn_vec2 place)
{
    if (blob_at(self, place) >= 0) {
        self->is_trunk[blob_at(self, place)] = true;
    }
}

static void claim_line(const remainder_map *self, sn_vec2 from, sn_vec2 to)
{
    const int steps = 1 + (int)sn_distance(from, to);
    for (int i = 0; i <= steps; i++) {
        claim(self, sn_lerp(from, to, (double)i / steps));
    }
}

static bool is_body(const remainder_map *self, sn_vec2 place)
{
    const int owner = sn_parting_owner(self->parting, place);
    return blob_at(self, place) >= 0 ? self->is_trunk[blob_at(self, place)]
                                     : owner >= 0 && !self->parting->sleeves[owner].is_arm;
}

/* Where an arm lies across the body, what is on its far side is body too. */
static void claim_beyond(const remainder_map *self, const sn_sleeve *arm)
{
    for (int i = arm->start; i < arm->stations.count; i++) {
        sn_station *station = &arm->stations.items[i];
        const sn_vec2 beside[] = {sn_station_aside(station, 0, station->widths[0] + 2 * SLACK),
                                  sn_station_aside(station, 1, station->widths[1] + 2 * SLACK)};
        station->is_over_body = station->is_on_art && !station->is_free[0] &&
                                !station->is_free[1] &&
                                (is_body(self, beside[0]) || is_body(self, beside[1]));
        for (int side = 0; side < 2 && station->is_over_body; side++) {
            claim(self, beside[side]);
        }
    }
}

static bool share_remainder(sn_context *cx, const sn_parting *parting,
                            const sn_figure_joints *joints, const bool *is_left_over)
{
    const sn_patch_grid *grid = &parting->shape->pixels;
    remainder_map self = {parting, sn_blobs_of(cx, grid, is_left_over, true), NULL};
    self.is_trunk = SN_NEW(cx, bool, self.blobs.list.count);
    if (sn_failed(cx)) {
        return false;
    }
    const sn_vec2 neck = joints->at[SN_JOINT_NECK][SN_SIDE_NONE].point;
    claim_line(&self, joints->at[SN_JOINT_PELVIS][SN_SIDE_NONE].point, neck);
    claim_line(&self, neck, joints->at[SN_JOINT_CROWN][SN_SIDE_NONE].point);
    for (int i = 0; i < parting->sleeve_count; i++) {
        if (parting->sleeves[i].is_arm) {
            claim_beyond(&self, &parting->sleeves[i]);
        }
    }
    for (int cell = 0; cell < sn_patch_grid_size(grid); cell++) {
        if (is_left_over[cell] && self.is_trunk[self.blobs.labels[cell]]) {
            parting->owners[cell] = SN_TRUNK;
        }
    }
    return sn_flood_labels(cx, grid, is_left_over, parting->owners) &&
           sn_spread_labels(cx, grid, parting->owners);
}

bool sn_parting_make(sn_context *cx, const sn_figure_shape *shape, const sn_figure_joints *joints,
                     sn_parting *parting)
{
    static const sn_joint_kind ROOTS[] = {SN_JOINT_HIP, SN_JOINT_SHOULDER};
    SN_SCRATCH(scratch, cx);
    const int size = sn_patch_grid_size(&shape->pixels);
    *parting = (sn_parting){shape, .owners = SN_NEW(cx, int, size)};
    bool *is_left_over = SN_NEW(&scratch, bool, size);
    for (int i = 0; i < SN_COUNT(ROOTS); i++) {
        SN_EACH_SIDE (side) {
            if (sn_joint_is_known(joints->at[ROOTS[i]][side])) {
                sn_sleeve_measure(cx, shape, joints, ROOTS[i], side,
                                  &parting->sleeves[parting->sleeve_count++]);
            }
        }
    }
    if (sn_failed(cx)) {
        return false;
    }
    for (int cell = 0; cell < size; cell++) {
        parting->owners[cell] =
            shape->is_solid[cell] ? sleeve_at(parting, sn_cell_centre(&shape->pixels, cell)) : -1;
        is_left_over[cell] = shape->is_solid[cell] && parting->owners[cell] < 0;
    }
    return share_remainder(&scratch, parting, joints, is_left_over);
}

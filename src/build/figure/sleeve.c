#include "build/figure/sleeve.h"

#include "base/sorting.h"

enum {
    STATIONS_IN_HEIGHT = 300,
    LEVELS = 29 /* of the widths that a buried edge may have */
};

/* In the limb's usual radius. */
static const double NARROWEST = 0.3;
static const double WIDEST = 1.7;
static const double WIDEST_CHORD = 4;

typedef struct segment {
    sn_vec2 from, to;
} segment;

typedef struct tailor {
    sn_context *cx;
    const sn_figure_shape *shape;
    sn_sleeve *sleeve;
    segment others[2 + 4 * 2]; /* the bones of the rest of the figure */
    int other_count;
    double length; /* to the wrist or ankle */
} tailor;

static void list_others(tailor *self, const sn_figure_joints *joints)
{
    const sn_vec2 neck = joints->at[SN_JOINT_NECK][SN_SIDE_NONE].point;
    self->others[0] = (segment){joints->at[SN_JOINT_PELVIS][SN_SIDE_NONE].point, neck};
    self->others[1] = (segment){neck, joints->at[SN_JOINT_CROWN][SN_SIDE_NONE].point};
    self->other_count = 2;
    for (int i = 0; i < 8; i++) {
        const bool is_arm = i < 4;
        const sn_side side = i / 2 % 2 ? SN_SIDE_LEFT : SN_SIDE_RIGHT;
        const int kind = (is_arm ? SN_JOINT_SHOULDER : SN_JOINT_HIP) + i % 2;
        if (sn_joint_is_known(joints->at[kind][side]) &&
            (is_arm != self->sleeve->is_arm || side != self->sleeve->side)) {
            self->others[self->other_count++] =
                (segment){joints->at[kind][side].point, joints->at[kind + 1][side].point};
        }
    }
}

static bool crosses(segment a, segment b)
{
    return sn_double_area(a.from, a.to, b.from) * sn_double_area(a.from, a.to, b.to) < 0 &&
           sn_double_area(b.from, b.to, a.from) * sn_double_area(b.from, b.to, a.to) <= 0;
}

static double clearance(const tailor *self, const sn_station *station, int side)
{
    const sn_vec2 way = sn_scale(station->normal, side ? 1 : -1);
    const double reach = sn_figure_shape_reach(self->shape, station->point, way, self->length);
    const segment ray = {station->point, sn_station_aside(station, side, reach)};
    for (int i = 0; i < self->other_count; i++) {
        if (crosses(ray, self->others[i])) {
            return INFINITY;
        }
    }
    return reach < self->length ? reach + 0.25 : INFINITY;
}

static bool lay_stations(const tailor *self)
{
    sn_sleeve *sleeve = self->sleeve;
    double passed = 0;
    for (int bone = 0; bone < 3; bone++) {
        const sn_vec2 span = sn_sub(sleeve->joints[bone + 1], sleeve->joints[bone]);
        const sn_vec2 way = sn_normalize(span);
        while (sleeve->stations.count * sleeve->stride <= passed + sn_length(span)) {
            sn_station station = {.along = sleeve->stations.count * sleeve->stride,
                                  .normal = sn_perpendicular(way)};
            station.point = sn_add(sleeve->joints[bone], sn_scale(way, station.along - passed));
            station.is_on_art = sn_figure_shape_has(self->shape, station.point);
            for (int side = 0; side < 2 && station.is_on_art; side++) {
                station.clearances[side] = clearance(self, &station, side);
            }
            if (!SN_PUSH(self->cx, &sleeve->stations, station)) {
                return false;
            }
        }
        passed += sn_length(span);
    }
    return true;
}

static double chord_of(const sn_station *station)
{
    return station->clearances[0] + station->clearances[1];
}

static double usual_radius(const tailor *self)
{
    const sn_sleeve *sleeve = self->sleeve;
    SN_SCRATCH(scratch, self->cx);
    double *radii = SN_NEW(&scratch, double, sleeve->stations.count);
    int count = 0;
    for (int i = 0; radii && i < sleeve->stations.count; i++) {
        const sn_station *station = &sleeve->stations.items[i];
        const double nearer = sn_min(station->clearances[0], station->clearances[1]);
        /* The bones of a curved limb may run close to one of its edges. */
        const bool is_across = chord_of(station) < sn_max(6 * nearer, 0.3 * self->length);
        const double radius = is_across ? chord_of(station) / 2 : nearer;
        if (station->is_on_art && radius < 0.6 * self->length &&
            station->along > 0.15 * self->length && station->along < 0.9 * self->length) {
            radii[count++] = radius;
        }
    }
    return count > 0 ? sn_max(sn_quantile_of(radii, count, 0.45), 1) : 0.12 * self->length;
}

static void find_free_sides(const sn_sleeve *sleeve)
{
    for (int i = 0; i < sleeve->stations.count; i++) {
        sn_station *station = &sleeve->stations.items[i];
        const bool is_clear = chord_of(station) <= WIDEST_CHORD * sleeve->radius;
        for (int side = 0; side < 2 && station->is_on_art; side++) {
            station->is_free[side] =
                is_clear || station->clearances[side] <= WIDEST * sleeve->radius;
        }
    }
}

static double width_at_level(const sn_sleeve *sleeve, int level)
{
    return sleeve->radius * sn_mix(NARROWEST, WIDEST, (double)level / (LEVELS - 1));
}

/* An edge is cheap where the colour changes, and most where it leaves a dark line. */
static double drawn_edge_cost(const tailor *self, const sn_station *station, int side, double width)
{
    const double radius = self->sleeve->radius;
    const double apart = sn_max(1, 0.1 * radius);
    const sn_image *picture = self->shape->picture;
    const sn_color inner = sn_image_color(picture, sn_station_aside(station, side, width - apart));
    const sn_color outer = sn_image_color(picture, sn_station_aside(station, side, width + apart));
    const double lightening = sn_color_brightness(outer) - sn_color_brightness(inner);
    const double edge =
        sn_min(2 * sn_color_gap(inner, outer), 0.6) + sn_clamp(lightening, -0.3, 0.3);
    const double usual =
        station->is_free[!side] ? (station->clearances[!side] + radius) / 2 : radius;
    return 0.5 * pow((width - usual) / radius, 2) - edge;
}

/* Near an armpit a ray may pass through a corner of the body before it finds the outside. */
static bool may_be_buried(const tailor *self, const sn_station *station, int side)
{
    return station->along < 0.7 * self->length && chord_of(station) > 2.2 * self->sleeve->radius &&
           station->clearances[side] >
               1.1 * sn_max(self->sleeve->radius, station->clearances[!side]);
}

static double edge_cost(const tailor *self, const sn_station *station, int side, double width)
{
    if (!station->is_on_art) {
        return 0;
    }
    if (!station->is_free[side]) {
        return drawn_edge_cost(self, station, side, width);
    }
    const double miss = (station->clearances[side] - width) / self->sleeve->radius;
    const double cost = 5 * fabs(miss) - 0.9;
    return miss > 0 && may_be_buried(self, station, side)
               ? sn_min(cost, drawn_edge_cost(self, station, side, width))
               : cost;
}

/* The cheapest run of widths along one side, by dynamic programming. */
static bool trace_edge(const tailor *self, int side)
{
    const double step_cost = 0.12;
    SN_SCRATCH(scratch, self->cx);
    const sn_sleeve *sleeve = self->sleeve;
    const int count = sleeve->stations.count;
    double *costs = SN_NEW(&scratch, double, (count + 1) * LEVELS);
    int *choices = SN_NEW(&scratch, int, count *LEVELS);
    if (!costs || !choices) {
        return false;
    }
    for (int cell = count * LEVELS - 1; cell >= 0; cell--) {
        const int level = cell % LEVELS;
        const double *ahead = &costs[cell - level + LEVELS];
        double least = INFINITY;
        for (int next = 0; next < LEVELS; next++) {
            const double cost = ahead[next] + step_cost * (next - level) * (next - level);
            choices[cell] = cost < least ? next : choices[cell];
            least = sn_min(least, cost);
        }
        costs[cell] = least + edge_cost(self, &sleeve->stations.items[cell / LEVELS], side,
                                        width_at_level(sleeve, level));
    }
    int level = 0;
    for (int i = 1; i < LEVELS; i++) {
        level = costs[i] < costs[level] ? i : level;
    }
    for (int i = 0; i < count; level = choices[i++ * LEVELS + level]) {
        sn_station *station = &sleeve->stations.items[i];
        const double width = width_at_level(sleeve, level);
        if (may_be_buried(self, station, side) && level < LEVELS - 1 &&
            width < station->clearances[side] - 0.15 * sleeve->radius - 1) {
            station->is_free[side] = false;
        }
        station->widths[side] = station->is_free[side] ? station->clearances[side] : width + 0.5;
    }
    return true;
}

/* A buried edge runs on as it was until it meets the silhouette's, and does not jump out to it. */
static void ease_edge_free(const sn_sleeve *sleeve, int side)
{
    const double steepest = 0.2;
    sn_station *stations = sleeve->stations.items;
    for (int i = 1; i < sleeve->stations.count; i++) {
        const double width = stations[i - 1].widths[side];
        const bool was_buried = stations[i - 1].is_on_art && !stations[i - 1].is_free[side];
        if (was_buried && stations[i].widths[side] > width + 1.5 * sleeve->stride &&
            stations[i].is_free[side]) {
            stations[i].is_free[side] = false;
            stations[i].widths[side] = width + steepest * sleeve->stride;
        }
    }
    double distance = INFINITY;
    for (int i = sleeve->stations.count - 1; i >= 0; i--) {
        distance = stations[i].is_free[side] ? 0 : distance + sleeve->stride;
        stations[i].to_free[side] = distance;
    }
}

/* Clear of the body on both sides, and past the flare with which it leaves it. */
static bool has_emerged(const sn_sleeve *sleeve, int index)
{
    const sn_station *stations = sleeve->stations.items;
    const double ahead = index + 1 + 0.4 * sleeve->radius / sleeve->stride;
    const sn_station *later = &stations[(int)sn_min(ahead, sleeve->stations.count - 1)];
    return stations[index].is_free[0] && stations[index].is_free[1] &&
           chord_of(&stations[index]) <= 1.2 * chord_of(later) + 1;
}

/* A limb that leaves the body at once is cut there. One that runs beside it is cut where it starts
 * to show, and one that lies over it at its root. */
static int find_start(const tailor *self)
{
    const sn_sleeve *sleeve = self->sleeve;
    const int last = (int)((sleeve->is_arm ? 0.4 : 0.9) * self->length / sleeve->stride);
    const sn_station *stations = sleeve->stations.items;
    int shown = 0;
    while (shown < last && !stations[shown].is_free[0] && !stations[shown].is_free[1]) {
        shown++;
    }
    const double patience = sn_max((sleeve->is_arm ? 0.6 : 2) * sleeve->radius, 0.1 * self->length);
    for (int i = shown; i < last && stations[i].along <= stations[shown].along + patience; i++) {
        if (has_emerged(sleeve, i)) {
            return i;
        }
    }
    return shown < last ? shown : 0;
}

bool sn_sleeve_measure(sn_context *cx, const sn_figure_shape *shape, const sn_figure_joints *joints,
                       sn_joint_kind root, sn_side side, sn_sleeve *sleeve)
{
    const bool is_arm = root == SN_JOINT_SHOULDER;
    *sleeve = (sn_sleeve){is_arm, side, .stride = sn_max(1, shape->height / STATIONS_IN_HEIGHT)};
    for (int i = 0; i < 3; i++) {
        sleeve->joints[i] = joints->at[(int)root + i][side].point;
    }
    sleeve->joints[3] = joints->at[is_arm ? SN_JOINT_FINGERTIP : SN_JOINT_TOE][side].point;
    tailor self = {cx, shape, sleeve,
                   .length = sn_distance(sleeve->joints[0], sleeve->joints[1]) +
                             sn_distance(sleeve->joints[1], sleeve->joints[2])};
    list_others(&self, joints);
    if (!lay_stations(&self)) {
        return false;
    }
    sleeve->radius = usual_radius(&self);
    find_free_sides(sleeve);
    if (!trace_edge(&self, 0) || !trace_edge(&self, 1)) {
        return false;
    }
    ease_edge_free(sleeve, 0);
    ease_edge_free(sleeve, 1);
    sleeve->start = find_start(&self);
    return true;
}

sn_sleeve_place sn_sleeve_locate(const sn_sleeve *sleeve, sn_vec2 point)
{
    sn_sleeve_place place = {0};
    double least = INFINITY;
    double passed = 0;
    for (int bone = 0; bone < 3; bone++) {
        const sn_vec2 from = sleeve->joints[bone];
        const sn_vec2 span = sn_sub(sleeve->joints[bone + 1], from);
        const double length = sn_max(sn_length(span), 1e-9);
        const double along = sn_dot(sn_sub(point, from), span) / length;
        const double across = sn_cross(span, sn_sub(point, from)) / length;
        const double within = sn_clamp(along, 0, length);
        const double distance = sn_length((sn_vec2){along - within, across});
        if (distance < least) {
            const bool is_behind = bone == 0 && along < 0;
            least = distance;
            place = (sn_sleeve_place){NULL, is_behind ? along : passed + within, across > 0,
                                      is_behind ? fabs(across) : distance};
        }
        passed += length;
    }
    const double index =
        sn_clamp(round(place.along / sleeve->stride), 0, sleeve->stations.count - 1);
    place.station = &sleeve->stations.items[(int)index];
    return place;
}

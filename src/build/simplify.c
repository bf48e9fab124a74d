/* Douglas and Peucker's simplification, with more to ask of a chord than being near its stretch
 * of contour. It may cut inwards only by the clearance that the contour has to spare, so it
 * uncovers nothing; and no other contour point may lie between it and the stretch, so no two
 * chords cross. */
#include "base/memory.h"
#include "build/silhouette.h"

/* Pixels kept between the paint and the outline, for the renderer's filter. */
static const double kept_clear = 0.5;

/* Refinement needs inner corners of 60 degrees; this is the cosine of 70. */
static const double sharpest_cosine = 0.342;

/* An edge may be this many times the spacing before it is divided. */
static const double longest_edge = 1.3;

/* One contour. Indices run to `count`, which is point 0 again. */
typedef struct contour {
    sn_silhouette *silhouette;
    const sn_simplify_options *options;
    const sn_vec2 *points;
    int count;
    int *next; /* per kept point: the next one kept */
} contour;

typedef struct chord {
    int first, last;
    sn_vec2 start, end;
    double low, high; /* the range of sn_double_area() from the chord to the stretch's points */
} chord;

static sn_vec2 point_at(const contour *self, int index)
{
    return self->points[index == self->count ? 0 : index];
}

static chord make_chord(const contour *self, int first, int last)
{
    chord line = {first, last, point_at(self, first), point_at(self, last), 0, 0};
    for (int i = first + 1; i < last; i++) {
        const double side = sn_double_area(line.start, line.end, self->points[i]);
        line.low = sn_min(line.low, side);
        line.high = sn_max(line.high, side);
    }
    return line;
}

static bool is_on_border(const sn_silhouette *silhouette, sn_vec2 p)
{
    return p.x == 0 || p.y == 0 || p.x == silhouette->width || p.y == silhouette->height;
}

static bool stays_near(const contour *self, const chord *line)
{
    const double spare = self->silhouette->clearance - kept_clear;
    for (int i = line->first + 1; i < line->last; i++) {
        const sn_vec2 p = self->points[i];
        const double side = sn_double_area(line->start, line->end, p);
        const bool is_on_chord =
            side == 0 && sn_dot(sn_sub(line->start, p), sn_sub(line->end, p)) < 0;
        if (is_on_chord) {
            continue;
        }
        if (is_on_border(self->silhouette, p) || sn_segment_distance(p, line->start, line->end) >
                                                     (side > 0 ? self->options->slack : spare)) {
            return false;
        }
    }
    return true;
}

/* Whether `p` is on the chord, or between it and its stretch. Coordinates are halves of whole
 * numbers, so the arithmetic is exact. */
static bool sweeps(const contour *self, const chord *line, sn_vec2 p)
{
    const double side = sn_double_area(line->start, line->end, p);
    if (side < line->low || side > line->high) {
        return false;
    }
    if (side == 0 && sn_dot(sn_sub(line->start, p), sn_sub(line->end, p)) <= 0) {
        return true;
    }
    bool inside = false;
    sn_vec2 from = line->end;
    for (int i = line->first; i <= line->last; i++) {
        const sn_vec2 to = point_at(self, i);
        if ((from.y > p.y) != (to.y > p.y) && (sn_double_area(from, to, p) > 0) == (to.y > p.y)) {
            inside = !inside;
        }
        from = to;
    }
    return inside;
}

/* Hides the stretch's own points from the cells, or shows them again. */
static void toggle_points(const contour *self, const chord *line)
{
    for (int i = line->first; i <= line->last; i++) {
        const sn_vec2 p = point_at(self, i);
        const int x = (int)p.x;
        const int y = (int)p.y;
        const int flag = (p.y != y ? SN_CELL_LEFT_POINT : 0) | (p.x != x ? SN_CELL_TOP_POINT : 0);
        *sn_silhouette_cell(self->silhouette, x, y) ^= (uint16_t)flag;
    }
}

/* Looks at the cells of one row that are within `reach` of the chord. */
static bool sweeps_point_in_row(const contour *self, const chord *line, int y, double reach)
{
    const sn_vec2 run = sn_sub(line->end, line->start);
    const double enter = run.y == 0 ? 0 : sn_clamp((y - reach - line->start.y) / run.y, 0, 1);
    const double leave = run.y == 0 ? 1 : sn_clamp((y + 1 + reach - line->start.y) / run.y, 0, 1);
    const double width = self->silhouette->width;
    const double left = line->start.x + sn_min(enter * run.x, leave * run.x) - reach;
    const double right = line->start.x + sn_max(enter * run.x, leave * run.x) + reach;
    for (int x = (int)sn_max(left, 0); x <= (int)sn_min(right, width); x++) {
        const uint16_t cell = *sn_silhouette_cell(self->silhouette, x, y);
        if (((cell & SN_CELL_LEFT_POINT) && sweeps(self, line, (sn_vec2){x, y + 0.5})) ||
            ((cell & SN_CELL_TOP_POINT) && sweeps(self, line, (sn_vec2){x + 0.5, y}))) {
            return true;
        }
    }
    return false;
}

static bool sweeps_other_point(const contour *self, const chord *line)
{
    const double reach = sn_max(self->options->slack, self->silhouette->clearance);
    const int top = (int)sn_max(sn_min(line->start.y, line->end.y) - reach, 0);
    const int bottom =
        (int)sn_min(sn_max(line->start.y, line->end.y) + reach, self->silhouette->height);
    bool found = false;
    toggle_points(self, line);
    for (int y = top; y <= bottom && !found; y++) {
        found = sweeps_point_in_row(self, line, y, reach);
    }
    toggle_points(self, line);
    return found;
}

/* The point farthest from the chord, and of equals the most central. It is never very near an
 * end, which bounds the depth of the recursion and avoids short edges. */
static int farthest_point(const contour *self, int first, int last)
{
    const int span = last - first;
    const int inset = span < 6 ? 1 : 2 + span / 32;
    const sn_vec2 start = point_at(self, first);
    const sn_vec2 end = point_at(self, last);
    int farthest = first + inset;
    double greatest = -1;
    for (int i = first + inset; i <= last - inset; i++) {
        const double distance = sn_segment_distance(self->points[i], start, end);
        if (distance > greatest || (distance == greatest && i <= first + span / 2)) {
            greatest = distance;
            farthest = i;
        }
    }
    return farthest;
}

/* Where to divide a stretch so that its pieces come out even, or -1 if it is short enough. */
static int even_division(const contour *self, const chord *line)
{
    const sn_simplify_options *options = self->options;
    if (!options->spacing) {
        return -1;
    }
    const double spacing = options->spacing(options->user, sn_lerp(line->start, line->end, 0.5));
    const int pieces = (int)ceil(sn_distance(line->start, line->end) / (longest_edge * spacing));
    if (pieces < 2) {
        return -1;
    }
    const int before = pieces / 2;
    return line->first + (int)lrint((double)(line->last - line->first) * before / pieces);
}

static void simplify_stretch(const contour *self, int first, int last);

static void divide_at(const contour *self, int first, int middle, int last)
{
    simplify_stretch(self, first, middle);
    simplify_stretch(self, middle, last);
}

static void simplify_stretch(const contour *self, int first, int last)
{
    self->next[first] = last;
    if (last - first < 2) {
        return;
    }
    const chord line = make_chord(self, first, last);
    int middle =
        stays_near(self, &line) ? even_division(self, &line) : farthest_point(self, first, last);
    if (middle < 0 && sweeps_other_point(self, &line)) {
        middle = farthest_point(self, first, last);
    }
    if (middle >= 0) {
        divide_at(self, first, middle, last);
    }
}

/* Divides the chord that starts at a kept point, if it skips any. */
static bool divide_chord(const contour *self, int first)
{
    const int last = self->next[first];
    if (last - first < 2) {
        return false;
    }
    divide_at(self, first, farthest_point(self, first, last), last);
    return true;
}

static bool is_sharp(sn_vec2 before, sn_vec2 corner, sn_vec2 after)
{
    const sn_vec2 back = sn_normalize(sn_sub(before, corner));
    const sn_vec2 forward = sn_normalize(sn_sub(after, corner));
    return sn_double_area(before, corner, after) >= 0 && sn_dot(back, forward) > sharpest_cosine;
}

/* Divides the longer side of each sharp corner. The contour itself has none under 90 degrees. */
static bool blunt_corners(const contour *self)
{
    bool changed = false;
    for (int before = 0; before < self->count; before = self->next[before]) {
        const int incoming = self->next[before] - before;
        const int corner = self->next[before] % self->count;
        const int after = self->next[corner];
        if (is_sharp(self->points[before], self->points[corner], point_at(self, after))) {
            changed |= divide_chord(self, incoming > after - corner ? before : corner);
        }
    }
    return changed;
}

static int farthest_from(const sn_vec2 *points, int count, sn_vec2 from)
{
    int farthest = 0;
    for (int i = 1; i < count; i++) {
        if (sn_distance(points[i], from) > sn_distance(points[farthest], from)) {
            farthest = i;
        }
    }
    return farthest;
}

/* Starts from four points, so that the smallest speck still has an area. */
static void simplify_contour(const contour *self)
{
    const int opposite = farthest_from(self->points, self->count, self->points[0]);
    self->next[0] = opposite;
    self->next[opposite] = self->count;
    divide_chord(self, 0);
    divide_chord(self, opposite);
    bool changed = self->options->blunt;
    while (changed) {
        changed = blunt_corners(self);
    }
}

bool sn_silhouette_simplify(sn_context *cx, sn_silhouette *silhouette,
                            const sn_simplify_options *options, sn_outlines *outlines)
{
    SN_SCRATCH(scratch, cx);
    const sn_outlines *contours = &silhouette->contours;
    SN_LIST(sn_vec2) kept = {0};
    int *loops = SN_NEW(cx, int, contours->loop_count);
    contour self = {silhouette, options, contours->points, 0,
                    SN_NEW(&scratch, int, contours->point_count)};
    if (!loops || !self.next) {
        return false;
    }
    for (int loop = 0; loop < contours->loop_count; loop++) {
        self.count = contours->loops[loop];
        simplify_contour(&self);
        for (int i = 0; i < self.count; i = self.next[i]) {
            if (!SN_PUSH(cx, &kept, self.points[i])) {
                return false;
            }
            loops[loop]++;
        }
        self.points += self.count;
    }
    *outlines = (sn_outlines){kept.count, kept.items, contours->loop_count, loops};
    return true;
}

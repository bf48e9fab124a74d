/* Elastic matching by dynamic programming.
 *
 * Both contours are centred and scaled to a radius of 1. Pairing a stretch of length a and chord
 * u with one of length b and chord v, which end at p and q, costs
 *
 *     a + b - 2 u.v / sqrt(a b)  +  TRAVEL (a + b) |p - q|^2
 *
 * over the sum of the two whole lengths. The first term is 0 for equal straight stretches and
 * grows with stretching and bending. A rough pass tries every start, with and without a turn; a
 * fine pass, which knows the corners, redoes the best few. */
#include "geometry/match.h"

#include <stdlib.h>

#include "base/memory.h"

enum {
    ROUGH = 32, /* stations round a contour */
    FINE = 64,
    MAX_CORNERS = 48,
    MAX_STATIONS = FINE + 2 * MAX_CORNERS,
    MAX_STRIDE = 5,
    ROUGH_MOVES = 5,
};

static const double TRAVEL = 0.7;
static const double CORNER_REWARD = 0.06; /* a radian, for pairing like corners */
static const double LEAST_CORNER = 0.3;   /* radians */
static const double BAND = 0.3;           /* how far one side may lead, as a share of a lap */

/* How many stations each side advances in one move. */
static const struct {
    int from, to;
} MOVES[] = {{1, 1}, {1, 2}, {2, 1}, {1, 3}, {3, 1}, {2, 3}, {3, 2}, {1, 5}, {5, 1}};

typedef struct station {
    double share;
    double corner; /* radians */
    sn_vec2 place;
    /* Of the stretch that ends here and began so many stations before: */
    double length[MAX_STRIDE + 1];
    sn_vec2 velocity[MAX_STRIDE + 1]; /* its chord over the root of its length */
} station;

/* Two laps and a station, so that a lap from any start is in one run. */
typedef struct course {
    int lap;
    station stations[2 * MAX_STATIONS + 1];
} course;

typedef struct pairing {
    int from, to; /* the stations that it starts at */
    double turn;  /* from the given turn */
    double cost;  /* with the price of the turn */
} pairing;

typedef struct matcher {
    const sn_ruler *rulers[2];
    double given_turn;
    course courses[2];
    int move_count;

    station turned[MAX_STATIONS + 1];
    double costs[MAX_STATIONS + 1][MAX_STATIONS + 1];
    unsigned char moves[MAX_STATIONS + 1][MAX_STATIONS + 1];
    int path_count; /* the last path found, from its end to its start */
    int path[MAX_STATIONS + 1][2];
} matcher;

/* The least turn that counts as a corner, raised until there are few enough. */
static double corner_threshold(sn_contour contour)
{
    double threshold = LEAST_CORNER;
    while (true) {
        int corners = 0;
        for (int i = 0; i < contour.count; i++) {
            corners += fabs(sn_contour_turn(contour, i)) > threshold;
        }
        if (corners < MAX_CORNERS) {
            return threshold;
        }
        threshold *= 1.25;
    }
}

/* A station on each corner, and about `density` to a lap evenly between them. */
static void place_stations(const sn_ruler *ruler, int density, bool on_corners, course *run)
{
    const sn_contour contour = ruler->contour;
    const double threshold = on_corners ? corner_threshold(contour) : 0;
    double shares[MAX_CORNERS + 2] = {0};
    double turns[MAX_CORNERS + 2] = {0};
    int count = contour.closed ? 0 : 1;
    for (int i = 0; on_corners && i < contour.count; i++) {
        const double turn = sn_contour_turn(contour, i);
        if (fabs(turn) > threshold) {
            shares[count] = sn_ruler_share_of(ruler, i);
            turns[count++] = turn;
        }
    }
    count += count == 0;
    shares[count] = shares[0] + 1;
    run->lap = 0;
    for (int i = 0; i < count; i++) {
        const int pieces = (int)sn_max(1, round((shares[i + 1] - shares[i]) * density));
        for (int piece = 0; piece < pieces; piece++) {
            const double share = sn_mix(shares[i], shares[i + 1], 1.0 * piece / pieces);
            run->stations[run->lap++] = (station){.share = share, .corner = piece ? 0 : turns[i]};
        }
    }
}

static void lay_course(const sn_ruler *ruler, int density, bool on_corners, course *run)
{
    place_stations(ruler, density, on_corners, run);
    for (int i = 0; i <= 2 * run->lap; i++) {
        station *here = &run->stations[i];
        if (i >= run->lap) {
            *here = run->stations[i - run->lap];
            here->share += 1;
        }
        const sn_vec2 point = sn_ruler_point(ruler, here->share);
        here->place = sn_scale(sn_sub(point, ruler->centre), 1 / ruler->radius);
        for (int stride = 1; stride <= MAX_STRIDE && stride <= i; stride++) {
            const station *back = here - stride;
            here->length[stride] = (here->share - back->share) * ruler->length / ruler->radius;
            here->velocity[stride] =
                sn_scale(sn_sub(here->place, back->place), 1 / sqrt(here->length[stride]));
        }
    }
}

static void lay_courses(matcher *self, bool fine)
{
    for (int side = 0; side < 2; side++) {
        lay_course(self->rulers[side], fine ? FINE : ROUGH, fine, &self->courses[side]);
    }
    self->move_count = fine ? SN_COUNT(MOVES) : ROUGH_MOVES;
}

static double corner_reward(const station *a, const station *b)
{
    return a->corner * b->corner > 0 ? CORNER_REWARD * sn_min(fabs(a->corner), fabs(b->corner)) : 0;
}

static void fill_cell(matcher *self, int i, int j, const station *b)
{
    const station *a = &self->turned[i];
    const sn_vec2 gap = sn_sub(a->place, b->place);
    const double weight = 1 + TRAVEL * sn_dot(gap, gap);
    double least = INFINITY;
    int best = 0;
    for (int move = 0; move < self->move_count; move++) {
        const int m = MOVES[move].from;
        const int n = MOVES[move].to;
        if (m > i || n > j) {
            continue;
        }
        const double cost = self->costs[i - m][j - n] + (a->length[m] + b->length[n]) * weight -
                            2 * sn_dot(a->velocity[m], b->velocity[n]);
        best = cost < least ? move : best;
        least = sn_min(cost, least);
    }
    self->costs[i][j] = least - corner_reward(a, b);
    self->moves[i][j] = (unsigned char)best;
}

static void turn_course(matcher *self, const pairing *trial)
{
    const sn_vec2 turn = sn_unit_at(self->given_turn + trial->turn);
    for (int i = 0; i <= self->courses[0].lap; i++) {
        station *a = &self->turned[i];
        *a = self->courses[0].stations[trial->from + i];
        a->place = sn_spin(a->place, turn);
        for (int stride = 1; stride <= MAX_STRIDE; stride++) {
            a->velocity[stride] = sn_spin(a->velocity[stride], turn);
        }
    }
}

/* A shape turns only when that fits far better than staying upright. */
static double with_price_of_turn(double cost, double turn)
{
    return turn == 0 ? cost : cost * (1.6 + 0.5 * fabs(turn)) + 0.004 + 0.012 * fabs(turn);
}

/* Finds the cheapest path round both courses from the trial's start, and sets the trial's cost. */
static void solve(matcher *self, pairing *trial)
{
    const int rows = self->courses[0].lap;
    const int columns = self->courses[1].lap;
    const station *b = &self->courses[1].stations[trial->to];
    turn_course(self, trial);
    for (int i = 0; i <= rows; i++) {
        for (int j = 0; j <= columns; j++) {
            self->costs[i][j] = i + j == 0 ? 0 : INFINITY;
            if (i > 0 && j > 0 && abs(i * columns - j * rows) <= BAND * rows * columns) {
                fill_cell(self, i, j, &b[j]);
            }
        }
    }
    double cost = self->costs[rows][columns];
    self->path_count = 0;
    for (int i = rows, j = columns; i >= 0;) {
        self->path[self->path_count][0] = trial->from + i;
        self->path[self->path_count++][1] = trial->to + j;
        cost += i > 0 ? corner_reward(&self->turned[i], &b[j]) : 0;
        const int move = self->moves[i][j];
        i -= MOVES[move].from;
        j -= MOVES[move].to;
    }
    const sn_ruler *const *rulers = self->rulers;
    cost /= rulers[0]->length / rulers[0]->radius + rulers[1]->length / rulers[1]->radius;
    trial->cost = with_price_of_turn(cost, trial->turn);
}

/* The turn that brings the twins of the last path closest. */
static double best_turn(const matcher *self)
{
    sn_vec2 sum = {0, 0};
    for (int i = 0; i + 1 < self->path_count; i++) {
        const station *a = &self->courses[0].stations[self->path[i][0]];
        const station *b = &self->courses[1].stations[self->path[i][1]];
        const double weight = a->length[self->path[i][0] - self->path[i + 1][0]] +
                              b->length[self->path[i][1] - self->path[i + 1][1]];
        const sn_vec2 twist = {sn_dot(a->place, b->place), sn_cross(a->place, b->place)};
        sum = sn_add(sum, sn_scale(twist, weight));
    }
    /* The bias settles which way a half turn goes, whatever the rounding. */
    return remainder(atan2(sum.y, sum.x) - self->given_turn - 1e-6, 2 * SN_PI) + 1e-6;
}

static void walk_in_step(matcher *self, int start)
{
    self->path_count = ROUGH + 1;
    for (int i = 0; i <= ROUGH; i++) {
        self->path[i][0] = ROUGH - i;
        self->path[i][1] = start + ROUGH - i;
    }
}

static int cheaper_pairing(const void *left, const void *right)
{
    const pairing *a = left;
    const pairing *b = right;
    if (a->cost != b->cost) {
        return a->cost < b->cost ? -1 : 1;
    }
    return a->to != b->to ? a->to - b->to : (a->turn != 0) - (b->turn != 0);
}

static bool alike(const pairing *a, const pairing *b)
{
    const int apart = abs(a->to - b->to);
    return (a->turn == 0) == (b->turn == 0) && (apart <= 2 || apart >= ROUGH - 2);
}

/* The best distinct starts and turns. */
static int search_roughly(matcher *self, pairing best[SN_MAX_MATCHES])
{
    pairing trials[2 * ROUGH];
    int count = 0;
    lay_courses(self, false);
    for (int start = 0; start < (self->rulers[0]->contour.closed ? ROUGH : 1); start++) {
        walk_in_step(self, start);
        const double turn = best_turn(self);
        trials[count] = (pairing){.to = start, .turn = turn};
        solve(self, &trials[count]);
        trials[count++].turn = best_turn(self);
        if (fabs(turn) < SN_PI / 2 || start % 4 == 0) {
            trials[count] = (pairing){.to = start};
            solve(self, &trials[count++]);
        }
    }
    qsort(trials, (size_t)count, sizeof *trials, cheaper_pairing);
    int kept = 0;
    for (int i = 0; i < count && kept < SN_MAX_MATCHES; i++) {
        bool known = false;
        for (int j = 0; j < kept; j++) {
            known = known || alike(&trials[i], &best[j]);
        }
        if (!known) {
            best[kept++] = trials[i];
        }
    }
    return kept;
}

static int nearest_station(const course *run, double share)
{
    int best = 0;
    for (int i = 1; i < run->lap; i++) {
        if (fabs(remainder(run->stations[i].share - share, 1)) <
            fabs(remainder(run->stations[best].share - share, 1))) {
            best = i;
        }
    }
    return best;
}

/* The rough start is only nearly right, so the lap is run again from the far side of it. */
static bool refine(sn_context *cx, matcher *self, pairing trial, sn_match *match)
{
    const course *courses = self->courses;
    trial.from = nearest_station(&courses[0], 0);
    trial.to = nearest_station(&courses[1], 1.0 * trial.to / ROUGH);
    solve(self, &trial);
    trial.turn = trial.turn == 0 ? 0 : best_turn(self);
    if (self->rulers[0]->contour.closed) {
        trial.from = self->path[self->path_count / 2][0] % courses[0].lap;
        trial.to = self->path[self->path_count / 2][1] % courses[1].lap;
    }
    solve(self, &trial);
    *match = (sn_match){self->given_turn + (trial.turn == 0 ? 0 : best_turn(self)), trial.cost,
                        self->path_count, SN_NEW(cx, sn_knot, self->path_count)};
    for (int i = 0; match->knots && i < self->path_count; i++) {
        const int *twins = self->path[self->path_count - 1 - i];
        match->knots[i] =
            (sn_knot){courses[0].stations[twins[0]].share, courses[1].stations[twins[1]].share};
    }
    return match->knots != NULL;
}

int sn_match_contours(sn_context *cx, const sn_ruler *from, const sn_ruler *to, double given_turn,
                      sn_match matches[SN_MAX_MATCHES])
{
    SN_SCRATCH(scratch, cx);
    matcher *self = SN_NEW(&scratch, matcher, 1);
    if (!self) {
        return 0;
    }
    self->rulers[0] = from;
    self->rulers[1] = to;
    self->given_turn = given_turn;
    pairing rough[SN_MAX_MATCHES];
    const int count = search_roughly(self, rough);
    lay_courses(self, true);
    for (int i = 0; i < count; i++) {
        sn_match match;
        if (!refine(cx, self, rough[i], &match)) {
            return 0;
        }
        int place = i;
        for (; place > 0 && matches[place - 1].cost > match.cost + 1e-9; place--) {
            matches[place] = matches[place - 1];
        }
        matches[place] = match;
    }
    return count;
}

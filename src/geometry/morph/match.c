/* Elastic matching by dynamic programming.
 *
 * Both contours are centred and scaled to a radius of 1. Pairing a stretch of length a and chord
 * u with one of length b and chord v, which end at p and q, costs
 *
 *     a + b - 2 u.v / sqrt(a b)  +  TRAVEL (a + b) |p - q|^2
 *
 * over the sum of the two whole lengths. The first term is 0 for equal straight stretches and
 * grows with stretching and bending. A rough pass tries every start, with and without a turn; a
 * fine pass, which knows the corners, redoes the best few. Shapes with a mirror line in common
 * are also matched by halves. */
#include "geometry/morph/match.h"

#include <stdlib.h>

#include "base/memory.h"
#include "geometry/morph/course.h"

enum {
    ROUGH = 32, /* stations round a contour */
    ROUGH_MOVES = 5,
};

static const double TRAVEL = 0.7;
static const double CORNER_REWARD = 0.06; /* a radian, for pairing like corners */
static const double SYMMETRY = 0.6;       /* scales the cost of a match that keeps a mirror line */
static const double BAND = 0.3;           /* how far one side may lead, as a share of a lap */

/* How many stations each side advances in one move. */
static const struct {
    int from, to;
} MOVES[] = {{1, 1}, {1, 2}, {2, 1}, {1, 3}, {3, 1}, {2, 3}, {3, 2}, {1, 5}, {5, 1}};

typedef struct pairing {
    int from, to; /* the stations that it starts at */
    double turn;  /* from the given turn */
    double cost;  /* with the price of the turn */
} pairing;

typedef struct matcher {
    const sn_ruler *rulers[2];
    double given_turn;
    sn_course courses[2];
    int move_count;

    sn_station turned[SN_MAX_STATIONS + 1];
    double costs[SN_MAX_STATIONS + 1][SN_MAX_STATIONS + 1];
    unsigned char moves[SN_MAX_STATIONS + 1][SN_MAX_STATIONS + 1];
    int path_count; /* the last path found, from its end to its start */
    int path[SN_MAX_STATIONS + 1][2];
} matcher;

static void lay_courses(matcher *self, bool fine)
{
    for (int side = 0; side < 2; side++) {
        if (fine) {
            sn_course_round_corners(self->rulers[side], &self->courses[side]);
        } else {
            sn_course_evenly(self->rulers[side], ROUGH, &self->courses[side]);
        }
    }
    self->move_count = fine ? SN_COUNT(MOVES) : ROUGH_MOVES;
}

static double corner_reward(const sn_station *a, const sn_station *b)
{
    return a->corner * b->corner > 0 ? CORNER_REWARD * sn_min(fabs(a->corner), fabs(b->corner)) : 0;
}

static void fill_cell(matcher *self, int i, int j, const sn_station *b)
{
    const sn_station *a = &self->turned[i];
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
        sn_station *a = &self->turned[i];
        *a = self->courses[0].stations[trial->from + i];
        a->place = sn_spin(a->place, turn);
        for (int stride = 1; stride <= SN_MAX_STRIDE; stride++) {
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
    const sn_station *b = &self->courses[1].stations[trial->to];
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
        const sn_station *a = &self->courses[0].stations[self->path[i][0]];
        const sn_station *b = &self->courses[1].stations[self->path[i][1]];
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

/* The last path as knots, with room for as many again. */
static bool take_knots(sn_context *cx, const matcher *self, sn_match *match)
{
    match->knot_count = self->path_count;
    match->knots = SN_NEW(cx, sn_knot, 2 * self->path_count);
    for (int i = 0; match->knots && i < self->path_count; i++) {
        const int *twins = self->path[self->path_count - 1 - i];
        match->knots[i] = (sn_knot){self->courses[0].stations[twins[0]].share,
                                    self->courses[1].stations[twins[1]].share};
    }
    return match->knots != NULL;
}

/* The rough start is only nearly right, so a match that could beat `to_beat` is run again from the
 * far side of its lap. */
static bool refine(sn_context *cx, matcher *self, pairing trial, double to_beat, sn_match *match)
{
    const sn_course *courses = self->courses;
    trial.from = sn_nearest_station(&courses[0], 0);
    trial.to = sn_nearest_station(&courses[1], 1.0 * trial.to / ROUGH);
    solve(self, &trial);
    trial.turn = trial.turn == 0 ? 0 : best_turn(self);
    if (self->rulers[0]->contour.closed && trial.cost < 1.5 * to_beat) {
        trial.from = self->path[self->path_count / 2][0] % courses[0].lap;
        trial.to = self->path[self->path_count / 2][1] % courses[1].lap;
        solve(self, &trial);
    }
    *match = (sn_match){.turn = self->given_turn + (trial.turn == 0 ? 0 : best_turn(self)),
                        .cost = trial.cost};
    return take_knots(cx, self, match);
}

/* Leaves the match without knots unless both contours are their own mirror image about `axis`. */
static bool match_halves(sn_context *cx, matcher *self, sn_vec2 axis, sn_match *match)
{
    *match = (sn_match){.turn = self->given_turn};
    const sn_vec2 turned_axis = sn_spin(axis, sn_unit_at(self->given_turn));
    if (!sn_course_of_half(self->rulers[0], axis, &self->courses[0]) ||
        !sn_course_of_half(self->rulers[1], turned_axis, &self->courses[1])) {
        return true;
    }
    pairing trial = {0};
    solve(self, &trial);
    match->cost = 2 * trial.cost * SYMMETRY;
    if (!take_knots(cx, self, match)) {
        return false;
    }
    const sn_knot middle = match->knots[match->knot_count - 1];
    for (int i = match->knot_count - 2; i >= 0; i--) {
        match->knots[match->knot_count++] =
            (sn_knot){2 * middle.from - match->knots[i].from, 2 * middle.to - match->knots[i].to};
    }
    return true;
}

/* Keeps the list in order of cost, dropping the dearest when it is full. */
static int insert_match(sn_match matches[SN_MAX_MATCHES], int count, sn_match match)
{
    int place = count;
    for (; place > 0 && matches[place - 1].cost > match.cost + 1e-9; place--) {
        if (place < SN_MAX_MATCHES) {
            matches[place] = matches[place - 1];
        }
    }
    if (place < SN_MAX_MATCHES) {
        matches[place] = match;
    }
    return count + (count < SN_MAX_MATCHES);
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
    const int rough_count = search_roughly(self, rough);
    lay_courses(self, true);
    int count = 0;
    sn_match match;
    for (int i = 0; i < rough_count; i++) {
        if (!refine(cx, self, rough[i], count > 0 ? matches[0].cost : INFINITY, &match)) {
            return 0;
        }
        count = insert_match(matches, count, match);
    }
    for (int degrees = 0; degrees < 180; degrees += 45) {
        if (!match_halves(cx, self, sn_direction(90 + degrees), &match)) {
            return 0;
        }
        count = match.knots ? insert_match(matches, count, match) : count;
    }
    return count;
}

/* A lens is the shape of an eye or a mouth: two edges that meet at a left and a right corner.
 *
 * At the angle t from 0 to pi, x = centre - half_width cos t, and the edges are at y = middle(t)
 * -/+ half(t). Equal steps of t crowd toward the corners, so round and pointed ones are both smooth
 * in it, and the outlines of any two lenses blend without a twist or a kink. */
#ifndef SN_BUILD_PUPPET_FACE_LENS_H
#define SN_BUILD_PUPPET_FACE_LENS_H

#include "sinew/drawing.h"

enum {
    SN_LENS_STEPS = 48
};

typedef struct sn_lens {
    double centre, half_width;
    double middle[SN_LENS_STEPS + 1];
    double half[SN_LENS_STEPS + 1]; /* 0 at the corners */
} sn_lens;

/* A step's place across a lens, from -1 to 1. */
double sn_lens_across(int step);

/* Whether it is a line from one side to the other that never turns back. */
bool sn_outline_runs_across(const sn_outline *outline);

/* The lens that an outline fills; or, unless `is_filled`, the one of no thickness along it. */
sn_lens sn_lens_of(const sn_outline *outline, bool is_filled);

/* Its middle (x) and half thickness (y) at a place. Those of the corners hold beyond them. */
sn_vec2 sn_lens_at(const sn_lens *lens, double x);

sn_box sn_lens_box(const sn_lens *lens);

/* Half of its greatest thickness. */
double sn_lens_thickest(const sn_lens *lens);

/* `base + to - from`, with no thickness below 0. */
sn_lens sn_lens_sum(const sn_lens *base, const sn_lens *to, const sn_lens *from);

/* The fewest vertices, and at least 12, whose outline keeps close to the lens. */
int sn_lens_vertex_count(const sn_lens *lens);

/* Its closed outline, in a count that the function above gives for any lens. */
void sn_lens_trace(const sn_lens *lens, bool is_clockwise, int count, sn_vertex *vertices);

enum {
    SN_LINE_VERTICES = SN_LENS_STEPS / 3 + 1
};

/* Its middle, as an open outline of SN_LINE_VERTICES. */
void sn_lens_trace_middle(const sn_lens *lens, bool from_left, sn_vertex *vertices);

/* Where a point goes when one lens becomes another: as the nearest place on its edge does. */
sn_vec2 sn_lens_carry(const sn_lens *from, const sn_lens *to, sn_vec2 point);

#endif

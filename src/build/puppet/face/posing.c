/* Where the outlines of an eye or a mouth go when its aperture changes shape. */
#include "build/puppet/face/opening.h"

sn_lens sn_opening_lid(const sn_opening_pose *pose)
{
    sn_lens line = pose->edge;
    for (int i = 0; i <= SN_LENS_STEPS; i++) {
        line.middle[i] -= line.half[i];
        line.half[i] = pose->lid * sin(SN_PI * i / SN_LENS_STEPS);
    }
    return line;
}

typedef struct following {
    const sn_lens *from, *to;
    double share;
} following;

static sn_vec2 follow(const void *user, sn_vec2 point)
{
    const following *self = user;
    return sn_lerp(point, sn_lens_carry(self->from, self->to, point), self->share);
}

static sn_lens edge_in_pose(const sn_opening *opening, const sn_lens *drawn,
                            const sn_opening_pose *pose)
{
    enum {
        CENTRE = SN_LENS_STEPS / 2
    };
    const double margin = drawn->half[CENTRE] - opening->drawn.half[CENTRE];
    const double even = 0.65 * margin;
    sn_lens lens = sn_lens_sum(drawn, &pose->edge, &opening->drawn);
    if (margin <= 0) {
        return lens;
    }
    lens.half_width = sn_mix(lens.half_width, pose->edge.half_width + even, pose->rounding);
    for (int i = 0; i <= SN_LENS_STEPS; i++) {
        const double half = pose->edge.half[i] + even * sin(SN_PI * i / SN_LENS_STEPS);
        lens.half[i] = sn_mix(lens.half[i], half, pose->rounding);
        lens.middle[i] = sn_mix(lens.middle[i], pose->edge.middle[i], pose->rounding);
    }
    return lens;
}

/* One half of the edge that the lip and its mirror image would make. */
static sn_lens lip_in_pose(const sn_opening *opening, const sn_lens *drawn,
                           const sn_opening_pose *pose)
{
    const int side =
        drawn->middle[SN_LENS_STEPS / 2] < opening->drawn.middle[SN_LENS_STEPS / 2] ? -1 : 1;
    sn_lens both = *drawn;
    for (int i = 0; i <= SN_LENS_STEPS; i++) {
        both.middle[i] -= side * drawn->half[i];
        both.half[i] *= 2;
    }
    sn_lens lip = edge_in_pose(opening, &both, pose);
    /* The two lips may differ in thickness, but must meet at the corners. */
    lip.half_width = pose->edge.half_width + pose->rounding * 0.22 * opening->drawn.half_width;
    for (int i = 0; i <= SN_LENS_STEPS; i++) {
        const double overlap = 0.3 * pose->edge.half[i]; /* so that no seam shows at the corners */
        lip.middle[i] += side * (lip.half[i] - overlap) / 2;
        lip.half[i] = (lip.half[i] + overlap) / 2;
    }
    return lip;
}

static sn_lens lens_in_pose(const sn_opening *opening, const sn_opening_outline *entry,
                            const sn_opening_pose *pose)
{
    switch (entry->trait) {
    case SN_TRAIT_EDGE:
        return edge_in_pose(opening, entry->lens, pose);
    case SN_TRAIT_LIP:
        return lip_in_pose(opening, entry->lens, pose);
    case SN_TRAIT_LID:
        return sn_opening_lid(pose);
    default:
        return pose->window;
    }
}

sn_vec2 *sn_opening_place(sn_context *cx, const sn_opening *opening, const sn_opening_pose *pose)
{
    sn_vec2 *points = SN_COPY(cx, sn_vec2, opening->art.points, opening->art.point_count);
    for (int i = 0; points && i < opening->outlines.count; i++) {
        const sn_opening_outline *entry = &opening->outlines.items[i];
        const sn_outline *outline = entry->outline;
        if (entry->lens) {
            const sn_lens lens = lens_in_pose(opening, entry, pose);
            sn_lens_trace(&lens, entry->is_clockwise, outline->vertex_count,
                          (sn_vertex *)(points + outline->first_point));
        } else if (entry->trait == SN_TRAIT_LINE) {
            sn_lens_trace_middle(&pose->edge, entry->is_clockwise,
                                 (sn_vertex *)(points + outline->first_point));
        } else if (entry->trait == SN_TRAIT_FOLLOWER) {
            const following user = {&opening->drawn, &pose->edge, entry->share};
            sn_field_move_outline((sn_field){follow, &user, 0.1 * opening->drawn.half_width},
                                  outline, points);
        }
    }
    return points;
}

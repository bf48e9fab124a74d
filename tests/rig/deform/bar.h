/* A bar 200 long and 40 wide along the x axis, as a drawing or as a picture on a grid. */
#ifndef TESTS_RIG_DEFORM_BAR_H
#define TESTS_RIG_DEFORM_BAR_H

#include <string.h>

#include "sinew/build.h"
#include "sinew/weights.h"
#include "support/play.h"

#define BAR_PATH                                                                                   \
    "{'type':'path','closed':true,'vertices':[{'point':[0,-20]},{'point':[200,-20]},"              \
    "{'point':[200,20]},{'point':[0,20]}]}"
#define DRAWN "'items':[" BAR_PATH "]"
#define PICTURE "'image':'bar.png','at':[0,-20]"
#define GRID PICTURE ",'mesh':{'grid':[40,8]}"

/* "upper" and "lower" lie end to end along the bar; "loose" and "goal" are free to be moved. */
#define BONES                                                                                      \
    "'bones':[{'name':'root'},{'name':'upper','parent':'root','length':100},"                      \
    "{'name':'lower','parent':'upper','x':100,'length':100},"                                      \
    "{'name':'loose','parent':'root','x':200,'length':10},{'name':'goal','parent':'root'}]"
enum {
    ROOT,
    UPPER,
    LOWER,
    LOOSE,
    GOAL
};

#define assert_at(point, wanted_x, wanted_y, tolerance)                                            \
    assert_near(sn_distance(point, (sn_vec2){wanted_x, wanted_y}), 0, tolerance)

static const char *const BOTH_ARTS[] = {DRAWN, GRID};

/* Opaque but for the columns from `gap_start` up to `gap_end`. */
static inline void write_bar_picture(int gap_start, int gap_end)
{
    const sn_image image = {200, 40, SN_NEW(cx, uint8_t, 200 * 40 * 4)};
    for (int i = 0; i < 200 * 40 * 4; i++) {
        const int column = i / 4 % 200;
        image.rgba[i] = column >= gap_start && column < gap_end ? 0 : 255;
    }
    write_png("bar.png", &image);
}

/* Builds and solves a rig. NULL when it, or an earlier step, is refused. */
static inline sn_rig *finished(sn_rig *rig)
{
    const sn_solve_options options = sn_solve_defaults();
    const bool sound = rig && sn_rig_decode_pictures(cx, rig) && sn_rig_build(cx, rig) &&
                       sn_weights_solve(cx, rig, &options);
    return sound ? rig : NULL;
}

/* The part "bar" on the bone "upper". `more` is "" or ",'key':..." of the rig. */
static inline sn_rig *bar_rig(const char *art, const char *deformers, const char *more)
{
    write_bar_picture(0, 0);
    return finished(rig_of(BONES
                           ",'parts':[{'name':'bar','bones':['upper'],%s,'deformers':[%s]}]%s",
                           art, deformers, more));
}

/* Where the first part's point that rests at a place has gone. */
static inline sn_vec2 posed_at(const sn_rig *rig, const sn_pose *pose, double x, double y)
{
    assert_no_error();
    const sn_part *part = rig->parts;
    for (int i = part->drawing ? 1 : 0; i < part->point_count; i += part->drawing ? 3 : 1) {
        if (sn_distance(part->points[i], (sn_vec2){x, y}) < 1e-9) {
            return pose->points[0][i];
        }
    }
    fail_msg("no point rests at %g,%g", x, y);
    return (sn_vec2){0, 0};
}

/* Where a vertex of the bar is under these deformers. */
static inline sn_vec2 deformed(const char *art, const char *deformers, double x, double y)
{
    const sn_rig *rig = bar_rig(art, deformers, "");
    return posed_at(rig, pose_at(rig, NULL, 0, NULL), x, y);
}

static inline double farthest_apart(const sn_vec2 *a, const sn_vec2 *b, int count)
{
    double most = 0;
    for (int i = 0; i < count; i++) {
        const double distance = sn_distance(a[i], b[i]);
        most = distance <= most ? most : distance;
    }
    return most;
}

#endif

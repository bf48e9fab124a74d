/* bench_skinning RIG MOTION: prints the least CPU time, in seconds, of posing one frame as
 * pose-trace does, and of copying as many bytes as skinning its first part reads. */
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "clock.h"
#include "sinew/formats.h"

enum {
    RUNS = 200
};

static double time_posing(sn_context *cx, sn_player *player, sn_pose *pose)
{
    const sn_clip *clip = sn_player_clip(player);
    double least = INFINITY;
    for (int run = 0; run < RUNS; run++) {
        const double start = cpu_seconds();
        sn_player_pose(cx, player, (run % clip->frame_count) / clip->rate, pose);
        least = sn_min(least, cpu_seconds() - start);
    }
    return least;
}

static size_t bytes_read(const sn_part *part)
{
    const size_t influences = (size_t)part->skin->rows.starts[part->point_count];
    return (size_t)part->point_count * (sizeof(sn_vec2) + sizeof(int)) +
           influences * sizeof(sn_influence);
}

static double time_copying(sn_context *cx, size_t size)
{
    char *from = SN_NEW(cx, char, size);
    char *to = SN_NEW(cx, char, size);
    if (!from || !to) {
        return NAN;
    }
    memset(from, 1, size); /* untouched pages would all be the one page of zeros */
    double least = INFINITY;
    for (int run = 0; run < RUNS; run++) {
        const double start = cpu_seconds();
        memcpy(to, from, size);
        least = sn_min(least, cpu_seconds() - start);
    }
    return least;
}

static bool measure(sn_context *cx, const char *rig_path, const char *motion_path)
{
    const sn_rig *rig = sn_rig_read(cx, rig_path);
    const sn_play_options options = {.motions = rig ? sn_motion_open(cx, rig, motion_path) : NULL,
                                     .motion_count = 1};
    sn_player *player = options.motions ? sn_player_create(cx, rig, &options) : NULL;
    sn_pose *pose = player ? sn_pose_create(cx, rig) : NULL;
    if (!pose) {
        return false;
    }
    if (rig->part_count == 0 || !rig->parts->skin) {
        return sn_fail(cx, rig_path, NULL, "the rig must start with a part that has weights");
    }
    const double posing = time_posing(cx, player, pose);
    printf("%g %g\n", posing, time_copying(cx, bytes_read(rig->parts)));
    return !sn_failed(cx);
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: bench_skinning RIG MOTION\n", stderr);
        return 1;
    }
    sn_diagnostics diagnostics = {0};
    const sn_context root = sn_context_make(&diagnostics);
    SN_SCRATCH(cx, &root);
    if (!measure(&cx, argv[1], argv[2])) {
        fprintf(stderr, "bench_skinning: %s\n", diagnostics.message);
        return 1;
    }
    return 0;
}

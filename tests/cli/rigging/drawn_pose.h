/* Comparing a character's rig, in the pose that was drawn, with its drawing. */
#ifndef TESTS_CLI_DRAWN_POSE_H
#define TESTS_CLI_DRAWN_POSE_H

#include <stdlib.h>

#include "base/file.h"
#include "sinew/formats.h"
#include "support/support.h"

static inline sn_image load_picture(const char *path)
{
    const sn_bytes png = sn_read_file(cx, path);
    sn_image image = {0};
    assert_true(png.data && sn_png_decode(cx, png.data, png.size, path, &image));
    return image;
}

/* Leaves rig.json and report.json. `plain` is the drawing as it should look. At most 0.1 % of the
 * pixels may differ by over 64 of 255. */
static inline void assert_drawn_pose(const char *arguments, const char *plain)
{
    assert_exit(0,
                "draw() { render-skin --view canvas --width 300 --background white -o $1; };"
                " rig-build %s --report report.json | weights-solve -o rig.json &&"
                " pose-trace rig.json --set svgRestPose=1 | draw rig.png &&"
                " rig-build --static %s | pose-trace | draw plain.png",
                arguments, plain);
    const sn_image a = load_picture("rig.png");
    const sn_image b = load_picture("plain.png");
    assert_int_equal(a.height, b.height);
    int differing = 0;
    for (int i = 0; i < 4 * a.width * a.height; i += 4) {
        differing += abs(a.rgba[i] - b.rgba[i]) > 64 || abs(a.rgba[i + 1] - b.rgba[i + 1]) > 64 ||
                     abs(a.rgba[i + 2] - b.rgba[i + 2]) > 64;
    }
    assert_in_range(differing, 0, a.width * a.height / 1000);
}

#endif

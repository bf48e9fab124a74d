/* A rig in memory, to paint on: one part, one picture and a chain of bones along its middle. One
 * pixel is one unit. */
#ifndef TESTS_LIMB_H
#define TESTS_LIMB_H

#include "sinew/rig.h"

/* The part is "limb", the bones "bone0", "bone1" and so on, and the picture is blank. The cores
 * declare insets of 0.2. */
sn_rig *make_limb(int width, int height, int bone_count);

/* Adds a blank picture, and returns its index. */
int add_limb_picture(sn_rig *rig, int width, int height);

/* Paints white over a box of pixels, without its right and bottom, clipped to the picture. */
void paint_box(const sn_image *image, int left, int top, int right, int bottom, int alpha);

/* A limb of 60 pixels a bone, painted 24 wide in a picture 60 high. */
sn_rig *make_painted_limb(int bone_count);

/* Builds, and solves with the defaults. */
bool solve_limb(sn_rig *rig);

#endif

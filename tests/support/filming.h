/* A clip as cameras and a detector would see it. Only joints are seen, and a nose and ears. */
#ifndef TESTS_FILMING_H
#define TESTS_FILMING_H

#include "sinew/take.h"
#include "support/walker.h"

/* 4 mm a pixel in 768 rows. A performer who faces +x faces the front one. */
sn_take_camera front_camera(void);
sn_take_camera side_camera(void);

/* A 1920 x 1080 camera 5 m from a point 1.5 m along x, at a bearing in degrees. */
sn_take_camera camera_at(double bearing);

/* `noise` is in pixels, and `dropouts` is the share of points that go missing. */
sn_footage film(const sn_performer *performer, sn_take_camera camera, double noise,
                double dropouts);

/* As a list of OpenPose's frames, in the order of BODY_25. */
void write_footage(const char *path, const sn_footage *footage);

/* The mean distance in metres between the limbs' joints, after matching the mean places and, with
 * `turns`, the best quarter turn about z. */
double limb_error(const sn_performer *solved, const sn_performer *truth, bool turns);

#endif

/* `sinew.joints/1`, and the char_cfg.yaml of AnimatedDrawings. */
#ifndef SN_FORMATS_JOINTS_FILE_H
#define SN_FORMATS_JOINTS_FILE_H

#include <stdio.h>

#include "build/figure/joints.h"

/* joints_file.c. The kind of file is told from its content. It becomes one of `sources`. */
bool sn_joints_read(sn_context *cx, const char *path, sn_sources *sources, sn_given_joints *given);

/* `scale` is the size of the joints' pixels in those of the picture, which has this `size`. */
void sn_joints_write(FILE *stream, const sn_figure_joints *joints, double scale, sn_vec2 size);

/* joints_yaml.c. `given` has its file. */
bool sn_joints_from_yaml(sn_context *cx, const char *text, sn_given_joints *given);

#endif

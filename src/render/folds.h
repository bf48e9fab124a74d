/* Showing the triangles that a pose turns over. */
#ifndef SN_RENDER_FOLDS_H
#define SN_RENDER_FOLDS_H

#include "render/pen.h"
#include "sinew/trace.h"

/* For each triangle, whether a fold in it would touch ink. */
bool *sn_inked_triangles(sn_context *cx, const sn_rig *rig, const sn_mesh *mesh);

/* Paints a part's folded ink red, and with `rings` circles each patch of it. */
void sn_draw_folds(const sn_pen *pen, const sn_actor *actor, int part, const bool *inked,
                   const sn_pose *pose, double collapsed_area, bool rings);

#endif

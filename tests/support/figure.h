/* Puppets that are only joints, of the standard proportions times `size`. */
#ifndef TESTS_SUPPORT_FIGURE_H
#define TESTS_SUPPORT_FIGURE_H

#include "build/puppet/skeleton.h"
#include "support/play.h"

/* Standing at ease; or, `in_action`, with every limb at a random angle. */
sn_puppet figure(sn_view_kind view, int facing, double size, bool in_action);

/* Both write the rig to figure.json and read it back. */
sn_rig *rig_from(const sn_puppet *puppet);
sn_rig *standing(sn_view_kind view, int facing, double size);

#endif

/* The draw order of a puppet's parts. */
#ifndef SN_BUILD_PUPPET_ORDER_H
#define SN_BUILD_PUPPET_ORDER_H

#include "build/puppet/assembly.h"

/* Whether `a` is drawn before `b` while no control changes the order. */
bool sn_stacking_is_behind(const sn_puppet *puppet, sn_stacking a, sn_stacking b);

/* Lets the control of a limb's depth move a part of this role and side. The ground stays behind
 * them all, and other roles are left as they are. */
void sn_order_by_depth(sn_assembly *self, sn_part *part, sn_role role, sn_side side);

#endif

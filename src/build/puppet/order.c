/* The draw order of a puppet's parts. */
#include "build/puppet/assembly.h"

bool sn_assemble_order(sn_assembly *self)
{
    sn_rig *rig = self->rig;
    rig->draw_order = SN_NEW(self->cx, int, rig->part_count);
    for (int i = 0; rig->draw_order && i < rig->part_count; i++) {
        const sn_stacking own = self->stacking[i];
        int at = i;
        for (; at > 0; at--) {
            const sn_stacking other = self->stacking[rig->draw_order[at - 1]];
            if (other.piece < own.piece || (other.piece == own.piece && other.nudge <= own.nudge)) {
                break;
            }
            rig->draw_order[at] = rig->draw_order[at - 1];
        }
        rig->draw_order[at] = i;
    }
    return !sn_failed(self->cx);
}

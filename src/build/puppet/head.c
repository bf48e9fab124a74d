/* The pieces that follow the head. */
#include "build/puppet/assembly.h"

bool sn_assemble_head(sn_assembly *self)
{
    const int head = sn_assembly_bone(self, "head", SN_SIDE_NONE);
    for (int i = 0; head >= 0 && i < self->puppet->pieces.count; i++) {
        const sn_art_piece *piece = &self->puppet->pieces.items[i];
        const bool is_inside = piece->role == SN_ROLE_TEETH || piece->role == SN_ROLE_TONGUE;
        if (sn_role_follows_head(piece->role) && !piece->variant && !is_inside) {
            sn_assembly_add_part(self, piece->source, &piece->art, (sn_stacking){piece, 0}, &head,
                                 1);
        }
    }
    return !sn_failed(self->cx);
}

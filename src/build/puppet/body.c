/* Parts for the pieces that do not follow the head. */
#include "build/puppet/assembly.h"

enum {
    MOST_BONES = 3
};

static const char *const BONES_OF_ROLE[SN_ROLE_HEAD][MOST_BONES] = {
    [SN_ROLE_GROUND] = {"root"},         [SN_ROLE_FIGURE] = {"hips"},
    [SN_ROLE_HIPS] = {"hips"},           [SN_ROLE_TORSO] = {"spine"},
    [SN_ROLE_NECK] = {"neck"},           [SN_ROLE_ARM] = {"*UpperArm", "*LowerArm"},
    [SN_ROLE_UPPER_ARM] = {"*UpperArm"}, [SN_ROLE_LOWER_ARM] = {"*LowerArm"},
    [SN_ROLE_HAND] = {"*Hand"},          [SN_ROLE_LEG] = {"*UpperLeg", "*LowerLeg"},
    [SN_ROLE_UPPER_LEG] = {"*UpperLeg"}, [SN_ROLE_LOWER_LEG] = {"*LowerLeg"},
    [SN_ROLE_FOOT] = {"*Foot"},          [SN_ROLE_TAIL] = {"tail"},
    [SN_ROLE_SKIRT] = {"hips"},          [SN_ROLE_COAT] = {"spine"},
    [SN_ROLE_COAT_BACK] = {"spine"},     [SN_ROLE_SCARF] = {"chest"},
    [SN_ROLE_BACKPACK] = {"chest"},      [SN_ROLE_OVER_ARM] = {"chest"},
};

bool sn_assemble_body(sn_assembly *self)
{
    for (int i = 0; i < self->puppet->pieces.count; i++) {
        const sn_art_piece *piece = &self->puppet->pieces.items[i];
        if (sn_role_follows_head(piece->role) || piece->variant) {
            continue;
        }
        int bones[MOST_BONES] = {0};
        int count = 0;
        for (int k = 0; k < MOST_BONES && BONES_OF_ROLE[piece->role][k]; k++) {
            const int bone = sn_assembly_bone(self, BONES_OF_ROLE[piece->role][k], piece->side);
            if (bone >= 0) {
                bones[count++] = bone;
            }
        }
        sn_assembly_add_part(self, piece->source, &piece->art, (sn_stacking){piece, 0}, bones,
                             count > 0 ? count : 1);
    }
    return !sn_failed(self->cx);
}

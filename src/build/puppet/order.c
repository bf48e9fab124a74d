#include "build/puppet/order.h"

#include <stdlib.h>

#include "build/puppet/body/body.h"
#include "sinew/limits.h"

/* Back to front. Pieces of one tier keep the order in which they were painted. */
typedef enum tier {
    GROUND,
    FAR_HAND,
    FAR_FOREARM,
    FAR_ARM,
    COAT_BACK,
    FAR_LEG,
    TAIL,
    NEAR_LEG,
    BACKPACK,
    HAIR_BACK,
    HIPS,
    SKIRT,
    NECK,
    TORSO,
    COAT,
    NEAR_HIND_LEG,
    NEAR_FORELEG,
    SCARF,
    SKULL,
    FEATURES,
    HAIR_FRONT,
    BROWS,
    CAP,
    NEAR_UPPER_ARM,
    OVER_ARM,
    NEAR_HAND,
    NEAR_FOREARM,
} tier;

/* Limbs, ears and marks on the face have no fixed tier. */
static const tier TIER_OF_ROLE[SN_ROLE_COUNT] = {
    [SN_ROLE_GROUND] = GROUND,  [SN_ROLE_FIGURE] = TORSO,        [SN_ROLE_HIPS] = HIPS,
    [SN_ROLE_TORSO] = TORSO,    [SN_ROLE_NECK] = NECK,           [SN_ROLE_TAIL] = TAIL,
    [SN_ROLE_SKIRT] = SKIRT,    [SN_ROLE_COAT] = COAT,           [SN_ROLE_COAT_BACK] = COAT_BACK,
    [SN_ROLE_SCARF] = SCARF,    [SN_ROLE_BACKPACK] = BACKPACK,   [SN_ROLE_OVER_ARM] = OVER_ARM,
    [SN_ROLE_HEAD] = SKULL,     [SN_ROLE_HAIR_BACK] = HAIR_BACK, [SN_ROLE_HAIR_FRONT] = HAIR_FRONT,
    [SN_ROLE_CAP] = CAP,        [SN_ROLE_EYE] = FEATURES,        [SN_ROLE_PUPIL] = FEATURES,
    [SN_ROLE_BROW] = BROWS,     [SN_ROLE_NOSE] = FEATURES,       [SN_ROLE_MOUTH] = FEATURES,
    [SN_ROLE_TEETH] = FEATURES, [SN_ROLE_TONGUE] = FEATURES,
};

/* An arm in one piece cannot pass both under a strap and over it, so the artist's order decides. */
static tier tier_of_arm(const sn_puppet *puppet, const sn_art_piece *piece)
{
    const bool is_near = sn_puppet_is_near(puppet, piece->side);
    if (is_near && puppet->plan == SN_PLAN_QUADRUPED) {
        return NEAR_FORELEG;
    }
    if (sn_puppet_piece(puppet, SN_ROLE_ARM, piece->side)) {
        return is_near ? OVER_ARM : FAR_ARM;
    }
    switch (piece->role) {
    case SN_ROLE_HAND:
        return is_near ? NEAR_HAND : FAR_HAND;
    case SN_ROLE_LOWER_ARM:
        return is_near ? NEAR_FOREARM : FAR_FOREARM;
    default:
        return is_near ? NEAR_UPPER_ARM : FAR_ARM;
    }
}

static tier tier_of_leg(const sn_puppet *puppet, const sn_art_piece *piece)
{
    if (!sn_puppet_is_near(puppet, piece->side)) {
        return FAR_LEG;
    }
    const bool is_flank = puppet->plan == SN_PLAN_QUADRUPED && puppet->view != SN_VIEW_FRONT;
    return is_flank ? NEAR_HIND_LEG : NEAR_LEG;
}

static bool floats(sn_role role)
{
    return role == SN_ROLE_EAR || role == SN_ROLE_FACE_MARK;
}

/* An ear may be drawn behind the skull or over the hair, and a mark under the eyes or over them:
 * each stays on whatever of the head was painted just before it. */
static tier tier_of_floater(const sn_puppet *puppet, const sn_art_piece *piece)
{
    while (piece > puppet->pieces.items) {
        piece--;
        if (sn_role_follows_head(piece->role) && !floats(piece->role)) {
            return TIER_OF_ROLE[piece->role] > SKULL ? TIER_OF_ROLE[piece->role] : SKULL;
        }
    }
    return SKULL;
}

static tier tier_of(const sn_puppet *puppet, const sn_art_piece *piece)
{
    if (puppet->keeps_paint_order) {
        return GROUND;
    }
    if (sn_role_is_arm(piece->role)) {
        return tier_of_arm(puppet, piece);
    }
    if (sn_role_is_leg(piece->role)) {
        return tier_of_leg(puppet, piece);
    }
    return floats(piece->role) ? tier_of_floater(puppet, piece) : TIER_OF_ROLE[piece->role];
}

typedef struct place {
    int keys[4]; /* most telling first; the last is the part */
} place;

/* A variant is drawn where the piece that it replaces is. */
static place place_of(const sn_puppet *puppet, sn_stacking stacking, int part)
{
    const sn_art_piece *piece = stacking.piece;
    const sn_art_piece *usual =
        piece->variant ? sn_puppet_piece(puppet, piece->role, piece->side) : NULL;
    piece = usual ? usual : piece;
    return (place){
        {(int)tier_of(puppet, piece), (int)(piece - puppet->pieces.items), stacking.nudge, part}};
}

static int compare_places(const void *first, const void *second)
{
    const place *a = first;
    const place *b = second;
    for (int i = 0; i < SN_COUNT(a->keys); i++) {
        if (a->keys[i] != b->keys[i]) {
            return a->keys[i] < b->keys[i] ? -1 : 1;
        }
    }
    return 0;
}

bool sn_stacking_is_behind(const sn_puppet *puppet, sn_stacking a, sn_stacking b)
{
    const place places[2] = {place_of(puppet, a, 0), place_of(puppet, b, 0)};
    return compare_places(&places[0], &places[1]) < 0;
}

bool sn_assemble_order(sn_assembly *self)
{
    SN_SCRATCH(scratch, self->cx);
    sn_rig *rig = self->rig;
    place *places = SN_NEW(&scratch, place, rig->part_count);
    rig->draw_order = SN_NEW(self->cx, int, rig->part_count);
    if (sn_failed(self->cx)) {
        return false;
    }
    for (int i = 0; i < rig->part_count; i++) {
        places[i] = place_of(self->puppet, self->stacking[i], i);
    }
    qsort(places, (size_t)rig->part_count, sizeof *places, compare_places);
    for (int i = 0; i < rig->part_count; i++) {
        rig->draw_order[i] = places[i].keys[3];
    }
    return true;
}

/* Under half way the limb stays where it is. From there it passes every other part at once, so
 * that it never shows between the layers of a face, and of two such limbs the deeper is behind. */
static sn_channel depth_by(sn_assembly *self, const char *control)
{
    const double all = SN_MAX_PARTS;
    const double edge = 0.5 - 1e-9;
    const sn_vec2 keys[] = {{-1, -2 * all}, {-0.5, -all}, {-edge, 0},
                            {edge, 0},      {0.5, all},   {1, 2 * all}};
    return sn_assembly_by(self, control, keys, SN_COUNT(keys));
}

void sn_order_by_depth(sn_assembly *self, sn_part *part, sn_role role, sn_side side)
{
    sn_channel depth;
    if (role == SN_ROLE_GROUND) {
        const sn_vec2 behind_all = {0, -3.0 * SN_MAX_PARTS};
        depth = sn_assembly_by(self, NULL, &behind_all, 1);
    } else if (sn_role_is_arm(role) && sn_assembly_bone(self, "*UpperArm", side) >= 0) {
        depth = depth_by(self, sn_assembly_control(self, "*ArmDepth", side));
    } else if (sn_role_is_leg(role) && sn_assembly_bone(self, "*UpperLeg", side) >= 0) {
        depth = depth_by(self, sn_assembly_control(self, "*LegDepth", side));
    } else {
        return;
    }
    part->depth = SN_COPY(self->cx, sn_channel, &depth, 1);
}

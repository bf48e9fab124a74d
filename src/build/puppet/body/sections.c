/* Sorts a puppet's pieces into sections. Drawings that bend together are joined where that leaves
 * the picture as it was, so that a sleeve and the arm in it have the same weights. */
#include "build/puppet/body/body.h"
#include "rig/node_copy.h"

enum {
    SWATCH_SIDE = 384,
    FEATURE_SWATCH_SIDE = 48 /* of what only has to be kept in order */
};

/* What ends this near a joint, as a share of its bone, ends at it. */
static const double AT_JOINT = 0.08;

bool sn_body_make_art(sn_context *cx, const sn_rig *rig, const sn_node *nodes, int count,
                      sn_part *art)
{
    *art = sn_part_defaults();
    art->drawing = SN_NEW(cx, sn_drawing, 1);
    if (!art->drawing) {
        return false;
    }
    sn_node *root = &art->drawing->root;
    *root = sn_node_defaults();
    root->child_count = count;
    root->children = (sn_node *)nodes;
    return sn_node_copy(cx, root, root) && sn_part_lay_out(cx, rig, art);
}

/* A piece with no name is known by its path in the file, which makes a poor name for a part. */
static const char *name_of(const sn_body *self, const sn_art_piece *piece)
{
    static const char *const NAMES[SN_ROLE_HEAD] = {
        "ground",    "figure", "hips",     "torso",     "neck",      "*Arm",   "*UpperArm",
        "*LowerArm", "*Hand",  "*Leg",     "*UpperLeg", "*LowerLeg", "*Foot",  "tail",
        "skirt",     "coat",   "coatBack", "scarf",     "backpack",  "overArm"};
    if (piece->source[0] != '/' || sn_role_follows_head(piece->role)) {
        return piece->source;
    }
    return sn_sided_name(self->scratch, NAMES[piece->role], piece->side);
}

static bool list_pieces(sn_body *self, sn_sections *list)
{
    const sn_puppet *puppet = self->assembly->puppet;
    for (int i = 0; i < puppet->pieces.count; i++) {
        const sn_art_piece *piece = &puppet->pieces.items[i];
        if (piece->variant) {
            continue;
        }
        sn_section section = {.name = name_of(self, piece),
                              .role = piece->role,
                              .side = piece->side,
                              .art = piece->art,
                              .stacking = {piece, 0},
                              .part = -1};
        const int side = piece->role > SN_ROLE_HEAD ? FEATURE_SWATCH_SIDE : SWATCH_SIDE;
        if (!sn_swatch_make(self->scratch, self->assembly->rig, &piece->art, side,
                            &section.swatch) ||
            !(sn_body_holds_limbs(self, &section) ? sn_body_split_figure(self, &section, list)
                                                  : SN_PUSH(self->scratch, list, section))) {
            return false;
        }
    }
    return true;
}

static bool share_a_bone(const sn_section *a, const sn_section *b)
{
    for (int i = 0; i < a->bone_count; i++) {
        if (sn_section_has_bone(b, a->bones[i])) {
            return true;
        }
    }
    return false;
}

/* Whether one is on the upper bone and the other on the lower, and they meet well away from the
 * joint, as a shin does that starts under the hem of shorts. */
static bool meet_off_joint(const sn_body *body, const sn_section *upper, const sn_section *lower)
{
    int bones[SN_LIMB_BONES];
    if (!sn_body_limb(body, upper->role == SN_ROLE_ARM, upper->side, bones) ||
        !sn_section_has_bone(upper, bones[0]) || !sn_section_has_bone(lower, bones[1])) {
        return false;
    }
    const sn_axis above = sn_body_axis(body, bones[0]);
    const sn_axis below = sn_body_axis(body, bones[1]);
    const sn_vec2 before = sn_lerp(above.to, above.from, AT_JOINT);
    const sn_vec2 after = sn_lerp(below.from, below.to, AT_JOINT);
    return sn_swatches_overlap(&upper->swatch, &lower->swatch) &&
           (sn_swatch_share(&upper->swatch, before, above.to) == 0 ||
            sn_swatch_share(&lower->swatch, below.from, after) == 0);
}

/* A sleeve that ends at the elbow and the forearm below it turn better apart, under a cover. */
static bool bend_together(const sn_body *body, const sn_section *a, const sn_section *b)
{
    if (a->role != b->role || a->side != b->side || !a->art.drawing || !b->art.drawing) {
        return false;
    }
    if (a->role == SN_ROLE_ARM || a->role == SN_ROLE_LEG) {
        return share_a_bone(a, b) || meet_off_joint(body, a, b) || meet_off_joint(body, b, a);
    }
    return a->regions != 0 && a->regions == b->regions;
}

/* Sections are joined in groups, each painted in the place of one member, its leader. */
typedef struct grouping {
    const sn_body *body;
    const sn_sections *list;
    int *leaders; /* per section */
} grouping;

/* Whether a section overlaps any that is painted between two places. */
static bool is_blocked(const grouping *self, int section, int after, int before)
{
    const sn_section *items = self->list->items;
    for (int i = 0; i < before; i++) {
        if (self->leaders[i] > after &&
            sn_swatches_overlap(&items[section].swatch, &items[i].swatch)) {
            return true;
        }
    }
    return false;
}

/* Moves a section back to the last group that it bends with, or else that group up to it. */
static void find_group(const grouping *self, int index)
{
    int *leaders = self->leaders;
    int mate = index - 1;
    while (mate >= 0 &&
           !bend_together(self->body, &self->list->items[index], &self->list->items[mate])) {
        mate--;
    }
    leaders[index] = index;
    if (mate < 0) {
        return;
    }
    const int leader = leaders[mate];
    if (!is_blocked(self, index, leader, index)) {
        leaders[index] = leader;
        return;
    }
    for (int i = 0; i < index; i++) {
        if (leaders[i] == leader && is_blocked(self, i, leader, index)) {
            return;
        }
    }
    for (int i = 0; i < index; i++) {
        leaders[i] = leaders[i] == leader ? index : leaders[i];
    }
}

static bool join(sn_body *self, const sn_sections *list, const int *leaders, int leader)
{
    SN_LIST(sn_node) nodes = {0};
    sn_section joined = list->items[leader];
    joined.bone_count = 0;
    for (int i = 0; joined.art.drawing && i < list->count; i++) {
        const sn_section *member = &list->items[i];
        if (leaders[i] != leader) {
            continue;
        }
        if (!SN_PUSH(self->scratch, &nodes, member->art.drawing->root)) {
            return false;
        }
        joined.seam = member->seam.radius > joined.seam.radius ? member->seam : joined.seam;
    }
    const sn_rig *rig = self->assembly->rig;
    if (nodes.count > 1 || (nodes.count == 1 && joined.regions != 0)) {
        if (!sn_body_make_art(self->assembly->cx, rig, nodes.items, nodes.count, &joined.art) ||
            !sn_swatch_make(self->scratch, rig, &joined.art, SWATCH_SIDE, &joined.swatch)) {
            return false;
        }
    }
    return SN_PUSH(self->scratch, &self->sections, joined);
}

bool sn_body_gather(sn_body *self)
{
    sn_sections list = {0};
    int *leaders = list_pieces(self, &list) ? SN_NEW(self->scratch, int, list.count) : NULL;
    if (!leaders) {
        return false;
    }
    for (int i = 0; i < list.count; i++) {
        if (list.items[i].role == SN_ROLE_ARM || list.items[i].role == SN_ROLE_LEG) {
            sn_body_span_limb(self, &list.items[i]);
        }
        find_group(&(grouping){self, &list, leaders}, i);
    }
    for (int i = 0; i < list.count; i++) {
        if (leaders[i] == i && !join(self, &list, leaders, i)) {
            return false;
        }
    }
    return true;
}

/* The gates of --check. A sheet is held to its layout; other art only to what it marks. */
#include "build/recognise/reading.h"

/* In pixels of a sheet, which is this many high. */
static const double SHEET_HEIGHT = 1024;
static const double MARKER_TOLERANCE = 4;
static const double FAR_MARKER_TOLERANCE = 12;
/* As a share of the figure's size. */
static const double LOOSEST_LIMB = 0.04;
static const double NARROWEST_FAR_ARM = 0.8;
/* A gap or an island in the hair counts from this share of its area. */
static const double SMALLEST_HAIR_FAULT = 0.04;

enum {
    CLOSE_UP_CELLS = 128
};

typedef struct checker {
    const sn_reading *reading;
    sn_report *report;
} checker;

static void add(const checker *self, sn_gate gate, const char *part, sn_phrase detail,
                const char *fix)
{
    const sn_phrase view = sn_nth_word(SN_VIEW_WORDS, (int)self->reading->puppet.view);
    const sn_phrase in_view = sn_phrase_of("%s, in the %s view", detail.text, view.text);
    gate.part = part;
    gate.detail = self->reading->shares_page ? in_view.text : detail.text;
    gate.fix = fix;
    sn_report_add(self->report, &gate);
}

static void require_part(const checker *self, sn_role role, sn_roles stand_ins, sn_side side)
{
    const bool has = sn_reading_has(self->reading, (sn_roles)1 << role | stand_ins, side);
    add(self, sn_gate_at_most("parts", !has, 0), sn_sided_word(SN_ROLE_WORDS, (int)role, side).text,
        sn_phrase_of("%s", has ? "it is drawn" : "it is missing"),
        "draw it whole in a group of that name, even where other parts hide it");
}

static void require_marker(const checker *self, sn_joint_kind kind, sn_side side)
{
    const bool has = self->reading->puppet.joints[kind][side].evidence >= SN_EVIDENCE_MARKER;
    add(self, sn_gate_at_most("markers", !has, 0),
        sn_sided_word(SN_JOINT_WORDS, (int)kind, side).text,
        sn_phrase_of("%s", has ? "it is marked" : "it has no marker"),
        "add a small circle named for it, as in jointElbowL");
}

static void check_parts(const checker *self)
{
    require_part(self, SN_ROLE_HEAD, 0, SN_SIDE_NONE);
    if (self->reading->puppet.plan == SN_PLAN_FACE) {
        return;
    }
    require_part(self, SN_ROLE_TORSO, 0, SN_SIDE_NONE);
    require_marker(self, SN_JOINT_NECK, SN_SIDE_NONE);
    SN_EACH_SIDE (side) {
        for (unsigned place = 0; place < 3; place++) {
            require_part(self, SN_ROLE_UPPER_ARM + place, SN_ROLE(ARM), side);
            require_part(self, SN_ROLE_UPPER_LEG + place, SN_ROLE(LEG), side);
            require_marker(self, SN_JOINT_SHOULDER + place, side);
            require_marker(self, SN_JOINT_HIP + place, side);
        }
    }
}

static sn_phrase name_hint(const char *name)
{
    const bool has_prefix = name[0] && name[1] == '_';
    sn_suggestion nearest = {.wanted = name + (has_prefix ? 2 : 0)};
    for (int role = SN_ROLE_HIPS; role < SN_ROLE_COUNT; role++) {
        const sn_phrase word = sn_nth_word(SN_ROLE_WORDS, role);
        const bool is_paired = sn_roles_have(SN_PAIRED_ROLES, (sn_role)role);
        sn_suggest(&nearest, sn_phrase_of("%s%s", word.text, is_paired ? "L" : "").text);
        sn_suggest(&nearest, sn_phrase_of("%s%s", word.text, is_paired ? "R" : "").text);
    }
    return sn_suggestion_hint(&nearest);
}

static void check_names(const checker *self)
{
    const sn_reading *reading = self->reading;
    add(self, sn_gate_at_most("unknown_part", 0, 0), NULL, sn_phrase_of("every name is known"),
        NULL);
    for (int i = 0; i < reading->unknown.count; i++) {
        const sn_phrase name = sn_artwork_label(reading->artwork, reading->unknown.items[i]);
        add(self, sn_gate_at_most("unknown_part", 1, 0), name.text,
            sn_phrase_of("no part has this name (%s)", name_hint(name.text).text),
            "rename it, move it into the part that it belongs to, or give it a role with --map");
    }
}

/* The figure's grid is too coarse for a few pixels, so the art near a marker is painted again. */
static double distance_to_art(const sn_reading *self, sn_int_list leaves, sn_vec2 point,
                              double reach)
{
    SN_SCRATCH(scratch, self->cx);
    const sn_patch_grid grid =
        sn_patch_grid_over(sn_box_grow((sn_box){point, point}, reach), CLOSE_UP_CELLS);
    const int cell = sn_cell_at(&self->grid, point);
    for (int i = 0; i < leaves.count; i++) {
        if (sn_patch_has(self->layers[leaves.items[i]].patch, cell) &&
            self->grid.step < reach / 8) {
            return 0;
        }
    }
    double least = INFINITY;
    for (int i = 0; i < leaves.count; i++) {
        sn_color color;
        const sn_patch near =
            sn_easel_cover(&scratch, &self->easel, leaves.items[i], &grid, &color);
        least = sn_min(least, sn_patch_distance(&grid, near, point));
    }
    return least < reach ? least
                         : sn_patch_distance(&self->grid,
                                             sn_reading_union(self, leaves, SN_SIDE_NONE), point);
}

static void check_marker(const checker *self, const sn_marker *marker)
{
    const sn_reading *reading = self->reading;
    const sn_roles roles = sn_roles_at((sn_joint_kind)marker->value);
    const sn_roles covers =
        SN_ROLE(FIGURE) | SN_ROLE(SKIRT) | SN_ROLE(COAT) | SN_ROLE(SCARF) | SN_ROLE(OVER_ARM);
    sn_int_list leaves = {0};
    for (int i = 0; i < reading->leaves.count; i++) {
        const sn_layer_reading *leaf = sn_reading_leaf(reading, i);
        if (sn_leaf_is(leaf, roles | covers,
                       leaf->side == SN_SIDE_NONE ? SN_SIDE_NONE : marker->side)) {
            (void)SN_PUSH(reading->cx, &leaves, reading->leaves.items[i]);
        }
    }
    if (leaves.count == 0) {
        return;
    }
    const double pixel = sn_box_size(reading->artwork->rig->canvas).y / SHEET_HEIGHT;
    const double limit =
        sn_puppet_is_near(&reading->puppet, marker->side) ? MARKER_TOLERANCE : FAR_MARKER_TOLERANCE;
    const double distance =
        distance_to_art(reading, leaves, marker->point, 2 * FAR_MARKER_TOLERANCE * pixel) / pixel;
    const sn_phrase name = marker->layer >= 0
                               ? sn_artwork_label(reading->artwork, marker->layer)
                               : sn_sided_word(SN_JOINT_WORDS, marker->value, marker->side);
    add(self, sn_gate_at_most("joint_union", distance, limit), name.text,
        sn_phrase_of("the joint is %.1f px outside the parts that meet there", distance),
        "move it onto them, or extend them past it");
}

static bool is_hinge(const sn_marker *marker)
{
    const int kind = marker->value;
    return !marker->is_socket &&
           (kind == SN_JOINT_NECK || (kind >= SN_JOINT_SHOULDER && kind <= SN_JOINT_WRIST) ||
            (kind >= SN_JOINT_HIP && kind <= SN_JOINT_ANKLE));
}

static void check_links(const checker *self)
{
    static const sn_joint_kind STARTS[] = {SN_JOINT_SHOULDER, SN_JOINT_ELBOW, SN_JOINT_HIP,
                                           SN_JOINT_KNEE};
    for (int i = 0; i < SN_COUNT(STARTS); i++) {
        const double mismatch = self->reading->link_mismatches[STARTS[i]];
        add(self, sn_gate_at_most("paired_links", mismatch, SN_MOST_LINK_MISMATCH),
            sn_nth_word("upperArm lowerArm upperLeg lowerLeg", i).text,
            sn_phrase_of("the two differ in length by %.1f %%", 100 * mismatch),
            "move the markers, and the art, until both are equally long");
    }
}

/* Its area over its length. */
static double arm_width(const sn_reading *self, sn_side side)
{
    const sn_patch arm = sn_reading_patch(self, SN_ARM_ROLES & ~SN_ROLE(HAND), side);
    double length = 0;
    for (int kind = SN_JOINT_SHOULDER; kind < SN_JOINT_WRIST; kind++) {
        length += sn_distance(self->puppet.joints[kind][side].point,
                              self->puppet.joints[kind + 1][side].point);
    }
    return length > 0 ? arm.count * self->grid.step * self->grid.step / length : 0;
}

static void check_far_arm(const checker *self)
{
    const sn_reading *reading = self->reading;
    const sn_side far =
        sn_puppet_is_near(&reading->puppet, SN_SIDE_LEFT) ? SN_SIDE_RIGHT : SN_SIDE_LEFT;
    const double near_width = arm_width(reading, sn_other_side(far));
    if (reading->puppet.view == SN_VIEW_FRONT || near_width == 0) {
        return;
    }
    const double share = arm_width(reading, far) / near_width;
    add(self, sn_gate_at_least("far_arm_width", share, NARROWEST_FAR_ARM),
        sn_sided_word(SN_ROLE_WORDS, SN_ROLE_ARM, far).text,
        sn_phrase_of("the far arm is %.0f %% as wide as the near one", 100 * share),
        "draw it whole, behind the torso, since it will swing out");
}

/* Hair that is only a line has no inside: it is nowhere deeper than a few strokes. */
static const char *hair_fault(const sn_reading *self, sn_patch hair)
{
    SN_SCRATCH(scratch, self->cx);
    const sn_patch head = sn_reading_patch(self, SN_ROLE(HEAD), SN_SIDE_NONE);
    const sn_patch mass =
        sn_patch_union(&scratch, hair, sn_reading_patch(self, SN_ROLE(CAP), SN_SIDE_NONE));
    const sn_patch with_head = sn_patch_union(&scratch, mass, head);
    const double deepest = sn_patch_deepest(hair, sn_patch_depths(&scratch, &self->grid, hair));
    sn_patch islands[2];
    const double smallest = SMALLEST_HAIR_FAULT * hair.count;
    if (deepest * deepest < hair.count / 100.0) {
        return "it is an outline with no fill";
    }
    if (sn_patch_islands(&scratch, &self->grid, mass, islands, 2) == 2 &&
        islands[1].count > smallest) {
        return "it is in separate pieces";
    }
    if (sn_patch_without_holes(&scratch, &self->grid, with_head).count - with_head.count >
        smallest) {
        return "the background shows between it and the head";
    }
    return NULL;
}

static void check_hair(const checker *self)
{
    const sn_patch hair =
        sn_reading_patch(self->reading, SN_ROLE(HAIR_FRONT) | SN_ROLE(HAIR_BACK), SN_SIDE_NONE);
    const char *fault = hair.count > 0 ? hair_fault(self->reading, hair) : NULL;
    add(self, sn_gate_at_most("hair_closure", fault != NULL, 0), "hair",
        sn_phrase_of("%s", fault ? fault : "it is closed"),
        "draw the hair as one closed, filled mass that overlaps the skull");
}

static const char *head_fault(const sn_reading *self, const sn_patch head)
{
    if (head.count == 0) {
        return self->unnamed.count > 1 ? "several groups with no name could be the head"
                                       : "there is no head";
    }
    SN_SCRATCH(scratch, self->cx);
    sn_patch islands[2];
    const sn_patch whole = sn_reading_patch(self, SN_HEAD_ROLES, SN_SIDE_NONE);
    if (sn_patch_islands(&scratch, &self->grid, sn_patch_grown(&scratch, &self->grid, whole, 2),
                         islands, 2) == 2) {
        return "some of its art does not touch it";
    }
    const sn_vec2 pelvis = self->puppet.joints[SN_JOINT_PELVIS][SN_SIDE_NONE].point;
    return self->puppet.plan == SN_PLAN_BIPED && sn_patch_has(head, sn_cell_at(&self->grid, pelvis))
               ? "it holds art of the body"
               : NULL;
}

static void check_head(const checker *self)
{
    const char *fault =
        head_fault(self->reading, sn_reading_patch(self->reading, SN_ROLE(HEAD), SN_SIDE_NONE));
    add(self, sn_gate_at_most("head_group", fault != NULL, 0), "head",
        sn_phrase_of("%s", fault ? fault : "it is one group"),
        "put the skull, face and hair, and nothing else, in one group named head");
}

/* Parts that are laid out side by side, as on a sheet of cut-outs, make no figure. */
static void check_assembled(const checker *self, sn_role limb, sn_side side)
{
    const sn_reading *reading = self->reading;

    const sn_patch art =
        sn_reading_patch(reading, (sn_roles)1 << limb | (sn_roles)1 << (limb + 1), side);
    const sn_patch rest = sn_patch_union(
        reading->cx, sn_reading_patch(reading, SN_BODY_ROLES & ~sn_region_of(limb), SN_SIDE_NONE),
        sn_reading_patch(reading, sn_region_of(limb), sn_other_side(side)));
    if (art.count == 0 || rest.count == 0) {
        return;
    }
    const double gap =
        sn_patch_gap(reading->cx, &reading->grid, art, rest) / sn_box_extent(reading->box);
    add(self, sn_gate_at_most("assembled", gap, LOOSEST_LIMB),
        sn_sided_word(SN_ROLE_WORDS, (int)limb, side).text,
        sn_phrase_of("it is %.0f %% of the figure's size away from the rest", 100 * gap),
        "move the parts to where they belong on the figure");
}

void sn_reading_check(const sn_reading *reading, sn_report *report)
{
    const checker self = {reading, report};
    if (reading->is_sheet) {
        check_parts(&self);
        check_names(&self);
        check_links(&self);
        check_far_arm(&self);
        check_hair(&self);
        check_head(&self);
    }
    SN_EACH_SIDE (side) {
        check_assembled(&self, SN_ROLE_ARM, side);
        check_assembled(&self, SN_ROLE_LEG, side);
    }
    for (int i = 0; i < reading->markers.count; i++) {
        if (is_hinge(&reading->markers.items[i])) {
            check_marker(&self, &reading->markers.items[i]);
        }
    }
}

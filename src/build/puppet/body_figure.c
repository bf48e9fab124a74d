/* Art with joints and no part names. Each shape is given to the regions of the body that it lies
 * along, and is never weighted to any other, however close that comes. */
#include "base/text.h"
#include "build/puppet/body.h"

enum {
    MOST_SHAPES = 2000, /* past it the figure is bound whole */
    SHAPE_SWATCH_SIDE = 96,
    MOST_REGION_BONES = 5,
    STATIONS = 12,
    LIMB_REGIONS = (1 << SN_REGION_TRUNK) - 1
};

static const struct region {
    const char *name;
    sn_role role;
    sn_side side;
    const char *bones[MOST_REGION_BONES];
} REGIONS[SN_REGION_COUNT] = {
    {"leftArm", SN_ROLE_ARM, SN_SIDE_LEFT, {"*UpperArm", "*LowerArm", "*Hand"}},
    {"rightArm", SN_ROLE_ARM, SN_SIDE_RIGHT, {"*UpperArm", "*LowerArm", "*Hand"}},
    {"leftLeg", SN_ROLE_LEG, SN_SIDE_LEFT, {"*UpperLeg", "*LowerLeg", "*Foot"}},
    {"rightLeg", SN_ROLE_LEG, SN_SIDE_RIGHT, {"*UpperLeg", "*LowerLeg", "*Foot"}},
    {"torso",
     SN_ROLE_TORSO,
     SN_SIDE_NONE,
     {"hips", "spine", "chest", "leftShoulder", "rightShoulder"}},
    {"neck", SN_ROLE_NECK, SN_SIDE_NONE, {"neck"}},
    {"onHead", SN_ROLE_HEAD, SN_SIDE_NONE, {"head"}},
    {"tail", SN_ROLE_TAIL, SN_SIDE_NONE, {"tail", "tail2", "tail3"}},
};

typedef struct chain {
    int count;
    int bones[MOST_REGION_BONES];
    sn_axis axes[MOST_REGION_BONES];
} chain;

typedef struct skeleton {
    chain chains[SN_REGION_COUNT];
    sn_axis spine;
} skeleton;

static skeleton skeleton_of(const sn_body *body)
{
    skeleton made = {.spine = sn_body_spine(body)};
    for (int region = 0; region < SN_REGION_COUNT; region++) {
        chain *own = &made.chains[region];
        for (int i = 0; i < MOST_REGION_BONES && REGIONS[region].bones[i]; i++) {
            const int bone =
                sn_assembly_bone(body->assembly, REGIONS[region].bones[i], REGIONS[region].side);
            if (bone >= 0) {
                own->bones[own->count] = bone;
                own->axes[own->count++] = sn_body_axis(body, bone);
            }
        }
    }
    return made;
}

static double share_of(const sn_swatch *swatch, sn_axis axis)
{
    return sn_swatch_share(swatch, axis.from, axis.to);
}

/* The largest share of any one of a chain's bones that is painted. */
static double best_share(const sn_swatch *swatch, const chain *own)
{
    double best = 0;
    for (int i = 0; i < own->count; i++) {
        best = sn_max(best, share_of(swatch, own->axes[i]));
    }
    return best;
}

static bool cross(sn_axis a, sn_axis b)
{
    return sn_double_area(a.from, a.to, b.from) * sn_double_area(a.from, a.to, b.to) < 0 &&
           sn_double_area(b.from, b.to, a.from) * sn_double_area(b.from, b.to, a.to) < 0;
}

/* Whether the paint across a limb ends before it meets the spine or the limb's twin. */
static bool stands_free(const skeleton *bones, const sn_swatch *swatch, int limb, sn_vec2 station,
                        sn_vec2 across)
{
    const double left = sn_swatch_reach(swatch, station, across);
    const double right = sn_swatch_reach(swatch, station, sn_scale(across, -1));
    const sn_axis cut = {sn_add(station, sn_scale(across, left)),
                         sn_sub(station, sn_scale(across, right))};
    const chain *twin = &bones->chains[limb ^ 1];
    const chain *head = &bones->chains[SN_REGION_HEAD];
    bool is_free =
        left > 0 && !cross(cut, bones->spine) && !(head->count > 0 && cross(cut, head->axes[0]));
    for (int i = 0; i < twin->count && is_free; i++) {
        is_free = !cross(cut, twin->axes[i]);
    }
    return is_free;
}

/* Whether the shape follows a limb, and does not merely lie over it. */
static bool follows_limb(const skeleton *bones, const sn_swatch *swatch, int limb)
{
    const chain *own = &bones->chains[limb];
    for (int i = 0; i < own->count; i++) {
        const sn_axis axis = own->axes[i];
        const sn_vec2 across = sn_perpendicular(sn_axis_way(axis));
        int free_count = 0;
        for (int k = 0; k < STATIONS; k++) {
            const sn_vec2 station = sn_lerp(axis.from, axis.to, (k + 0.5) / STATIONS);
            free_count += stands_free(bones, swatch, limb, station, across);
        }
        if (3 * free_count >= STATIONS) {
            return true;
        }
    }
    return false;
}

static int nearest_region(const skeleton *bones, const sn_swatch *swatch)
{
    int nearest = SN_REGION_TRUNK;
    double least = INFINITY;
    for (int region = 0; region < SN_REGION_COUNT; region++) {
        const chain *own = &bones->chains[region];
        double sum = 0;
        for (int i = 0; i < swatch->samples.count; i++) {
            double distance = INFINITY;
            for (int k = 0; k < own->count; k++) {
                distance =
                    sn_min(distance, sn_segment_distance(swatch->samples.items[i],
                                                         own->axes[k].from, own->axes[k].to));
            }
            sum += distance * distance;
        }
        if (own->count > 0 && sum < least) {
            least = sum;
            nearest = region;
        }
    }
    return nearest;
}

/* The topmost earlier shape that this one is a detail of, or NULL. */
static const sn_section *find_host(const sn_sections *shapes, const sn_swatch *swatch)
{
    const int most_samples = 32;
    const int stride = 1 + swatch->samples.count / most_samples;
    for (int i = shapes->count - 1; i >= 0; i--) {
        const sn_section *host = &shapes->items[i];
        if (host->regions == 0 || host->swatch.area < swatch->area) {
            continue;
        }
        int balance = 0; /* above 0 when over four in five lie on the host */
        for (int k = 0; k < swatch->samples.count; k += stride) {
            balance += sn_swatch_has(&host->swatch, swatch->samples.items[k]) ? 1 : -4;
        }
        if (balance > 0) {
            return host;
        }
    }
    return NULL;
}

static bool hangs_over_both_thighs(const skeleton *bones, const sn_swatch *swatch)
{
    const chain *left = &bones->chains[SN_REGION_LEFT_LEG];
    const chain *right = &bones->chains[SN_REGION_RIGHT_LEG];
    if (left->count == 0 || right->count == 0) {
        return false;
    }
    const double apart = sn_distance(left->axes[0].from, right->axes[0].from);
    return apart > 0.2 * sn_axis_length(left->axes[0]) && share_of(swatch, left->axes[0]) >= 0.3 &&
           share_of(swatch, right->axes[0]) >= 0.3;
}

static void put_on(sn_section *shape, int region)
{
    shape->regions = 1U << region;
    shape->name = REGIONS[region].name;
    shape->role = REGIONS[region].role;
    shape->side = REGIONS[region].side;
}

static unsigned followed_regions(const skeleton *bones, const sn_swatch *swatch)
{
    unsigned regions = 0;
    for (int limb = 0; limb < SN_REGION_TRUNK; limb++) {
        regions |= follows_limb(bones, swatch, limb) ? 1U << limb : 0;
    }
    const bool has_head = best_share(swatch, &bones->chains[SN_REGION_HEAD]) >= 0.6;
    const double spine = share_of(swatch, bones->spine);
    const bool joins_limbs = (regions & (regions - 1)) != 0 && spine > 0;
    if (joins_limbs || (regions != 0 && spine >= 0.3) || (has_head && spine >= 0.9)) {
        regions |= 1U << SN_REGION_TRUNK;
        regions |=
            best_share(swatch, &bones->chains[SN_REGION_TAIL]) >= 0.6 ? 1U << SN_REGION_TAIL : 0;
    }
    return regions | (has_head ? 1U << SN_REGION_HEAD : 0);
}

static void place_shape(const skeleton *bones, const sn_sections *earlier, sn_section *shape)
{
    const unsigned regions = followed_regions(bones, &shape->swatch);
    const sn_section *host = find_host(earlier, &shape->swatch);
    if (host && (regions & ~host->regions) == 0) {
        shape->regions = host->regions;
        shape->name = host->name;
        shape->role = host->role;
        shape->side = host->side;
    } else if ((regions & (regions - 1)) != 0) {
        shape->regions = regions;
    } else if (regions != 0) {
        put_on(shape, __builtin_ctz(regions));
    } else if (hangs_over_both_thighs(bones, &shape->swatch)) {
        put_on(shape, SN_REGION_TRUNK);
        shape->role = SN_ROLE_COAT;
        shape->name = "coat";
    } else {
        put_on(shape, nearest_region(bones, &shape->swatch));
    }
}

typedef SN_LIST(sn_node) node_list;

/* Each shape comes wrapped in the clips and opacities of the groups that it was in. */
static bool list_shapes(sn_context *cx, const sn_node *node, node_list *shapes)
{
    if (node->outline_count > 0) {
        return SN_PUSH(cx, shapes, *node);
    }
    const int first = shapes->count;
    for (int i = 0; i < node->child_count && shapes->count <= MOST_SHAPES; i++) {
        if (!list_shapes(cx, &node->children[i], shapes)) {
            return false;
        }
    }
    for (int i = first; (node->clip || node->look.opacity < 1) && i < shapes->count; i++) {
        sn_node wrapper = *node;
        wrapper.child_count = 1;
        wrapper.children = SN_COPY(cx, sn_node, &shapes->items[i], 1);
        shapes->items[i] = wrapper;
    }
    return !sn_failed(cx);
}

static bool add_whole(sn_body *self, const skeleton *bones, const sn_section *figure,
                      sn_sections *shapes)
{
    sn_section whole = *figure;
    place_shape(bones, shapes, &whole);
    return SN_PUSH(self->scratch, shapes, whole);
}

bool sn_body_split_figure(sn_body *self, const sn_section *figure, sn_sections *shapes)
{
    const skeleton bones = skeleton_of(self);
    const sn_rig *rig = self->assembly->rig;
    node_list nodes = {0};
    if (figure->art.drawing && !list_shapes(self->scratch, &figure->art.drawing->root, &nodes)) {
        return false;
    }
    if (nodes.count > MOST_SHAPES) {
        sn_assembly_note(self->assembly, "\"%s\" has over %d shapes, so it bends as one sheet",
                         figure->name, MOST_SHAPES);
    }
    if (!figure->art.drawing || nodes.count > MOST_SHAPES) {
        return add_whole(self, &bones, figure, shapes);
    }
    for (int i = 0; i < nodes.count; i++) {
        sn_section shape = *figure;
        shape.stacking.nudge = SN_NUDGES_PER_SECTION * i;
        if (!sn_body_make_art(self->scratch, rig, &nodes.items[i], 1, &shape.art) ||
            !sn_swatch_make(self->scratch, rig, &shape.art, SHAPE_SWATCH_SIDE, &shape.swatch)) {
            return false;
        }
        if (shape.swatch.area == 0) {
            continue;
        }
        place_shape(&bones, shapes, &shape);
        if (!SN_PUSH(self->scratch, shapes, shape)) {
            return false;
        }
    }
    return true;
}

void sn_body_bind_regions(const sn_body *self, sn_section *section)
{
    const skeleton bones = skeleton_of(self);
    const unsigned with_neck = section->regions >> SN_REGION_HEAD & 1U ? 1U << SN_REGION_NECK : 0;
    for (int region = SN_REGION_COUNT - 1; region >= 0; region--) {
        const chain *own = &bones.chains[region];
        for (int i = 0; (section->regions | with_neck) >> region & 1U && i < own->count; i++) {
            const bool is_root = region == SN_REGION_TRUNK && i == 0;
            if (share_of(&section->swatch, own->axes[i]) >= (is_root ? 0.01 : 0.35)) {
                sn_section_add_bone(section, own->bones[i]);
            }
        }
    }
}

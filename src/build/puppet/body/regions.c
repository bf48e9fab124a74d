#include "build/puppet/body/regions.h"

enum {
    STATIONS = 12
};

/* How far the trunk goes on below the pelvis, in lengths of the spine. */
static const double SEAT = 0.1;

/* Art further than this from a limb's bones would float round it. In lengths of the spine. */
static const double LIMB_REACH = 0.3;

/* In lengths of the arm. Paint that is wider is the flank of a round body. */
static const double WIDEST_SLEEVE = 0.65;

static const struct region {
    const char *name;
    sn_role role;
    sn_side side;
    const char *bones[SN_MOST_REGION_BONES];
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

sn_regions sn_body_regions(const sn_body *body)
{
    sn_regions made = {.spine = sn_body_spine(body)};
    for (int region = 0; region < SN_REGION_COUNT; region++) {
        sn_chain *own = &made.chains[region];
        for (int i = 0; i < SN_MOST_REGION_BONES && REGIONS[region].bones[i]; i++) {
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
static double best_share(const sn_swatch *swatch, const sn_chain *own)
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

static double length_of(const sn_chain *chain)
{
    double length = 0;
    for (int i = 0; i < chain->count; i++) {
        length += sn_axis_length(chain->axes[i]);
    }
    return length;
}

/* Whether the paint across a limb ends before it meets the spine or the limb's twin. */
static bool stands_free(const sn_regions *bones, const sn_swatch *swatch, int limb, sn_vec2 station,
                        sn_vec2 across)
{
    const double left = sn_swatch_reach(swatch, station, across);
    const double right = sn_swatch_reach(swatch, station, sn_scale(across, -1));
    const sn_axis cut = {sn_add(station, sn_scale(across, left)),
                         sn_sub(station, sn_scale(across, right))};
    const sn_chain *twin = &bones->chains[limb ^ 1];
    const sn_chain *head = &bones->chains[SN_REGION_HEAD];
    const bool is_slim = limb > SN_REGION_RIGHT_ARM ||
                         left + right <= WIDEST_SLEEVE * length_of(&bones->chains[limb]);
    bool is_free = left > 0 && is_slim && !cross(cut, bones->spine) &&
                   !(head->count > 0 && cross(cut, head->axes[0]));
    for (int i = 0; i < twin->count && is_free; i++) {
        is_free = !cross(cut, twin->axes[i]);
    }
    return is_free;
}

int sn_free_stations(const sn_regions *bones, const sn_swatch *swatch, int limb, int bone,
                     sn_vec2 *middle)
{
    const sn_axis axis = bones->chains[limb].axes[bone];
    const sn_vec2 across = sn_perpendicular(sn_axis_way(axis));
    sn_vec2 stations[STATIONS];
    int count = 0;
    for (int i = 0; i < STATIONS; i++) {
        stations[count] = sn_lerp(axis.from, axis.to, (i + 0.5) / STATIONS);
        count += stands_free(bones, swatch, limb, stations[count], across);
    }
    *middle = stations[count / 2];
    return count;
}

/* Whether the shape follows a limb, and does not merely lie over it. */
static bool follows_limb(const sn_regions *bones, const sn_swatch *swatch, int limb)
{
    for (int i = 0; i < bones->chains[limb].count; i++) {
        sn_vec2 middle;
        if (3 * sn_free_stations(bones, swatch, limb, i, &middle) >= STATIONS) {
            return true;
        }
    }
    return false;
}

static int nearest_region(const sn_regions *bones, const sn_swatch *swatch)
{
    int nearest = SN_REGION_TRUNK;
    double least = INFINITY;
    for (int region = 0; region < SN_REGION_COUNT; region++) {
        const sn_chain *own = &bones->chains[region];
        double sum = 0;
        double gap = INFINITY;
        for (int i = 0; i < swatch->samples.count; i++) {
            double distance = INFINITY;
            for (int k = 0; k < own->count; k++) {
                distance =
                    sn_min(distance, sn_segment_distance(swatch->samples.items[i],
                                                         own->axes[k].from, own->axes[k].to));
            }
            sum += distance * distance;
            gap = sn_min(gap, distance);
        }
        const bool is_in_reach =
            region >= SN_REGION_TRUNK || gap <= LIMB_REACH * sn_axis_length(bones->spine);
        if (own->count > 0 && is_in_reach && sum < least) {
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

static bool hangs_over_both_thighs(const sn_regions *bones, const sn_swatch *swatch)
{
    const sn_chain *left = &bones->chains[SN_REGION_LEFT_LEG];
    const sn_chain *right = &bones->chains[SN_REGION_RIGHT_LEG];
    if (left->count == 0 || right->count == 0) {
        return false;
    }
    const double apart = sn_distance(left->axes[0].from, right->axes[0].from);
    return apart > 0.2 * sn_axis_length(left->axes[0]) && share_of(swatch, left->axes[0]) >= 0.3 &&
           share_of(swatch, right->axes[0]) >= 0.3;
}

static bool is_named(const sn_section *shape)
{
    return shape->stacking.piece->role != SN_ROLE_FIGURE;
}

/* Sleeves may be drawn into a shirt, and legs into shorts. In profile a coat may lie along one
 * thigh alone, and is still no trouser leg. */
static unsigned regions_open_to(sn_role role)
{
    const unsigned trunk = 1U << SN_REGION_TRUNK;
    if (role == SN_ROLE_TORSO || role == SN_ROLE_COAT) {
        return trunk | 1U << SN_REGION_LEFT_ARM | 1U << SN_REGION_RIGHT_ARM;
    }
    return role == SN_ROLE_HIPS ? trunk | 1U << SN_REGION_LEFT_LEG | 1U << SN_REGION_RIGHT_LEG : 0;
}

void sn_section_put_on(sn_section *shape, int region)
{
    shape->regions = 1U << region;
    if (region == SN_REGION_TRUNK && is_named(shape)) {
        return;
    }
    shape->name = REGIONS[region].name;
    shape->role = REGIONS[region].role;
    shape->side = REGIONS[region].side;
}

static unsigned followed_regions(const sn_regions *bones, const sn_swatch *swatch)
{
    unsigned regions = 0;
    for (int limb = 0; limb < SN_REGION_TRUNK; limb++) {
        regions |= follows_limb(bones, swatch, limb) ? 1U << limb : 0;
    }
    const bool has_head = best_share(swatch, &bones->chains[SN_REGION_HEAD]) >= 0.6;
    const double spine = sn_swatch_share(swatch, sn_lerp(bones->spine.from, bones->spine.to, -SEAT),
                                         bones->spine.to);
    const bool joins_limbs = (regions & (regions - 1)) != 0 && spine > 0;
    if (joins_limbs || (regions != 0 && spine >= 0.3) || (has_head && spine >= 0.9)) {
        regions |= 1U << SN_REGION_TRUNK;
        regions |=
            best_share(swatch, &bones->chains[SN_REGION_TAIL]) >= 0.6 ? 1U << SN_REGION_TAIL : 0;
    }
    return regions | (has_head ? 1U << SN_REGION_HEAD : 0);
}

void sn_section_place(sn_section *shape, const sn_regions *bones, const sn_sections *earlier,
                      const sn_sections *uncut)
{
    const unsigned allowed = is_named(shape) ? regions_open_to(shape->role) : ~0U;
    const unsigned regions = followed_regions(bones, &shape->swatch) & allowed;
    const sn_section *host = find_host(earlier, &shape->swatch);
    host = host || regions != 0 ? host : find_host(uncut, &shape->swatch);
    if (host && (regions & ~host->regions) == 0) {
        shape->regions = host->regions;
        shape->name = host->name;
        shape->role = host->role;
        shape->side = host->side;
    } else if ((regions & (regions - 1)) != 0) {
        shape->regions = regions;
    } else if (regions != 0) {
        sn_section_put_on(shape, __builtin_ctz(regions));
    } else if (is_named(shape)) {
        sn_section_put_on(shape, SN_REGION_TRUNK);
    } else if (hangs_over_both_thighs(bones, &shape->swatch)) {
        sn_section_put_on(shape, SN_REGION_TRUNK);
        shape->role = SN_ROLE_COAT;
        shape->name = "coat";
    } else {
        sn_section_put_on(shape, nearest_region(bones, &shape->swatch));
    }
}

bool sn_body_holds_limbs(const sn_body *self, const sn_section *section)
{
    const unsigned open = regions_open_to(section->role);
    if (open == 0 || !self->assembly->puppet->keeps_paint_order || !section->art.drawing) {
        return section->role == SN_ROLE_FIGURE;
    }
    const sn_regions bones = sn_body_regions(self);
    return (followed_regions(&bones, &section->swatch) & open & ~(1U << SN_REGION_TRUNK)) != 0;
}

void sn_body_bind_regions(const sn_body *self, sn_section *section)
{
    const sn_regions bones = sn_body_regions(self);
    const bool has_head = (section->regions & 1U << SN_REGION_HEAD) != 0;
    const unsigned regions = section->regions | (has_head ? 1U << SN_REGION_NECK : 0);
    /* Shading along the edge of a body misses its bones, so that weights cannot spread from them.
     */
    section->has_falloffs = followed_regions(&bones, &section->swatch) != section->regions;
    for (int region = SN_REGION_COUNT - 1; region >= 0; region--) {
        const sn_chain *own = &bones.chains[region];
        for (int i = 0; (regions & 1U << region) && i < own->count; i++) {
            const bool is_root = region == SN_REGION_TRUNK && i == 0;
            const double share = share_of(&section->swatch, own->axes[i]);
            if (section->has_falloffs || share >= (is_root ? 0.01 : 0.35)) {
                section->falloffs[section->bone_count] = (sn_falloff){.width = 1};
                sn_section_add_bone(section, own->bones[i]);
            }
        }
    }
}

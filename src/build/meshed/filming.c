#include "build/meshed/filming.h"

#include "base/text.h"
#include "sinew/limits.h"

enum {
    CANDIDATES = 4,
    COMPARED_PROBES = 96,
    MOST_PIXELS = 256 << 20,
};
static const double probe_spacing = 5;  /* pixels */
static const double least_carry = 1e-3; /* a bone scaled below this has vanished */

typedef struct candidate {
    int plate;
    double distance;
} candidate;

static bool can_change(const sn_part *part)
{
    return !sn_part_is_rigid(part) || part->even_ink || part->drawing->look_varies;
}

static double distance_to(const sn_plate *plate, const sn_probes *probes)
{
    double sum = 0;
    for (int i = 0; i < probes->list.count; i += 1 + probes->list.count / COMPARED_PROBES) {
        const sn_vec2 way = sn_sub(sn_apply(probes->carry, plate->seen[i]), probes->places[i]);
        sum += sn_probe_shows(probes, i) ? sn_dot(way, way) : 0;
    }
    return sum;
}

/* The nearest of the plates that are painted alike, nearest first. Returns how many. */
static int find_candidates(const sn_filmed_part *part, candidate found[CANDIDATES + 1])
{
    int count = 0;
    for (int i = 0; i < part->plates.count; i++) {
        if (!sn_probes_look_like(&part->probes, part->plates.items[i].looks)) {
            continue;
        }
        const candidate next = {i, distance_to(&part->plates.items[i], &part->probes)};
        int place = count;
        for (; place > 0 && found[place - 1].distance > next.distance; place--) {
            found[place] = found[place - 1];
        }
        found[place] = next;
        count += count < CANDIDATES;
    }
    return count;
}

static bool add_plate(sn_filming *film, sn_filmed_part *part)
{
    const sn_rig *rig = film->reel->rig;
    const sn_part *art = &rig->parts[part->probes.part];
    const sn_phrase place = sn_phrase_of("part \"%s\"", art->name);
    sn_plate plate;
    if (!sn_plate_paint(film->cx, &part->probes, film->kit, can_change(art), &plate)) {
        return sn_fail_within(film->cx, rig->file, place.text);
    }
    film->plate_count++;
    film->pixel_count += (double)plate.image.width * plate.image.height;
    if (rig->part_count + film->plate_count > SN_MAX_PARTS || film->pixel_count > MOST_PIXELS) {
        return sn_fail(film->cx, rig->file, place.text,
                       "after %d pictures of it the export has over %d pictures or %d megapixels; "
                       "raise --redraw, lower --density or export less at once",
                       part->plates.count, SN_MAX_PARTS, MOST_PIXELS >> 20);
    }
    part->current = part->plates.count;
    return SN_PUSH(film->cx, &part->plates, plate);
}

/* Room for one more frame of offsets, zeroed, which is not counted until the plate is shown. */
static sn_vec2 *spare_offsets(sn_context *cx, sn_plate *plate)
{
    if (!SN_RESERVE(cx, &plate->offsets, plate->offsets.count + plate->part.point_count + 1)) {
        return NULL;
    }
    sn_vec2 *spare = plate->offsets.items + plate->offsets.count;
    for (int i = 0; i < plate->part.point_count; i++) {
        spare[i] = (sn_vec2){0, 0};
    }
    return spare;
}

static bool show(sn_context *cx, sn_plate *plate, int frame)
{
    plate->offsets.count += plate->springs ? plate->part.point_count : 0;
    return SN_PUSH(cx, &plate->frames, frame);
}

static bool show_unbent(sn_context *cx, sn_filmed_part *part, int frame)
{
    sn_plate *plate = &part->plates.items[part->current];
    return spare_offsets(cx, plate) && show(cx, plate, frame);
}

static bool film_change(sn_filming *film, sn_filmed_part *part, int frame)
{
    candidate found[CANDIDATES + 1];
    const int count = find_candidates(part, found);
    for (int i = 0; i < count; i++) {
        sn_plate *plate = &part->plates.items[found[i].plate];
        sn_vec2 *offsets = spare_offsets(film->cx, plate);
        if (!offsets) {
            return false;
        }
        const double miss = sn_plate_fit(film->cx, plate, &part->probes,
                                         SN_TARGET_SHARE * film->tolerance, offsets);
        if (miss <= SN_FIT_SHARE * film->tolerance) {
            part->current = found[i].plate;
            return show(film->cx, plate, frame);
        }
    }
    return add_plate(film, part) && show_unbent(film->cx, part, frame);
}

/* Art that bends is first painted as it was drawn, where its mesh is at its soundest. So is art
 * that never changes, whatever its bone does. */
static bool add_setup_plate(sn_filming *film, sn_filmed_part *part)
{
    SN_SCRATCH(scratch, film->cx);
    const sn_pose *setup = sn_pose_create(&scratch, film->reel->rig);
    if (setup) {
        sn_probes_pose(&part->probes, setup);
    }
    return setup && add_plate(film, part);
}

static bool film_part(sn_filming *film, int index, const sn_reel_frame *frame)
{
    const sn_part *art = &film->reel->rig->parts[index];
    sn_filmed_part *part = &film->parts[index];
    const sn_affine carry = sn_pose_carry(film->reel->rig, index, frame->pose);
    const bool is_fixed = !can_change(art) || sn_principal_scales(carry).y < least_carry;
    if (part->current < 0 && (is_fixed || sn_part_bends(art)) && !add_setup_plate(film, part)) {
        return false;
    }
    if (is_fixed) {
        return show_unbent(film->cx, part, frame->index);
    }
    sn_probes_pose(&part->probes, frame->pose);
    return film_change(film, part, frame->index);
}

static bool film_frame(void *user, const sn_reel_frame *frame)
{
    sn_filming *film = user;
    const sn_rig *rig = film->reel->rig;
    for (int place = 0; place < rig->part_count; place++) {
        const int part = sn_pose_part_at(rig, frame->pose, place);
        film->parts[part].places[frame->index] = place;
        film->reorders |= part != rig->draw_order[place];
        if (rig->parts[part].drawing && sn_pose_shows(frame->pose, part) &&
            !film_part(film, part, frame)) {
            return false;
        }
    }
    return true;
}

static bool prepare_paints(sn_context *cx, const sn_rig *rig, const sn_drawing *drawing,
                           sn_texture *textures)
{
    for (int i = 0; i < 2 * drawing->node_count; i++) {
        const sn_node *node = drawing->nodes[i / 2];
        const sn_paint *paint = i % 2 == 0 ? &node->fill : &node->stroke.paint;
        if (paint->kind == SN_PAINT_PICTURE && textures[paint->picture].level_count == 0 &&
            !sn_texture_init(cx, &textures[paint->picture], &rig->pictures[paint->picture].image)) {
            return false;
        }
    }
    return true;
}

bool sn_filming_run(sn_filming *film)
{
    sn_context *cx = film->cx;
    const sn_rig *rig = film->reel->rig;
    sn_texture *textures = SN_NEW(cx, sn_texture, rig->picture_count);
    film->kit.textures = textures;
    film->parts = SN_NEW(cx, sn_filmed_part, rig->part_count);
    for (int i = 0; i < rig->part_count && !sn_failed(cx); i++) {
        const sn_drawing *drawing = rig->parts[i].drawing;
        film->parts[i].current = -1;
        film->parts[i].places = SN_NEW(cx, double, film->reel->frame_count);
        if (drawing && prepare_paints(cx, rig, drawing, textures)) {
            sn_probes_init(cx, &film->parts[i].probes, rig, i, probe_spacing / film->kit.density);
        }
    }
    return !sn_failed(cx) && sn_reel_play(cx, film->reel, film_frame, film);
}

/* Making a rig of the plates that were filmed. */
#include "sinew/meshed.h"

#include <string.h>

#include "base/text.h"
#include "build/meshed/clock.h"
#include "build/meshed/filming.h"
#include "geometry/basis.h"

static const double usual_side = 1024; /* pixels */

typedef struct assembly {
    sn_context *cx;
    sn_filming *film;
    sn_rig *rig;
    sn_baked_clock clock;
    int *origins;
    double *values; /* scratch, per frame of the reel */
} assembly;

sn_meshing_options sn_meshing_options_defaults(void)
{
    return (sn_meshing_options){.redraw = 0.001};
}

static bool constraints_read(const sn_constraints *constraints, const sn_part *part)
{
    bool reads = false;
    for (int i = 0; i < constraints->link_count; i++) {
        const char *name = constraints->links[i].part_name;
        reads |= name && strcmp(name, part->name) == 0;
    }
    for (int i = 0; i < constraints->ik_count; i++) {
        reads |= constraints->iks[i].joint && part->deformer_count > 0;
    }
    return reads;
}

/* Whether bones are placed by the drawing, so that it has to stay in the rig. */
static bool places_bones(const sn_reel *reel, const sn_part *part)
{
    bool places = constraints_read(&reel->rig->constraints, part);
    for (int i = 0; i < reel->rig->action_count; i++) {
        places |= constraints_read(&reel->rig->actions[i].motion.constraints, part);
    }
    for (int i = 0; i < reel->animation_count; i++) {
        const sn_play_options *play = &reel->animations[i].play;
        for (int k = 0; k < play->motion_count; k++) {
            places |= constraints_read(&play->motions[k].constraints, part);
        }
    }
    return places;
}

/* Spreads values of the plate's own frames over the reel. Where the plate is hidden they hold. */
static void spread(const assembly *self, const sn_plate *plate, const double *own)
{
    int latest = 0;
    for (int frame = 0; frame < self->film->reel->frame_count; frame++) {
        latest += latest + 1 < plate->frames.count && plate->frames.items[latest + 1] == frame;
        self->values[frame] = own[latest];
    }
}

static bool add_targets(const assembly *self, sn_plate *plate)
{
    sn_context *cx = self->cx;
    sn_part *part = &plate->part;
    sn_basis basis = {0};
    if (!plate->springs) {
        return true;
    }
    if (!sn_basis_fit(cx, plate->offsets.items, plate->frames.count, part->point_count,
                      SN_TARGET_SHARE * self->film->tolerance, &basis)) {
        return false;
    }
    part->morphs = SN_NEW(cx, sn_morph, basis.count);
    for (int i = 0; part->morphs && i < basis.count; i++) {
        spread(self, plate, basis.items[i].weights);
        const sn_channel *weight = sn_baked_channel(cx, &self->clock, self->values, false);
        const sn_target_shape shape = {1, basis.items[i].offsets};
        if (!weight) {
            return false;
        }
        part->morphs[part->morph_count++] = (sn_morph){sn_format(cx, "shape%d", i + 1), *weight, 1,
                                                       SN_COPY(cx, sn_target_shape, &shape, 1)};
    }
    return !sn_failed(cx) &&
           (basis.count > 0 || part->core_count > 1 || sn_plate_stiffen(cx, plate));
}

static sn_channel *shown_in(const assembly *self, sn_int_list frames)
{
    const int frame_count = self->film->reel->frame_count;
    memset(self->values, 0, (size_t)frame_count * sizeof *self->values);
    for (int i = 0; i < frames.count; i++) {
        self->values[frames.items[i]] = 1;
    }
    return frames.count == frame_count
               ? NULL
               : sn_baked_channel(self->cx, &self->clock, self->values, true);
}

static const char *unused_name(const assembly *self, const char *stem, int *number)
{
    const char *name = NULL;
    do {
        name = sn_format(self->cx, "%s~%d", stem, ++*number);
    } while (name && SN_FIND(self->rig->parts, self->rig->part_count, name) >= 0);
    return name;
}

static void add_picture(const assembly *self, const sn_plate *plate)
{
    sn_rig *rig = self->rig;
    const char *name = sn_format(self->cx, "%s.png", plate->part.name);
    while (name && SN_FIND(rig->pictures, rig->picture_count, name) >= 0) {
        name = sn_format(self->cx, "_%s", name);
    }
    plate->part.mesh->picture = rig->picture_count;
    rig->pictures[rig->picture_count++] = (sn_picture){.name = name, .image = plate->image};
}

/* The first plate takes the drawing's own name and index, which constraints and intents hold. */
static bool add_plates(const assembly *self, int index)
{
    sn_rig *rig = self->rig;
    const sn_part art = rig->parts[index];
    const sn_filmed_part *filmed = &self->film->parts[index];
    bool is_vacant = !places_bones(self->film->reel, &art);
    int number = is_vacant;
    rig->parts[index].shown = shown_in(self, (sn_int_list){0});
    for (int i = 0; i < filmed->plates.count && !sn_failed(self->cx); i++) {
        sn_plate *plate = &filmed->plates.items[i];
        if (!plate->image.rgba || plate->frames.count == 0) {
            continue;
        }
        plate->part.name = is_vacant ? art.name : unused_name(self, art.name, &number);
        plate->part.shown = shown_in(self, plate->frames);
        if (sn_failed(self->cx) || !add_targets(self, plate)) {
            return false;
        }
        add_picture(self, plate);
        const int place = is_vacant ? index : rig->part_count++;
        rig->parts[place] = plate->part;
        self->origins[place] = index;
        is_vacant = false;
    }
    return !sn_failed(self->cx);
}

/* A depth counts places, of which there are now more; so each frame's order is keyed outright. */
static void order_parts(const assembly *self)
{
    const sn_reel *source = self->film->reel;
    sn_rig *rig = self->rig;
    int count = 0;
    for (int place = 0; place < source->rig->part_count; place++) {
        for (int part = 0; part < rig->part_count; part++) {
            if (self->origins[part] == source->rig->draw_order[place]) {
                rig->draw_order[count++] = part;
            }
        }
    }
    for (int place = 0; place < rig->part_count; place++) {
        const int part = rig->draw_order[place];
        for (int frame = 0; self->film->reorders && frame < source->frame_count; frame++) {
            self->values[frame] = self->film->parts[self->origins[part]].places[frame] - place;
        }
        rig->parts[part].depth = self->film->reorders
                                     ? sn_baked_channel(self->cx, &self->clock, self->values, true)
                                     : NULL;
    }
}

/* A skin's hash covers the parts that it was solved with, and these may have gone. */
static void sign_skins(sn_context *cx, sn_rig *rig)
{
    for (int i = 0; i < rig->part_count; i++) {
        sn_part *part = &rig->parts[i];
        part->join = 0;
        part->skin = part->skin ? SN_COPY(cx, sn_skin, part->skin, 1) : NULL;
        if (part->skin) {
            sn_skin_inputs(rig, part, part->skin->inputs);
        }
    }
}

/* With room for the plates. */
static sn_rig *copy_rig(sn_context *cx, const sn_rig *source, int plate_count)
{
    sn_rig *rig = SN_COPY(cx, sn_rig, source, 1);
    sn_part *parts = SN_NEW(cx, sn_part, source->part_count + plate_count);
    int *order = SN_NEW(cx, int, source->part_count + plate_count);
    sn_picture *pictures = SN_NEW(cx, sn_picture, source->picture_count + plate_count);
    if (!rig || !parts || !order || !pictures) {
        return NULL;
    }
    for (int i = 0; i < source->picture_count; i++) {
        pictures[i] = source->pictures[i];
    }
    rig->parts = memcpy(parts, source->parts, (size_t)source->part_count * sizeof *parts);
    rig->draw_order = order;
    rig->pictures = pictures;
    return rig;
}

static bool assemble(sn_context *cx, sn_filming *film, sn_meshed *meshed)
{
    const sn_rig *source = film->reel->rig;
    assembly self = {.cx = cx,
                     .film = film,
                     .rig = copy_rig(cx, source, film->plate_count),
                     .origins = meshed->origins,
                     .values = SN_NEW(cx, double, film->reel->frame_count)};
    if (!self.rig || !self.values ||
        !sn_baked_clock_add(cx, self.rig, &meshed->reel, &self.clock)) {
        return false;
    }
    for (int i = 0; i < source->part_count; i++) {
        if (source->parts[i].drawing && !add_plates(&self, i)) {
            return false;
        }
    }
    order_parts(&self);
    sign_skins(cx, self.rig);
    self.rig->sources = film->reel->sources;
    return !sn_failed(cx);
}

bool sn_reel_mesh(sn_context *cx, const sn_reel *source, sn_meshing_options options,
                  sn_meshed *meshed)
{
    const sn_vec2 size = sn_box_size(source->bounds);
    const double density =
        options.density > 0 ? options.density : usual_side / sn_max(size.x, size.y);
    sn_filming film = {.cx = cx,
                       .reel = source,
                       .kit.density = density,
                       .tolerance = options.redraw * source->height};
    if (!sn_filming_run(&film)) {
        return false;
    }
    *meshed =
        (sn_meshed){*source, SN_NEW(cx, int, source->rig->part_count + film.plate_count), density};
    for (int i = 0; meshed->origins && i < source->rig->part_count; i++) {
        meshed->origins[i] = i;
    }
    return meshed->origins && (film.plate_count == 0 || assemble(cx, &film, meshed));
}

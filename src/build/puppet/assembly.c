#include "build/puppet/assembly.h"

#include <stdio.h>
#include <string.h>

#include "base/c_locale.h"
#include "base/text.h"
#include "build/puppet/skeleton.h"
#include "geometry/algebra.h"
#include "sinew/limits.h"

bool sn_assembly_grow(sn_assembly *self, void *items_address, int count, size_t size)
{
    if (sn_failed(self->cx)) {
        return false;
    }
    void *items = NULL;
    memcpy(&items, items_address, sizeof items);
    const bool is_full = (count & (count - 1)) == 0; /* the room is a power of two */
    if (is_full) {
        items = sn_resize(self->cx, items, (count > 0 ? 2 * (size_t)count : 1) * size);
    }
    if (items) {
        memcpy(items_address, &items, sizeof items);
    }
    return items != NULL;
}

static sn_phrase sided_phrase(const char *pattern, sn_side side)
{
    static const char *const CAPITALS[SN_SIDE_COUNT] = {"", "Left", "Right"};
    const char *star = strchr(pattern, '*');
    if (!star) {
        return sn_phrase_of("%s", pattern);
    }
    return sn_phrase_of("%.*s%s%s", (int)(star - pattern), pattern,
                        star == pattern ? sn_side_name(side) : CAPITALS[side], star + 1);
}

const char *sn_sided_name(sn_context *cx, const char *pattern, sn_side side)
{
    const char *name = sn_copy_text(cx, sided_phrase(pattern, side).text);
    return name ? name : "";
}

bool sn_pattern_matches(const char *pattern, const char *name, sn_side *side)
{
    *side = SN_SIDE_NONE;
    const char *star = strchr(pattern, '*');
    if (!star || !strstr(name, star + 1)) {
        return strcmp(pattern, name) == 0;
    }
    SN_EACH_SIDE (each) {
        if (strcmp(sided_phrase(pattern, each).text, name) == 0) {
            *side = each;
            return true;
        }
    }
    return false;
}

int sn_assembly_bone(const sn_assembly *self, const char *pattern, sn_side side)
{
    return SN_FIND(self->rig->bones, self->rig->bone_count, sided_phrase(pattern, side).text);
}

static sn_affine parent_setup(const sn_rig *rig, int parent)
{
    return parent < 0 ? SN_IDENTITY : rig->bones[parent].setup;
}

int sn_assembly_add_bone(sn_assembly *self, const char *name, int parent, sn_vec2 from, sn_vec2 to)
{
    sn_rig *rig = self->rig;
    if (rig->bone_count == SN_MAX_BONES) {
        sn_fail(self->cx, rig->file, NULL, "the art needs over %d bones; merge some of its parts",
                SN_MAX_BONES);
    }
    if (sn_failed(self->cx)) {
        return -1;
    }
    const sn_affine space = parent_setup(rig, parent);
    sn_bone bone = sn_bone_defaults();
    bone.name = sn_copy_text(self->cx, name);
    bone.parent = parent;
    bone.length = sn_distance(from, to);
    bone.position = sn_apply(sn_invert(space), from);
    const sn_vec2 parent_tip = {parent < 0 ? 0 : rig->bones[parent].length, 0};
    if (sn_distance(bone.position, parent_tip) < 1e-9 * (1 + sn_length(from))) {
        bone.position = parent_tip;
    }
    const double angle = bone.length > 0 ? sn_angle_of(sn_sub(to, from)) : 0;
    bone.rotation = sn_wrap_degrees(angle - sn_affine_angle(space));
    SN_ASSEMBLY_APPEND(self, rig->bones, rig->bone_count, bone);
    sn_rig_update_setup(rig);
    return sn_failed(self->cx) ? -1 : rig->bone_count - 1;
}

const char *sn_assembly_formula(sn_assembly *self, const char *name, double min, double max,
                                const sn_channel *terms, int term_count)
{
    const sn_control formula = {
        .name = sn_copy_text(self->cx, name),
        .rest = sn_clamp(0, min, max),
        .min = min,
        .max = max,
        .term_count = term_count,
        .terms = SN_COPY(self->cx, sn_channel, terms, term_count),
    };
    SN_ASSEMBLY_APPEND(self, self->rig->controls, self->rig->control_count, formula);
    return formula.name ? formula.name : "";
}

sn_channel sn_assembly_by(sn_assembly *self, const char *control, const sn_vec2 *keys, int count)
{
    sn_channel channel = {.by_name = control, .by = -1};
    channel.curve = (sn_curve){
        .width = 1,
        .key_count = count,
        .times = SN_NEW(self->cx, double, count),
        .values = SN_NEW(self->cx, double, count),
        .easings = SN_NEW(self->cx, sn_easing, count),
    };
    for (int i = 0; i < count && !sn_failed(self->cx); i++) {
        channel.curve.times[i] = keys[i].x;
        channel.curve.values[i] = keys[i].y;
    }
    return channel;
}

sn_channel sn_assembly_scaled(sn_assembly *self, const char *control, double factor)
{
    return sn_assembly_times(self, sn_assembly_by(self, NULL, &(sn_vec2){0, factor}, 1), control);
}

sn_channel sn_assembly_times(sn_assembly *self, sn_channel channel, const char *control)
{
    sn_factor *factors = SN_NEW(self->cx, sn_factor, channel.factor_count + 1);
    if (!factors) {
        return channel;
    }
    for (int i = 0; i < channel.factor_count; i++) {
        factors[i] = channel.factors[i];
    }
    factors[channel.factor_count++] = (sn_factor){control, -1};
    channel.factors = factors;
    return channel;
}

void sn_assembly_drive(sn_assembly *self, int bone, sn_property property, sn_channel value)
{
    if (bone >= 0) {
        const sn_track track = {.name = self->rig->bones[bone].name,
                                .target = bone,
                                .property = property,
                                .value = value};
        SN_ASSEMBLY_APPEND(self, self->rig->drivers, self->rig->driver_count, track);
    }
}

static void drive_in_proportion(sn_assembly *self, int bone, sn_property property,
                                sn_channel amount, double factor)
{
    sn_curve *curve = &amount.curve;
    curve->values = SN_COPY(self->cx, double, curve->values, curve->key_count);
    for (int i = 0; curve->values && i < curve->key_count; i++) {
        curve->values[i] *= factor;
    }
    sn_assembly_drive(self, bone, property, amount);
}

void sn_assembly_slide(sn_assembly *self, int bone, sn_vec2 offset, sn_channel amount)
{
    if (bone < 0 || sn_failed(self->cx)) {
        return;
    }
    const sn_affine space = parent_setup(self->rig, self->rig->bones[bone].parent);
    const sn_vec2 shift = sn_apply_linear(sn_invert(space), offset);
    const double negligible = 1e-12 * sn_length(offset);
    if (fabs(shift.x) > negligible) {
        drive_in_proportion(self, bone, SN_PROPERTY_X, amount, shift.x);
    }
    if (fabs(shift.y) > negligible) {
        drive_in_proportion(self, bone, SN_PROPERTY_Y, amount, shift.y);
    }
}

void sn_assembly_intend(sn_assembly *self, sn_intent intent)
{
    sn_constraints *constraints = &self->rig->constraints;
    SN_ASSEMBLY_APPEND(self, constraints->intents, constraints->intent_count, intent);
}

void sn_assembly_link(sn_assembly *self, sn_link_kind kind, int bone, int target, sn_vec2 point,
                      sn_channel mix)
{
    if (bone < 0 || target < 0) {
        return;
    }
    const sn_bone *bones = self->rig->bones;
    const sn_link link = {
        .name = sn_format(self->cx, "%s follows %s", bones[bone].name, bones[target].name),
        .kind = kind,
        .bone_name = bones[bone].name,
        .target = {.bone_name = bones[target].name,
                   .point = sn_apply(sn_invert(bones[target].setup), point)},
        .mix = mix,
        .rotates = kind == SN_LINK_ATTACH,
    };
    sn_constraints *constraints = &self->rig->constraints;
    SN_ASSEMBLY_APPEND(self, constraints->links, constraints->link_count, link);
}

void sn_assembly_socket(sn_assembly *self, const char *name, int bone, sn_vec2 point,
                        double degrees)
{
    if (bone < 0 || sn_failed(self->cx)) {
        return;
    }
    sn_rig *rig = self->rig;
    const int marked = SN_FIND(self->puppet->sockets.items, self->puppet->sockets.count, name);
    const sn_affine setup = rig->bones[bone].setup;
    const sn_socket socket = {
        .name = sn_copy_text(self->cx, name),
        .bone = bone,
        .point = sn_apply(sn_invert(setup),
                          marked < 0 ? point : self->puppet->sockets.items[marked].point),
        .rotation = sn_wrap_degrees(degrees - sn_affine_angle(setup)),
    };
    const int known = SN_FIND(rig->sockets, rig->socket_count, name);
    if (known >= 0) {
        rig->sockets[known] = socket;
    } else {
        SN_ASSEMBLY_APPEND(self, rig->sockets, rig->socket_count, socket);
    }
}

static const char *unique_part_name(sn_assembly *self, const char *name)
{
    sn_phrase unique = sn_phrase_of("%.200s", name);
    for (int n = 2; SN_FIND(self->rig->parts, self->rig->part_count, unique.text) >= 0; n++) {
        unique = sn_phrase_of("%.200s%d", name, n);
    }
    return sn_copy_text(self->cx, unique.text);
}

sn_part *sn_assembly_add_part(sn_assembly *self, const char *name, const sn_part *art,
                              sn_stacking stacking, const int *bones, int bone_count)
{
    sn_rig *rig = self->rig;
    if (rig->part_count == SN_MAX_PARTS) {
        sn_fail(self->cx, rig->file, NULL, "the art has over %d parts; group its shapes by limb",
                SN_MAX_PARTS);
    }
    sn_part part = *art;
    part.name = unique_part_name(self, name);
    part.core_count = bone_count;
    part.cores = SN_NEW(self->cx, sn_core, bone_count);
    if (!sn_assembly_grow(self, &self->stacking, rig->part_count, sizeof stacking)) {
        return NULL;
    }
    for (int i = 0; i < bone_count; i++) {
        part.cores[i] = sn_core_defaults(bones[i]);
    }
    self->stacking[rig->part_count] = stacking;
    SN_ASSEMBLY_APPEND(self, rig->parts, rig->part_count, part);
    return sn_failed(self->cx) ? NULL : &rig->parts[rig->part_count - 1];
}

void sn_assembly_note(sn_assembly *self, const char *format, ...)
{
    SN_IN_C_LOCALE();
    char text[SN_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (self->notes) {
        sn_figure_text(self->notes, NULL, text);
    }
}

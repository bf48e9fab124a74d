#include "animate/retarget/transfer.h"

#include <string.h>

#include "base/text.h"

/* The most that a bone is shortened by pointing at the camera. Drawn limbs keep their width, and
 * read as stumps long before a real one would vanish. */
static const double MOST_SHORTENING = 0.45;

double *sn_transfer_series(sn_transfer *self)
{
    return SN_NEW(self->cx, double, self->count);
}

bool sn_transfer_smooth(sn_transfer *self, double *values, double share)
{
    const double cutoff = share * self->options->cutoff / self->take->rate;
    return sn_fair(self->cx, values, NULL, self->count, cutoff);
}

sn_vec3 sn_transfer_see(const sn_transfer *self, sn_vec3 v)
{
    const sn_vec2 view = sn_direction(self->view_angle);
    const double ahead = self->physique->facing * view.y;
    const double aside = self->physique->leftward * view.x;
    return (sn_vec3){v.x * ahead + v.y * aside, -v.z,
                     v.x * view.x - v.y * ahead * self->physique->leftward};
}

double sn_seen_length(double depth)
{
    return 1 - MOST_SHORTENING * fabs(depth * depth * depth);
}

double sn_transfer_inherited(const sn_transfer *self, int bone, int frame)
{
    const sn_bone *bones = self->physique->mannequin->rig->bones;
    while (bones[bone].inherit_rotation && bones[bone].parent >= 0) {
        bone = bones[bone].parent;
        if (self->turns[bone]) {
            return self->turns[bone][frame];
        }
    }
    return 0;
}

static double *bone_dial(sn_transfer *self, int bone, sn_property property)
{
    const char *name = self->physique->mannequin->rig->bones[bone].name;
    return sn_samples_bone_dial(&self->samples, name, property);
}

bool sn_transfer_turn(sn_transfer *self, int bone, double *turns, bool eases)
{
    if (bone < 0) {
        return true;
    }
    const sn_range freedom = sn_physique_freedom(self->physique, bone);
    const int handedness = sn_physique_handedness(self->physique, bone);
    double *dial = bone_dial(self, bone, SN_PROPERTY_ROTATE);
    for (int i = 0; dial && i < self->count; i++) {
        const double inherited = sn_transfer_inherited(self, bone, i);
        const double own =
            eases ? sn_ease_into(turns[i] - inherited, freedom) : turns[i] - inherited;
        turns[i] = inherited + own;
        dial[i] = handedness * own;
    }
    self->turns[bone] = turns;
    return dial != NULL;
}

static bool is_idle(const sn_transfer *self, const double *values)
{
    for (int i = 0; i < self->count; i++) {
        if (fabs(values[i]) > 1e-7) {
            return false;
        }
    }
    return true;
}

static bool has_control(const sn_transfer *self, const char *name)
{
    const sn_mannequin *mannequin = self->physique->mannequin;
    return mannequin->rig->anatomy && sn_mannequin_has(mannequin, name);
}

bool sn_transfer_control(sn_transfer *self, const char *name, const double *values)
{
    if (!has_control(self, name) || is_idle(self, values)) {
        return true;
    }
    double *dial = sn_samples_dial(&self->samples, name, true);
    if (dial) {
        memcpy(dial, values, (size_t)self->count * sizeof *values);
    }
    return dial != NULL;
}

static bool add_to_dial(sn_transfer *self, int bone, sn_property property, const double *values,
                        double factor)
{
    if (fabs(factor) < 1e-12 || is_idle(self, values)) {
        return true;
    }
    double *dial = bone_dial(self, bone, property);
    for (int i = 0; dial && i < self->count; i++) {
        dial[i] += factor * values[i];
    }
    return dial != NULL;
}

bool sn_transfer_shorten(sn_transfer *self, int bone, sn_property lengthwise, const double *lengths)
{
    if (bone < 0) {
        return true;
    }
    const sn_phrase control =
        sn_phrase_of("%sShorten", self->physique->mannequin->rig->bones[bone].name);
    const bool is_controlled = has_control(self, control.text);
    double *lost = sn_transfer_series(self);
    double *stretch = sn_transfer_series(self);
    if (!lost || !stretch) {
        return false;
    }
    for (int i = 0; i < self->count; i++) {
        lost[i] = is_controlled ? sn_max(1 - lengths[i], 0) : 0;
        stretch[i] = lengths[i] / (1 - lost[i]) - 1;
    }
    return sn_transfer_control(self, control.text, lost) &&
           add_to_dial(self, bone, lengthwise, stretch, 1);
}

bool sn_transfer_slide(sn_transfer *self, int bone, int axis, const char *control, double most,
                       const double *distances)
{
    const sn_mannequin *mannequin = self->physique->mannequin;
    const double px = mannequin->anatomy.leg_unit * (axis == 0 ? mannequin->anatomy.facing : 1);
    const bool is_controlled = has_control(self, control);
    double *keyed = sn_transfer_series(self);
    double *left = sn_transfer_series(self);
    if (!keyed || !left) {
        return false;
    }
    for (int i = 0; i < self->count; i++) {
        keyed[i] = is_controlled ? sn_clamp(distances[i] / px, -most, most) : 0;
        left[i] = distances[i] - keyed[i] * px;
    }
    const int parent = mannequin->rig->bones[bone].parent;
    const sn_affine to_parent =
        parent < 0 ? SN_IDENTITY : sn_invert(mannequin->rest->bones[parent]);
    const sn_vec2 way = sn_apply_linear(to_parent, (sn_vec2){axis == 0, axis == 1});
    return sn_transfer_control(self, control, keyed) &&
           add_to_dial(self, bone, SN_PROPERTY_X, left, way.x) &&
           add_to_dial(self, bone, SN_PROPERTY_Y, left, way.y);
}

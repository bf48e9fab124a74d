/* Turning entries of the standard table into a rig's controls and drivers. */
#include <string.h>

#include "base/text.h"
#include "build/puppet/skeleton.h"

enum {
    ARC_KEYS = 49,
    PITCH_KEYS = 73
};

/* The shares of its length that a bone may lose: to a swing toward the camera, and in all. */
static const double MOST_PITCHED = 0.5;
static const double MOST_SHORTENED = 0.75;

bool sn_assembly_applies(const sn_assembly *self, unsigned when, sn_side side)
{
    static const unsigned SETS[] = {
        SN_WHEN_FRONT | SN_WHEN_THREE_QUARTER | SN_WHEN_SIDE,
        SN_WHEN_NEAR | SN_WHEN_FAR,
        SN_WHEN_STOCK | SN_WHEN_CUT_OUT,
        SN_WHEN_BIPED | SN_WHEN_FACE | SN_WHEN_QUADRUPED,
    };
    const sn_puppet *puppet = self->puppet;
    unsigned holds = (unsigned)SN_WHEN_FRONT << puppet->view | (unsigned)SN_WHEN_BIPED
                                                                   << puppet->plan;
    holds |= sn_puppet_is_near(puppet, side) ? SN_WHEN_NEAR : SN_WHEN_FAR;
    holds |= puppet->is_stock ? SN_WHEN_STOCK : SN_WHEN_CUT_OUT;
    for (int i = 0; i < SN_COUNT(SETS); i++) {
        if ((when & SETS[i]) && !(when & SETS[i] & holds)) {
            return false;
        }
    }
    return true;
}

int sn_assembly_axis(const sn_assembly *self, sn_drive_axis axis, sn_side side)
{
    if (axis == SN_AXIS_OUTWARD) {
        return side == SN_SIDE_RIGHT ? -1 : 1;
    }
    return axis == SN_AXIS_FORWARD ? self->puppet->facing : 1;
}

static double unit_length(const sn_assembly *self, sn_drive_unit unit)
{
    if (unit != SN_UNIT_PELVIS) {
        return unit == SN_UNIT_LEG ? self->rig->anatomy->leg_unit : self->rig->anatomy->arm_unit;
    }
    const sn_vec2 pelvis = sn_assembly_joint(self, SN_JOINT_PELVIS, SN_SIDE_NONE);
    double widest = 0;
    SN_EACH_SIDE (side) {
        if (sn_puppet_has_joint(self->puppet, SN_JOINT_HIP, side)) {
            widest =
                sn_max(widest, sn_distance(sn_assembly_joint(self, SN_JOINT_HIP, side), pelvis));
        }
    }
    return widest;
}

static int find_control(const sn_assembly *self, const char *name)
{
    return SN_FIND(self->rig->controls, self->rig->control_count, name);
}

/* Lists a formula last, so that it can read all the others. */
static void list_last(sn_assembly *self, const char *name)
{
    sn_rig *rig = self->rig;
    for (int i = find_control(self, name); i >= 0 && i + 1 < rig->control_count; i++) {
        const sn_control formula = rig->controls[i];
        rig->controls[i] = rig->controls[i + 1];
        rig->controls[i + 1] = formula;
    }
}

/* Adds to a formula, which is made if need be. */
static void add_term(sn_assembly *self, const char *name, double min, double max, sn_channel term)
{
    if (find_control(self, name) < 0) {
        sn_assembly_formula(self, name, min, max, &term, 1);
        return;
    }
    list_last(self, name);
    sn_control *formula = &self->rig->controls[self->rig->control_count - 1];
    sn_channel *terms =
        sn_resize(self->cx, formula->terms, (size_t)(formula->term_count + 1) * sizeof term);
    if (terms) {
        terms[formula->term_count++] = term;
        formula->terms = terms;
    }
}

static const char *formula_name(sn_assembly *self, int bone, const char *what)
{
    const char *name = sn_format(self->cx, "%s.%s", self->rig->bones[bone].name, what);
    return name ? name : "";
}

static void shorten(sn_assembly *self, int bone, sn_channel share)
{
    const char *name = formula_name(self, bone, "shortening");
    if (find_control(self, name) < 0) {
        const sn_vec2 keys[] = {{-1, 2}, {0, 1}, {1, 0}};
        sn_assembly_drive(self, bone, SN_PROPERTY_STRETCH,
                          sn_assembly_by(self, name, keys, SN_COUNT(keys)));
    }
    add_term(self, name, -1, MOST_SHORTENED, share);
}

static void pitch(sn_assembly *self, int bone, sn_channel degrees)
{
    const char *name = formula_name(self, bone, "pitch");
    const bool is_new = find_control(self, name) < 0;
    add_term(self, name, -90, 90, degrees);
    if (!is_new) {
        list_last(self, formula_name(self, bone, "shortening"));
        return;
    }
    sn_vec2 keys[PITCH_KEYS];
    for (int i = 0; i < PITCH_KEYS; i++) {
        const double angle = sn_mix(-90, 90, (double)i / (PITCH_KEYS - 1));
        const double lost = 1 - sn_direction(angle).x;
        keys[i] = (sn_vec2){angle, MOST_PITCHED * tanh(lost / MOST_PITCHED)};
    }
    shorten(self, bone, sn_assembly_by(self, name, keys, PITCH_KEYS));
}

/* The drive's amounts over its control, times `factor`. */
static sn_channel amounts(sn_assembly *self, const char *control, const sn_drive *drive,
                          double factor)
{
    sn_channel channel = sn_assembly_by(self, control, drive->keys, drive->key_count);
    for (int i = 0; i < drive->key_count && !sn_failed(self->cx); i++) {
        channel.curve.values[i] *= factor;
    }
    return channel;
}

/* A limb that swings out of the picture's plane from hanging, as the camera sees it. */
static sn_channel arc(sn_assembly *self, const char *control, const sn_drive *drive, int way)
{
    sn_vec2 keys[ARC_KEYS];
    for (int i = 0; i < ARC_KEYS; i++) {
        const sn_vec2 key =
            sn_lerp(drive->keys[0], drive->keys[drive->key_count - 1], (double)i / (ARC_KEYS - 1));
        sn_vec2 seen = sn_direction(key.y);
        seen.y *= drive->across;
        const double turn = key.y + sn_wrap_degrees(sn_angle_of(seen) - key.y);
        keys[i] = (sn_vec2){key.x, drive->kind == SN_DRIVE_ARC ? way * turn : 1 - sn_length(seen)};
    }
    return sn_assembly_by(self, control, keys, ARC_KEYS);
}

static sn_channel faded(sn_assembly *self, sn_channel channel, const sn_drive *drive, sn_side side)
{
    if (!drive->gone_at) {
        return channel;
    }
    const char *control = sn_assembly_control(self, drive->gone_at, side);
    const char *name = sn_format(self->cx, "%s.off", control);
    if (name && find_control(self, name) < 0) {
        const sn_channel off = sn_assembly_by(self, control, (sn_vec2[]){{0, 1}, {1, 0}}, 2);
        sn_assembly_formula(self, name, 0, 1, &off, 1);
    }
    return sn_assembly_times(self, channel, name);
}

/* The turn that the rig's drivers give a bone at rest. */
static double resting_turn(const sn_rig *rig, int bone)
{
    for (int i = 0; i < rig->driver_count; i++) {
        const sn_track *track = &rig->drivers[i];
        if (track->target == bone && track->property == SN_PROPERTY_ROTATE &&
            track->value.by_name && strcmp(track->value.by_name, "svgRestPose") == 0) {
            return track->value.curve.values[0];
        }
    }
    return 0;
}

/* A control's ends stay within the joint's limits, so that its whole range does something. */
static void turn(sn_assembly *self, int index, sn_channel degrees)
{
    const sn_bone *bone = &self->rig->bones[index];
    const double rest = resting_turn(self->rig, index);
    for (int i = 0; i < degrees.curve.key_count && !sn_failed(self->cx); i++) {
        degrees.curve.values[i] =
            sn_clamp(degrees.curve.values[i], bone->min - rest, bone->max - rest);
    }
    sn_assembly_drive(self, index, SN_PROPERTY_ROTATE, degrees);
}

static void apply_drive(sn_assembly *self, const char *control, const sn_drive *drive, sn_side side)
{
    const int bone = sn_assembly_bone(self, drive->bone, side);
    if (bone < 0 || !sn_assembly_applies(self, drive->when, side)) {
        return;
    }
    const int way = sn_assembly_axis(self, drive->axis, side);
    const double unit = unit_length(self, drive->unit);
    switch (drive->kind) {
    case SN_DRIVE_TURN:
        turn(self, bone, amounts(self, control, drive, way));
        break;
    case SN_DRIVE_ALONG:
        sn_assembly_slide(self, bone, (sn_vec2){way * unit, 0}, amounts(self, control, drive, 1));
        break;
    case SN_DRIVE_DOWN:
        sn_assembly_slide(self, bone, (sn_vec2){0, unit}, amounts(self, control, drive, 1));
        break;
    case SN_DRIVE_SCALE:
        sn_assembly_drive(self, bone, SN_PROPERTY_SCALE, amounts(self, control, drive, 1));
        break;
    case SN_DRIVE_WIDEN:
        sn_assembly_drive(self, bone, SN_PROPERTY_WIDEN, amounts(self, control, drive, 1));
        break;
    case SN_DRIVE_SHORTEN:
        shorten(self, bone, faded(self, amounts(self, control, drive, 1), drive, side));
        break;
    case SN_DRIVE_PITCH:
        pitch(self, bone, faded(self, amounts(self, control, drive, 1), drive, side));
        break;
    case SN_DRIVE_ARC:
        turn(self, bone, arc(self, control, drive, way));
        break;
    case SN_DRIVE_ARC_LENGTH:
        shorten(self, bone, faded(self, arc(self, control, drive, way), drive, side));
        break;
    }
}

static const sn_standard_control *find_entry(const sn_assembly *self, const char *name,
                                             sn_side *side)
{
    for (int i = 0; i < self->standard->control_count; i++) {
        const sn_standard_control *entry = &self->standard->controls[i];
        if (sn_pattern_matches(entry->control.name, name, side) &&
            sn_assembly_applies(self, entry->when, *side)) {
            return entry;
        }
    }
    return NULL;
}

const char *sn_assembly_control(sn_assembly *self, const char *pattern, sn_side side)
{
    const char *name = sn_sided_name(self->cx, pattern, side);
    if (sn_failed(self->cx) || find_control(self, name) >= 0) {
        return name;
    }
    const sn_standard_control *entry = find_entry(self, name, &side);
    if (!entry) {
        sn_fail(self->cx, self->rig->file, NULL,
                "the table of standard controls lacks \"%s\"; add it to data/controls", name);
        return name;
    }
    sn_control control = entry->control;
    control.name = name;
    SN_ASSEMBLY_APPEND(self, self->rig->controls, self->rig->control_count, control);
    for (int i = 0; i < entry->drive_count && !sn_failed(self->cx); i++) {
        apply_drive(self, name, &entry->drives[i], side);
    }
    return name;
}

void sn_assembly_add_bone_controls(sn_assembly *self)
{
    for (int i = 0; i < self->standard->control_count; i++) {
        const sn_standard_control *entry = &self->standard->controls[i];
        SN_EACH_SIDE (side) {
            if (entry->bone && sn_assembly_applies(self, entry->when, side) &&
                sn_assembly_bone(self, entry->bone, side) >= 0) {
                sn_assembly_control(self, entry->control.name, side);
            }
        }
    }
}

int sn_standard_rank(const sn_standard *standard, const char *name)
{
    sn_side side = SN_SIDE_NONE;
    int index = 0;
    while (index < standard->control_count &&
           !sn_pattern_matches(standard->controls[index].control.name, name, &side)) {
        index++;
    }
    return index * SN_SIDE_COUNT + (int)side;
}

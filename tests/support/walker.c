#include "support/walker.h"

#include <string.h>

#include "geometry/two_bone.h"

static const double THIGH = 0.43;
static const double SHIN = 0.42;
static const double ANKLE_HEIGHT = 0.08;
static const double STANCE = 0.6; /* of a cycle */
static const double LIFT = 0.1;

enum {
    HELPER = -1,
    MOST_JOINTS = 128
};

/* The names of the trunk, a leg, an arm and its fingers, slot by slot. A slot with no name has no
 * joint. % stands for the side, # for a finger's bone from 1, and @ for the joint's number. */
typedef struct dialect {
    const char *sides[2];
    const char *trunk, *leg, *arm, *fingers;
} dialect;

static const dialect DIALECTS[DIALECT_COUNT] = {
    [MIXAMO] = {{"mixamorig:Left", "mixamorig:Right"},
                "|mixamorig:Hips|mixamorig:Spine|mixamorig:Spine1|mixamorig:Spine2|mixamorig:Neck|"
                "mixamorig:Head",
                "|%UpLeg||%Leg||%Foot|%ToeBase",
                "%Shoulder|%Arm||%ForeArm|%Hand",
                "%HandThumb#|%HandIndex#|%HandMiddle#|%HandRing#|%HandPinky#"},
    [CMU] = {{"Left", "Right"},
             "|Hips|LowerBack|Chest|Chest2|Neck|Head",
             "%HipJoint|%Hip||%Knee||%Ankle|%Toe",
             "%Collar|%Shoulder||%Elbow|%Wrist",
             ""},
    [HUMANIK] = {{"Handyman_Left", "Handyman_Right"},
                 "Handyman_Reference|Handyman_Hips|Handyman_Spine|Handyman_Spine1||Handyman_Neck|"
                 "Handyman_Head",
                 "|%UpLeg|%UpLegRoll|%Leg|%LegRoll|%Foot|%ToeBase",
                 "%Shoulder|%Arm|%ArmRoll|%ForeArm|%Hand",
                 ""},
    [BIPED] = {{"Bip01 L", "Bip01 R"},
               "Bip01|Bip01 Pelvis|Bip01 Spine|Bip01 Spine1|Bip01 Spine2|Bip01 Neck|Bip01 Head",
               "|% Thigh||% Calf||% Foot|% Toe0",
               "% Clavicle|% UpperArm||% Forearm|% Hand",
               "% Finger0#|% Finger1#|% Finger2#|% Finger3#|% Finger4#"},
    [UNREAL] = {{"l", "r"},
                "root|pelvis|spine_01|spine_02|spine_03|neck_01|head",
                "|thigh_%||calf_%||foot_%|ball_%",
                "clavicle_%|upperarm_%||lowerarm_%|hand_%",
                "thumb_0#_%|index_0#_%|middle_0#_%|ring_0#_%|pinky_0#_%"},
    [RIGIFY] =
        {{"L", "R"},
         "root|DEF-spine|DEF-spine.001|DEF-spine.002|DEF-spine.003|DEF-spine.004|DEF-spine.006",
         "|DEF-thigh.%|DEF-thigh.%.001|DEF-shin.%|DEF-shin.%.001|DEF-foot.%|DEF-toe.%",
         "DEF-shoulder.%|DEF-upper_arm.%|DEF-upper_arm.%.001|DEF-forearm.%|DEF-hand.%",
         "DEF-thumb.0#.%|DEF-f_index.0#.%|DEF-f_middle.0#.%|DEF-f_ring.0#.%|DEF-f_pinky.0#.%"},
    [DAZ] = {{"l", "r"},
             "|hip|abdomen|chest||neck|head",
             "%Buttock|%ThighBend|%ThighTwist|%Shin||%Foot|%Toe",
             "%Collar|%ShldrBend|%ShldrTwist|%ForearmBend|%Hand",
             "%Thumb#|%Index#|%Mid#|%Ring#|%Pinky#"},
    [SMPL] = {{"L", "R"},
              "|Pelvis|Spine1|Spine2|Spine3|Neck|Head",
              "|%_Hip||%_Knee||%_Ankle|%_Foot",
              "%_Collar|%_Shoulder||%_Elbow|%_Wrist",
              ""},
    [VRM] = {{"J_Bip_L", "J_Bip_R"},
             "Root|J_Bip_C_Hips|J_Bip_C_Spine|J_Bip_C_Chest|J_Bip_C_UpperChest|J_Bip_C_Neck|J_Bip_"
             "C_Head",
             "|%_UpperLeg||%_LowerLeg||%_Foot|%_ToeBase",
             "%_Shoulder|%_UpperArm||%_LowerArm|%_Hand",
             "%_Thumb#|%_Index#|%_Middle#|%_Ring#|%_Little#"},
    [KINECT] = {{"LEFT", "RIGHT"},
                "|SPINE_BASE|SPINE_MID|SPINE_SHOULDER||NECK|HEAD",
                "|HIP_%||KNEE_%||ANKLE_%|FOOT_%",
                "|SHOULDER_%||ELBOW_%|WRIST_%",
                ""},
    [NAMELESS] =
        {{"", ""}, "j@|j@|j@|j@|j@|j@|j@", "j@|j@|j@|j@||j@|j@", "j@|j@||j@|j@", "j@|j@|j@|j@|j@"},
    [TOELESS] = {{"l", "r"},
                 "|hip|abdomen|chest||neck|head",
                 "|%thigh||%shin||%foot|",
                 "%collar|%shldr||%forearm|%hand",
                 ""},
    [LEGLESS] = {{"Left", "Right"},
                 "|Hips|Spine|Chest||Neck|Head",
                 "",
                 "%Shoulder|%Arm||%ForeArm|%Hand",
                 ""},
};

/* Where a joint is in the T-pose, for the left side: x forward, y to the left, z up. */
typedef struct slot {
    int bone;
    sn_vec3 at;
} slot;

static const slot TRUNK[] = {{HELPER, {0, 0, 0}},
                             {SN_HUMAN_HIPS, {0, 0, 0.98}},
                             {SN_HUMAN_SPINE, {0, 0, 1.08}},
                             {SN_HUMAN_CHEST, {0, 0, 1.2}},
                             {SN_HUMAN_UPPER_CHEST, {0, 0, 1.32}},
                             {SN_HUMAN_NECK, {0, 0, 1.48}},
                             {SN_HUMAN_HEAD, {0, 0, 1.58}},
                             {HELPER, {0, 0, 1.76}}};
static const slot LEG[] = {{HELPER, {0, 0, 0.98}},
                           {SN_HUMAN_UPPER_LEG, {0, 0.09, 0.93}},
                           {HELPER, {0, 0.09, 0.72}},
                           {SN_HUMAN_LOWER_LEG, {0, 0.09, 0.5}},
                           {HELPER, {0, 0.09, 0.3}},
                           {SN_HUMAN_FOOT, {0, 0.09, 0.08}},
                           {SN_HUMAN_TOES, {0.13, 0.09, 0.02}},
                           {HELPER, {0.19, 0.09, 0.02}}};
static const slot ARM[] = {{SN_HUMAN_SHOULDER, {0, 0.04, 1.43}},
                           {SN_HUMAN_UPPER_ARM, {0, 0.18, 1.43}},
                           {HELPER, {0, 0.32, 1.43}},
                           {SN_HUMAN_LOWER_ARM, {0, 0.46, 1.43}},
                           {SN_HUMAN_HAND, {0, 0.71, 1.43}},
                           {HELPER, {0, 0.8, 1.43}}};

typedef struct builder {
    walker how;
    sn_capture *clip;
    sn_vec3 places[MOST_JOINTS];
} builder;

static sn_humanoid made;

walker walker_defaults(void)
{
    return (walker){
        .unit = 0.01, .rate = 60, .seconds = 4, .speed = 1, .path_scale = 1, .hip_height = 0.84};
}

int walker_joint(int bone)
{
    return made.joints[bone];
}

static sn_vec3 in_file(const walker *how, sn_vec3 world)
{
    return sn_scale3(sn_quat_apply(sn_quat_invert(sn_up_rotation(how->up)), world), 1 / how->unit);
}

static sn_phrase name_in(const builder *self, const char *names, int index, int side, int number)
{
    for (; index > 0 && names; index--) {
        names = strchr(names, '|') ? strchr(names, '|') + 1 : NULL;
    }
    sn_phrase name = {{0}};
    for (; names && *names && *names != '|'; names++) {
        if (*names == '%') {
            name = sn_phrase_of("%s%s", name.text, DIALECTS[self->how.dialect].sides[side]);
        } else if (*names == '#' || *names == '@') {
            name =
                sn_phrase_of("%s%d", name.text, *names == '#' ? number : self->clip->joint_count);
        } else {
            name = sn_phrase_of("%s%c", name.text, *names);
        }
    }
    return name;
}

static void choose_channels(const builder *self, sn_capture_joint *joint, int index, bool moves)
{
    static const int ORDERS[][3] = {{2, 0, 1}, {0, 1, 2}, {0, 2, 1},
                                    {1, 0, 2}, {1, 2, 0}, {2, 1, 0}};
    const bool is_mixed = self->how.mixed_channels;
    for (int axis = 0; axis < 3 && (moves || (is_mixed && index % 4 == 0)); axis++) {
        joint->channels[joint->channel_count++] = (sn_joint_channel)axis;
    }
    for (int i = 0; i < 3; i++) {
        joint->channels[joint->channel_count++] =
            SN_X_ROTATION + ORDERS[is_mixed ? index % 6 : 0][i];
    }
}

/* An End Site if it has no name. */
static int add_joint(builder *self, const char *name, int parent, slot place, int side)
{
    const int index = self->clip->joint_count++;
    sn_capture_joint *joint = &self->clip->joints[index];
    place.at.y *= side == SN_BODY_LEFT ? 1 : -1;
    self->places[index] = place.at;
    *joint = (sn_capture_joint){
        .name = name ? sn_copy_text(cx, name)
                     : sn_format(cx, "%s/end", self->clip->joints[parent].name),
        .parent = parent,
        .is_end = !name,
        .offset =
            in_file(&self->how, parent < 0 ? place.at : sn_sub3(place.at, self->places[parent]))};
    if (name) {
        choose_channels(self, joint, index, parent < 0 || place.bone == SN_HUMAN_HIPS);
    }
    if (name && place.bone != HELPER) {
        made.joints[place.bone >= SN_HUMAN_EYE ? sn_human_sided(place.bone, side) : place.bone] =
            index;
    }
    return index;
}

/* Returns the last joint. */
static int add_chain(builder *self, const char *names, const slot *slots, int first, int end,
                     int parent, int side)
{
    for (int i = first; i < end; i++) {
        const sn_phrase name = name_in(self, names, i, side, 0);
        parent = name.text[0] ? add_joint(self, name.text, parent, slots[i], side) : parent;
    }
    return parent;
}

static void add_finger(builder *self, int joint, int finger, int side)
{
    for (int bone = 0; bone <= SN_FINGER_BONES; bone++) {
        const sn_vec3 thumb = {0.03 + 0.02 * bone, 0.73 + 0.025 * bone, 1.42};
        const sn_vec3 other = {0.05 - 0.02 * finger, 0.8 + 0.03 * bone, 1.43};
        const sn_phrase name =
            name_in(self, DIALECTS[self->how.dialect].fingers, finger, side, bone + 1);
        const slot place = {sn_human_finger(SN_BODY_LEFT, finger, bone),
                            finger == 0 ? thumb : other};
        joint = add_joint(self, bone < SN_FINGER_BONES ? name.text : NULL, joint, place, side);
    }
}

/* The right side comes first, so that order says nothing of sides. A Biped's thighs hang from its
 * spine, and its collar bones from its neck. */
static void add_skeleton(builder *self)
{
    const dialect *names = &DIALECTS[self->how.dialect];
    const int shift = self->how.dialect == BIPED;
    const int hips = add_chain(self, names->trunk, TRUNK, 0, 2 + shift, -1, 0);
    for (int side = 1; side >= 0 && *names->leg; side--) {
        const int tip = add_chain(self, names->leg, LEG, 0, SN_COUNT(LEG) - 1, hips, side);
        add_joint(self, NULL, tip, LEG[SN_COUNT(LEG) - 1], side);
    }
    const int chest = add_chain(self, names->trunk, TRUNK, 2 + shift, 5 + shift, hips, 0);
    for (int side = 1; side >= 0; side--) {
        const int hand = add_chain(self, names->arm, ARM, 0, SN_COUNT(ARM) - 1, chest, side);
        for (int finger = SN_FINGER_COUNT - 1; finger >= 0 && *names->fingers; finger--) {
            add_finger(self, hand, finger, side);
        }
        if (!*names->fingers) {
            add_joint(self, NULL, hand, ARM[SN_COUNT(ARM) - 1], side);
        }
    }
    const int head = add_chain(self, names->trunk, TRUNK, 5 + shift, SN_COUNT(TRUNK) - 1, chest, 0);
    add_joint(self, NULL, head, TRUNK[SN_COUNT(TRUNK) - 1], 0);
}

static sn_vec3 path_at(const walker *how, double time)
{
    const double turned = sn_radians(how->turn) * time;
    const double radius = how->speed / sn_radians(how->turn);
    return how->turn == 0
               ? (sn_vec3){how->speed * time, 0, how->climb * time}
               : (sn_vec3){radius * sin(turned), radius * (1 - cos(turned)), how->climb * time};
}

static sn_vec3 footprint(const walker *how, double middle, int side, double share)
{
    const sn_vec3 aside = {how->slide * (share - 0.5), side == SN_BODY_LEFT ? 0.09 : -0.09,
                           ANKLE_HEIGHT};
    return sn_add3(path_at(how, middle), sn_quat_apply(sn_quat_yaw(how->turn * middle), aside));
}

/* Also gives the time at which the path had the foot's heading. */
static sn_vec3 ankle_at(const walker *how, double time, int side, double *facing)
{
    const double cycles = how->speed == 0 ? 0 : time + 0.5 * side;
    const double phase = cycles - floor(cycles);
    const double middle = floor(cycles) - 0.5 * side + STANCE / 2;
    const double swung = sn_max(phase - STANCE, 0) / (1 - STANCE);
    const double eased = swung * swung * (3 - 2 * swung);
    *facing = middle + eased;
    sn_vec3 ankle = sn_lerp3(footprint(how, middle, side, sn_min(phase / STANCE, 1)),
                             footprint(how, middle + 1, side, 0), eased);
    ankle.z += LIFT * pow(sin(SN_PI * swung), 2);
    ankle.z -= side == SN_BODY_LEFT && fabs(time - 1.3) < 0.15
                   ? how->sink * pow(cos(SN_PI * (time - 1.3) / 0.3), 2)
                   : 0;
    return ankle;
}

/* `rotation` is in the world's axes. */
static void set_bone(const builder *self, int frame, int bone, sn_quat rotation)
{
    const sn_quat up = sn_up_rotation(self->how.up);
    sn_capture_set_rotation(self->clip, frame, made.joints[bone],
                            sn_quat_compose(sn_quat_invert(up), sn_quat_compose(rotation, up)));
}

static void pose_leg(const builder *self, int frame, double time, int side, sn_vec3 hips)
{
    const walker *how = &self->how;
    const sn_two_bone bones = {THIGH, SHIN};
    double facing = 0;
    const sn_vec3 ankle = sn_sub3(ankle_at(how, time, side, &facing), hips);
    const sn_vec3 hip = {0, side == SN_BODY_LEFT ? 0.09 : -0.09, -0.05};
    const sn_vec3 reach = sn_sub3(sn_quat_apply(sn_quat_yaw(-how->turn * time), ankle), hip);
    const double flexion = sn_two_bone_flexion(bones, sn_length3(reach), 0);
    const sn_quat thigh =
        sn_quat_compose(sn_quat_between((sn_vec3){0, 0, -1}, reach),
                        sn_quat_about(sn_axis3(1), -sn_two_bone_lead(bones, flexion)));
    const sn_quat knee = sn_quat_about(sn_axis3(1), flexion);
    set_bone(self, frame, sn_human_sided(SN_HUMAN_UPPER_LEG, side), thigh);
    set_bone(self, frame, sn_human_sided(SN_HUMAN_LOWER_LEG, side), knee);
    set_bone(self, frame, sn_human_sided(SN_HUMAN_FOOT, side),
             sn_quat_compose(sn_quat_invert(sn_quat_compose(thigh, knee)),
                             sn_quat_yaw(how->turn * (facing - time))));
}

static void pose_frame(const builder *self, int frame, double time)
{
    const walker *how = &self->how;
    sn_vec3 hips = path_at(how, time);
    hips.z += how->hip_height + 0.05 - 0.01 * cos(4 * SN_PI * (time - 0.05));
    const sn_vec3 scaled = sn_at_height(sn_scale(sn_horizontal(hips), how->path_scale), hips.z);
    sn_capture_set_position(self->clip, frame, made.joints[SN_HUMAN_HIPS], in_file(how, scaled));
    set_bone(self, frame, SN_HUMAN_HIPS, sn_quat_yaw(how->turn * time));
    set_bone(self, frame, SN_HUMAN_CHEST,
             sn_quat_about(sn_axis3(1), random_between(-how->shake, how->shake)));
    for (int side = 0; side < 2; side++) {
        const double sign = side == SN_BODY_LEFT ? 1 : -1;
        const sn_quat swing = sn_quat_about(sn_axis3(1), 20 * sign * cos(2 * SN_PI * time));
        set_bone(self, frame, sn_human_sided(SN_HUMAN_UPPER_ARM, side),
                 sn_quat_compose(swing, sn_quat_about(sn_axis3(0), -80 * sign)));
        set_bone(self, frame, sn_human_sided(SN_HUMAN_LOWER_ARM, side), sn_quat_yaw(-25 * sign));
        if (how->dialect != LEGLESS) {
            pose_leg(self, frame, time, side, hips);
        }
    }
}

sn_capture *walker_clip(walker how)
{
    builder self = {.how = how, .clip = SN_NEW(cx, sn_capture, 1)};
    sn_capture *clip = self.clip;
    *clip = (sn_capture){.file = "walker.bvh",
                         .joints = SN_NEW(cx, sn_capture_joint, MOST_JOINTS),
                         .frame_count = how.lead_in + (int)rint(how.seconds * how.rate),
                         .frame_time = 1 / how.rate};
    memset(&made, 0xFF, sizeof made);
    add_skeleton(&self);
    sn_capture_lay_out(clip);
    clip->values = SN_NEW(cx, double, clip->frame_count * clip->column_count);
    for (int frame = 0; frame < clip->frame_count; frame++) {
        for (int joint = 0; joint < clip->joint_count; joint++) {
            sn_capture_set_position(clip, frame, joint, clip->joints[joint].offset);
        }
        if (frame >= how.lead_in) {
            pose_frame(&self, frame, (frame - how.lead_in) / how.rate);
        }
    }
    return clip;
}

sn_performer *performer_of(const sn_capture *clip)
{
    const sn_performer_options options = sn_performer_options_defaults();
    sn_performer *performer = sn_performer_detect(cx, clip, &options);
    assert_no_error();
    return performer;
}

sn_performer *walker_performer(walker how)
{
    return performer_of(walker_clip(how));
}

void walker_write(const char *path, walker how)
{
    FILE *stream = fopen(path, "w");
    assert_non_null(stream);
    sn_bvh_write(stream, walker_clip(how));
    assert_int_equal(fclose(stream), 0);
}

void walker_twitch(sn_capture *clip, int bone, int first, int last, double degrees)
{
    for (int frame = first; frame <= last; frame++) {
        const sn_quat old = sn_capture_rotation(clip, frame, made.joints[bone]);
        sn_capture_set_rotation(clip, frame, made.joints[bone],
                                sn_quat_compose(sn_quat_about(sn_axis3(0), degrees), old));
    }
}

double check_gate(const sn_report *report, const char *name, bool passed, const char *file,
                  int line)
{
    const sn_gate *gate = sn_report_find(report, name);
    if (gate && gate->passed == passed) {
        return gate->value;
    }
    print_error("gate %s: %s, at %g\n", name, gate ? "wrong verdict" : "missing",
                gate ? gate->value : NAN);
    _fail(file, line);
    return NAN;
}

void check_all_passed(const sn_report *report, const char *file, int line)
{
    for (int i = 0; i < report->gate_count; i++) {
        check_gate(report, report->gates[i].name, true, file, line);
    }
}

double figure_at(const sn_report *report, const char *path)
{
    const sn_figure *figure = report->measured;
    char *rest = sn_copy_text(cx, path);
    for (const char *name; (name = strsep(&rest, "."));) {
        figure = sn_figure_find(figure, name);
    }
    assert_non_null(figure);
    return figure ? figure->number : NAN;
}

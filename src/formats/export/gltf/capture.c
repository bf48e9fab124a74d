/* Captured clips as glTF. Importers make a skeleton only of joints that move a mesh, so it carries
 * a stick figure. */
#include <string.h>

#include "formats/export/gltf/gltf.h"
#include "formats/export/gltf/replay.h"
#include "geometry/thinning.h"

static const double thinning_share = 0.8;
static const double stick_width = 0.012; /* of the figure's height */

typedef struct builder {
    sn_gltf gltf;
    const sn_capture_set *set;
    const sn_capture *skeleton;
    sn_quat to_gltf; /* from the file's axes */
    int first;       /* the index of the skeleton's first joint, after any root of ours */
    sn_vec3 *rest;   /* per joint, in the world */
    double height;
    double *reaches;  /* per joint: the longest chain below it */
    double tolerance; /* metres, for each channel */
} builder;

static sn_vec3 place_in_gltf(const builder *self, sn_vec3 place)
{
    return sn_scale3(sn_quat_apply(self->to_gltf, place), self->set->space.unit);
}

static bool check_skeletons(sn_context *cx, const sn_capture_set *set)
{
    const sn_capture *first = set->clips[0].capture;
    for (int i = 1; i < set->count; i++) {
        const sn_capture *other = set->clips[i].capture;
        bool is_same = other->joint_count == first->joint_count;
        for (int k = 0; k < first->joint_count && is_same; k++) {
            is_same = strcmp(other->joints[k].name, first->joints[k].name) == 0 &&
                      other->joints[k].parent == first->joints[k].parent;
        }
        if (!is_same) {
            return sn_fail(cx, other->file, NULL,
                           "its joints are not those of %s; export it to a file of its own",
                           first->file);
        }
    }
    return true;
}

static int human_bone_of(const sn_humanoid *humanoid, int joint)
{
    for (int bone = 0; humanoid && bone < SN_HUMAN_BONE_COUNT; bone++) {
        if (humanoid->joints[bone] == joint) {
            return bone;
        }
    }
    return -1;
}

/* An unmapped joint gives way if its own name is that of a humanoid bone. */
static const char *name_joint(const builder *self, int index)
{
    const sn_capture_joint *joint = &self->skeleton->joints[index];
    const int bone = human_bone_of(self->set->humanoid, index);
    if (bone >= 0) {
        return sn_human_name(bone);
    }
    const char *name = joint->name;
    if (joint->is_end) {
        name = sn_format(self->gltf.cx, "%s-end",
                         self->gltf.joints.items[self->first + joint->parent].name);
    } else if (self->set->humanoid && sn_human_find(name) >= 0) {
        name = sn_format(self->gltf.cx, "%s-joint", name);
    }
    return sn_gltf_unused_name(&self->gltf, name, "joint");
}

static bool add_joints(builder *self)
{
    sn_context *cx = self->gltf.cx;
    const sn_capture *skeleton = self->skeleton;
    for (int i = 1; i < skeleton->joint_count; i++) {
        self->first |= skeleton->joints[i].parent < 0;
    }
    if (self->first > 0 && !SN_PUSH(cx, &self->gltf.joints, sn_gltf_joint_at("skeleton", -1))) {
        return false;
    }
    for (int i = 0; i < skeleton->joint_count && !sn_failed(cx); i++) {
        const sn_capture_joint *own = &skeleton->joints[i];
        sn_gltf_joint joint = sn_gltf_joint_at(name_joint(self, i), self->first + own->parent);
        joint.source = own->name;
        joint.translation = place_in_gltf(self, own->offset);
        self->rest[i] = own->parent < 0 ? joint.translation
                                        : sn_add3(self->rest[own->parent], joint.translation);
        joint.unbind[12] = -self->rest[i].x;
        joint.unbind[13] = -self->rest[i].y;
        joint.unbind[14] = -self->rest[i].z;
        (void)SN_PUSH(cx, &self->gltf.joints, joint);
    }
    return !sn_failed(cx);
}

/* Not every rest pose stands upright, so the height is the longest side of the first frame's box.
 */
static bool measure(builder *self, double tolerance)
{
    SN_SCRATCH(scratch, self->gltf.cx);
    const sn_capture *skeleton = self->skeleton;
    sn_vec3 *points = SN_NEW(&scratch, sn_vec3, skeleton->joint_count);
    sn_quat *rotations = SN_NEW(&scratch, sn_quat, skeleton->joint_count);
    int *depths = SN_NEW(&scratch, int, skeleton->joint_count);
    if (!points || !rotations || !depths) {
        return false;
    }
    sn_capture_pose(skeleton, self->set->space, 0, points, rotations);
    sn_box plan = SN_EMPTY_BOX;
    sn_box side = SN_EMPTY_BOX;
    int deepest = 0;
    for (int i = skeleton->joint_count - 1; i >= 0; i--) {
        const int parent = skeleton->joints[i].parent;
        plan = sn_box_with(plan, sn_horizontal(points[i]));
        side = sn_box_with(side, (sn_vec2){0, points[i].z});
        depths[i] += 1 + (parent < 0 || skeleton->joints[i].channel_count > 3);
        deepest = depths[i] > deepest ? depths[i] : deepest;
        if (parent >= 0) {
            const double reach = self->reaches[i] + sn_distance3(points[i], points[parent]);
            self->reaches[parent] = sn_max(self->reaches[parent], reach);
            depths[parent] = depths[i] > depths[parent] ? depths[i] : depths[parent];
        }
    }
    self->height = sn_max(sn_box_size(side).y, sn_max(sn_box_size(plan).x, sn_box_size(plan).y));
    self->tolerance = thinning_share * tolerance * self->height / deepest;
    return self->height > 0 ||
           sn_fail(self->gltf.cx, skeleton->file, NULL,
                   "all its joints lie on one point; give the skeleton its offsets");
}

typedef SN_LIST(float) float_list;

typedef struct sticks {
    float_list positions, joints, weights, indices;
} sticks;

static void append(sn_context *cx, float_list *list, const double *values, int count)
{
    for (int i = 0; i < count; i++) {
        (void)SN_PUSH(cx, list, (float)values[i]);
    }
}

/* An octahedron with its waist near the joint that moves it. */
static void add_stick(const builder *self, int joint, sn_vec3 from, sn_vec3 to, sticks *all)
{
    sn_context *cx = self->gltf.cx;
    const double width = sn_min(stick_width * self->height, sn_distance3(from, to) / 6);
    const sn_quat turn = sn_quat_between(sn_axis3(2), sn_sub3(to, from));
    const int first = all->positions.count / 3;
    sn_vec3 corners[6] = {[4] = from, [5] = to};
    for (int i = 0; i < 4; i++) {
        const sn_vec3 out = sn_at_height(sn_scale(sn_direction(90 * i), width), 0);
        corners[i] = sn_add3(sn_lerp3(from, to, 0.2), sn_quat_apply(turn, out));
        const int own = first + i;
        const int next = first + (i + 1) % 4;
        append(cx, &all->indices, (const double[]){own, next, first + 5, next, own, first + 4}, 6);
    }
    for (int i = 0; i < SN_COUNT(corners); i++) {
        append(cx, &all->positions, (const double[]){corners[i].x, corners[i].y, corners[i].z}, 3);
        append(cx, &all->joints, (const double[]){self->first + joint, 0, 0, 0}, 4);
        append(cx, &all->weights, (const double[]){1, 0, 0, 0}, 4);
    }
}

static bool add_figure(builder *self)
{
    sn_gltf *gltf = &self->gltf;
    sticks all = {0};
    for (int i = 0; i < self->skeleton->joint_count; i++) {
        const int parent = self->skeleton->joints[i].parent;
        if (parent >= 0 && sn_distance3(self->rest[parent], self->rest[i]) > 0) {
            add_stick(self, parent, self->rest[parent], self->rest[i], &all);
        }
    }
    if (all.positions.count == 0) {
        add_stick(self, 0, self->rest[0],
                  sn_add3(self->rest[0], (sn_vec3){0, self->height / 10, 0}), &all);
    }
    const int count = all.positions.count / 3;
    sn_gltf_mesh mesh = {
        .name = sn_gltf_unused_name(gltf, "figure", "mesh"), .uvs = -1, .page = -1};
    mesh.positions = sn_gltf_store(gltf, SN_GLTF_POSITIONS, all.positions.items, count);
    mesh.joints = sn_gltf_store(gltf, SN_GLTF_JOINTS, all.joints.items, count);
    mesh.weights = sn_gltf_store(gltf, SN_GLTF_WEIGHTS, all.weights.items, count);
    mesh.indices = sn_gltf_store(gltf, SN_GLTF_INDICES, all.indices.items, all.indices.count);
    return SN_PUSH(gltf->cx, &gltf->meshes, mesh) && !sn_failed(gltf->cx);
}

static void add_channel(builder *self, const sn_capture *clip, const sn_thinning *job,
                        sn_gltf_channel channel)
{
    SN_SCRATCH(scratch, self->gltf.cx);
    sn_gltf *gltf = &self->gltf;
    sn_gltf_animation *animation = &gltf->animations.items[gltf->animations.count - 1];
    int *kept = SN_NEW(&scratch, int, job->count);
    if (!kept) {
        return;
    }
    int count = sn_thin(job, kept);
    if (animation->channels.count == 0 && count == 1 && job->count > 1) {
        kept[count++] = job->count - 1; /* players take the duration from the last key */
    }
    float_list times = {0};
    float_list values = {0};
    for (int i = 0; i < count; i++) {
        append(&scratch, &times, (const double[]){kept[i] * clip->frame_time}, 1);
        append(&scratch, &values, job->values + kept[i] * job->width, job->width);
    }
    const sn_gltf_use use = job->width == 4 ? SN_GLTF_ROTATIONS : SN_GLTF_VECTORS;
    channel.times = sn_gltf_store(gltf, SN_GLTF_TIMES, times.items, count);
    channel.values = sn_gltf_store(gltf, use, values.items, count);
    (void)SN_PUSH(gltf->cx, &animation->channels, channel);
}

static void key_rotation(builder *self, const sn_capture *clip, int joint, sn_quat *turns)
{
    sn_quat before = SN_NO_ROTATION;
    for (int frame = 0; frame < clip->frame_count; frame++) {
        const sn_quat own = sn_capture_rotation(clip, frame, joint);
        const sn_vec3 axis = sn_quat_apply(self->to_gltf, (sn_vec3){own.x, own.y, own.z});
        const double agreement =
            sn_dot3(axis, (sn_vec3){before.x, before.y, before.z}) + own.w * before.w;
        const double sign = agreement < 0 ? -1 : 1;
        before = turns[frame] =
            (sn_quat){sign * axis.x, sign * axis.y, sign * axis.z, sign * own.w};
    }
    /* A quaternion changes by half the angle. */
    const double cost = 2 * sn_max(self->reaches[joint], self->height / 10);
    const sn_thinning job = {clip->frame_count, 4, (const double *)turns,
                             (const double[]){cost, cost, cost, cost},
                             .tolerance = self->tolerance};
    add_channel(self, clip, &job, (sn_gltf_channel){self->first + joint, .path = SN_GLTF_ROTATION});
}

static void key_position(builder *self, const sn_capture *clip, int joint, sn_vec3 *places)
{
    const sn_vec3 rest = self->gltf.joints.items[self->first + joint].translation;
    bool moves = self->set->count > 1; /* another clip may move it, or have other offsets */
    for (int frame = 0; frame < clip->frame_count; frame++) {
        places[frame] = place_in_gltf(self, sn_capture_position(clip, frame, joint));
        moves |= sn_distance3(places[frame], rest) > self->tolerance / 100;
    }
    const sn_thinning job = {clip->frame_count, 3, (const double *)places,
                             .tolerance = self->tolerance};
    if (moves) {
        add_channel(self, clip, &job,
                    (sn_gltf_channel){self->first + joint, .path = SN_GLTF_TRANSLATION});
    }
}

static void add_animation(builder *self, sn_named_capture named)
{
    SN_SCRATCH(scratch, self->gltf.cx);
    const sn_capture *clip = named.capture;
    sn_quat *turns = SN_NEW(&scratch, sn_quat, clip->frame_count);
    sn_vec3 *places = SN_NEW(&scratch, sn_vec3, clip->frame_count);
    const sn_gltf_animation made = {.name = named.name, .rate = 1 / clip->frame_time};
    if (!turns || !places || !SN_PUSH(self->gltf.cx, &self->gltf.animations, made)) {
        return;
    }
    for (int joint = 0; joint < clip->joint_count; joint++) {
        if (!clip->joints[joint].is_end) {
            key_rotation(self, clip, joint, turns);
        }
        key_position(self, clip, joint, places);
    }
}

static bool verify(const builder *self, sn_export_file file, const sn_export_options *options)
{
    SN_SCRATCH(scratch, self->gltf.cx);
    const int joint_count = self->skeleton->joint_count;
    sn_gltf_player *player = sn_gltf_player_open(&scratch, file);
    sn_vec3 *points = SN_NEW(&scratch, sn_vec3, joint_count);
    sn_quat *rotations = SN_NEW(&scratch, sn_quat, joint_count);
    if (!player || !points || !rotations) {
        return false;
    }
    sn_gate worst = {0};
    for (int i = 0; i < self->set->count; i++) {
        const sn_capture *clip = self->set->clips[i].capture;
        for (int frame = 0; frame < clip->frame_count; frame++) {
            const sn_frame3 *world = sn_gltf_player_seek(player, i, frame * clip->frame_time);
            sn_capture_pose(clip, self->set->space, frame, points, rotations);
            for (int joint = 0; joint < joint_count; joint++) {
                const sn_vec3 read =
                    sn_quat_apply(sn_up_rotation(SN_UP_Y), world[self->first + joint].origin);
                const double miss = 100 * sn_distance3(read, points[joint]) / self->height;
                if (!worst.name || isnan(miss) || miss > worst.value) {
                    worst = sn_gate_at_most("joint_error", miss, 100 * options->tolerance);
                    worst.bone = clip->joints[joint].name;
                    worst.frame = frame;
                    worst.detail = self->set->clips[i].name;
                }
            }
        }
    }
    worst.fix = "the format holds 32-bit numbers; shorten the clip, or raise --tolerance";
    sn_report_add(options->verify, &worst);
    return true;
}

static void describe(const builder *self, sn_figure *figures)
{
    sn_figure_number(figures, "height", self->height);
    sn_figure_number(figures, "unit_m", self->set->space.unit);
    sn_figure_text(figures, "up", sn_up_name(self->set->space.up));
    for (int bone = 0; self->set->humanoid && bone < SN_HUMAN_BONE_COUNT; bone++) {
        const int joint = self->set->humanoid->joints[bone];
        if (joint >= 0) {
            sn_figure_text(sn_figure_group(figures, "humanoid"), sn_human_name(bone),
                           self->skeleton->joints[joint].name);
        }
    }
}

sn_export sn_export_capture(sn_context *cx, const sn_capture_set *set,
                            const sn_export_options *options)
{
    const sn_capture *skeleton = set->clips[0].capture;
    builder self = {
        .gltf = {.cx = cx, .name = options->name, .unit = set->space.unit},
        .set = set,
        .skeleton = skeleton,
        .to_gltf =
            sn_quat_compose(sn_quat_invert(sn_up_rotation(SN_UP_Y)), sn_up_rotation(set->space.up)),
        .rest = SN_NEW(cx, sn_vec3, skeleton->joint_count),
        .reaches = SN_NEW(cx, double, skeleton->joint_count),
    };
    if (!self.rest || !self.reaches || !check_skeletons(cx, set) || !add_joints(&self) ||
        !measure(&self, options->tolerance) || !add_figure(&self)) {
        return (sn_export){0};
    }
    for (int i = 0; i < set->count; i++) {
        add_animation(&self, set->clips[i]);
    }
    if (options->figures) {
        describe(&self, options->figures);
    }
    const sn_export made = sn_gltf_encode(&self.gltf);
    const bool is_sound =
        made.file_count > 0 && (!options->verify || verify(&self, made.files[0], options));
    return is_sound ? made : (sn_export){0};
}

/* Posing and editing captured motion. */
#include "sinew/capture.h"

#include "base/memory.h"

/* Edited channels keep six decimals. */
static const double EDIT_STEPS = 1e6;

static void lay_out_joint(sn_capture_joint *joint, int first_column)
{
    bool turns[3] = {false};
    int rotations = 0;
    for (int axis = 0; axis < 3; axis++) {
        joint->position_columns[axis] = joint->rotation_columns[axis] = -1;
    }
    for (int i = 0; i < joint->channel_count; i++) {
        const int axis = (int)joint->channels[i] % 3;
        if (joint->channels[i] <= SN_Z_POSITION) {
            joint->position_columns[axis] = first_column + i;
        } else if (joint->channels[i] <= SN_Z_ROTATION) {
            turns[axis] = true;
            joint->rotation_axes[rotations] = axis;
            joint->rotation_columns[rotations++] = first_column + i;
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        if (!turns[axis]) {
            joint->rotation_axes[rotations++] = axis;
        }
    }
}

void sn_capture_lay_out(sn_capture *capture)
{
    capture->column_count = 0;
    for (int i = 0; i < capture->joint_count; i++) {
        lay_out_joint(&capture->joints[i], capture->column_count);
        capture->column_count += capture->joints[i].channel_count;
    }
}

sn_capture *sn_capture_cut(sn_context *cx, const sn_capture *capture, int first, int count)
{
    sn_capture cut = *capture;
    cut.frame_count = count;
    cut.values = SN_COPY(cx, double, sn_capture_row(capture, first),
                         (size_t)count *(size_t)capture->column_count);
    return cut.values ? SN_COPY(cx, sn_capture, &cut, 1) : NULL;
}

bool sn_capture_descends_from(const sn_capture *capture, int joint, int ancestor)
{
    while (joint > ancestor) {
        joint = capture->joints[joint].parent;
    }
    return joint >= 0 && joint == ancestor;
}

sn_quat sn_up_rotation(sn_up_axis up)
{
    static const sn_quat ROTATIONS[SN_UP_AXIS_COUNT] = {
        [SN_UP_Y] = {0.5, 0.5, 0.5, 0.5},    [SN_UP_Z] = {0, 0, 0, 1},
        [SN_UP_X] = {-0.5, -0.5, -0.5, 0.5}, [SN_UP_MINUS_Y] = {-0.5, -0.5, 0.5, 0.5},
        [SN_UP_MINUS_Z] = {1, 0, 0, 0},      [SN_UP_MINUS_X] = {0.5, 0.5, -0.5, 0.5},
    };
    return ROTATIONS[up];
}

const char *sn_up_name(sn_up_axis up)
{
    static const char *const NAMES[SN_UP_AXIS_COUNT] = {"y", "z", "x", "-y", "-z", "-x"};
    return NAMES[up];
}

static inline double coordinate(const double *row, int column, double offset, bool adds)
{
    if (column < 0) {
        return offset;
    }
    return adds ? offset + row[column] : row[column];
}

sn_vec3 sn_capture_position(const sn_capture *capture, int frame, int joint)
{
    const sn_vec3 offset = capture->joints[joint].offset;
    if (frame == SN_REST_FRAME) {
        return offset;
    }
    const int *columns = capture->joints[joint].position_columns;
    const double *row = sn_capture_row(capture, frame);
    return (sn_vec3){coordinate(row, columns[0], offset.x, capture->adds_offsets),
                     coordinate(row, columns[1], offset.y, capture->adds_offsets),
                     coordinate(row, columns[2], offset.z, capture->adds_offsets)};
}

static inline void read_angles(const sn_capture *capture, int frame, int joint, double degrees[3])
{
    const double *row = sn_capture_row(capture, frame);
    for (int i = 0; i < 3; i++) {
        const int column = capture->joints[joint].rotation_columns[i];
        degrees[i] = column < 0 ? 0 : row[column];
    }
}

sn_quat sn_capture_rotation(const sn_capture *capture, int frame, int joint)
{
    if (frame == SN_REST_FRAME || capture->joints[joint].rotation_columns[0] < 0) {
        return SN_NO_ROTATION;
    }
    double degrees[3];
    read_angles(capture, frame, joint, degrees);
    return sn_quat_from_euler(capture->joints[joint].rotation_axes, degrees);
}

/* A value that would not change by half a step keeps all its digits. */
static void write_columns(double *row, const int columns[3], const double values[3])
{
    for (int i = 0; i < 3; i++) {
        if (columns[i] >= 0 && fabs(values[i] - row[columns[i]]) * EDIT_STEPS >= 0.5) {
            row[columns[i]] = rint(values[i] * EDIT_STEPS) / EDIT_STEPS;
        }
    }
}

void sn_capture_set_position(sn_capture *capture, int frame, int joint, sn_vec3 position)
{
    const sn_capture_joint *edited = &capture->joints[joint];
    const sn_vec3 value = capture->adds_offsets ? sn_sub3(position, edited->offset) : position;
    const double values[3] = {value.x, value.y, value.z};
    write_columns(sn_capture_row(capture, frame), edited->position_columns, values);
}

void sn_capture_set_rotation(sn_capture *capture, int frame, int joint, sn_quat rotation)
{
    const sn_capture_joint *edited = &capture->joints[joint];
    double degrees[3];
    read_angles(capture, frame, joint, degrees);
    sn_quat_to_euler(rotation, edited->rotation_axes, degrees);
    write_columns(sn_capture_row(capture, frame), edited->rotation_columns, degrees);
}

void sn_capture_unwrap(sn_capture *capture, int joint, int first)
{
    const int *columns = capture->joints[joint].rotation_columns;
    for (int frame = first + 1; frame < capture->frame_count; frame++) {
        double before[3];
        double degrees[3];
        read_angles(capture, frame - 1, joint, before);
        read_angles(capture, frame, joint, degrees);
        if (columns[2] >= 0) {
            sn_euler_unwrap(degrees, before);
        } else {
            degrees[0] = before[0] + sn_wrap_degrees(degrees[0] - before[0]);
            degrees[1] = before[1] + sn_wrap_degrees(degrees[1] - before[1]);
        }
        write_columns(sn_capture_row(capture, frame), columns, degrees);
    }
}

void sn_capture_pose(const sn_capture *capture, sn_capture_space space, int frame, sn_vec3 *points,
                     sn_quat *rotations)
{
    const sn_quat upright = sn_up_rotation(space.up);
    for (int i = 0; i < capture->joint_count; i++) {
        rotations[i] = sn_capture_rotation(capture, frame, i);
    }
    for (int i = 0; i < capture->joint_count; i++) {
        const int parent = capture->joints[i].parent;
        const sn_quat above = parent < 0 ? upright : rotations[parent];
        const sn_vec3 local = sn_scale3(sn_capture_position(capture, frame, i), space.unit);
        const sn_vec3 step = sn_quat_apply(above, local);
        points[i] = parent < 0 ? step : sn_add3(points[parent], step);
        rotations[i] = sn_quat_compose(above, rotations[i]);
    }
}

sn_quat sn_capture_world_rotation(const sn_capture *capture, sn_capture_space space, int frame,
                                  int joint)
{
    sn_quat rotation = SN_NO_ROTATION;
    for (; joint >= 0; joint = capture->joints[joint].parent) {
        rotation = sn_quat_compose(sn_capture_rotation(capture, frame, joint), rotation);
    }
    return sn_quat_compose(sn_up_rotation(space.up), rotation);
}

sn_joint_paths sn_capture_paths(sn_context *cx, const sn_capture *capture, sn_capture_space space,
                                int first)
{
    SN_SCRATCH(scratch, cx);
    sn_joint_paths paths = {.frame_count = capture->frame_count - first,
                            .joint_count = capture->joint_count,
                            .rate = 1 / capture->frame_time};
    sn_quat *rotations = SN_NEW(&scratch, sn_quat, capture->joint_count);
    const size_t count = (size_t)paths.frame_count * (size_t)paths.joint_count;
    paths.points = rotations ? SN_NEW(cx, sn_vec3, count) : NULL;
    for (int i = 0; paths.points && i < paths.frame_count; i++) {
        sn_capture_pose(capture, space, first + i, sn_paths_frame(&paths, i), rotations);
    }
    return paths;
}

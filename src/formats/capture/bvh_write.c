#include "base/number.h"
#include "formats/capture/bvh.h"

static void write_number(FILE *stream, double value, char after)
{
    char text[SN_NUMBER_SIZE + 1];
    const int length = sn_print_number(text, value, SN_EXACT);
    text[length] = after;
    fwrite_unlocked(text, 1, (size_t)length + 1, stream);
}

static void start_line(FILE *stream, int depth, const char *text)
{
    for (int i = 0; i < depth; i++) {
        fputc('\t', stream);
    }
    fputs(text, stream);
}

static void open_joint(FILE *stream, const sn_capture_joint *joint, int depth)
{
    if (joint->is_end) {
        start_line(stream, depth, "End Site\n");
    } else {
        start_line(stream, depth, joint->parent < 0 ? "ROOT " : "JOINT ");
        fprintf(stream, "%s\n", joint->name);
    }
    start_line(stream, depth, "{\n");
    start_line(stream, depth + 1, "OFFSET ");
    write_number(stream, joint->offset.x, ' ');
    write_number(stream, joint->offset.y, ' ');
    write_number(stream, joint->offset.z, '\n');
    if (joint->is_end) {
        return;
    }
    start_line(stream, depth + 1, "CHANNELS ");
    fprintf(stream, "%d", joint->channel_count);
    for (int i = 0; i < joint->channel_count; i++) {
        fprintf(stream, " %s", SN_BVH_CHANNEL_NAMES[joint->channels[i]]);
    }
    fputc('\n', stream);
}

static void write_hierarchy(FILE *stream, const sn_capture *capture)
{
    int depth = 0;
    fputs("HIERARCHY\n", stream);
    for (int i = 0; i < capture->joint_count; i++) {
        open_joint(stream, &capture->joints[i], depth++);
        const int next_parent = i + 1 < capture->joint_count ? capture->joints[i + 1].parent : -1;
        for (int open = i; open > next_parent; open = capture->joints[open].parent) {
            start_line(stream, --depth, "}\n");
        }
    }
}

void sn_bvh_write(FILE *stream, const sn_capture *capture)
{
    write_hierarchy(stream, capture);
    fprintf(stream, "MOTION\nFrames: %d\nFrame Time: ", capture->frame_count);
    write_number(stream, capture->frame_time, '\n');
    for (int frame = 0; frame < capture->frame_count; frame++) {
        const double *row = sn_capture_row(capture, frame);
        for (int i = 0; i < capture->column_count; i++) {
            write_number(stream, row[i], i + 1 < capture->column_count ? ' ' : '\n');
        }
    }
}

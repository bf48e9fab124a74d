#include "paths.h"

#include "base/memory.h"
#include "base/number.h"
#include "geometry/contour.h"
#include "sinew/pose.h"

enum {
    DIGITS = 9 /* across the canvas */
};

typedef struct path_writer {
    FILE *stream;
    int decimals;
    const sn_pose *pose;
    bool line_begun;
} path_writer;

static void write_command(path_writer *self, char letter, const sn_vec2 *points, int count)
{
    fprintf(self->stream, "%s%c", self->line_begun ? " " : "", letter);
    self->line_begun = true;
    for (int i = 0; i < count; i++) {
        char x[SN_NUMBER_SIZE];
        char y[SN_NUMBER_SIZE];
        sn_print_number(x, points[i].x, self->decimals);
        sn_print_number(y, points[i].y, self->decimals);
        fprintf(self->stream, " %s %s", x, y);
    }
}

static void write_outline(path_writer *self, const sn_outline *outline)
{
    const sn_vertex *vertices = sn_outline_posed(outline, self->pose->points[0]);
    const int count = outline->posed_count;
    write_command(self, 'M', &vertices[0].point, 1);
    for (int i = 0; i < count - !outline->closed; i++) {
        const sn_cubic cubic = sn_segment_of(vertices, count, i);
        if (!sn_cubic_is_straight(cubic)) {
            write_command(self, 'C', &cubic.p[1], 3);
        } else if (i + 1 < count) {
            write_command(self, 'L', &cubic.p[3], 1);
        }
    }
    if (outline->closed) {
        write_command(self, 'Z', NULL, 0);
    }
}

static void write_node(path_writer *self, const sn_node *node)
{
    const sn_look *looks = self->pose->looks[0];
    if ((looks ? looks[node->index] : node->look).opacity == 0) {
        return;
    }
    for (int i = 0; i < node->outline_count; i++) {
        write_outline(self, &node->outlines[i]);
    }
    for (int i = 0; i < node->child_count; i++) {
        write_node(self, &node->children[i]);
    }
}

bool write_paths(sn_context *cx, FILE *stream, const sn_rig *rig)
{
    SN_SCRATCH(scratch, cx);
    sn_player *player = sn_player_create(&scratch, rig, &(sn_play_options){0});
    sn_pose *pose = sn_pose_create(&scratch, rig);
    if (!player || !pose) {
        return false;
    }
    const sn_clip *clip = sn_player_clip(player);
    const double magnitude = ceil(log10(sn_length(sn_box_size(rig->canvas))));
    path_writer self = {stream, (int)sn_clamp(DIGITS - magnitude, 3, 15), pose, false};
    for (int frame = 0; frame < clip->frame_count; frame++) {
        if (!sn_player_pose(cx, player, frame / clip->rate, pose)) {
            return false;
        }
        self.line_begun = false;
        write_node(&self, &rig->parts[0].drawing->root);
        fputc('\n', stream);
    }
    return true;
}

#include "weights-lint/sheet.h"

#include <string.h>

#include "base/file.h"
#include "base/integers.h"
#include "base/text.h"
#include "geometry/box.h"
#include "sinew/formats.h"
#include "sinew/render.h"
#include "weights/sweep.h"

enum {
    COLUMNS = 7,
    CELL_SIZE = 240, /* pixels */
    MOST_ROWS = 60
};

static const double padding = 0.04; /* of a cell */

/* One part, as the only one of its rig. It points into itself. */
typedef struct solo {
    sn_rig rig;
    int order;
    sn_actor actor;
    sn_trace trace;
    sn_frame *frame;
    sn_rehearsal *rehearsal;
} solo;

typedef struct row {
    const sn_part *part;
    int bone;
} row;

static bool stage_solo(sn_context *cx, const sn_rig *rig, const sn_part *part, solo *self)
{
    *self = (solo){.rig = *rig, .rehearsal = sn_rehearsal_create(cx, rig, part)};
    self->rig.parts = SN_COPY(cx, sn_part, part, 1);
    self->rig.part_count = 1;
    self->rig.draw_order = &self->order;
    self->trace = (sn_trace){.file = rig->file,
                             .rate = 1,
                             .clip_frame_count = 1,
                             .tolerances = sn_tolerances_defaults(),
                             .actor_count = 1,
                             .actors = &self->actor};
    if (sn_failed(cx) || !sn_actor_init(cx, &self->actor, &self->rig, &(sn_constraints){0})) {
        return false;
    }
    self->frame = sn_frame_create(cx, &self->trace);
    return self->frame != NULL;
}

static sn_verdict strike_pose(const solo *self, sn_turn turn)
{
    const sn_verdict verdict = sn_rehearse(self->rehearsal, &turn, 1);
    sn_pose *pose = self->frame->poses;
    memcpy(pose->bones, verdict.bones, (size_t)self->rig.bone_count * sizeof(sn_affine));
    memcpy(pose->points[0], verdict.points, (size_t)self->rig.parts->point_count * sizeof(sn_vec2));
    return verdict;
}

static sn_turn turn_at(int bone, sn_range range, int column)
{
    return (sn_turn){bone, rint(sn_mix(range.min, range.max, column / (COLUMNS - 1.0))) + 0.0};
}

static sn_box square_round(sn_box box)
{
    const sn_vec2 size = sn_box_size(box);
    const sn_vec2 middle = sn_box_middle(box);
    return sn_box_grow((sn_box){middle, middle}, sn_max(size.x, size.y) * (0.5 + padding));
}

static bool draw_row(sn_context *cx, const sn_rig *rig, row joint, double declared, sn_sheet *sheet,
                     int first_cell)
{
    SN_SCRATCH(scratch, cx);
    const sn_range range = sn_sweep_range(&rig->bones[joint.bone], declared);
    solo stage;
    if (!stage_solo(&scratch, rig, joint.part, &stage)) {
        return false;
    }
    sn_box bounds = SN_EMPTY_BOX;
    for (int column = 0; column < COLUMNS; column++) {
        strike_pose(&stage, turn_at(joint.bone, range, column));
        bounds = sn_box_union(bounds, sn_pose_bounds(&stage.rig, stage.frame->poses));
    }
    sn_render_options options = sn_render_options_defaults();
    options.view = square_round(bounds);
    options.width = options.height = CELL_SIZE;
    options.background = (sn_color){0.93F, 0.91F, 0.86F, 1};
    options.overlays.rings = true;
    const sn_renderer *renderer = sn_renderer_create(&scratch, &stage.trace, &options);
    sn_render_target *target = renderer ? sn_render_target_create(&scratch, renderer) : NULL;
    for (int column = 0; target && column < COLUMNS && !sn_failed(cx); column++) {
        const sn_turn turn = turn_at(joint.bone, range, column);
        const sn_verdict verdict = strike_pose(&stage, turn);
        const char *pinch = sn_verdict_is_clean(verdict) ? "" : " collapses";
        const sn_phrase state = sn_phrase_of("%s %g%s", rig->bones[joint.bone].name, turn.degrees,
                                             verdict.is_folded ? " folds" : pinch);
        const sn_image *image = sn_render_frame(&scratch, target, stage.frame);
        if (image) {
            sn_sheet_place_captioned(cx, sheet, first_cell + column, image, state.text,
                                     column == 0 ? joint.part->name : "");
        }
    }
    return !sn_failed(cx);
}

static int list_rows(const command *self, const sn_rig *rig, row rows[MOST_ROWS])
{
    int count = 0;
    for (int i = 0; i < rig->part_count; i++) {
        const sn_part *part = &rig->parts[i];
        const int bone_count =
            part->point_count > 0 && sn_can_sweep(rig, part) ? rig->bone_count : 0;
        for (int bone = 0; bone < bone_count; bone++) {
            if (sn_is_swept(rig, part, bone) && count++ < MOST_ROWS) {
                rows[count - 1] = (row){part, bone};
            }
        }
    }
    if (count > MOST_ROWS) {
        sn_warn(self->cx, rig->file, NULL, "the sheet shows the first %d of %d joints", MOST_ROWS,
                count);
    }
    return sn_min_int(count, MOST_ROWS);
}

bool write_sweep_sheet(command *self, const sn_rig *rig, double range, const char *path)
{
    const size_t length = strlen(path);
    if (length < strlen(".png") || !sn_same_word(path + length - strlen(".png"), ".png")) {
        return command_refuse(self, "--sheet writes a PNG; end its name in .png");
    }
    row rows[MOST_ROWS];
    const int count = list_rows(self, rig, rows);
    if (count == 0) {
        sn_warn(self->cx, rig->file, NULL, "no part has a joint to sweep, so there is no sheet");
        return true;
    }
    sn_sheet *sheet = sn_sheet_create(self->cx, count * COLUMNS, COLUMNS, CELL_SIZE, CELL_SIZE);
    bool drawn = sheet != NULL;
    for (int i = 0; drawn && i < count; i++) {
        drawn = draw_row(self->cx, rig, rows[i], range, sheet, i * COLUMNS);
    }
    size_t size = 0;
    const uint8_t *png = drawn ? sn_png_encode(self->cx, sn_sheet_image(sheet), &size) : NULL;
    FILE *stream = png ? sn_outputs_open(self->cx, self->outputs, path) : NULL;
    if (stream) {
        fwrite(png, 1, size, stream);
    }
    return stream != NULL;
}

#include "render-skin/stick_figure.h"

#include "measure/capture/footing.h"
#include "measure/capture/series.h"
#include "render/font.h"

/* Units of the page. */
static const double VIEW_WIDTHS[] = {270, 430};
static const double ROW_HEIGHT = 380;
static const double MARGIN = 22;
static const double MARK = 9;
static const double LETTER_SCALE = 2;
/* Seconds. */
static const double CAMERA_EASING = 0.8;
static const double TRAIL = 1;
/* Metres. */
static const double TICK_SPACING = 0.25;
static const double HEAD_RADIUS = 0.1;

enum {
    FRONT_VIEW,
    SIDE_VIEW
};

enum {
    TRAIL_POINTS = 31,
    MARKED_PLANTS = 2,
    HEAD_POINTS = 17
};

/* One clip's row of the page. Its camera follows the hips, and turns with them. */
typedef struct row {
    const sn_performer *performer;
    const char *label;
    double *x, *y, *heading;
    double *way; /* that the ground has moved by, in the side view */
} row;

struct stick_figure {
    int row_count;
    row rows[2];
    sn_foot_plants plants[2];
    double lowest; /* metres */
    double scale;  /* units of the page in a metre */
};

/* One view of one row in one frame. */
typedef struct panel {
    sn_context *cx;
    sketch *drawn;
    const stick_figure *figure;
    const row *row;
    int frame, view;
    sn_box box;
} panel;

sn_node sketch_pen_node(sketch_pen pen)
{
    static const struct {
        sn_color color;
        double width;
        bool is_round;
    } PENS[PEN_COUNT] = {
        [PEN_FLOOR] = {{0.62, 0.62, 0.6, 1}, 1.5, false},
        [PEN_LABEL] = {{0.4, 0.4, 0.4, 1}, 1.8, true},
        [PEN_LEFT_TRAIL] = {{0.16, 0.45, 0.78, 0.5}, 1.5, false},
        [PEN_RIGHT_TRAIL] = {{0.9, 0.5, 0.1, 0.55}, 1.5, false},
        [PEN_LEFT_LIMB] = {{0.16, 0.45, 0.78, 1}, 4.5, true},
        [PEN_TRUNK] = {{0.22, 0.22, 0.25, 1}, 4.5, true},
        [PEN_RIGHT_LIMB] = {{0.9, 0.5, 0.1, 1}, 4.5, true},
        [PEN_PLANT] = {{0.1, 0.6, 0.3, 1}, 2.5, false},
        [PEN_SLIDE] = {{0.87, 0.1, 0.15, 1}, 6, false},
    };
    sn_node node = sn_node_defaults();
    node.stroke.paint.kind = SN_PAINT_COLOR;
    node.stroke.cap = PENS[pen].is_round ? SN_CAP_ROUND : SN_CAP_BUTT;
    node.stroke.join = PENS[pen].is_round ? SN_JOIN_ROUND : SN_JOIN_BEVEL;
    node.look.stroke = PENS[pen].color;
    node.look.stroke_width = PENS[pen].width;
    return node;
}

/* Over the ground, so with the travel of a clip made in place. */
static sn_vec3 joint_at(const sn_performer *performer, int frame, int joint)
{
    const sn_vec2 travel = sn_scale(performer->travel, frame / performer->paths.rate);
    return sn_add3(sn_paths_frame(&performer->paths, frame)[joint], sn_at_height(travel, 0));
}

static bool follow(sn_context *cx, row *self)
{
    const sn_performer *performer = self->performer;
    const int count = performer->paths.frame_count;
    const int radius = sn_frames_in(CAMERA_EASING, performer->paths.rate);
    double **tracks[] = {&self->x, &self->y, &self->heading, &self->way};
    for (int i = 0; i < SN_COUNT(tracks); i++) {
        *tracks[i] = SN_NEW(cx, double, count);
    }
    for (int frame = 0; frame < count && !sn_failed(cx); frame++) {
        const sn_vec3 hips = joint_at(performer, frame, performer->humanoid.joints[SN_HUMAN_HIPS]);
        const double before = frame > 0 ? self->heading[frame - 1] : 0;
        self->x[frame] = hips.x;
        self->y[frame] = hips.y;
        self->heading[frame] =
            before + sn_wrap_degrees(sn_performer_heading(performer, frame) - before);
    }
    for (int i = 0; i < 3 && !sn_failed(cx); i++) {
        sn_series_smooth(cx, *tracks[i], count, radius);
    }
    for (int frame = 1; frame < count && !sn_failed(cx); frame++) {
        const sn_vec2 step = {self->x[frame] - self->x[frame - 1],
                              self->y[frame] - self->y[frame - 1]};
        self->way[frame] = self->way[frame - 1] + sn_dot(step, sn_direction(self->heading[frame]));
    }
    return !sn_failed(cx);
}

static void fit_heights(stick_figure *figure)
{
    double highest = -INFINITY;
    figure->lowest = figure->rows[0].performer->ground;
    for (int i = 0; i < figure->row_count; i++) {
        const sn_performer *performer = figure->rows[i].performer;
        for (int frame = 0; frame < performer->paths.frame_count; frame++) {
            for (int bone = 0; bone < SN_HUMAN_BONE_COUNT; bone++) {
                if (performer->humanoid.joints[bone] >= 0) {
                    const double height = sn_performer_point(performer, frame, bone).z;
                    figure->lowest = sn_min(figure->lowest, height);
                    highest = sn_max(highest, height);
                }
            }
        }
    }
    const double leg = figure->rows[0].performer->leg_length;
    figure->scale = (ROW_HEIGHT - 2 * MARGIN) / sn_max(highest + leg / 4 - figure->lowest, 2 * leg);
}

stick_figure *stick_figure_create(sn_context *cx, const sn_performer *clip,
                                  const sn_performer *source)
{
    stick_figure *figure = SN_NEW(cx, stick_figure, 1);
    if (!figure || !sn_find_foot_plants(cx, source ? source : clip, NULL, figure->plants)) {
        return NULL;
    }
    if (source) {
        figure->rows[figure->row_count++] = (row){.performer = source, .label = "before"};
    }
    figure->rows[figure->row_count++] = (row){.performer = clip, .label = source ? "after" : ""};
    for (int i = 0; i < figure->row_count; i++) {
        follow(cx, &figure->rows[i]);
    }
    fit_heights(figure);
    return sn_failed(cx) ? NULL : figure;
}

sn_box stick_figure_page(const stick_figure *figure)
{
    return (sn_box){
        {0, 0}, {VIEW_WIDTHS[FRONT_VIEW] + VIEW_WIDTHS[SIDE_VIEW], figure->row_count * ROW_HEIGHT}};
}

static sn_vec2 project(const panel *self, sn_vec3 point)
{
    const row *camera = self->row;
    const sn_vec2 offset = {point.x - camera->x[self->frame], point.y - camera->y[self->frame]};
    const sn_vec2 rightward =
        sn_direction(camera->heading[self->frame] + (self->view == FRONT_VIEW ? 90 : 0));
    return (sn_vec2){
        (self->box.min.x + self->box.max.x) / 2 + sn_dot(offset, rightward) * self->figure->scale,
        self->box.max.y - MARGIN - (point.z - self->figure->lowest) * self->figure->scale};
}

static sn_vec2 project_joint(const panel *self, int frame, int joint)
{
    return project(self, joint_at(self->row->performer, frame, joint));
}

static bool is_inside(const panel *self, sn_vec2 point)
{
    return point.x >= self->box.min.x + MARK && point.x <= self->box.max.x - MARK;
}

static void add_line(const panel *self, sketch_pen pen, const sn_vec2 *points, int count)
{
    sketch *drawn = self->drawn;
    (void)SN_PUSH(self->cx, &drawn->lines, (sketch_line){pen, drawn->points.count, count});
    for (int i = 0; i < count; i++) {
        (void)SN_PUSH(self->cx, &drawn->points, points[i]);
    }
}

static void add_mark(const panel *self, sketch_pen pen, sn_vec2 from, sn_vec2 to, bool shown)
{
    const bool is_seen = shown && is_inside(self, from) && is_inside(self, to);
    const sn_vec2 ends[] = {is_seen ? from : self->box.min, is_seen ? to : self->box.min};
    add_line(self, pen, ends, 2);
}

static void add_label(const panel *self, const char *text)
{
    sn_vec2 corner = sn_add(self->box.min, (sn_vec2){MARK, MARK});
    for (; *text; text++) {
        int advance = 0;
        for (const char *at = sn_glyph_strokes(*text, &advance); *at; at += *at == ' ') {
            sn_vec2 points[HEAD_POINTS];
            int count = 0;
            for (; *at && *at != ' ' && count < HEAD_POINTS; at += 2) {
                points[count++] =
                    sn_add(corner, sn_scale((sn_vec2){at[0] - '0', at[1] - '0'}, LETTER_SCALE));
            }
            add_line(self, PEN_LABEL, points, count);
        }
        corner.x += advance * LETTER_SCALE;
    }
}

static void add_floor(const panel *self)
{
    const double y = project(self, (sn_vec3){0, 0, self->row->performer->ground}).y;
    const double left = self->box.min.x + MARK;
    add_mark(self, PEN_FLOOR, (sn_vec2){left, y}, (sn_vec2){self->box.max.x - MARK, y}, true);
    const double spacing = sn_max(TICK_SPACING * self->figure->scale, MARK);
    const double passed = self->row->way[self->frame] * self->figure->scale / spacing;
    for (int i = 0; self->view == SIDE_VIEW && i * spacing < VIEW_WIDTHS[SIDE_VIEW]; i++) {
        const double x = left + (i + ceil(passed) - passed) * spacing;
        add_mark(self, PEN_FLOOR, (sn_vec2){x, y}, (sn_vec2){x - MARK / 2, y + MARK / 2}, true);
    }
}

/* From now back in time, until it leaves the panel. */
static void add_trail(const panel *self, sketch_pen pen, int joint)
{
    sn_vec2 points[TRAIL_POINTS];
    const int stride = sn_frames_in(TRAIL / (TRAIL_POINTS - 1), self->row->performer->paths.rate);
    bool has_left = false;
    for (int i = 0; i < TRAIL_POINTS; i++) {
        const int frame = i == 0 ? self->frame : (self->frame / stride + 1 - i) * stride;
        points[i] = project_joint(self, frame > 0 ? frame : 0, joint);
        has_left = has_left || !is_inside(self, points[i]);
        points[i] = has_left && i > 0 ? points[i - 1] : points[i];
    }
    add_line(self, pen, points, TRAIL_POINTS);
}

/* A tick where a heel or toe came down, and a bar from there to where it has slid since. */
static void add_plants(const panel *self, int side, int point)
{
    const sn_performer *performer = self->row->performer;
    const sn_plant_list *plants = &self->figure->plants[side].points[point];
    const int joint = performer->legs[side].foot[point];
    int begun = 0;
    while (begun < plants->count && plants->items[begun].first <= self->frame) {
        begun++;
    }
    for (int i = begun - MARKED_PLANTS; i < begun; i++) {
        const sn_plant plant = i < 0 ? (sn_plant){0, 0} : plants->items[i];
        const bool shown = i >= 0 && (self->view == SIDE_VIEW || self->frame <= plant.last);
        const double floor =
            performer->floors[side] ? performer->floors[side][plant.first] : performer->ground;
        const double y = project(self, (sn_vec3){0, 0, floor}).y + MARK;
        const sn_vec2 landed = {project_joint(self, plant.first, joint).x, y};
        const sn_vec2 slid = {project_joint(self, (int)sn_min(plant.last, self->frame), joint).x,
                              y};
        add_mark(self, PEN_PLANT, (sn_vec2){landed.x, y - MARK}, (sn_vec2){landed.x, y + MARK / 2},
                 shown);
        add_mark(self, PEN_SLIDE, landed, slid, shown && point == SN_TOE);
    }
}

static void add_head(const panel *self, int head, int neck)
{
    const sn_performer *performer = self->row->performer;
    const double radius = HEAD_RADIUS * performer->leg_length;
    const sn_vec3 base = joint_at(performer, self->frame, head);
    const sn_vec3 up = sn_normalize3(sn_sub3(base, joint_at(performer, self->frame, neck)));
    const sn_vec2 centre = project(self, sn_add3(base, sn_scale3(up, radius)));
    sn_vec2 points[HEAD_POINTS];
    for (int i = 0; i < HEAD_POINTS; i++) {
        const sn_vec2 outward = sn_direction(360.0 * i / (HEAD_POINTS - 1));
        points[i] = sn_add(centre, sn_scale(outward, radius * self->figure->scale));
    }
    add_line(self, PEN_TRUNK, points, HEAD_POINTS);
}

/* The nearest joint above one that the map names, or -1. */
static int mapped_parent(const sn_performer *performer, int joint)
{
    while ((joint = performer->capture->joints[joint].parent) >= 0) {
        for (int bone = 0; bone < SN_HUMAN_BONE_COUNT; bone++) {
            if (performer->humanoid.joints[bone] == joint) {
                return joint;
            }
        }
    }
    return -1;
}

static void add_bone(const panel *self, sketch_pen pen, int joint)
{
    const int parent = mapped_parent(self->row->performer, joint);
    if (parent >= 0) {
        const sn_vec2 ends[] = {project_joint(self, self->frame, parent),
                                project_joint(self, self->frame, joint)};
        add_line(self, pen, ends, 2);
    }
}

/* The mapped bones alone, as skeletons also hold props, controls and meshes. */
static void add_body(const panel *self)
{
    const sn_performer *performer = self->row->performer;
    const int *map = performer->humanoid.joints;
    for (int bone = SN_HUMAN_SPINE; bone <= SN_HUMAN_HEAD; bone++) {
        if (map[bone] >= 0) {
            add_bone(self, PEN_TRUNK, map[bone]);
        }
    }
    if (map[SN_HUMAN_HEAD] >= 0 && mapped_parent(performer, map[SN_HUMAN_HEAD]) >= 0) {
        add_head(self, map[SN_HUMAN_HEAD], mapped_parent(performer, map[SN_HUMAN_HEAD]));
    }
    for (int side = 0; side < 2; side++) {
        const sketch_pen pen = side == SN_BODY_LEFT ? PEN_LEFT_LIMB : PEN_RIGHT_LIMB;
        for (int bone = SN_HUMAN_UPPER_LEG; bone < SN_HUMAN_EYE + SN_HUMAN_SIDE_BONES; bone++) {
            const int joint = bone == SN_HUMAN_TOES ? performer->legs[side].foot[SN_TOE]
                                                    : map[sn_human_sided(bone, side)];
            if (joint >= 0) {
                add_bone(self, bone == SN_HUMAN_SHOULDER ? PEN_TRUNK : pen, joint);
            }
        }
    }
}

bool stick_figure_sketch(sn_context *cx, const stick_figure *figure, int frame, sketch *drawn)
{
    drawn->lines.count = drawn->points.count = 0;
    for (int i = 0; i < 2 * figure->row_count; i++) {
        const int view = i % 2;
        const int level = i / 2;
        const sn_vec2 corner = {view == SIDE_VIEW ? VIEW_WIDTHS[FRONT_VIEW] : 0,
                                level * ROW_HEIGHT};
        const panel self = {cx,
                            drawn,
                            figure,
                            &figure->rows[level],
                            frame,
                            view,
                            {corner, sn_add(corner, (sn_vec2){VIEW_WIDTHS[view], ROW_HEIGHT})}};
        add_label(&self, view == FRONT_VIEW ? self.row->label : "");
        add_floor(&self);
        add_body(&self);
        for (int side = 0; side < 2; side++) {
            for (int point = 0; point < 2; point++) {
                add_plants(&self, side, point);
            }
            if (view == SIDE_VIEW) {
                add_trail(&self, side == SN_BODY_LEFT ? PEN_LEFT_TRAIL : PEN_RIGHT_TRAIL,
                          self.row->performer->legs[side].foot[SN_TOE]);
            }
        }
    }
    return !sn_failed(cx);
}

/* Faces put together from snippets of SVG, posed, and judged by their pixels. Each kind of shape
 * has a colour of its own. The skull is a circle of radius 100 about (150, 150). */
#ifndef TESTS_BUILD_FACE_H
#define TESTS_BUILD_FACE_H

#include <stdlib.h>
#include <string.h>

#include "build/puppet/assembly.h"
#include "formats/character/standard_json.h"
#include "sinew/build.h"
#include "sinew/render.h"
#include "sinew/weights.h"
#include "support/play.h"

enum {
    PAGE = 300,
    SKIN = 0xe0a070,
    WHITE = 0xffffff,
    IRIS = 0x0040c0,
    INK = 0x101010,
    THROAT = 0x600020,
    TEETH = 0xffffa0,
    TONGUE = 0xff6080,
    BROW = 0x503000,
    HAIR = 0x008000,
    EAR = 0xff00ff,
    NOSE = 0x00ffff,
    PAPER = 0x808080
};

#define SKULL "<circle cx='150' cy='150' r='100' fill='#e0a070'/>"
#define SLIVER "<path d='M125,195 Q150,198 175,195 Q150,205 125,195Z' fill='#600020'/>"

static const char *const MOODS[] = {"speech", "happy", "sad", "angry", "surprised", "relaxed"};
static const char *const VISEMES[] = {"aa", "ih", "ou", "ee", "oh"};

typedef struct face {
    sn_puppet puppet;
    SN_LIST(sn_picture) pictures;
    sn_report *report; /* holds the notes */
} face;

static inline void add_art(face *self, sn_role role, sn_side side, const char *variant, sn_part art)
{
    const char *name =
        sn_format(cx, "piece%d%s", self->puppet.pieces.count, variant ? variant : "");
    assert_true(SN_PUSH(cx, &self->puppet.pieces, (sn_art_piece){role, side, variant, name, art}));
}

static inline sn_rig *import_static(const char *path)
{
    sn_import_options options = sn_import_defaults();
    options.as_static = true;
    sn_rig *rig = sn_rig_import(cx, path, options);
    assert_no_error();
    assert_true(sn_rig_decode_pictures(cx, rig));
    return rig;
}

/* A piece on the left is drawn as the right one is, and mirrored. */
static inline void write_piece(sn_side side, const char *svg)
{
    write_text("piece.svg",
               sn_format(cx,
                         "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 300 300'><g "
                         "transform='%s'>%s</g></svg>",
                         side == SN_SIDE_LEFT ? "matrix(-1 0 0 1 300 0)" : "scale(1)", svg));
}

static inline void draw(face *self, sn_role role, sn_side side, const char *variant,
                        const char *svg)
{
    write_piece(side, svg);
    sn_rig *rig = import_static("piece.svg");
    assert_true(sn_rig_build(cx, rig));
    add_art(self, role, side, variant, rig->parts[0]);
}

/* The same, as a picture. */
static inline void paint(face *self, sn_role role, sn_side side, const char *variant,
                         const char *svg)
{
    const char *path = sn_format(cx, "piece%d.png", self->pictures.count);
    write_piece(side, svg);
    assert_exit(0,
                "rig-build --static piece.svg | pose-trace | render-skin --view canvas --width 300 "
                "--background transparent -o %s",
                path);
    sn_rig *rig = import_static(path);
    rig->parts[0].mesh->picture = self->pictures.count;
    assert_true(SN_PUSH(cx, &self->pictures, rig->pictures[0]));
    add_art(self, role, side, variant, rig->parts[0]);
}

static inline void draw_pair(face *self, sn_role role, const char *svg)
{
    draw(self, role, SN_SIDE_RIGHT, NULL, svg);
    draw(self, role, SN_SIDE_LEFT, NULL, svg);
}

static inline face blank_face(void)
{
    face self = {.puppet = {.plan = SN_PLAN_FACE, .facing = 1, .keeps_paint_order = true}};
    self.puppet.joints[SN_JOINT_NECK][SN_SIDE_NONE] = (sn_joint){SN_EVIDENCE_MARKER, {150, 245}};
    self.puppet.joints[SN_JOINT_CROWN][SN_SIDE_NONE] = (sn_joint){SN_EVIDENCE_MARKER, {150, 50}};
    return self;
}

static inline face bald_face(void)
{
    face self = blank_face();
    draw(&self, SN_ROLE_HEAD, SN_SIDE_NONE, NULL, SKULL);
    return self;
}

/* Through a file, so that what is tested is what is stored. */
static inline sn_rig *assemble_face(face *self)
{
    sn_rig rig = {.file = "face",
                  .canvas = {{0, 0}, {PAGE, PAGE}},
                  .picture_count = self->pictures.count,
                  .pictures = self->pictures.items};
    self->report = sn_report_create(cx);
    sn_puppet_assemble(cx, &self->puppet, sn_standard_load(cx), &rig,
                       sn_figure_list(self->report->measured, "notes"));
    assert_no_error();
    assert_true(sn_rig_build(cx, &rig));
    FILE *file = fopen("face.json", "w");
    assert_true(sn_rig_write(cx, file, &rig));
    fclose(file);
    sn_rig *read = sn_rig_read(cx, "face.json");
    assert_no_error();
    assert_true(sn_rig_decode_pictures(cx, read));
    return read;
}

/* The same, and it must pass the lint. */
static inline sn_rig *rig_face(face *self)
{
    sn_rig *rig = assemble_face(self);
    assert_exit(0, "weights-lint face.json");
    return rig;
}

static inline const char *notes_of(const face *self)
{
    FILE *file = fopen("report.json", "w");
    sn_report_write(file, self->report, "test");
    fclose(file);
    return read_text("report.json");
}

static inline bool has_control(const sn_rig *rig, const char *name)
{
    return SN_FIND(rig->controls, rig->control_count, name) >= 0;
}

typedef struct shot {
    const sn_rig *rig;
    const sn_pose *pose;
    sn_image image;
} shot;

#define SHOOT(rig, ...)                                                                            \
    shoot(rig, (const sn_setting[]){__VA_ARGS__},                                                  \
          (int)(sizeof((const sn_setting[]){__VA_ARGS__}) / sizeof(sn_setting)))
#define AT_REST(rig) shoot(rig, NULL, 0)

static inline shot shoot(sn_rig *rig, const sn_setting *settings, int count)
{
    SN_SCRATCH(scratch, cx);
    const sn_play_options playing = {.settings = settings, .setting_count = count};
    sn_player *player = sn_player_create(&scratch, rig, &playing);
    sn_pose *pose = sn_pose_create(cx, rig);
    assert_no_error();
    assert_true(sn_player_pose(cx, player, 0, pose));

    sn_actor actor = {.rig = rig};
    const sn_trace trace = {.file = "face", .actor_count = 1, .actors = &actor};
    sn_render_options options = sn_render_options_defaults();
    options.view = (sn_box){{0, 0}, {PAGE, PAGE}};
    options.width = options.height = PAGE;
    options.supersample = 1;
    options.background = (sn_color){128 / 255.0, 128 / 255.0, 128 / 255.0, 1};
    const sn_renderer *renderer = sn_renderer_create(&scratch, &trace, &options);
    assert_no_error();
    const sn_image *image = sn_render_frame(&scratch, sn_render_target_create(&scratch, renderer),
                                            &(sn_frame){.poses = pose});
    return (shot){rig, pose, {PAGE, PAGE, SN_COPY(cx, uint8_t, image->rgba, 4 * PAGE * PAGE)}};
}

static inline bool is_color(const shot *self, int x, int y, int color)
{
    const uint8_t *rgba = self->image.rgba + 4 * (y * PAGE + x);
    return abs(rgba[0] - (color >> 16)) + abs(rgba[1] - (color >> 8 & 255)) +
               abs(rgba[2] - (color & 255)) <
           24;
}

/* The pixels of one colour. */
typedef struct patch {
    int area;
    sn_box box;
    sn_vec2 centre;
} patch;

static inline patch patch_within(shot self, int color, int left, int right)
{
    patch found = {.box = SN_EMPTY_BOX};
    for (int y = 0; y < PAGE; y++) {
        for (int x = left; x < right; x++) {
            if (is_color(&self, x, y, color)) {
                found.area++;
                found.box =
                    sn_box_with(sn_box_with(found.box, (sn_vec2){x, y}), (sn_vec2){x + 1, y + 1});
                found.centre = sn_add(found.centre, (sn_vec2){x + 0.5, y + 0.5});
            }
        }
    }
    found.centre = sn_scale(found.centre, 1.0 / sn_max(found.area, 1));
    return found;
}

static inline patch patch_of(shot self, int color)
{
    return patch_within(self, color, 0, PAGE);
}

static inline int area_of(shot self, int color)
{
    return patch_of(self, color).area;
}

/* The most pixels of a colour in any one column. */
static inline int thickness_of(shot self, int color)
{
    int most = 0;
    for (int x = 0; x < PAGE; x++) {
        most = (int)sn_max(most, patch_within(self, color, x, x + 1).area);
    }
    return most;
}

/* Whether any pixel of a colour has the paper within two pixels of it. */
static inline bool touches_paper(shot self, int color)
{
    for (int y = 2; y < PAGE - 2; y++) {
        for (int x = 2; x < PAGE - 2; x++) {
            if (is_color(&self, x, y, color) &&
                (is_color(&self, x - 2, y, PAPER) || is_color(&self, x + 2, y, PAPER) ||
                 is_color(&self, x, y - 2, PAPER) || is_color(&self, x, y + 2, PAPER))) {
                return true;
            }
        }
    }
    return false;
}

static inline int pixels_apart(shot a, shot b)
{
    int count = 0;
    for (int i = 0; i < 4 * PAGE * PAGE; i += 4) {
        const uint8_t *p = a.image.rgba + i;
        const uint8_t *q = b.image.rgba + i;
        count += abs(p[0] - q[0]) + abs(p[1] - q[1]) + abs(p[2] - q[2]) > 120;
    }
    return count;
}

static inline double value_of(shot self, const char *control)
{
    assert_true(has_control(self.rig, control));
    return self.pose->controls[SN_FIND(self.rig->controls, self.rig->control_count, control)];
}

static inline sn_vec2 socket_of(shot self, const char *name)
{
    const int index = SN_FIND(self.rig->sockets, self.rig->socket_count, name);
    assert_true(index >= 0);
    return sn_origin(sn_socket_frame(&self.rig->sockets[index], self.pose->bones));
}

/* The pieces that show at rest, as one still drawing. */
static inline shot as_drawn(const char *svg)
{
    write_piece(SN_SIDE_NONE, svg);
    sn_rig *rig = import_static("piece.svg");
    assert_true(sn_rig_build(cx, rig));
    return AT_REST(rig);
}

#endif

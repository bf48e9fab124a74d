/* A puppet put together in the test, from scraps of SVG. Its left is toward +x.
 *
 * The neck is at y = -260, the shoulders at (80, -220) and its mirror, and the hips at (35, 0).
 * Each bone of an arm is 140 long and each of a leg 190. */
#ifndef TESTS_BUILD_DOLL_H
#define TESTS_BUILD_DOLL_H

#include "build/puppet/assembly.h"
#include "formats/character/standard_json.h"
#include "sinew/build.h"
#include "sinew/formats.h"
#include "sinew/weights.h"
#include "support/sweep.h"

#define EACH_SIDE(side) for (sn_side side = SN_SIDE_LEFT; (side) <= SN_SIDE_RIGHT; (side)++)

typedef struct doll {
    sn_puppet puppet;
    sn_rig rig;
    sn_report *report;
} doll;

static inline double sign_of(sn_side side)
{
    return side == SN_SIDE_RIGHT ? -1 : 1;
}

static inline void mark(doll *self, int kind, sn_side side, double x, double y)
{
    self->puppet.joints[kind][side] = (sn_joint){SN_EVIDENCE_MARKER, {sign_of(side) * x, y}};
}

/* The arms hang, or in a T-pose are held straight out. */
static inline doll *new_doll(sn_view_kind view, bool in_t_pose)
{
    doll *self = SN_NEW(cx, doll, 1);
    self->puppet = (sn_puppet){.view = view, .facing = 1};
    self->rig = (sn_rig){.file = "doll.svg", .canvas = {{-500, -500}, {500, 500}}};
    mark(self, SN_JOINT_PELVIS, SN_SIDE_NONE, 0, 0);
    mark(self, SN_JOINT_NECK, SN_SIDE_NONE, 0, -260);
    mark(self, SN_JOINT_CROWN, SN_SIDE_NONE, 0, -420);
    EACH_SIDE(side)
    {
        for (int i = 0; i < 4; i++) {
            const double along = i < 3 ? 140 * i : 330;
            mark(self, SN_JOINT_SHOULDER + i, side, 80 + in_t_pose * along,
                 -220 + !in_t_pose * along);
        }
        for (int i = 0; i < 3; i++) {
            mark(self, SN_JOINT_HIP + i, side, 35, 190 * i);
        }
        mark(self, SN_JOINT_HEEL, side, 35 - 20 * sign_of(side), 420);
        mark(self, SN_JOINT_TOE, side, 35 + 30 * sign_of(side), 420);
    }
    return self;
}

static inline sn_art_piece *add_art(doll *self, sn_role role, sn_side side, const char *name,
                                    sn_part art)
{
    const sn_art_piece piece = {role, side, NULL, sn_sided_name(cx, name, side), art};
    assert_true(SN_PUSH(cx, &self->puppet.pieces, piece));
    return &self->puppet.pieces.items[self->puppet.pieces.count - 1];
}

/* `shapes` are drawn for the left side, and mirrored for the right. */
static inline sn_art_piece *draw(doll *self, sn_role role, sn_side side, const char *name,
                                 const char *shapes)
{
    write_text("piece.svg",
               sn_format(cx,
                         "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-500 -500 1000 1000'>"
                         "<g transform='scale(%g 1)'>%s</g></svg>",
                         sign_of(side), shapes));
    const sn_rig *art = sn_rig_import(cx, "piece.svg", (sn_import_options){.as_static = true});
    assert_no_error();
    return add_art(self, role, side, name, art->parts[0]);
}

static inline const char *box(double left, double top, double right, double bottom,
                              const char *paint)
{
    return sn_format(cx, "<rect x='%g' y='%g' width='%g' height='%g' %s/>", left, top, right - left,
                     bottom - top, paint);
}

/* A picture of one colour, a pixel to a unit, in a clear border. */
static inline sn_art_piece *paint(doll *self, sn_role role, sn_side side, const char *name,
                                  sn_box area, uint32_t rgb)
{
    const int border = 4;
    const sn_vec2 size = sn_box_size(sn_box_grow(area, border));
    const sn_image image = {(int)size.x, (int)size.y, SN_NEW(cx, uint8_t, 4 * size.x * size.y)};
    for (int y = border; y < image.height - border; y++) {
        for (int i = 4 * border; i < 4 * (image.width - border); i++) {
            image.rgba[4 * y * image.width + i] =
                i % 4 == 3 ? 255 : (uint8_t)(rgb >> (16 - i % 4 * 8));
        }
    }
    sn_rig *rig = &self->rig;
    rig->pictures = rig->pictures ? rig->pictures : SN_NEW(cx, sn_picture, 32);
    rig->pictures[rig->picture_count] = (sn_picture){.name = name, .image = image};
    sn_mesh mesh = sn_mesh_defaults();
    mesh.picture = rig->picture_count++;
    mesh.at = sn_box_grow(area, border).min;
    sn_part art = sn_part_defaults();
    art.mesh = SN_COPY(cx, sn_mesh, &mesh, 1);
    return add_art(self, role, side, name, art);
}

static inline void draw_trunk(doll *self)
{
    draw(self, SN_ROLE_TORSO, SN_SIDE_NONE, "torso", box(-80, -260, 80, 0, "fill='#00f'"));
    draw(self, SN_ROLE_HEAD, SN_SIDE_NONE, "head", box(-50, -420, 50, -260, "fill='#fc9'"));
}

/* Every piece ends square at its joints. */
static inline void draw_cut_limbs(doll *self, const char *paint)
{
    EACH_SIDE(side)
    {
        draw(self, SN_ROLE_UPPER_LEG, side, "*Thigh", box(10, 0, 60, 190, paint));
        draw(self, SN_ROLE_LOWER_LEG, side, "*Shin", box(10, 190, 60, 380, paint));
        draw(self, SN_ROLE_FOOT, side, "*Shoe", box(5, 380, 65, 420, paint));
        draw(self, SN_ROLE_UPPER_ARM, side, "*Sleeve", box(60, -220, 100, -80, paint));
        draw(self, SN_ROLE_LOWER_ARM, side, "*Forearm", box(60, -80, 100, 60, paint));
        draw(self, SN_ROLE_HAND, side, "*Mitt", box(55, 60, 105, 110, paint));
    }
}

static inline bool try_to_assemble(doll *self)
{
    self->report = sn_report_create(cx);
    return sn_puppet_assemble(cx, &self->puppet, sn_standard_load(cx), &self->rig,
                              sn_figure_list(self->report->measured, "notes"));
}

static inline sn_rig *assemble(doll *self)
{
    const sn_solve_options options = sn_solve_defaults();
    const bool made = try_to_assemble(self) && sn_rig_build(cx, &self->rig) &&
                      sn_weights_solve(cx, &self->rig, &options);
    assert_no_error();
    assert_true(made);
    return &self->rig;
}

/* The notes that assembling left, one a line. */
static inline const char *notes_of(const doll *self)
{
    const char *text = "";
    for (const sn_figure *note = self->report->measured->first->first; note; note = note->next) {
        text = sn_format(cx, "%s%s\n", text, note->text);
    }
    return text;
}

/* The names of a part's bones, each followed by a space. */
static inline const char *bones_of(const sn_rig *rig, const char *name)
{
    const sn_part *part = &rig->parts[part_named(rig, name)];
    const char *text = "";
    for (int i = 0; i < part->core_count; i++) {
        text = sn_format(cx, "%s%s ", text, rig->bones[part->cores[i].bone].name);
    }
    return text;
}

/* Where a pose takes the vertex of a part that was drawn nearest to a place. */
static inline sn_vec2 carried(const sn_rig *rig, const sn_pose *pose, const char *name, double x,
                              double y)
{
    const int index = part_named(rig, name);
    const sn_part *part = &rig->parts[index];
    int nearest = 1;
    for (int i = 1; i < part->point_count; i += 3) {
        if (sn_distance(part->points[i], (sn_vec2){x, y}) <
            sn_distance(part->points[nearest], (sn_vec2){x, y})) {
            nearest = i;
        }
    }
    return sn_add(pose->points[index][nearest], sn_sub((sn_vec2){x, y}, part->points[nearest]));
}

#endif

#include "formats/character/figure_file.h"

#include "base/file.h"
#include "build/figure/check.h"
#include "build/figure/humanoid.h"
#include "build/figure/matte.h"
#include "build/recognise/names.h"
#include "formats/character/joints_file.h"
#include "formats/character/standard_json.h"
#include "formats/file_kind.h"
#include "formats/picture/photo_file.h"
#include "formats/picture/pictures.h"
#include "formats/sources.h"

/* A picture with a longer side than this is reduced by a whole factor. */
static const double LONGEST_PHOTO = 1600;
static const double LONGEST_CUT_OUT = 2400;

/* Pixels in a unit of a whole figure's rig, as idle configs expect. */
static const double WHOLE_DENSITY = 8;

typedef struct importer {
    sn_context *cx;
    sn_context *scratch;
    const sn_character_options *options;
    sn_rig *rig;
    sn_figure *measured;
    sn_vec2 size;     /* of the file's picture */
    int reduction;    /* its pixels in one of `picture` */
    sn_image picture; /* cut out */
    sn_figure_shape shape;
    sn_figure_joints joints;
} importer;

bool sn_asks_for_figure(const sn_character_options *options)
{
    return options && (options->joints || options->mask || options->starter_joints ||
                       options->keeps_whole || options->neck_row > 0 || options->density > 0);
}

int sn_picture_add_image(sn_context *cx, sn_rig *rig, const char *name, const sn_image *image)
{
    SN_SCRATCH(scratch, cx);
    sn_bytes png = {0};
    png.data = (uint8_t *)sn_png_encode(&scratch, image, &png.size);
    const int index = png.data ? sn_picture_add(cx, rig, name, NULL, png) : -1;
    return index >= 0 && sn_rig_decode_pictures(cx, rig) ? index : -1;
}

static bool apply_mask(const importer *self)
{
    SN_SCRATCH(scratch, self->cx);
    const char *path = self->options->mask;
    const sn_bytes bytes =
        sn_read_file_of_kind(&scratch, path, "a PNG or JPEG mask", SN_FILE_PICTURE);
    sn_image mask;
    if (!bytes.data || !sn_photo_decode(&scratch, bytes, sn_input_name(path), &mask)) {
        return false;
    }
    if (mask.width != self->size.x || mask.height != self->size.y) {
        return sn_fail(self->cx, sn_input_name(path), NULL,
                       "the mask is %d x %d pixels and the picture %g x %g; make them one size",
                       mask.width, mask.height, self->size.x, self->size.y);
    }
    mask = self->reduction > 1 ? sn_image_reduced(&scratch, &mask, self->reduction) : mask;
    if (mask.rgba) {
        sn_cut_by_mask(&self->picture, &mask);
    }
    return mask.rgba && sn_sources_add(self->cx, &self->rig->sources, path, "mask", bytes, NULL);
}

static bool cut_out(importer *self, sn_bytes bytes)
{
    sn_image *picture = &self->picture;
    if (!sn_photo_decode(self->scratch, bytes, self->rig->file, picture)) {
        return false;
    }
    const bool has_alpha = sn_is_cut_out(picture);
    self->size = (sn_vec2){picture->width, picture->height};
    self->reduction = (int)ceil(sn_max(picture->width, picture->height) /
                                (has_alpha ? LONGEST_CUT_OUT : LONGEST_PHOTO));
    if (self->reduction > 1) {
        *picture = sn_image_reduced(self->scratch, picture, self->reduction);
    }
    const char *mask = self->options->mask;
    sn_figure_text(self->measured, "mask", mask ? "given" : has_alpha ? "alpha" : "paper");
    if (!picture->rgba ||
        !(mask ? apply_mask(self) : has_alpha || sn_cut_from_paper(self->scratch, picture))) {
        return false;
    }
    const sn_box ink = sn_image_ink_box(picture, SN_INK_ALPHA);
    if (sn_box_is_empty(ink)) {
        return sn_fail(self->cx, mask ? sn_input_name(mask) : self->rig->file, NULL,
                       "no figure shows; %s",
                       mask ? "paint it white on black"
                            : "draw it on plain paper or a clear ground, give its shape with "
                              "--mask, or take a backdrop with --static");
    }
    return sn_box_size(ink).y >= SN_LEAST_FIGURE_HEIGHT ||
           sn_fail(self->cx, self->rig->file, NULL,
                   "the figure is under %d pixels high; enlarge it, or take it with --static",
                   SN_LEAST_FIGURE_HEIGHT * self->reduction);
}

/* A portrait has no limbs, and still talks. */
static bool makes_humanoid(const sn_figure_joints *joints)
{
    return sn_joints_have_limbs(joints) || joints->has_mouth;
}

/* Joints that were placed on a scaled copy of the picture are scaled with it. */
static bool apply_joints(importer *self)
{
    sn_given_joints given;
    if (!sn_joints_read(self->cx, self->options->joints, &self->rig->sources, &given)) {
        return false;
    }
    const sn_vec2 size = given.size.x > 0 && given.size.y > 0 ? given.size : self->size;
    const double scale = self->size.y / size.y;
    if (fabs(scale * size.x / self->size.x - 1) > 0.02) {
        return sn_fail(self->cx, given.file, NULL,
                       "the joints are for %g x %g pixels and the picture is %g x %g; use the "
                       "picture that they were placed on",
                       size.x, size.y, self->size.x, self->size.y);
    }
    for (int i = 0; i < SN_JOINT_COUNT * SN_SIDE_COUNT; i++) {
        sn_joint *joint = &given.joints.at[i / SN_SIDE_COUNT][i % SN_SIDE_COUNT];
        joint->point = sn_scale(joint->point, scale / self->reduction);
    }
    given.joints.head.point = sn_scale(given.joints.head.point, scale / self->reduction);
    for (int i = 0; i < SN_COUNT(given.joints.mouth); i++) {
        given.joints.mouth[i] = sn_scale(given.joints.mouth[i], scale / self->reduction);
    }
    return sn_joints_override(self->cx, &self->shape, &given, &self->joints) &&
           (makes_humanoid(&self->joints) || self->options->starter_joints ||
            sn_fail(self->cx, given.file, NULL,
                    "it places no limb, and the silhouette shows none; edit what "
                    "--starter-joints writes, or keep the figure in one piece with --whole"));
}

static bool find_joints(importer *self)
{
    return sn_figure_shape_measure(self->scratch, &self->picture, &self->shape) &&
           sn_joints_guess(self->scratch, &self->shape, &self->joints) &&
           (!self->options->joints || apply_joints(self));
}

static bool measure_rows(const importer *self, sn_proportions *proportions)
{
    const int asked = self->options->neck_row;
    const int row = asked > 0 ? asked / self->reduction : -1;
    const sn_vec2 rows = sn_neck_rows(sn_image_ink_box(&self->picture, SN_INK_ALPHA));
    if (asked > 0 && (row < rows.x || row > rows.y)) {
        return sn_fail(self->cx, self->rig->file, NULL,
                       "row %d cannot be the figure's neck; give --neck-row from %g to %g", asked,
                       rows.x * self->reduction, rows.y * self->reduction);
    }
    if (!sn_proportions_measure(self->scratch, &self->picture, row, proportions)) {
        return false;
    }
    sn_figure *anatomy = sn_figure_group(self->measured, "anatomy");
    sn_figure_number(sn_figure_list(anatomy, "size"), NULL, self->size.x);
    sn_figure_number(sn_figure_list(anatomy, "size"), NULL, self->size.y);
    sn_proportions_describe(proportions, self->reduction, anatomy);
    return true;
}

/* Sets the canvas, and returns the cut-out's pixels in a unit of the world. */
static double choose_density(const importer *self, double usual)
{
    const double density = self->options->density > 0 ? self->options->density : usual;
    self->rig->canvas = (sn_box){.max = sn_scale(self->size, 1 / density)};
    sn_figure_number(self->measured, "density", density);
    return density / self->reduction;
}

static bool draw_check(const importer *self, sn_figure_findings findings)
{
    findings.picture = &self->picture;
    return !self->options->check ||
           sn_figure_check_picture(self->cx, &findings, self->options->check);
}

static bool make_whole(const importer *self, const sn_proportions *proportions)
{
    if (proportions->neck_row < 0) {
        return sn_fail(self->cx, self->rig->file, NULL,
                       "the silhouette shows no neck; give the row in which the head starts with "
                       "--neck-row, place limbs with --joints, or take a prop with --static");
    }
    sn_figure_text(self->measured, "rig", "whole");
    if (!self->options->keeps_whole) {
        sn_figure_text(sn_figure_list(self->measured, "notes"), NULL,
                       "no two arms stand clear of the body, so the figure is kept whole; give it "
                       "limbs with --joints");
    }
    sn_mesh mesh = sn_mesh_defaults();
    mesh.density = choose_density(self, WHOLE_DENSITY);
    mesh.picture = sn_picture_add_image(self->cx, self->rig, "figure", &self->picture);
    return mesh.picture >= 0 && sn_idle_rig_make(self->cx, proportions, mesh, self->rig) &&
           draw_check(self, (sn_figure_findings){.proportions = proportions});
}

static bool make_humanoid(const importer *self)
{
    const char *view = self->options->view ? self->options->view : "front";
    const int view_index = sn_word_index(SN_VIEW_WORDS, view);
    if (view_index < 0) {
        return sn_fail(self->cx, self->rig->file, NULL,
                       "\"%.80s\" is not a view; choose front, threeQuarter or side", view);
    }
    const sn_humanoid_options how = {sn_standard_load(self->cx), (sn_view_kind)view_index,
                                     choose_density(self, 1), sn_picture_add_image};
    sn_figure_text(self->measured, "rig", "humanoid");
    sn_joints_describe(&self->joints, self->reduction, self->measured);
    sn_parting parting;
    return how.standard && sn_parting_make(self->scratch, &self->shape, &self->joints, &parting) &&
           sn_humanoid_make(self->cx, &parting, &self->joints, &how, self->rig,
                            sn_figure_list(self->measured, "notes")) &&
           draw_check(self, (sn_figure_findings){.joints = &self->joints, .parting = &parting});
}

static void complete_joints(importer *self, const sn_proportions *proportions)
{
    if (!makes_humanoid(&self->joints)) {
        sn_joints_sketch(&self->shape, &self->joints);
    }
    if (proportions->is_neck_given) {
        const sn_vec2 neck = {proportions->head_centre, proportions->neck_row};
        self->joints.at[SN_JOINT_NECK][SN_SIDE_NONE] =
            (sn_joint){SN_EVIDENCE_MAP, sn_figure_shape_nearest(&self->shape, neck)};
    }
    sn_joints_complete(&self->shape, &self->joints);
}

bool sn_figure_import(sn_context *cx, const char *path, sn_bytes bytes,
                      const sn_character_options *options, sn_rig *rig)
{
    SN_SCRATCH(scratch, cx);
    if (options->map || options->only_starter_map) {
        return sn_fail(cx, rig->file, NULL,
                       "a picture has no layers for a map; use --joints and --starter-joints");
    }
    sn_report *report = options->report ? options->report : sn_report_create(&scratch);
    importer self = {cx, &scratch, options, rig, .measured = report ? report->measured : NULL};
    sn_proportions proportions;
    if (!report || !sn_sources_add(cx, &rig->sources, path, "figure", bytes, NULL) ||
        !cut_out(&self, bytes) || !measure_rows(&self, &proportions) ||
        (!options->keeps_whole && !find_joints(&self))) {
        return false;
    }
    if (options->keeps_whole || !(makes_humanoid(&self.joints) || options->starter_joints)) {
        return make_whole(&self, &proportions);
    }
    complete_joints(&self, &proportions);
    if (options->starter_joints) {
        sn_joints_write(options->starter_joints, &self.joints, self.reduction, self.size);
        return true;
    }
    return make_humanoid(&self);
}

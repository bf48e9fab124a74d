/* The lids and the gaze of a drawn eye. Lids cut into its white, and the pupil is clipped by it.
 * Every other target fades out as the eye shuts, so a blink ends on the same line. */
#include "base/text.h"
#include "build/puppet/face/eyes.h"
#include "geometry/box.h"

typedef struct lidded_eye {
    sn_head *head;
    const sn_eye *eye;
    sn_opening opening;
    sn_box box; /* of the aperture */
    int inward;
    bool is_dot; /* dark all over, so that it is its own ink */
} lidded_eye;

/* The greater of two, with the corner between them rounded over `blur`. */
static double soft_max(double a, double b, double blur)
{
    const double overlap = sn_max(blur - fabs(a - b), 0);
    return sn_max(a, b) + overlap * overlap / (4 * blur);
}

/* The upper (x) and lower (y) edge of what shows between the lids, which may cross. */
static sn_vec2 between_lids(const lidded_eye *self, const sn_lid_shape *lids, double x)
{
    const sn_lens *drawn = &self->opening.drawn;
    const double height = sn_box_size(self->box).y;
    const double across = (x - drawn->centre) / drawn->half_width;
    const sn_vec2 here = sn_lens_at(drawn, x);
    /* A narrow eye has no room for lids as steep as a wide one's. */
    const double slope = sn_min(2 * drawn->half_width / height, 1);
    const double arch = self->is_dot ? 0.3 * lids->arch : lids->arch;
    const double fullness = here.y / sn_max(sn_lens_thickest(drawn), 1e-9);
    sn_vec2 edges = {here.x - here.y + sn_min(lids->upper, 0) * height * fullness,
                     here.x + here.y - sn_min(lids->lower, 0) * height * fullness};
    if (lids->upper > 0) {
        const double lid =
            lids->upper + slope * across * (lids->slant * self->inward + 0.1 * across);
        edges.x = soft_max(edges.x, self->box.min.y + lid * height, 0.15 * height);
    }
    if (lids->lower > 0) {
        const double lid = lids->lower - slope * arch * across * across;
        edges.y = -soft_max(-edges.y, lid * height - self->box.max.y, 0.15 * height);
    }
    return edges;
}

/* From the middle toward one side, the last x at which the lids are apart. */
static double corner_of(const lidded_eye *self, const sn_lid_shape *lids, int side)
{
    double inside = self->opening.drawn.centre;
    double outside = inside + side * self->opening.drawn.half_width;
    for (int i = 0; i < 16; i++) {
        const double x = (inside + outside) / 2;
        const sn_vec2 edges = between_lids(self, lids, x);
        *(edges.x < edges.y ? &inside : &outside) = x;
    }
    return outside;
}

static double lid_thickness(const lidded_eye *self)
{
    return sn_clamp(0.15 * self->opening.drawn.half_width, 0.02 * self->head->radius,
                    0.04 * self->head->radius);
}

static sn_opening_pose open_pose(const lidded_eye *self, const sn_lid_shape *lids)
{
    if (sn_lens_thickest(&self->opening.drawn) == 0) {
        return (sn_opening_pose){.edge = self->opening.drawn, .window = self->opening.drawn};
    }
    const double left = corner_of(self, lids, -1);
    const double right = corner_of(self, lids, 1);
    sn_lens lens = {.centre = (left + right) / 2, .half_width = (right - left) / 2};
    for (int i = 0; i <= SN_LENS_STEPS; i++) {
        const double x = lens.centre + lens.half_width * sn_lens_across(i);
        const sn_vec2 edges = between_lids(self, lids, x);
        lens.middle[i] = (edges.x + edges.y) / 2;
        lens.half[i] = i % SN_LENS_STEPS == 0 ? 0 : sn_max(edges.y - edges.x, 0) / 2;
    }
    sn_opening_pose pose = {.edge = lens, .window = lens};
    for (int i = 0; self->is_dot && i <= SN_LENS_STEPS; i++) {
        pose.window.half[i] *= 0.8; /* so that a glint leaves no notch in a lid */
    }
    return pose;
}

static sn_opening_pose shut_pose(const lidded_eye *self, double bend)
{
    const sn_lens *drawn = &self->opening.drawn;
    const double level =
        sn_mix(self->box.min.y, self->box.max.y, self->head->recipe->shut_lids.upper);
    /* A dot is too narrow to read as a line, and an almond keeps the tilt of its corners. */
    const double tallness = sn_box_size(self->box).y / (2 * drawn->half_width);
    const double tilt = (drawn->middle[SN_LENS_STEPS] - drawn->middle[0]) / 2;
    sn_lens line = {.centre = drawn->centre, .half_width = drawn->half_width};
    line.half_width *= self->is_dot ? sn_clamp(1.3 * tallness, 1, 1.7) : 1;
    for (int i = 0; i <= SN_LENS_STEPS; i++) {
        const double across = sn_lens_across(i);
        line.middle[i] = level + tilt * across + bend * line.half_width * (0.7 - across * across);
    }
    sn_opening_pose pose = {.edge = line, .window = line, .lid = lid_thickness(self)};
    for (int i = 0; self->is_dot && i <= SN_LENS_STEPS; i++) {
        pose.edge.half[i] = pose.lid * sin(SN_PI * i / SN_LENS_STEPS);
    }
    return pose;
}

static sn_channel while_open(const lidded_eye *self, const char *control, const char *share)
{
    sn_assembly *assembly = self->head->assembly;
    const sn_channel open = sn_head_ramp(self->head, self->eye->shut, 1, 0);
    const sn_channel weight = sn_assembly_times(assembly, open, control);
    return share ? sn_assembly_times(assembly, weight, share) : weight;
}

static void add_lids(const lidded_eye *self, const char *name, const sn_lid_shape *lids,
                     sn_channel weight)
{
    SN_SCRATCH(scratch, self->head->cx);
    const sn_opening_pose pose = open_pose(self, lids);
    sn_face_add_target(self->head->cx, &self->opening.art, name, weight,
                       sn_opening_place(&scratch, &self->opening, &pose), self->opening.art.points);
}

static void add_blink_and_moods(const lidded_eye *self)
{
    sn_head *head = self->head;
    SN_SCRATCH(scratch, head->cx);
    const sn_part *art = &self->opening.art;
    const sn_opening_pose pose = shut_pose(self, head->recipe->shut_lids.shut_bend);
    const sn_vec2 *shut = sn_opening_place(&scratch, &self->opening, &pose);
    const sn_channel blink = sn_assembly_scaled(head->assembly, self->eye->shut, 1);
    sn_face_add_target(head->cx, art, "blink",
                       sn_assembly_times(head->assembly, blink, sn_head_neutral(head)), shut,
                       art->points);
    for (int i = 0; i < SN_MOOD_COUNT; i++) {
        const sn_mood *mood = &head->recipe->moods[i];
        const sn_channel strength = sn_head_mood_weight(head, i, 0);
        const sn_opening_pose bent = shut_pose(self, mood->lids.shut_bend);
        add_lids(self, mood->name, &mood->lids, while_open(self, mood->name, head->mood_share));
        sn_face_add_target(head->cx, art, sn_format(head->cx, "%sBlink", mood->name),
                           sn_assembly_times(head->assembly, strength, self->eye->shut),
                           sn_opening_place(&scratch, &self->opening, &bent), art->points);
    }
}

/* The box of what follows the gaze: the pupil or, if none is named, whatever is small. */
static sn_box pupil_box(const lidded_eye *self)
{
    sn_box named = SN_EMPTY_BOX;
    sn_box small = SN_EMPTY_BOX;
    for (int i = 0; i < self->opening.outlines.count; i++) {
        const sn_opening_outline *entry = &self->opening.outlines.items[i];
        if (entry->trait == SN_TRAIT_INSIDE && entry->role == SN_ROLE_PUPIL) {
            named = sn_box_union(named, entry->box);
        } else if (entry->trait == SN_TRAIT_INSIDE &&
                   sn_box_size(entry->box).x < 0.85 * sn_box_size(self->box).x) {
            small = sn_box_union(small, entry->box);
        }
    }
    return sn_box_is_empty(named) ? small : named;
}

static bool follows_gaze(const sn_opening_outline *entry, sn_box pupil)
{
    const sn_box near = sn_box_grow(pupil, 0.15 * sn_box_size(pupil).x);
    return entry->trait == SN_TRAIT_INSIDE && sn_box_contains(near, entry->box);
}

/* As far as lets a little of the pupil pass under the edge, with its middle well inside. */
static double travel(double half_eye, double half_pupil, double drawn_offset)
{
    const double farthest =
        sn_clamp(1.12 * half_eye - half_pupil, 0.36 * half_eye, 0.62 * half_eye);
    return sn_max(farthest - drawn_offset, 0.08 * half_eye);
}

static void add_look(const lidded_eye *self, const char *name, sn_vec2 heading, sn_box pupil)
{
    sn_head *head = self->head;
    SN_SCRATCH(scratch, head->cx);
    const sn_part *art = &self->opening.art;
    const sn_vec2 offset = sn_sub(sn_box_middle(pupil), sn_box_middle(self->box));
    const double distance =
        travel(fabs(sn_dot(heading, sn_box_size(self->box))) / 2,
               fabs(sn_dot(heading, sn_box_size(pupil))) / 2, sn_dot(heading, offset));
    sn_vec2 *pose = SN_COPY(&scratch, sn_vec2, art->points, art->point_count);
    for (int i = 0; pose && i < self->opening.outlines.count; i++) {
        const sn_opening_outline *entry = &self->opening.outlines.items[i];
        sn_vec2 *points = pose + entry->outline->first_point;
        for (int k = 0; follows_gaze(entry, pupil) && k < 3 * entry->outline->vertex_count; k++) {
            points[k] = sn_add(points[k], sn_scale(heading, distance));
        }
    }
    const char *gaze = sn_eye_gaze(head, heading.y != 0);
    sn_face_add_target(head->cx, art, name, sn_head_ramp(head, gaze, 0, heading.x + heading.y),
                       pose, art->points);
}

static void add_gaze(const lidded_eye *self)
{
    sn_head *head = self->head;
    const sn_box pupil = pupil_box(self);
    if (self->is_dot || sn_box_is_empty(pupil)) {
        sn_eye_slide_whole(head, self->eye);
        return;
    }
    add_look(self, "lookLeft", (sn_vec2){1, 0}, pupil);
    add_look(self, "lookRight", (sn_vec2){-1, 0}, pupil);
    add_look(self, "lookDown", (sn_vec2){0, 1}, pupil);
    add_look(self, "lookUp", (sn_vec2){0, -1}, pupil);
    add_lids(self, "downcast", &head->recipe->downcast_lids, while_open(self, "lookDown", NULL));
}

bool sn_eye_add_with_lids(sn_head *head, const sn_eye *eye)
{
    const sn_face_shapes shapes = sn_face_shapes_of(head->cx, &eye->pieces, SN_ROLE_EYE);
    if (shapes.aperture < 0) {
        return false;
    }
    const sn_face_shape *aperture = &shapes.items[shapes.aperture];
    if (sn_box_size(aperture->box).x < 0.42 * sn_box_size(eye->box).x &&
        eye->side == SN_SIDE_NONE) {
        return false; /* both eyes in one piece */
    }
    const sn_lens drawn = sn_lens_of(sn_face_main_outline(&aperture->node), shapes.opens);
    const sn_opening_plan plan = {
        &shapes, {.edge = drawn, .window = drawn}, NULL, head->assembly->rig->file};
    lidded_eye self = {.head = head,
                       .eye = eye,
                       .box = sn_lens_box(&drawn),
                       .inward = sn_head_inward(head, SN_ROLE_EYE, eye->side, eye->box),
                       .is_dot = shapes.opens && aperture->lightness < SN_DARK};
    if (!sn_opening_make(head->cx, &plan, &self.opening)) {
        return true;
    }
    add_blink_and_moods(&self);
    if (eye->wide) {
        add_lids(&self, "eyeWide", &head->recipe->wide_lids, while_open(&self, eye->wide, NULL));
    }
    add_gaze(&self);
    sn_assembly_add_part(head->assembly, eye->name, &self.opening.art,
                         (sn_stacking){eye->pieces.items[0], 0}, &eye->bone, 1);
    return true;
}

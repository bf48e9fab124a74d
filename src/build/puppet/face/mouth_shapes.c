/* Measuring a drawn mouth, and its shape for each viseme under each mood. */
#include "build/puppet/face/mouth.h"

static const double BEND_LEVEL = 0.4;  /* the s^2 at which a bend leaves the line in place */
static const double THIN = 0.16;       /* of its width: a mouth thinner than this is drawn shut */
static const double INKED_SHARE = 0.3; /* of the shut thickness, where an outline adds to it */

static double line_at(const sn_drawn_mouth *mouth, double across, double width, double bend)
{
    return mouth->level + mouth->tilt * across * width +
           bend * mouth->opening.drawn.half_width * (BEND_LEVEL - across * across);
}

/* The steps are Chebyshev's points, on which 1, s and 2 s^2 - 1 are orthogonal. */
static void fit_line(sn_drawn_mouth *mouth, const sn_lens *lens)
{
    double mean = 0;
    double curve = 0;
    for (int i = 0; i <= SN_LENS_STEPS; i++) {
        const double across = sn_lens_across(i);
        const double y = lens->middle[i] * (i % SN_LENS_STEPS == 0 ? 0.5 : 1) / SN_LENS_STEPS;
        mean += y;
        mouth->tilt += 2 * y * across;
        curve += 2 * y * (2 * across * across - 1);
    }
    mouth->level = mean + curve * (2 * BEND_LEVEL - 1);
    mouth->bend = -2 * curve / lens->half_width;
}

static sn_lens shut_lens(const sn_drawn_mouth *mouth, bool is_inked)
{
    const sn_lens *drawn = &mouth->opening.drawn;
    const double most =
        mouth->recipe->shut_thickness * drawn->half_width * (is_inked ? INKED_SHARE : 1);
    const double thickest = sn_lens_thickest(drawn);
    sn_lens shut = *drawn;
    for (int i = 0; i <= SN_LENS_STEPS; i++) {
        if (mouth->is_drawn_open) {
            shut.middle[i] = line_at(mouth, sn_lens_across(i), 1, mouth->bend);
            shut.half[i] = most * sin(SN_PI * i / SN_LENS_STEPS);
        } else if (thickest > 1.5 * most) {
            shut.half[i] *= 1.5 * most / thickest;
        }
    }
    return shut;
}

/* A mouth in profile is half of one seen from the front, with its middle on the face's edge. */
static bool mirror_in_profile(const sn_head *head, sn_lens *lens)
{
    const int facing = head->puppet->facing;
    const double corner = lens->centre - facing * lens->half_width;
    const double front = lens->centre + facing * lens->half_width;
    const sn_vec2 span = sn_skull_span(&head->shortest_skull, sn_lens_at(lens, front).x);
    const double edge = facing > 0 ? span.y : span.x;
    if (head->view != SN_VIEW_SIDE || !head->shortest_skull.outline ||
        fabs(edge - front) > 0.6 * lens->half_width) {
        return false;
    }
    sn_lens whole = {.centre = edge, .half_width = fabs(edge - corner)};
    const double last =
        facing * sn_min(facing * edge, facing * lens->centre + 0.8 * lens->half_width);
    for (int i = 0; i <= SN_LENS_STEPS / 2; i++) {
        const double x = sn_mix(last, corner, -sn_lens_across(i));
        const sn_vec2 here = sn_lens_at(lens, x);
        whole.middle[i] = whole.middle[SN_LENS_STEPS - i] = here.x;
        whole.half[i] = whole.half[SN_LENS_STEPS - i] =
            i > 0 ? sn_max(here.y, whole.half[i - 1]) : 0;
    }
    *lens = whole;
    return true;
}

/* The open mouth must clear the chin, and a tiny one must still be seen to open. */
static double height_unit(const sn_head *head, const sn_drawn_mouth *mouth)
{
    const sn_lens *drawn = &mouth->opening.drawn;
    const sn_mouth_shape *widest = &mouth->recipe->visemes[SN_FACE_AA];
    const double x =
        drawn->centre - (mouth->is_profile ? head->puppet->facing * drawn->half_width / 2 : 0);
    const double room = sn_skull_lowest(&head->shortest_skull, x, x).y - mouth->level;
    const double jaw = head->skull.bends ? mouth->recipe->jaw_drop : 0;
    const double fitting = 0.66 * room / (widest->drop - 0.66 * jaw);
    const double wanted =
        sn_max(drawn->half_width, sn_min(0.17 * head->radius, 1.4 * drawn->half_width));
    return sn_clamp(fitting, 0.35 * wanted, wanted);
}

bool sn_mouth_make(sn_head *head, const sn_piece_list *pieces, sn_drawn_mouth *mouth, bool *opens)
{
    const sn_face_shapes shapes = sn_face_shapes_of(head->cx, pieces, SN_ROLE_MOUTH);
    if (shapes.aperture < 0) {
        return false;
    }
    const sn_face_shape *aperture = &shapes.items[shapes.aperture];
    const sn_outline *outline = sn_face_main_outline(&aperture->node);
    sn_lens drawn = sn_lens_of(outline, shapes.opens && (aperture->area > 0 || outline->closed));
    *opens = shapes.opens;
    *mouth = (sn_drawn_mouth){.recipe = head->recipe};
    mouth->is_drawn_open = sn_lens_thickest(&drawn) > THIN * drawn.half_width;
    mouth->is_profile = shapes.opens && !shapes.is_bare_line && mirror_in_profile(head, &drawn);
    sn_opening_plan plan = {
        &shapes, {.edge = drawn, .window = drawn}, NULL, head->assembly->rig->file};
    plan.frame = mouth->is_profile ? head->shortest_skull.outline : NULL;
    for (int i = 0; !mouth->is_drawn_open && i <= SN_LENS_STEPS; i++) {
        plan.drawn.window.half[i] = 0;
    }
    if (!sn_opening_make(head->cx, &plan, &mouth->opening)) {
        return false;
    }
    fit_line(mouth, &drawn);
    mouth->shut = shut_lens(mouth, aperture->node.stroke.paint.kind != SN_PAINT_NONE);
    mouth->unit = height_unit(head, mouth);
    return true;
}

static double bend_under(const sn_drawn_mouth *mouth, const sn_mood *mood)
{
    return mood ? mood->bend + mood->keep * mouth->bend : mouth->bend;
}

static sn_opening_pose shut_pose(const sn_drawn_mouth *mouth, const sn_mood *mood)
{
    const double width = mood ? mood->width : 1;
    /* What sets a drawn smile apart from a plain curve would be a wobble in a frown. */
    const double kept = mood && mood->keep == 0 ? 0 : 1;
    sn_opening_pose pose = {.edge = mouth->shut};
    pose.edge.half_width *= width;
    for (int i = 0; i <= SN_LENS_STEPS; i++) {
        const double across = sn_lens_across(i);
        const double detail = mouth->shut.middle[i] - line_at(mouth, across, 1, mouth->bend);
        pose.edge.middle[i] =
            line_at(mouth, across, width, bend_under(mouth, mood)) + kept * detail;
        pose.edge.half[i] /= sqrt(width); /* stretched lips are thinner */
    }
    pose.window = pose.edge;
    for (int i = 0; i <= SN_LENS_STEPS; i++) {
        pose.window.half[i] = 0;
    }
    return pose;
}

static sn_opening_pose open_pose(const sn_drawn_mouth *mouth, const sn_mouth_shape *shape,
                                 const sn_mood *mood)
{
    const sn_lens *drawn = &mouth->opening.drawn;
    /* Round shapes keep their proportions when the heights are not those of the drawn width. */
    const double pursed = sn_clamp((0.9 - shape->width) / 0.45, 0, 1);
    const double unit = mouth->unit * (mood ? mood->height : 1);
    const double scale = sn_mix(1, unit / drawn->half_width, pursed);
    double width = shape->width * scale * sn_mix(1, mood ? mood->width : 1, shape->corners);
    if (mouth->is_profile) {
        width = sn_mix(width, 1, 0.25); /* half of a pursed mouth would be lost in the outline */
    }
    const double bend = shape->corners * (mood ? sn_min(bend_under(mouth, mood), 0.48)
                                               : sn_clamp(mouth->bend, -0.25, 0.25));
    const double half = (shape->drop + shape->raise) / 2 * unit;
    const double sag = (shape->drop - shape->raise) / 2 * unit;
    const double rim = mouth->is_drawn_open ? 0 : sn_lens_thickest(&mouth->shut);
    sn_opening_pose pose = {
        .edge = {.centre = drawn->centre, .half_width = width * drawn->half_width}};
    pose.rounding = sn_mix(0.4, 0.85, pursed);
    pose.window = pose.edge;
    pose.window.half_width -= sn_min(rim, 0.2 * pose.edge.half_width);
    for (int i = 0; i <= SN_LENS_STEPS; i++) {
        const double across = sn_lens_across(i);
        const double oval = sin(SN_PI * i / SN_LENS_STEPS);
        const double fullness =
            sn_mix(oval * oval, oval, shape->round) * (1 + shape->square * across * across);
        pose.edge.middle[i] =
            line_at(mouth, across, width, bend) + sag * (1 - shape->bow * across * across);
        pose.edge.half[i] = (half + rim) * fullness;
        pose.window.middle[i] = pose.edge.middle[i];
        pose.window.half[i] = half * fullness;
    }
    return pose;
}

/* Teeth and tongue widen with the mouth, and follow the curve of its middle. */
typedef struct inside_move {
    const sn_lens *drawn, *posed;
    double from, to; /* the heights of the edge that shows, as drawn and as posed */
} inside_move;

static double curve_of(const sn_lens *lens, double across)
{
    const double left = lens->middle[0];
    const double right = lens->middle[SN_LENS_STEPS];
    const double sag = lens->middle[SN_LENS_STEPS / 2] - (left + right) / 2;
    return (right - left) / 2 * across - 0.6 * sag * across * across;
}

static sn_vec2 move_inside(const void *user, sn_vec2 point)
{
    const inside_move *self = user;
    const double across = (point.x - self->drawn->centre) / self->drawn->half_width;
    const double half_width = sn_mix(self->drawn->half_width, self->posed->half_width, 0.8);
    const double height = sn_mix(1, half_width / self->drawn->half_width, 0.15);
    const double curve = curve_of(self->posed, across) - curve_of(self->drawn, across);
    return (sn_vec2){self->posed->centre + across * half_width,
                     self->to + (point.y - self->from) * height + curve};
}

static bool is_on_jaw(const sn_drawn_mouth *mouth, const sn_opening_outline *entry)
{
    const double below = (entry->box.min.y + entry->box.max.y) / 2 - mouth->level;
    const double limit = mouth->is_drawn_open ? 0 : 0.35 * mouth->opening.drawn.half_width;
    return entry->role == SN_ROLE_TONGUE || below > limit;
}

/* The box of all that moves together with one outline. */
static sn_box box_of_kin(const sn_drawn_mouth *mouth, const sn_opening_outline *entry)
{
    sn_box box = SN_EMPTY_BOX;
    for (int i = 0; i < mouth->opening.outlines.count; i++) {
        const sn_opening_outline *other = &mouth->opening.outlines.items[i];
        if (other->trait == SN_TRAIT_INSIDE && other->role == entry->role &&
            is_on_jaw(mouth, other) == is_on_jaw(mouth, entry)) {
            box = sn_box_union(box, other->box);
        }
    }
    return box;
}

/* Upper teeth hang from the upper lip, and the rest stands on the lower. */
static inside_move move_of(const sn_drawn_mouth *mouth, const sn_opening_outline *entry,
                           const sn_mouth_shape *shape, const sn_lens *window)
{
    const sn_box box = box_of_kin(mouth, entry);
    const double middle = window->middle[SN_LENS_STEPS / 2];
    const double half = window->half[SN_LENS_STEPS / 2];
    const double most = 0.85 * sn_box_size(box).y;
    const double teeth = sn_min((shape ? shape->teeth : 0.08) * mouth->unit, most);
    const double tongue = sn_min((shape ? shape->tongue : -0.05) * mouth->unit, most);
    if (!is_on_jaw(mouth, entry)) {
        return (inside_move){&mouth->opening.drawn, window, box.max.y, middle - half + teeth};
    }
    const double shown = entry->role == SN_ROLE_TEETH ? 0.5 * teeth : tongue;
    return (inside_move){&mouth->opening.drawn, window, box.min.y, middle + half - shown};
}

sn_vec2 *sn_mouth_place(sn_context *cx, const sn_drawn_mouth *mouth, const sn_mouth_shape *shape,
                        const sn_mood *mood)
{
    const sn_opening *opening = &mouth->opening;
    const sn_opening_pose pose = shape ? open_pose(mouth, shape, mood) : shut_pose(mouth, mood);
    sn_vec2 *points = sn_opening_place(cx, opening, &pose);
    for (int i = 0; points && i < opening->outlines.count; i++) {
        const sn_opening_outline *entry = &opening->outlines.items[i];
        if (entry->trait == SN_TRAIT_INSIDE) {
            const inside_move move = move_of(mouth, entry, shape, &pose.window);
            sn_field_move_outline((sn_field){move_inside, &move, 0.05 * opening->drawn.half_width},
                                  entry->outline, points);
        }
    }
    return points;
}

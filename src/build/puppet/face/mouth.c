/* The mouth's targets. With the visemes' weights v and the moods' m each brought to a sum of at
 * most 1, and neutral making up the rest, the mouth is
 *
 *   sum of m (sum of v Shape(v, m) + (1 - sum of v) (speech Shut(m) + (1 - speech) Resting(m)))
 *
 * Each of those shapes is a target, weighted by its product of controls. So every viseme is shaped
 * for every mood, and no mix of them can leave their bounds. */
#include "build/puppet/face/mouth.h"

#include "base/text.h"
#include "geometry/box.h"

typedef struct talker {
    sn_head *head;
    sn_context *scratch;
    const sn_drawn_mouth *mouth;
    const char *viseme_share;
    /* Formulas for what the visemes leave: within speech, and outside it. */
    const char *shut, *resting;
} talker;

static void add_target(const talker *self, const char *name, sn_channel weight, const sn_vec2 *pose)
{
    const sn_part *art = &self->mouth->opening.art;
    sn_face_add_target(self->head->cx, art, name, weight, pose, art->points);
}

static void add_speech_formulas(talker *self)
{
    sn_head *head = self->head;
    sn_assembly *assembly = head->assembly;
    const char *names[SN_FACE_VISEME_COUNT];
    for (int i = 0; i < SN_FACE_VISEME_COUNT; i++) {
        names[i] = head->recipe->visemes[i].name;
    }
    const char *speech = sn_assembly_control(assembly, "speech", SN_SIDE_NONE);
    self->viseme_share = sn_head_add_share(head, "viseme", names, SN_FACE_VISEME_COUNT);
    const sn_channel left = sn_head_ramp(head, "visemeSum", 1, 0);
    const sn_channel shut = sn_assembly_times(assembly, left, speech);
    self->shut = sn_assembly_formula(assembly, "mouthShut", 0, 1, &shut, 1);
    const sn_channel terms[] = {left, sn_assembly_scaled(assembly, self->shut, -1)};
    self->resting = sn_assembly_formula(assembly, "mouthResting", 0, 1, terms, SN_COUNT(terms));
}

static sn_channel viseme_weight(const talker *self, const sn_mouth_shape *viseme)
{
    sn_assembly *assembly = self->head->assembly;
    return sn_assembly_times(assembly, sn_assembly_scaled(assembly, viseme->name, 1),
                             self->viseme_share);
}

/* One shape, or the shut mouth, with no mood and under each: "aa", "happyAa" and so on. */
static void add_under_moods(const talker *self, const char *name, const sn_mouth_shape *shape,
                            sn_channel weight)
{
    sn_head *head = self->head;
    sn_assembly *assembly = head->assembly;
    add_target(self, name, sn_assembly_times(assembly, weight, sn_head_neutral(head)),
               sn_mouth_place(self->scratch, self->mouth, shape, NULL));
    for (int i = 0; i < SN_MOOD_COUNT; i++) {
        const sn_mood *mood = &head->recipe->moods[i];
        const sn_channel both = sn_assembly_times(assembly, weight, mood->name);
        add_target(self, sn_format(head->cx, "%s%c%s", mood->name, name[0] - 'a' + 'A', name + 1),
                   sn_assembly_times(assembly, both, head->mood_share),
                   sn_mouth_place(self->scratch, self->mouth, shape, mood));
    }
}

/* The mouth as open as it was drawn, with a mood's corners. */
static const sn_vec2 *bent_by(const talker *self, const sn_mood *mood)
{
    const sn_part *art = &self->mouth->opening.art;
    return sn_face_pose_sum(self->scratch, art, art->points,
                            sn_mouth_place(self->scratch, self->mouth, NULL, mood),
                            sn_mouth_place(self->scratch, self->mouth, NULL, NULL));
}

/* A mood's mouth outside speech; of no width if it is the drawn one, bent. One that is drawn open
 * would be lumpy if it were bent against its own curve, so it takes a plain, narrower shape. */
static sn_mouth_shape resting_shape(const sn_drawn_mouth *mouth, const sn_mood *mood)
{
    if (mood->resting.width > 0 || !mouth->is_drawn_open) {
        return mood->resting;
    }
    const double half = 0.5 * sn_min(sn_lens_thickest(&mouth->opening.drawn) / mouth->unit, 0.45);
    return (sn_mouth_shape){.width = 1,
                            .raise = half,
                            .drop = half,
                            .round = 0.6,
                            .corners = 1,
                            .teeth = 0.8 * half,
                            .tongue = 0.4 * half};
}

static sn_channel resting_weight(const talker *self, int mood)
{
    const double from = self->head->recipe->moods[mood].opens_from;
    return sn_assembly_times(self->head->assembly, sn_head_mood_weight(self->head, mood, from),
                             self->resting);
}

static void add_resting(const talker *self, int index)
{
    sn_head *head = self->head;
    const sn_mood *mood = &head->recipe->moods[index];
    const sn_mouth_shape shape = resting_shape(self->mouth, mood);
    const bool has_stages = mood->opens_from > 0;
    const char *name = has_stages ? sn_format(head->cx, "%sOpen", mood->name) : mood->name;
    add_target(self, name, resting_weight(self, index),
               shape.width > 0 ? sn_mouth_place(self->scratch, self->mouth, &shape, mood)
                               : bent_by(self, mood));
    if (has_stages) {
        const sn_vec2 keys[] = {{0, 0}, {mood->opens_from, mood->opens_from}, {1, 0}};
        sn_channel weight = sn_assembly_by(head->assembly, mood->name, keys, SN_COUNT(keys));
        weight = sn_assembly_times(head->assembly, weight, head->mood_share);
        add_target(self, mood->name, sn_assembly_times(head->assembly, weight, self->resting),
                   bent_by(self, mood));
    }
}

static double opening_of(const sn_face_recipe *recipe, const sn_mouth_shape *shape)
{
    const sn_mouth_shape *widest = &recipe->visemes[SN_FACE_AA];
    return (shape->raise + shape->drop) / (widest->raise + widest->drop);
}

static void add_jaw(const talker *self)
{
    sn_head *head = self->head;
    const sn_drawn_mouth *mouth = self->mouth;
    const sn_mouth_shape thickest = {.drop =
                                         2 * sn_lens_thickest(&mouth->opening.drawn) / mouth->unit};
    const double drawn = mouth->is_drawn_open ? sn_min(opening_of(head->recipe, &thickest), 1) : 0;
    sn_channel terms[SN_FACE_VISEME_COUNT + SN_MOOD_COUNT + 1];
    int count = 0;
    for (int i = 0; i < SN_FACE_VISEME_COUNT; i++) {
        const sn_mouth_shape *viseme = &head->recipe->visemes[i];
        terms[count++] =
            sn_head_amplified(head, viseme_weight(self, viseme), opening_of(head->recipe, viseme));
    }
    for (int i = 0; i < SN_MOOD_COUNT; i++) {
        const sn_mouth_shape resting = resting_shape(mouth, &head->recipe->moods[i]);
        if (resting.width > 0) {
            terms[count++] = sn_head_amplified(head, resting_weight(self, i),
                                               opening_of(head->recipe, &resting) - drawn);
        }
    }
    if (drawn > 0) {
        terms[count++] = sn_assembly_scaled(head->assembly, self->resting, drawn);
    }
    const char *opening = sn_assembly_formula(head->assembly, "mouthOpening", 0, 1, terms, count);
    head->jaw = (sn_jaw){
        .from = mouth->level - 0.3 * head->radius,
        .to = sn_max(head->shortest_skull.box.max.y, mouth->level + 0.1 * head->radius),
        .drop = head->recipe->jaw_drop * mouth->unit,
        .weight = sn_head_ramp(head, opening, drawn, drawn + 1),
    };
}

/* The clip on a mouth in profile is the skull's outline, and drops as that does. */
static void drop_frame(const talker *self)
{
    const sn_opening *opening = &self->mouth->opening;
    const sn_field field = {sn_jaw_move, &self->head->jaw, 0.05 * self->head->radius};
    sn_vec2 *pose = SN_COPY(self->scratch, sn_vec2, opening->art.points, opening->art.point_count);
    for (int i = 0; pose && i < opening->outlines.count; i++) {
        if (opening->outlines.items[i].trait == SN_TRAIT_FRAME) {
            sn_field_move_outline(field, opening->outlines.items[i].outline, pose);
        }
    }
    add_target(self, "jawOpen", self->head->jaw.weight, pose);
}

static void add_targets(sn_head *head, const sn_drawn_mouth *mouth, bool talks)
{
    SN_SCRATCH(scratch, head->cx);
    talker self = {.head = head, .scratch = &scratch, .mouth = mouth};
    const sn_face_recipe *recipe = head->recipe;
    if (!talks) {
        for (int i = 0; i < SN_MOOD_COUNT; i++) {
            add_target(&self, recipe->moods[i].name, sn_head_mood_weight(head, i, 0),
                       bent_by(&self, &recipe->moods[i]));
        }
        return;
    }
    add_speech_formulas(&self);
    add_under_moods(&self, "shut", NULL, sn_assembly_scaled(head->assembly, self.shut, 1));
    for (int i = 0; i < SN_FACE_VISEME_COUNT; i++) {
        const sn_mouth_shape *viseme = &recipe->visemes[i];
        add_under_moods(&self, viseme->name, viseme, viseme_weight(&self, viseme));
    }
    for (int i = 0; i < SN_MOOD_COUNT; i++) {
        add_resting(&self, i);
    }
    add_jaw(&self);
    if (head->shortest_skull.bends) {
        drop_frame(&self);
    }
}

/* A picture with no replacements can only be stretched: wider or narrower, and taller. */
static void stretch_picture(sn_head *head, int bone)
{
    sn_assembly *assembly = head->assembly;
    talker self = {.head = head};
    add_speech_formulas(&self);
    sn_channel widths[SN_FACE_VISEME_COUNT + SN_MOOD_COUNT];
    sn_channel heights[SN_FACE_VISEME_COUNT];
    for (int i = 0; i < SN_FACE_VISEME_COUNT; i++) {
        const sn_mouth_shape *viseme = &head->recipe->visemes[i];
        widths[i] =
            sn_head_amplified(head, viseme_weight(&self, viseme), 0.7 * (viseme->width - 1));
        heights[i] =
            sn_head_amplified(head, viseme_weight(&self, viseme), opening_of(head->recipe, viseme));
    }
    for (int i = 0; i < SN_MOOD_COUNT; i++) {
        widths[SN_FACE_VISEME_COUNT + i] = sn_head_amplified(head, sn_head_mood_weight(head, i, 0),
                                                             head->recipe->moods[i].width - 1);
    }
    const char *widening =
        sn_assembly_formula(assembly, "mouthWidening", -0.6, 1, widths, SN_COUNT(widths));
    const char *opening =
        sn_assembly_formula(assembly, "mouthOpening", 0, 1, heights, SN_COUNT(heights));
    const sn_vec2 across[] = {{-1, 0}, {1, 2}};
    const sn_vec2 down[] = {{0, 1}, {1, 2.4}};
    const sn_vec2 pressed[] = {{0, 0.7}, {1, 1}};
    sn_assembly_drive(assembly, bone, SN_PROPERTY_SCALE_X,
                      sn_assembly_by(assembly, widening, across, 2));
    sn_assembly_drive(assembly, bone, SN_PROPERTY_SCALE_Y,
                      sn_assembly_by(assembly, opening, down, 2));
    sn_assembly_drive(assembly, bone, SN_PROPERTY_SCALE_Y,
                      sn_assembly_by(assembly, self.resting, pressed, 2));
    sn_assembly_note(assembly,
                     "The mouth is a picture, or too detailed to reshape, so speech only stretches "
                     "it; add replacement drawings named mouth_aa, mouth_oh and so on.");
}

/* Those of the drawing that shows at rest, with the teeth and the tongue. */
static sn_piece_list resting_pieces(const sn_head *head, const sn_mouth_chart *chart)
{
    sn_piece_list found = {0};
    const bool has_plain = chart->has_plain;
    for (int i = 0; i < head->puppet->pieces.count; i++) {
        const sn_art_piece *piece = &head->puppet->pieces.items[i];

        const bool is_first =
            piece->variant ? !has_plain && sn_same_word(piece->variant, chart->names.items[0])
                           : has_plain;
        if (sn_role_is_of_mouth(piece->role) && is_first) {
            (void)SN_PUSH(head->cx, &found, piece);
        }
    }
    return found;
}

static const sn_art_piece *first_lips(const sn_piece_list *pieces)
{
    int index = 0;
    while (index + 1 < pieces->count && pieces->items[index]->role != SN_ROLE_MOUTH) {
        index++;
    }
    return pieces->items[index];
}

static int add_drawn(sn_head *head, const sn_drawn_mouth *mouth, const sn_art_piece *piece,
                     bool talks)
{
    const sn_lens *drawn = &mouth->opening.drawn;
    const sn_vec2 middle = {drawn->centre, sn_lens_at(drawn, drawn->centre).x};
    const sn_box swept = {{middle.x - 1.12 * drawn->half_width, middle.y - 0.3 * mouth->unit},
                          {middle.x + 1.12 * drawn->half_width, middle.y + 0.5 * mouth->unit}};
    const double depth = head->view == SN_VIEW_SIDE ? 0 : head->recipe->mouth_depth;
    const int bone = sn_head_add_feature(head, "mouth", middle, swept, depth);
    add_targets(head, mouth, talks);
    sn_assembly_add_part(head->assembly, "mouth", &mouth->opening.art, (sn_stacking){piece, 0},
                         &bone, 1);
    return bone;
}

/* With no clip, teeth and a tongue are kept only if they are drawn within the lips. */
static int add_as_it_is(sn_head *head, const sn_piece_list *pieces)
{
    const sn_rig *rig = head->assembly->rig;
    const sn_box box = sn_art_piece_bounds(rig, first_lips(pieces));
    const sn_vec2 pivot = {(box.min.x + box.max.x) / 2, sn_mix(box.min.y, box.max.y, 0.35)};
    const double depth = head->view == SN_VIEW_SIDE ? 0 : head->recipe->mouth_depth;
    const int bone = sn_head_add_feature(head, "mouth", pivot, box, depth);
    for (int i = 0; i < pieces->count; i++) {
        const sn_art_piece *piece = pieces->items[i];
        if (piece->role == SN_ROLE_MOUTH || sn_box_contains(box, sn_art_piece_bounds(rig, piece))) {
            sn_head_add_piece(head, piece, bone);
        }
    }
    return bone;
}

void sn_head_add_mouth(sn_head *head)
{
    sn_assembly *assembly = head->assembly;
    const sn_mouth_chart chart = sn_mouth_chart_of(head);
    const sn_piece_list pieces =
        chart.names.count > 0 ? resting_pieces(head, &chart) : (sn_piece_list){0};
    if (pieces.count == 0 ||
        sn_box_is_empty(sn_art_piece_bounds(assembly->rig, first_lips(&pieces)))) {
        sn_assembly_note(assembly, "No mouth is named, so there are no visemes.");
        return;
    }
    const int first_part = assembly->rig->part_count;
    sn_drawn_mouth mouth;
    bool opens = false;
    const bool bends = sn_mouth_make(head, &pieces, &mouth, &opens);
    const int bone = bends ? add_drawn(head, &mouth, first_lips(&pieces), opens && !chart.talks)
                           : add_as_it_is(head, &pieces);
    if (!chart.talks && !bends) {
        stretch_picture(head, bone);
    } else if (!chart.talks && !opens) {
        sn_assembly_note(assembly,
                         "The mouth is a line that turns back on itself, which cannot open, so it "
                         "has moods and no visemes; draw it as one curve or a filled shape.");
    }
    if (chart.names.count > 1) {
        sn_mouth_add_chart(head, &chart, bone, first_part);
    }
    if (!sn_failed(head->cx)) {
        sn_assembly_socket(assembly, "mouth", bone, sn_origin(assembly->rig->bones[bone].setup),
                           head->puppet->facing > 0 ? 0 : 180);
    }
}

/* The mouth's targets. With the visemes' weights v and the moods' m each brought to a sum of at most
 * 1, and neutral making up the rest, the mouth is
 *
 *   sum of m (sum of v Shape(v, m) + (1 - sum of v) (speech Shut(m) + (1 - speech) Resting(m)))
 *
 * which never leaves the shapes that it is mixed from. Multiplied out, that is one target for each
 * viseme and mood, and a corrective for each pair. */
#include "build/puppet/mouth.h"

#include "base/text.h"

typedef struct talker {
    sn_head *head;
    sn_context *scratch;
    const sn_drawn_mouth *mouth;
    const sn_vec2 *shut;
    const sn_vec2 *shut_under[SN_MOOD_COUNT];
    const char *viseme_share;
    const char *resting; /* a formula: the share that speech leaves to the resting mouth */
} talker;

static void add_target(const talker *self, const char *name, sn_channel weight, const sn_vec2 *to,
                       const sn_vec2 *from)
{
    sn_face_add_target(self->head->cx, &self->mouth->opening.art, name, weight, to, from);
}

static void add_moods(talker *self)
{
    self->shut = sn_mouth_place(self->scratch, self->mouth, NULL, NULL);
    for (int i = 0; i < SN_MOOD_COUNT; i++) {
        const sn_mood *mood = &self->head->recipe->moods[i];
        self->shut_under[i] = sn_mouth_place(self->scratch, self->mouth, NULL, mood);
        add_target(self, mood->name, sn_head_mood_weight(self->head, i, 0), self->shut_under[i],
                   self->shut);
    }
}

static void add_speech_formulas(talker *self)
{
    sn_head *head = self->head;
    const char *names[SN_FACE_VISEME_COUNT];
    for (int i = 0; i < SN_FACE_VISEME_COUNT; i++) {
        names[i] = head->recipe->visemes[i].name;
    }
    const char *speech = sn_assembly_control(head->assembly, "speech", SN_SIDE_NONE);
    self->viseme_share = sn_head_add_share(head, "viseme", names, SN_FACE_VISEME_COUNT);
    const sn_channel unspoken = sn_head_ramp(head, "visemeSum", 1, 0);
    const sn_channel terms[] = {
        unspoken, sn_assembly_times(head->assembly, sn_head_amplified(head, unspoken, -1), speech)};
    self->resting = sn_assembly_formula(head->assembly, "mouthResting", 0, 1, terms, SN_COUNT(terms));
}

static sn_channel viseme_weight(const talker *self, const sn_mouth_shape *viseme)
{
    sn_assembly *assembly = self->head->assembly;
    return sn_assembly_times(assembly, sn_assembly_scaled(assembly, viseme->name, 1), self->viseme_share);
}

static void add_viseme(const talker *self, const sn_mouth_shape *viseme)
{
    sn_head *head = self->head;
    const sn_vec2 *neutral = sn_mouth_place(self->scratch, self->mouth, viseme, NULL);
    add_target(self, viseme->name, viseme_weight(self, viseme), neutral, self->shut);
    for (int i = 0; i < SN_MOOD_COUNT; i++) {
        const sn_mood *mood = &head->recipe->moods[i];
        const char *name = sn_format(head->cx, "%s%c%s", mood->name, viseme->name[0] - 'a' + 'A', viseme->name + 1);
        sn_channel weight = sn_assembly_times(head->assembly, viseme_weight(self, viseme), mood->name);
        weight = sn_assembly_times(head->assembly, weight, head->mood_share);
        add_target(self, name, weight, sn_mouth_place(self->scratch, self->mouth, viseme, mood),
                   sn_face_pose_sum(self->scratch, &self->mouth->opening.art, neutral,
                                    self->shut_under[i], self->shut));
    }
}

static sn_channel resting_weight(const talker *self, int mood)
{
    const double from = self->head->recipe->moods[mood].opens_from;
    return sn_assembly_times(self->head->assembly, sn_head_mood_weight(self->head, mood, from), self->resting);
}

static void add_resting(const talker *self)
{
    sn_head *head = self->head;
    const sn_part *art = &self->mouth->opening.art;
    add_target(self, "speech", sn_head_ramp(head, self->resting, 1, 0), self->shut, art->points);
    for (int i = 0; i < SN_MOOD_COUNT; i++) {
        const sn_mood *mood = &head->recipe->moods[i];
        if (mood->resting.width > 0) {
            add_target(self, sn_format(head->cx, "%sResting", mood->name), resting_weight(self, i),
                       sn_mouth_place(self->scratch, self->mouth, &mood->resting, mood),
                       sn_face_pose_sum(self->scratch, art, art->points, self->shut_under[i], self->shut));
        }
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
    const sn_mouth_shape thickest = {.drop = 2 * sn_lens_thickest(&mouth->opening.drawn) / mouth->unit};
    const double drawn = mouth->is_drawn_open ? sn_min(opening_of(head->recipe, &thickest), 1) : 0;
    sn_channel terms[SN_FACE_VISEME_COUNT + SN_MOOD_COUNT + 1];
    int count = 0;
    for (int i = 0; i < SN_FACE_VISEME_COUNT; i++) {
        const sn_mouth_shape *viseme = &head->recipe->visemes[i];
        terms[count++] = sn_head_amplified(head, viseme_weight(self, viseme), opening_of(head->recipe, viseme));
    }
    for (int i = 0; i < SN_MOOD_COUNT; i++) {
        const sn_mouth_shape *resting = &head->recipe->moods[i].resting;
        if (resting->width > 0) {
            terms[count++] = sn_head_amplified(head, resting_weight(self, i), opening_of(head->recipe, resting) - drawn);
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
    add_target(self, "jawOpen", self->head->jaw.weight, pose, opening->art.points);
}

static void add_targets(sn_head *head, const sn_drawn_mouth *mouth, bool talks)
{
    SN_SCRATCH(scratch, head->cx);
    talker self = {.head = head, .scratch = &scratch, .mouth = mouth};
    add_moods(&self);
    if (!talks) {
        return;
    }
    add_speech_formulas(&self);
    for (int i = 0; i < SN_FACE_VISEME_COUNT; i++) {
        add_viseme(&self, &head->recipe->visemes[i]);
    }
    add_resting(&self);
    add_jaw(&self);
    drop_frame(&self);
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
        widths[i] = sn_head_amplified(head, viseme_weight(&self, viseme), 0.7 * (viseme->width - 1));
        heights[i] = sn_head_amplified(head, viseme_weight(&self, viseme), opening_of(head->recipe, viseme));
    }
    for (int i = 0; i < SN_MOOD_COUNT; i++) {
        widths[SN_FACE_VISEME_COUNT + i] =
            sn_head_amplified(head, sn_head_mood_weight(head, i, 0), head->recipe->moods[i].width - 1);
    }
    const char *widening = sn_assembly_formula(assembly, "mouthWidening", -0.6, 1, widths, SN_COUNT(widths));
    const char *opening = sn_assembly_formula(assembly, "mouthOpening", 0, 1, heights, SN_COUNT(heights));
    const sn_vec2 across[] = {{-1, 0}, {1, 2}};
    const sn_vec2 down[] = {{0, 1}, {1, 2.4}};
    const sn_vec2 pressed[] = {{0, 0.7}, {1, 1}};
    sn_assembly_drive(assembly, bone, SN_PROPERTY_SCALE_X, sn_assembly_by(assembly, widening, across, 2));
    sn_assembly_drive(assembly, bone, SN_PROPERTY_SCALE_Y, sn_assembly_by(assembly, opening, down, 2));
    sn_assembly_drive(assembly, bone, SN_PROPERTY_SCALE_Y, sn_assembly_by(assembly, self.resting, pressed, 2));
    sn_assembly_note(assembly, "The mouth is a picture with no replacement drawings, so speech only "
                               "stretches it; add drawings named mouth_aa, mouth_oh and so on.");
}

/* Those of the drawing that shows at rest, with the teeth and the tongue. */
static sn_piece_list resting_pieces(const sn_head *head, const sn_mouth_chart *chart)
{
    sn_piece_list found = {0};
    const bool has_plain = chart->has_plain;
    for (int i = 0; i < head->puppet->pieces.count; i++) {
        const sn_art_piece *piece = &head->puppet->pieces.items[i];
        const bool is_inside = piece->role == SN_ROLE_TEETH || piece->role == SN_ROLE_TONGUE;
        const bool is_first = piece->variant ? !has_plain && sn_same_word(piece->variant, chart->names.items[0])
                                             : has_plain;
        if ((piece->role == SN_ROLE_MOUTH || is_inside) && is_first) {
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

static int add_drawn(sn_head *head, const sn_drawn_mouth *mouth, const sn_art_piece *piece, bool talks)
{
    const sn_lens *drawn = &mouth->opening.drawn;
    const sn_vec2 middle = {drawn->centre, sn_lens_at(drawn, drawn->centre).x};
    const sn_box swept = {{middle.x - 1.12 * drawn->half_width, middle.y - 0.3 * mouth->unit},
                          {middle.x + 1.12 * drawn->half_width, middle.y + 0.5 * mouth->unit}};
    const double depth = head->puppet->view == SN_VIEW_SIDE ? 0 : head->recipe->mouth_depth;
    const int bone = sn_head_add_feature(head, "mouth", middle, swept, depth);
    add_targets(head, mouth, talks);
    sn_assembly_add_part(head->assembly, "mouth", &mouth->opening.art, (sn_stacking){piece, 0}, &bone, 1);
    return bone;
}

static int add_as_it_is(sn_head *head, const sn_piece_list *pieces, sn_box box)
{
    const sn_vec2 pivot = {(box.min.x + box.max.x) / 2, sn_mix(box.min.y, box.max.y, 0.35)};
    const double depth = head->puppet->view == SN_VIEW_SIDE ? 0 : head->recipe->mouth_depth;
    const int bone = sn_head_add_feature(head, "mouth", pivot, box, depth);
    for (int i = 0; i < pieces->count; i++) {
        sn_head_add_piece(head, pieces->items[i], bone);
    }
    return bone;
}

void sn_head_add_mouth(sn_head *head)
{
    sn_assembly *assembly = head->assembly;
    const sn_mouth_chart chart = sn_mouth_chart_of(head);
    const sn_piece_list pieces = chart.names.count > 0 ? resting_pieces(head, &chart) : (sn_piece_list){0};
    const sn_box box = sn_head_pieces_box(head, &pieces);
    if (sn_box_is_empty(box)) {
        sn_assembly_note(assembly, "No mouth is named, so there are no visemes.");
        return;
    }
    const int first_part = assembly->rig->part_count;
    sn_drawn_mouth mouth;
    bool opens = false;
    const bool bends = sn_mouth_make(head, &pieces, &mouth, &opens);
    const int bone = bends ? add_drawn(head, &mouth, first_lips(&pieces), opens && !chart.talks)
                           : add_as_it_is(head, &pieces, box);
    if (!chart.talks && !bends) {
        stretch_picture(head, bone);
    } else if (!chart.talks && !opens) {
        sn_assembly_note(assembly, "The mouth is a line, which cannot open, so it has moods and no "
                                   "visemes; draw it as a filled shape.");
    }
    if (chart.names.count > 1) {
        sn_mouth_add_chart(head, &chart, bone, first_part);
    }
    if (!sn_failed(head->cx)) {
        sn_assembly_socket(assembly, "mouth", bone, sn_origin(assembly->rig->bones[bone].setup),
                           head->puppet->facing > 0 ? 0 : 180);
    }
}

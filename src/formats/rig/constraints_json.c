#include "formats/rig/constraints_json.h"

#include "base/memory.h"
#include "formats/motion/tracks_json.h"
#include "formats/rig/blending_json.h"
#include "sinew/limits.h"

enum {
    MOST_SPANS = 1000000
};

static const char INTENT_WORDS[] =
    "step oscillation reset still scale shift stretch slide touch gait";
static const char *const INTENT_NAMES[] = {"step",  "oscillation", "reset", "still", "scale",
                                           "shift", "stretch",     "slide", "touch", "gait"};

static const char CONSTRAINT_WORDS[] = "attach aim orient ik";
static const char *const LINK_NAMES[] = {"attach", "aim", "orient"};

static sn_anchor read_anchor(sn_json json, bool defaults_to_tip)
{
    sn_anchor anchor = {.bone = -1};
    if (cJSON_IsArray(json.node)) {
        anchor.point = sn_json_point(json, anchor.point);
        return anchor;
    }
    sn_json_object(sn_json_require(json), "bone layer point position fixed");
    const sn_json fixed = sn_json_get(json, "fixed");
    const sn_json bone = sn_json_either(json, "bone", "layer");
    const sn_json point = sn_json_has(fixed) ? fixed : sn_json_either(json, "point", "position");
    const bool is_fixed =
        sn_json_has(fixed) || (!sn_json_has(bone) && sn_json_has(sn_json_get(json, "position")));
    if (is_fixed == sn_json_has(bone)) {
        sn_json_fail(json, "a place needs exactly one of \"bone\" and \"fixed\"; write {\"bone\": "
                           "name} or {\"fixed\": [x, y]}");
    }
    anchor.bone_name = sn_json_has(bone) ? sn_json_name(bone) : NULL;
    anchor.point = sn_json_point(point, anchor.point);
    anchor.at_tip = defaults_to_tip && !sn_json_has(point);
    return anchor;
}

static void read_mix(sn_json json, sn_channel *mix)
{
    if (cJSON_IsNumber(json.node)) {
        sn_json_within(json, 1, 0, 1);
    }
    sn_channel_read(json, 1, mix);
}

/* What both kinds of chain have. */
static void read_reach(sn_json json, sn_json bend, sn_ik *ik)
{
    ik->upper = ik->lower = -1;
    ik->target = read_anchor(sn_json_get(json, "target"), false);
    ik->bend = sn_json_integer(bend, ik->bend, -1, 1);
    if (sn_json_has(bend) && ik->bend == 0) {
        sn_json_fail(bend, "the bend has no side; give 1 or -1");
    }
    ik->optional = sn_optional_read(json);
    read_mix(sn_json_get(json, "mix"), &ik->mix);
    ik->softness = sn_json_within(sn_json_either(json, "softness", "soft"), 0, 0, SN_MAX_MAGNITUDE);
    const sn_json must_reach = sn_json_get(json, "mustReach");
    ik->reach_if_keyed =
        cJSON_IsString(must_reach.node) && sn_json_word(must_reach, "ifKeyed", 0) == 0;
    ik->must_reach = ik->reach_if_keyed || sn_json_flag(must_reach, true);
}

static void read_ik(sn_json json, sn_ik *ik)
{
    sn_json_object(json, "name bones target bend mix softness soft mustReach depth optional");
    const sn_json bones = sn_json_require(sn_json_get(json, "bones"));
    if (sn_json_array(bones, SN_MAX_BONES) != 2) {
        sn_json_fail(bones, "a chain has two bones; list the upper, then the lower");
    }
    ik->upper_name = sn_json_name(sn_json_first(bones));
    ik->lower_name = sn_json_name(sn_json_next(sn_json_first(bones)));
    ik->name = sn_json_text(sn_json_get(json, "name"), ik->lower_name);
    ik->bend = 1;
    read_reach(json, sn_json_get(json, "bend"), ik);
    ik->depth = sn_json_within(sn_json_get(json, "depth"), 0, 0, 1);
    if (ik->depth > 0 && ik->softness > 0) {
        sn_json_fail(
            json,
            "a chain that bends into depth cannot snap, and so is never soft; remove \"softness\"");
    }
}

/* The pole is a point, or the sign of the bend. */
static void read_limb(sn_json json, sn_ik *ik)
{
    sn_json_object(
        json,
        "type name bone layer part joint end pole target mix softness soft mustReach optional");
    const sn_json part = sn_json_get(json, "part");
    const sn_json pole = sn_json_get(json, "pole");
    ik->upper_name =
        sn_json_text(sn_json_has(part) ? part : sn_json_either(json, "bone", "layer"), NULL);
    ik->joint = sn_json_name(sn_json_get(json, "joint"));
    ik->name = sn_json_text(sn_json_get(json, "name"), ik->joint);
    ik->end = sn_json_point(sn_json_require(sn_json_get(json, "end")), ik->end);
    ik->has_pole = cJSON_IsArray(pole.node);
    if (ik->has_pole) {
        ik->pole = sn_json_point(pole, ik->pole);
    }
    read_reach(json, ik->has_pole ? (sn_json){.document = json.document} : pole, ik);
}

/* A "layer" is put down as both a bone and a part, for binding to choose. */
static void read_link_target(sn_json json, sn_link *link)
{
    const bool names_part = cJSON_IsObject(json.node) && (sn_json_has(sn_json_get(json, "part")) ||
                                                          sn_json_has(sn_json_get(json, "layer")));
    if (!names_part) {
        link->target = read_anchor(json, false);
        return;
    }
    sn_json_object(json, "part layer point position vertex");
    const sn_json position = sn_json_either(json, "position", "point");
    link->part_name = sn_json_name(sn_json_either(json, "part", "layer"));
    link->vertex = sn_json_integer(sn_json_get(json, "vertex"), 0, 1, SN_MAX_POINTS);
    link->target = (sn_anchor){.bone_name = sn_json_text(sn_json_get(json, "layer"), NULL),
                               .bone = -1,
                               .point = sn_json_point(position, (sn_vec2){0, 0}),
                               .at_tip = !sn_json_has(position)};
    if (link->vertex > 0 && sn_json_has(position)) {
        sn_json_fail(json, "the target is in two places; give \"position\" or \"vertex\"");
    }
}

static double read_axis(sn_json json)
{
    if (!cJSON_IsArray(json.node)) {
        return sn_json_number(json, 0);
    }
    const sn_vec2 axis = sn_json_point(json, (sn_vec2){1, 0});
    if (sn_length(axis) == 0) {
        sn_json_fail(json, "the axis has no direction; give one such as [0, -1], or degrees");
    }
    return sn_angle_of(axis);
}

static void read_link(sn_json json, sn_link_kind kind, sn_link *link)
{
    static const char *const KEYS[] = {"type name bone layer target mix rotate optional",
                                       "type name bone layer target mix axis optional",
                                       "type name bone layer target mix optional"};
    sn_json_object(json, KEYS[kind]);
    *link = (sn_link){.kind = kind, .bone = -1, .part = -1};
    link->bone_name = sn_json_name(sn_json_either(json, "bone", "layer"));
    link->name = sn_json_text(sn_json_get(json, "name"), link->bone_name);
    read_link_target(sn_json_get(json, "target"), link);
    read_mix(sn_json_get(json, "mix"), &link->mix);
    link->optional = sn_optional_read(json);
    link->rotates = sn_json_flag(sn_json_get(json, "rotate"), false);
    link->axis = read_axis(sn_json_get(json, "axis"));
}

static void read_typed(sn_json json, sn_constraints *constraints)
{
    const int type = sn_json_word(sn_json_require(sn_json_get(json, "type")), CONSTRAINT_WORDS, 0);
    if (type >= SN_COUNT(LINK_NAMES)) {
        read_limb(json, &constraints->iks[constraints->ik_count++]);
    } else {
        read_link(json, (sn_link_kind)type, &constraints->links[constraints->link_count++]);
    }
}

/* One end of a span, given as a frame or in seconds. `name` is what the span belongs to. */
static double read_moment(sn_json frame, sn_json seconds, double otherwise, sn_frame_clock clock,
                          const char *name)
{
    const bool has_clock = clock.rate > 0;
    if (sn_json_has(frame) && (sn_json_has(seconds) || !has_clock)) {
        sn_json_fail(frame, "a frame number cannot be used here; give only \"%s\", in seconds",
                     seconds.key);
    }
    if (!has_clock || !(sn_json_has(frame) || sn_json_has(seconds))) {
        return sn_json_number(seconds, otherwise);
    }
    const double index = sn_json_has(frame)
                             ? sn_json_integer(frame, 0, -SN_MAX_FRAMES, SN_MAX_FRAMES)
                             : (sn_json_number(seconds, 0) - clock.start) * clock.rate;
    if (name && (index < -1e-6 || index > clock.last + 1e-6)) {
        sn_json_fail(sn_json_has(frame) ? frame : seconds,
                     "\"%s\" names frame %g, outside the clip; keep it within frames 0 to %d", name,
                     index, clock.last);
    }
    return clock.start + index / clock.rate;
}

static void read_span(sn_json json, sn_frame_clock clock, const char *name, double *from,
                      double *to)
{
    *from = read_moment(sn_json_get(json, "first"), sn_json_get(json, "from"), 0, clock, name);
    *to = read_moment(sn_json_get(json, "last"), sn_json_get(json, "to"), *to, clock, name);
    if (*to < *from) {
        sn_json_fail(json, "the span ends before it starts; swap its ends");
    }
}

static void read_contact(sn_json json, bool fixed, sn_frame_clock clock, sn_contact *contact)
{
    sn_json_object(json, fixed ? "name bone target first last from to tolerance optional"
                               : "name effector target first last from to tolerance optional");
    contact->fixed = fixed;
    contact->optional = sn_optional_read(json);
    contact->effector =
        fixed ? (sn_anchor){.bone_name = sn_json_name(sn_json_get(json, "bone")), .bone = -1}
              : read_anchor(sn_json_get(json, "effector"), true);
    contact->target = read_anchor(sn_json_get(json, "target"), false);
    if (!contact->effector.bone_name || (fixed && contact->target.bone_name)) {
        sn_json_fail(json, fixed ? "a fixed contact's target is a point; give [x, y]"
                                 : "the effector must be on a bone; give {\"bone\": name}");
    }
    contact->name = sn_json_text(sn_json_get(json, "name"), contact->effector.bone_name);
    contact->tolerance = sn_json_within(sn_json_get(json, "tolerance"), 1e-4, 0, SN_MAX_MAGNITUDE);
    contact->to = clock.rate > 0 ? clock.start + clock.last / clock.rate : INFINITY;
    read_span(json, clock, contact->name, &contact->from, &contact->to);
}

static void read_intent(sn_json json, sn_frame_clock clock, sn_intent *intent)
{
    sn_json_object(json, "kind bone part control first last from to optional lift");
    intent->kind =
        (sn_intent_kind)sn_json_word(sn_json_require(sn_json_get(json, "kind")), INTENT_WORDS, 0);
    intent->bone = sn_json_text(sn_json_get(json, "bone"), NULL);
    intent->part = sn_json_text(sn_json_get(json, "part"), NULL);
    intent->control = sn_json_text(sn_json_get(json, "control"), NULL);
    if ((intent->bone != NULL) + (intent->part != NULL) + (intent->control != NULL) != 1) {
        sn_json_fail(
            json, "an intent is about one thing; give either \"bone\" or \"part\" or \"control\"");
    }
    intent->optional = sn_optional_read(json);
    intent->lift = sn_json_within(sn_json_get(json, "lift"), 0, 0, SN_MAX_MAGNITUDE);
    intent->to = INFINITY;
    read_span(json, clock, NULL, &intent->from, &intent->to);
}

bool sn_constraints_read(sn_json object, sn_json fixed_contacts, sn_frame_clock clock,
                         sn_constraints *constraints)
{
    sn_context *cx = sn_json_context(object);
    const sn_json iks = sn_json_get(object, "ik");
    const sn_json contacts = sn_json_get(object, "contacts");
    const sn_json intents = sn_json_get(object, "intents");
    const sn_json typed = sn_json_get(object, "constraints");
    const int typed_count = sn_json_array(typed, SN_MAX_BONES);
    *constraints = (sn_constraints){0};
    constraints->iks = SN_NEW(cx, sn_ik, sn_json_array(iks, SN_MAX_BONES) + typed_count);
    constraints->links = SN_NEW(cx, sn_link, typed_count);
    constraints->contacts =
        SN_NEW(cx, sn_contact,
               sn_json_array(contacts, MOST_SPANS) + sn_json_array(fixed_contacts, MOST_SPANS));
    constraints->intents = SN_NEW(cx, sn_intent, sn_json_array(intents, MOST_SPANS));
    SN_JSON_EACH (item, iks) {
        read_ik(item, &constraints->iks[constraints->ik_count++]);
    }
    SN_JSON_EACH (item, typed) {
        read_typed(item, constraints);
    }
    SN_JSON_EACH (item, contacts) {
        read_contact(item, false, clock, &constraints->contacts[constraints->contact_count++]);
    }
    SN_JSON_EACH (item, fixed_contacts) {
        read_contact(item, true, clock, &constraints->contacts[constraints->contact_count++]);
    }
    SN_JSON_EACH (item, intents) {
        read_intent(item, clock, &constraints->intents[constraints->intent_count++]);
    }
    return !sn_failed(cx);
}

static void write_anchor(sn_writer *writer, const char *key, const sn_anchor *anchor)
{
    sn_write_object(writer, key, SN_INLINE);
    sn_write_text(writer, "bone", anchor->bone_name);
    if (!anchor->at_tip) {
        sn_write_point(writer, anchor->bone_name ? "point" : "fixed", anchor->point);
    }
    sn_write_object_end(writer);
}

static void write_reach(sn_writer *writer, const sn_ik *ik)
{
    write_anchor(writer, "target", &ik->target);
    if (ik->has_pole) {
        sn_write_point(writer, "pole", ik->pole);
    } else if (ik->bend != 0) {
        sn_write_number(writer, ik->joint ? "pole" : "bend", ik->bend);
    }
    sn_channel_write(writer, "mix", &ik->mix);
    sn_optional_write(writer, ik->optional);
    sn_write_unless(writer, "softness", ik->softness, 0);
    sn_write_unless(writer, "depth", ik->depth, 0);
    if (ik->must_reach && ik->reach_if_keyed) {
        sn_write_text(writer, "mustReach", "ifKeyed");
    } else if (!ik->must_reach) {
        sn_write_flag(writer, "mustReach", false);
    }
}

void sn_iks_write(sn_writer *writer, const sn_constraints *constraints)
{
    sn_write_array(writer, "ik", SN_LINES);
    for (int i = 0; i < constraints->ik_count; i++) {
        const sn_ik *ik = &constraints->iks[i];
        if (ik->joint) {
            continue;
        }
        sn_write_object(writer, NULL, SN_INLINE);
        sn_write_text(writer, "name", ik->name);
        sn_write_array(writer, "bones", SN_INLINE);
        sn_write_text(writer, NULL, ik->upper_name);
        sn_write_text(writer, NULL, ik->lower_name);
        sn_write_array_end(writer);
        write_reach(writer, ik);
        sn_write_object_end(writer);
    }
    sn_write_array_end(writer);
}

static void begin_typed(sn_writer *writer, const char *type, const char *name, const char *bone)
{
    sn_write_object(writer, NULL, SN_INLINE);
    sn_write_text(writer, "type", type);
    sn_write_text(writer, "name", name);
    sn_write_text(writer, "bone", bone);
}

static void write_link_target(sn_writer *writer, const sn_link *link)
{
    if (!link->part_name) {
        write_anchor(writer, "target", &link->target);
        return;
    }
    sn_write_object(writer, "target", SN_INLINE);
    sn_write_text(writer, link->target.bone_name ? "layer" : "part", link->part_name);
    if (link->vertex > 0) {
        sn_write_number(writer, "vertex", link->vertex);
    } else if (!link->target.at_tip) {
        sn_write_point(writer, "position", link->target.point);
    }
    sn_write_object_end(writer);
}

static int count_limbs(const sn_constraints *constraints)
{
    int count = 0;
    for (int i = 0; i < constraints->ik_count; i++) {
        count += constraints->iks[i].joint != NULL;
    }
    return count;
}

static void write_typed(sn_writer *writer, const sn_constraints *constraints)
{
    sn_write_array(writer, "constraints", SN_LINES);
    for (int i = 0; i < constraints->ik_count; i++) {
        const sn_ik *ik = &constraints->iks[i];
        if (ik->joint) {
            begin_typed(writer, "ik", ik->name, ik->upper_name);
            sn_write_text(writer, "joint", ik->joint);
            sn_write_point(writer, "end", ik->end);
            write_reach(writer, ik);
            sn_write_object_end(writer);
        }
    }
    for (int i = 0; i < constraints->link_count; i++) {
        const sn_link *link = &constraints->links[i];
        begin_typed(writer, LINK_NAMES[link->kind], link->name, link->bone_name);
        write_link_target(writer, link);
        sn_channel_write(writer, "mix", &link->mix);
        sn_optional_write(writer, link->optional);
        if (link->kind == SN_LINK_ATTACH) {
            sn_write_flag(writer, "rotate", link->rotates);
        } else if (link->kind == SN_LINK_AIM) {
            sn_write_number(writer, "axis", link->axis);
        }
        sn_write_object_end(writer);
    }
    sn_write_array_end(writer);
}

void sn_contacts_write(sn_writer *writer, const char *key, const sn_constraints *constraints,
                       bool fixed, sn_frame_clock clock)
{
    sn_write_array(writer, key, SN_LINES);
    for (int i = 0; i < constraints->contact_count; i++) {
        const sn_contact *contact = &constraints->contacts[i];
        const double first = sn_max(0, ceil((contact->from - clock.start) * clock.rate - 1e-6));
        const double last =
            sn_min(floor((contact->to - clock.start) * clock.rate + 1e-6), clock.last);
        if (contact->fixed != fixed || (clock.rate > 0 && first > last)) {
            continue;
        }
        sn_write_object(writer, NULL, SN_INLINE);
        sn_write_text(writer, "name", contact->name);
        if (fixed) {
            sn_write_text(writer, "bone", contact->effector.bone_name);
            sn_write_point(writer, "target", contact->target.point);
        } else {
            write_anchor(writer, "effector", &contact->effector);
            write_anchor(writer, "target", &contact->target);
        }
        sn_write_number(writer, clock.rate > 0 ? "first" : "from",
                        clock.rate > 0 ? first : contact->from);
        sn_write_unless(writer, clock.rate > 0 ? "last" : "to", clock.rate > 0 ? last : contact->to,
                        INFINITY);
        sn_write_number(writer, "tolerance", contact->tolerance);
        sn_optional_write(writer, contact->optional);
        sn_write_object_end(writer);
    }
    sn_write_array_end(writer);
}

void sn_intents_write(sn_writer *writer, const sn_constraints *constraints)
{
    sn_write_array(writer, "intents", SN_LINES);
    for (int i = 0; i < constraints->intent_count; i++) {
        const sn_intent *intent = &constraints->intents[i];
        sn_write_object(writer, NULL, SN_INLINE);
        sn_write_text(writer, "kind", INTENT_NAMES[intent->kind]);
        sn_write_text(writer, "bone", intent->bone);
        sn_write_text(writer, "part", intent->part);
        sn_write_text(writer, "control", intent->control);
        sn_write_unless(writer, "from", intent->from, 0);
        sn_write_unless(writer, "to", intent->to, INFINITY);
        sn_write_unless(writer, "lift", intent->lift, 0);
        sn_optional_write(writer, intent->optional);
        sn_write_object_end(writer);
    }
    sn_write_array_end(writer);
}

void sn_constraints_write(sn_writer *writer, const sn_constraints *constraints)
{
    const int limbs = count_limbs(constraints);
    if (constraints->ik_count > limbs) {
        sn_iks_write(writer, constraints);
    }
    if (limbs + constraints->link_count > 0) {
        write_typed(writer, constraints);
    }
    if (constraints->contact_count > 0) {
        sn_contacts_write(writer, "contacts", constraints, false, (sn_frame_clock){0});
        sn_contacts_write(writer, "fixedContacts", constraints, true, (sn_frame_clock){0});
    }
    if (constraints->intent_count > 0) {
        sn_intents_write(writer, constraints);
    }
}

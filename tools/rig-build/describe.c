#include "rig-build/describe.h"

#include <string.h>

#include "base/integers.h"
#include "base/text.h"
#include "rig/sides.h"

enum {
    NAME_WIDTH = 30
};

static const char MIDDLE_BONES[] = "hips spine chest upperChest neck head jaw";
static const char SIDED_BONES[] = "Shoulder UpperArm LowerArm Hand UpperLeg LowerLeg Foot Toes Eye";

static bool has_vrm_name(const sn_bone *bone)
{
    const char *name = bone->name;
    if (sn_starts_with_word(name, "left") || sn_starts_with_word(name, "right")) {
        return sn_word_index(SIDED_BONES,
                             name + strlen(sn_lower(*name) == 'l' ? "left" : "right")) >= 0;
    }
    return sn_word_index(MIDDLE_BONES, name) >= 0;
}

/* Whether a chain reaches for the bone, or for one below it that moves apart from the chain. */
static bool is_target(const sn_rig *rig, int bone)
{
    for (int i = 0; i < rig->constraints.ik_count; i++) {
        const sn_ik *ik = &rig->constraints.iks[i];
        if (sn_bone_descends_from(rig, ik->target.bone, bone) &&
            !sn_bone_descends_from(rig, ik->upper, bone)) {
            return true;
        }
    }
    return false;
}

/* To two decimals, and never "-0". */
static double rounded(double number)
{
    return round(number * 100) / 100 + 0.0;
}

static sn_phrase point_text(sn_vec2 point)
{
    return sn_phrase_of("%g, %g", rounded(point.x), rounded(point.y));
}

static sn_phrase range_text(double min, double max)
{
    return isinf(min) && isinf(max) ? sn_phrase_of("any")
                                    : sn_phrase_of("%g..%g", rounded(min), rounded(max));
}

static void describe_parts_on(FILE *stream, const sn_rig *rig, int bone)
{
    const char *separator = " ";
    for (int i = 0; i < rig->part_count; i++) {
        if (sn_part_core_of(&rig->parts[i], bone) >= 0) {
            fprintf(stream, "%s%s", separator, rig->parts[i].name);
            separator = ", ";
        }
    }
}

static void describe_children(FILE *stream, const sn_rig *rig, int parent, int level)
{
    for (int i = parent + 1; i < rig->bone_count; i++) {
        const sn_bone *bone = &rig->bones[i];
        if (bone->parent != parent) {
            continue;
        }
        const char *other_kind = is_target(rig, i) ? "target" : "helper";
        const int indent = sn_min_int(level, NAME_WIDTH);
        fprintf(stream, "  %*s%-*s %-8s %-18s %-8g %-16s", indent, "", NAME_WIDTH - indent,
                bone->name, has_vrm_name(bone) ? "standard" : other_kind,
                point_text(sn_origin(bone->setup)).text, rounded(bone->length),
                range_text(bone->min, bone->max).text);
        describe_parts_on(stream, rig, i);
        fputc('\n', stream);
        describe_children(stream, rig, i, level + 1);
    }
}

static void describe_controls(FILE *stream, const sn_rig *rig)
{
    fprintf(stream, "\n%-*s %-12s %-8s %s\n", NAME_WIDTH + 2, "Controls", "range", "default",
            "meaning");
    for (int i = 0; i < rig->control_count && rig->controls[i].term_count == 0; i++) {
        const sn_control *control = &rig->controls[i];
        fprintf(stream, "  %-*s %-12s %-8g %s", NAME_WIDTH, control->name,
                range_text(control->min, control->max).text, control->rest,
                control->meaning ? control->meaning : "");
        if (control->choices) {
            fprintf(stream, " (%s)", control->choices);
        }
        fputc('\n', stream);
    }
}

static void describe_sockets(FILE *stream, const sn_rig *rig)
{
    fprintf(stream, "\n%-*s %-14s %-18s %s\n", NAME_WIDTH + 2, "Sockets", "bone", "drawn at",
            "via");
    for (int i = 0; i < rig->socket_count; i++) {
        const sn_socket *socket = &rig->sockets[i];
        const sn_bone *bone = &rig->bones[socket->bone];
        fprintf(stream, "  %-*s %-14s %-18s", NAME_WIDTH, socket->name, bone->name,
                point_text(sn_apply(bone->setup, socket->point)).text);
        if (socket->via_target) {
            fprintf(stream, " %s, %s", socket->via_target, socket->via_control);
        }
        fputc('\n', stream);
    }
}

static void describe_anatomy(FILE *stream, const sn_anatomy *anatomy)
{
    fprintf(stream, "\nRead-only\n");
    fprintf(stream, "  %-*s %g\n", NAME_WIDTH, "viewAngle", anatomy->view_angle);
    fprintf(stream, "  %-*s %s\n", NAME_WIDTH, "facing", sn_facing_word(anatomy->facing));
    fprintf(stream, "  %-*s %.4g\n", NAME_WIDTH, "legUnit", anatomy->leg_unit);
    fprintf(stream, "  %-*s %.4g\n", NAME_WIDTH, "armUnit", anatomy->arm_unit);
    for (int i = 0; i < anatomy->anchor_count; i++) {
        fprintf(stream, "  %-*s %s\n", NAME_WIDTH, anatomy->anchors[i].name,
                point_text(anatomy->anchors[i].point).text);
    }
}

void describe_rig(FILE *stream, const sn_rig *rig)
{
    fprintf(stream, "%-*s %-8s %-18s %-8s %-16s %s\n", NAME_WIDTH + 2, "Bones", "kind", "drawn at",
            "length", "limits", "parts");
    describe_children(stream, rig, -1, 0);
    if (rig->control_count > 0) {
        describe_controls(stream, rig);
    }
    if (rig->socket_count > 0) {
        describe_sockets(stream, rig);
    }
    if (rig->anatomy) {
        describe_anatomy(stream, rig->anatomy);
    }
}

/* A char_cfg.yaml has a width, a height and a "skeleton": a list of joints, each with a "name" and
 * a "loc". */
#include <string.h>
#include <yaml.h>

#include "base/number.h"
#include "base/text.h"
#include "formats/character/joints_file.h"
#include "sinew/limits.h"

enum {
    MOST_BYTES = 64 << 10 /* the parser's time grows with the square of the nesting */
};

/* In the order of their joints. What it calls the neck is in the middle of the face. */
static const char ARM_WORDS[] = "shoulder elbow hand";
static const char LEG_WORDS[] = "hip knee foot";
static const char IMPLIED_WORDS[] = "root hip torso";

typedef struct reader {
    sn_context *cx;
    yaml_document_t *document;
    sn_given_joints *given;
} reader;

static sn_phrase line_of(yaml_mark_t mark)
{
    return sn_phrase_of("%zu", mark.line + 1);
}

static const char *text_of(const yaml_node_t *node)
{
    return node && node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value : "";
}

static const yaml_node_t *member(const reader *self, const yaml_node_t *map, const char *key)
{
    if (!map || map->type != YAML_MAPPING_NODE) {
        return NULL;
    }
    for (const yaml_node_pair_t *pair = map->data.mapping.pairs.start;
         pair < map->data.mapping.pairs.top; pair++) {
        if (sn_same_word(text_of(yaml_document_get_node(self->document, pair->key)), key)) {
            return yaml_document_get_node(self->document, pair->value);
        }
    }
    return NULL;
}

static int length_of(const yaml_node_t *list)
{
    return list && list->type == YAML_SEQUENCE_NODE
               ? (int)(list->data.sequence.items.top - list->data.sequence.items.start)
               : 0;
}

static const yaml_node_t *item_of(const reader *self, const yaml_node_t *list, int index)
{
    return yaml_document_get_node(self->document, list->data.sequence.items.start[index]);
}

static bool read_number(const yaml_node_t *node, double *number)
{
    return sn_parse_number(text_of(node), number) && fabs(*number) <= SN_MAX_MAGNITUDE;
}

/* Where a joint of this name is kept, or NULL. */
static sn_joint *joint_named(const reader *self, const char *name)
{
    sn_given_joints *given = self->given;
    const sn_side side = sn_starts_with_word(name, "left_")    ? SN_SIDE_LEFT
                         : sn_starts_with_word(name, "right_") ? SN_SIDE_RIGHT
                                                               : SN_SIDE_NONE;
    if (side == SN_SIDE_NONE) {
        return sn_same_word(name, "neck") ? &given->joints.head : NULL;
    }
    const int on_arm = sn_word_index(ARM_WORDS, strchr(name, '_') + 1);
    const int on_leg = sn_word_index(LEG_WORDS, strchr(name, '_') + 1);
    if (on_arm < 0 && on_leg < 0) {
        return NULL;
    }
    const int kind = on_arm >= 0 ? SN_JOINT_SHOULDER + on_arm : SN_JOINT_HIP + on_leg;
    given->names[kind][side] = sn_copy_text(self->cx, name);
    return &given->joints.at[kind][side];
}

static bool read_joint(const reader *self, const yaml_node_t *entry)
{
    const char *file = self->given->file;
    const sn_phrase line = line_of(entry->start_mark);
    const char *name = text_of(member(self, entry, "name"));
    const yaml_node_t *loc = member(self, entry, "loc");
    sn_vec2 point;
    if (!*name) {
        return sn_fail(self->cx, file, line.text, "this joint has no name; give it one");
    }
    if (length_of(loc) != 2 || !read_number(item_of(self, loc, 0), &point.x) ||
        !read_number(item_of(self, loc, 1), &point.y)) {
        return sn_fail(self->cx, file, line.text,
                       "the loc of %.80s is not two numbers; give its x and y in pixels", name);
    }
    sn_joint *joint = joint_named(self, name);
    if (joint && sn_joint_is_known(*joint)) {
        return sn_fail(self->cx, file, line.text, "%.80s is given twice; keep one", name);
    }
    if (joint) {
        *joint = (sn_joint){SN_EVIDENCE_MAP, point};
    } else if (sn_word_index(IMPLIED_WORDS, name) < 0) {
        sn_warn(self->cx, file, line.text,
                "\"%.80s\" is not a humanoid's joint, so it is left out; name it like left_elbow",
                name);
    }
    return !sn_failed(self->cx);
}

static bool read_document(const reader *self)
{
    const yaml_node_t *root = yaml_document_get_root_node(self->document);
    const yaml_node_t *skeleton = member(self, root, "skeleton");
    if (length_of(skeleton) == 0) {
        return sn_fail(self->cx, self->given->file, NULL,
                       "there is no \"skeleton\" list of joints; give a char_cfg.yaml, or edit "
                       "what rig-build --starter-joints writes");
    }
    sn_vec2 size;
    if (read_number(member(self, root, "width"), &size.x) &&
        read_number(member(self, root, "height"), &size.y)) {
        self->given->size = size;
    }
    for (int i = 0; i < length_of(skeleton); i++) {
        if (!read_joint(self, item_of(self, skeleton, i))) {
            return false;
        }
    }
    return true;
}

bool sn_joints_from_yaml(sn_context *cx, const char *text, sn_given_joints *given)
{
    if (strlen(text) > MOST_BYTES) {
        return sn_fail(cx, given->file, NULL,
                       "this is over %d kB, too long for a list of joints; name the right file",
                       MOST_BYTES >> 10);
    }
    yaml_parser_t parser;
    yaml_document_t document;
    if (!yaml_parser_initialize(&parser)) {
        return sn_fail_memory(cx);
    }
    yaml_parser_set_input_string(&parser, (const unsigned char *)text, strlen(text));
    if (yaml_parser_load(&parser, &document)) {
        read_document(&(reader){cx, &document, given});
        yaml_document_delete(&document);
    } else {
        sn_fail(cx, given->file, line_of(parser.problem_mark).text,
                "this is not valid YAML (%s); mend that line",
                parser.problem ? parser.problem : "out of memory");
    }
    yaml_parser_delete(&parser);
    return !sn_failed(cx);
}

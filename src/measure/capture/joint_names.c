#include "measure/capture/joint_names.h"

#include <string.h>

#include "base/builtin.h"
#include "base/memory.h"

static const char ROWS[] = "thumb index middle ring little finger palm toe foot knee thigh hand "
                           "elbow arm eye jaw head neck hips";
static const char HELPERS[] =
    "ik ctrl control target pole effector twist roll mch mesh rigmesh dummy nub";
static const char *const SIDES[] = {"l left lf lft", "r right rt rgt"};

#define FINGER(name) name "Proximal", name "Intermediate", name "Distal"
#define SIDE(side)                                                                                 \
    side "Eye", side "UpperLeg", side "LowerLeg", side "Foot", side "Toes", side "Shoulder",       \
        side "UpperArm", side "LowerArm", side "Hand", side "ThumbMetacarpal",                     \
        side "ThumbProximal", side "ThumbDistal", FINGER(side "Index"), FINGER(side "Middle"),     \
        FINGER(side "Ring"), FINGER(side "Little")

const char *sn_human_name(int bone)
{
    static const char *const NAMES[SN_HUMAN_BONE_COUNT] = {
        "hips", "spine", "chest", "upperChest", "neck", "head", "jaw", SIDE("left"), SIDE("right")};
    return NAMES[bone];
}

int sn_human_find(const char *name)
{
    for (int bone = 0; bone < SN_HUMAN_BONE_COUNT; bone++) {
        if (sn_same_word(name, sn_human_name(bone))) {
            return bone;
        }
    }
    return -1;
}

typedef struct keyword {
    const char *text;
    sn_joint_word word;
} keyword;

typedef SN_LIST(keyword) keyword_list;

static bool load_keywords(sn_context *cx, keyword_list *keywords)
{
    char *text = sn_copy_text(cx, (const char *)sn_builtin_bytes("capture/joint-words.txt").data);
    for (char *line; (line = strsep(&text, "\n"));) {
        const int row = sn_word_index(ROWS, strsep(&line, ":"));
        for (const char *word; row >= 0 && (word = strsep(&line, " "));) {
            if (*word && !SN_PUSH(cx, keywords, (keyword){word, (sn_joint_word)row})) {
                return false;
            }
        }
    }
    return !sn_failed(cx);
}

static bool is_upper(char c)
{
    return c >= 'A' && c <= 'Z';
}

static bool is_lower(char c)
{
    return c >= 'a' && c <= 'z';
}

/* The length of the word at `at`: "LHipJoint" holds L, Hip and Joint, and "RIGHT_FOOT" two. */
static int word_length(const char *at)
{
    int length = 0;
    while (is_upper(at[length]) && (length == 0 || !is_lower(at[length + 1]))) {
        length++;
    }
    while (is_lower(at[length])) {
        length++;
    }
    return length;
}

/* The side of a name that is written in one case, as "lthigh" and "leftupleg" are. */
static int side_of_letters(const char *letters, const keyword_list *keywords)
{
    if (strstr(letters, "left") || strstr(letters, "right")) {
        return strstr(letters, "left") ? SN_BODY_LEFT : SN_BODY_RIGHT;
    }
    for (int i = 0; (letters[0] == 'l' || letters[0] == 'r') && i < keywords->count; i++) {
        if (sn_starts_with_word(letters + 1, keywords->items[i].text)) {
            return letters[0] == 'l' ? SN_BODY_LEFT : SN_BODY_RIGHT;
        }
    }
    return -1;
}

static sn_joint_label label_of(const char *name, const keyword_list *keywords)
{
    sn_joint_label label = {.word = SN_WORD_NONE, .side = -1};
    sn_phrase letters = {{0}};
    for (const char *at = name; *at;) {
        const int length = word_length(at);
        const sn_phrase word = sn_phrase_of("%.*s", length, at);
        at += length > 0 ? length : 1;
        if (length == 0) {
            continue;
        }
        const bool is_left = sn_word_index(SIDES[SN_BODY_LEFT], word.text) >= 0;
        if (is_left || sn_word_index(SIDES[SN_BODY_RIGHT], word.text) >= 0) {
            label.side = is_left ? SN_BODY_LEFT : SN_BODY_RIGHT;
        } else {
            label.is_helper = label.is_helper || sn_word_index(HELPERS, word.text) >= 0;
            letters = sn_phrase_of("%s%s", letters.text, word.text);
        }
    }
    for (char *at = letters.text; *at; at++) {
        *at = sn_lower(*at);
    }
    label.side = label.side < 0 ? side_of_letters(letters.text, keywords) : label.side;
    for (int i = 0; i < keywords->count && label.word == SN_WORD_NONE; i++) {
        label.word =
            strstr(letters.text, keywords->items[i].text) ? keywords->items[i].word : SN_WORD_NONE;
    }
    return label;
}

/* The length of a character's name that stands before every joint's, or all but the root's. */
static size_t shared_prefix(const sn_capture *capture)
{
    const char *last = capture->joints[capture->joint_count - 1].name;
    size_t length = strlen(last);
    for (int i = 1; i < capture->joint_count; i++) {
        while (strncmp(capture->joints[i].name, last, length) != 0) {
            length--;
        }
    }
    while (length > 0 && !strchr("_ .-", last[length - 1])) {
        length--;
    }
    return length;
}

sn_joint_label *sn_label_joints(sn_context *cx, const sn_capture *capture)
{
    SN_SCRATCH(scratch, cx);
    keyword_list keywords = {0};
    sn_joint_label *labels = SN_NEW(cx, sn_joint_label, capture->joint_count);
    if (!labels || !load_keywords(&scratch, &keywords)) {
        return NULL;
    }
    const size_t prefix = shared_prefix(capture);
    for (int i = 0; i < capture->joint_count; i++) {
        const char *name = capture->joints[i].is_end ? "" : capture->joints[i].name;
        name +=
            strncmp(name, capture->joints[capture->joint_count - 1].name, prefix) == 0 ? prefix : 0;
        while (strpbrk(name, ":|")) {
            name = strpbrk(name, ":|") + 1;
        }
        labels[i] = label_of(name, &keywords);
    }
    return labels;
}

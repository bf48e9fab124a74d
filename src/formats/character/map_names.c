/* data/names.json: for each thing that a name can mean, the phrases that mean it. */
#include <string.h>

#include "base/builtin.h"
#include "formats/character/map_json.h"
#include "formats/json/json.h"

typedef struct section {
    const char *key;
    sn_term_kind kind;
    const char *values; /* the keys inside it; NULL if it is one list */
} section;

static const section SECTIONS[] = {
    {"parts", SN_TERM_PART, SN_ROLE_WORDS},
    {"clothes", SN_TERM_CLOTHES, SN_ROLE_WORDS},
    {"quadruped", SN_TERM_QUADRUPED, SN_ROLE_WORDS},
    {"variants", SN_TERM_VARIANT, SN_ROLE_WORDS},
    {"resting", SN_TERM_REST, SN_ROLE_WORDS},
    {"joints", SN_TERM_JOINT, SN_JOINT_WORDS},
    {"sockets", SN_TERM_SOCKET, SN_SOCKET_WORDS},
    {"views", SN_TERM_VIEW, SN_VIEW_WORDS},
    {"sides", SN_TERM_LABEL, SN_LABEL_WORDS},
    {"marker", SN_TERM_MARKER, NULL},
    {"guides", SN_TERM_GUIDES, NULL},
    {"backdrop", SN_TERM_BACKDROP, NULL},
    {"detail", SN_TERM_DETAIL, NULL},
    {"filler", SN_TERM_FILLER, NULL},
};

/* Phrases are separated by commas, and their words by spaces. */
static void read_phrases(sn_json list, sn_term_kind kind, int value, sn_vocabulary *vocabulary)
{
    sn_context *cx = sn_json_context(list);
    char *phrases = sn_copy_text(cx, sn_json_name(list));
    for (char *phrase = strsep(&phrases, ","); phrase; phrase = strsep(&phrases, ",")) {
        sn_term term = {.kind = kind, .value = value};
        for (char *word = strsep(&phrase, " "); word; word = strsep(&phrase, " ")) {
            if (*word && term.word_count < SN_MAX_TERM_WORDS) {
                term.words[term.word_count++] = word;
            }
        }
        (void)(term.word_count > 0 && SN_PUSH(cx, vocabulary, term));
    }
}

const sn_vocabulary *sn_vocabulary_load(sn_context *cx)
{
    static const char FILE_NAME[] = "names.json";
    SN_SCRATCH(scratch, cx);
    sn_vocabulary *vocabulary = SN_NEW(cx, sn_vocabulary, 1);
    const sn_json root = sn_json_parse_file(cx, &scratch, sn_builtin_bytes(FILE_NAME), FILE_NAME);
    for (int i = 0; root.node && i < SN_COUNT(SECTIONS) && !sn_failed(cx); i++) {
        const section *each = &SECTIONS[i];
        const sn_json json = sn_json_require(sn_json_get(root, each->key));
        if (!each->values) {
            read_phrases(json, each->kind, 0, vocabulary);
            continue;
        }
        SN_JSON_EACH (item, json) {
            const int value = sn_word_index(each->values, item.node->string);
            if (value < 0) {
                sn_json_fail(item, "this is not known; %s",
                             sn_word_hint(each->values, item.node->string).text);
            }
            read_phrases(item, each->kind, value, vocabulary);
        }
    }
    return sn_failed(cx) ? NULL : vocabulary;
}

/* Reading JSON with errors that name the place.
 *
 * A getter that meets a missing or wrong value records an error and returns something harmless,
 * so a reader can take a whole object and check sn_failed() once. Keys and words are matched
 * without regard to case. Null counts as absent, except where a number belongs. */
#ifndef SN_FORMATS_JSON_H
#define SN_FORMATS_JSON_H

#include <cJSON.h>

#include "base/text.h"
#include "sinew/vector.h"

typedef struct sn_json_document {
    sn_context *cx; /* for errors, and for whatever is read out of the document */
    const char *file;
    const char *prefix; /* the path of the root, when it is a piece of a larger file */
    const cJSON *root;
    int warnings;
} sn_json_document;

/* A value, or the place where one is missing. */
typedef struct sn_json {
    sn_json_document *document;
    const cJSON *node; /* NULL when absent */
    const cJSON *parent;
    const char *key;
    bool is_null; /* absent, but written as null */
} sn_json;

/* The tree lives in `scratch`. `first_line` is the line of the file on which the text starts. */
sn_json sn_json_parse(sn_context *cx, sn_context *scratch, const char *text, const char *file,
                      long first_line);
/* The same for a file's bytes, in any usual encoding. The root must be an object. */
sn_json sn_json_parse_file(sn_context *cx, sn_context *scratch, sn_bytes bytes, const char *file);

static inline sn_context *sn_json_context(sn_json json)
{
    return json.document->cx;
}

static inline bool sn_json_failed(sn_json json)
{
    return sn_failed(json.document->cx);
}

static inline bool sn_json_has(sn_json json)
{
    return json.node != NULL;
}

/* As in "parts[2].mesh.spacing". This searches the tree, so keep it for messages. */
sn_phrase sn_json_place(sn_json json);
bool sn_json_fail(sn_json json, const char *format, ...) SN_PRINTF(2, 3);

sn_json sn_json_get(sn_json object, const char *key);
/* The member under either spelling; having both is an error. */
sn_json sn_json_either(sn_json object, const char *key, const char *other_key);
/* The member of an object whose keys are names, in which case matters. */
sn_json sn_json_named(sn_json object, const char *name);

/* Checks for an object, warns of keys that are not in the space-separated list, and refuses a
 * key given twice. */
bool sn_json_object(sn_json json, const char *known_keys);

/* The length of an array, or of an object whose keys are names; 0 when absent or in error. */
int sn_json_array(sn_json json, int limit);
int sn_json_map(sn_json json, int limit);

sn_json sn_json_first(sn_json json);
sn_json sn_json_next(sn_json json);
/* Visits the items of an array or object, and stops at an error. */
#define SN_JSON_EACH(item, json)                                                                   \
    for (sn_json item = sn_json_first(json); (item).node && !sn_json_failed(item);                 \
         (item) = sn_json_next(item))

/* Records an error if the value is absent. Returns the value. */
sn_json sn_json_require(sn_json json);

/* Each of these gives `otherwise` for an absent value. */
double sn_json_number(sn_json json, double otherwise);
double sn_json_within(sn_json json, double otherwise, double min, double max);
double sn_json_positive(sn_json json, double otherwise);
int sn_json_integer(sn_json json, int otherwise, int min, int max);
bool sn_json_flag(sn_json json, bool otherwise);
const char *sn_json_text(sn_json json, const char *otherwise); /* a copy */
/* The index in a space-separated list of words. */
int sn_json_word(sn_json json, const char *words, int otherwise);
sn_vec2 sn_json_point(sn_json json, sn_vec2 otherwise);
sn_box sn_json_box(sn_json json, sn_box otherwise);

/* A required text that is not empty. Never NULL. */
const char *sn_json_name(sn_json json);

/* A required array of exactly `count` numbers. */
bool sn_json_numbers(sn_json json, double *numbers, int count);
sn_affine sn_json_affine(sn_json json);

/* A required flat array x0, y0, x1, y1, ... of at most SN_MAX_POINTS points. */
sn_vec2 *sn_json_points(sn_json json, int *count);

/* Checks "schema" against a space-separated list. Returns its index, or -1 with an error. */
int sn_json_schema(sn_json root, const char *schemas);

#endif

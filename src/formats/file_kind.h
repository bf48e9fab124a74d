/* Tells what a file is from how it starts, so that one given in the wrong place is refused with
 * its name and its use. Only what is certain is named: the rest is left to the reader. */
#ifndef SN_FORMATS_FILE_KIND_H
#define SN_FORMATS_FILE_KIND_H

#include "base/text.h"

/* A reader says which of these it takes. None takes a kind of no family. */
typedef enum sn_file_family {
    SN_FILE_EMPTY = 1 << 0,
    SN_FILE_PICTURE = 1 << 1,  /* PNG or JPEG */
    SN_FILE_PAINTING = 1 << 2, /* with layers; also any ZIP archive, which may be OpenRaster */
    SN_FILE_DRAWING = 1 << 3,  /* SVG or SVGZ */
    SN_FILE_SOUND = 1 << 4,    /* or video */
    SN_FILE_CLIP = 1 << 5,     /* BVH */
    SN_FILE_WORDS = 1 << 6,    /* subtitles, a TextGrid or mouth cues */
    SN_FILE_DOCUMENT = 1 << 7, /* JSON that opens with a schema of ours */
    SN_FILE_JSON = 1 << 8,     /* any other JSON */
    SN_FILE_TEXT = 1 << 9,     /* lines that start with a letter or a digit */

    SN_FILE_ANY_JSON = SN_FILE_DOCUMENT | SN_FILE_JSON,
    SN_FILE_ART = SN_FILE_PICTURE | SN_FILE_PAINTING | SN_FILE_DRAWING,
} sn_file_family;

typedef struct sn_file_kind {
    const char *mark; /* by which it is known */
    int family;
    const char *name;   /* as in "a BVH clip" */
    const char *remedy; /* for when it was given in place of something else */
} sn_file_kind;

/* The first kilobyte is enough. NULL if it cannot be told. */
const sn_file_kind *sn_file_kind_of(sn_bytes start);

/* The kind of a schema such as "sinew.rig/1", whatever its version; or NULL. */
const sn_file_kind *sn_file_kind_of_schema(const char *schema);

/* Refuses a file that is known to be of none of the `families`. `wanted` is as in "a motion". */
bool sn_check_file_kind(sn_context *cx, sn_bytes start, const char *file, const char *wanted,
                        int families);

/* sn_read_file(), and then that check. */
sn_bytes sn_read_file_of_kind(sn_context *cx, const char *path, const char *wanted, int families);

#endif

#include "formats/file_kind.h"

#include <string.h>
#include <zlib.h>

#include "base/file.h"
#include "base/memory.h"

enum {
    TELLING_BYTES = 1024,
    ZIP_FIRST_NAME = 30 /* where the name of an archive's first member stands */
};

static const char UNPACK[] = "unpack it, and name the file inside";
static const char EXPORT_ART[] = "export it as SVG or PNG for rig-build";
static const char EXPORT_CLIP[] = "export its motion as BVH, as Blender can";
static const char SAVE_TEXT[] = "save it as plain text in UTF-8";
static const char USE_ART[] = "check the order of the files, or make a rig of it with rig-build";
static const char USE_SOUND[] = "make a motion of it with lipsync, or give it to render-skin as "
                                "--audio";
static const char USE_WORDS[] = "make a motion of it with lipsync";
static const char USE_RIG[] = "check the order of the files, or make a trace of it with pose-trace";
static const char USE_MOTION[] = "check the order of the files, or play it with pose-trace RIG "
                                 "MOTION";
static const char USE_TRACE[] = "name the file that it was made from, and give traces to "
                                "render-skin and motion-metrics";
static const char CHECK[] = "check that it is the right file";

static const sn_file_kind EMPTY = {"", SN_FILE_EMPTY, "empty",
                                   "if it comes from a pipe, see the error of the command before"};
static const sn_file_kind GZIP = {"\x1F\x8B", 0, "a gzip archive", "unpack it with gunzip"};
static const sn_file_kind ZIP = {"PK\3\4", SN_FILE_PAINTING, "a ZIP archive", UNPACK};
static const sn_file_kind UTF32 = {"", 0, "text in UTF-32", SAVE_TEXT};
static const sn_file_kind SVG = {"<svg", SN_FILE_DRAWING, "an SVG drawing", USE_ART};
static const sn_file_kind BVH = {
    "HIERARCHY", SN_FILE_CLIP, "a BVH clip",
    "check the order of the files, or make a motion of it with motion-retarget CLIP RIG"};
static const sn_file_kind SRT = {"-->", SN_FILE_WORDS, "a subtitle file", USE_WORDS};
static const sn_file_kind JSON = {"{", SN_FILE_JSON, "a JSON file", CHECK};
static const sn_file_kind TEXT = {
    "", SN_FILE_TEXT, "plain text",
    "make a motion of a script with rig-act, or of spoken words with lipsync"};

/* In a mark, "?" stands for any byte. */
static const sn_file_kind BINARY_KINDS[] = {
    {"\x89PNG", SN_FILE_PICTURE, "a PNG picture", USE_ART},
    {"\xFF\xD8\xFF", SN_FILE_PICTURE, "a JPEG picture", USE_ART},
    {"8BPS", SN_FILE_PAINTING, "a Photoshop painting", USE_ART},
    {"gimp xcf ", SN_FILE_PAINTING, "a GIMP painting", "export it as .ora or .psd for rig-build"},
    {"GIF8", 0, "a GIF picture", EXPORT_ART},
    {"II*", 0, "a TIFF picture", EXPORT_ART},
    {"MM?*", 0, "a TIFF picture", EXPORT_ART},
    {"RIFF????WEBP", 0, "a WebP picture", EXPORT_ART},
    {"????ftypheic", 0, "a HEIC picture", EXPORT_ART},
    {"????ftypavif", 0, "an AVIF picture", EXPORT_ART},
    {"RIFF????WAVE", SN_FILE_SOUND, "a WAVE recording", USE_SOUND},
    {"ID3", SN_FILE_SOUND, "an MP3 recording", USE_SOUND},
    {"fLaC", SN_FILE_SOUND, "a FLAC recording", USE_SOUND},
    {"OggS", SN_FILE_SOUND, "an Ogg recording", USE_SOUND},
    {"FORM????AIF", SN_FILE_SOUND, "an AIFF recording", USE_SOUND},
    {"????ftyp", SN_FILE_SOUND, "an MP4 or QuickTime recording", USE_SOUND},
    {"\x1A\x45\xDF\xA3", SN_FILE_SOUND, "a WebM or Matroska recording", USE_SOUND},
    {"Kaydara FBX", 0, "an FBX file", EXPORT_CLIP},
    {"glTF", 0, "a glTF file", EXPORT_CLIP},
    {"BLENDER", 0, "a Blender file", EXPORT_CLIP},
    {"\xD0\xCF\x11\xE0", 0, "an Office document", SAVE_TEXT},
    {"\xFD\x37zXZ", 0, "an xz archive", UNPACK},
    {"\x28\xB5\x2F\xFD", 0, "a Zstandard archive", UNPACK},
    {"BZh?1AY&SY", 0, "a bzip2 archive", UNPACK},
    {"7z\xBC\xAF", 0, "a 7-Zip archive", UNPACK},
    {"Rar!", 0, "a RAR archive", UNPACK},
};

/* By the name, and what follows it, of the archive's first member. */
static const sn_file_kind ZIP_KINDS[] = {
    {"mimetypeimage/openraster", SN_FILE_PAINTING, "an OpenRaster painting", USE_ART},
    {"mimetypeapplication/x-krita", 0, "a Krita painting", "export it as .ora or .psd"},
    {"mimetypeapplication/vnd.oasis", 0, "an OpenDocument file", SAVE_TEXT},
    {"[Content_Types].xml", 0, "an Office document", SAVE_TEXT},
    {"_rels/", 0, "an Office document", SAVE_TEXT},
    {"docProps/", 0, "an Office document", SAVE_TEXT},
    {"word/", 0, "an Office document", SAVE_TEXT},
    {"xl/", 0, "an Office document", SAVE_TEXT},
};

static const sn_file_kind TEXT_KINDS[] = {
    {"version https://git-lfs.", 0, "a Git LFS pointer", "fetch the file itself with git lfs pull"},
    {"{\\rtf", 0, "an RTF document", SAVE_TEXT},
    {"%PDF-", 0, "a PDF or Illustrator file", "export its art as SVG, or save its words as text"},
    {"%!PS", 0, "a PostScript file", EXPORT_ART},
    {"; FBX ", 0, "an FBX file", EXPORT_CLIP},
    {"<!DOCTYPE html", 0, "a web page", "download the file itself, not the page that shows it"},
    {"<html", 0, "a web page", "download the file itself, not the page that shows it"},
    {"[Script Info]", 0, "a SubStation subtitle file", "save it as SRT or WebVTT"},
    {"WEBVTT", SN_FILE_WORDS, "a subtitle file", USE_WORDS},
    {"File type = \"ooTextFile", SN_FILE_WORDS, "a Praat file", USE_WORDS},
    {"MohoSwitch", SN_FILE_WORDS, "a file of mouth cues", USE_WORDS},
};

static const sn_file_kind SCHEMA_KINDS[] = {
    {"sinew.rig/", SN_FILE_DOCUMENT, "a rig", USE_RIG},
    {"ogs.skin-rig/", SN_FILE_DOCUMENT, "a rig", USE_RIG},
    {"sinew.motion/", SN_FILE_DOCUMENT, "a motion", USE_MOTION},
    {"ogs.skin-motion/", SN_FILE_DOCUMENT, "a motion", USE_MOTION},
    {"sinew.trace/", SN_FILE_DOCUMENT, "a trace", USE_TRACE},
    {"ogs.skin-trace/", SN_FILE_DOCUMENT, "a trace", USE_TRACE},
    {"sinew.scene/", SN_FILE_DOCUMENT, "a scene", "make a trace of it with pose-trace SCENE"},
    {"sinew.report/", SN_FILE_DOCUMENT, "a report", "name the file that it reports on"},
    {"sinew.map/", SN_FILE_DOCUMENT, "a map of parts", "give it to rig-build as --map"},
    {"sinew.joints/", SN_FILE_DOCUMENT, "a list of joints", "give it to rig-build as --joints"},
    {"sinew.cameras/", SN_FILE_DOCUMENT, "a calibration", "give it to take-solve as --cameras"},
    {"sinew.readings/", SN_FILE_DOCUMENT, "a file of readings",
     "give it with its clip, as --readings"},
};

static bool has_mark(sn_bytes bytes, size_t offset, const char *mark)
{
    for (size_t i = offset; *mark; mark++, i++) {
        if (i >= bytes.size || (*mark != '?' && (uint8_t)*mark != bytes.data[i])) {
            return false;
        }
    }
    return true;
}

static const sn_file_kind *find_bytes(const sn_file_kind *kinds, int count, sn_bytes bytes,
                                      size_t offset)
{
    for (int i = 0; i < count; i++) {
        if (has_mark(bytes, offset, kinds[i].mark)) {
            return &kinds[i];
        }
    }
    return NULL;
}

static const sn_file_kind *find_words(const sn_file_kind *kinds, int count, const char *text)
{
    for (int i = 0; i < count; i++) {
        if (sn_starts_with_word(text, kinds[i].mark)) {
            return &kinds[i];
        }
    }
    return NULL;
}

const sn_file_kind *sn_file_kind_of_schema(const char *schema)
{
    return find_words(SCHEMA_KINDS, SN_COUNT(SCHEMA_KINDS), schema);
}

/* Moves past `word` and the blanks after it, if it stands at *cursor. */
static bool accept(const char **cursor, const char *word)
{
    const bool found = sn_starts_with_word(*cursor, word);
    *cursor = found ? sn_skip_spaces(*cursor + strlen(word)) : *cursor;
    return found;
}

static const sn_file_kind *kind_of_object(const char *members)
{
    const bool is_named =
        accept(&members, "\"schema\"") && accept(&members, ":") && accept(&members, "\"");
    const sn_file_kind *kind = is_named ? sn_file_kind_of_schema(members) : NULL;
    return kind ? kind : &JSON;
}

/* A cue's number, and on the next line its times. */
static bool opens_subtitles(const char *text)
{
    const char *times = sn_skip_spaces(text + strspn(text, "0123456789"));
    return times > text && sn_starts_with_word(times + strspn(times, "0123456789:,. "), SRT.mark);
}

static const sn_file_kind *kind_of_text(const char *text)
{
    const sn_file_kind *kind = find_words(TEXT_KINDS, SN_COUNT(TEXT_KINDS), text);
    const char *rest = text;
    if (kind) {
        return kind;
    }
    if (text[0] == '<') {
        return strstr(text, SVG.mark) ? &SVG : NULL;
    }
    if (accept(&rest, JSON.mark)) {
        return *rest == '"' ? kind_of_object(rest) : NULL;
    }
    if (accept(&rest, BVH.mark)) {
        return accept(&rest, "ROOT") ? &BVH : NULL;
    }
    if (opens_subtitles(text)) {
        return &SRT;
    }
    const bool is_letter = sn_lower(text[0]) >= 'a' && sn_lower(text[0]) <= 'z';
    return is_letter || sn_is_digit(text[0]) ? &TEXT : NULL;
}

static bool has_control_bytes(sn_bytes bytes)
{
    for (size_t i = 0; i < bytes.size; i++) {
        if (bytes.data[i] < ' ' && !sn_is_space((char)bytes.data[i])) {
            return true;
        }
    }
    return false;
}

/* Leaving out zeros and byte-order marks makes the ASCII of every encoding alike. */
static const char *narrow(sn_bytes bytes, char text[TELLING_BYTES + 1])
{
    size_t length = 0;
    for (size_t i = 0; i < bytes.size; i++) {
        text[length] = (char)bytes.data[i];
        length += bytes.data[i] != 0;
    }
    text[length] = '\0';
    return sn_skip_spaces(text + strspn(text, "\xEF\xBB\xBF\xFE\xFF"));
}

/* Of what is packed, only a drawing is read as it is. */
static const sn_file_kind *kind_of_gzip(sn_bytes packed)
{
    uint8_t start[TELLING_BYTES];
    char text[TELLING_BYTES + 1];
    z_stream stream = {.next_in = packed.data,
                       .avail_in = (uInt)packed.size,
                       .next_out = start,
                       .avail_out = sizeof start};
    if (inflateInit2(&stream, MAX_WBITS + 16) == Z_OK) {
        inflate(&stream, Z_SYNC_FLUSH);
        inflateEnd(&stream);
    }
    if (stream.total_out == 0) {
        return NULL;
    }
    return *narrow((sn_bytes){start, stream.total_out}, text) == '<' ? &SVG : &GZIP;
}

static const sn_file_kind *kind_of_binary(sn_bytes start)
{
    if (has_mark(start, 0, GZIP.mark)) {
        return kind_of_gzip(start);
    }
    if (has_mark(start, 0, ZIP.mark)) {
        const sn_file_kind *kind =
            find_bytes(ZIP_KINDS, SN_COUNT(ZIP_KINDS), start, ZIP_FIRST_NAME);
        return kind ? kind : &ZIP;
    }
    if (start.size >= 4 && (memcmp(start.data, "\xFF\xFE\0\0", 4) == 0 ||
                            memcmp(start.data, "\0\0\xFE\xFF", 4) == 0)) {
        return &UTF32;
    }
    return find_bytes(BINARY_KINDS, SN_COUNT(BINARY_KINDS), start, 0);
}

const sn_file_kind *sn_file_kind_of(sn_bytes start)
{
    const bool is_whole = start.size < TELLING_BYTES;
    start.size = is_whole ? start.size : TELLING_BYTES;
    /* Dialogue may well start with "ID3" or "GIF8", but not as a painting does. */
    const bool may_be_binary =
        has_control_bytes(start) || has_mark(start, 0, "8BPS") || has_mark(start, 0, "gimp xcf ");
    const sn_file_kind *kind = may_be_binary ? kind_of_binary(start) : NULL;
    if (kind) {
        return kind;
    }
    char buffer[TELLING_BYTES + 1];
    const char *text = narrow(start, buffer);
    if (*text == '\0') {
        return is_whole ? &EMPTY : NULL;
    }
    kind = kind_of_text(text);
    const bool is_binary = may_be_binary && !sn_looks_like_utf16(start.data, start.size);
    return kind == &TEXT && is_binary ? NULL : kind;
}

bool sn_check_file_kind(sn_context *cx, sn_bytes start, const char *file, const char *wanted,
                        int families)
{
    const sn_file_kind *kind = sn_file_kind_of(start);
    return !kind || (kind->family & families) != 0 ||
           sn_fail(cx, file, NULL, "this is %s, not %s; %s", kind->name, wanted, kind->remedy);
}

sn_bytes sn_read_file_of_kind(sn_context *cx, const char *path, const char *wanted, int families)
{
    const sn_bytes bytes = sn_read_file(cx, path);
    return bytes.data && sn_check_file_kind(cx, bytes, sn_input_name(path), wanted, families)
               ? bytes
               : (sn_bytes){0};
}

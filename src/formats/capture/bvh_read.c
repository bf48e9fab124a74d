/* The frames of a BVH file. They are nearly all of it, so their numbers have a parser of their own.
 */
#include <string.h>

#include "base/file.h"
#include "base/memory.h"
#include "formats/capture/bvh.h"
#include "formats/file_kind.h"
#include "sinew/limits.h"

enum {
    MOST_EXACT_DIGITS = 15,
    MOST_MISSING_FRAMES = 2, /* exporters miscount by this much; more is a cut-off file */
    MOST_POSED_JOINTS = 1 << 27
};

static bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static bool is_line_end(char c)
{
    return c == '\n' || c == '\r';
}

static const char *scan_digits(const char *at, uint64_t *number)
{
    for (unsigned digit; (digit = (unsigned)(*at - '0')) < 10; at++) {
        *number = *number * 10 + digit;
    }
    return at;
}

/* Reads a short plain decimal, correctly rounded, as both sides of the division are exact.
 * Returns what follows it, or NULL for any other spelling. */
static inline const char *scan_plain(const char *at, double *value)
{
    static const double SCALES[MOST_EXACT_DIGITS + 1] = {
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    static const double SIGNS[] = {1, -1};
    const int negative = *at == '-';
    const char *start = at + negative;
    uint64_t number = 0;
    const char *point = scan_digits(start, &number);
    const char *end = *point == '.' ? scan_digits(point + 1, &number) : point;
    const ptrdiff_t whole = point - start;
    const ptrdiff_t decimals = end > point ? end - point - 1 : 0;
    if (whole + decimals == 0 || whole + decimals > MOST_EXACT_DIGITS || whole > 9 ||
        !(is_blank(*end) || is_line_end(*end))) {
        return NULL;
    }
    *value = SIGNS[negative] * (double)(int64_t)number / SCALES[decimals];
    return end;
}

/* Reads the numbers of one line, and stops at its end. Those past `room` are only counted. */
static int read_line(sn_bvh_cursor *cursor, double *values, int room)
{
    const char *at = cursor->at;
    for (int count = 0;; count++) {
        while (is_blank(*at)) {
            at++;
        }
        double spare;
        double *value = count < room ? &values[count] : &spare;
        const char *next = scan_plain(at, value);
        if (next) {
            at = next + is_blank(*next);
            continue;
        }
        cursor->at = at;
        if (at == cursor->end || is_line_end(*at)) {
            return count;
        }
        if (!sn_bvh_number(cursor, value)) {
            return -1;
        }
        at = cursor->at;
    }
}

static bool at_end(sn_bvh_cursor *cursor)
{
    const char *next = sn_skip_spaces(cursor->at);
    cursor->at = next == cursor->end ? cursor->at : next;
    return next == cursor->end;
}

/* A frame takes a line, or the same few lines as the first one. `*lines` is 0 until that is read.
 */
static bool read_frame(sn_bvh_cursor *cursor, double *row, int width, int *lines)
{
    sn_bvh_cursor opening = *cursor;
    int filled = 0;
    int taken = 0;
    int in_first_line = 0;
    while (filled < width && (*lines == 0 || taken < *lines) && !at_end(cursor)) {
        const int count = read_line(cursor, row + filled, width - filled);
        if (count < 0) {
            return false;
        }
        filled += count;
        in_first_line = taken++ == 0 ? count : in_first_line;
    }
    if (filled == width) {
        *lines = *lines == 0 ? taken : *lines;
        return true;
    }
    if (filled < width && at_end(cursor)) {
        return sn_bvh_fail(cursor,
                           "the last frame has %d of its %d values; the file was cut off, so copy "
                           "or export it again",
                           filled, width);
    }
    return sn_bvh_fail(&opening,
                       "a frame of %d values, where the joints have %d channels; mend the line or "
                       "export the clip again",
                       *lines == 0 ? in_first_line : filled, width);
}

static bool check_count(const sn_bvh_cursor *cursor, int found, int promised)
{
    const bool ends_in_a_line = cursor->at < cursor->end;
    if (found == 0 && promised == 0) {
        return true;
    }
    if (found < promised - MOST_MISSING_FRAMES || found == 0 ||
        (found < promised && !ends_in_a_line)) {
        return sn_bvh_fail(cursor,
                           "the file ends after %d of its %d frames; it was cut off, so copy it "
                           "again, or set Frames: to %d",
                           found, promised, found);
    }
    if (found != promised) {
        sn_warn(cursor->cx, cursor->file, NULL, "the header promises %d frames; using the %d found",
                promised, found);
    }
    return true;
}

static int most_frames(const sn_capture *capture)
{
    return (int)sn_min(SN_MAX_FRAMES, floor(1.0 * MOST_POSED_JOINTS / capture->joint_count));
}

static bool refuse_frames(const sn_bvh_cursor *cursor, const sn_capture *capture)
{
    return sn_bvh_fail(cursor, "more frames than the limit of %d for %d joints; split the clip",
                       most_frames(capture), capture->joint_count);
}

static bool make_room(const sn_bvh_cursor *cursor, sn_capture *capture, int wanted, int *room)
{
    const int most = most_frames(capture);
    if (capture->frame_count >= most) {
        return refuse_frames(cursor, capture);
    }
    *room = wanted < most ? wanted : most;
    const size_t bytes = (size_t)*room * (size_t)capture->column_count * sizeof(double);
    capture->values = sn_resize(cursor->cx, capture->values, bytes);
    return capture->values != NULL;
}

static bool read_frames(sn_bvh_cursor *cursor, sn_capture *capture)
{
    const int promised = capture->frame_count;
    const double could_hold = (double)(cursor->end - cursor->at) / (2.0 * capture->column_count);
    if (promised > most_frames(capture)) {
        return refuse_frames(cursor, capture);
    }
    int room = 0;
    int lines = 0;
    capture->frame_count = 0;
    if (!make_room(cursor, capture, (int)sn_min(promised, could_hold) + 1, &room)) {
        return false;
    }
    for (; !at_end(cursor); capture->frame_count++) {
        if ((capture->frame_count == room && !make_room(cursor, capture, 2 * room, &room)) ||
            !read_frame(cursor, sn_capture_row(capture, capture->frame_count),
                        capture->column_count, &lines)) {
            return false;
        }
    }
    return check_count(cursor, capture->frame_count, promised);
}

/* Names may be in any 8-bit encoding, and are kept as they are. */
static bool load_text(sn_context *scratch, const char *path, sn_bvh_cursor *cursor)
{
    const sn_bytes bytes =
        sn_read_file_of_kind(scratch, path, "a BVH clip", SN_FILE_CLIP | SN_FILE_TEXT);
    if (!bytes.data) {
        return false;
    }
    const bool wide = sn_looks_like_utf16(bytes.data, bytes.size);
    char *text = wide ? sn_decode_text(scratch, bytes, cursor->file)
                      : sn_resize(scratch, bytes.data, bytes.size + 1);
    if (!text) {
        return false;
    }
    size_t size = wide ? strlen(text) : bytes.size;
    while (size > 0 && (text[size - 1] == '\0' || text[size - 1] == '\x1A')) {
        size--; /* padding, and DOS's end-of-file mark */
    }
    text[size] = '\0';
    cursor->start = cursor->at = text + (strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
    cursor->end = text + size;
    return true;
}

static void warn_of_scales(sn_context *cx, const sn_capture *capture)
{
    const double *value = capture->values;
    for (int i = 0; i < capture->joint_count && capture->frame_count > 0; i++) {
        const sn_capture_joint *joint = &capture->joints[i];
        for (int channel = 0; channel < joint->channel_count; channel++, value++) {
            if (joint->channels[channel] >= SN_X_SCALE && fabs(*value - 1) > 1e-3) {
                sn_warn(cx, capture->file, joint->name,
                        "scale channels are kept but not applied; apply scales before exporting");
                return;
            }
        }
    }
}

static sn_capture *read_file(sn_context *cx, const char *path, bool may_lack_motion)
{
    SN_SCRATCH(scratch, cx);
    sn_capture *capture = SN_NEW(cx, sn_capture, 1);
    sn_bvh_cursor cursor = {.cx = cx,
                            .file = sn_copy_text(cx, sn_input_name(path)),
                            .may_lack_motion = may_lack_motion};
    if (!capture || !cursor.file || !load_text(&scratch, path, &cursor)) {
        return NULL;
    }
    capture->file = cursor.file;
    if (!sn_bvh_read_header(&cursor, capture) || !read_frames(&cursor, capture)) {
        return NULL;
    }
    warn_of_scales(cx, capture);
    return capture;
}

sn_capture *sn_bvh_read(sn_context *cx, const char *path)
{
    return read_file(cx, path, false);
}

sn_capture *sn_bvh_read_skeleton(sn_context *cx, const char *path)
{
    return read_file(cx, path, true);
}

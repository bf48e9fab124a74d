/* The HIERARCHY of a BVH file, and the two lines that open its MOTION. */
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/number.h"
#include "formats/capture/bvh.h"
#include "sinew/limits.h"

const char *const SN_BVH_CHANNEL_NAMES[SN_JOINT_CHANNEL_COUNT] = {
    "Xposition", "Yposition", "Zposition", "Xrotation", "Yrotation",
    "Zrotation", "Xscale",    "Yscale",    "Zscale",
};

static const double LONGEST_FRAME_TIME = 10;
static const double SKELETON_FRAME_TIME = 1.0 / 30; /* for a file that has no MOTION */

typedef SN_LIST(sn_capture_joint) joint_list;

bool sn_bvh_fail(const sn_bvh_cursor *cursor, const char *format, ...)
{
    long line = 1;
    for (const char *at = cursor->start; at < cursor->at && at + 1 < cursor->end; at++) {
        line += *at == '\n' || (*at == '\r' && at[1] != '\n');
    }
    va_list arguments;
    va_start(arguments, format);
    sn_fail_v(cursor->cx, cursor->file, sn_phrase_of("%ld", line).text, format, arguments);
    va_end(arguments);
    return false;
}

/* The word at the cursor, cut short and made printable, for messages. */
static sn_phrase quote_word(const sn_bvh_cursor *cursor)
{
    sn_phrase word =
        sn_phrase_of("%.*s", (int)sn_min((double)strcspn(cursor->at, " \t\r\n"), 32), cursor->at);
    for (char *at = word.text; *at; at++) {
        *at = *at < ' ' || *at > '~' ? '?' : *at;
    }
    return word;
}

/* Some tools leave comment lines, though the format has none. */
static void skip_blanks(sn_bvh_cursor *cursor)
{
    cursor->at = sn_skip_spaces(cursor->at);
    while (*cursor->at == '#' || strncmp(cursor->at, "//", 2) == 0) {
        cursor->at = sn_skip_spaces(cursor->at + strcspn(cursor->at, "\r\n"));
    }
}

static bool refuse(const sn_bvh_cursor *cursor, const char *wanted)
{
    if (cursor->at == cursor->end) {
        return sn_bvh_fail(cursor,
                           "the file ends where %s should be; it was cut off, so copy or export "
                           "it again",
                           wanted);
    }
    return sn_bvh_fail(cursor, "expected %s, not \"%s\"; mend the line or export the clip again",
                       wanted, quote_word(cursor).text);
}

static bool is_letter(char c)
{
    return sn_lower(c) >= 'a' && sn_lower(c) <= 'z';
}

static bool accept(sn_bvh_cursor *cursor, const char *word)
{
    skip_blanks(cursor);
    const size_t length = strlen(word);
    if (!sn_starts_with_word(cursor->at, word) ||
        (is_letter(word[0]) && is_letter(cursor->at[length]))) {
        return false;
    }
    cursor->at += length;
    return true;
}

static bool expect(sn_bvh_cursor *cursor, const char *word)
{
    return accept(cursor, word) || refuse(cursor, word);
}

bool sn_bvh_number(sn_bvh_cursor *cursor, double *value)
{
    skip_blanks(cursor);
    char word[96];
    const size_t length = strcspn(cursor->at, " \t\r\n{}");
    snprintf(word, sizeof word, "%.*s", (int)sn_min((double)length, sizeof word), cursor->at);
    char *comma = strchr(word, ',');
    if (comma) {
        *comma = '.';
    }
    if (length >= sizeof word || !sn_parse_number(word, value)) {
        return refuse(cursor, "a number");
    }
    if (fabs(*value) > SN_MAX_MAGNITUDE) {
        return sn_bvh_fail(cursor, "%s is past the limit of %g; export the clip again", word,
                           SN_MAX_MAGNITUDE);
    }
    cursor->at += length;
    return true;
}

static bool read_count(sn_bvh_cursor *cursor, const char *what, int limit, int *count)
{
    double number = 0;
    if (!sn_bvh_number(cursor, &number)) {
        return false;
    }
    if (number < 0 || number > limit || number != floor(number)) {
        return sn_bvh_fail(cursor, "%.10g %s; give a whole number up to the limit of %d", number,
                           what, limit);
    }
    *count = (int)number;
    return true;
}

static bool read_channels(sn_bvh_cursor *cursor, sn_capture_joint *joint)
{
    bool seen[SN_JOINT_CHANNEL_COUNT] = {false};
    if (!read_count(cursor, "channels", SN_JOINT_CHANNEL_COUNT, &joint->channel_count)) {
        return false;
    }
    for (int i = 0; i < joint->channel_count; i++) {
        int channel = 0;
        while (channel < SN_JOINT_CHANNEL_COUNT && !accept(cursor, SN_BVH_CHANNEL_NAMES[channel])) {
            channel++;
        }
        if (channel == SN_JOINT_CHANNEL_COUNT) {
            return refuse(cursor, "a channel such as Xposition or Zrotation");
        }
        if (seen[channel]) {
            return sn_bvh_fail(cursor, "%s is listed twice; export with three different axes",
                               SN_BVH_CHANNEL_NAMES[channel]);
        }
        seen[channel] = true;
        joint->channels[i] = (sn_joint_channel)channel;
    }
    return true;
}

/* A name is the rest of its line, up to a brace. */
static const char *read_name(sn_bvh_cursor *cursor)
{
    const char *start = cursor->at + strspn(cursor->at, " \t");
    size_t length = strcspn(start, "{\r\n");
    cursor->at = start + length;
    while (length > 0 && sn_is_space(start[length - 1])) {
        length--;
    }
    return sn_copy_span(cursor->cx, start, length);
}

static bool open_joint(sn_bvh_cursor *cursor, joint_list *joints, int *open, bool is_end)
{
    if (joints->count == SN_MAX_BONES) {
        return sn_bvh_fail(cursor, "more joints than the limit of %d; export the body alone",
                           SN_MAX_BONES);
    }
    sn_capture_joint joint = {.name = read_name(cursor), .parent = *open, .is_end = is_end};
    if (is_end) {
        joint.name = sn_format(cursor->cx, "%s/end", joints->items[*open].name);
    }
    *open = joints->count;
    return joint.name && expect(cursor, "{") && SN_PUSH(cursor->cx, joints, joint);
}

/* Reads one statement inside the braces of joint `*open`. */
static bool read_statement(sn_bvh_cursor *cursor, joint_list *joints, int *open)
{
    sn_capture_joint *joint = &joints->items[*open];
    if (accept(cursor, "}")) {
        *open = joint->parent;
        return true;
    }
    if (accept(cursor, "OFFSET")) {
        return sn_bvh_number(cursor, &joint->offset.x) && sn_bvh_number(cursor, &joint->offset.y) &&
               sn_bvh_number(cursor, &joint->offset.z);
    }
    if (joint->is_end) {
        return refuse(cursor, "OFFSET or }");
    }
    const bool has_children = *open < joints->count - 1;
    if (!has_children && joint->channel_count == 0 && accept(cursor, "CHANNELS")) {
        return read_channels(cursor, joint);
    }
    if (accept(cursor, "JOINT")) {
        return open_joint(cursor, joints, open, false);
    }
    if (accept(cursor, "End") || accept(cursor, "EndSite")) {
        return open_joint(cursor, joints, open, true);
    }
    return refuse(cursor, "JOINT, End Site or }");
}

static bool read_hierarchy(sn_bvh_cursor *cursor, sn_capture *capture)
{
    joint_list joints = {0};
    const bool titled = accept(cursor, "HIERARCHY");
    if (!accept(cursor, "ROOT")) {
        return titled ? refuse(cursor, "ROOT")
                      : sn_bvh_fail(cursor, "this is not a BVH file, which starts with HIERARCHY; "
                                            "export the clip as BVH");
    }
    do {
        int open = -1;
        bool sound = open_joint(cursor, &joints, &open, false);
        while (sound && open >= 0) {
            sound = read_statement(cursor, &joints, &open);
        }
        if (!sound) {
            return false;
        }
    } while (accept(cursor, "ROOT"));
    capture->joints = joints.items;
    capture->joint_count = joints.count;
    sn_capture_lay_out(capture);
    return capture->column_count > 0 ||
           sn_bvh_fail(cursor, "no joint has CHANNELS; export the clip with its animation");
}

static bool expect_label(sn_bvh_cursor *cursor, const char *word)
{
    const bool found = expect(cursor, word);
    accept(cursor, ":");
    return found;
}

bool sn_bvh_read_header(sn_bvh_cursor *cursor, sn_capture *capture)
{
    if (!read_hierarchy(cursor, capture)) {
        return false;
    }
    if (cursor->may_lack_motion && sn_skip_spaces(cursor->at) == cursor->end) {
        capture->frame_time = SKELETON_FRAME_TIME;
        return true;
    }
    if (!expect(cursor, "MOTION") || !expect_label(cursor, "Frames") ||
        !read_count(cursor, "frames", SN_MAX_FRAMES, &capture->frame_count)) {
        return false;
    }
    if (!accept(cursor, "FrameTime") && !(expect(cursor, "Frame") && expect(cursor, "Time"))) {
        return false;
    }
    accept(cursor, ":");
    if (!sn_bvh_number(cursor, &capture->frame_time)) {
        return false;
    }
    if (capture->frame_time * SN_MAX_FRAME_RATE < 1 || capture->frame_time > LONGEST_FRAME_TIME) {
        return sn_bvh_fail(cursor,
                           "a Frame Time of %g is not from %g to %g; give the seconds that one "
                           "frame lasts, as in 0.0333333",
                           capture->frame_time, 1.0 / SN_MAX_FRAME_RATE, LONGEST_FRAME_TIME);
    }
    return true;
}

/* Footage from one file, or from a folder with a file for each frame. */
#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "formats/capture/keypoints.h"
#include "formats/file_kind.h"

/* Shares of a picture may lie somewhat outside it. */
static const double LARGEST_SHARE = 4;

static const char *copy_string(const char *from, char **to)
{
    do {
        if (*from == '\\' && from[1] != '\0') {
            *(*to)++ = *from++;
        }
        *(*to)++ = *from++;
    } while (*from != '\0' && *from != '"');
    if (*from == '"') {
        *(*to)++ = *from++;
    }
    return from;
}

static size_t non_number_length(const char *text)
{
    static const char *const WORDS[] = {"NaN", "nan", "-nan", "Infinity", "-Infinity"};
    for (int i = 0; i < SN_COUNT(WORDS); i++) {
        if (text[0] == WORDS[i][0] && strncmp(text, WORDS[i], strlen(WORDS[i])) == 0) {
            return strlen(WORDS[i]);
        }
    }
    return 0;
}

/* Lines keep their numbers. */
static char *as_strict_json(sn_context *cx, const char *from)
{
    char *text = SN_NEW(cx, char, 2 * strlen(from) + 3);
    if (!text) {
        return NULL;
    }
    char *to = text + 1;
    text[0] = ' ';
    for (long depth = 0; *from != '\0';) {
        const size_t skipped = non_number_length(from);
        if (*from == '"') {
            from = copy_string(from, &to);
        } else if (skipped > 0) {
            to = stpcpy(to, "null");
            from += skipped;
        } else {
            const bool closes = *from == '}' || *from == ']';
            depth += (*from == '{' || *from == '[') - closes;
            *to++ = *from++;
            if (closes && depth == 0 && *sn_skip_spaces(from) != '\0') {
                *to++ = ',';
                text[0] = '[';
            }
        }
    }
    *to = text[0] == '[' ? ']' : '\0';
    return text;
}

/* Parses JSON as Python writes it too, with NaN, and one value to a line as a list. */
static sn_json parse_leniently(sn_context *cx, sn_context *scratch, const char *path)
{
    const char *name = sn_input_name(path);
    const sn_bytes bytes = sn_read_file_of_kind(scratch, path, "keypoints in JSON", SN_FILE_JSON);
    const char *text = bytes.data ? sn_decode_text(scratch, bytes, name) : NULL;
    const char *strict = text ? as_strict_json(scratch, text) : NULL;
    return strict ? sn_json_parse(cx, scratch, strict, name, 1) : (sn_json){0};
}

/* A file of a folder holds one frame; a `frame` of -1 reads a whole video. */
static bool add_file(sn_listing *listing, const char *path, int frame)
{
    SN_SCRATCH(scratch, listing->cx);
    const sn_json root = parse_leniently(&scratch, &scratch, path);
    if (!root.node) {
        return false;
    }
    return frame < 0 ? sn_listing_add_document(listing, root)
                     : sn_listing_add_frame(listing, root, frame);
}

static int is_frame_file(const struct dirent *entry)
{
    return entry->d_name[0] != '.' && sn_same_word(sn_extension(entry->d_name), "json");
}

static int by_frame_number(const struct dirent **a, const struct dirent **b)
{
    const int difference = sn_number_in_name((*a)->d_name) - sn_number_in_name((*b)->d_name);
    return difference != 0 ? difference : strcmp((*a)->d_name, (*b)->d_name);
}

static bool add_entry(sn_listing *listing, const char *folder, const char *name)
{
    SN_SCRATCH(scratch, listing->cx);
    const char *path = sn_format(&scratch, "%s/%s", folder, name);
    const int frame = sn_number_in_name(name);
    if (frame < 0) {
        sn_warn(&scratch, path, NULL, "the name has no frame number, so the file is passed over");
        return true;
    }
    if (listing->frames.count > 0 && listing->frames.items[listing->frames.count - 1] == frame) {
        return sn_fail(&scratch, path, NULL,
                       "a second file for frame %d; give each view a folder of its own", frame);
    }
    return path && add_file(listing, path, frame);
}

static bool add_folder(sn_listing *listing, const char *folder)
{
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_frame_file, by_frame_number);
    if (count < 0) {
        return sn_fail_system(listing->cx, folder, "read", "check the folder's permissions");
    }
    if (count == 0) {
        sn_fail(listing->cx, folder, NULL,
                "no .json files here; name the folder that holds one view's frames");
    } else if (count > SN_MAX_TAKE_FRAMES) {
        sn_fail(listing->cx, folder, NULL, "over %d frames; cut the take", SN_MAX_TAKE_FRAMES);
    }
    for (int i = 0; i < count; i++) {
        if (!sn_failed(listing->cx)) {
            add_entry(listing, folder, entries[i]->d_name);
        }
        free(entries[i]);
    }
    free((void *)entries);
    return !sn_failed(listing->cx);
}

static int common_divisor(int a, int b)
{
    return b == 0 ? a : common_divisor(b, a % b);
}

/* Returns the step between frame numbers, which is over 1 where a detector skipped frames. */
static int count_frames(const sn_listing *listing, sn_footage *footage)
{
    int first = listing->frames.items[0];
    int last = first;
    int step = 0;
    for (int i = 1; i < listing->frames.count; i++) {
        const int frame = listing->frames.items[i];
        step = common_divisor(step, abs(frame - listing->frames.items[0]));
        first = frame < first ? frame : first;
        last = frame > last ? frame : last;
    }
    step = step > 0 ? step : 1;
    footage->first_frame = first / step;
    footage->frame_count = (last - first) / step + 1;
    return step;
}

static int by_frame(const void *a, const void *b)
{
    const sn_listed_person *first = a;
    const sn_listed_person *second = b;
    return first->frame != second->frame ? first->frame - second->frame
                                         : first->first_point - second->first_point;
}

/* Some builds of MediaPipe write a visibility of 0 for every point. */
static void trust_unscored_points(sn_listing *listing)
{
    for (int i = 0; i < listing->points.count; i++) {
        if (listing->points.items[i].confidence > 0) {
            return;
        }
    }
    for (int i = 0; i < listing->points.count; i++) {
        listing->points.items[i].confidence = sn_length(listing->points.items[i].at) > 0;
    }
}

static bool is_normalised(const sn_listing *listing)
{
    for (int i = 0; i < listing->points.count; i++) {
        const sn_sighting point = listing->points.items[i];
        if (point.confidence > 0 && sn_length(point.at) > LARGEST_SHARE) {
            return false;
        }
    }
    return true;
}

static bool gather_people(sn_context *cx, sn_listing *listing, int step, sn_footage *footage)
{
    qsort(listing->people.items, (size_t)listing->people.count, sizeof(sn_listed_person), by_frame);
    footage->person_count = listing->people.count;
    footage->people = SN_NEW(cx, sn_person, footage->person_count);
    for (int i = 0; footage->people && i < footage->person_count; i++) {
        sn_person *person = &footage->people[i];
        *person = sn_listing_person(listing, i);
        person->frame = person->frame / step - footage->first_frame;
        if (i >= SN_MAX_PEOPLE && person[-SN_MAX_PEOPLE].frame == person->frame) {
            return sn_fail(cx, footage->file, NULL, "frame %d has over %d people; crop the video",
                           person->frame, SN_MAX_PEOPLE);
        }
    }
    return footage->people != NULL;
}

bool sn_footage_read(sn_context *cx, const char *path, const char *layout, sn_footage *footage)
{
    SN_SCRATCH(scratch, cx);
    sn_listing listing = {.cx = &scratch};
    struct stat status;
    const bool is_folder = path && stat(path, &status) == 0 && S_ISDIR(status.st_mode);
    *footage = (sn_footage){.file = sn_input_name(path)};
    if (!(is_folder ? add_folder(&listing, path) : add_file(&listing, path, -1))) {
        return false;
    }
    if (listing.people.count == 0) {
        return sn_fail(cx, footage->file, NULL,
                       "nobody is in any frame; check the detector's output");
    }
    const int step = count_frames(&listing, footage);
    if (footage->frame_count < SN_FEWEST_CAPTURE_FRAMES) {
        return sn_fail(
            cx, footage->file, NULL,
            "%d frames are too few; give %d or more, in one file or as a folder of files",
            footage->frame_count, SN_FEWEST_CAPTURE_FRAMES);
    }
    if (footage->frame_count > SN_MAX_TAKE_FRAMES) {
        return sn_fail(cx, footage->file, NULL,
                       "the frame numbers span %d frames, over %d; cut the take, or number its "
                       "frames in order",
                       footage->frame_count, SN_MAX_TAKE_FRAMES);
    }
    trust_unscored_points(&listing);
    footage->size = listing.size;
    footage->rate = listing.rate / step;
    footage->normalised = is_normalised(&listing);
    footage->layout = sn_listing_lay_out(cx, &listing, footage->file, layout);
    return footage->layout && gather_people(cx, &listing, step, footage);
}

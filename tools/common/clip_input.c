#include "common/clip_input.h"

#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "sinew/capture_metrics.h"

enum {
    MOST_PEEKED = 1024,
    TELLING_LETTERS = 4
};

clip_input clip_input_defaults(void)
{
    return (clip_input){.detection = sn_performer_options_defaults()};
}

/* The first few characters that are no blank and no part of an encoding. They are pushed back,
 * for which glibc makes room. */
static sn_phrase peek_word(FILE *stream)
{
    int peeked[MOST_PEEKED];
    int count = 0;
    sn_phrase word = {{0}};
    for (int length = 0; length < TELLING_LETTERS && count < MOST_PEEKED; count++) {
        peeked[count] = getc(stream);
        if (peeked[count] == EOF) {
            break;
        }
        if (peeked[count] > ' ' && peeked[count] <= '~') {
            word.text[length++] = (char)peeked[count];
        }
    }
    while (count > 0) {
        ungetc(peeked[--count], stream);
    }
    return word;
}

static bool opens_a_clip(sn_phrase word, const char *path)
{
    const bool named_so = path && sn_same_word(sn_extension(path), "bvh");
    return sn_word_index("HIER ROOT", word.text) >= 0 || word.text[0] == '#' ||
           strncmp(word.text, "//", 2) == 0 || (named_so && word.text[0] != '{');
}

bool clip_input_is_bvh(command *self, int index)
{
    const char *path = command_input(self, index);
    struct stat status;
    if (path && stat(path, &status) == 0 && S_ISFIFO(status.st_mode) &&
        freopen(path, "rb", stdin)) {
        self->inputs.items[index] = "-";
        path = NULL;
    }
    if (!path) {
        return opens_a_clip(peek_word(stdin), NULL);
    }
    FILE *stream = fopen(path, "rb");
    const sn_phrase word = stream ? peek_word(stream) : (sn_phrase){{0}};
    if (stream) {
        fclose(stream);
    }
    return opens_a_clip(word, path);
}

bool clip_input_note(command *self, const char *path)
{
    if (sn_is_standard_stream(path)) {
        return true;
    }
    sn_source *items = SN_NEW(self->cx, sn_source, self->sources.count + 1);
    if (!items) {
        return false;
    }
    for (int i = 0; i < self->sources.count; i++) {
        items[i] = self->sources.items[i];
    }
    items[self->sources.count++] = (sn_source){.path = path, .role = "motion"};
    self->sources.items = items;
    return true;
}

sn_capture *clip_input_read(command *self, const clip_input *input, const char *path)
{
    sn_capture *capture = sn_bvh_read(self->cx, path);
    if (!capture || !clip_input_note(self, path)) {
        return NULL;
    }
    capture->adds_offsets = input->add_offsets;
    return capture;
}

sn_performer_options clip_input_detection(const clip_input *input)
{
    sn_performer_options options = input->detection;
    options.joints = input->joints.items;
    options.joint_count = input->joints.count;
    return options;
}

sn_performer *clip_input_load(command *self, const clip_input *input, const char *path)
{
    const sn_capture *capture = clip_input_read(self, input, path);
    const sn_performer_options options = clip_input_detection(input);
    return capture ? sn_performer_detect(self->cx, capture, &options) : NULL;
}

bool clip_input_load_pair(command *self, const clip_input *input, const clip_source *source,
                          sn_performer **of_clip, sn_performer **of_source)
{
    *of_source = NULL;
    if (!source->path) {
        *of_clip = clip_input_load(self, input, command_input(self, 0));
        return *of_clip &&
               (source->start < 0 || command_refuse(self, "--source-start needs --source"));
    }
    const sn_capture *clip = clip_input_read(self, input, command_input(self, 0));
    const sn_capture *before = clip ? clip_input_read(self, input, source->path) : NULL;
    const sn_performer_options options = clip_input_detection(input);
    return before && sn_performer_detect_pair(self->cx, clip, before, source->start, &options,
                                              of_clip, of_source);
}

/* What a newcomer gets wrong is named, with the way out. */
#include "support/jobs.h"

static void a_file_of_the_wrong_kind_is_named_as_what_it_is(void **state)
{
    static const struct {
        const char *line, *kind, *remedy;
    } MISTAKES[] = {
        {"pose-trace sampler.motion.json sampler.json", "a motion", "order of the files"},
        {"pose-trace stick-figure.svg", "a drawing is not a rig", "rig-build"},
        {"pose-trace puppet.json walk.bvh", "a BVH clip", "motion-retarget"},
        {"pose-trace puppet.json line.wav", "a WAVE recording", "lipsync"},
        {"pose-trace puppet.json words.srt", "a subtitle file", "lipsync"},
        {"render-skin puppet.json -f png", "a rig", "pose-trace"},
        {"render-skin scene.json -f png", "a scene", "pose-trace"},
        {"motion-metrics figure.png", "a PNG picture", "rig-build"},
        {"weights-solve trace.json", "a trace", "render-skin"},
        {"weights-lint gimp.psd", "a painting is not a rig", "rig-build"},
        {"walk-bake art.ora", "a painting is not a rig", "rig-build"},
        {"motion-retarget puppet.json walk.bvh", "is a clip", "name the clip first"},
        {"lipsync figure.png", "a PNG picture", "rig-build"},
        {"echo %PDF-1.5 | rig-build", "a PDF or Illustrator file", "SVG"},
        {"printf '<!DOCTYPE html>' | rig-build", "a web page", "download"},
        {"printf 'Kaydara FBX Binary  \\0' | motion-metrics", "an FBX file", "BVH"},
        {"printf '{\\\\rtf1 Oh}' | lipsync line.wav -d -", "an RTF document", "plain text"},
        {"echo version https://git-lfs.github.com/spec/v1 | rig-build", "a Git LFS", "lfs pull"},
        {"gzip < walk.bvh | motion-metrics", "a gzip archive", "gunzip"},
        {"iconv -t utf-32 puppet.json | weights-lint", "text in UTF-32", "UTF-8"},
    };
    make_job_inputs();
    for (int i = 0; i < SN_COUNT(MISTAKES); i++) {
        const char *message = assert_exit(1, "cd in; %s", MISTAKES[i].line).err;
        assert_contains(message, MISTAKES[i].kind);
        assert_contains(message, MISTAKES[i].remedy);
    }
}

static void a_motion_that_moves_nothing_draws_a_warning(void **state)
{
    write_text("words.tsv", "0.1\t0.9\tmy puppy\n");
    assert_exit(0, "lipsync words.tsv -o talk.json");
    assert_contains(assert_exit(0, "pose-trace \"$FIXTURES/stick.rig.json\" talk.json").err,
                    "talk.json: this moves nothing");
    assert_string_equal(assert_exit(0, "pose-trace stock:face talk.json").err, "");
}

static void what_cannot_be_drawn_is_forgiven_in_a_background(void **state)
{
    const char *build = "sed 's|</svg>|<g id=\"%s\"><text>Hi</text></g>&|'"
                        " \"$FIXTURES/odd-figures/stick-figure.svg\" | rig-build";
    assert_contains(assert_exit(0, build, "background").err, "warning");
    assert_contains(assert_exit(1, build, "hat").err, "text");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_file_of_the_wrong_kind_is_named_as_what_it_is),
        TEST(a_motion_that_moves_nothing_draws_a_warning),
        TEST(what_cannot_be_drawn_is_forgiven_in_a_background),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

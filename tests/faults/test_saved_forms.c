/* Every text format, saved in the ways that editors and systems do, reads like the clean file. */
#include <stdlib.h>
#include <string.h>

#include "support/jobs.h"

typedef struct reader {
    const char *file;
    const char *line;     /* reads "$F" */
    const char *recasing; /* a sed script that changes the case of the format's own words */
} reader;

#define KEYS(names) "s/\"(" names ")\" *:/\\U&/g"
#define IN_GERMAN "LC_ALL=de_DE.UTF-8 LD_PRELOAD=$MODULES/libhost_locale.so"
#define TAKE "take-solve --fps 15 "

static const reader READERS[] = {
    {"everything.rig.json", "rig-build \"$F\"", KEYS("schema|bones|parts|name|parent|length")},
    {"sampler.motion.json", "pose-trace sampler.json \"$F\" --frames 2:3", KEYS("tracks|keys|t|v")},
    {"scene.json", "pose-trace \"$F\"", KEYS("layers|duration|rig")},
    {"trace.json", "motion-metrics \"$F\"", KEYS("schema|clip|frames|rigs|bones")},
    {"idle.json", "rig-act puppet.json \"$F\"", KEYS("duration|channels|bone|amplitude")},
    {"script.txt", "rig-act puppet.json \"$F\"", "s/.*/\\U&/"},
    {"css.svg", "rig-build --static --skip-unsupported \"$F\"",
     "s/(fill|stroke|opacity):|rgb\\(|blue/\\U&/g"},
    {"map.json", "rig-build stick-figure.svg --map \"$F\"", KEYS("view|joints") ";s/side/Side/"},
    {"joints.json", "rig-build figure.png --joints \"$F\"", KEYS("joints|size|neck")},
    {"char_cfg.yaml", "rig-build figure.png --joints \"$F\"", "s/skeleton|loc|name|neck/\\u&/g"},
    {"walk.bvh", "motion-metrics \"$F\"", "s/HIERARCHY|JOINT|OFFSET|MOTION|rotation/\\L\\u&/g"},
    {"contacts.csv", "motion-metrics walk.bvh --contacts \"$F\"", "s/.*/\\U&/"},
    {"front.json", TAKE "\"$F\" side.json", KEYS("people|pose_keypoints_2d")},
    {"cameras.toml", TAKE "front.json side.json --cameras \"$F\"", "s/^[a-z]+ =/\\u&/"},
    {"line.txt", "lipsync line.wav -d \"$F\" -f tsv", "s/.*/\\U&/"},
    {"subtitles.srt", "lipsync \"$F\" -f tsv", "s/<[^>]*>/\\U&/g"},
    {"captions.vtt", "lipsync \"$F\" -f tsv", "s/WEBVTT|NOTE/\\L&/"},
    {"long.TextGrid", "lipsync \"$F\" -f tsv", "s/xmin|xmax|words|phones|intervals/\\U&/"},
    {"whisper.json", "lipsync \"$F\" -f tsv", KEYS("segments|words|word|start|end")},
    {"words.csv", "lipsync \"$F\" -f tsv", "s/.*/\\U&/"},
    {"cues.tsv", "lipsync \"$F\" -f tsv", "s/.*/\\L&/"},
    {"cues.dat", "lipsync \"$F\" -f tsv", "s/.*/\\U&/"},
    {"cues.xml", "lipsync \"$F\" -f tsv", "s/>[A-X]</\\L&/"},
};

/* Filters, from the clean text to the saved one. */
static const char *const FORMS[] = {
    "printf '\\xef\\xbb\\xbf'; cat",
    "sed 's/$/\\r/'",
    "tr '\\n' '\\r'",
    "printf '\\xff\\xfe'; sed 's/$/\\r/' | iconv -f utf-8 -t utf-16le",
    "printf '\\xfe\\xff'; iconv -f utf-8 -t utf-16be",
    "iconv -f utf-8 -t utf-16le",
    "cat; printf '\\n \\n\\n'",
    "sed -E \"$RECASING\"",
};

static void make_inputs(void)
{
    make_job_inputs();
    assert_exit(0,
                "cp \"$PROJECT\"/tests/fuzz/seeds/{transcript/*,motion/idle.json,svg/css.svg} in;"
                " cd in; rig-build figure.png --starter-joints -o joints.json;"
                " { echo frame,left,right; for i in {0..29}; do"
                " echo $i,0.$((i %% 16 < 8 ? 9 : 1)),0.$((i %% 16 < 8 ? 1 : 9)); done; }"
                " > contacts.csv");
    write_text("in/script.txt", "# time, command\n0 nod amount=0.5\nthen wave count=1 side=left\n");
    write_json("in/map.json", "{'schema':'sinew.map/1',\n'view':'side','joints':{}}\n");
    write_text("in/char_cfg.yaml", "skeleton:\n- loc:\n  - 100\n  - 98.5\n  name: neck\n"
                                   "- {loc: [134, 132.5], name: left_elbow}\n");
    write_text("in/cameras.toml",
               "[a]\nsize = [768, 768]\nmatrix = [[9e3, 0, 384], [0, 9e3, 384], [0, 0, 1]]\n"
               "rotation = [[0, 1, 0], [0, 0, -1], [-1, 0, 0]]\ntranslation = [0, 1.1, 36]\n"
               "[b]\nsize = [768, 768]\nmatrix = [[9e3, 0, 384], [0, 9e3, 384], [0, 0, 1]]\n"
               "rotation = [1.5708, 0, 0]\ntranslation = [0, 1.1, 36]\n");
}

/* The exit code and the output, less the names and hashes of its sources; or else the error. */
static const char *result_of(const char *setting, const reader *format, const char *file)
{
    const shell_result result =
        shell("cd in; F='%s'; %s %s > ../result; echo $?; cd ..; if grep -qm1 '^{' result; then"
              " jq -c 'del(.. | .sources?)' result; else cat result; fi",
              file, setting, format->line);
    return result.out[0] == '1' ? result.err : result.out;
}

/* Returns the copy's name, which has spaces, other scripts and an extension in capitals. */
static const char *save_as(const reader *format, const char *form)
{
    return assert_exit(0,
                       "RECASING='%s'; E=%s; F=\"Zoë #1 の絵 (100%%)${E^^}\";"
                       " { %s; } < in/%s > \"in/$F\"; echo -n \"$F\"",
                       format->recasing, strrchr(format->file, '.'), form, format->file)
        .out;
}

static int count_misreadings(const reader *format)
{
    const char *clean = result_of("", format, format->file);
    if (!strchr("02", clean[0])) {
        fail_msg("%s", clean);
    }
    assert_exit(1, "sed -E '%s' in/%s | cmp -s - in/%s", format->recasing, format->file,
                format->file);
    int misreadings = 0;
    for (int i = 0; i < SN_COUNT(FORMS); i++) {
        const char *found = result_of(IN_GERMAN, format, save_as(format, FORMS[i]));
        if (strcmp(found, clean) != 0) {
            print_error("%s through `%s`: %.200s\n", format->file, FORMS[i], found);
            misreadings++;
        }
    }
    return misreadings;
}

static void install_german_locale(void)
{
    setenv("LOCPATH", assert_exit(0, "localedef -i de_DE -f UTF-8 ./de_DE.UTF-8; echo -n $PWD").out,
           1);
    setenv("LSAN_OPTIONS", "detect_leaks=0", 1); /* glibc leaks its copy of LOCPATH */
    assert_string_equal(assert_exit(0, "LC_ALL=de_DE.UTF-8 locale decimal_point").out, ",\n");
}

static void encodings_line_ends_case_names_and_locale_change_nothing(void **state)
{
    make_inputs();
    install_german_locale();
    int misreadings = 0;
    for (int i = 0; i < SN_COUNT(READERS); i++) {
        misreadings += count_misreadings(&READERS[i]);
    }
    assert_int_equal(misreadings, 0);
}

static const char *files_of(const char *setting, const job *work)
{
    return assert_exit(0,
                       "rm -rf out; mkdir out; cd out; %s %s -o %s --junit junit.xml 2> messages;"
                       " find . -type f -exec cksum {} + | sort -k 3",
                       setting, work->line, work->out)
        .out;
}

static void what_is_written_does_not_follow_the_locale(void **state)
{
    make_job_inputs();
    install_german_locale();
    for (const job *work = JOBS; work < JOBS + JOB_COUNT; work++) {
        assert_string_equal(files_of(IN_GERMAN, work), files_of("", work));
    }
}

static void decimal_commas_are_read_in_tables_and_clips_and_refused_elsewhere(void **state)
{
    make_inputs();
    const reader contacts = {"", "motion-metrics walk.bvh --contacts \"$F\""};
    const reader words = {"", "lipsync \"$F\" -f tsv"};
    assert_exit(0,
                "cd in; tr ',.' ';,' < contacts.csv > a.csv; tr ',.' '\\t,' < words.csv > b.csv");
    assert_string_equal(result_of("", &contacts, "a.csv"),
                        result_of("", &contacts, "contacts.csv"));
    assert_string_equal(result_of("", &words, "b.csv"), result_of("", &words, "words.csv"));

    const reader clip = {"", "motion-metrics \"$F\""};
    assert_exit(0, "tr . , < in/walk.bvh > in/c.bvh");
    assert_string_equal(result_of("", &clip, "c.bvh"), result_of("", &clip, "walk.bvh"));

    const char *const refused[] = {
        "pose-trace sampler.json --duration 1,5",
        "pose-trace puppet.json --set headTilt=0,5",
        "echo 0,5 nod | rig-act puppet.json -",
        "echo 0 nod amount=0,5 | rig-act puppet.json -",
    };
    for (int i = 0; i < SN_COUNT(refused); i++) {
        assert_contains(assert_exit(1, "cd in; %s", refused[i]).err, "point");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(encodings_line_ends_case_names_and_locale_change_nothing),
        TEST(what_is_written_does_not_follow_the_locale),
        TEST(decimal_commas_are_read_in_tables_and_clips_and_refused_elsewhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

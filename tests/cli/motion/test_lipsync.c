/* The lipsync command, on a synthetic voice. */
#include "support/support.h"

#include <string.h>

#define LINE "My puppy made a big mess."

static void make_voice(const char *file, const char *words)
{
    assert_exit(0, "espeak-ng -v en-us -s 140 -w %s \"%s\"", file, words);
}

static void a_voice_and_its_text_make_a_motion_for_any_rig(void **state)
{
    make_voice("line.wav", LINE);
    write_text("line.txt", LINE);
    const shell_result result =
        assert_exit(0, "lipsync line.wav -d line.txt -o talk.json --report r.json --depfile talk.d "
                       "--nods 1 --brows 1");
    assert_string_equal(result.err, "");
    assert_int_equal(shell_number("jq '.closures | length' talk.json"), 6);
    assert_exit(0, "jq -e '[.measured.words[].word] | join(\" \") + \".\" == \"" LINE "\"' r.json");
    assert_contains(read_text("talk.d"), "line.txt");
    assert_exit(0, "pose-trace stock:face talk.json | motion-metrics");

    /* A rig with one viseme, seen at a rate at which every syllable is a jump. */
    write_json("rig.json", "{'schema':'sinew.rig/1','controls':{'aa':{}},'bones':[{'name':'jaw',"
                           "'length':40}],'drivers':[{'bone':'jaw','property':'rotate','by':'aa',"
                           "'keys':[{'at':0,'v':0},{'at':1,'v':40}]}],'parts':[{'name':'jaw',"
                           "'bones':['jaw'],'items':[{'type':'path','vertices':[{'point':[0,0]},"
                           "{'point':[40,0]}]},{'type':'stroke','color':'red','width':4}]}]}");
    assert_exit(0, "lipsync line.wav -d line.txt --fps 12 -o slow.json; rig-build rig.json | "
                   "pose-trace - slow.json | motion-metrics");
}

static void a_right_text_stands_against_a_voice_that_the_model_cannot_recognise(void **state)
{
    write_text("line.txt", "Hello! Maybe we can make a movie.");
    assert_exit(0, "espeak-ng -s 150 -f line.txt -w line.wav");
    assert_string_equal(assert_exit(0, "lipsync line.wav -d line.txt -o talk.json").err, "");
    assert_int_equal(shell_number("jq '.closures | length' talk.json"), 4);

    write_text("other.txt", "The cat sat on a very green table all day.");
    assert_contains(assert_exit(0, "lipsync line.wav -d other.txt").err, "disagree");
}

static void any_audio_from_a_file_or_a_pipe_gives_the_same_closures(void **state)
{
    make_voice("line.wav", LINE);
    write_text("line.txt", LINE);
    const char *command = "lipsync - -d line.txt --trust-text | jq '.closures[-1][1]'";
    const double release = shell_number("cat line.wav | %s", command);
    assert_exit(0, "ffmpeg -v error -f lavfi -i color=s=16x16:d=3 -itsoffset 0.5 -i line.wav "
                   "-af 'pan=stereo|c0=0.05*c0|c1=-0.05*c0' -ar 44100 late.mkv");
    assert_near(shell_number("cat late.mkv | %s", command), release + 0.5, 0.04);
}

static void a_wave_file_sounds_as_ffmpeg_would_decode_it(void **state)
{
    make_voice("line.wav", LINE);
    write_text("line.txt", LINE);
    const char *forms[] = {"pcm_s16le", "pcm_s24le -ac 2 -ar 48000", "pcm_f32le -ar 16000"};
    for (int i = 0; i < SN_COUNT(forms); i++) {
        assert_exit(
            0,
            "ffmpeg -v error -y -i line.wav -c:a %s a.wav -c:a %s -rf64 always b.wav && "
            "for name in a b; do lipsync $name.wav -d line.txt --trust-text | "
            "jq 'del(.sources)' > $name.json; done; grep -q closures a.json && cmp a.json b.json",
            forms[i], forms[i]);
    }
}

static void windows_subtitles_are_read_and_other_code_pages_refused(void **state)
{
    write_text("west.srt", "1\n00:00:00,500 --> 00:00:01,500\nCaf\xE9 \x93mum\x92s\x94\n");
    assert_exit(0, "iconv -f cp1252 -t utf-8 west.srt | lipsync -o clean.txt");
    assert_contains(assert_exit(0, "lipsync west.srt -f tsv | cmp - clean.txt").err,
                    "Windows-1252");
    write_text("east.srt", "1\n00:00:00,500 --> 00:00:01,500\n\xCF\xF0\xE8\xE2\xE5\xF2\n");
    assert_contains(assert_exit(1, "lipsync east.srt").err, "east.srt:3: byte 0xCF is not UTF-8");
}

static void rhubarbs_flags_work(void **state)
{
    write_text("w.srt", "1\n00:00:00,500 --> 00:00:01,500\nFive moons.\n");
    const char *tsv = assert_exit(0, "lipsync --exportFormat tsv w.srt").out;
    assert_true(sn_starts_with_word(tsv, "0.00\tX\n0.45\tG\n"));
    assert_contains(tsv, "\n1.50\tX\n");
    assert_exit(0,
                "lipsync -q --output cues.tsv w.srt && lipsync cues.tsv -f tsv | cmp - cues.tsv");
    assert_null(strpbrk(assert_exit(0, "lipsync -f tsv --extendedShapes '' w.srt").out, "GHX"));
    assert_exit(0, "lipsync -f json w.srt | jq -e '.metadata.duration == 1.5 and "
                   ".mouthCues[1].value == \"G\" and (.metadata.soundFile | startswith(\"/\"))'");
    assert_exit(0, "lipsync -f xml w.srt | xmllint --xpath '//mouthCue[2]' - | grep -c '>G<'");
    assert_contains(
        assert_exit(0, "lipsync -f dat --datFrameRate 50 --datUsePrestonBlair w.srt").out,
        "\n76 rest\n");
    assert_exit(0,
                "lipsync w.srt --machineReadable --logFile log --logLevel Info 2>&1 >/dev/null | "
                "jq -es 'map(.type) == [\"start\", \"success\"]' && grep -q Info log");
    assert_exit(0, "{ lipsync no.wav --machineReadable 2>&1 || true; } | "
                   "jq -es 'last.reason | contains(\"no.wav\")'");
    assert_exit(2, "lipsync w.srt --mouth-shapes aa=1,oh=2");
    assert_contains(assert_exit(1, "lipsync w.srt --mouth-shapes grin=1").err, "\"grin=1\"");
}

static void speech_beyond_the_text_is_recognised_and_reported(void **state)
{
    make_voice("line.wav", "I think that this is a good idea. Maybe we will be happy.");
    write_text("line.txt", "I think that this is a good idea.");
    const shell_result result = assert_exit(0, "lipsync line.wav -d line.txt -o talk.json");
    assert_contains(result.err, "text and audio disagree");
    assert_true(shell_number("jq '.closures[-1][1]' talk.json") > 3);
    assert_string_equal(
        assert_exit(0, "lipsync line.wav -r phonetic -f tsv | grep -c '[B-F]' | awk '$1 < 8'").out,
        "");
}

static void pieces_find_their_words_whatever_the_threads(void **state)
{
    make_voice("a.wav", LINE);
    make_voice("b.wav", "Seven lazy cats sat there.");
    write_text("both.txt", LINE "\nSeven lazy cats sat there.\n");
    assert_exit(0, "ffmpeg -v error -i a.wav -i b.wav -filter_complex "
                   "'[0]apad=whole_dur=30[a];[a][1]concat=v=0:a=1' both.wav");
    assert_exit(0, "lipsync both.wav -d both.txt --threads 1 -o 1.json --report r.json && "
                   "lipsync both.wav -d both.txt --threads 3 | cmp - 1.json");
    assert_int_equal(shell_number("jq '.measured.words | length' r.json"), 11);
    assert_near(shell_number("jq '.measured.words[6].start' r.json"), 30, 0.15);

    write_text("both.vtt", "WEBVTT\n\n0:00.0 --> 0:03.0\n<v A>" LINE
                           "\n\n0:30.0 --> 0:33.0\n<v B>Seven lazy cats sat there.\n");
    assert_exit(
        0, "lipsync both.wav -d both.vtt --speaker B --report r.json | jq -e '.closures | not'");
    assert_int_equal(shell_number("jq '.measured.words | length' r.json"), 5);
}

static void other_languages_use_espeak_or_their_spelling(void **state)
{
    write_text("w.tsv", "0.5\t1.0\tcoup\n");
    assert_exit(0, "lipsync w.tsv --language fr | jq -e '.closures | not'");
    assert_exit(0, "lipsync w.tsv --language french | jq -e '.closures | not'");
    assert_contains(assert_exit(0, "lipsync w.tsv --language zz").err, "the language \"zz\"");
    assert_exit(0, "lipsync w.tsv --language fr --no-espeak | jq -e '.closures | length == 1'");
}

static void silence_keeps_the_mouth_closed(void **state)
{
    write_text("line.txt", LINE);
    assert_exit(0, "ffmpeg -v error -f lavfi -i anoisesrc=a=0.01:d=2 hiss.wav -f lavfi -i "
                   "anullsrc=d=2 -map 1 none.wav");
    const char *inputs[] = {"hiss.wav", "none.wav", "none.wav -d line.txt"};
    for (int i = 0; i < SN_COUNT(inputs); i++) {
        const shell_result result = assert_exit(0, "lipsync %s -f tsv", inputs[i]);
        assert_string_equal(result.out, "0.00\tX\n2.00\tX\n");
        assert_contains(result.err, "no speech was found");
    }
}

static void faults_are_named_and_nothing_is_written(void **state)
{
    make_voice("line.wav", LINE);
    write_text("line.txt", LINE);
    write_text("gap.tsv", "n/a\t0.5\tone\n0.5\t1.0\ttwo\n");
    write_text("back.srt", "1\n00:00:02,000 --> 00:00:01,000\nHi\n");
    assert_exit(0, "ffmpeg -v error -f lavfi -i color=s=16x16:d=0.2 mute.mp4");
    const char *cases[][2] = {
        {"mute.mp4", "mute.mp4: this file has no audio"},
        {"line.wav --model nowhere", "install pocketsphinx-en-us"},
        {"line.wav -r phonetic --model nowhere", "install pocketsphinx-en-us"},
        {"back.srt", "back.srt:2: the times run backwards"},
        {"gap.tsv", "gap.tsv:1: this line is unlike the others"},
        {"line.txt", "text without times"},
        {"line.wav -d line.txt --start 9", "choose an earlier start"},
        {"line.wav --speaker A", "--speaker needs a transcript"},
    };
    for (int i = 0; i < SN_COUNT(cases); i++) {
        assert_contains(assert_exit(1, "lipsync %s -o out.json", cases[i][0]).err, cases[i][1]);
        assert_exit(1, "test -e out.json");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_voice_and_its_text_make_a_motion_for_any_rig),
        TEST(a_right_text_stands_against_a_voice_that_the_model_cannot_recognise),
        TEST(any_audio_from_a_file_or_a_pipe_gives_the_same_closures),
        TEST(a_wave_file_sounds_as_ffmpeg_would_decode_it),
        TEST(windows_subtitles_are_read_and_other_code_pages_refused),
        TEST(rhubarbs_flags_work),
        TEST(speech_beyond_the_text_is_recognised_and_reported),
        TEST(pieces_find_their_words_whatever_the_threads),
        TEST(other_languages_use_espeak_or_their_spelling),
        TEST(silence_keeps_the_mouth_closed),
        TEST(faults_are_named_and_nothing_is_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

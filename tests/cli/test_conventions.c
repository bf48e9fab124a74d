/* What every command promises: help, errors, untouched outputs, and documents that travel. */
#include "support/support.h"

#define EVERYTHING "\"$FIXTURES/everything.rig.json\""
#define FOX "\"$PROJECT/examples/fox\""

static void make_fox_trace(void)
{
    assert_exit(0, "cp -r " FOX " fox && rig-build fox/rig.json | weights-solve > rig.json && "
                   "pose-trace rig.json fox/dance.json --frames 0:5 -o trace.json");
}

static void every_command_has_help_a_version_and_usage_errors(void **state)
{
    assert_exit(0, "for main in \"$PROJECT\"/tools/*.c; do name=$(basename \"$main\" .c);"
                   " $name --help | grep -A1 Example: | grep $name || exit 3;"
                   " $name --version | grep Sinew || exit 4;"
                   " $name --thread 2 2>said; [ $? = 1 ] && grep \"^$name: .*did you mean "
                   ".--threads\" said || exit 5;"
                   " done");
    assert_contains(assert_exit(1, "rig-build --threads 0").err,
                    "--threads takes a whole number from 1");
    assert_contains(assert_exit(1, "pose-trace a -o b.GIF").err, "this command writes JSON");
    assert_contains(assert_exit(1, "rig-build a b").err, "one input too many");
    assert_contains(assert_exit(1, "rig-build a --depfile d").err, "--depfile needs --out");
}

static void an_error_leaves_every_output_alone(void **state)
{
    const char *const damages[][2] = {
        {"rm fox/tail.png", ".image: the picture fox/tail.png is missing"},
        {"truncate -s 900 fox/tail.png",
         ".image: fox/tail.png: the PNG is damaged (it is cut off)"},
        {"truncate -s 900 fox/rig.json", "the JSON is cut off"},
        {"printf '\\177' | dd of=fox/tail.png bs=1 seek=17 conv=notrunc", "outside the limits"},
    };
    for (int i = 0; i < SN_COUNT(damages); i++) {
        assert_exit(0, "rm -rf fox out; mkdir out; cp -r " FOX " fox; echo old > out/rig.json; %s",
                    damages[i][0]);
        const shell_result result = assert_exit(
            1, "rig-build fox/rig.json -o out/rig.json --report out/report.json --depfile out/d");
        assert_contains(result.err, "rig-build: fox/rig.json:");
        assert_contains(result.err, damages[i][1]);
        assert_string_equal(shell("ls -A out; cat out/rig.json").out, "rig.json\nold\n");
    }
    assert_exit(1, "rig-build " EVERYTHING " -o out/rig.json --report missing/report.json");
    assert_string_equal(shell("ls -A out; cat out/rig.json").out, "rig.json\nold\n");
}

static void a_stopped_command_leaves_no_file(void **state)
{
    assert_exit(0, "mkdir out; mkfifo pipe; pose-trace " EVERYTHING
                   " -o out/trace.json --report pipe &"
                   " for try in $(seq 200); do [ -n \"$(ls -A out)\" ] && break; sleep 0.05; done;"
                   " kill -TERM $!; wait $!; [ $? = 143 ] && [ -z \"$(ls -A out)\" ]");
}

static void built_rigs_survive_a_round_trip_and_jq(void **state)
{
    make_fox_trace();
    assert_exit(
        0, "rm -r fox; rig-build rig.json | cmp - rig.json && jq -S . rig.json | weights-lint");
    assert_exit(0, "rig-build " EVERYTHING " > all.json && rig-build all.json | cmp - all.json");
    assert_exit(0, "pose-trace all.json | cmp - <(pose-trace " EVERYTHING ")");
    assert_string_equal(shell("pose-trace all.json | jq -r '.sources[0].licence'").out, "MIT\n");
}

static void traces_are_read_however_they_were_saved(void **state)
{
    const char *const filters[] = {"jq .", "jq -c -S .", "sed 's/$/\\r/;1s/^/\\xef\\xbb\\xbf/'",
                                   "iconv -t UTF-16"};
    make_fox_trace();
    const char *expected = shell("motion-metrics trace.json").out;
    assert_contains(expected, "\"samples\": 6");
    for (int i = 0; i < SN_COUNT(filters); i++) {
        assert_string_equal(shell("%s < trace.json | motion-metrics", filters[i]).out, expected);
    }
    assert_near(shell_number("tail -n 8 trace.json | grep -c '^ *{\"index\"'"), 6, 0);
}

static void damaged_traces_are_refused(void **state)
{
    const char *const cases[][2] = {
        {"head -c -3", "cut off"},
        {"head -c 5000", "cut off"},
        {"head -c 0", "empty"},
        {"sed '$a{}'", "expected the end of the file"},
        {"jq 'del(.frames[2])'", "frames[2].index: expected frame 2"},
        {"jq 'del(.frames[5])'", "promises 6 frames and there are fewer"},
        {"jq '.frames[1].t = 0'", "frames[1].t: 0 s does not come after"},
        {"jq '.frames[1].rigs[0].parts.tail = \"AAAA\"'",
         "frames[1].rigs[0].parts.tail: 3 bytes are not"},
        {"jq '.rigs[0].rig'", "this is \"sinew.rig/1\""},
    };
    make_fox_trace();
    for (int i = 0; i < SN_COUNT(cases); i++) {
        assert_contains(
            assert_exit(1, "%s < trace.json > bad.json; motion-metrics bad.json", cases[i][0]).err,
            cases[i][1]);
    }
}

static void an_ogs_trace_notices_a_changed_picture(void **state)
{
    make_fox_trace();
    assert_exit(
        0, "mkdir out; pose-trace rig.json fox/dance.json --frames 0:5 -f ogs -o out/ogs.json");
    assert_string_equal(shell("jq -r .meshes.tail.image out/ogs.json").out, "../fox/tail.png\n");
    assert_exit(0, "jq 'del(.meshes[].imageData, .skeleton, .constraints, .drawOrder)' "
                   "out/ogs.json > out/bare.json && motion-metrics out/bare.json");
    assert_contains(assert_exit(1, "cp fox/head.png fox/tail.png; motion-metrics out/ogs.json").err,
                    "meshes.tail.image: the picture");
    assert_exit(0, "rm -r fox; motion-metrics out/ogs.json");
}

static void an_ogs_trace_says_that_it_leaves_drawings_out(void **state)
{
    const shell_result result = assert_exit(
        0, "pose-trace " EVERYTHING " -f ogs | jq -c '[.meshes, (.frames[0].bones | length)]'");
    assert_string_equal(result.out, "[{},4]\n");
    assert_contains(result.err, "part \"mouth\" is left out");
}

static void names_stay_text_in_xml_and_make(void **state)
{
    assert_exit(
        2,
        "jq '.ik[0].target.fixed = [500, 0] | .ik[0].name = \"a\\u0001<b>\"' " EVERYTHING
        " > 'my $rig #1: 50%%.json'; pose-trace my*.json -o 'a b.json' --junit j.xml --depfile d");
    assert_contains(assert_exit(0, "xmllint --xpath 'string(//failure/@message)' j.xml").out,
                    "<b>");
    write_text("Makefile", "a\\ b.json:\n\t@echo rebuilt\ninclude d\n");
    assert_string_equal(assert_exit(0, "touch -d yesterday my*.json; make -s").out, "");
    assert_string_equal(
        assert_exit(0, "touch -d '1 hour ago' a*.json; touch my*.json; make -s").out, "rebuilt\n");
    assert_string_equal(assert_exit(0, "rm my*.json; make -s").out, "rebuilt\n");
}

static void documents_match_their_published_schemas(void **state)
{
    make_fox_trace();
    assert_exit(0,
                "pose-trace " EVERYTHING
                " -o all.trace.json --report report.json && rig-build " EVERYTHING " -o all.json");
    assert_exit(0, "cd \"$PROJECT/data/schemas\"; here=$OLDPWD;"
                   " check() { schema=$1; shift; /usr/bin/python3 -m jsonschema --base-uri "
                   "\"file://$PWD/\" \"${@/#/-i}\" $schema.schema.json; };"
                   " check rig \"$PROJECT\"/examples/*/rig.json \"$FIXTURES\"/*.rig.json"
                   " \"$here/rig.json\" \"$here/all.json\" &&"
                   " check motion \"$here/fox/dance.json\" && check report \"$here/report.json\" &&"
                   " check trace \"$here/trace.json\" \"$here/all.trace.json\" && ! check rig "
                   "\"$here/trace.json\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_command_has_help_a_version_and_usage_errors),
        TEST(an_error_leaves_every_output_alone),
        TEST(a_stopped_command_leaves_no_file),
        TEST(built_rigs_survive_a_round_trip_and_jq),
        TEST(traces_are_read_however_they_were_saved),
        TEST(damaged_traces_are_refused),
        TEST(an_ogs_trace_notices_a_changed_picture),
        TEST(an_ogs_trace_says_that_it_leaves_drawings_out),
        TEST(names_stay_text_in_xml_and_make),
        TEST(documents_match_their_published_schemas),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

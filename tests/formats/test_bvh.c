#include <stdlib.h>
#include <string.h>

#include "support/walker.h"

#define SKELETON                                                                                   \
    "HIERARCHY\nROOT Bip01 Pelvis\n{\nOFFSET 0 9 0\n"                                              \
    "CHANNELS 4 Yposition Zrotation Xposition Zposition\n"                                         \
    "JOINT rig:Tail End\n{\nOFFSET 2 0 0\nCHANNELS 1 Xposition\n"                                  \
    "End Site\n{\nOFFSET 1 0 0\n}\n}\n}\n"
#define MOTION(frames) SKELETON "MOTION\nFrames: " #frames "\nFrame Time: .04\n"
#define ROW "1 90 2 3 5\n"

static sn_capture *read_clip(const char *text)
{
    write_text("clip.bvh", text);
    return sn_bvh_read(cx, "clip.bvh");
}

static sn_vec3 tip_of(const sn_capture *clip)
{
    sn_vec3 points[3];
    sn_quat rotations[3];
    sn_capture_pose(clip, (sn_capture_space){1, SN_UP_Z}, 0, points, rotations);
    return points[2];
}

static void position_channels_replace_offsets_unless_they_add(void **state)
{
    sn_capture *clip = read_clip(MOTION(1) ROW);
    assert_string_equal(clip->joints[0].name, "Bip01 Pelvis");
    assert_string_equal(clip->joints[1].name, "rig:Tail End");
    assert_near(sn_distance3(tip_of(clip), (sn_vec3){2, 7, 3}), 0, 1e-9);
    clip->adds_offsets = true;
    assert_near(sn_distance3(tip_of(clip), (sn_vec3){2, 18, 3}), 0, 1e-9);
}

static void files_read_alike_however_they_were_saved(void **state)
{
    static const char *const EDITS[] = {
        "sed 's/$/\\r/'",
        "tr '\\n' '\\r'",
        "sed '1s/^/\\xEF\\xBB\\xBF/'",
        "iconv -t UTF-16",
        "tr a-z A-Z",
        "tr A-Z a-z",
        "sed G | tr ' ' '\\t'",
        "head -c -1",
        "sed -z 's/\\n{/ {/g'",
        "sed '1i # exported'",
        "sed 's/^1 90 2 3/+1.0 9e1 2,0 3./'",
        "sed 's/^1 90 /&\\n/'",
        "sed 's/Frames: /Frames:/; s/Time:/Time :/'",
        "cat - <(printf '\\x1a')",
    };
    write_text("clean.bvh", MOTION(2) ROW ROW);
    for (int i = 0; i < SN_COUNT(EDITS); i++) {
        assert_exit(0, "cat clean.bvh | %s > clip.bvh", EDITS[i]);
        const sn_capture *clip = sn_bvh_read(cx, "clip.bvh");
        assert_no_error();
        assert_int_equal(clip->frame_count, 2);
        assert_near(clip->frame_time, 0.04, 0);
        assert_near(sn_distance3(tip_of(clip), (sn_vec3){2, 7, 3}), 0, 1e-9);
    }
    assert_string_equal(warnings(), "");
}

static void numbers_are_correctly_rounded(void **state)
{
    for (int i = 0; i < 300; i++) {
        const sn_phrase number =
            sn_phrase_of(i % 7 ? "%.*f" : "%.*e", random_below(19), random_between(-999, 999));
        const sn_capture *clip = read_clip(sn_format(cx, MOTION(1) "%s 0 0 0 0\n", number.text));
        assert_true(clip->values[0] == strtod(number.text, NULL));
    }
}

static void a_count_that_is_slightly_off_draws_a_warning(void **state)
{
    assert_int_equal(read_clip(MOTION(1) ROW ROW ROW ROW)->frame_count, 4);
    assert_int_equal(read_clip(MOTION(3) ROW ROW)->frame_count, 2);
    assert_contains(warnings(), "promises 3 frames; using the 2 found");
}

static void scales_draw_a_warning(void **state)
{
    assert_non_null(read_clip(
        "ROOT a {\nCHANNELS 2 Xrotation Yscale }\nMOTION Frames: 1 Frame Time: 1\n0 2\n"));
    assert_contains(warnings(), "not applied");
}

static void faults_are_refused_with_their_line(void **state)
{
    static const char *const CASES[][2] = {
        {MOTION(9) ROW ROW, "clip.bvh:20: the file ends after 2 of its 9 frames"},
        {MOTION(2) ROW "1 90", "clip.bvh:20: the last frame has 2 of its 5 values"},
        {MOTION(3) ROW "1 90 2\n" ROW, "clip.bvh:20: a frame of 3 values, where the joints have 5"},
        {MOTION(2) "1 2 3 4\n1 2 3 4\n", "clip.bvh:19: a frame of 4 values"},
        {MOTION(1) "1 2 3 4 5 6\n", "clip.bvh:19: a frame of 6 values"},
        {MOTION(1) "1 -1.#IND 2 3 5\n", "clip.bvh:19: expected a number, not \"-1.#IND\""},
        {MOTION(1) "1 1e30 2 3 5\n", "past the limit"},
        {MOTION(3000000) ROW, "clip.bvh:17: 3000000 frames"},
        {SKELETON "MOTION\nFrames: 1\nFrame Time: 30\n" ROW, "clip.bvh:18: a Frame Time of 30"},
        {SKELETON, "the file ends where MOTION should be"},
        {"HIERARCHY\nROOT a\n{\nCHANNELS 2 Xrotation Wrotation", "clip.bvh:4: expected a channel"},
        {"HIERARCHY\nROOT a\n{\nCHANNELS 2 Xrotation Xrotation", "Xrotation is listed twice"},
        {"Kaydara FBX", "this is not a BVH file"},
    };
    for (int i = 0; i < SN_COUNT(CASES); i++) {
        assert_null(read_clip(CASES[i][0]));
        assert_error(CASES[i][1]);
    }
}

static void a_file_cut_anywhere_before_its_last_frames_is_refused(void **state)
{
    static const char WHOLE[] = MOTION(5) ROW ROW ROW;
    for (size_t length = 0; length < strlen(WHOLE); length++) {
        assert_null(read_clip(sn_copy_span(cx, WHOLE, length)));
        assert_error("clip.bvh:");
    }
}

static void a_written_clip_reads_back_exactly(void **state)
{
    walker how = walker_defaults();
    how.dialect = BIPED;
    how.mixed_channels = true;
    how.seconds = 0.2;
    walker_write("clip.bvh", how);
    const sn_capture *made = walker_clip(how);
    const sn_capture *read = sn_bvh_read(cx, "clip.bvh");
    assert_int_equal(read->joint_count, made->joint_count);
    for (int i = 0; i < made->joint_count; i++) {
        assert_string_equal(read->joints[i].name, made->joints[i].name);
        assert_int_equal(read->joints[i].parent, made->joints[i].parent);
        assert_near(sn_distance3(read->joints[i].offset, made->joints[i].offset), 0, 0);
        assert_memory_equal(read->joints[i].channels, made->joints[i].channels,
                            sizeof made->joints[i].channels);
    }
    for (int i = 0; i < made->frame_count * made->column_count; i++) {
        assert_true(read->values[i] == made->values[i]);
    }
}

static void readings_read_back_and_match_their_schema(void **state)
{
    const char *names[] = {"head", "left \"Foot\""};
    sn_vec3 points[] = {{1, 2, 3}, {NAN, 0, 0}, {4, 5, 6}, {7, 8, 9.5}};
    double contacts[] = {1, 0.25, 0, 0.75};
    sn_bend_limit limit = {"leftLowerLeg", 0, 150};
    FILE *stream = fopen("readings.json", "w");
    sn_readings_write(
        stream, &(sn_readings){NULL, 2, 2, names, points, {contacts, contacts + 2}, 1, &limit});
    fclose(stream);
    const sn_readings *read = sn_readings_read(cx, "readings.json");
    assert_no_error();
    assert_string_equal(read->names[1], names[1]);
    assert_true(isnan(read->points[1].x));
    assert_near(read->points[3].z, 9.5, 0);
    assert_near(read->contacts[SN_BODY_RIGHT][1], 0.75, 0);
    assert_near(read->limits[0].max, 150, 0);
    assert_exit(0, "/usr/bin/python3 -m jsonschema -i readings.json "
                   "\"$PROJECT/data/schemas/readings.schema.json\"");

    write_json("bad.json",
               "{'schema': 'sinew.readings/1', 'contacts': {'left': [1], 'right': [1, 0]}}");
    assert_null(sn_readings_read(cx, "bad.json"));
    assert_error("contacts.right: 2 frames");
}

static void contacts_are_read_from_tables(void **state)
{
    static const char *const TABLES[] = {
        "1 0\n0.25 0.5\n",
        "left,right\r\n\"1\",\"0\"\r\n\r\n0.25,0.5",
        "Right;Left\n0;1\n0,5;0,25\n",
        "left,right,frame\n1,0,0\n0.25,0.5,1\n",
        "Contacts of take 3\nframe\tR_contact\tL_contact\n0\t0\t1\n1\t0.5\t0.25\n",
    };
    for (int i = 0; i < SN_COUNT(TABLES); i++) {
        write_text("contacts.csv", TABLES[i]);
        const sn_readings *read = sn_readings_read(cx, "contacts.csv");
        assert_no_error();
        assert_int_equal(read->frame_count, 2);
        assert_near(read->contacts[SN_BODY_LEFT][1], 0.25, 0);
        assert_near(read->contacts[SN_BODY_RIGHT][1], 0.5, 0);
    }
    write_text("contacts.csv", "left,right\nNaN,0\n");
    assert_null(sn_readings_read(cx, "contacts.csv"));
    assert_error("contacts.csv:2: not two probabilities");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(position_channels_replace_offsets_unless_they_add),
        TEST(files_read_alike_however_they_were_saved),
        TEST(numbers_are_correctly_rounded),
        TEST(a_count_that_is_slightly_off_draws_a_warning),
        TEST(scales_draw_a_warning),
        TEST(faults_are_refused_with_their_line),
        TEST(a_file_cut_anywhere_before_its_last_frames_is_refused),
        TEST(a_written_clip_reads_back_exactly),
        TEST(readings_read_back_and_match_their_schema),
        TEST(contacts_are_read_from_tables),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Every kind of transcript, as people save them. */
#include "support/support.h"

#include <string.h>

#include "sinew/speech.h"

static const sn_transcript *parse(const char *text, const char *speaker)
{
    sn_transcript_options options = sn_transcript_defaults();
    options.speaker = speaker;
    return sn_transcript_parse(cx, (const uint8_t *)text, strlen(text), "t", &options);
}

/* As "text@start-end|...". */
static const char *listing(const sn_transcript *text)
{
    assert_no_error();
    const char *list = "";
    for (int i = 0; i < text->passage_count; i++) {
        const sn_passage *passage = &text->passages[i];
        list = sn_format(cx, "%s%s@%g-%g|", list, passage->text, passage->start, passage->end);
    }
    return list;
}

/* Also as Windows saves it: UTF-16 with a mark and CRLF. */
static void check_read(const char *text, const char *speaker, const char *expected)
{
    assert_string_equal(listing(parse(text, speaker)), expected);
    uint16_t *wide = SN_NEW(cx, uint16_t, 2 * strlen(text) + 1);
    size_t count = 0;
    wide[count++] = 0xFEFF;
    for (const char *at = text; *at; at++) {
        if (*at == '\n') {
            wide[count++] = '\r';
        }
        wide[count++] = (uint8_t)*at;
    }
    const sn_transcript_options options = {.speaker = speaker, .dat_rate = 24};
    assert_true(sn_transcript_is_likely((uint8_t *)wide, 2 * count));
    assert_string_equal(listing(sn_transcript_parse(cx, (uint8_t *)wide, 2 * count, "t", &options)),
                        expected);
}

static const char *json(const char *text)
{
    write_json("t.json", text);
    return read_text("t.json");
}

static void whisper_and_its_relatives(void **state)
{
    check_read(json("{'segments':[{'start':0,'end':2,'text':' Hi there.'}]}"), NULL,
               "Hi there.@0-2|");
    const char *whisperx =
        json("{'segments':[{'start':0,'end':3,'speaker':'A','words':[{'word':'pay','start':0,"
             "'end':1},{'word':'12'},{'word':'now','start':2,'end':3,'speaker':'B'}]}]}");
    check_read(whisperx, NULL, "pay@0-1|12@1-2|now@2-3|");
    assert_contains(warnings(), "2 speakers (A, B)");
    check_read(whisperx, "b", "now@2-3|");
    assert_null(parse(whisperx, "C"));
    assert_error("choose from A, B");
    check_read(json("{'transcription':[{'offsets':{'from':0,'to':900},'text':'x','tokens':["
                    "{'text':'[_BEG_]','offsets':{'from':0,'to':0}},"
                    "{'text':' Pel','offsets':{'from':100,'to':300}},"
                    "{'text':'ican','offsets':{'from':300,'to':600}},"
                    "{'text':'.','offsets':{'from':800,'to':900}}]}]}"),
               NULL, "Pelican.@0.1-0.6|");
    check_read(json("{'chunks':[{'text':'a','timestamp':[1,2]}]}"), NULL, "a@1-2|");
}

static void subtitles(void **state)
{
    check_read("1\n00:00:01,000 --> 00:00:02,500\n{\\an8}<i>Tom &amp; Ann</i>\n(laughs) 42\n\n\n"
               "2\n01:00:00,000 --> 01:00:01,000\n7\n",
               NULL, "Tom & Ann  42@1-2.5|7@3600-3601|");
    check_read("WEBVTT\n\nNOTE unsaid\n\nintro\n00:01.000 --> 00:02.000 line:0\n<v Ann>One\n"
               "<v Bo>Two\n\nNOTE\nunsaid\n\nnext\n00:03.000 --> 00:04.000\n<v Ann>Three\n",
               "Ann", "One@1-2|Three@3-4|");
    check_read("WEBVTT\n\n00:01.000 --> 00:02.000\n \nso<00:01.400><c> far</c>\n\n"
               "00:02.000 --> 00:02.010\nso far\n \n\n"
               "00:02.010 --> 00:03.000\nso far\nso<00:02.500><c> good</c>\n",
               NULL, "so@1-1.4|far@1.4-2.01|so@2.01-2.5|good@2.5-3|");
    check_read("1\n0:0:1,0 --> 0:0:2,0\n<u>Go</u> on\n\n2\n0:0:2,0 --> 0:0:3,0\nGo <u>on</u>\n",
               NULL, "Go@1-2|on@2-3|");
    check_read("1\n0:0:1,0 --> 0:0:2,0\nNo.\n\n2\n0:0:2,0 --> 0:0:3,0\nNo.\n", NULL,
               "No.@1-2|No.@2-3|");
}

static void textgrids_in_both_forms(void **state)
{
    const char *head = "File type = \"ooTextFile\"\nObject class = \"TextGrid\"\n\n";
    const char *longer =
        sn_format(cx,
                  "%sxmin = 0\nxmax = 2\ntiers? <exists>\nsize = 1\nitem []:\n item [1]:\n class = "
                  "\"IntervalTier\"\n name = \"words\"\n xmin = 0\n xmax = 2\n intervals: size = "
                  "2\n intervals "
                  "[1]:\n xmin = 0\n xmax = 1\n text = \"sil\"\n intervals [2]:\n xmin=1\n "
                  "xmax=2\n text = \" "
                  "me \"\n",
                  head);
    check_read(longer, NULL, "me@1-2|");
    const char *shorter = sn_format(
        cx,
        "%s0 2 <exists> 3\n\"TextTier\" \"marks\" 0 2 1 0.5 \"x\"\n\"IntervalTier\" \"Ann - "
        "words\" "
        "0 2 1 1 2 \"me\"\n\"IntervalTier\" \"Ann - phones\" 0 2 2 1 1.2 \"mʲ\" 1.2 2 \"iː\"\n",
        head);
    const sn_transcript *text = parse(shorter, "Ann");
    assert_string_equal(listing(text), "me@1-2|");
    assert_int_equal(text->sound_count, 2);
    assert_int_equal(text->sounds[0].phone, SN_PHONE_M);
    assert_int_equal(text->sounds[1].phone, SN_PHONE_IY);
    assert_null(parse(sn_copy_span(cx, longer, strlen(longer) - 12), NULL));
    assert_error("the file ends where a quoted text should be");
}

static void tables_and_plain_text(void **state)
{
    check_read("0.5\t1\tred fox\n\n1\t1.5\tran\n", NULL, "red fox@0.5-1|ran@1-1.5|");
    check_read("start,end,word\n0.5,1,\"fox\"\n", NULL, "fox@0.5-1|");
    check_read("0,5;1,5;fox\n", NULL, "fox@0.5-1.5|");
    check_read("start\tend\ttext\n500\t1500\tfox\n", NULL, "fox@0.5-1.5|");
    check_read("5E-01,1,fox\n1E+00,1.5,ran\n", NULL, "fox@0.5-1|ran@1-1.5|");
    check_read("Word,Score,End (s),Start (s)\n\"red, fox\",0.9,1,\"0,5\"\n,,,\nran,1,2,1\n", NULL,
               "red, fox@0.5-1|ran@1-2|");
    check_read("My take\nbegin;end;label;remark\n0,5;1;fox;checked\n", NULL, "fox@0.5-1|");
    assert_null(parse("n/a,1,fox\n1,1.5,ran\n", NULL));
    assert_error("t:1: this line is unlike the others");
    assert_false(parse("Start, end, words: so it goes.\nAnd so, on.\n", NULL)->timed);
    assert_false(parse("1 2 3 go\n", NULL)->timed);
    assert_false(parse("[music] 3.5 is a number\n", NULL)->timed);
    assert_false(sn_transcript_is_likely((const uint8_t *)"RIFF\x24\0\0\0WAVE", 12));
}

static void cues_come_back_as_they_were_written(void **state)
{
    sn_mouth_cue items[] = {{0, SN_MOUTH_X}, {0.25, SN_MOUTH_C}, {0.5, SN_MOUTH_E}};
    const sn_mouth_cues cues = {1, SN_COUNT(items), items};
    for (int format = SN_CUES_TSV; format <= SN_CUES_DAT; format++) {
        FILE *stream = fopen("cues", "w");
        sn_mouth_cues_write(stream, &cues,
                            &(sn_cue_style){format, "a<\"&.wav", SN_MOUTH_X, 24, true});
        fclose(stream);
        const sn_transcript *text = sn_transcript_read(cx, "cues", NULL);
        assert_no_error();
        assert_near(text->cues.duration, 1, 1e-9);
        for (int i = 0; i < cues.count; i++) {
            assert_near(text->cues.items[i].start, items[i].start, 1e-9);
            assert_int_equal(text->cues.items[i].mouth, items[i].mouth);
        }
    }
    assert_string_equal(read_text("cues"), "MohoSwitch1\n1 rest\n7 E\n13 O\n25 rest\n");
}

static void times_that_run_backwards_are_refused(void **state)
{
    const char *texts[][2] = {
        {"1\n00:00:02,000 --> 00:00:01,000\nHi\n", "t:2: the times run backwards"},
        {"1\n0:0:5,0 --> 0:0:6,0\nHi\n\n2\n0:0:1,0 --> 0:0:2,0\nHo\n", "t:6: the times run back"},
        {"{\"words\":[{\"word\":\"a\",\"start\":2,\"end\":1}]}", "words[0]: the times run back"},
        {"0.00\tX\n0.50\tB\n0.20\tA\n", "t:3: the times run backwards"},
        {"1\n00:00:02,000 --> soon\nHi\n", "t:2: these times cannot be read"},
        {"0.00\tX\n0.50\tQ\n", "no mouth shape \"Q\""},
        {"{\"bones\":[]}", "this JSON has no \"segments\""},
    };
    for (int i = 0; i < SN_COUNT(texts); i++) {
        assert_null(parse(texts[i][0], NULL));
        assert_error(texts[i][1]);
    }
}

static void damage_is_read_or_refused(void **state)
{
    const char *texts[] = {
        "WEBVTT\n\n00:01.000 --> 00:02.000\n<v A>so<00:01.400><u>o</u>\n\n0:2.0 --> 0:3.0\nA: b",
        "\"ooTextFile\"\n\"TextGrid\" 0 2 1 \"IntervalTier\" \"phones\" 0 2 1 1 2 \"m\"",
        "{\"segments\":[{\"start\":0,\"end\":3,\"words\":[{\"word\":\"a\"}],\"tokens\":[1]}]}",
        "MohoSwitch1\n1 rest\n7 E\n", "start\tend\n0.5\t1\t\"fox\"\n"};
    for (int round = 0; round < 3000; round++) {
        char *text = sn_copy_text(cx, texts[round % SN_COUNT(texts)]);
        const int length = (int)strlen(text);
        for (int i = 0; i < 2; i++) {
            text[random_below(length)] = "\n\"<>:-0 9[]{},\0"[random_below(15)];
        }
        const sn_transcript *read = parse(text, NULL);
        assert_true(sn_failed(cx) == (read == NULL));
        for (int i = 0; read && i < read->passage_count; i++) {
            assert_true(read->passages[i].start >= 0);
            assert_true(read->passages[i].end >= read->passages[i].start);
        }
        if (!read) {
            assert_error("t:");
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(whisper_and_its_relatives),
        TEST(subtitles),
        TEST(textgrids_in_both_forms),
        TEST(tables_and_plain_text),
        TEST(cues_come_back_as_they_were_written),
        TEST(times_that_run_backwards_are_refused),
        TEST(damage_is_read_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Rhubarb's four formats, laid out as it lays them out, since some plug-ins read them by line. */
#include "animate/speech/phones.h"
#include "base/text.h"
#include "formats/json/json_writer.h"
#include "formats/xml_text.h"

/* With two decimals, rounded down. */
static sn_phrase seconds(double time)
{
    const long hundredths = (long)floor(time * 100 + 1e-6);
    return sn_phrase_of("%ld.%02ld", hundredths / 100, hundredths % 100);
}

static double end_of(const sn_mouth_cues *cues, int index)
{
    return index + 1 < cues->count ? cues->items[index + 1].start : cues->duration;
}

static void write_tsv(FILE *stream, const sn_mouth_cues *cues, const sn_cue_style *style)
{
    for (int i = 0; i < cues->count; i++) {
        fprintf(stream, "%s\t%s\n", seconds(cues->items[i].start).text,
                sn_mouth_name(cues->items[i].mouth));
    }
    fprintf(stream, "%s\t%s\n", seconds(cues->duration).text, sn_mouth_name(style->rest));
}

static void write_xml(FILE *stream, const sn_mouth_cues *cues, const sn_cue_style *style)
{
    fputs("<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<rhubarbResult>\n  <metadata>\n"
          "    <soundFile>",
          stream);
    sn_xml_put_text(stream, style->sound_file);
    fprintf(stream, "</soundFile>\n    <duration>%s</duration>\n  </metadata>\n  <mouthCues>\n",
            seconds(cues->duration).text);
    for (int i = 0; i < cues->count; i++) {
        fprintf(stream, "    <mouthCue start=\"%s\" end=\"%s\">%s</mouthCue>\n",
                seconds(cues->items[i].start).text, seconds(end_of(cues, i)).text,
                sn_mouth_name(cues->items[i].mouth));
    }
    fputs("  </mouthCues>\n</rhubarbResult>\n", stream);
}

static void write_cue_json(FILE *stream, const sn_mouth_cues *cues, const sn_cue_style *style)
{
    fputs("{\n  \"metadata\": {\n    \"soundFile\": ", stream);
    sn_write_text(&(sn_writer){.stream = stream}, NULL, style->sound_file);
    fprintf(stream, ",\n    \"duration\": %s\n  },\n  \"mouthCues\": [\n",
            seconds(cues->duration).text);
    for (int i = 0; i < cues->count; i++) {
        fprintf(stream, "    { \"start\": %s, \"end\": %s, \"value\": \"%s\" }%s\n",
                seconds(cues->items[i].start).text, seconds(end_of(cues, i)).text,
                sn_mouth_name(cues->items[i].mouth), i + 1 < cues->count ? "," : "");
    }
    fputs("  ]\n}\n", stream);
}

static void write_dat(FILE *stream, const sn_mouth_cues *cues, const sn_cue_style *style)
{
    fputs("MohoSwitch1\n", stream);
    long written = 0;
    for (int i = 0; i <= cues->count; i++) {
        const bool is_end = i == cues->count;
        const double time = is_end ? cues->duration : cues->items[i].start;
        const sn_mouth mouth = is_end ? style->rest : cues->items[i].mouth;
        const long frame = 1 + (long)floor(time * style->dat_rate + 1e-6);
        if (frame > written || is_end) {
            written = frame > written ? frame : written + 1;
            fprintf(stream, "%ld %s\n", written,
                    style->preston_blair ? sn_mouth_chart_name(mouth) : sn_mouth_name(mouth));
        }
    }
}

void sn_mouth_cues_write(FILE *stream, const sn_mouth_cues *cues, const sn_cue_style *style)
{
    static void (*const WRITERS[])(FILE *, const sn_mouth_cues *, const sn_cue_style *) = {
        [SN_CUES_TSV] = write_tsv,
        [SN_CUES_XML] = write_xml,
        [SN_CUES_JSON] = write_cue_json,
        [SN_CUES_DAT] = write_dat,
    };
    WRITERS[style->format](stream, cues, style);
}

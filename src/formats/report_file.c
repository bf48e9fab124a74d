/* A report as JSON and as JUnit XML. */

#include "base/text.h"
#include "formats/json/json_writer.h"
#include "formats/xml_text.h"
#include "sinew/formats.h"

static double brief(double value)
{
    return sn_round_significant(value, 7);
}

static bool has_only_values(const sn_figure *figure)
{
    int count = 0;
    for (const sn_figure *child = figure->first; child; child = child->next, count++) {
        if (child->first || child->kind == SN_FIGURE_TEXT) {
            return false;
        }
    }
    return count <= 4 || figure->kind == SN_FIGURE_LIST;
}

static void write_figure(sn_writer *writer, const char *key, const sn_figure *figure)
{
    const bool is_group = figure->kind == SN_FIGURE_GROUP;
    const sn_layout layout = has_only_values(figure) ? SN_INLINE : SN_LINES;
    switch (figure->kind) {
    case SN_FIGURE_NUMBER:
        sn_write_number(writer, key, brief(figure->number));
        return;
    case SN_FIGURE_FLAG:
        sn_write_flag(writer, key, figure->number != 0);
        return;
    case SN_FIGURE_TEXT:
        sn_write_text(writer, key, figure->text);
        return;
    case SN_FIGURE_GROUP:
        sn_write_object(writer, key, layout);
        break;
    case SN_FIGURE_LIST:
        sn_write_array(writer, key, layout);
        break;
    }
    for (const sn_figure *child = figure->first; child; child = child->next) {
        write_figure(writer, is_group ? child->name : NULL, child);
    }
    if (is_group) {
        sn_write_object_end(writer);
    } else {
        sn_write_array_end(writer);
    }
}

static void write_gate(sn_writer *writer, const sn_gate *gate)
{
    char where[SN_MESSAGE_SIZE];
    sn_gate_where(gate, where, sizeof where);
    sn_write_object(writer, NULL, gate->passed ? SN_INLINE : SN_LINES);
    sn_write_text(writer, "name", gate->name);
    sn_write_flag(writer, "passed", gate->passed);
    sn_write_number(writer, "value", brief(gate->value));
    sn_write_number(writer, "limit", brief(gate->limit));
    sn_write_text(writer, "where", where);
    sn_write_text(writer, "fix", !gate->passed && gate->fix ? gate->fix : "");
    sn_write_text(writer, "part", gate->part);
    sn_write_text(writer, "bone", gate->bone);
    sn_write_unless(writer, "frame", gate->frame, SN_NO_FRAME);
    sn_write_object_end(writer);
}

void sn_report_write(FILE *stream, const sn_report *report, const char *command)
{
    sn_writer writer = {.stream = stream};
    sn_write_object(&writer, NULL, SN_LINES);
    sn_write_text(&writer, "schema", "sinew.report/1");
    sn_write_text(&writer, "command", command);
    sn_write_text(&writer, "status", report->failure_count > 0 ? "fail" : "pass");
    sn_write_number(&writer, "failures", report->failure_count);
    sn_write_array(&writer, "gates", SN_LINES);
    for (int i = 0; i < report->gate_count; i++) {
        write_gate(&writer, &report->gates[i]);
    }
    sn_write_array_end(&writer);
    write_figure(&writer, "measured", report->measured);
    sn_write_object_end(&writer);
}

static void write_test_case(FILE *stream, const sn_gate *gate, const char *command)
{
    char where[SN_MESSAGE_SIZE];
    char value[SN_NUMBER_SIZE] = "not measured";
    char limit[SN_NUMBER_SIZE];
    sn_gate_where(gate, where, sizeof where);
    if (!isnan(gate->value)) {
        sn_print_number(value, brief(gate->value), SN_EXACT);
    }
    sn_print_number(limit, brief(gate->limit), SN_EXACT);

    fprintf(stream, "  <testcase classname=\"%s\" name=\"%s", command, gate->name);
    if (gate->passed) {
        fputs("\"/>\n", stream);
        return;
    }
    if (gate->part || gate->bone) {
        putc(' ', stream);
        sn_xml_put_text(stream, gate->part ? gate->part : gate->bone);
    }
    fprintf(stream, "\">\n    <failure message=\"%s, limit %s: ", value, limit);
    sn_xml_put_text(stream, where);
    fputs("\">", stream);
    sn_xml_put_text(stream, gate->fix ? gate->fix : "");
    fputs("</failure>\n  </testcase>\n", stream);
}

void sn_report_write_junit(FILE *stream, const sn_report *report, const char *command)
{
    int failures = 0;
    for (int i = 0; i < report->gate_count; i++) {
        failures += !report->gates[i].passed;
    }
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n", stream);
    fprintf(stream, "<testsuite name=\"%s\" tests=\"%d\" failures=\"%d\">\n", command,
            report->gate_count, failures);
    for (int i = 0; i < report->gate_count; i++) {
        write_test_case(stream, &report->gates[i], command);
    }
    fputs("</testsuite>\n", stream);
}

#include "formats/rig/blending_json.h"

#include "base/memory.h"
#include "rig/play/envelope.h"
#include "sinew/limits.h"

enum {
    MOST_SPANS = 65536
};

sn_time_span sn_span_read_members(sn_json object, double usual_fade)
{
    sn_time_span span = {.from = sn_json_number(sn_json_get(object, "from"), -INFINITY),
                         .to = sn_json_number(sn_json_get(object, "to"), INFINITY)};
    if (span.to < span.from) {
        sn_json_fail(object, "the span ends before it starts; swap its ends");
    }
    const double usual = sn_min(usual_fade, (span.to - span.from) / 2);
    const double fade = sn_json_within(sn_json_get(object, "fade"), usual, 0, SN_MAX_MAGNITUDE);
    span.fade_in = sn_json_within(sn_json_get(object, "fadeIn"), fade, 0, SN_MAX_MAGNITUDE);
    span.fade_out = sn_json_within(sn_json_get(object, "fadeOut"), fade, 0, SN_MAX_MAGNITUDE);
    span.fade_in = isfinite(span.from) ? span.fade_in : 0;
    span.fade_out = isfinite(span.to) ? span.fade_out : 0;
    return span;
}

static void add_span(sn_json json, sn_blending *blending)
{
    if (!sn_json_object(json, SN_SPAN_KEYS)) {
        return;
    }
    const sn_time_span span = sn_span_read_members(json, SN_USUAL_FADE);
    if (blending->span_count > 0 && span.from < blending->spans[blending->span_count - 1].from) {
        sn_json_fail(json, "the span starts before the one above it; list them in order of time");
    }
    blending->spans[blending->span_count++] = span;
}

/* One span, or a list of them. */
static void read_spans(sn_json json, sn_blending *blending)
{
    const bool is_list = cJSON_IsArray(json.node);
    const int count = is_list ? sn_json_array(json, MOST_SPANS) : 1;
    blending->span_count = 0;
    blending->spans = SN_NEW(sn_json_context(json), sn_time_span, count);
    if (count == 0) {
        sn_json_fail(json, "there are no spans, so it would never play; add one or remove this");
    } else if (!is_list && blending->spans) {
        add_span(json, blending);
    } else {
        SN_JSON_EACH (item, json) {
            add_span(item, blending);
        }
    }
}

void sn_blending_read(sn_json object, sn_blending *blending)
{
    const sn_json active = sn_json_get(object, "active");
    if (sn_json_has(active)) {
        read_spans(active, blending);
    }
    blending->additive = sn_json_flag(sn_json_get(object, "additive"), blending->additive);
    blending->optional = sn_json_flag(sn_json_get(object, "optional"), blending->optional);
}

static void write_span(sn_writer *writer, const sn_time_span *span)
{
    sn_write_object(writer, NULL, SN_INLINE);
    if (isfinite(span->from)) {
        sn_write_number(writer, "from", span->from);
        sn_write_number(writer, "fadeIn", span->fade_in);
    }
    if (isfinite(span->to)) {
        sn_write_number(writer, "to", span->to);
        sn_write_number(writer, "fadeOut", span->fade_out);
    }
    sn_write_object_end(writer);
}

void sn_blending_write(sn_writer *writer, const sn_blending *blending)
{
    if (blending->span_count > 0) {
        sn_write_array(writer, "active", SN_INLINE);
        for (int i = 0; i < blending->span_count; i++) {
            write_span(writer, &blending->spans[i]);
        }
        sn_write_array_end(writer);
    }
    if (blending->additive) {
        sn_write_flag(writer, "additive", true);
    }
    sn_optional_write(writer, blending->optional);
}

bool sn_optional_read(sn_json object)
{
    return sn_json_flag(sn_json_get(object, "optional"), false);
}

void sn_optional_write(sn_writer *writer, bool optional)
{
    if (optional) {
        sn_write_flag(writer, "optional", true);
    }
}

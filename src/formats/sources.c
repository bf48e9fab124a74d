#include "formats/sources.h"

#include <string.h>

#include "base/file.h"
#include "base/hash.h"
#include "base/memory.h"
#include "sinew/formats.h"

enum {
    MOST_SOURCES = 100000
};

static bool append(sn_context *cx, sn_sources *sources, const sn_source *source)
{
    for (int i = 0; i < sources->count; i++) {
        const sn_source *known = &sources->items[i];
        if (strcmp(known->sha256, source->sha256) == 0 && strcmp(known->path, source->path) == 0) {
            return true;
        }
    }
    sn_source *items = sn_resize(cx, sources->items, (size_t)(sources->count + 1) * sizeof *source);
    if (!items) {
        return false;
    }
    items[sources->count++] = *source;
    sources->items = items;
    return true;
}

bool sn_sources_add(sn_context *cx, sn_sources *sources, const char *path, const char *role,
                    sn_bytes bytes, const char *licence)
{
    sn_source source = {
        .path = sn_copy_text(cx, path ? path : "-"), .role = role, .licence = licence};
    sn_sha256(bytes.data, bytes.size, source.sha256);
    return source.path && append(cx, sources, &source);
}

bool sn_sources_merge(sn_context *cx, sn_sources *sources, const sn_sources *more)
{
    for (int i = 0; i < more->count && !sn_failed(cx); i++) {
        append(cx, sources, &more->items[i]);
    }
    return !sn_failed(cx);
}

void sn_hash_read(sn_json json, char hex[65])
{
    const char *text = cJSON_GetStringValue(json.node);
    hex[0] = '\0';
    if (text && strlen(text) == 64 && strspn(text, "0123456789abcdefABCDEF") == 64) {
        for (int i = 0; i < SN_HASH_TEXT_SIZE; i++) {
            hex[i] = sn_lower(text[i]);
        }
    } else if (json.node) {
        sn_json_fail(json, "expected a SHA-256 hash; give its 64 hex digits");
    }
}

bool sn_sources_read(sn_json list, sn_sources *sources)
{
    sources->items = SN_NEW(sn_json_context(list), sn_source, sn_json_array(list, MOST_SOURCES));
    SN_JSON_EACH (item, list) {
        sn_source *source = &sources->items[sources->count++];
        sn_json_object(item, "path role sha256 licence");
        source->path = sn_json_name(sn_json_get(item, "path"));
        source->role = sn_json_name(sn_json_get(item, "role"));
        source->licence = sn_json_text(sn_json_get(item, "licence"), NULL);
        sn_hash_read(sn_json_require(sn_json_get(item, "sha256")), source->sha256);
    }
    return !sn_json_failed(list);
}

void sn_sources_write(sn_writer *writer, const sn_sources *sources)
{
    sn_write_array(writer, "sources", SN_LINES);
    for (int i = 0; i < sources->count; i++) {
        const sn_source *source = &sources->items[i];
        sn_write_object(writer, NULL, SN_INLINE);
        sn_write_text(writer, "path", source->path);
        sn_write_text(writer, "role", source->role);
        sn_write_text(writer, "sha256", source->sha256);
        sn_write_text(writer, "licence", source->licence);
        sn_write_object_end(writer);
    }
    sn_write_array_end(writer);
}

const char *sn_licence_read(sn_json root)
{
    const char *licence = sn_json_text(sn_json_either(root, "licence", "license"), NULL);
    const sn_json provenance = sn_json_get(root, "provenance");
    if (!cJSON_IsString(provenance.node)) {
        return licence;
    }
    const char *note = provenance.node->valuestring;
    return sn_format(sn_json_context(root), "%s%s%s", licence ? licence : "", licence ? "; " : "",
                     note);
}

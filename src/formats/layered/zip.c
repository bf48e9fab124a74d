#include "formats/layered/zip.h"

#include <string.h>
#include <zlib.h>

#include "formats/layered/cursor.h"
#include "formats/layered/painting.h"
#include "sinew/limits.h"

enum {
    END_RECORD_SIZE = 22,
    LONG_LOCATOR_SIZE = 20,
    LONGEST_COMMENT = 65535,
    MOST_ENTRIES = 4 * SN_MAX_PAINTED_LAYERS,
    LONG_SIZES_FIELD = 1,
    STORED = 0,
    DEFLATED = 8
};

static const char LOCAL_MARK[] = "PK\3\4";
static const char END_MARK[] = "PK\5\6";

static sn_cursor cursor_at(const sn_zip *zip, uint64_t offset)
{
    sn_cursor cursor = sn_cursor_over(zip->bytes);
    sn_take(&cursor, offset);
    return cursor;
}

bool sn_is_zip(sn_bytes bytes)
{
    sn_cursor cursor = sn_cursor_over(bytes);
    return sn_take_mark(&cursor, LOCAL_MARK) || sn_take_mark(&cursor, END_MARK);
}

static bool refuse_damage(sn_context *cx, const sn_zip *zip, const char *entry, const char *what)
{
    return sn_fail(cx, zip->file, entry, "the archive is damaged (%s); copy or save it again",
                   what);
}

const char *sn_inner_path(char *path)
{
    for (char *slash = strchr(path, '\\'); slash; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    while (strncmp(path, "./", 2) == 0) {
        path += 2;
    }
    if (path[0] == '/' || (path[0] && path[1] == ':')) {
        return NULL;
    }
    for (const char *step = path; *step; step += strspn(step, "/")) {
        const size_t length = strcspn(step, "/");
        if (length == 2 && strncmp(step, "..", 2) == 0) {
            return NULL;
        }
        step += length;
    }
    return path;
}

/* ZIP64 keeps the count and the place in a record of its own, which a locator points to. */
static void read_long_end(const sn_zip *zip, size_t end, uint64_t *count, uint64_t *offset)
{
    sn_cursor locator = cursor_at(zip, end - LONG_LOCATOR_SIZE);
    if (end < LONG_LOCATOR_SIZE || !sn_take_mark(&locator, "PK\6\7")) {
        return;
    }
    sn_take(&locator, 4);
    sn_cursor record = cursor_at(zip, sn_take_little(&locator, 8));
    if (sn_take_mark(&record, "PK\6\6")) {
        sn_take(&record, 28);
        *count = sn_take_little(&record, 8);
        sn_take(&record, 8);
        *offset = sn_take_little(&record, 8);
    }
}

static bool find_directory(const sn_zip *zip, uint64_t *count, uint64_t *offset)
{
    const size_t size = zip->bytes.size;
    for (size_t back = END_RECORD_SIZE; back <= size && back <= END_RECORD_SIZE + LONGEST_COMMENT;
         back++) {
        sn_cursor record = cursor_at(zip, size - back);
        if (sn_take_mark(&record, END_MARK)) {
            sn_take(&record, 6);
            *count = sn_take_little(&record, 2);
            sn_take(&record, 4);
            *offset = sn_take_little(&record, 4);
            read_long_end(zip, size - back, count, offset);
            return true;
        }
    }
    return false;
}

static void read_long_sizes(sn_cursor fields, sn_zip_entry *entry)
{
    uint64_t *const numbers[] = {&entry->size, &entry->packed_size, &entry->offset};
    while (fields.left >= 4) {
        const uint64_t kind = sn_take_little(&fields, 2);
        sn_cursor field = sn_take(&fields, sn_take_little(&fields, 2));
        for (int i = 0; kind == LONG_SIZES_FIELD && i < SN_COUNT(numbers); i++) {
            *numbers[i] = *numbers[i] == UINT32_MAX ? sn_take_little(&field, 8) : *numbers[i];
        }
    }
}

static bool read_entry(sn_context *cx, const sn_zip *zip, sn_cursor *directory, sn_zip_entry *entry)
{
    const bool is_marked = sn_take_mark(directory, "PK\1\2");
    sn_take(directory, 4);
    entry->is_encrypted = sn_take_little(directory, 2) & 1;
    entry->method = (int)sn_take_little(directory, 2);
    sn_take(directory, 4);
    entry->checksum = (uint32_t)sn_take_little(directory, 4);
    entry->packed_size = sn_take_little(directory, 4);
    entry->size = sn_take_little(directory, 4);
    const uint64_t name_size = sn_take_little(directory, 2);
    const uint64_t fields_size = sn_take_little(directory, 2);
    const uint64_t comment_size = sn_take_little(directory, 2);
    sn_take(directory, 8);
    entry->offset = sn_take_little(directory, 4);
    const sn_cursor name = sn_take(directory, name_size);
    read_long_sizes(sn_take(directory, fields_size), entry);
    sn_take(directory, comment_size);
    if (!is_marked || directory->is_short) {
        return refuse_damage(cx, zip, NULL, "its directory cannot be read");
    }
    char *path = sn_copy_span(cx, (const char *)name.at, name.left);
    entry->name = path ? sn_inner_path(path) : NULL;
    return entry->name ||
           sn_fail(cx, zip->file, sn_painting_name(cx, name.at, name.left),
                   "this path leaves the archive; save the picture again from a painting program");
}

bool sn_zip_open(sn_context *cx, sn_bytes bytes, const char *file, sn_zip *zip)
{
    *zip = (sn_zip){.file = file, .bytes = bytes};
    uint64_t count = 0;
    uint64_t offset = 0;
    if (!find_directory(zip, &count, &offset)) {
        return refuse_damage(cx, zip, NULL, "it is cut off before its directory");
    }
    if (count > MOST_ENTRIES) {
        return sn_fail(cx, file, NULL, "the archive has more than %d files; merge some layers",
                       MOST_ENTRIES);
    }
    sn_cursor directory = cursor_at(zip, offset);
    uint64_t room = SN_MAX_DOCUMENT_BYTES;
    for (uint64_t i = 0; i < count; i++) {
        sn_zip_entry entry = {0};
        if (!read_entry(cx, zip, &directory, &entry) || !SN_PUSH(cx, &zip->entries, entry)) {
            return false;
        }
        if (entry.packed_size > bytes.size) {
            return refuse_damage(cx, zip, entry.name, "this file is larger than all of it");
        }
        if (entry.size > room) {
            return sn_fail(cx, file, entry.name,
                           "the archive unpacks past the limit of %d MB; merge some layers, or "
                           "scale the picture down",
                           SN_MAX_DOCUMENT_BYTES >> 20);
        }
        room -= entry.size;
    }
    return true;
}

const sn_zip_entry *sn_zip_find(const sn_zip *zip, const char *name)
{
    const sn_zip_entry *alike = NULL;
    for (int i = 0; i < zip->entries.count; i++) {
        const sn_zip_entry *entry = &zip->entries.items[i];
        if (strcmp(entry->name, name) == 0) {
            return entry;
        }
        alike = !alike && sn_same_word(entry->name, name) ? entry : alike;
    }
    return alike;
}

/* What is wrong with the entry, or NULL. */
static const char *unpack(sn_context *cx, const sn_zip *zip, const sn_zip_entry *entry,
                          sn_bytes *plain)
{
    sn_cursor local = cursor_at(zip, entry->offset);
    const bool is_marked = sn_take_mark(&local, LOCAL_MARK);
    sn_take(&local, 22);
    const uint64_t name_size = sn_take_little(&local, 2);
    sn_take(&local, name_size + sn_take_little(&local, 2));
    const sn_cursor packed = sn_take(&local, entry->packed_size);
    if (!is_marked || packed.is_short) {
        return "this file is not where the directory says";
    }
    if (entry->method == STORED) {
        *plain = (sn_bytes){zip->bytes.data + (packed.at - zip->bytes.data), packed.left};
    } else {
        *plain = (sn_bytes){SN_NEW(cx, uint8_t, entry->size), (size_t)entry->size};
    }
    if (!plain->data || plain->size != entry->size ||
        (entry->method == DEFLATED && !sn_inflate_exactly(cx, packed, false, *plain))) {
        return "this file does not unpack to its stated size";
    }
    return crc32_z(0, plain->data, plain->size) == entry->checksum ? NULL
                                                                   : "this file fails its checksum";
}

sn_bytes sn_zip_read(sn_context *cx, const sn_zip *zip, const sn_zip_entry *entry)
{
    if (entry->is_encrypted) {
        sn_fail(cx, zip->file, entry->name, "the file is encrypted; save it with no password");
        return (sn_bytes){0};
    }
    if (entry->method != STORED && entry->method != DEFLATED) {
        sn_fail(cx, zip->file, entry->name,
                "compression method %d is not supported; pack the archive with deflate",
                entry->method);
        return (sn_bytes){0};
    }
    sn_bytes plain = {0};
    const char *fault = unpack(cx, zip, entry, &plain);
    if (fault) {
        refuse_damage(cx, zip, entry->name, fault);
    }
    return fault ? (sn_bytes){0} : plain;
}

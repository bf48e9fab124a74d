#include "formats/picture/pictures.h"

#include <dirent.h>
#include <string.h>

#include "base/base64.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/memory.h"
#include "formats/picture/png_file.h"
#include "formats/sources.h"

int sn_picture_add(sn_context *cx, sn_rig *rig, const char *name, const char *path, sn_bytes png)
{
    sn_picture picture = {.png_size = png.size};
    if (!sn_png_measure(cx, png.data, png.size, path ? path : name, &picture.image)) {
        return -1;
    }
    picture.name = sn_copy_text(cx, name);
    picture.path = path ? sn_copy_text(cx, path) : NULL;
    picture.png = SN_COPY(cx, uint8_t, png.data, png.size);
    sn_sha256(png.data, png.size, picture.sha256);
    sn_picture *pictures =
        sn_resize(cx, rig->pictures, (size_t)(rig->picture_count + 1) * sizeof picture);
    if (!pictures) {
        return -1;
    }
    rig->pictures = pictures;
    pictures[rig->picture_count++] = picture;
    return sn_failed(cx) ? -1 : rig->picture_count - 1;
}

/* The one entry of `path`'s folder that has its name in any case, or `path`. */
static const char *match_case(sn_context *cx, const char *path)
{
    const char *folder_path = sn_path_beside(cx, path, ".");
    DIR *folder = folder_path ? opendir(folder_path) : NULL;
    if (!folder) {
        return path;
    }
    const char *match = NULL;
    int matches = 0;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        if (sn_same_word(entry->d_name, sn_file_name(path))) {
            match = sn_path_beside(cx, path, entry->d_name);
            matches++;
        }
    }
    closedir(folder);
    return matches == 1 ? match : path;
}

const char *sn_picture_locate(sn_context *cx, const char *document, const char *name)
{
    const char *plain = sn_path_beside(cx, document, name);
    if (!plain || sn_is_regular_file(plain)) {
        return plain;
    }
    char *steps = sn_copy_text(cx, name);
    const char *path = sn_path_beside(cx, document, name[0] == '/' ? "/" : "");
    char *rest = NULL;
    for (const char *step = steps ? strtok_r(steps, "/\\", &rest) : NULL; step && path;
         step = strtok_r(NULL, "/\\", &rest)) {
        path = sn_format(cx, "%s%s%s", path, *sn_file_name(path) ? "/" : "", step);
        path = path ? match_case(cx, path) : NULL;
    }
    return path && sn_is_regular_file(path) ? path : plain;
}

sn_bytes sn_json_bytes(sn_json json, sn_context *scratch)
{
    const char *text = cJSON_GetStringValue(sn_json_require(json).node);
    const sn_bytes bytes = text ? sn_base64_decode(scratch, text) : (sn_bytes){0};
    if (!bytes.data) {
        sn_json_fail(json, "this is not base64 text; write the file again from its source");
    }
    return bytes;
}

static int read_carried(sn_json entry, sn_rig *rig)
{
    sn_context *cx = sn_json_context(entry);
    SN_SCRATCH(scratch, cx);
    char expected[SN_HASH_TEXT_SIZE];
    sn_json_object(entry, "path sha256 png");
    sn_hash_read(sn_json_get(entry, "sha256"), expected);
    const char *path = sn_json_text(sn_json_get(entry, "path"), NULL);
    const sn_bytes png = sn_json_bytes(sn_json_get(entry, "png"), &scratch);
    if (sn_failed(cx)) {
        return -1;
    }
    const int index = sn_picture_add(cx, rig, entry.key, path, png);
    if (index < 0) {
        sn_fail_within(cx, rig->file, sn_json_place(entry).text);
    } else if (expected[0] && strcmp(expected, rig->pictures[index].sha256) != 0) {
        sn_json_fail(entry,
                     "the picture does not match its hash; build the rig again from its source");
        return -1;
    }
    return index;
}

static int read_beside(sn_json name, sn_rig *rig)
{
    sn_context *cx = sn_json_context(name);
    SN_SCRATCH(scratch, cx);
    const char *path = sn_picture_locate(&scratch, rig->file, name.node->valuestring);
    if (!path) {
        return -1;
    }
    if (!sn_is_regular_file(path)) {
        sn_json_fail(name,
                     "the picture %s is missing; give its path from the folder of the rig's file",
                     path);
        return -1;
    }
    const sn_bytes png = sn_read_file(&scratch, path);
    const int index = png.data ? sn_picture_add(cx, rig, name.node->valuestring, path, png) : -1;
    if (index < 0) {
        sn_fail_within(cx, rig->file, sn_json_place(name).text);
        return -1;
    }
    return sn_sources_add(cx, &rig->sources, path, "picture", png, NULL) ? index : -1;
}

int sn_picture_read(sn_json name, sn_json carried, sn_rig *rig)
{
    const char *text = sn_json_name(name);
    if (sn_json_failed(name)) {
        return -1;
    }
    const int known = SN_FIND(rig->pictures, rig->picture_count, text);
    if (known >= 0) {
        return known;
    }
    const sn_json entry = sn_json_named(carried, text);
    return sn_json_has(entry) ? read_carried(entry, rig) : read_beside(name, rig);
}

static sn_phrase place_of_picture(const sn_rig *rig, int picture)
{
    for (int i = 0; i < rig->part_count; i++) {
        if (rig->parts[i].mesh && rig->parts[i].mesh->picture == picture) {
            return sn_phrase_of("parts[%d].image", i);
        }
    }
    return sn_phrase_of("pictures");
}

bool sn_rig_decode_pictures(sn_context *cx, sn_rig *rig)
{
    for (int i = 0; i < rig->picture_count; i++) {
        sn_picture *picture = &rig->pictures[i];
        const char *name = picture->path ? picture->path : picture->name;
        if (!picture->image.rgba &&
            !sn_png_decode(cx, picture->png, picture->png_size, name, &picture->image)) {
            picture->image.rgba = NULL;
            return sn_fail_within(cx, rig->file, place_of_picture(rig, i).text);
        }
    }
    return true;
}

void sn_pictures_write(sn_writer *writer, const sn_rig *rig)
{
    sn_write_object(writer, "pictures", SN_LINES);
    for (int i = 0; i < rig->picture_count; i++) {
        const sn_picture *picture = &rig->pictures[i];
        sn_write_object(writer, picture->name, SN_INLINE);
        sn_write_text(writer, "path", picture->path);
        sn_write_text(writer, "sha256", picture->sha256);
        sn_write_base64(writer, "png", picture->png, picture->png_size);
        sn_write_object_end(writer);
    }
    sn_write_object_end(writer);
}

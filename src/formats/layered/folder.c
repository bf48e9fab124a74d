/* A folder of PNG layers. Folders in it are groups, and the names give the order. */
#include <dirent.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "formats/layered/cursor.h"
#include "formats/layered/readers.h"
#include "formats/sources.h"
#include "sinew/limits.h"

static const char DIGITS[] = "0123456789";

/* Back to front, for layers with no numbers. Other names go over them all. */
static const char ROLE_ORDER[] =
    "ground coatBack tail backpack hairBack foot lowerLeg upperLeg leg figure hips skirt neck "
    "torso "
    "coat scarf ear head faceMark eye pupil nose mouth teeth tongue hairFront brow cap hand "
    "lowerArm upperArm arm torsoOverArm";

typedef struct folder_entry {
    const char *path, *name;
    bool is_folder, is_numbered;
    int64_t rank; /* more is nearer */
} folder_entry;

typedef SN_LIST(folder_entry) entry_list;

typedef struct folder_reader {
    sn_context *cx; /* of the sources */
    sn_context *scratch;
    sn_painting *painting;
    const sn_vocabulary *vocabulary;
    sn_sources *sources;
    size_t bytes_read;
    sn_png_layers pictures;
    bool has_numbers;
} folder_reader;

static char *path_in(sn_context *cx, const char *folder, const char *name)
{
    return sn_format(cx, "%s%s%s", folder, *sn_file_name(folder) ? "/" : "", name);
}

static sn_bytes read_source(folder_reader *self, const char *path)
{
    const sn_bytes bytes = sn_read_file(self->scratch, path);
    self->bytes_read += bytes.size;
    if (self->bytes_read > SN_MAX_DOCUMENT_BYTES) {
        sn_fail(self->cx, self->painting->file, NULL,
                "its layers are past the limit of %d MB; merge some, or scale them down",
                SN_MAX_DOCUMENT_BYTES >> 20);
    }
    const bool is_read =
        !sn_failed(self->cx) && sn_sources_add(self->cx, self->sources, path, "layer", bytes, NULL);
    return is_read ? bytes : (sn_bytes){0};
}

static sn_bytes read_from_folder(void *user, const char *name)
{
    folder_reader *self = user;
    const char *path = path_in(self->scratch, self->painting->file, name);
    return path && sn_is_regular_file(path) ? read_source(self, path) : (sn_bytes){0};
}

static int64_t number_at(const char *text)
{
    return strspn(text, DIGITS) > 9 ? 0 : strtol(text, NULL, 10);
}

/* "03 head" counts from the back. Photoshop's "hero_0003_head" and "hero_0001s_0002_eye" count
 * from the front, a group before its layers. */
static const char *read_number(const char *name, folder_entry *entry)
{
    const int64_t places = 10000;
    const char *rest = name + strspn(name, DIGITS);
    if (rest > name) {
        *entry = (folder_entry){.is_numbered = true, .rank = number_at(name)};
        return rest + strspn(rest, " _-.");
    }
    int64_t weight = places * places * places;
    for (const char *at = strchr(name, '_'); at; at = strchr(at + 1, '_')) {
        const char *end = at + 1 + strspn(at + 1, DIGITS);
        const bool is_group = *end == 's';
        if (end - at == 5 && end[is_group] == '_') {
            entry->is_numbered = true;
            entry->rank -= weight * number_at(at + 1);
            weight /= places;
            rest = end + is_group + 1;
        }
    }
    return rest;
}

static int64_t rank_by_role(const sn_vocabulary *vocabulary, const char *name)
{
    const sn_meaning meaning = sn_name_read(vocabulary, name, false);
    if (meaning.kind != SN_MEANS_PART) {
        return meaning.kind == SN_MEANS_BACKDROP ? -1 : 2 * SN_ROLE_COUNT;
    }
    const int place = sn_word_index(ROLE_ORDER, sn_nth_word(SN_ROLE_WORDS, meaning.value).text);
    const bool is_limb = meaning.value >= SN_ROLE_ARM && meaning.value <= SN_ROLE_FOOT;
    return is_limb && meaning.label == SN_LABEL_FAR ? 1 : 2 * place + meaning.is_detail;
}

static int compare_entries(const void *first, const void *second)
{
    const folder_entry *a = first, *b = second;
    if (a->is_numbered != b->is_numbered) {
        return a->is_numbered ? -1 : 1;
    }
    return a->rank != b->rank ? (a->rank < b->rank ? -1 : 1) : strcmp(a->path, b->path);
}

static bool add_entry(folder_reader *self, const char *folder, const char *file, entry_list *list)
{
    const char *path = path_in(self->scratch, folder, file);
    const bool is_folder = path && sn_is_folder(path);
    if (!path || file[0] == '.' || strcmp(file, "__MACOSX") == 0 ||
        (!is_folder && !(sn_same_word(sn_extension(file), "png") && sn_is_regular_file(path)))) {
        return path != NULL;
    }
    folder_entry entry = {0};
    const char *name = read_number(file, &entry);
    const size_t ending = is_folder ? 0 : strlen(".png");
    entry.path = path;
    entry.is_folder = is_folder;
    entry.name = sn_painting_name(self->painting->cx, (const uint8_t *)name,
                                  strlen(name) > ending ? strlen(name) - ending : 0);
    entry.rank = entry.is_numbered ? entry.rank : rank_by_role(self->vocabulary, entry.name);
    self->has_numbers |= entry.is_numbered;
    return SN_PUSH(self->scratch, list, entry);
}

static bool list_entries(folder_reader *self, const char *path, entry_list *list)
{
    DIR *folder = opendir(path);
    if (!folder) {
        return sn_fail_system(self->cx, path, "open", "check that the folder can be read");
    }
    const struct dirent *entry = readdir(folder);
    while (entry && list->count <= SN_MAX_PAINTED_LAYERS &&
           add_entry(self, path, entry->d_name, list)) {
        entry = readdir(folder);
    }
    closedir(folder);
    if (list->count > 0) {
        qsort(list->items, (size_t)list->count, sizeof *list->items, compare_entries);
    }
    return !sn_failed(self->cx);
}

/* A folder is a source too, so that Make sees a layer come or go. */
static bool add_folder(folder_reader *self, const char *path)
{
    entry_list list = {0};
    if (!list_entries(self, path, &list) || !sn_sources_add(self->cx, self->sources, path, "folder",
                                                            (sn_bytes){(uint8_t[1]){0}, 0}, NULL)) {
        return false;
    }
    for (int i = 0; i < list.count && !sn_failed(self->cx); i++) {
        const folder_entry *entry = &list.items[i];
        const sn_painted_layer layer = {
            .name = entry->name, .is_group = entry->is_folder, .laying = SN_PLAIN_LAYING};
        sn_png_layer picture = {sn_painting_add(self->painting, layer), entry->path, {0}, {0}};
        if (picture.layer >= 0 && entry->is_folder) {
            add_folder(self, entry->path);
            sn_painting_close_group(self->painting);
        } else if (picture.layer >= 0) {
            picture.png = read_source(self, entry->path);
            (void)SN_PUSH(self->scratch, &self->pictures, picture);
        }
    }
    return !sn_failed(self->cx);
}

/* Where a trimmed PNG says that it lay. */
typedef struct png_page {
    bool is_given;
    int64_t left, top, width, height;
} png_page;

/* From the standard chunk oFFs, and ImageMagick's vpAg and caNv. */
static png_page page_of(sn_bytes png)
{
    png_page page = {0};
    sn_cursor chunks = sn_cursor_over(png);
    sn_take(&chunks, 8);
    while (chunks.left > 0) {
        sn_cursor chunk = sn_take(&chunks, sn_take_big(&chunks, 4) + 8);
        const bool is_canvas = sn_take_mark(&chunk, "caNv");
        if (is_canvas || sn_take_mark(&chunk, "vpAg")) {
            page.is_given = true;
            page.width = sn_take_signed(&chunk, 4);
            page.height = sn_take_signed(&chunk, 4);
        }
        if (is_canvas || sn_take_mark(&chunk, "oFFs")) {
            page.is_given = true;
            page.left = sn_take_signed(&chunk, 4);
            page.top = sn_take_signed(&chunk, 4);
        }
    }
    return page;
}

static bool refuse_size(const folder_reader *self, const sn_png_layer *odd,
                        const sn_png_layer *first)
{
    return sn_fail(self->cx, odd->file, NULL,
                   "it is %d x %d pixels and %s is %d x %d, so their places are not known; export "
                   "every layer at the size of the canvas, or place them with a stack.xml",
                   odd->area.right, odd->area.bottom, sn_file_name(first->file), first->area.right,
                   first->area.bottom);
}

/* A PNG that gives no place lies at the corner, if others give theirs or are of its size. */
static bool place_pictures(folder_reader *self)
{
    const sn_png_layer *first = self->pictures.items;
    const sn_png_layer *odd = NULL;
    bool has_places = false;
    int64_t width = 1;
    int64_t height = 1;
    for (int i = 0; i < self->pictures.count; i++) {
        sn_png_layer *picture = &self->pictures.items[i];
        const png_page page = page_of(picture->png);
        if (!sn_png_layer_admit(self->painting, picture, page.left, page.top)) {
            return false;
        }
        const int64_t right = page.width > 0 ? page.width : picture->area.right;
        const int64_t bottom = page.height > 0 ? page.height : picture->area.bottom;
        width = right > width ? right : width;
        height = bottom > height ? bottom : height;
        has_places |= page.is_given;
        odd = !odd && memcmp(&picture->area, &first->area, sizeof first->area) != 0 ? picture : odd;
    }
    return odd && !has_places ? refuse_size(self, odd, first)
                              : sn_painting_set_canvas(self->painting, width, height);
}

/* Files cannot be hidden, so markers are, and every drawing that replaces a plain one. */
static bool hide_spares(const folder_reader *self)
{
    const sn_painting *painting = self->painting;
    sn_meaning *meanings = SN_NEW(self->scratch, sn_meaning, painting->layers.count);
    if (!meanings) {
        return false;
    }
    bool has_plain[SN_ROLE_COUNT] = {false};
    bool has_chart = false; /* without one, "mouth_inside" is no replacement */
    for (int i = 1; i < painting->layers.count; i++) {
        meanings[i] = sn_painted_meaning(painting, self->vocabulary, i);
        if (meanings[i].kind == SN_MEANS_PART && !meanings[i].variant[0]) {
            has_plain[meanings[i].value] = true;
        }
        has_chart |= meanings[i].variant[0] && meanings[i].value == SN_ROLE_MOUTH &&
                     !meanings[i].variant_is_unsure;
    }
    for (int i = 1; i < painting->layers.count; i++) {
        const sn_meaning *meaning = &meanings[i];
        const bool is_spare =
            meaning->variant[0] && !meaning->is_detail &&
            (meaning->value == SN_ROLE_MOUTH ? has_chart : has_plain[meaning->value]);
        painting->layers.items[i].is_hidden =
            is_spare || meaning->kind == SN_MEANS_JOINT || meaning->kind == SN_MEANS_SOCKET;
    }
    return true;
}

bool sn_layer_folder_read(sn_context *cx, sn_painting *painting, const sn_vocabulary *vocabulary,
                          sn_sources *sources)
{
    SN_SCRATCH(scratch, cx);
    folder_reader self = {cx, &scratch, painting, vocabulary, .sources = sources};
    const char *stack = path_in(&scratch, painting->file, "stack.xml");
    if (stack && sn_is_regular_file(stack)) {
        return sn_stack_read(painting, (sn_layer_store){read_from_folder, &self});
    }
    if (!add_folder(&self, painting->file)) {
        return false;
    }
    if (self.pictures.count == 0) {
        return sn_fail(cx, painting->file, NULL,
                       "the folder has no PNG layers; export each layer to it as a PNG, or name a "
                       "file");
    }
    painting->is_unordered = !self.has_numbers;
    return place_pictures(&self) && hide_spares(&self) &&
           sn_png_layers_decode(painting, &self.pictures);
}

#include "support/painter.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "base/file.h"
#include "sinew/formats.h"
#include "support/puppet.h"

sn_cel swatch(int left, int top, int width, int height, uint32_t color)
{
    sn_cel cel;
    assert_true(sn_cel_create(cx, (sn_area){left, top, left + width, top + height}, &cel));
    for (int i = 0; i < 4 * width * height; i++) {
        cel.rgba[i] = (uint8_t)(color >> (24 - 8 * (i % 4)));
    }
    return cel;
}

static void put(byte_list *out, const void *data, size_t size)
{
    assert_true(SN_RESERVE(cx, out, out->count + (int)size + 1));
    if (size > 0) {
        memcpy(out->items + out->count, data, size);
    }
    out->count += (int)size;
}

static void put_big(byte_list *out, int64_t value, int size)
{
    for (int i = size - 1; i >= 0; i--) {
        put(out, &(uint8_t){(uint8_t)((uint64_t)value >> 8 * i)}, 1);
    }
}

static void put_little(byte_list *out, uint64_t value, int size)
{
    for (int i = 0; i < size; i++) {
        put(out, &(uint8_t){(uint8_t)(value >> 8 * i)}, 1);
    }
}

static void put_sized(byte_list *out, byte_list inner, int size)
{
    put_big(out, inner.count, size);
    put(out, inner.items, (size_t)inner.count);
}

static sn_bytes bytes_of(byte_list list)
{
    return (sn_bytes){list.items, (size_t)list.count};
}

static sn_bytes deflated(sn_bytes plain)
{
    uLongf size = compressBound(plain.size);
    uint8_t *packed = SN_NEW(cx, uint8_t, size);
    assert_int_equal(compress2(packed, &size, plain.data, plain.size, 1), Z_OK);
    return (sn_bytes){packed, size};
}

/* Runs where the next byte is the same, and else up to three bytes as they are. */
static void put_runs(byte_list *out, const uint8_t *row, int width)
{
    for (int x = 0; x < width;) {
        int run = 1;
        while (x + run < width && run < 128 && row[x + run] == row[x]) {
            run++;
        }
        const int copied = run > 1 ? 1 : (int)sn_min(3, width - x);
        put_big(out, run > 1 ? 1 - run : copied - 1, 1);
        put(out, row + x, (size_t)copied);
        x += run > 1 ? run : copied;
    }
}

static byte_list channel_of(const sn_cel *cel, int channel, psd_style style)
{
    const sn_image image = sn_cel_image(cel);
    const size_t size = sn_area_size(cel->area);
    sn_bytes levels = {SN_NEW(cx, uint8_t, size), size};
    for (size_t i = 0; i < size; i++) {
        const uint8_t *level = cel->rgba + 4 * i + channel;
        const bool is_difference = style.compression == 3 && i % (size_t)image.width > 0;
        levels.data[i] = (uint8_t)(*level - (is_difference ? level[-4] : 0));
    }
    byte_list out = {0};
    byte_list runs = {0};
    put_big(&out, style.compression, 2);
    for (int y = 0; style.compression == 1 && y < image.height; y++) {
        const int before = runs.count;
        put_runs(&runs, levels.data + (size_t)y * (size_t)image.width, image.width);
        put_big(&out, runs.count - before, style.is_large ? 4 : 2);
    }
    const sn_bytes data = style.compression == 0   ? levels
                          : style.compression == 1 ? bytes_of(runs)
                                                   : deflated(levels);
    put(&out, data.data, data.size);
    return out;
}

static void put_area(byte_list *out, sn_area area)
{
    const int sides[] = {area.top, area.left, area.bottom, area.right};
    for (int i = 0; i < SN_COUNT(sides); i++) {
        put_big(out, sides[i], 4);
    }
}

static void put_block(byte_list *out, const char *key, byte_list data)
{
    put(out, "8BIM", 4);
    put(out, key, 4);
    put_sized(out, data, 4);
    put_big(out, 0, data.count % 2);
}

static byte_list utf16_of(const char *name)
{
    byte_list units = {0};
    for (const uint8_t *at = (const uint8_t *)name; *at;) {
        const int length = sn_utf8_length(at, 4);
        int code = *at++ & (length == 1 ? 0x7F : 0xFF >> (length + 1));
        for (int i = 1; i < length; i++) {
            code = code << 6 | (*at++ & 0x3F);
        }
        if (code > 0xFFFF) {
            put_big(&units, 0xD800 + ((code - 0x10000) >> 10), 2);
            code = 0xDC00 + (code & 0x3FF);
        }
        put_big(&units, code, 2);
    }
    byte_list out = {0};
    put_big(&out, units.count / 2, 4);
    put(&out, units.items, (size_t)units.count);
    return out;
}

static byte_list extras_of(const coat *layer)
{
    byte_list mask = {0};
    byte_list section = {0};
    byte_list out = {0};
    if (layer->mask.rgba) {
        put_area(&mask, layer->mask.area);
        put(&mask, (uint8_t[]){layer->mask_beyond, layer->mask_flags, 0, 0}, 4);
    }
    put_sized(&out, mask, 4);
    put_big(&out, 0, 4);
    put(&out, "\1?\0\0", 4);
    put_block(&out, "luni", utf16_of(layer->name ? layer->name : "</Layer group>"));
    put_block(&out, "iOpa", (byte_list){(uint8_t[4]){(uint8_t)(255 - layer->fill_fade)}, 4});
    if (layer->kind != PAINT) {
        put_big(&section, layer->kind == BEGIN_GROUP ? 3 : 1, 4);
        put(&section, "8BIM", 4);
        put(&section, layer->blend ? layer->blend : "pass", 4);
        put_block(&out, "lsct", section);
    }
    if (layer->block) {
        put_block(&out, layer->block,
                  (byte_list){(uint8_t *)layer->block + 4, (int)strlen(layer->block) - 4});
    }
    return out;
}

static void put_record(byte_list *records, byte_list *pixels, const coat *layer, psd_style style)
{
    const int first = layer->mask.rgba ? -2 : -1;
    const int end = style.is_grey ? 1 : 3;
    put_area(records, layer->cel.area);
    put_big(records, end - first, 2);
    for (int id = first; id < end; id++) {
        const byte_list data =
            channel_of(id == -2 ? &layer->mask : &layer->cel, id < 0 ? 3 : id, style);
        put_big(records, id, 2);
        put_big(records, data.count, style.is_large ? 8 : 4);
        put(pixels, data.items, (size_t)data.count);
    }
    put(records, "8BIM", 4);
    put(records, layer->blend && layer->kind == PAINT ? layer->blend : "norm", 4);
    put(records,
        (uint8_t[]){(uint8_t)(255 - layer->fade), layer->is_clipped, layer->is_hidden ? 2 : 0, 0},
        4);
    put_sized(records, extras_of(layer), 4);
}

sn_bytes psd_of(int width, int height, const coat *coats, int count, psd_style style)
{
    const int wide = style.is_large ? 8 : 4;
    const int colors = style.is_grey ? 1 : 3;
    byte_list records = {0};
    byte_list pixels = {0};
    put_big(&records, -count, 2);
    for (int i = 0; i < count; i++) {
        put_record(&records, &pixels, &coats[i], style);
    }
    put(&records, pixels.items, (size_t)pixels.count);
    byte_list section = {0};
    put_sized(&section, records, wide);
    put_big(&section, 0, 4);
    byte_list out = {0};
    put(&out, "8BPS", 4);
    const int header[][2] = {{1 + style.is_large, 2},
                             {0, 6},
                             {colors, 2},
                             {height, 4},
                             {width, 4},
                             {8, 2},
                             {colors, 2},
                             {0, 8}};
    for (int i = 0; i < SN_COUNT(header); i++) {
        put_big(&out, header[i][0], header[i][1]);
    }
    put_sized(&out, section, wide);
    const sn_cel merged = swatch(0, 0, width, height * colors, 0xFFFFFFFF);
    const byte_list data = channel_of(&merged, 0, (psd_style){1, false, style.is_large});
    put(&out, data.items, (size_t)data.count);
    return bytes_of(out);
}

sn_bytes zip_of(const zip_member *members, int count)
{
    byte_list out = {0};
    byte_list directory = {0};
    for (int i = 0; i < count; i++) {
        const zip_member *member = &members[i];
        const sn_bytes wrapped = deflated(member->bytes);
        const size_t size = wrapped.size - 6; /* without zlib's header and checksum */
        byte_list shared = {0};
        put(&shared, "\24\0\0\0\10\0\0\0\0\0", 10);
        put_little(&shared, crc32_z(0, member->bytes.data, member->bytes.size), 4);
        put_little(&shared, size, 4);
        put_little(&shared, member->stated_size ? member->stated_size : member->bytes.size, 4);
        put_little(&shared, strlen(member->name), 4);
        put(&directory, "PK\1\2\24\0", 6);
        put(&directory, shared.items, (size_t)shared.count);
        put(&directory, (uint8_t[10]){0}, 10);
        put_little(&directory, (uint64_t)out.count, 4);
        put(&directory, member->name, strlen(member->name));
        put(&out, "PK\3\4", 4);
        put(&out, shared.items, (size_t)shared.count);
        put(&out, member->name, strlen(member->name));
        put(&out, wrapped.data + 2, size);
    }
    const int offset = out.count;
    put(&out, directory.items, (size_t)directory.count);
    put(&out, "PK\5\6\0\0\0\0", 8);
    put_little(&out, (uint64_t)count << 16 | (uint64_t)count, 4);
    put_little(&out, (uint64_t)directory.count, 4);
    put_little(&out, (uint64_t)offset, 6);
    return bytes_of(out);
}

sn_bytes png_of(const sn_cel *cel)
{
    const sn_image image = sn_cel_image(cel);
    sn_bytes png = {0};
    png.data = (uint8_t *)sn_png_encode(cx, &image, &png.size);
    return png;
}

sn_bytes openraster_of(int width, int height, const coat *coats, int count)
{
    SN_LIST(zip_member) members = {0};
    char *xml = sn_format(cx, "<image w='%d' h='%d'><stack>", width, height);
    for (int i = count - 1; i >= 0; i--) {
        const coat *layer = &coats[i];
        if (layer->kind == BEGIN_GROUP) {
            xml = sn_format(cx, "%s</stack>", xml);
            continue;
        }
        xml = sn_format(cx, "%s<%s name='%s' opacity='%.4f' visibility='%s' composite-op='%s'", xml,
                        layer->kind == PAINT ? "layer" : "stack", layer->name,
                        1 - layer->fade / 255.0, layer->is_hidden ? "hidden" : "visible",
                        layer->blend ? layer->blend : "svg:src-over");
        if (layer->kind == PAINT) {
            const zip_member member = {sn_format(cx, "data/%d.png", i), png_of(&layer->cel)};
            assert_true(SN_PUSH(cx, &members, member));
            xml = sn_format(cx, "%s src='%s' x='%d' y='%d'/", xml, member.name,
                            layer->cel.area.left, layer->cel.area.top);
        }
        xml = sn_format(cx, "%s>", xml);
    }
    xml = sn_format(cx, "%s</stack></image>", xml);
    assert_true(SN_PUSH(cx, &members, (zip_member){"stack.xml", {(uint8_t *)xml, strlen(xml)}}));
    return zip_of(members.items, members.count);
}

void write_bytes(const char *path, sn_bytes bytes)
{
    FILE *stream = fopen(path, "wb");
    assert_non_null(stream);
    assert_int_equal(fwrite(bytes.data, 1, bytes.size, stream), bytes.size);
    assert_int_equal(fclose(stream), 0);
}

typedef struct sitter {
    const sn_rig *rig;
    double pixel;
    coat_list coats;
} sitter;

static void paint_part(sitter *self, const char *part, const char *name, const char *settings)
{
    SN_SCRATCH(scratch, cx);
    const sn_rig *rig = self->rig;
    bool *chosen = SN_NEW(&scratch, bool, rig->part_count);
    chosen[part_named(rig, part)] = true;
    const sn_pose *pose = pose_puppet(rig, sn_format(cx, "svgRestPose=1 %s", settings));
    const sn_image image = paint_puppet(&scratch, rig, pose, chosen, rig->canvas, self->pixel);
    coat layer = {name, {{0, 0, image.width, image.height}, image.rgba}, .is_hidden = *settings};
    assert_true(sn_cel_copy(cx, &layer.cel, sn_cel_painted_area(&layer.cel), &layer.cel));
    assert_true(SN_PUSH(cx, &self->coats, layer));
}

static void paint_run(sitter *self, const char *names)
{
    char *rest = sn_copy_text(cx, names);
    for (const char *name = strsep(&rest, " "); name; name = strsep(&rest, " ")) {
        paint_part(self, name, name, "");
    }
}

static void begin_group(sitter *self)
{
    assert_true(SN_PUSH(cx, &self->coats, (coat){.kind = BEGIN_GROUP}));
}

static void end_group(sitter *self, const char *name, bool is_hidden)
{
    assert_true(SN_PUSH(cx, &self->coats, (coat){name, .kind = END_GROUP, .is_hidden = is_hidden}));
}

static void paint_face(sitter *self)
{
    static const char *const EYES[][2] = {{"rightEye", "Eye R"}, {"leftEye", "Eye L"}};
    static const char *const MOUTHS[][2] = {{"closed", "speech=1"}, {"aa", "aa=1"}, {"ih", "ih=1"},
                                            {"ou", "ou=1"},         {"ee", "ee=1"}, {"oh", "oh=1"}};
    for (int i = 0; i < SN_COUNT(EYES); i++) {
        begin_group(self);
        paint_part(self, EYES[i][0], "open", "");
        paint_part(self, EYES[i][0], "half", "blink=0.5");
        paint_part(self, EYES[i][0], "closed", "blink=1");
        end_group(self, EYES[i][1], false);
    }
    begin_group(self);
    paint_part(self, "mouth", "rest", "");
    for (int i = 0; i < SN_COUNT(MOUTHS); i++) {
        paint_part(self, "mouth", MOUTHS[i][0], MOUTHS[i][1]);
    }
    end_group(self, "Mouth", false);
}

static void mark_joint(sitter *self, const char *bone, const char *name)
{
    const sn_vec2 at = sn_origin(self->rig->bones[bone_named(self->rig, bone)].setup);
    const sn_cel dot = swatch((int)round(at.x / self->pixel) - 2,
                              (int)round(at.y / self->pixel) - 2, 4, 4, 0xFF00FFFF);
    assert_true(SN_PUSH(cx, &self->coats, (coat){name, dot}));
}

coat_list paint_humanoid(double zoom)
{
    static const char *const JOINTS[][2] = {{"UpperArm", "shoulder"}, {"LowerArm", "elbow"},
                                            {"Hand", "wrist"},        {"UpperLeg", "hip"},
                                            {"LowerLeg", "knee"},     {"Foot", "ankle"}};
    sitter self = {sn_rig_read(cx, "stock:humanoid"), 2 / zoom};
    paint_run(&self, "handR armR footR legR footL legL hairBack hips neck torso");
    begin_group(&self);
    paint_run(&self, "earR head cheekL cheekR nose");
    paint_face(&self);
    paint_run(&self, "hairFront earL browL browR");
    end_group(&self, "Head", false);
    paint_run(&self, "handL armL");
    begin_group(&self);
    for (int i = 0; i < 2 * SN_COUNT(JOINTS); i++) {
        const char *side = i % 2 ? "left" : "right";
        mark_joint(&self, sn_format(cx, "%s%s", side, JOINTS[i / 2][0]),
                   sn_format(cx, "joint %s %s", side, JOINTS[i / 2][1]));
    }
    end_group(&self, "Joints", true);
    return self.coats;
}

sn_image render_art(const char *arguments, const char *settings)
{
    assert_exit(0,
                "rig-build %s | weights-solve | pose-trace %s | "
                "render-skin --view canvas --scale 1 --background transparent -o shown.png",
                arguments, settings);
    const sn_bytes png = sn_read_file(cx, "shown.png");
    sn_image image;
    assert_true(sn_png_decode(cx, png.data, png.size, "shown.png", &image));
    return image;
}

uint32_t pixel_at(const sn_image *image, int x, int y)
{
    const uint8_t *rgba = image->rgba + 4 * ((size_t)y * (size_t)image->width + (size_t)x);
    return (uint32_t)rgba[0] << 24 | (uint32_t)rgba[1] << 16 | (uint32_t)rgba[2] << 8 | rgba[3];
}

double share_unlike(const sn_image *a, const sn_image *b, int levels)
{
    assert_int_equal(a->width, b->width);
    assert_int_equal(a->height, b->height);
    const size_t size = (size_t)a->width * (size_t)a->height;
    size_t unlike = 0;
    for (size_t i = 0; i < size; i++) {
        const uint8_t *p = a->rgba + 4 * i;
        const uint8_t *q = b->rgba + 4 * i;
        bool differs = abs(p[3] - q[3]) > levels;
        for (int k = 0; k < 3; k++) {
            differs |= abs(p[k] * p[3] - q[k] * q[3]) > 255 * levels;
        }
        unlike += differs;
    }
    return (double)unlike / (double)size;
}

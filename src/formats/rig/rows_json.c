#include <string.h>

#include "base/memory.h"
#include "formats/rig/rig_json.h"
#include "rig/deform/vertices.h"
#include "sinew/limits.h"

/* The part's own few bones are tried first, since a large rig has thousands. */
static int find_bone(sn_json place, const sn_rig *rig, const sn_part *part, const char *name)
{
    for (int i = 0; i < part->core_count; i++) {
        const int bone = part->cores[i].bone;
        if (bone >= 0 && strcmp(rig->bones[bone].name, name) == 0) {
            return bone;
        }
    }
    return sn_bone_named(place, rig, name);
}

static sn_influence read_influence(sn_json item, const sn_rig *rig, const sn_part *part)
{
    if (item.node->string) {
        return (sn_influence){find_bone(item, rig, part, item.node->string),
                              sn_json_number(item, 0)};
    }
    const int bone = sn_bone_read(sn_json_either(item, "bone", "layer"), rig);
    return (sn_influence){bone, sn_json_number(sn_json_require(sn_json_get(item, "weight")), 0)};
}

/* Rows are short, and mostly in order already. Equal weights keep theirs. */
static void sort_heaviest_first(sn_influence *row, int count)
{
    for (int i = 1; i < count && i < SN_MAX_BONES; i++) {
        const sn_influence moved = row[i];
        int place = i;
        for (; place > 0 && row[place - 1].weight < moved.weight; place--) {
            row[place] = row[place - 1];
        }
        row[place] = moved;
    }
}

static bool read_rows(sn_json list, const sn_rig *rig, const sn_part *part, int wanted,
                      sn_weight_rows *rows)
{
    sn_context *cx = sn_json_context(list);
    const int count = sn_json_array(sn_json_require(list), SN_MAX_POINTS);
    if (wanted == 0) {
        return sn_json_fail(list, "rows of weights need the vertices that they are for; give the "
                                  "mesh, or add the rows to the built rig");
    }
    if (count != wanted) {
        return sn_json_fail(list, "%d rows of weights for %d points; give one row for each", count,
                            wanted);
    }
    SN_LIST(sn_influence) influences = {0};
    rows->starts = SN_NEW(cx, int, count + 1);
    if (!rows->starts || !SN_RESERVE(cx, &influences, count)) {
        return false;
    }
    int point = 0;
    SN_JSON_EACH (row, list) {
        if (!cJSON_IsObject(row.node) && !cJSON_IsArray(row.node)) {
            sn_json_fail(row, "expected a row of weights; write it as {\"bone\": weight, ...}");
        }
        SN_JSON_EACH (item, row) {
            const sn_influence influence = read_influence(item, rig, part);
            (void)SN_PUSH(cx, &influences, influence);
        }
        sort_heaviest_first(influences.items + rows->starts[point],
                            influences.count - rows->starts[point]);
        rows->starts[++point] = influences.count;
    }
    rows->influences = influences.items;
    return !sn_failed(cx);
}

bool sn_rows_read(sn_json list, const sn_rig *rig, const sn_part *part, sn_weight_rows *rows)
{
    return read_rows(list, rig, part, part->point_count, rows);
}

static void check_row(sn_json json, const sn_rig *rig, const sn_part *part, const sn_influence *row,
                      int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++) {
        const char *name = rig->bones[row[i].bone].name;
        if (sn_part_core_of(part, row[i].bone) < 0) {
            sn_json_fail(json, "\"%s\" is not one of the skin's bones; add it to them", name);
        }
        if (row[i].weight < 0) {
            sn_json_fail(json, "bone \"%s\" has a negative weight; use 0 or more", name);
        }
        for (int k = 0; k < i; k++) {
            if (row[k].bone == row[i].bone) {
                sn_json_fail(json, "bone \"%s\" is in the row twice; keep one", name);
            }
        }
        sum += row[i].weight;
    }
    if (sum <= 0) {
        sn_json_fail(json, "the row has no weight; give it a bone with more than 0");
    }
}

static void check_skin_rows(sn_json list, const sn_rig *rig, const sn_part *part,
                            const sn_weight_rows *rows)
{
    const int *start = rows->starts;
    SN_JSON_EACH (item, list) {
        check_row(item, rig, part, rows->influences + start[0], start[1] - start[0]);
        start++;
    }
}

/* Rows are for the vertices as they were drawn, so nothing else may need to add any. */
static bool check_company(sn_json list, const sn_part *part)
{
    for (int i = 0; i < part->deformer_count; i++) {
        const sn_deformer_kind kind = part->deformers[i].kind;
        if (part->drawing && kind != SN_DEFORMER_SKIN) {
            return sn_json_fail(list, "a drawing with rows of weights takes no other deformer; "
                                      "remove the others, or let the weights be solved");
        }
        if (kind == SN_DEFORMER_PINS) {
            return sn_json_fail(list, "rows of weights and pins cannot share a mesh; remove the "
                                      "pins, or let the weights be solved");
        }
    }
    return true;
}

/* Gives each vertex's row to its handles too. */
static bool spread_rows(sn_context *cx, const sn_int_list *vertices, const sn_weight_rows *given,
                        sn_part *part)
{
    sn_weight_rows *rows = &part->painted;
    rows->starts = SN_NEW(cx, int, part->point_count + 1);
    rows->influences = SN_NEW(cx, sn_influence, 3 * given->starts[vertices->count]);
    int *row_of = SN_NEW(cx, int, vertices->count);
    if (!rows->starts || !rows->influences || !row_of) {
        return false;
    }
    for (int i = 0; i < vertices->count; i++) {
        row_of[vertices->items[i] / 3] = i;
    }
    int used = 0;
    for (int point = 0; point < part->point_count; point++) {
        const int row = row_of[point / 3];
        for (int i = given->starts[row]; i < given->starts[row + 1]; i++) {
            rows->influences[used++] = given->influences[i];
        }
        rows->starts[point + 1] = used;
    }
    return true;
}

void sn_painted_rows_read(sn_json list, bool is_judged, const sn_rig *rig, sn_part *part)
{
    sn_context *cx = sn_json_context(list);
    SN_SCRATCH(scratch, cx);
    if (part->drawing) {
        part->points = sn_drawing_lay_out(cx, part->drawing, 0, rig->file, &part->point_count);
    }
    const sn_int_list vertices = sn_part_vertices(&scratch, part);
    if (sn_failed(cx) || !check_company(list, part) ||
        !read_rows(list, rig, part, vertices.count, &part->painted)) {
        return;
    }
    const sn_weight_rows given = part->painted;
    if (is_judged) {
        check_skin_rows(list, rig, part, &given);
    }
    if (part->drawing) {
        spread_rows(cx, &vertices, &given, part);
    }
}

typedef struct row_writer {
    sn_writer *writer;
    const sn_rig *rig;
    const sn_weight_rows *rows;
} row_writer;

static void write_row(void *user, int point)
{
    const row_writer *self = user;
    const sn_weight_rows *rows = self->rows;
    sn_write_object(self->writer, NULL, SN_INLINE);
    for (int i = rows->starts[point]; i < rows->starts[point + 1]; i++) {
        sn_write_number(self->writer, self->rig->bones[rows->influences[i].bone].name,
                        rows->influences[i].weight);
    }
    sn_write_object_end(self->writer);
}

void sn_painted_rows_write(sn_writer *writer, const sn_rig *rig, const sn_part *part)
{
    sn_write_array(writer, "painted", SN_INLINE);
    sn_part_visit_vertices(part, write_row, &(row_writer){writer, rig, &part->painted});
    sn_write_array_end(writer);
}

void sn_skin_rows_write(sn_writer *writer, const sn_rig *rig, const sn_part *part)
{
    sn_write_array(writer, "rows", SN_INLINE);
    for (int point = 0; point < part->point_count; point++) {
        write_row(&(row_writer){writer, rig, &part->skin->rows}, point);
    }
    sn_write_array_end(writer);
}

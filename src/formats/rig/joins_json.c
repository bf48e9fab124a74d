#include "formats/rig/rig_json.h"
#include "rig/joins.h"
#include "sinew/limits.h"

/* Why a part cannot take weights that are solved for several, or NULL. */
static const char *obstacle_in(const sn_part *part)
{
    bool is_painted = part->painted.starts != NULL;
    for (int i = 0; i < part->core_count; i++) {
        is_painted |= part->cores[i].painted_map >= 0;
    }
    if (is_painted) {
        return "painted weights";
    }
    if (part->drawing && part->point_count == 0) {
        return "empty drawing";
    }
    if (sn_part_skinning(part)) {
        return "skin deformer";
    }
    return part->mesh && part->mesh->mode == SN_MESH_QUAD ? "quad mesh" : NULL;
}

static void read_join(sn_json name, sn_rig *rig, int own)
{
    const char *wanted = sn_json_name(name);
    const int other = SN_FIND(rig->parts, rig->part_count, wanted);
    if (other < 0) {
        sn_json_fail(name, "the rig has no part \"%s\"; %s", wanted,
                     SN_HINT(rig->parts, rig->part_count, wanted).text);
        return;
    }
    if (other == own) {
        sn_json_fail(name, "part \"%s\" is joined to itself; name another", wanted);
        return;
    }
    const sn_part *const pair[] = {&rig->parts[own], &rig->parts[other]};
    for (int i = 0; i < 2; i++) {
        if (obstacle_in(pair[i])) {
            sn_json_fail(name,
                         "joined parts are solved as one, which part \"%s\" cannot be with its %s; "
                         "remove that or the join",
                         pair[i]->name, obstacle_in(pair[i]));
        }
    }
    sn_rig_join(rig, own, other);
}

bool sn_joins_read(sn_json parts, sn_rig *rig)
{
    int index = 0;
    SN_JSON_EACH (part, parts) {
        const sn_json joined = sn_json_get(part, "joined");
        if (cJSON_IsString(joined.node)) {
            read_join(joined, rig, index);
        } else if (sn_json_array(joined, SN_MAX_PARTS) > 0) {
            SN_JSON_EACH (name, joined) {
                read_join(name, rig, index);
            }
        }
        index++;
    }
    return !sn_json_failed(parts) && sn_rig_share_bones(sn_json_context(parts), rig);
}

void sn_joins_write(sn_writer *writer, const sn_rig *rig, const sn_part *part)
{
    const sn_part *leader = sn_join_leader(rig, part);
    if (leader != part) {
        sn_write_text(writer, "joined", leader->name);
    }
}

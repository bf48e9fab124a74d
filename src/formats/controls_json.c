/* A rig's controls and sockets. */
#include "base/memory.h"
#include "formats/rig_json.h"
#include "sinew/limits.h"

bool sn_controls_read(sn_json root, sn_rig *rig)
{
    const sn_json map = sn_json_either(root, "controls", "parameters");
    rig->controls = SN_NEW(sn_json_context(map), sn_control, sn_json_map(map, SN_MAX_CONTROLS));
    SN_JSON_EACH (item, map) {
        sn_control *control = &rig->controls[rig->control_count++];
        sn_json_object(item, "default min max type animatable");
        sn_json_word(sn_json_get(item, "type"), "number", 0);
        control->name = sn_copy_text(sn_json_context(map), item.node->string);
        control->min = sn_json_number(sn_json_get(item, "min"), -INFINITY);
        control->max = sn_json_within(sn_json_get(item, "max"), INFINITY, control->min, INFINITY);
        control->rest =
            sn_json_within(sn_json_get(item, "default"), sn_clamp(0, control->min, control->max),
                           control->min, control->max);
    }
    return !sn_json_failed(root);
}

bool sn_sockets_read(sn_json map, sn_rig *rig)
{
    rig->sockets = SN_NEW(sn_json_context(map), sn_socket, sn_json_map(map, SN_MAX_BONES));
    SN_JSON_EACH (item, map) {
        sn_socket *socket = &rig->sockets[rig->socket_count++];
        sn_json_object(item, "bone point rotation");
        socket->name = sn_copy_text(sn_json_context(map), item.node->string);
        socket->bone = sn_bone_read(sn_json_get(item, "bone"), rig);
        socket->point = sn_json_point(sn_json_get(item, "point"), socket->point);
        socket->rotation = sn_json_number(sn_json_get(item, "rotation"), 0);
    }
    return !sn_json_failed(map);
}

void sn_controls_write(sn_writer *writer, const sn_rig *rig)
{
    if (rig->control_count == 0) {
        return;
    }
    sn_write_object(writer, "controls", SN_LINES);
    for (int i = 0; i < rig->control_count; i++) {
        const sn_control *control = &rig->controls[i];
        sn_write_object(writer, control->name, SN_INLINE);
        sn_write_number(writer, "default", control->rest);
        sn_write_unless(writer, "min", control->min, -INFINITY);
        sn_write_unless(writer, "max", control->max, INFINITY);
        sn_write_object_end(writer);
    }
    sn_write_object_end(writer);
}

void sn_sockets_write(sn_writer *writer, const sn_rig *rig)
{
    if (rig->socket_count == 0) {
        return;
    }
    sn_write_object(writer, "sockets", SN_LINES);
    for (int i = 0; i < rig->socket_count; i++) {
        const sn_socket *socket = &rig->sockets[i];
        sn_write_object(writer, socket->name, SN_INLINE);
        sn_write_text(writer, "bone", rig->bones[socket->bone].name);
        sn_write_point(writer, "point", socket->point);
        sn_write_unless(writer, "rotation", socket->rotation, 0);
        sn_write_object_end(writer);
    }
    sn_write_object_end(writer);
}

#include "base/memory.h"
#include "formats/rig/deformers_json.h"

static void read_pin(sn_json json, const sn_rig *rig, sn_pins *pins)
{
    sn_json_object(json, "id rest target");
    sn_pin pin = {.name = sn_json_name(sn_json_get(json, "id")),
                  .rest = sn_json_point(sn_json_require(sn_json_get(json, "rest")), (sn_vec2){0})};
    if (SN_FIND(pins->pins, pins->pin_count, pin.name) >= 0) {
        sn_json_fail(sn_json_get(json, "id"), "two pins have the id \"%s\"; rename one", pin.name);
    }
    for (int i = 0; i < pins->pin_count; i++) {
        if (sn_distance(pins->pins[i].rest, pin.rest) == 0) {
            sn_json_fail(sn_json_get(json, "rest"),
                         "pins \"%s\" and \"%s\" rest on the same point; move or remove one",
                         pins->pins[i].name, pin.name);
        }
    }
    sn_rig_point_read(sn_json_get(json, "target"), rig, pin.rest, &pin.target);
    pins->pins[pins->pin_count++] = pin;
}

static void read_region(sn_json json, sn_pins *pins)
{
    sn_json_object(json, "id center radius stiffness falloff");
    sn_stiffness_region region = {.name = sn_json_name(sn_json_get(json, "id"))};
    region.center = sn_json_point(sn_json_require(sn_json_get(json, "center")), region.center);
    region.radius = sn_json_positive(sn_json_require(sn_json_get(json, "radius")), 1);
    region.stiffness = sn_json_within(sn_json_get(json, "stiffness"), 1, 0, 1);
    region.falloff = sn_json_within(sn_json_get(json, "falloff"), 1, 0, 1);
    if (SN_FIND(pins->regions, pins->region_count, region.name) >= 0) {
        sn_json_fail(sn_json_get(json, "id"), "two regions have the id \"%s\"; rename one",
                     region.name);
    }
    pins->regions[pins->region_count++] = region;
}

void sn_pins_read(sn_json json, const sn_rig *rig, sn_pins *pins)
{
    const sn_json list = sn_json_require(sn_json_get(json, "pins"));
    const sn_json regions = sn_json_get(json, "stiffnessRegions");
    const int count = sn_json_array(list, SN_MAX_PINS);
    if (count == 0) {
        sn_json_fail(list, "there are no pins; add one or remove the deformer");
    }
    *pins = (sn_pins){.pins = SN_NEW(sn_json_context(json), sn_pin, count)};
    pins->regions =
        SN_NEW(sn_json_context(json), sn_stiffness_region, sn_json_array(regions, SN_MAX_PINS));
    pins->spacing = sn_json_positive(sn_json_get(json, "spacing"), 0);
    SN_JSON_EACH (item, list) {
        read_pin(item, rig, pins);
    }
    SN_JSON_EACH (item, regions) {
        read_region(item, pins);
    }
}

void sn_pins_write(sn_writer *writer, const sn_pins *pins)
{
    sn_write_unless(writer, "spacing", pins->spacing, 0);
    sn_write_array(writer, "pins", SN_LINES);
    for (int i = 0; i < pins->pin_count; i++) {
        sn_write_object(writer, NULL, SN_INLINE);
        sn_write_text(writer, "id", pins->pins[i].name);
        sn_write_point(writer, "rest", pins->pins[i].rest);
        sn_channel_write(writer, "target", &pins->pins[i].target);
        sn_write_object_end(writer);
    }
    sn_write_array_end(writer);
    sn_write_array(writer, "stiffnessRegions", pins->region_count > 0 ? SN_LINES : SN_INLINE);
    for (int i = 0; i < pins->region_count; i++) {
        const sn_stiffness_region *region = &pins->regions[i];
        sn_write_object(writer, NULL, SN_INLINE);
        sn_write_text(writer, "id", region->name);
        sn_write_point(writer, "center", region->center);
        sn_write_number(writer, "radius", region->radius);
        sn_write_number(writer, "stiffness", region->stiffness);
        sn_write_number(writer, "falloff", region->falloff);
        sn_write_object_end(writer);
    }
    sn_write_array_end(writer);
}

/* The formats that hold textured meshes. */
#include "sinew/meshed.h"

#include "base/file.h"
#include "base/hash.h"
#include "files.h"
#include "formats.h"
#include "settings.h"
#include "sinew/formats.h"

static void describe_meshing(command *self, const sn_reel *source, const sn_meshed *meshed)
{
    const sn_rig *rig = meshed->reel.rig;
    if (rig == source->rig) {
        return;
    }
    sn_figure_number(self->report->measured, "density", meshed->density);
    sn_figure *pictures = sn_figure_group(self->report->measured, "pictures_of_drawings");
    for (int i = 0; i < source->rig->part_count; i++) {
        int count = 0;
        for (int part = 0; part < rig->part_count; part++) {
            count += meshed->origins[part] == i && rig->parts[part].mesh;
        }
        if (source->rig->parts[i].drawing) {
            sn_figure_number(pictures, source->rig->parts[i].name, count);
        }
    }
}

static bool mesh_reel(command *self, const sn_reel *source, sn_meshed *meshed)
{
    const settings *given = self->settings;
    const sn_meshing_options options = {given->density, given->redraw / 100};
    if (!sn_reel_mesh(self->cx, source, options, meshed)) {
        return false;
    }
    describe_meshing(self, source, meshed);
    return !given->verify || sn_verify_meshing(self->cx, source, meshed, self->report);
}

typedef sn_export exporter(sn_context *cx, const sn_reel *reel, const sn_export_options *options);

static sn_export make_files(command *self, const sn_reel *reel, exporter *make)
{
    sn_export_options options;
    sn_meshed meshed;
    const bool is_ready = read_export_options(self, &options) && mesh_reel(self, reel, &meshed);
    return is_ready ? make(self->cx, &meshed.reel, &options) : (sn_export){0};
}

bool export_gltf(command *self, const sn_reel *reel)
{
    return store_beside(self, make_files(self, reel, sn_export_gltf));
}

bool export_spine(command *self, const sn_reel *reel)
{
    if (!self->out || sn_is_descriptor_path(self->out)) {
        return command_refuse(self, "Spine needs --out, beside which the atlas is written");
    }
    if (sn_word_index("atlas png", sn_extension(self->out)) >= 0) {
        return command_refuse(self, "--out names Spine's .json file, and the atlas goes beside it");
    }
    return store_beside(self, make_files(self, reel, sn_export_spine));
}

bool export_rigc(command *self, const sn_reel *reel)
{
    const settings *given = self->settings;
    if (!self->out) {
        return command_refuse(self, "rig-c needs --out, the folder for its specs and images");
    }
    if (given->verify) {
        return command_refuse(self, "only rig-c can play its specs, so they cannot be verified; "
                                    "-f spine has the same bones, meshes and keys, and can");
    }
    return store_in_folder(self, make_files(self, reel, sn_export_rigc));
}

bool export_rig(command *self, const sn_reel *reel)
{
    sn_meshed meshed;
    if (!mesh_reel(self, reel, &meshed)) {
        return false;
    }
    const sn_rig *rig = meshed.reel.rig;
    for (int i = reel->rig->picture_count; i < rig->picture_count; i++) {
        sn_picture *picture = &rig->pictures[i];
        picture->png = sn_png_encode(self->cx, &picture->image, &picture->png_size);
        if (!picture->png) {
            return false;
        }
        sn_sha256(picture->png, picture->png_size, picture->sha256);
    }
    FILE *stream = command_open_output(self);
    return stream && sn_rig_write(self->cx, stream, rig);
}

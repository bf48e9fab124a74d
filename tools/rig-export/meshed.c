/* The formats that hold textured meshes. */
#include "formats.h"
#include "sinew/formats.h"

bool export_rig(command *self, const sn_reel *reel)
{
    FILE *stream = command_open_output(self);
    if (stream) {
        sn_rig_write(stream, reel->rig);
    }
    return stream != NULL;
}

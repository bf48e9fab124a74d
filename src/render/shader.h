/* What colour one triangle of a posed mesh gives to a pixel. */
#ifndef SN_RENDER_SHADER_H
#define SN_RENDER_SHADER_H

#include "render/canvas.h"
#include "render/scan.h"
#include "render/texture.h"
#include "sinew/rig.h"

typedef struct sn_posed_mesh {
    const sn_mesh *mesh;
    const sn_texture *texture;
    const sn_vec2 *points; /* pixels of the canvas, from sn_scan_snap() */
    const sn_color *tints; /* per point, with alpha as the strength; or NULL */
    /* The most that a pixel is taken to span. A triangle crushed in a joint would otherwise blur
     * in far-off transparency, and leave pinholes. */
    sn_vec2 widest_footprint;
} sn_posed_mesh;

typedef struct sn_shader {
    const sn_texture *texture;
    sn_affine to_texels; /* from the canvas to the picture */
    sn_vec2 footprint;   /* half of what a pixel spans along each axis of the picture */
    sn_box interior;     /* the texels at which filtering alone gives the colour */
    int level;
    int coarse_share; /* of the next level, under SN_WHOLE_SHARE */

    bool tinted;
    sn_affine to_shares; /* from the canvas to the shares of the second and third corners */
    sn_color tints[3];
} sn_shader;

sn_posed_mesh sn_posed_mesh_of(const sn_mesh *mesh, const sn_texture *texture,
                               const sn_vec2 *points, const sn_color *tints);

void sn_posed_corners(const sn_posed_mesh *posed, int triangle, sn_vec2 corners[3]);

sn_shader sn_shader_of(const sn_posed_mesh *posed, int triangle);

static inline bool sn_shader_minifies(const sn_shader *shader)
{
    return shader->level > 0 || shader->coarse_share > 0;
}

/* The colour at any pixel, in the triangle or not. It fades out across the picture's border. */
uint32_t sn_shade_pixel(const sn_shader *shader, int x, int y);

/* Lays the colours of a span over the canvas. */
void sn_shade_span(const sn_shader *shader, sn_canvas *canvas, int row, sn_span span);

#endif

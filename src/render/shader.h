/* What colour one triangle of a posed mesh gives to a pixel. */
#ifndef SN_RENDER_SHADER_H
#define SN_RENDER_SHADER_H

#include "render/canvas.h"
#include "render/scan.h"
#include "render/texture.h"
#include "render/tint.h"

typedef struct sn_posed_mesh {
    const sn_mesh *mesh;
    const sn_texture *texture;
    const sn_vec2 *points; /* pixels of the canvas, from sn_scan_snap() */
    const sn_tint *tint;   /* or NULL */
    /* The most texels that a pixel is taken to span along u and v. A triangle crushed in a joint
     * would otherwise blur in far-off transparency, and leave pinholes. */
    sn_vec2 steepest;
} sn_posed_mesh;

typedef struct sn_shader {
    sn_sampler sampler;
    sn_affine to_texels;            /* from the canvas to the picture */
    sn_vec2 gradient_u, gradient_v; /* texels per pixel, within the mesh's steepest */
    sn_box interior;                /* the texels at which filtering alone gives the colour */
    bool all_interior;              /* the whole triangle lies there */

    const sn_tint *tint; /* or NULL */
    sn_triangle triangle;
    sn_affine to_shares; /* from the canvas to the shares of the second and third corners */
} sn_shader;

sn_posed_mesh sn_posed_mesh_of(const sn_mesh *mesh, const sn_texture *texture,
                               const sn_vec2 *points, const sn_tint *tint);

void sn_posed_corners(const sn_posed_mesh *posed, int triangle, sn_vec2 corners[3]);

sn_shader sn_shader_of(const sn_posed_mesh *posed, int triangle);

static inline bool sn_shader_minifies(const sn_shader *shader)
{
    return shader->sampler.level > 0 || shader->sampler.coarse_share > 0;
}

/* The colour at any pixel, in the triangle or not. It fades out across the picture's border. */
uint32_t sn_shade_pixel(const sn_shader *shader, int x, int y);

/* Lays the colours of the scanned pixels over the canvas. */
void sn_shade_scan(const sn_shader *shader, const sn_scan *scan, sn_canvas *canvas);

#endif

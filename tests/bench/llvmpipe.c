#include "llvmpipe.h"

#include <GL/osmesa.h>

#include "base/text.h"

struct llvmpipe {
    const sn_mesh *mesh;
    sn_image image;
};

static void destroy_context(void *context)
{
    OSMesaDestroyContext(context);
}

static void load_texture(sn_context *cx, const sn_image *picture)
{
    const int bytes = 4 * picture->width * picture->height;
    uint8_t *premultiplied = scene_alloc(cx, bytes, 1);
    for (int i = 0; i < bytes; i++) {
        const int alpha = i % 4 == 3 ? 255 : picture->rgba[i | 3];
        premultiplied[i] = (uint8_t)((picture->rgba[i] * alpha + 127) / 255);
    }
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, picture->width, picture->height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, premultiplied);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_REPLACE);
    glEnable(GL_TEXTURE_2D);
}

static void load_points(sn_context *cx, const scene *s)
{
    float(*points)[4] = scene_alloc(cx, s->part.point_count, sizeof *points);
    for (int i = 0; i < s->part.point_count; i++) {
        points[i][0] = (float)s->posed[i].x;
        points[i][1] = (float)s->posed[i].y;
        points[i][2] = (float)(s->mesh.texels[i].x / s->picture.image.width);
        points[i][3] = (float)(s->mesh.texels[i].y / s->picture.image.height);
    }
    glVertexPointer(2, GL_FLOAT, sizeof *points, &points[0][0]);
    glTexCoordPointer(2, GL_FLOAT, sizeof *points, &points[0][2]);
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_TEXTURE_COORD_ARRAY);
}

llvmpipe *llvmpipe_create(sn_context *cx, const scene *s, const sn_render_options *options)
{
    /* 0 rasterises on the calling thread; 1 would add a second thread to it. */
    setenv("LP_NUM_THREADS", sn_phrase_of("%d", cx->threads > 1 ? cx->threads : 0).text, 1);
    setenv("GALLIUM_DRIVER", "llvmpipe", 1);
    setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);

    const int width = options->width;
    const int height = options->height;
    llvmpipe *mesa = scene_alloc(cx, 1, sizeof *mesa);
    *mesa = (llvmpipe){&s->mesh, {width, height, scene_alloc(cx, width * height, 4)}};
    OSMesaContext context = OSMesaCreateContextExt(OSMESA_RGBA, 0, 0, 0, NULL);
    if (!context || !sn_defer(cx, destroy_context, context) ||
        !OSMesaMakeCurrent(context, mesa->image.rgba, GL_UNSIGNED_BYTE, width, height) ||
        !strstr((const char *)glGetString(GL_RENDERER), "llvmpipe")) {
        sn_fail(cx, NULL, NULL, "OSMesa gave no llvmpipe context; install libosmesa6-dev");
        return NULL;
    }
    glMatrixMode(GL_PROJECTION);
    glOrtho(0, width, 0, height, -1, 1);
    glDisable(GL_DITHER);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    const sn_color background = options->background;
    glClearColor((float)background.red, (float)background.green, (float)background.blue, 1);
    load_texture(cx, &s->picture.image);
    load_points(cx, s);
    return mesa;
}

const sn_image *llvmpipe_draw(llvmpipe *mesa)
{
    glClear(GL_COLOR_BUFFER_BIT);
    glDrawElements(GL_TRIANGLES, 3 * mesa->mesh->triangle_count, GL_UNSIGNED_INT,
                   mesa->mesh->triangles);
    glFinish();
    return &mesa->image;
}

const char *llvmpipe_name(sn_context *cx)
{
    return sn_format(cx, "%s, OpenGL %s", glGetString(GL_RENDERER), glGetString(GL_VERSION));
}

/* What a frame shows, in what order and through what camera. The rasteriser and the SVG writer
 * share it. */
#ifndef SN_RENDER_COMPOSITION_H
#define SN_RENDER_COMPOSITION_H

#include "render/renderer.h"

/* Actors that lie over every shot. */
#define SN_OVER_SHOTS ((sn_framing){.shot = -1, .camera = SN_IDENTITY})

/* One copy of a part, to be drawn. */
typedef struct sn_showing {
    int actor, part;
    const sn_pose *pose;
    sn_affine camera; /* from the rig's space to the image's pixels */
} sn_showing;

typedef struct sn_compositor {
    bool (*draw)(void *user, const sn_showing *showing);
    /* What is drawn between these two fades as one picture. They nest. */
    bool (*begin_group)(void *user, double opacity);
    bool (*end_group)(void *user, double opacity);
    void *user;
} sn_compositor;

/* Draws one shot's actors, back to front. Outside a scene, any framing shows every actor. */
bool sn_compose_shot(sn_context *cx, const sn_renderer *renderer, const sn_frame *frame,
                     sn_framing framing, const sn_compositor *compositor);

sn_color sn_shot_background(const sn_renderer *renderer, const sn_frame *frame, sn_framing framing);

bool sn_shot_shows(const sn_renderer *renderer, const sn_frame *frame, sn_framing framing,
                   int actor);
/* From an actor's own space to the image's pixels. */
sn_affine sn_actor_camera(const sn_renderer *renderer, const sn_frame *frame, sn_framing framing,
                          int actor);

#endif

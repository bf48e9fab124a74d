/* Sprite sheets: the frames of several clips, trimmed and packed, and the JSON that finds them. */
#ifndef RENDER_SKIN_SPRITES_H
#define RENDER_SKIN_SPRITES_H

#include "base/hash.h"
#include "geometry/packing.h"
#include "render-skin/sinks.h"

enum {
    MAX_SPRITE_CLIPS = 256,
    MAX_SPRITE_PAGE_SIDE = 8192,
};

/* What the user asked for. */
typedef struct sprite_settings {
    const char *pivot; /* "x,y", or NULL */
    int padding;       /* clear pixels on each side of a sprite */
    int page_size;
} sprite_settings;

typedef struct sprite_clip {
    const char *name;
    playback source;
    order wanted;
} sprite_clip;

/* Trimmed pixels, which any number of frames may show. */
typedef struct sprite {
    sn_image image;
    char hash[SN_HASH_TEXT_SIZE];
} sprite;

typedef struct sprite_frame {
    int clip, number;
    int sprite;
    int x, y; /* of the sprite in the untrimmed frame */
} sprite_frame;

typedef struct sprite_sheet {
    int clip_count;
    sprite_clip *clips; /* all with one view and size */
    sn_vec2 pivot;      /* in the rig's units */
    SN_LIST(sprite) sprites;
    SN_LIST(sprite_frame) frames; /* clip after clip */
    sn_packed *places;            /* per sprite */
    sn_packing packing;
} sprite_sheet;

/* Opens each input, "[NAME=]TRACE", as a clip that has no order yet. */
bool open_sprite_clips(command *self, sprite_sheet *sheet);

/* A header that covers every clip, to aim their one camera with. */
sn_trace cover_sprite_clips(const sprite_sheet *sheet);

/* With `may_shift`, moves the view by under a pixel to put the pivot on a pixel's corner. */
bool choose_pivot(command *self, const sprite_settings *asked, bool may_shift, sprite_sheet *sheet,
                  sn_render_options *render);

/* Draws the clips' orders and packs them. */
bool draw_sprites(command *self, const sprite_settings *asked, sprite_sheet *sheet);

/* Writes --out, and the pages beside it. */
bool write_sprite_files(command *self, const sprite_sheet *sheet);

#endif

/* A painting: layers of pixels in groups, as a painting program keeps them. */
#ifndef SN_FORMATS_LAYERED_PAINTING_H
#define SN_FORMATS_LAYERED_PAINTING_H

#include "base/memory.h"
#include "build/recognise/names.h"
#include "render/cel.h"

enum {
    SN_MAX_PAINTED_LAYERS = 4096, /* groups included */
    SN_MAX_GROUP_DEPTH = 64,
    SN_MAX_LAYER_OFFSET = 1 << 24,
    SN_MAX_STORED_PIXELS = 1 << 30,   /* in all layers and masks, as the file has them */
    SN_MAX_PAINTED_PIXELS = 256 << 20 /* once the layers are trimmed to their paint */
};

typedef struct sn_layer_mask {
    sn_area area;
    const uint8_t *levels; /* one for each pixel of the area */
    uint8_t hidden_beyond; /* 255 less the level outside the area */
} sn_layer_mask;

typedef struct sn_painted_layer {
    const char *name; /* valid UTF-8, or NULL */
    int parent;       /* -1 for the root */
    int end;          /* one past its last descendant */
    bool is_group, is_hidden;
    bool passes_through; /* a group whose layers blend with what is under it */
    bool is_clipped;     /* to the nearest layer under it in its group that is not */
    sn_laying laying;
    sn_cel cel;         /* of a group, only the area round its layers */
    sn_layer_mask mask; /* of a group; that of a layer is in its alpha */
    const char *lack;   /* or NULL; what it has that cannot be drawn, and what to do */
} sn_painted_layer;

typedef struct sn_painting {
    sn_context *cx; /* owns the layers */
    const char *file;
    sn_area canvas;
    sn_cel merged;                    /* the whole as its program showed it, if the file has that */
    bool is_unordered;                /* its order was made up from the names */
    SN_LIST(sn_painted_layer) layers; /* the root first, parents before children, back to front */
    int open_group, depth;            /* while it is read */
    size_t stored_pixels, painted_pixels;
} sn_painting;

#define SN_EACH_PAINTED_CHILD(child, painting, group)                                              \
    for (int(child) = (group) + 1; (child) < (painting)->layers.items[group].end;                  \
         (child) = (painting)->layers.items[child].end)

/* painting.c: for readers, which add every layer before they decode any. */

bool sn_painting_begin(sn_context *cx, const char *file, sn_painting *painting);
bool sn_painting_set_canvas(sn_painting *painting, int64_t width, int64_t height);

/* Adds a layer in front, and returns its index or -1. What follows a group goes into it. */
int sn_painting_add(sn_painting *painting, sn_painted_layer layer);
void sn_painting_close_group(sn_painting *painting);

/* Checks the place and size of pixels that are yet to be decoded, and counts them. */
bool sn_painting_admit(sn_painting *painting, const char *name, int64_t left, int64_t top,
                       int64_t width, int64_t height, sn_area *area);

/* Gives a layer a trimmed copy of a cel. */
bool sn_painting_set_cel(sn_painting *painting, int layer, const sn_cel *cel);

/* Measures the groups, refuses what would take too long to paint, and settles the light. */
bool sn_painting_finish(sn_painting *painting);

/* A name from a file, as valid UTF-8 with no control characters; NULL if it is empty. */
const char *sn_painting_name(sn_context *cx, const uint8_t *text, size_t size);

/* `layer "arm"`, for messages. `name` may be NULL. */
sn_phrase sn_layer_place(const char *name);

/* What the name of a layer says, given the group that it is in. */
sn_meaning sn_painted_meaning(const sn_painting *painting, const sn_vocabulary *vocabulary,
                              int layer);

/* flatten.c */

void sn_layer_mask_apply(const sn_layer_mask *mask, const sn_cel *cel);

/* What a layer or group shows in an area when it is alone, before its own opacity. */
bool sn_painting_flatten(sn_context *cx, const sn_painting *painting, int layer, sn_area area,
                         sn_cel *cel);

/* What a layer would blend with in an area, if it and the groups round it were shown. */
bool sn_painting_backdrop(sn_context *cx, const sn_painting *painting, int layer, sn_area area,
                          sn_cel *cel);

/* light.c: files do not say whether their layers mix as sRGB values or, as in GIMP, as amounts of
 * light. This sets the way that is more like `merged`. */
bool sn_painting_settle_light(sn_painting *painting);

/* loosen.c: makes every layer plain paint that can move alone, and keeps the look of the whole.
 * Only the opacity of groups stays as it was. Layers that go into others are left empty. */
bool sn_painting_loosen(sn_painting *painting, const sn_vocabulary *vocabulary);

#endif

/* Input past any of these is refused before work starts. docs/limits.md lists them for users. */
#ifndef SINEW_LIMITS_H
#define SINEW_LIMITS_H

enum {
    SN_MAX_DOCUMENT_BYTES = 512 << 20, /* any file read whole; one value of a trace */
    SN_MAX_PICTURE_SIDE = 16384,
    SN_MAX_PICTURE_PIXELS = 64 << 20,
    SN_MAX_BONES = 4096,
    SN_MAX_PARTS = 4096,
    SN_MAX_CONTROLS = 4096,
    SN_MAX_POINTS = 2000000, /* in one part */
    SN_MAX_INFLUENCES = 16,  /* bones that the solver may give one point */
    SN_MAX_FRAMES = 2000000,
    SN_MAX_FRAME_RATE = 1000,
    SN_MAX_LAYERS = 1024, /* in a scene, or in all the shots of a film */
    SN_MAX_FRAMES_HELD = 12,
    SN_MAX_BLUR_SAMPLES = 64,
};

/* The largest coordinate, angle or other number in a document. */
#define SN_MAX_MAGNITUDE 1e9

#endif

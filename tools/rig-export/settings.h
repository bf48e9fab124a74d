#ifndef SN_TOOLS_RIG_EXPORT_SETTINGS_H
#define SN_TOOLS_RIG_EXPORT_SETTINGS_H

#include "common/clip_input.h"

typedef struct settings {
    text_list controls;
    double rate, duration;
    bool layer;
    double tolerance; /* per cent of the figure's height */
    bool verify;

    double density; /* 0 to choose it */
    double redraw;  /* per cent of the figure's height */
    const char *origin;
    int page_size;
    int spine_version;
    clip_input clip;
} settings;

#endif

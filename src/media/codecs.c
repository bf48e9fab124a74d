#include "media/codecs.h"

#include <dlfcn.h>
#include <pthread.h>

#include "base/error.h"

/* The version whose headers these are. It loads libavcodec itself. */
static const char LIBRARY[] = "libavformat.so." AV_STRINGIFY(LIBAVFORMAT_VERSION_MAJOR);

static sn_codecs codecs;
static bool is_complete;

static void *find_function(void *library, const char *name)
{
    void *function = library ? dlsym(library, name) : NULL;
    is_complete = is_complete && function;
    return function;
}

static void load(void)
{
    void *library = dlopen(LIBRARY, RTLD_LAZY | RTLD_LOCAL);
    is_complete = true;
#define FIND(name) codecs.name = find_function(library, #name);
    SN_CODEC_FUNCTIONS(FIND)
#undef FIND
}

const sn_codecs *sn_codecs_load(sn_context *cx, const char *file)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    if (!is_complete) {
        sn_fail(cx, file, NULL, "FFmpeg's %s cannot be loaded; install it, or give a WAVE file",
                LIBRARY);
        return NULL;
    }
    return &codecs;
}

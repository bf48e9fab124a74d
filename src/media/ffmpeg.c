#include "media/ffmpeg.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include <libavutil/error.h>
#include <libavutil/log.h>
#include <libavutil/opt.h>

#include "base/error.h"

/* The first error logged since this thread's last sn_ffmpeg_ok(). */
static _Thread_local char complaint[256];

static void keep_complaint(void *source, int level, const char *format, va_list arguments)
{
    (void)source;
    if (level <= AV_LOG_ERROR && complaint[0] == '\0') {
        vsnprintf(complaint, sizeof complaint, format, arguments);
        complaint[strcspn(complaint, "\n")] = '\0';
    }
}

static void install_log(void)
{
    av_log_set_callback(keep_complaint);
}

void sn_ffmpeg_capture_log(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, install_log);
}

bool sn_ffmpeg_check(sn_context *cx, const char *file, int status, const char *problem,
                     const char *remedy)
{
    if (status == AVERROR(ENOMEM)) {
        sn_fail_memory(cx);
    } else if (status < 0) {
        sn_fail(cx, file, NULL, "%s: %s; %s", problem,
                complaint[0] ? complaint : av_err2str(status), remedy);
    }
    complaint[0] = '\0';
    return status >= 0;
}

bool sn_ffmpeg_ok(sn_context *cx, const char *file, int status)
{
    return sn_ffmpeg_check(cx, file, status, "FFmpeg failed", "try another size or format");
}

int sn_ffmpeg_set(void *object, const char *settings)
{
    AVDictionary *pairs = NULL;
    int status = av_dict_parse_string(&pairs, settings, "=", ",", 0);
    if (status >= 0) {
        status = av_opt_set_dict2(object, &pairs, AV_OPT_SEARCH_CHILDREN);
    }
    if (status >= 0 && av_dict_count(pairs) > 0) {
        status = AVERROR_OPTION_NOT_FOUND;
    }
    av_dict_free(&pairs);
    return status;
}

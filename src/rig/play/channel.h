/* The value of a channel at one moment of a pose. */
#ifndef SN_RIG_PLAY_CHANNEL_H
#define SN_RIG_PLAY_CHANNEL_H

#include "sinew/pose.h"

typedef struct sn_moment {
    sn_context *cx; /* takes the error of an expression, which then gives its keyed value */
    const sn_rig *rig;
    double time;
    const sn_pose *pose; /* its controls are set; its bones, once `bones_placed` */
    bool bones_placed;
    struct sn_expressions *expressions;
} sn_moment;

/* Writes channel->curve.width numbers. */
void sn_channel_sample(const sn_moment *moment, const sn_channel *channel, double *value);
double sn_channel_number(const sn_moment *moment, const sn_channel *channel);
sn_vec2 sn_channel_point(const sn_moment *moment, const sn_channel *channel);

static inline bool sn_channel_is_constant(const sn_channel *channel)
{
    return channel->curve.key_count == 1 && channel->factor_count == 0 && !channel->expression;
}

#endif

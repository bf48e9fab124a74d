#include "rig/play/channel.h"

#include "rig/play/expression.h"

void sn_channel_sample(const sn_moment *moment, const sn_channel *channel, double *value)
{
    const double *controls = moment->pose->controls;
    sn_curve_sample(&channel->curve, channel->by < 0 ? moment->time : controls[channel->by], value);
    for (int i = 0; i < channel->factor_count; i++) {
        for (int k = 0; k < channel->curve.width; k++) {
            value[k] *= controls[channel->factors[i].control];
        }
    }
    if (channel->expression) {
        sn_expression_run(moment, channel, value);
    }
}

double sn_channel_number(const sn_moment *moment, const sn_channel *channel)
{
    if (channel->curve.key_count == 1 && !channel->expression) {
        double product = channel->curve.values[0];
        for (int i = 0; i < channel->factor_count; i++) {
            product *= moment->pose->controls[channel->factors[i].control];
        }
        return product;
    }
    /* Most of a character's targets wait for a control that is at 0. */
    for (int i = 0; i < channel->factor_count && !channel->expression; i++) {
        if (moment->pose->controls[channel->factors[i].control] == 0) {
            return 0;
        }
    }
    double number = 0;
    sn_channel_sample(moment, channel, &number);
    return number;
}

sn_vec2 sn_channel_point(const sn_moment *moment, const sn_channel *channel)
{
    double xy[2] = {0};
    sn_channel_sample(moment, channel, xy);
    return (sn_vec2){xy[0], xy[1]};
}

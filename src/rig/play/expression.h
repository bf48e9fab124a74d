/* Lua expressions, with no access to files or the system and a budget for every run. */
#ifndef SN_RIG_PLAY_EXPRESSION_H
#define SN_RIG_PLAY_EXPRESSION_H

#include "rig/play/channel.h"

typedef struct sn_expressions sn_expressions;

/* Lua itself starts with the first expression that runs. */
sn_expressions *sn_expressions_create(sn_context *cx);

/* Refuses an expression that does not compile. */
bool sn_expression_check(sn_context *cx, const sn_expression *expression);

/* `value` holds the channel's keyed value, and takes the expression's result. */
void sn_expression_run(const sn_moment *moment, const sn_channel *channel, double *value);

#endif

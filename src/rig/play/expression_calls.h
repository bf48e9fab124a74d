/* What an expression can call, and how values cross into and out of Lua. These run inside a
 * protected call, and raise Lua errors. */
#ifndef SN_RIG_PLAY_EXPRESSION_CALLS_H
#define SN_RIG_PLAY_EXPRESSION_CALLS_H

#include <lua.h>

#include "rig/play/channel.h"

typedef struct sn_expression_call {
    const sn_expression *expression;
    const sn_moment *moment; /* NULL to compile only */
    const sn_channel *channel;
    double *value;
} sn_expression_call;

const sn_expression_call *sn_expression_current(lua_State *lua);

/* Replaces the table on top of the stack with a read-only view of it. */
void sn_expression_seal(lua_State *lua);

/* Adds `ctx`, `sinew` and the rest to the table on top of the stack. */
void sn_expression_add_calls(lua_State *lua);

/* One number is a number, a point or colour a list, and an outline a list of vertices
 * {point, inTangent, outTangent}. */
void sn_expression_push_value(lua_State *lua, const sn_channel *channel, const double *value);
void sn_expression_take_value(lua_State *lua, const sn_channel *channel, double *value);

#endif

#include "rig/play/expression_calls.h"

#include <lauxlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "sinew/limits.h"

enum {
    VERTEX_NUMBERS = 6
};

static int refuse_change(lua_State *lua)
{
    return luaL_error(lua, "libraries are read-only");
}

void sn_expression_seal(lua_State *lua)
{
    lua_newtable(lua);
    lua_createtable(lua, 0, 2);
    lua_rotate(lua, -3, -1);
    lua_setfield(lua, -2, "__index");
    lua_pushcfunction(lua, refuse_change);
    lua_setfield(lua, -2, "__newindex");
    lua_setmetatable(lua, -2);
}

static void push_list(lua_State *lua, const double *numbers, int count)
{
    lua_createtable(lua, count, 0);
    for (int i = 0; i < count; i++) {
        lua_pushnumber(lua, numbers[i]);
        lua_rawseti(lua, -2, i + 1);
    }
}

static void set_point(lua_State *lua, const char *key, sn_vec2 point)
{
    push_list(lua, (const double[]){point.x, point.y}, 2);
    lua_setfield(lua, -2, key);
}

void sn_expression_push_value(lua_State *lua, const sn_channel *channel, const double *value)
{
    const int width = channel->curve.width;
    if (width == 1) {
        lua_pushnumber(lua, value[0]);
    } else if (width < VERTEX_NUMBERS) {
        push_list(lua, value, width);
    } else {
        const sn_vertex *vertices = (const sn_vertex *)value;
        lua_createtable(lua, width / VERTEX_NUMBERS, 0);
        for (int i = 0; i < width / VERTEX_NUMBERS; i++) {
            lua_createtable(lua, 0, 3);
            set_point(lua, "point", vertices[i].point);
            set_point(lua, "inTangent", sn_sub(vertices[i].in, vertices[i].point));
            set_point(lua, "outTangent", sn_sub(vertices[i].out, vertices[i].point));
            lua_rawseti(lua, -2, i + 1);
        }
    }
}

static double pop_number(lua_State *lua)
{
    if (lua_type(lua, -1) != LUA_TNUMBER) {
        luaL_error(lua, "it gave %s where a number belongs", luaL_typename(lua, -1));
    }
    const double number = lua_tonumber(lua, -1);
    if (!(fabs(number) <= SN_MAX_MAGNITUDE)) {
        luaL_error(lua, "it gave a number that is not finite, or far too large");
    }
    lua_pop(lua, 1);
    return number;
}

static void expect_list(lua_State *lua, int count, const char *items)
{
    if (!lua_istable(lua, -1) || lua_rawlen(lua, -1) != (size_t)count) {
        luaL_error(lua, "it must give a list of %d %s", count, items);
    }
}

static void pop_list(lua_State *lua, double *numbers, int count)
{
    expect_list(lua, count, "numbers");
    for (int i = 0; i < count; i++) {
        lua_rawgeti(lua, -1, i + 1);
        numbers[i] = pop_number(lua);
    }
    lua_pop(lua, 1);
}

static sn_vec2 get_point(lua_State *lua, const char *key, bool required)
{
    double xy[2] = {0};
    if (lua_getfield(lua, -1, key) == LUA_TNIL && !required) {
        lua_pop(lua, 1);
    } else {
        pop_list(lua, xy, 2);
    }
    return (sn_vec2){xy[0], xy[1]};
}

void sn_expression_take_value(lua_State *lua, const sn_channel *channel, double *value)
{
    const int width = channel->curve.width;
    if (width == 1) {
        value[0] = pop_number(lua);
    } else if (width < VERTEX_NUMBERS) {
        pop_list(lua, value, width);
    } else {
        sn_vertex *vertices = (sn_vertex *)value;
        expect_list(lua, width / VERTEX_NUMBERS, "vertices");
        for (int i = 0; i < width / VERTEX_NUMBERS; i++) {
            lua_rawgeti(lua, -1, i + 1);
            vertices[i].point = get_point(lua, "point", true);
            vertices[i].in = sn_add(vertices[i].point, get_point(lua, "inTangent", false));
            vertices[i].out = sn_add(vertices[i].point, get_point(lua, "outTangent", false));
            lua_pop(lua, 1);
        }
    }
}

/* Lets each call be written both as ctx:name(...) and as name(...). */
static void drop_receiver(lua_State *lua)
{
    if (lua_istable(lua, 1)) {
        lua_remove(lua, 1);
    }
}

static int control_index(lua_State *lua, const char *name)
{
    const sn_rig *rig = sn_expression_current(lua)->moment->rig;
    const int index = SN_FIND(rig->controls, rig->control_count, name);
    if (index < 0) {
        luaL_error(lua, "the rig has no control \"%s\" (%s)", name,
                   SN_HINT(rig->controls, rig->control_count, name).text);
    }
    return index;
}

static int read_parameter(lua_State *lua)
{
    lua_pushnumber(lua, sn_expression_current(lua)
                            ->moment->pose->controls[lua_tointeger(lua, lua_upvalueindex(1))]);
    return 1;
}

/* parameters:smile() */
static int index_parameters(lua_State *lua)
{
    lua_pushinteger(lua, control_index(lua, luaL_checkstring(lua, 2)));
    lua_pushcclosure(lua, read_parameter, 1);
    return 1;
}

/* controls.smile */
static int index_controls(lua_State *lua)
{
    lua_pushnumber(lua, sn_expression_current(lua)
                            ->moment->pose->controls[control_index(lua, luaL_checkstring(lua, 2))]);
    return 1;
}

static int get_parameters(lua_State *lua)
{
    lua_pushcfunction(lua, index_parameters);
    sn_expression_seal(lua);
    return 1;
}

/* A socket, or a bone's origin. */
static int get_socket(lua_State *lua)
{
    drop_receiver(lua);
    const sn_moment *moment = sn_expression_current(lua)->moment;
    const sn_rig *rig = moment->rig;
    const char *name = luaL_checkstring(lua, 1);
    const int index = SN_FIND(rig->sockets, rig->socket_count, name);
    const sn_socket socket = index >= 0
                                 ? rig->sockets[index]
                                 : (sn_socket){.bone = SN_FIND(rig->bones, rig->bone_count, name)};
    if (socket.bone < 0) {
        return luaL_error(lua, "the rig has no socket or bone \"%s\" (%s)", name,
                          SN_HINT(rig->sockets, rig->socket_count, name).text);
    }
    if (!moment->bones_placed) {
        return luaL_error(
            lua, "what moves the bones cannot read a socket; use an attach, aim or IK constraint");
    }
    const sn_affine bone = moment->pose->bones[socket.bone];
    lua_createtable(lua, 0, 2);
    set_point(lua, "point", sn_apply(bone, socket.point));
    set_point(lua, "direction", sn_normalize(sn_apply_linear(bone, sn_direction(socket.rotation))));
    return 1;
}

/* The keys again and again after the last one. */
static int loop_out(lua_State *lua)
{
    static const char *const MODES[] = {"cycle", "pingpong", "offset", "continue", NULL};
    enum {
        CYCLE,
        PINGPONG,
        OFFSET,
        CONTINUE
    };
    drop_receiver(lua);
    const int mode = luaL_checkoption(lua, 1, "cycle", MODES);
    const sn_expression_call *call = sn_expression_current(lua);
    const sn_curve *curve = &call->channel->curve;
    const int last = curve->key_count - 1;
    const double period = curve->times[last] - curve->times[0];
    const double beyond = call->moment->time - curve->times[last];
    if (last == 0 || beyond <= 0 || call->channel->by >= 0) {
        sn_expression_push_value(lua, call->channel, call->value);
        return 1;
    }
    const double laps = ceil(beyond / period - 1e-9);
    const double phase = beyond - (laps - 1) * period;
    const bool backwards = mode == PINGPONG && fmod(laps, 2) == 1;
    double *value = lua_newuserdatauv(lua, (size_t)curve->width * sizeof(double), 0);
    sn_curve_sample(curve, backwards ? curve->times[last] - phase : curve->times[0] + phase, value);
    const double *final = curve->values + (ptrdiff_t)last * curve->width;
    for (int i = 0; i < curve->width; i++) {
        const double slope =
            (final[i] - final[i - curve->width]) / (curve->times[last] - curve->times[last - 1]);
        value[i] += mode == OFFSET ? laps * (final[i] - curve->values[i]) : 0;
        value[i] = mode == CONTINUE ? final[i] + slope * beyond : value[i];
    }
    sn_expression_push_value(lua, call->channel, value);
    return 1;
}

/* oscillate(time, low, high, period): a sine that starts at `low`. */
static int oscillate(lua_State *lua)
{
    const double period = luaL_checknumber(lua, 4);
    luaL_argcheck(lua, period > 0, 4, "the period must be above 0");
    const double swing = (1 - sn_direction(360 * luaL_checknumber(lua, 1) / period).x) / 2;
    lua_pushnumber(lua, sn_mix(luaL_checknumber(lua, 2), luaL_checknumber(lua, 3), swing));
    return 1;
}

static int clamp(lua_State *lua)
{
    lua_pushnumber(lua, sn_clamp(luaL_checknumber(lua, 1), luaL_checknumber(lua, 2),
                                 luaL_checknumber(lua, 3)));
    return 1;
}

static int lerp(lua_State *lua)
{
    lua_pushnumber(
        lua, sn_mix(luaL_checknumber(lua, 1), luaL_checknumber(lua, 2), luaL_checknumber(lua, 3)));
    return 1;
}

/* ease(name, u) */
static int ease(lua_State *lua)
{
    sn_easing easing;
    const char *name = luaL_checkstring(lua, 1);
    if (!sn_easing_from_name(name, &easing)) {
        return luaL_error(lua, "unknown easing \"%s\" (did you mean \"%s\"?)", name,
                          sn_nearest_easing_name(name));
    }
    lua_pushnumber(lua, sn_ease(&easing, luaL_checknumber(lua, 2)));
    return 1;
}

void sn_expression_add_calls(lua_State *lua)
{
    static const luaL_Reg CALLS[] = {
        {"oscillate", oscillate},
        {"clamp", clamp},
        {"lerp", lerp},
        {"ease", ease},
        {"loopOut", loop_out},
        {"getSocket", get_socket},
        {"getParameters", get_parameters},
        {NULL, NULL},
    };
    /* The calls are globals, and are also under each name that rigs from other tools use. */
    static const char *const LIBRARIES[] = {"ctx", "sinew", "picsart"};
    luaL_setfuncs(lua, CALLS, 0);
    lua_newtable(lua);
    luaL_setfuncs(lua, CALLS, 0);
    lua_pushvalue(lua, -1);
    sn_expression_seal(lua);
    lua_setfield(lua, -2, "composition");
    sn_expression_seal(lua);
    for (int i = 0; i < SN_COUNT(LIBRARIES); i++) {
        lua_pushvalue(lua, -1);
        lua_setfield(lua, -3, LIBRARIES[i]);
    }
    lua_pop(lua, 1);
    lua_pushcfunction(lua, index_controls);
    sn_expression_seal(lua);
    lua_setfield(lua, -2, "controls");
}

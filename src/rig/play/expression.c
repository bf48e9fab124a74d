/* An expression must be a function of the moment alone. So each run gets globals of its own, the
 * libraries are read-only, and whatever could vary between runs or escape the budget is left out:
 * random numbers, table order, addresses, patterns, metatables and the catching of errors. */
#include "rig/play/expression.h"

#include <lauxlib.h>
#include <lualib.h>
#include <stdlib.h>
#include <string.h>

#include "base/c_locale.h"
#include "base/memory.h"
#include "base/text.h"
#include "rig/play/expression_calls.h"

enum {
    INSTRUCTION_BUDGET = 1000000,
    MEMORY_BUDGET = 32 << 20,
    HOOK_INTERVAL = 1000
};

/* One instruction can read a whole text or copy a whole list of arguments or results. These keep
 * both short, so that the count of instructions bounds the time. */
enum {
    LONGEST_TEXT = 1024, /* bytes, with Lua's header */
    DEEPEST_CALL = 200,
    MOST_ARGUMENTS = 250
};

/* Bytes that one run may allocate in all, kept or not. */
static const size_t TURNOVER_BUDGET = (size_t)256 << 20;

static const char GLOBALS[] = "sinew.globals";

struct sn_expressions {
    lua_State *lua;
    size_t memory, turnover;
    int instructions;
    bool met_long_text;
    sn_expression_call call;
};

static void *allocate(void *user, void *block, size_t old_size, size_t size)
{
    sn_expressions *self = user;
    const size_t held = self->memory - (block ? old_size : 0);
    if (size == 0) {
        free(block);
        self->memory = held;
        return NULL;
    }
    /* For a new block, Lua passes the type of its object as the old size. */
    if (!block && old_size == LUA_TSTRING && size > LONGEST_TEXT) {
        self->met_long_text = true;
        return NULL;
    }
    self->turnover += size;
    void *resized = held + size <= MEMORY_BUDGET && self->turnover <= TURNOVER_BUDGET
                        ? realloc(block, size)
                        : NULL;
    self->memory = resized ? held + size : self->memory;
    return resized;
}

static sn_expressions *owner_of(lua_State *lua)
{
    void *self = NULL;
    lua_getallocf(lua, &self);
    return self;
}

const sn_expression_call *sn_expression_current(lua_State *lua)
{
    return &owner_of(lua)->call;
}

static void check_calls(lua_State *lua)
{
    lua_Debug call;
    if (lua_getstack(lua, DEEPEST_CALL, &call)) {
        luaL_error(lua, "its calls nest over %d deep", DEEPEST_CALL);
    }
    for (int level = 0; lua_getstack(lua, level, &call); level++) {
        if (lua_getlocal(lua, &call, -(MOST_ARGUMENTS + 1))) {
            luaL_error(lua, "a call has over %d arguments", MOST_ARGUMENTS);
        }
    }
}

static void count_instructions(lua_State *lua, lua_Debug *where)
{
    (void)where;
    sn_expressions *self = owner_of(lua);
    self->instructions += HOOK_INTERVAL;
    if (self->instructions > INSTRUCTION_BUDGET) {
        luaL_error(lua, "it did not end within %d instructions", INSTRUCTION_BUDGET);
    }
    check_calls(lua);
}

static void close_lua(void *resource)
{
    sn_expressions *self = resource;
    if (self->lua) {
        lua_close(self->lua);
    }
}

sn_expressions *sn_expressions_create(sn_context *cx)
{
    sn_expressions *self = SN_NEW(cx, sn_expressions, 1);
    return self && sn_defer(cx, close_lua, self) ? self : NULL;
}

/* Copies the named members of the table on top of the stack into the table below it, and pops. */
static void keep_members(lua_State *lua, const char *const *names, int count)
{
    for (int i = 0; i < count; i++) {
        lua_getfield(lua, -1, names[i]);
        lua_setfield(lua, -3, names[i]);
    }
    lua_pop(lua, 1);
}

/* Leaves the metatable through which each run's globals reach the libraries. */
static void push_globals(lua_State *lua)
{
    static const char *const BASICS[] = {"assert", "error", "ipairs", "select", "tonumber", "type"};
    static const char *const MATH[] = {"abs",  "acos",  "asin", "atan", "ceil", "cos", "deg",
                                       "exp",  "floor", "fmod", "huge", "log",  "max", "min",
                                       "modf", "pi",    "rad",  "sin",  "sqrt", "tan", "tointeger"};
    if (!luaL_newmetatable(lua, GLOBALS)) {
        return;
    }
    lua_newtable(lua);
    luaL_requiref(lua, "_G", luaopen_base, 0);
    keep_members(lua, BASICS, SN_COUNT(BASICS));
    lua_newtable(lua);
    luaL_requiref(lua, "math", luaopen_math, 0);
    keep_members(lua, MATH, SN_COUNT(MATH));
    sn_expression_seal(lua);
    lua_setfield(lua, -2, "math");
    sn_expression_add_calls(lua);
    lua_setfield(lua, -2, "__index");
}

/* Gives Lua the texts of a list that ends with NULL, one after another. */
static const char *read_piece(lua_State *lua, void *user, size_t *size)
{
    (void)lua;
    const char *const **next = (const char *const **)user;
    const char *piece = **next;
    *size = piece ? strlen(piece) : 0;
    *next += piece != NULL;
    return piece;
}

static bool compile(lua_State *lua, const char *const *pieces)
{
    return lua_load(lua, read_piece, (void *)&pieces, "=line", "t") == LUA_OK;
}

/* Compiles once. A bare formula such as "time * 2" needs no "return". */
static void push_function(lua_State *lua, const sn_expression *expression)
{
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, expression) == LUA_TFUNCTION) {
        return;
    }
    const char *const formula[] = {"return ", expression->source, NULL};
    if (!compile(lua, formula) && !compile(lua, formula + 1)) {
        lua_error(lua);
    }
    lua_pushvalue(lua, -1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, expression);
}

static int run_protected(lua_State *lua)
{
    const sn_expression_call *call = sn_expression_current(lua);
    push_function(lua, call->expression);
    if (!call->moment) {
        return 0;
    }
    lua_createtable(lua, 0, 2);
    lua_pushnumber(lua, call->moment->time);
    lua_setfield(lua, -2, "time");
    sn_expression_push_value(lua, call->channel, call->value);
    lua_setfield(lua, -2, "value");
    push_globals(lua);
    lua_setmetatable(lua, -2);
    lua_setupvalue(lua, -2, 1);
    lua_call(lua, 0, 1);
    sn_expression_take_value(lua, call->channel, call->value);
    return 0;
}

static const char *reason_for(const sn_expressions *self, int status)
{
    if (self->met_long_text) {
        return "it has a text of over about 1,000 bytes";
    }
    if (status == LUA_ERRMEM) {
        return "it used up its budget of memory";
    }
    return lua_type(self->lua, -1) == LUA_TSTRING ? lua_tostring(self->lua, -1)
                                                  : "it raised an error";
}

static bool run(sn_context *cx, sn_expressions *self, sn_expression_call call)
{
    SN_IN_C_LOCALE(); /* for numbers that an expression turns to text and back */
    self->turnover = 0;
    self->met_long_text = false;
    self->lua = self->lua ? self->lua : lua_newstate(allocate, self);
    if (!self->lua) {
        return sn_fail_memory(cx);
    }
    self->call = call;
    self->instructions = 0;
    lua_sethook(self->lua, count_instructions, LUA_MASKCOUNT, HOOK_INTERVAL);
    lua_pushcfunction(self->lua, run_protected);
    const int status = lua_pcall(self->lua, 0, 0, 0);
    if (status != LUA_OK) {
        const sn_phrase when = call.moment ? sn_phrase_of("failed at %g s", call.moment->time)
                                           : sn_phrase_of("is not valid Lua");
        sn_fail(cx, call.expression->file, call.expression->place,
                "the expression %s: %s; correct it", when.text, reason_for(self, status));
    }
    lua_settop(self->lua, 0);
    return status == LUA_OK;
}

bool sn_expression_check(sn_context *cx, const sn_expression *expression)
{
    SN_SCRATCH(scratch, cx);
    sn_expressions *self = sn_expressions_create(&scratch);
    return self && run(cx, self, (sn_expression_call){.expression = expression});
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the run writes through the call */
void sn_expression_run(const sn_moment *moment, const sn_channel *channel, double *value)
{
    if (!sn_failed(moment->cx)) {
        run(moment->cx, moment->expressions,
            (sn_expression_call){channel->expression, moment, channel, value});
    }
}

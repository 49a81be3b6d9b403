/* The tables that describe the API to the dispatcher. They are generated from addons/lua/api/. */
#ifndef SCRIPT_TYPES_H
#define SCRIPT_TYPES_H

#include <amc/audio.h>
#include <amc/level.h>
#include <amc/physics.h>
#include <amc/render.h>

#include <lauxlib.h>
#include <lua.h>

typedef struct script_call script_call;
typedef struct script_type script_type;

/* A field has this offset if C does not hold it. */
#define SCRIPT_NO_MEMBER SIZE_MAX

/* The arguments and the result of any function fit in this many bytes. */
enum { SCRIPT_MOST_ARGUMENT_BYTES = 1024 };

/* A place says where a value is among a call's arguments, so that an error can name it. It is the
 * field `name` of the place `outer`, or if that is null, the item `index`. */
typedef struct script_place {
    const struct script_place *outer;
    const char *name;
    lua_Integer index;
} script_place;

/* A reader checks the Lua value at an absolute index, and fills in a C value or raises an error. It
 * leaves on the stack whatever that C value points to. */
typedef void script_reader(script_call *call, const script_type *type, int index,
                           const script_place *place, void *value);
typedef void script_pusher(lua_State *lua, const script_type *type, const void *value);

enum {
    SCRIPT_REQUIRED = 1,
    /* C would take zero for the default, so a zero is refused. */
    SCRIPT_NONZERO = 2,
    SCRIPT_POINTER = 4,
    SCRIPT_LIST = 8,
    SCRIPT_MAY_BE_NIL = 16
};

/* This is a field of a record, or a parameter or result of a function. */
typedef struct script_field {
    const char *name;
    const script_type *type;
    size_t offset, count_offset;
    unsigned flags;
    /* This tells C that a zero was meant, if it has a way to be told. */
    void (*if_zero)(void *record);
} script_field;

typedef struct script_choice {
    const char *name;
    int value;
} script_choice;

struct script_type {
    const char *name;
    size_t size;
    script_reader *read;
    script_pusher *push;

    /* A record has `count` fields, and an enum has as many choices, sorted by name. */
    const script_field *fields;
    const script_choice *choices;
    size_t count;
    /* A record's hints are pairs of a key that is often tried and the remedy, ending with null. */
    const char *const *hints;
    /* A value that is not a table stands for this field of the record. */
    const char *shorthand;
    /* Reading the record also makes a copy of the table; see script_call. */
    bool keeps_given;
    /* The enum also takes integers. */
    bool is_numbered;

    /* This is a handle's index in script_handle_types. */
    int number;
    bool (*is_alive)(uint64_t id);
    bool has_data;

    /* Among arguments, so many numbers may stand for the value, which `gather` then makes. */
    int spread;
    void (*gather)(script_call *call, const double *numbers, void *value);
};

enum {
    /* The field after the parameters is the result. */
    SCRIPT_HAS_RESULT = 1,
    /* generator/model.lua explains the rest. */
    SCRIPT_PUSHES = 2,
    SCRIPT_VARIADIC = 4,
    SCRIPT_CHANGES = 8,
    SCRIPT_IS_OUTPUT = 16,
    SCRIPT_NEEDS_PHYSICS = 32,
    SCRIPT_NEEDS_RENDERER = 64,
    /* It adds something to the game. */
    SCRIPT_ADDS = 128
};

typedef void script_thunk(script_call *call, void *arguments);

typedef struct script_function {
    const char *path;
    /* This names the C function behind it, or the Lua module that has it. */
    const char *origin;
    const script_field *fields;
    int parameter_count;
    size_t size;
    /* Each side has a thunk, which is null if that side may not call the function. */
    script_thunk *thunks[2];
    unsigned flags;
} script_function;

/* This is what the hooks inside a step are told of their contact. */
typedef struct script_touch {
    amc_controlee other;
    amc_vec2 normal;
} script_touch;

#endif

/* Levels, with their classes' hooks and their custom properties. */
#include "handle.h"
#include "library.h"
#include "read.h"
#include "run.h"

static void push_members(lua_State *lua, amc_properties properties, bool is_list);

static void push_property(lua_State *lua, amc_properties properties, const char *name) {
    amc_property_type type = amc_property_type_of(properties, name);
    if (type == AMC_PROPERTY_BOOL) {
        lua_pushboolean(lua, amc_property_bool(properties, name, false));
    } else if (type == AMC_PROPERTY_INT) {
        lua_pushinteger(lua, amc_property_int(properties, name, 0));
    } else if (type == AMC_PROPERTY_FLOAT) {
        lua_pushnumber(lua, amc_property_number(properties, name, 0));
    } else if (type == AMC_PROPERTY_STRING) {
        lua_pushstring(lua, amc_property_string(properties, name, NULL));
    } else if (type == AMC_PROPERTY_FILE) {
        lua_pushstring(lua, amc_property_file(properties, name, NULL));
    } else if (type == AMC_PROPERTY_OBJECT) {
        script_push_handle(lua, &script_type_Controlee, amc_property_object(properties, name).id);
    } else if (type == AMC_PROPERTY_COLOR) {
        /* A colour that was left unset gives whatever fallback it is asked with. */
        amc_color color = amc_property_color(properties, name, 0);
        if (color == amc_property_color(properties, name, 1))
            script_type_Color.push(lua, &script_type_Color, &color);
        else
            lua_pushnil(lua);
    } else {
        push_members(lua, amc_property_members(properties, name), type == AMC_PROPERTY_LIST);
    }
}

static void push_members(lua_State *lua, amc_properties properties, bool is_list) {
    luaL_checkstack(lua, 4, NULL);
    lua_newtable(lua);
    const char *name;
    for (size_t i = 0; (name = amc_property_name(properties, i)); i++) {
        push_property(lua, properties, name);
        if (is_list)
            lua_rawseti(lua, -2, (lua_Integer)i + 1);
        else
            lua_setfield(lua, -2, name);
    }
}

static void push_properties(lua_State *lua, const script_type *type, const void *value) {
    (void)type;
    push_members(lua, *(const amc_properties *)value, false);
}

const script_type script_type_Properties = {"Properties", sizeof(amc_properties), NULL,
                                            push_properties};

typedef struct class_event {
    /* This refers to a table of the hooks, by the names of their classes. */
    int hooks;
    const amc_level_object *object;
} class_event;

static void call_class_hook(lua_State *lua, void *data) {
    const class_event *event = data;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, event->hooks);
    lua_getfield(lua, -1, event->object->class_name);
    script_push_record(lua, &script_type_LevelObject, event->object);
    lua_call(lua, 1, 0);
}

static void meet_object(const amc_level_object *object, void *user) {
    script_run(&script.main, call_class_hook, &(class_event){*(const int *)user, object});
}

/* Returns the list of classes for C, and leaves the table of their hooks on top of the stack. */
static amc_level_class *read_classes(script_call *call) {
    lua_State *lua = call->lua;
    int given = lua_gettop(lua) + 1, names = given + 1, hooks = given + 3;
    lua_getfield(lua, call->given, "classes");
    lua_Integer count = script_push_sorted_keys(lua, given);
    amc_level_class *classes = script_allocate(call, (size_t)count + 1, sizeof *classes);
    lua_newtable(lua);
    script_place outer = {.name = "classes"};
    for (lua_Integer i = 0; i < count; i++, lua_settop(lua, hooks)) {
        amc_level_class *class = &classes[i];
        lua_rawgeti(lua, names, i + 1);
        script_type_string.read(call, &script_type_string, hooks + 1,
                                &(script_place){.name = "each key of classes"}, &class->name);
        lua_rawget(lua, given);
        script_read_record(call, &script_type_LevelClass, hooks + 1,
                           &(script_place){&outer, class->name}, class);
        if (lua_getfield(lua, call->given, "hook") != LUA_TNIL) class->hook = meet_object;
        lua_setfield(lua, hooks, class->name);
    }
    return classes;
}

amc_manager script_level_load(script_call *call, amc_level_desc *desc) {
    int hooks = LUA_NOREF;
    if (script_was_given(call, "classes")) {
        desc->classes = read_classes(call);
        desc->user = &hooks;
        hooks = luaL_ref(call->lua, LUA_REGISTRYINDEX);
    }
    amc_manager level = amc_level_load(desc);
    luaL_unref(call->lua, LUA_REGISTRYINDEX, hooks);
    return level;
}

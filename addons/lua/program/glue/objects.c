/* Managers and Controlees. Each gets a C hook only where the script gave a Lua one. */
#include "handle.h"
#include "read.h"
#include "run.h"

static void update_manager(amc_manager self, double dt) {
    script_notify_update(&script_type_Manager, self.id, "update", dt);
}

static void late_update_manager(amc_manager self, double dt) {
    script_notify_update(&script_type_Manager, self.id, "late_update", dt);
}

static void draw_manager(amc_manager self) {
    script_notify_draw(&script_type_Manager, self.id);
}

static void clean_up_manager(amc_manager self) {
    script_notify_cleanup(&script_type_Manager, self.id);
}

amc_manager script_manager_add(script_call *call, amc_manager_desc *desc) {
    if (script_was_given(call, "update")) desc->update = update_manager;
    if (script_was_given(call, "late_update")) desc->late_update = late_update_manager;
    if (script_was_given(call, "draw")) desc->draw = draw_manager;
    if (script_was_given(call, "cleanup")) desc->cleanup = clean_up_manager;
    amc_manager manager = amc_manager_add(desc);
    script_adopt(call, &script_type_Manager, manager.id);
    script_notify((script_event){&script_type_Manager, manager.id, "initialize"});
    return manager;
}

void script_manager_controlees(script_call *call, amc_manager self) {
    lua_newtable(call->lua);
    lua_Integer count = 0;
    for (amc_controlee next = amc_manager_first(self); next.id; next = amc_controlee_next(next)) {
        script_push_handle(call->lua, &script_type_Controlee, next.id);
        lua_rawseti(call->lua, -2, ++count);
    }
}

static void clean_up_controlee(amc_controlee self) {
    script_notify_cleanup(&script_type_Controlee, self.id);
}

amc_controlee script_controlee_add(script_call *call, amc_manager self, amc_controlee_desc *desc) {
    if (script_was_given(call, "cleanup")) desc->cleanup = clean_up_controlee;
    amc_controlee controlee = amc_controlee_add(self, desc);
    script_adopt(call, &script_type_Controlee, controlee.id);
    /* The descriptor takes a zero scale for the default, but a script that gives one means it. */
    if (script_was_given(call, "scale")) amc_controlee_set_scale(controlee, desc->scale);
    /* Thousands of Controlees need not each keep a copy of their descriptor. */
    if (!desc->cleanup) {
        lua_pushnil(call->lua);
        lua_setiuservalue(call->lua, -2, SCRIPT_HANDLE_HOOKS);
    }
    return controlee;
}

double script_controlee_angle(script_call *call, amc_controlee self) {
    (void)call;
    return amc_controlee_transform(self).angle;
}

amc_vec2 script_controlee_scale(script_call *call, amc_controlee self) {
    (void)call;
    return amc_controlee_transform(self).scale;
}

amc_vec2 script_controlee_to_world(script_call *call, amc_controlee self, amc_vec2 point) {
    (void)call;
    return amc_transform_point(amc_controlee_world_transform(self), point);
}

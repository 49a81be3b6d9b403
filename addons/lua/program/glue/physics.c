/* The PhysicsManager and joints. */
#include "handle.h"
#include "library.h"
#include "read.h"
#include "run.h"

enum { DEFAULT_SUBSTEPS = 4 };

void script_need_physics(void) {
    if (!script.has_physics)
        script.has_physics = amc_physics_add(&(amc_physics_desc){.substeps = DEFAULT_SUBSTEPS}).id;
}

amc_manager script_physics_add(script_call *call, amc_physics_desc *desc) {
    if (amc_manager_find("PhysicsManager").id)
        script_raise(
            call->lua,
            "%s: there is a PhysicsManager already. Call this once, before the first body, "
            "query or tick hook",
            call->path);
    if (!script_was_given(call, "substeps")) desc->substeps = DEFAULT_SUBSTEPS;
    amc_manager manager = amc_physics_add(desc);
    if (manager.id) script.has_physics = true;
    return manager;
}

void script_physics_debug_draw(script_call *call, unsigned parts) {
    (void)call;
    amc_painter painter = amc_draw_painter();
    if (script.has_physics) amc_physics_debug_draw(&painter, parts);
}

static void break_joint(amc_joint self, void *user) {
    (void)user;
    script_notify((script_event){&script_type_Joint, self.id, "broken"});
}

amc_joint script_joint_add(script_call *call, amc_joint_desc *desc) {
    if (script_was_given(call, "broken")) desc->broken = break_joint;
    amc_joint joint = amc_joint_add(desc);
    script_adopt(call, &script_type_Joint, joint.id);
    /* The descriptor takes these zeros for the defaults, but a script that gives one means it. */
    bool has_length = desc->type == AMC_JOINT_PIN || desc->type == AMC_JOINT_SPRING;
    if (has_length && desc->length == 0 && script_was_given(call, "length"))
        amc_joint_set_target(joint, 0);
    if (desc->max_force == 0 && script_was_given(call, "max_force"))
        amc_joint_set_max_force(joint, 0);
    return joint;
}

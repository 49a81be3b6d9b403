/* The monkey's calls on Managers, Controlees and Controls. */
#include "monkey.h"

static double transform_sum(amc_transform transform) {
    return sum_of(transform.position) + transform.angle + sum_of(transform.scale);
}

void call_managers(monkey *m) {
    amc_manager_desc desc = any_manager_desc(m);
    ADD(150, MANAGERS, amc_manager_add(is_spiteful(m) ? NULL : &desc));

    amc_manager manager = {any_handle(m, MANAGERS)};
    LOOK(20, READ, !(manager = amc_manager_find(any_name(m))).id);
    TRY(80, CHANGE, amc_manager_remove(manager));
    TRY(200, CHANGE, amc_manager_set_paused(manager, odds_of(m, 200)));
    LOOK(200, READ, amc_manager_is_alive(manager));
    LOOK(200, READ, amc_manager_is_paused(manager));
    LOOK(200, READ, (double)strlen(amc_manager_id(manager)));
    LOOK(200, READ, !amc_manager_data(manager));
    LOOK(200, READ, (double)amc_manager_count(manager));
    LOOK(200, READ, !amc_manager_first(manager).id);
}

void call_controlees(monkey *m) {
    amc_controlee_desc desc = any_controlee_desc(m);
    amc_manager manager = {any_handle(m, MANAGERS)};
    ADD(300, CONTROLEES, amc_controlee_add(manager, is_spiteful(m) ? NULL : &desc));

    amc_controlee controlee = {any_handle(m, CONTROLEES)};
    LOOK(200, READ, !(controlee = amc_controlee_find(any_name(m))).id);
    TRY(300, CHANGE, amc_controlee_remove(controlee));
    TRY(300, CHANGE, amc_controlee_set_position(controlee, any_vector(m, 6)));
    TRY(300, CHANGE, amc_controlee_set_angle(controlee, any_number(m, -7, 7)));
    TRY(200, CHANGE, amc_controlee_set_scale(controlee, any_vector(m, 2)));
    TRY(200, CHANGE, amc_controlee_set_visible(controlee, odds_of(m, 800)));
    TRY(300, CHANGE,
        amc_controlee_set_parent(controlee, (amc_controlee){any_handle(m, CONTROLEES)}));

    LOOK(200, READ, amc_controlee_is_alive(controlee));
    LOOK(200, READ, amc_controlee_is_visible(controlee));
    LOOK(200, READ, (double)strlen(amc_controlee_name(controlee)));
    LOOK(200, READ, !amc_controlee_data(controlee));
    LOOK(200, READ, !amc_controlee_next(controlee).id);
    LOOK(200, READ, !amc_controlee_manager(controlee).id);
    LOOK(200, READ, !amc_controlee_parent(controlee).id);
    LOOK(500, READ, sum_of(amc_controlee_position(controlee)));
    LOOK(500, READ, transform_sum(amc_controlee_transform(controlee)));
    LOOK(500, READ, transform_sum(amc_controlee_world_transform(controlee)));
}

void call_controls(monkey *m) {
    amc_control_desc desc = any_control_desc(m);
    amc_controlee owner = {any_handle(m, CONTROLEES)};
    TRY(150, CHANGE, amc_control_add(owner, is_spiteful(m) ? NULL : &desc).id);

    amc_control control = {any_handle(m, CONTROLS)};
    amc_data note = any_bytes(m);
    LOOK(100, READ, !(control = amc_control_find(owner, any_name(m))).id);
    TRY(100, CHANGE, amc_control_remove(control));
    TRY(600, CHANGE, amc_control_send(control, note.bytes, note.size));
    TRY(400, CHANGE, amc_control_set_input(control, note.bytes, note.size));
    const void *state = NULL;
    TRY(400, READ, (state = amc_control_state(control)) != NULL);
    observe_block(m, "a published state block", state);
    TRY(200, READ, amc_control_owner(control).id);
    LOOK(200, READ, !amc_control_data(control));
    LOOK(200, READ, amc_control_is_alive(control));
}

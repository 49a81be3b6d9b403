#include "rig.h"

void rig_open_with(amc_physics_desc physics, amc_settings settings) {
    assert_true(driven_open(&(amc_app_desc){.settings = settings}));
    assert_true(amc_physics_add(&physics).id);
    assert_true(amc_manager_add(&(amc_manager_desc){.id = "things"}).id);
}

void rig_open(amc_physics_desc physics) {
    rig_open_with(physics, (amc_settings){.single_thread = true});
}

amc_manager rig_manager(void) {
    return amc_manager_find("things");
}

amc_body rig_add(double x, double y, amc_body_desc desc) {
    amc_controlee_desc placed = {.position = {x, y}};
    return amc_body_add(amc_controlee_add(rig_manager(), &placed), &desc);
}

amc_body rig_add_ball(double x, double y) {
    return rig_add(x, y, (amc_body_desc){.shape = amc_circle(0.5), .mass = 1});
}

amc_body rig_add_crate(double x, double y) {
    return rig_add(x, y, (amc_body_desc){.shape = amc_box(1, 1), .material.friction = 0.8});
}

amc_body rig_add_floor(void) {
    return rig_add(0, -0.5,
                   (amc_body_desc){AMC_BODY_STATIC, amc_box(200, 1), .material.friction = 1});
}

amc_control rig_add_control(amc_body body, amc_control_desc desc) {
    amc_control control = amc_control_add(amc_body_owner(body), &desc);
    assert_true(control.id);
    return control;
}

static void hear_begin(amc_control self, const amc_contact *contact) {
    contact_log *heard = amc_control_data(self);
    heard->begins++;
    heard->last_begin = *contact;
}

static void hear_end(amc_control self, const amc_contact *contact) {
    contact_log *heard = amc_control_data(self);
    assert_true(++heard->ends <= heard->begins);
    heard->last_end = *contact;
}

const contact_log *rig_listen(amc_body body) {
    static contact_log contact_logs[16];
    static size_t used;
    contact_log *heard = &contact_logs[used++ % 16];
    *heard = (contact_log){0};
    rig_add_control(body, (amc_control_desc){.data = AMC_BORROW(heard),
                                             .contact_begin = hear_begin,
                                             .contact_end = hear_end});
    return heard;
}

void rig_await_sleep(amc_body body) {
    for (int frame = 0; frame < 600 && !amc_body_is_sleeping(body); frame++) run_frames(1);
    assert_true(amc_body_is_sleeping(body));
}

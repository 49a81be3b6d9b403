/* The mouse drags bodies. A pivot joint holds the picked point to the world, and the joint's anchor
 * follows the mouse. */
#include "playground.h"

typedef struct hand {
    amc_joint grip;
    amc_vec2 held_at;
} hand;

static void grab(hand *h) {
    amc_hit hit = amc_query_pick(mouse_in_world(), 0.2, NULL);
    if (!hit.body.id || amc_body_type_of(hit.body) != AMC_BODY_DYNAMIC) return;
    h->held_at = hit.local_point;
    h->grip = amc_joint_add(&(amc_joint_desc){.type = AMC_JOINT_PIVOT,
                                              .b = hit.body,
                                              .anchor_a = hit.point,
                                              .anchor_b = hit.local_point,
                                              .max_force = 300 * (2 + amc_body_mass(hit.body))});
}

static void update(amc_manager self, double dt) {
    (void)dt;
    hand *h = amc_manager_data(self);
    if (amc_input_pressed(AMC_MOUSE_LEFT) && !amc_joint_is_alive(h->grip)) grab(h);
    if (!amc_joint_is_alive(h->grip)) return;
    if (amc_input_held(AMC_MOUSE_LEFT)) {
        amc_joint_set_anchors(h->grip, mouse_in_world(), h->held_at);
    } else {
        amc_joint_remove(h->grip);
    }
}

void hand_add(void) {
    amc_manager_add(&(amc_manager_desc){
        .id = "hand", .data = AMC_ZEROED(hand), .runs_while_paused = true, .update = update});
}

bool hand_is_full(void) {
    return amc_joint_is_alive(((hand *)amc_manager_data(amc_manager_find("hand")))->grip);
}

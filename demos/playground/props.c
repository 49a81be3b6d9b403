#include "playground.h"

amc_body place(amc_manager manager, double x, double y, amc_body_desc body) {
    return amc_body_add(amc_controlee_add(manager, &(amc_controlee_desc){.position = {x, y}}),
                        &body);
}

void place_room(amc_manager manager) {
    static const amc_vec2 corners[] = {{-16, -0.2}, {16, -0.2}, {16, 18}, {-16, 18}, {-16, -0.2}};
    place(manager, 0, 0,
          (amc_body_desc){
              .type = AMC_BODY_STATIC, .shape = amc_chain(corners, 5, 0.2), .material = {1, 1}});
}

size_t clip(const amc_vec2 *points, size_t count, amc_vec2 from, amc_vec2 to, amc_vec2 *kept) {
    amc_vec2 line = amc_vec2_sub(to, from);
    size_t kept_count = 0;
    for (size_t i = 0; i < count; i++) {
        amc_vec2 a = points[i], b = points[(i + 1) % count];
        double side_a = amc_vec2_cross(line, amc_vec2_sub(a, from));
        double side_b = amc_vec2_cross(line, amc_vec2_sub(b, from));
        if (side_a > 0) kept[kept_count++] = a;
        if ((side_a > 0) != (side_b > 0))
            kept[kept_count++] = amc_vec2_lerp(a, b, side_a / (side_a - side_b));
    }
    return kept_count;
}

amc_vec2 mouse_in_world(void) {
    return amc_screen_to_world(amc_input_mouse());
}

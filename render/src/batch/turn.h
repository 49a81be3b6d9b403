/* A turn is an angle as its cosine and sine, so that using it takes no trigonometry. */
#ifndef AMC_BATCH_TURN_H
#define AMC_BATCH_TURN_H

#include <amc/geometry.h>

typedef struct amc_turn {
    double cosine, sine;
} amc_turn;

#define AMC_NO_TURN ((amc_turn){1, 0})

/* Tiles are often turned by right angles. Those are looked up, because they are the slowest
 * arguments of amc_sin_cos, and so that they are exact. */
static inline amc_turn amc_turn_of(double angle) {
    static const amc_turn right_angles[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    double quarters = angle / (AMC_PI / 2);
    if (fabs(quarters) < INT32_MAX && quarters == (int32_t)quarters)
        return right_angles[(uint32_t)(int32_t)quarters % 4];
    amc_turn turn;
    amc_sin_cos(angle, &turn.sine, &turn.cosine);
    return turn;
}

/* These turn a vector from the x axis towards the y axis, and the other way. */
static inline amc_vec2 amc_turn_vector(amc_turn turn, amc_vec2 v) {
    return amc_v2(turn.cosine * v.x - turn.sine * v.y, turn.sine * v.x + turn.cosine * v.y);
}

static inline amc_vec2 amc_turn_back(amc_turn turn, amc_vec2 v) {
    return amc_turn_vector((amc_turn){turn.cosine, -turn.sine}, v);
}

/* Returns the size of the least upright box that holds a box of that size once it is turned. */
static inline amc_vec2 amc_turned_size(amc_turn turn, amc_vec2 size) {
    double c = fabs(turn.cosine), s = fabs(turn.sine);
    return amc_v2(c * size.x + s * size.y, s * size.x + c * size.y);
}

static inline amc_bounds amc_box_about(amc_vec2 center, amc_vec2 size) {
    amc_vec2 half = amc_vec2_scale(size, 0.5);
    return (amc_bounds){amc_vec2_sub(center, half), amc_vec2_add(center, half)};
}

#endif

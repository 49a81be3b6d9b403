/* This part of both kernels gathers solver bodies into vectors, applies impulses, and scatters them
 * back. */
#include <string.h>

KERNEL wide load(const amc_lanes lanes, int lane) {
    wide value;
    memcpy(&value, &lanes[lane], sizeof value);
    return value;
}

KERNEL void store(amc_lanes lanes, int lane, wide value) {
    memcpy(&lanes[lane], &value, sizeof value);
}

KERNEL wide wide_select(wide_mask mask, wide yes, wide no) {
    return (wide)((mask & (wide_mask)yes) | (~mask & (wide_mask)no));
}

KERNEL wide reciprocal(wide value) {
    return wide_select(value > 0, 1 / value, (wide){0});
}

/* Sets an accumulated impulse, and returns the change. */
KERNEL wide replace_impulse(amc_lanes impulse, int lane, wide total) {
    wide change = total - load(impulse, lane);
    store(impulse, lane, total);
    return change;
}

typedef struct wide_body {
    wide x, y, spin, inverse;
} wide_body;

KERNEL wide_body gather(const amc_solver_velocity *first, size_t stride, const uint32_t *ids) {
    const char *base = (const char *)first;
    wide rows[] = {load_row(base, stride, ids), load_row(base, stride, ids + 1),
                   load_row(base, stride, ids + 2), load_row(base, stride, ids + 3)};
    wide_transpose(rows);
    return (wide_body){rows[0], rows[1], rows[2], rows[3]};
}

KERNEL void scatter(amc_solver_velocity *first, const uint32_t *ids, wide_body values) {
    wide rows[] = {values.x, values.y, values.spin, values.inverse};
    wide_transpose(rows);
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) store_row((char *)first, sizeof(amc_solver_body), ids + i, rows[i]);
}

/* These are the two bodies of each of WIDTH contacts or joints. */
typedef struct body_pair {
    wide_body a, b;
} body_pair;

KERNEL body_pair gather_pair(const amc_solver_velocity *first, size_t stride,
                             const amc_batch_ids *ids, int lane) {
    return (body_pair){gather(first, stride, &ids->read_a[lane]),
                       gather(first, stride, &ids->read_b[lane])};
}

KERNEL void scatter_pair(amc_solver_velocity *first, const amc_batch_ids *ids, int lane,
                         body_pair values) {
    scatter(first, &ids->write_a[lane], values.a);
    scatter(first, &ids->write_b[lane], values.b);
}

/* Returns how fast b's centre moves away from a's, along an axis. */
KERNEL wide linear_relative_velocity(const body_pair *bodies, wide x, wide y) {
    return (bodies->b.x - bodies->a.x) * x + (bodies->b.y - bodies->a.y) * y;
}

/* Returns what the bodies' spins add to that. */
KERNEL wide angular_relative_velocity(const body_pair *bodies, wide lever_a, wide lever_b) {
    return bodies->b.spin * lever_b - bodies->a.spin * lever_a;
}

/* Applies an impulse to b, and its opposite to a. `masses` carries the inverse masses. */
KERNEL void apply_linear_impulse(body_pair *bodies, const body_pair *masses, wide x, wide y) {
    bodies->a.x -= x * masses->a.inverse;
    bodies->a.y -= y * masses->a.inverse;
    bodies->b.x += x * masses->b.inverse;
    bodies->b.y += y * masses->b.inverse;
}

/* Applies `on_b` to b, and the opposite of `on_a` to a. `moments` carries the inverse moments. */
KERNEL void apply_angular_impulse(body_pair *bodies, const body_pair *moments, wide on_a,
                                  wide on_b) {
    bodies->a.spin -= on_a * moments->a.inverse;
    bodies->b.spin += on_b * moments->b.inverse;
}

/* Part of kernel.h: moves bodies between their slots and vectors. */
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

typedef struct motions {
    wide x, y, spin, inverse;
} motions;

KERNEL motions gather(const amc_slot_motion *first, size_t stride, const uint32_t *slots) {
    const char *records = (const char *)first;
    wide rows[] = {load_row(records, stride, slots), load_row(records, stride, slots + 1),
                   load_row(records, stride, slots + 2), load_row(records, stride, slots + 3)};
    wide_transpose(rows);
    return (motions){rows[0], rows[1], rows[2], rows[3]};
}

KERNEL void scatter(amc_slot_motion *first, const uint32_t *slots, motions values) {
    wide rows[] = {values.x, values.y, values.spin, values.inverse};
    wide_transpose(rows);
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        store_row((char *)first, sizeof(amc_solver_body), slots + i, rows[i]);
}

/* The bodies at both ends of WIDTH contacts or joints. */
typedef struct ends {
    motions a, b;
} ends;

KERNEL ends gather_ends(const amc_slot_motion *first, size_t stride, const amc_batch_ends *slots,
                        int lane) {
    return (ends){gather(first, stride, &slots->read_a[lane]),
                  gather(first, stride, &slots->read_b[lane])};
}

KERNEL void scatter_ends(amc_slot_motion *first, const amc_batch_ends *slots, int lane,
                         ends values) {
    scatter(first, &slots->write_a[lane], values.a);
    scatter(first, &slots->write_b[lane], values.b);
}

/* How fast b's centre moves from a's, along an axis. */
KERNEL wide parting(const ends *bodies, wide x, wide y) {
    return (bodies->b.x - bodies->a.x) * x + (bodies->b.y - bodies->a.y) * y;
}

KERNEL wide turning(const ends *bodies, wide lever_a, wide lever_b) {
    return bodies->b.spin * lever_b - bodies->a.spin * lever_a;
}

/* An impulse on b, and its opposite on a. `masses` and `moments` carry the inverses. */
KERNEL void push(ends *bodies, const ends *masses, wide x, wide y) {
    bodies->a.x -= x * masses->a.inverse;
    bodies->a.y -= y * masses->a.inverse;
    bodies->b.x += x * masses->b.inverse;
    bodies->b.y += y * masses->b.inverse;
}

KERNEL void twist(ends *bodies, const ends *moments, wide on_a, wide on_b) {
    bodies->a.spin -= on_a * moments->a.inverse;
    bodies->b.spin += on_b * moments->b.inverse;
}

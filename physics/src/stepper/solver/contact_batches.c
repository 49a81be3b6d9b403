#include "stepper/solver/contact_batches.h"

#include "stepper/simd/prefetch.h"
#include "stepper/solver/block_solver.h"

/* A group is the batches of one colour with one number of points. */
enum { COLOURS = 32, GROUPS = 2 * COLOURS };

/* The next free place of each group. At a multiple of AMC_BATCH, the group needs a new batch. */
typedef uint32_t group_places[GROUPS];

bool amc_contact_batches_reserve(amc_contact_batches *packed, size_t arbiter_count) {
    size_t batches = arbiter_count / AMC_BATCH + (arbiter_count < GROUPS ? arbiter_count : GROUPS);
    if (!amc_array_reserve(AMC_SCRATCH, &packed->storage, batches + 1) ||
        !amc_array_reserve(AMC_SCRATCH, &packed->groups, batches) ||
        !amc_array_reserve(AMC_SCRATCH, &packed->turns, batches) ||
        !amc_array_reserve(AMC_SCRATCH, &packed->seats, arbiter_count) ||
        !amc_array_reserve(AMC_SCRATCH, &packed->left_over, arbiter_count))
        return false;
    packed->batches = amc_line_start(packed->storage.items);
    return true;
}

void amc_contact_batches_free(amc_contact_batches *packed) {
    amc_array_free(&packed->storage);
    amc_array_free(&packed->groups);
    amc_array_free(&packed->turns);
    amc_array_free(&packed->seats);
    amc_array_free(&packed->left_over);
}

/* The first free colour after that of both bodies' last contacts, counting round. COLOURS if the
 * two have none free in common. */
static int take_colour(amc_slot *a, amc_slot *b) {
    uint32_t level = a->contact_level > b->contact_level ? a->contact_level : b->contact_level;
    uint32_t unused = ~(a->colours | b->colours);
    if (!unused) return COLOURS;
    level += (uint32_t)__builtin_ctz(unused >> level % COLOURS | unused << -level % COLOURS);
    uint32_t movable_a = -(uint32_t)(a->write_to != AMC_SLOT_SINK);
    uint32_t movable_b = -(uint32_t)(b->write_to != AMC_SLOT_SINK);
    a->colours |= movable_a & 1U << level % COLOURS;
    b->colours |= movable_b & 1U << level % COLOURS;
    a->contact_level = movable_a & (level + 1);
    b->contact_level = movable_b & (level + 1);
    return (int)(level % COLOURS);
}

static uint32_t take_place(amc_contact_batches *packed, group_places next, int group) {
    if (next[group] % AMC_BATCH == 0) {
        next[group] = (uint32_t)packed->groups.count * AMC_BATCH;
        packed->groups.items[packed->groups.count++] = (uint8_t)group;
        amc_prefetch_batch(&packed->batches[packed->groups.count], group % 2 + 1);
    }
    return next[group]++;
}

static inline void fill_axis(amc_contact_axis *axis, uint32_t lane, double lever_a, double lever_b,
                             double target, double impulse) {
    axis->lever_a[lane] = (float)lever_a;
    axis->lever_b[lane] = (float)lever_b;
    axis->target[lane] = (float)target;
    axis->impulse[lane] = (float)impulse;
}

static void fill_lane(amc_contact_batch *batch, uint32_t lane, const cpArbiter *arbiter,
                      double slop, double bias_rate, double hz) {
    cpBody *a = arbiter->body_a, *b = arbiter->body_b;
    cpVect normal = arbiter->n, between = cpvsub(b->p, a->p);
    double surface_opening = cpvdot(arbiter->surface_vr, normal);
    double surface_sliding = cpvcross(normal, arbiter->surface_vr);
    batch->normal_x[lane] = (float)normal.x;
    batch->normal_y[lane] = (float)normal.y;
    batch->friction[lane] = (float)arbiter->u;

    const struct cpContact *first = arbiter->contacts, *last = first + arbiter->count - 1;
    fill_axis(&batch->tangent, lane, cpvdot(cpvadd(first->r1, last->r1), normal) / 2,
              cpvdot(cpvadd(first->r2, last->r2), normal) / 2, -surface_sliding,
              first == last ? first->jtAcc : first->jtAcc + last->jtAcc);

    for (int i = 0; i < arbiter->count; i++) {
        const struct cpContact *point = &arbiter->contacts[i];
        amc_contact_lanes *lanes = &batch->points[i];
        double bounce = 0;
        if (arbiter->e != 0)
            bounce = arbiter->e * normal_relative_velocity(a, b, point->r1, point->r2, normal);
        double gap = cpvdot(cpvadd(cpvsub(point->r2, point->r1), between), normal);
        if (first != last) bounce = amc_closing_speed(bounce, arbiter->e, gap, slop, hz);
        fill_axis(&lanes->normal, lane, cpvcross(point->r1, normal), cpvcross(point->r2, normal),
                  -bounce - surface_opening, point->jnAcc);
        lanes->bias_target[lane] = (float)(-bias_rate * cpfmin(gap + slop, 0));
    }
}

/* The results of spare lanes go to the sink, so the rest of them may hold anything. */
static void close_batch(const amc_contact_batches *packed, const amc_slots *slots, uint32_t place) {
    for (; place % AMC_BATCH != 0; place++)
        amc_slots_fill_ends(slots, &packed->batches[place / AMC_BATCH].ends, place % AMC_BATCH,
                            AMC_SLOT_ZERO, AMC_SLOT_ZERO);
}

static void order_turns(amc_contact_batches *packed) {
    uint32_t starts[GROUPS + 1] = {0};
    const uint8_t *groups = packed->groups.items;
    for (size_t i = 0; i < packed->groups.count; i++) starts[groups[i] + 1]++;
    for (int group = 1; group < GROUPS; group++) starts[group] += starts[group - 1];
    for (size_t i = 0; i < packed->groups.count; i++)
        packed->turns.items[starts[groups[i]]++] =
            (amc_batch_turn){&packed->batches[i], groups[i] % 2 + 1};
    packed->turns.count = packed->groups.count;
}

AMC_PREFETCHER void prefetch_body(const cpBody *body) {
    __builtin_prefetch(&body->m_inv);
    __builtin_prefetch(&body->p);
    __builtin_prefetch(&body->sleeping.next);
}

AMC_PREFETCHER void prefetch_parts(const cpArbiter *arbiter) {
    amc_prefetch(arbiter->contacts, CP_MAX_CONTACTS_PER_ARBITER * sizeof *arbiter->contacts);
    prefetch_body(arbiter->body_a);
    prefetch_body(arbiter->body_b);
}

void amc_contact_batches_pack(amc_contact_batches *packed, amc_slots *slots, const cpSpace *space,
                              double bias_rate) {
    packed->groups.count = packed->seats.count = packed->left_over.count = 0;
    packed->listened_to = false;
    group_places next = {0};
    double hz = 1 / space->curr_dt;
    void **arbiters = space->arbiters->arr;
    for (int i = 0, count = space->arbiters->num; i < count; i++) {
        if (i + AMC_FAR_AHEAD < count) {
            amc_prefetch(arbiters[i + AMC_FAR_AHEAD], sizeof(cpArbiter));
            prefetch_parts(arbiters[i + AMC_AHEAD]);
        }
        const cpArbiter *arbiter = arbiters[i];
        packed->listened_to |=
            arbiter->handler->postSolveFunc != cpCollisionHandlerDoNothing.postSolveFunc;
        size_t slots_before = slots->all.count;
        uint32_t a = amc_slots_enrol(slots, arbiter->body_a);
        uint32_t b = amc_slots_enrol(slots, arbiter->body_b);
        int colour = take_colour(&slots->all.items[a], &slots->all.items[b]);
        if (colour == COLOURS) {
            amc_slots_withdraw(slots, slots_before);
            packed->left_over.items[packed->left_over.count++] = arbiters[i];
            continue;
        }
        uint32_t place = take_place(packed, next, 2 * colour + arbiter->count - 1);
        amc_contact_batch *batch = &packed->batches[place / AMC_BATCH];
        amc_slots_fill_ends(slots, &batch->ends, place % AMC_BATCH, a, b);
        fill_lane(batch, place % AMC_BATCH, arbiter, space->collisionSlop, bias_rate, hz);
        packed->seats.items[packed->seats.count++] =
            (amc_contact_seat){arbiter->contacts, place, arbiter->count};
    }
    for (int group = 0; group < GROUPS; group++) close_batch(packed, slots, next[group]);
    order_turns(packed);
}

void amc_contact_batches_unpack(const amc_contact_batches *packed) {
    for (size_t i = 0; i < packed->seats.count; i++) {
        amc_contact_seat seat = packed->seats.items[i];
        const amc_contact_batch *batch = &packed->batches[seat.place / AMC_BATCH];
        uint32_t lane = seat.place % AMC_BATCH;
        for (int point = 0; point < seat.count; point++) {
            const amc_contact_axis *normal = &batch->points[point].normal;
            seat.points[point].nMass = (double)normal->mass[lane];
            seat.points[point].tMass = (double)batch->tangent.mass[lane];
            seat.points[point].jnAcc = amc_finite_or_zero(normal->impulse[lane]);
        }
        double friction = amc_finite_or_zero(batch->tangent.impulse[lane]);
        if (seat.count == 1)
            seat.points->jtAcc = friction;
        else
            amc_share_friction(seat.points, friction);
    }
}

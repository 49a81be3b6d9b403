#include "stepper/solver/contact_batches.h"

#include "stepper/chipmunk/arbiters.h"
#include "stepper/simd/prefetch.h"
#include "stepper/solver/block_solver.h"

/* A group is the batches of one colour with one number of points. */
enum { COLOURS = 32, GROUPS = 2 * COLOURS };

/* This holds each group's next free location. At a multiple of AMC_LANES, the group needs a new
 * batch. */
typedef uint32_t group_locations[GROUPS];

bool amc_contact_batches_reserve(amc_contact_batches *packed, size_t arbiter_count) {
    size_t batches = arbiter_count / AMC_LANES + (arbiter_count < GROUPS ? arbiter_count : GROUPS);
    if (!amc_array_reserve(AMC_SCRATCH, &packed->storage, batches + 1) ||
        !amc_array_reserve(AMC_SCRATCH, &packed->groups, batches) ||
        !amc_array_reserve(AMC_SCRATCH, &packed->schedule, batches) ||
        !amc_array_reserve(AMC_SCRATCH, &packed->contents, arbiter_count) ||
        !amc_array_reserve(AMC_SCRATCH, &packed->overflow, arbiter_count))
        return false;
    packed->batches = amc_align_to_cache_line(packed->storage.items);
    return true;
}

void amc_contact_batches_free(amc_contact_batches *packed) {
    amc_array_free(&packed->storage);
    amc_array_free(&packed->groups);
    amc_array_free(&packed->schedule);
    amc_array_free(&packed->contents);
    amc_array_free(&packed->overflow);
}

/* Takes the first free colour after that of both bodies' last contacts, wrapping round; a level is
 * a colour that has not been wrapped. Returns COLOURS if the two have none free in common. */
static int assign_colour(amc_table_entry *a, amc_table_entry *b) {
    uint32_t level = a->contact_level > b->contact_level ? a->contact_level : b->contact_level;
    uint32_t unused = ~(a->colours | b->colours);
    if (!unused) return COLOURS;
    level += (uint32_t)__builtin_ctz(unused >> level % COLOURS | unused << -level % COLOURS);
    uint32_t movable_a = -(uint32_t)(a->write_id != AMC_SINK_BODY);
    uint32_t movable_b = -(uint32_t)(b->write_id != AMC_SINK_BODY);
    a->colours |= movable_a & 1U << level % COLOURS;
    b->colours |= movable_b & 1U << level % COLOURS;
    a->contact_level = movable_a & (level + 1);
    b->contact_level = movable_b & (level + 1);
    return (int)(level % COLOURS);
}

static uint32_t next_location(amc_contact_batches *packed, group_locations next, int group) {
    if (next[group] % AMC_LANES == 0) {
        AMC_ASSERT(packed->groups.count < packed->groups.capacity);
        next[group] = (uint32_t)packed->groups.count * AMC_LANES;
        packed->groups.items[packed->groups.count++] = (uint8_t)group;
        amc_prefetch_batch(&packed->batches[packed->groups.count], group % 2 + 1);
    }
    return next[group]++;
}

static inline void fill_row(amc_contact_row *row, uint32_t lane, double lever_a, double lever_b,
                            double target, double impulse) {
    row->lever_a[lane] = (float)lever_a;
    row->lever_b[lane] = (float)lever_b;
    row->target[lane] = (float)target;
    row->impulse[lane] = (float)impulse;
}

static void fill_lane(amc_contact_batch *batch, uint32_t lane, const cpArbiter *arbiter,
                      double slop, double bias_rate, double hz) {
    cpBody *a = arbiter->body_a, *b = arbiter->body_b;
    cpVect normal = arbiter->n, between = cpvsub(b->p, a->p);
    double surface_normal = cpvdot(arbiter->surface_vr, normal);
    double surface_tangent = cpvcross(normal, arbiter->surface_vr);
    batch->normal_x[lane] = (float)normal.x;
    batch->normal_y[lane] = (float)normal.y;
    batch->friction[lane] = (float)arbiter->u;

    const struct cpContact *first = arbiter->contacts, *last = first + arbiter->count - 1;
    fill_row(&batch->tangent, lane, cpvdot(cpvadd(first->r1, last->r1), normal) / 2,
             cpvdot(cpvadd(first->r2, last->r2), normal) / 2, -surface_tangent,
             first == last ? first->jtAcc : first->jtAcc + last->jtAcc);

    for (int i = 0; i < arbiter->count; i++) {
        const struct cpContact *point = &arbiter->contacts[i];
        amc_contact_lanes *lanes = &batch->points[i];
        double bounce = 0;
        if (arbiter->e != 0)
            bounce = arbiter->e * normal_relative_velocity(a, b, point->r1, point->r2, normal);
        double separation = cpvdot(cpvadd(cpvsub(point->r2, point->r1), between), normal);
        if (first != last) bounce = amc_closing_speed(bounce, arbiter->e, separation, slop, hz);
        fill_row(&lanes->normal, lane, cpvcross(point->r1, normal), cpvcross(point->r2, normal),
                 -bounce - surface_normal, point->jnAcc);
        lanes->bias_target[lane] = (float)(-bias_rate * cpfmin(separation + slop, 0));
    }
}

/* Fills a batch's unused lanes. Their results go to the sink, so only their ids matter. */
static void close_batch(const amc_contact_batches *packed, const amc_body_table *table,
                        uint32_t location) {
    for (; location % AMC_LANES != 0; location++)
        amc_body_table_fill_lane(table, &packed->batches[location / AMC_LANES].ids,
                                 location % AMC_LANES, AMC_ZERO_BODY, AMC_ZERO_BODY);
}

/* Lists the batches by colour, with a counting sort. */
static void make_schedule(amc_contact_batches *packed) {
    uint32_t starts[GROUPS + 1] = {0};
    const uint8_t *groups = packed->groups.items;
    for (size_t i = 0; i < packed->groups.count; i++) starts[groups[i] + 1]++;
    for (int group = 1; group < GROUPS; group++) starts[group] += starts[group - 1];
    for (size_t i = 0; i < packed->groups.count; i++)
        packed->schedule.items[starts[groups[i]]++] =
            (amc_scheduled_batch){&packed->batches[i], groups[i] % 2 + 1};
    packed->schedule.count = packed->groups.count;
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

void amc_contact_batches_pack(amc_contact_batches *packed, amc_body_table *table,
                              const cpSpace *space, double bias_rate) {
    packed->groups.count = packed->contents.count = packed->overflow.count = 0;
    packed->has_post_solve = false;
    group_locations next = {0};
    double hz = 1 / space->curr_dt;
    void **arbiters = space->arbiters->arr;
    for (int i = 0, count = space->arbiters->num; i < count; i++) {
        if (i + AMC_FAR_AHEAD < count) {
            amc_prefetch(arbiters[i + AMC_FAR_AHEAD], sizeof(cpArbiter));
            prefetch_parts(arbiters[i + AMC_AHEAD]);
        }
        const cpArbiter *arbiter = arbiters[i];
        AMC_ASSERT(arbiter->count == 1 || arbiter->count == 2);
        packed->has_post_solve |= amc_arbiter_has_post_solve(arbiter);
        size_t bodies_before = table->all.count;
        uint32_t a = amc_body_table_add(table, arbiter->body_a);
        uint32_t b = amc_body_table_add(table, arbiter->body_b);
        int colour = assign_colour(&table->all.items[a], &table->all.items[b]);
        if (colour == COLOURS) {
            amc_body_table_truncate(table, bodies_before);
            packed->overflow.items[packed->overflow.count++] = arbiters[i];
            continue;
        }
        uint32_t location = next_location(packed, next, 2 * colour + arbiter->count - 1);
        amc_contact_batch *batch = &packed->batches[location / AMC_LANES];
        amc_body_table_fill_lane(table, &batch->ids, location % AMC_LANES, a, b);
        fill_lane(batch, location % AMC_LANES, arbiter, space->collisionSlop, bias_rate, hz);
        packed->contents.items[packed->contents.count++] =
            (amc_packed_contact){arbiter->contacts, location, arbiter->count};
    }
    for (int group = 0; group < GROUPS; group++) close_batch(packed, table, next[group]);
    make_schedule(packed);
}

void amc_contact_batches_unpack(const amc_contact_batches *packed) {
    for (size_t i = 0; i < packed->contents.count; i++) {
        amc_packed_contact item = packed->contents.items[i];
        const amc_contact_batch *batch = &packed->batches[item.location / AMC_LANES];
        uint32_t lane = item.location % AMC_LANES;
        for (int point = 0; point < item.count; point++) {
            const amc_contact_row *normal = &batch->points[point].normal;
            item.points[point].nMass = (double)normal->mass[lane];
            item.points[point].tMass = (double)batch->tangent.mass[lane];
            item.points[point].jnAcc = amc_finite_or_zero(normal->impulse[lane]);
        }
        double friction = amc_finite_or_zero(batch->tangent.impulse[lane]);
        if (item.count == 1)
            item.points->jtAcc = friction;
        else
            amc_share_friction(item.points, friction);
    }
}

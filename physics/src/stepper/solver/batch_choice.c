#include "stepper/solver/batch_choice.h"

#include "stepper/chipmunk/bodies.h"

/* With fewer contacts and joints than the first, batches never pay. From the second on they are
 * taken to, since finding out would cost a large world more than it could save. */
enum { FEWEST_TO_BATCH = 8, MOST_TO_EXAMINE = 48 };

/* These are the instructions of one iteration, roughly, in units of those of one joint or
 * one-point contact that is solved on its own. */
enum { TWO_POINT_COST = 4, BATCH_COST = 3 };

/* Batching keeps the order of solving, so an item's *level* is one above that of its bodies'
 * earlier items, and each level needs a batch. Meanwhile a solver id is the next level. */
static uint32_t take_level(cpBody *a, cpBody *b) {
    uint32_t of_a = amc_solver_id_of(a), of_b = amc_solver_id_of(b);
    uint32_t level = of_a > of_b ? of_a : of_b;
    if (amc_is_movable(a)) amc_set_solver_id(a, level + 1);
    if (amc_is_movable(b)) amc_set_solver_id(b, level + 1);
    return level;
}

static void forget_levels(cpBody *a, cpBody *b) {
    amc_set_solver_id(a, 0);
    amc_set_solver_id(b, 0);
}

static bool contacts_fill_batches(const cpArray *arbiters) {
    /* These have a bit for each level with a contact of one point, and of two. */
    uint64_t levels[2] = {0};
    int cost = 0;
    for (int i = 0; i < arbiters->num; i++) {
        const cpArbiter *arbiter = arbiters->arr[i];
        levels[arbiter->count - 1] |= UINT64_C(1) << take_level(arbiter->body_a, arbiter->body_b);
        cost += arbiter->count == 2 ? TWO_POINT_COST : 1;
    }
    for (int i = 0; i < arbiters->num; i++) {
        const cpArbiter *arbiter = arbiters->arr[i];
        forget_levels(arbiter->body_a, arbiter->body_b);
    }
    return cost > BATCH_COST * (__builtin_popcountll(levels[0]) + __builtin_popcountll(levels[1]));
}

static bool joints_fill_batches(const cpArray *joints) {
    /* A sleeping body has no solver id, and its joints are never batched. */
    for (int i = 0; i < joints->num; i++) {
        const cpConstraint *joint = joints->arr[i];
        if (amc_is_asleep(joint->a) || amc_is_asleep(joint->b)) return false;
    }
    uint64_t levels = 0;
    for (int i = 0; i < joints->num; i++) {
        const cpConstraint *joint = joints->arr[i];
        levels |= UINT64_C(1) << take_level(joint->a, joint->b);
    }
    for (int i = 0; i < joints->num; i++) {
        const cpConstraint *joint = joints->arr[i];
        forget_levels(joint->a, joint->b);
    }
    return joints->num > BATCH_COST * __builtin_popcountll(levels);
}

bool amc_is_worth_batching(const cpSpace *space) {
    int count = space->arbiters->num + space->constraints->num;
    return count >= FEWEST_TO_BATCH &&
           (count > MOST_TO_EXAMINE || contacts_fill_batches(space->arbiters) ||
            joints_fill_batches(space->constraints));
}

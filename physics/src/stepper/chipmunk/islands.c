#include "stepper/chipmunk/islands.h"

#include "stepper/chipmunk/bodies.h"
#include "stepper/chipmunk/waking.h"
#include "stepper/simd/prefetch.h"

/* A search is breadth first. It lists the bodies that it reaches through `sleeping.next`, and marks
 * each by pointing its `sleeping.root` at the first. Both are otherwise null while a body is
 * awake. */
typedef struct search {
    cpBody *first, *last;
    double threshold;
} search;

bool amc_islands_count_idle_time(cpSpace *space, double dt) {
    bool any_due = false;
    double idle_squared = amc_idle_speed_squared(space, dt);
    for (int i = 0; i < space->dynamicBodies->num; i++) {
        if (i + AMC_FAR_AHEAD < space->dynamicBodies->num)
            amc_prefetch(space->dynamicBodies->arr[i + AMC_FAR_AHEAD], sizeof(cpBody));
        any_due |= amc_count_idle_time(space, space->dynamicBodies->arr[i], idle_squared, dt);
    }
    return any_due;
}

void amc_islands_wake_held(cpSpace *space) {
    const cpArray *joints = space->constraints;
    for (int i = 0; i < joints->num; i++) {
        if (i + AMC_FAR_AHEAD < joints->num) {
            __builtin_prefetch(joints->arr[i + AMC_FAR_AHEAD]);
            const cpConstraint *soon = joints->arr[i + AMC_AHEAD];
            __builtin_prefetch(&soon->a->m);
            __builtin_prefetch(&soon->b->m);
        }
        const cpConstraint *joint = joints->arr[i];
        if (amc_is_kinematic(joint->a)) amc_wake(joint->b);
        if (amc_is_kinematic(joint->b)) amc_wake(joint->a);
    }
}

/* Adds a body to the search. Returns false if the body keeps the island awake: an earlier search
 * gave up on it, it is not idle, or it was never added to the space. */
static bool reach(search *island, cpBody *body) {
    if (!amc_is_dynamic(body) || body->sleeping.root == island->first) return true;
    if (body->sleeping.root || body->sleeping.idleTime < island->threshold || !body->space)
        return false;
    body->sleeping.root = island->first;
    island->last = island->last->sleeping.next = body;
    return true;
}

/* The search stops at the first body that is not idle, which in a restless pile is one step
 * away. */
static bool whole_island_is_idle(cpBody *first, double threshold) {
    AMC_ASSERT(!first->sleeping.next);
    search island = {first, first, threshold};
    first->sleeping.root = first;
    for (cpBody *body = first; body; body = body->sleeping.next) {
        CP_BODY_FOREACH_ARBITER(body, arbiter) {
            if (!reach(&island, arbiter->body_a == body ? arbiter->body_b : arbiter->body_a))
                return false;
        }
        CP_BODY_FOREACH_CONSTRAINT(body, joint) {
            cpBody *other = joint->a == body ? joint->b : joint->a;
            if (amc_is_kinematic(other) || !reach(&island, other)) return false;
        }
    }
    return true;
}

static void unmark(cpBody *body) {
    body->sleeping.root = body->sleeping.next = NULL;
}

/* For each body, Chipmunk would search these lists from end to end. It is shown them empty, and
 * they are swept once afterwards. */
static void put_island_to_sleep(cpSpace *space, cpBody *first) {
    cpArray *lists[] = {space->dynamicBodies, space->arbiters, space->constraints};
    int counts[3];
    for (int i = 0; i < 3; i++) {
        counts[i] = lists[i]->num;
        lists[i]->num = 0;
    }
    for (cpBody *body = first, *next; body; body = next) {
        next = body->sleeping.next;
        unmark(body);
        cpBodySleepWithGroup(body, body == first ? NULL : first);
    }
    for (int i = 0; i < 3; i++) lists[i]->num = counts[i];
}

/* A search's marks look like sleep, but only a sleeper's idle time has been reset. */
static bool fell_asleep(const cpBody *body) {
    return body->sleeping.root && body->sleeping.idleTime == 0;
}

static void sweep_bodies(cpArray *bodies) {
    int kept = 0;
    for (int i = 0; i < bodies->num; i++) {
        cpBody *body = bodies->arr[i];
        if (fell_asleep(body)) continue;
        unmark(body);
        bodies->arr[kept++] = body;
    }
    bodies->num = kept;
}

static void sweep_arbiters(cpArray *arbiters) {
    int kept = 0;
    for (int i = 0; i < arbiters->num; i++) {
        cpArbiter *arbiter = arbiters->arr[i];
        if (!arbiter->body_a->sleeping.root && !arbiter->body_b->sleeping.root)
            arbiters->arr[kept++] = arbiter;
    }
    arbiters->num = kept;
}

/* Waking lists a joint again with its first body, or with its second if the first is static. */
static void sweep_joints(cpArray *joints) {
    int kept = 0;
    for (int i = 0; i < joints->num; i++) {
        cpConstraint *joint = joints->arr[i];
        const cpBody *owner = amc_is_static(joint->a) ? joint->b : joint->a;
        if (!owner->sleeping.root) joints->arr[kept++] = joint;
    }
    joints->num = kept;
}

void amc_islands_sleep(cpSpace *space) {
    AMC_ASSERT(!space->locked);
    double threshold = cpfmax(space->sleepTimeThreshold, CPFLOAT_MIN);
    bool searched = false, slept = false;
    for (int i = 0; i < space->dynamicBodies->num; i++) {
        cpBody *body = space->dynamicBodies->arr[i];
        if (body->sleeping.root || body->sleeping.idleTime < threshold) continue;
        searched = true;
        if (!whole_island_is_idle(body, threshold)) continue;
        put_island_to_sleep(space, body);
        slept = true;
    }
    if (searched) sweep_bodies(space->dynamicBodies);
    if (!slept) return;
    sweep_arbiters(space->arbiters);
    sweep_joints(space->constraints);
}

#include "stepper/chipmunk/removal.h"

#include "stepper/chipmunk/arbiters.h"
#include "stepper/chipmunk/bodies.h"
#include "stepper/chipmunk/waking.h"

static void remember(amc_removal *job, uintptr_t key) {
    size_t bit = amc_removal_bit_of(key);
    job->bloom_filter[bit / 8] |= (uint8_t)(1U << bit % 8);
}

/* An awake body has no next in a sleeping island, so pointing that field at the body marks it. */
static bool body_is_leaving(const void *body) {
    return ((const cpBody *)body)->sleeping.next == body;
}

static void end_by_removal(amc_removal *job, cpArbiter *arbiter) {
    bool touching = arbiter->state != CP_ARBITER_STATE_CACHED;
    arbiter->state = CP_ARBITER_STATE_INVALIDATED;
    if (touching) arbiter->handler->separateFunc(arbiter, job->space, arbiter->handler->userData);
    amc_arbiter_leave_graph(arbiter);
    remember(job, (uintptr_t)arbiter);
}

static bool has_a_leaving_body(const cpArbiter *arbiter) {
    return body_is_leaving(arbiter->body_a) || body_is_leaving(arbiter->body_b);
}

static bool keep_unless_leaving(cpArbiter *arbiter, void *job) {
    if (!has_a_leaving_body(arbiter)) return true;
    end_by_removal(job, arbiter);
    return false;
}

bool amc_removal_end_contact(amc_removal *job, cpArbiter *arbiter) {
    if (keep_unless_leaving(arbiter, job)) return false;
    amc_arbiter_free(job->space, arbiter);
    return true;
}

static bool arbiter_is_leaving(const void *arbiter) {
    return ((const cpArbiter *)arbiter)->state == CP_ARBITER_STATE_INVALIDATED;
}

static inline void sweep(const amc_removal *job, cpArray *list, bool (*leaves)(const void *)) {
    int kept = 0;
    for (int i = 0, count = list->num; i < count; i++) {
        void *item = list->arr[i];
        if (!amc_removal_may_include(job, (uintptr_t)item) || !leaves(item))
            list->arr[kept++] = item;
    }
    list->num = kept;
}

static void mark(amc_removal *job, cpBody *body) {
    AMC_ASSERT(body->space == job->space && !body->sleeping.next);
    body->sleeping.next = body;
    remember(job, (uintptr_t)body);
    CP_BODY_FOREACH_SHAPE(body, shape) remember(job, shape->hashid);
}

static void take_shape_out(cpSpace *space, cpShape *shape) {
    cpBodyRemoveShape(shape->body, shape);
    cpSpatialIndexRemove(amc_is_static(shape->body) ? space->staticShapes : space->dynamicShapes,
                         shape, shape->hashid);
    shape->space = NULL;
    shape->hashid = 0;
}

static void take_out(cpSpace *space, cpBody *body) {
    while (body->shapeList) take_shape_out(space, body->shapeList);
    body->sleeping.next = NULL;
    body->space = NULL;
}

static void wake_with_neighbours(cpBody *body) {
    amc_wake(body);
    CP_BODY_FOREACH_ARBITER(body, arbiter) {
        amc_wake(arbiter->body_a == body ? arbiter->body_b : arbiter->body_a);
    }
}

/* The list is swept only if the leaving bodies are not the last ones. */
static void unlist_statics(const amc_removal *job, size_t count) {
    cpArray *list = job->space->staticBodies;
    for (; count > 0 && body_is_leaving(list->arr[list->num - 1]); count--) list->num--;
    if (count > 0) sweep(job, list, body_is_leaving);
}

void amc_removal_run(cpSpace *space, cpBody *const *bodies, size_t count,
                     amc_removal_walk *end_contacts) {
    if (count == 0) return;
    size_t static_count = 0;
    for (size_t i = 0; i < count; i++) {
        wake_with_neighbours(bodies[i]);
        static_count += amc_is_static(bodies[i]);
    }
    amc_removal job = {space, bodies, count};
    for (size_t i = 0; i < count; i++) mark(&job, bodies[i]);

    cpSpaceLock(space);
    if (end_contacts)
        end_contacts(&job);
    else
        amc_arbiters_filter(space, keep_unless_leaving, &job);
    sweep(&job, space->arbiters, arbiter_is_leaving);
    unlist_statics(&job, static_count);
    if (static_count < count) sweep(&job, space->dynamicBodies, body_is_leaving);
    for (size_t i = 0; i < count; i++) take_out(space, bodies[i]);
    cpSpaceUnlock(space, cpTrue);
}

typedef struct shape_removal {
    amc_removal job;
    cpCollisionType leaving;
} shape_removal;

static bool keep_unless_of_type(cpArbiter *arbiter, void *context) {
    shape_removal *removal = context;
    if (arbiter->a->type != removal->leaving && arbiter->b->type != removal->leaving) return true;
    end_by_removal(&removal->job, arbiter);
    return false;
}

/* What rests on a static body's other shapes sleeps on. */
static void wake_for_shapes(cpBody *body, cpCollisionType leaving) {
    amc_wake(body);
    CP_BODY_FOREACH_ARBITER(body, arbiter) {
        if (!amc_is_static(body) || arbiter->a->type == leaving || arbiter->b->type == leaving)
            amc_wake(arbiter->body_a == body ? arbiter->body_b : arbiter->body_a);
    }
}

void amc_space_remove_shapes(cpSpace *space, cpShape *const *shapes, size_t count) {
    while (count && !shapes[count - 1]->space) count--;
    if (count == 0) return;
    for (size_t i = 0; i < count; i++) {
        if (shapes[i]->space &&
            (i == 0 || !shapes[i - 1]->space || shapes[i - 1]->body != shapes[i]->body))
            wake_for_shapes(shapes[i]->body, shapes[i]->type);
    }
    shape_removal removal = {{space}, shapes[0]->type};
    cpSpaceLock(space);
    amc_arbiters_filter(space, keep_unless_of_type, &removal);
    sweep(&removal.job, space->arbiters, arbiter_is_leaving);
    for (size_t i = 0; i < count; i++) {
        if (shapes[i]->space) take_shape_out(space, shapes[i]);
    }
    cpSpaceUnlock(space, cpTrue);
}

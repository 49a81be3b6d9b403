#include "stepper/narrow_phase/narrow_phase.h"

#include "stepper/chipmunk/arbiters.h"
#include "stepper/chipmunk/bodies.h"
#include "stepper/chipmunk/waking.h"
#include "stepper/narrow_phase/manifold.h"
#include "stepper/simd/prefetch.h"

void amc_contact_points_free(amc_contact_points *points) {
    amc_array_free(&points->current);
    amc_array_free(&points->previous);
}

void amc_narrow_phase_free(amc_narrow_phase *narrow) {
    amc_culled_pairs_free(&narrow->culled);
    amc_array_free(&narrow->separated);
    amc_array_free(&narrow->to_link);
    amc_array_free(&narrow->speculative);
}

bool amc_narrow_phase_reserve(amc_narrow_phase *narrow, amc_heap *heap,
                              amc_contact_points *points) {
    size_t candidates = narrow->culled.candidates.count;
    return (!points ||
            amc_array_reserve(heap, &points->previous, CP_MAX_CONTACTS_PER_ARBITER * candidates)) &&
           amc_array_reserve(AMC_SCRATCH, &narrow->separated, candidates) &&
           amc_array_reserve(AMC_SCRATCH, &narrow->to_link, candidates) &&
           amc_array_reserve(AMC_SCRATCH, &narrow->speculative, candidates);
}

/* A point that was there in the last step starts from the impulses that it ended with, for warm
 * starting. */
static void update_points(cpArbiter *arbiter, const amc_manifold *found, struct cpContact *points) {
    static const struct cpContact fresh;
    const struct cpContact *old = arbiter->contacts;
    int old_count = arbiter->count;
    for (int i = 0; i < found->count + found->nearly_flush; i++) {
        cpHashValue feature = found->points[i].feature;
        const struct cpContact *same = &fresh;
        if (old_count > 0) {
            same = old[0].hash == feature ? &old[0] : same;
            same = old[old_count - 1].hash == feature ? &old[old_count - 1] : same;
        }
        points[i].r1 = cpvsub(found->points[i].on_a, arbiter->body_a->p);
        points[i].r2 = cpvsub(found->points[i].on_b, arbiter->body_b->p);
        points[i].jnAcc = same->jnAcc;
        points[i].jtAcc = same->jtAcc;
        points[i].hash = feature;
    }
    arbiter->contacts = points;
    arbiter->count = found->count;
    arbiter->n = found->normal;
}

static void choose_handlers(cpArbiter *arbiter, amc_handler_cache *handlers, cpSpace *space) {
    const amc_handler_choice *choice =
        amc_handler_cache_get(handlers, space, arbiter->a->type, arbiter->b->type);
    arbiter->handler = choice->handler;
    arbiter->handlerA = choice->wildcard_a;
    arbiter->handlerB = choice->wildcard_b;
    arbiter->swapped = choice->swapped;
}

static bool handlers_accept(cpArbiter *arbiter, cpSpace *space, bool has_begun) {
    const cpCollisionHandler *handler = arbiter->handler;
    if (arbiter->state == CP_ARBITER_STATE_FIRST_COLLISION && !has_begun &&
        !handler->beginFunc(arbiter, space, handler->userData))
        arbiter->state = CP_ARBITER_STATE_IGNORE;
    if (arbiter->state == CP_ARBITER_STATE_IGNORE) return false;
    if (handler->preSolveFunc == cpCollisionHandlerDoNothing.preSolveFunc) return true;
    return handler->preSolveFunc(arbiter, space, handler->userData) &&
           arbiter->state != CP_ARBITER_STATE_IGNORE;
}

static bool can_push(const cpArbiter *arbiter) {
    return !(arbiter->a->sensor | arbiter->b->sensor) &&
           (arbiter->body_a->m < HUGE_VAL || arbiter->body_b->m < HUGE_VAL);
}

static inline bool offer(amc_narrow_phase *narrow, cpSpace *space, cpArbiter *arbiter,
                         bool in_graph, bool has_begun) {
    if (in_graph)
        arbiter->state = CP_ARBITER_STATE_NORMAL;
    else if (arbiter->state == CP_ARBITER_STATE_CACHED)
        arbiter->state = CP_ARBITER_STATE_FIRST_COLLISION;
    arbiter->stamp = space->stamp;
    amc_arbiter_mix_materials(arbiter);
    choose_handlers(arbiter, &narrow->handlers, space);

    if (handlers_accept(arbiter, space, has_begun) && can_push(arbiter)) return true;
    amc_arbiter_leave_graph(arbiter);
    if (arbiter->state != CP_ARBITER_STATE_IGNORE) arbiter->state = CP_ARBITER_STATE_NORMAL;
    return false;
}

static inline void list(amc_narrow_phase *narrow, cpSpace *space, cpArbiter *arbiter,
                        bool in_graph) {
    if (!in_graph || amc_keeps_a_body_awake(arbiter, space))
        narrow->to_link.items[narrow->to_link.count++] = arbiter;
    amc_arbiter_list_for_solving(space, arbiter);
}

bool amc_narrow_phase_offer(amc_narrow_phase *narrow, cpSpace *space, amc_pair *pair) {
    cpArbiter *arbiter = pair->arbiter;
    bool in_graph = amc_arbiter_in_graph(arbiter);
    bool has_missed =
        pair->is_first_contact && !in_graph && arbiter->state == CP_ARBITER_STATE_NORMAL;
    if (has_missed) arbiter->state = CP_ARBITER_STATE_FIRST_COLLISION;
    pair->is_passing = !offer(narrow, space, arbiter, in_graph, has_missed);
    pair->is_first_contact = arbiter->state == CP_ARBITER_STATE_FIRST_COLLISION;
    return !pair->is_passing;
}

void amc_narrow_phase_list(amc_narrow_phase *narrow, cpSpace *space, cpArbiter *arbiter) {
    list(narrow, space, arbiter, amc_arbiter_in_graph(arbiter));
}

static void update_arbiter(amc_narrow_phase *narrow, amc_point_list *points, cpSpace *space,
                           cpArbiter *arbiter, const amc_manifold *found) {
    AMC_ASSERT(points->count + CP_MAX_CONTACTS_PER_ARBITER <= points->capacity);
    bool in_graph = amc_arbiter_in_graph(arbiter);
    update_points(arbiter, found, &points->items[points->count]);
    if (!offer(narrow, space, arbiter, in_graph, false)) return;

    /* Handlers have seen only the points that touch. One that turned the normal has made a contact
     * of its own, to which the other end does not belong. */
    if (found->nearly_flush && cpveql(arbiter->n, found->normal)) {
        arbiter->count = 2;
        narrow->speculative.items[narrow->speculative.count++] = arbiter;
    }
    points->count += (size_t)arbiter->count;
    list(narrow, space, arbiter, in_graph);
}

static void find_manifold(const amc_proxy *a, const amc_proxy *b, amc_manifold *found) {
    found->count = 0;
    found->nearly_flush = false;
    if (b->shape_type == CP_CIRCLE_SHAPE) {
        amc_manifold_of_circles((cpCircleShape *)a->shape, (cpCircleShape *)b->shape, found);
        if (found->count && !amc_may_collide(a->shape, b->shape)) found->count = 0;
    } else if (cpBBIntersects(a->shape->bb, b->shape->bb) && amc_may_collide(a->shape, b->shape)) {
        if (a->needs_hull | b->needs_hull)
            amc_manifold_find_for_any(a->shape, b->shape, found);
        else
            amc_manifold_find(a->shape, b->shape, found);
    }
}

cpArbiter *amc_arbiter_for(const amc_pairs *pairs, cpSpace *space, cpShape *a, cpShape *b) {
    cpArbiter *waiting = pairs->unpaired.count ? amc_arbiter_find(space, a, b) : NULL;
    if (!waiting) return amc_arbiter_new(pairs->heap, space, a, b);
    amc_arbiter_set_shapes(waiting, a, b);
    return waiting;
}

void amc_narrow_phase_begin(amc_narrow_phase *narrow, cpSpace *space) {
    narrow->to_link.count = 0;
    amc_handler_cache_refresh(&narrow->handlers, space);
    amc_arbiters_begin_step(space);
}

AMC_PREFETCHER void prefetch_shape(const amc_proxy *proxy) {
    amc_prefetch(proxy->shape, sizeof(cpCircleShape));
    if (proxy->shape_type == CP_CIRCLE_SHAPE) return;
    const cpPolyShape *box = (const cpPolyShape *)proxy->shape;
    amc_prefetch(&box->_planes[1], 3 * sizeof *box->_planes);
}

AMC_PREFETCHER void prefetch_body(const cpBody *body) {
    __builtin_prefetch(&body->p);
    __builtin_prefetch(&body->constraintList);
}

AMC_PREFETCHER void prefetch_pairs(const amc_proxy *all, const amc_pair *soon,
                                   const amc_pair *later) {
    prefetch_shape(&all[later->a]);
    prefetch_shape(&all[later->b]);
    prefetch_body(all[soon->a].shape->body);
    prefetch_body(all[soon->b].shape->body);
    amc_prefetch(soon->arbiter ? (const void *)soon->arbiter : soon, sizeof(cpArbiter));
}

void amc_narrow_phase_run(amc_narrow_phase *narrow, amc_contact_points *points, amc_pairs *pairs,
                          const amc_proxies *proxies, cpSpace *space) {
    *points = (amc_contact_points){points->previous, points->current};
    points->current.count = narrow->separated.count = narrow->speculative.count = 0;
    amc_narrow_phase_begin(narrow, space);
    const amc_proxy *all = proxies->all.items;
    const uint32_t *candidates = narrow->culled.candidates.items;
    amc_pair *active = pairs->active.items;
    for (size_t i = 0, count = narrow->culled.candidates.count; i < count; i++) {
        if (i + AMC_FAR_AHEAD < count)
            prefetch_pairs(all, &active[candidates[i + AMC_AHEAD]],
                           &active[candidates[i + AMC_FAR_AHEAD]]);
        amc_pair *pair = &active[candidates[i]];
        const amc_proxy *a = &all[pair->a], *b = &all[pair->b];
        amc_manifold found;
        find_manifold(a, b, &found);
        if (found.count) {
            if (!pair->arbiter) pair->arbiter = amc_arbiter_for(pairs, space, a->shape, b->shape);
            AMC_ASSERT(pair->arbiter->a == a->shape && pair->arbiter->b == b->shape);
            update_arbiter(narrow, &points->current, space, pair->arbiter, &found);
        } else if (pair->arbiter) {
            narrow->separated.items[narrow->separated.count++] = candidates[i];
            amc_arbiter_leave_graph(pair->arbiter);
        }
    }
    for (size_t i = 0; i < narrow->culled.ended.count; i++)
        amc_arbiter_leave_graph(narrow->culled.ended.items[i]);
}

/* Waking a body restores every arbiter on its list, so new ones join only after all have woken. */
void amc_narrow_phase_link(const amc_narrow_phase *narrow) {
    for (size_t i = 0; i < narrow->to_link.count; i++) {
        cpBody *a = narrow->to_link.items[i]->body_a, *b = narrow->to_link.items[i]->body_b;
        if (amc_is_asleep(a) || amc_is_kinematic(b)) amc_wake(a);
        if (amc_is_asleep(b) || amc_is_kinematic(a)) amc_wake(b);
    }
    for (size_t i = 0; i < narrow->to_link.count; i++)
        if (!amc_arbiter_in_graph(narrow->to_link.items[i]))
            amc_arbiter_join_graph(narrow->to_link.items[i]);
}

static void separate_and_free(cpSpace *space, cpArbiter *arbiter) {
    amc_arbiter_separate(space, arbiter);
    amc_arbiter_free(space, arbiter);
}

/* A separated arbiter is kept for the space's collision persistence, in case the shapes meet
 * again. */
void amc_pair_separate(amc_pair *pair, cpSpace *space) {
    amc_arbiter_separate(space, pair->arbiter);
    if (space->stamp - pair->arbiter->stamp < space->collisionPersistence) return;
    amc_arbiter_free(space, pair->arbiter);
    pair->arbiter = NULL;
}

void amc_narrow_phase_separate(const amc_narrow_phase *narrow, amc_pairs *pairs, cpSpace *space) {
    for (size_t i = 0; i < narrow->separated.count; i++)
        amc_pair_separate(&pairs->active.items[narrow->separated.items[i]], space);
    for (size_t i = 0; i < narrow->culled.ended.count; i++)
        separate_and_free(space, narrow->culled.ended.items[i]);
    for (size_t i = 0; i < pairs->unpaired.count; i++) {
        cpArbiter *arbiter = pairs->unpaired.items[i];
        if (arbiter->stamp != space->stamp) separate_and_free(space, arbiter);
    }
    pairs->unpaired.count = 0;
}

void amc_narrow_phase_drop_unloaded_points(const amc_narrow_phase *narrow) {
    for (size_t i = 0; i < narrow->speculative.count; i++) {
        cpArbiter *arbiter = narrow->speculative.items[i];
        if (arbiter->contacts[1].jnAcc == 0) arbiter->count = 1;
    }
}

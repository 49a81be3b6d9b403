/* The queries of physics-thread hooks, which search the space's own index, and the grids. */
#include "query/grid_search.h"
#include "query/query.h"
#include "stepper/chipmunk/space.h"
#include "tick/grids.h"
#include "tick/physics_world.h"
#include "tick/sim_bodies.h"

typedef struct tick_query {
    amc_query query;
    const amc_physics_world *sim;
    /* The space is searched this far along a ray, in world units. */
    double length;
} tick_query;

static void visit(cpShape *shape, void *context) {
    tick_query *q = context;
    amc_shared_body *shared;
    const amc_collider *collider = amc_collider_of(q->sim, shape, &shared);
    amc_motion motion;
    if (collider && !shared->grid && amc_query_allows(&q->query, shared->tick_node, collider) &&
        amc_read_motion(shared, &motion))
        amc_query_try(&q->query, shared, shared->tick_node, collider, motion.pose);
}

static void search_box(tick_query *q, amc_bounds box) {
    amc_space_each_in_box(q->sim->space, amc_bounds_to_chipmunk(amc_bounds_padded(box)), visit, q);
}

static double visit_on_ray(cpShape *shape, void *context) {
    const tick_query *q = context;
    visit(shape, context);
    return (amc_query_reach(&q->query) + q->query.slop) / q->length;
}

/* The ray is made longer by the slop, so that a hit at its very end is not missed. */
static void search_ray(tick_query *q) {
    const amc_query *query = &q->query;
    q->length = amc_query_reach(query) + query->slop;
    amc_space_each_on_ray(q->sim->space, amc_to_cpv(query->point),
                          amc_to_cpv(amc_vec2_moved(query->point, query->direction, q->length)),
                          visit_on_ray, q);
}

/* The index can find only what is in a box, so the search goes outwards in ever longer stages. */
static void search_in_stages(tick_query *q) {
    const amc_query *query = &q->query;
    const double furthest = 8 * AMC_MAX_COORDINATE;
    double done = 0;
    do {
        double far = fmin(fmax(2 * done, 100 * query->slop), fmax(amc_query_reach(query), 0));
        amc_bounds way = amc_bounds_between(amc_vec2_moved(query->point, query->direction, done),
                                            amc_vec2_moved(query->point, query->direction, far));
        search_box(q, query->region == AMC_ALONG_CAST ? amc_bounds_sum(way, query->box)
                                                      : amc_bounds_grown(way, far));
        done = far;
    } while (done < fmin(amc_query_reach(query), furthest));
}

/* The space has only those pieces of a grid that bodies have come near. */
static void search_grids(tick_query *q) {
    for (amc_link *link = q->sim->grids.first; link; link = link->next) {
        amc_grid *grid = amc_grid_at_link(link);
        amc_motion motion;
        if (amc_read_motion(grid->body, &motion))
            amc_search_grid(&q->query, &grid->tick, grid->body, grid->body->tick_node, motion.pose);
    }
}

static bool search(amc_query *query) {
    tick_query *q = (tick_query *)query;
    search_grids(q);
    if (query->region == AMC_IN_BOX)
        search_box(q, query->box);
    else if (query->region == AMC_ALONG_RAY)
        search_ray(q);
    else
        search_in_stages(q);
    return true;
}

static bool begin(const char *function, const amc_tick *tick, const amc_query_filter *filter,
                  tick_query *q) {
    if (!amc_tick_check(function, tick)) return false;
    const amc_physics_world *sim = amc_physics_world_of(tick);
    *q = (tick_query){{function, search, amc_query_filter_or_default(filter),
                       &sim->scratch->matches, cpSpaceGetCollisionSlop(sim->space)},
                      sim};
    return true;
}

size_t amc_tick_query_point(amc_tick *tick, amc_vec2 point, const amc_query_filter *filter,
                            amc_hit *hits, size_t capacity) {
    tick_query q;
    return begin(__func__, tick, filter, &q) ? amc_find_at_point(&q.query, point, hits, capacity)
                                             : 0;
}

size_t amc_tick_query_box(amc_tick *tick, amc_bounds box, const amc_query_filter *filter,
                          amc_hit *hits, size_t capacity) {
    tick_query q;
    return begin(__func__, tick, filter, &q) ? amc_find_in_box(&q.query, box, hits, capacity) : 0;
}

amc_hit amc_tick_query_ray(amc_tick *tick, amc_vec2 from, amc_vec2 to,
                           const amc_query_filter *filter) {
    tick_query q;
    return begin(__func__, tick, filter, &q) ? amc_find_on_ray(&q.query, from, to) : (amc_hit){0};
}

size_t amc_tick_query_ray_all(amc_tick *tick, amc_vec2 from, amc_vec2 to,
                              const amc_query_filter *filter, amc_hit *hits, size_t capacity) {
    tick_query q;
    return begin(__func__, tick, filter, &q)
               ? amc_find_all_on_ray(&q.query, from, to, hits, capacity)
               : 0;
}

amc_hit amc_tick_query_cast(amc_tick *tick, amc_shape shape, double angle, amc_vec2 from,
                            amc_vec2 to, const amc_query_filter *filter) {
    tick_query q;
    return begin(__func__, tick, filter, &q) ? amc_find_by_cast(&q.query, &shape, angle, from, to)
                                             : (amc_hit){0};
}

amc_hit amc_tick_query_nearest(amc_tick *tick, amc_vec2 point, double max_distance,
                               const amc_query_filter *filter) {
    tick_query q;
    return begin(__func__, tick, filter, &q) ? amc_find_nearest(&q.query, point, max_distance)
                                             : (amc_hit){0};
}

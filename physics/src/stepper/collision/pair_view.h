/* One pair as the files of this room see it, and the judgements that they share. */
#ifndef AMC_STEPPER_COLLISION_PAIR_VIEW_H
#define AMC_STEPPER_COLLISION_PAIR_VIEW_H

#include "stepper/collision/collision.h"
#include "stepper/collision/tolerances.h"

typedef struct amc_pair_view {
    amc_pair *pair;
    const amc_proxy *proxy_a, *proxy_b;
    const amc_shape_state *a, *b;
} amc_pair_view;

static inline void amc_view_pair(const amc_collision *collision, size_t index,
                                 amc_pair_view *view) {
    amc_proxies *proxies = collision->proxies;
    amc_pair *pair = view->pair = &collision->pairs->active.items[index];
    view->proxy_a = &proxies->all.items[pair->a];
    view->proxy_b = &proxies->all.items[pair->b];
    view->a = amc_state_of(collision->states, proxies, pair->a);
    view->b = amc_state_of(collision->states, proxies, pair->b);
}

/* Returns how far any point of one shape can move against the other in the step. */
static inline double amc_travel_between(const amc_collision *collision, const amc_shape_state *a,
                                        const amc_shape_state *b) {
    float speed = fabsf(b->velocity_x - a->velocity_x) + fabsf(b->velocity_y - a->velocity_y) +
                  fabsf(a->spin) * a->reach + fabsf(b->spin) * b->reach;
    return (double)speed * collision->dt;
}

/* Returns whether a hit ends the way of either shape, so that nothing behind it is met. */
static inline bool amc_hit_stops(const amc_shape_state *a, const amc_shape_state *b) {
    return a->is_bullet | b->is_bullet | !a->is_dynamic | !b->is_dynamic;
}

/* Two ordinary bodies are swept only if they could get deep into each other, or would bounce hard.
 */
static inline bool amc_needs_sweep(const amc_collision *collision, const amc_shape_state *a,
                                   const amc_shape_state *b) {
    double travel = amc_travel_between(collision, a, b);
    return travel > AMC_SPECULATIVE_GAP * collision->slop &&
           (amc_hit_stops(a, b) || (a->is_bouncy & b->is_bouncy) ||
            travel > AMC_SWEPT_RADII * cpfmin((double)a->inner_radius, (double)b->inner_radius));
}

static inline uint64_t amc_pair_fingerprint(const amc_collision *collision,
                                            const amc_shape_state *a, const amc_shape_state *b) {
    return a->fingerprint + 3 * b->fingerprint + collision->handlers_fingerprint;
}

/* Returns a pair's contact of the last step, or null unless its shapes touched then. */
static inline amc_soft_contact *amc_last_contact(const amc_collision *collision,
                                                 const amc_pair *pair, const amc_shape_state *a,
                                                 const amc_shape_state *b) {
    amc_soft_contact *contact = &collision->table->contacts.items[pair->slot];
    bool touched = pair->arbiter && !(a->edited | b->edited) &&
                   amc_slot_holds(collision->table, pair->slot, pair->arbiter, 1) &&
                   !contact->is_predicted;
    return touched ? contact : NULL;
}

/* Returns whether a contact of the last step can go on as it is. */
static inline bool amc_can_keep(const amc_collision *collision, const amc_soft_contact *contact,
                                const amc_shape_state *a, const amc_shape_state *b) {
    return contact && contact->can_be_kept &&
           contact->fingerprint == amc_pair_fingerprint(collision, a, b) &&
           !(amc_hit_stops(a, b) && amc_needs_sweep(collision, a, b));
}

/* Lists a pair's contact for solving. */
static inline void amc_list_contact(const amc_collision *collision, const amc_pair *pair) {
    const amc_soft_contact *contact = &collision->table->contacts.items[pair->slot];
    const struct amc_contact_point_row *points = contact->rows.points;
    amc_collision_lists *lists = collision->lists;
    collision->table->last_used.items[pair->slot] = collision->table->now;
    lists->contacts.items[lists->contacts.count++] =
        (amc_listed_contact){pair->arbiter, pair->slot, pair->a, pair->b,
                             .traits = {contact->point_count == 2, contact->rows.elasticity != 0,
                                        points[0].impulse + points[1].impulse > 0,
                                        contact->has_post_solve, contact->is_predicted}};
}

/* Lists a contact that goes on from the last step. A body may have become kinematic since. */
static inline void amc_keep_contact(const amc_collision *collision, amc_pair *pair,
                                    const amc_shape_state *a, const amc_shape_state *b) {
    amc_collision_lists *lists = collision->lists;
    if (collision->table->contacts.items[pair->slot].needs_asking | a->keeps_awake | b->keeps_awake)
        lists->to_ask.items[lists->to_ask.count++] = (amc_question){pair, lists->contacts.count};
    amc_list_contact(collision, pair);
}

static inline bool amc_pair_can_push(const amc_pair_view *view) {
    return !(view->a->is_sensor | view->b->is_sensor) &&
           (view->a->is_dynamic | view->b->is_dynamic);
}

/* Returns how deep an overlap must be to be more than a graze. */
static inline double amc_grazing_depth(const amc_collision *collision, const amc_pair_view *view) {
    double thickest = cpfmax((double)view->a->inner_radius, (double)view->b->inner_radius);
    return cpfmin(AMC_GRAZING_DEPTH * collision->slop, thickest / 4);
}

/* These are a pair's shapes, or their hulls where they are not convex. */
typedef struct amc_convex_pair {
    const cpShape *a, *b;
    amc_polygon_copy storage[2];
} amc_convex_pair;

/* Returns false if a polygon has no hull. */
static inline bool amc_convex_pair_of(const amc_pair_view *view, amc_convex_pair *shapes) {
    shapes->a = view->proxy_a->shape;
    shapes->b = view->proxy_b->shape;
    if (view->proxy_a->needs_hull) shapes->a = amc_as_convex(shapes->a, &shapes->storage[0]);
    if (view->proxy_b->needs_hull) shapes->b = amc_as_convex(shapes->b, &shapes->storage[1]);
    return shapes->a && shapes->b;
}

/* Finds the manifold of a pair where its shapes are now, as arms. */
void amc_pair_find_manifold(const amc_pair_view *view, double margin, amc_manifold *found);

/* Returns where the time of a body's first hit is kept. The body is awake. */
static inline float *amc_hit_time_of(const amc_collision *collision, const cpBody *body) {
    return &collision->states->all.items[body->shapeList->hashid].hit_time;
}

static inline bool amc_is_spent(const amc_collision *collision, const amc_shape_state *state) {
    const amc_bullet_test *test = &collision->states->bullets;
    return state->is_bullet && test->is_spent(test->context, state->body);
}

/* Has an awake shape swept again after solving. */
static inline void amc_mark_deflected(const amc_collision *collision, uint32_t id) {
    bool *mark = &collision->lists->is_deflected.items[id];
    if (*mark || collision->proxies->all.items[id].role != AMC_ROLE_AWAKE) return;
    *mark = true;
    collision->lists->deflected.items[collision->lists->deflected.count++] = id;
}

/* Puts a manifold to a pair's handlers, without solving it. Returns whether they accept it as
 * solid. */
bool amc_pair_probe(const amc_collision *collision, amc_pair *pair, const amc_manifold *found);

/* Drops the candidates that plainly stay apart, and inspects the shapes of the rest. */
void amc_inspect_candidates(const amc_collision *collision);

static inline void amc_add_impact(amc_collision *collision, const amc_offer *impact, double due) {
    amc_collision_lists *lists = collision->lists;
    collision->out_of_memory |= !amc_array_push(AMC_SCRATCH, &lists->impacts, *impact) ||
                                !amc_array_push(AMC_SCRATCH, &lists->turns,
                                                (amc_impact_turn){due, lists->impacts.count - 1});
}

/* Sorts the impacts' turns. */
void amc_sort_impacts(amc_collision_lists *lists);

/* Writes a manifold into an arbiter's points. */
static inline void amc_set_points(cpArbiter *arbiter, struct cpContact *points,
                                  const amc_manifold *found, int shown_count) {
    for (int i = 0; i < found->count; i++) {
        points[i].r1 = found->points[i].on_a;
        points[i].r2 = found->points[i].on_b;
        points[i].hash = found->points[i].feature;
    }
    arbiter->contacts = points;
    arbiter->count = shown_count;
    arbiter->n = found->normal;
}

/* Returns how many of a manifold's points handlers see. The second must be about as near as the
 * first. */
static inline int amc_count_shown(const amc_manifold *found, cpVect offset, double slop) {
    if (found->count < 2) return found->count;
    double between = cpvdot(offset, found->normal);
    double nearest = cpfmax(amc_separation_at(found, 0) + between, 0);
    return amc_separation_at(found, 1) + between <= nearest + AMC_GRAZING_DEPTH * slop ? 2 : 1;
}

/* A stiff push out of a deep overlap would throw the bodies apart. The hidden depth only ever
 * shrinks, so a contact still bears any load that presses it further in. */
static inline void amc_hide_depth(const amc_collision *collision, amc_soft_contact *contact,
                                  const amc_shape_state *a, const amc_shape_state *b) {
    if (contact->hidden_depth == 0) return;
    struct amc_contact_point_row *points = contact->rows.points;
    double depth =
        -cpfmin((double)points[0].separation, (double)points[contact->point_count - 1].separation);
    double thinnest = cpfmin((double)a->inner_radius, (double)b->inner_radius);
    if (thinnest == 0) thinnest = (double)(a->inner_radius + b->inner_radius);
    double felt = cpfmax(AMC_FELT_DEPTH * collision->slop, AMC_FELT_SHARE * thinnest);
    if (contact->was_placed) felt = 0;
    contact->hidden_depth = (float)cpfclamp(depth - felt, 0, (double)contact->hidden_depth);
    for (int i = 0; i < contact->point_count; i++) points[i].separation += contact->hidden_depth;
}

/* The contact has just been measured. */
static inline void amc_set_warm_start(const amc_collision *collision, const amc_pair *pair,
                                      amc_warm_start warm_start) {
    amc_soft_contact *contact = &collision->table->contacts.items[pair->slot];
    const amc_shape_state *states = collision->states->all.items;
    contact->rows.points[0].impulse = warm_start.normal[0];
    contact->rows.points[1].impulse = warm_start.normal[1];
    contact->rows.tangent.impulse = warm_start.tangent;
    contact->hidden_depth = warm_start.hidden_depth;
    contact->was_placed = warm_start.was_placed;
    amc_hide_depth(collision, contact, &states[pair->a], &states[pair->b]);
}

#endif

#include "stepper/collision/continuous.h"

#include "stepper/collision/pair_view.h"
#include "stepper/simd/rotation.h"

/* A shape is deflected once it is off its way, or sunk in, by this share of its inner radius. */
#define DEFLECTED_SHARE 0.5

/* A shape's *core* is a disc of this share of its inner radius. A shape that has a contact is left
 * to it, unless the core would meet the other shape. */
#define CORE_SHARE 0.25

bool amc_continuous_is_needed(const amc_collision *collision) {
    return collision->states->any_bullet ||
           collision->proxies->forest.nodes.items[AMC_TREE_STATIC].count > 0;
}

bool amc_continuous_needs_every_way(const amc_collision *collision) {
    cpVect fall = cpvmult(collision->space->gravity, collision->dt * collision->dt);
    double share = (fabs(fall.x) + fabs(fall.y)) * (double)collision->states->thinness;
    return collision->states->any_bullet || (collision->sweeps_again && share > DEFLECTED_SHARE);
}

static amc_sweep sweep_of(const cpShape *shape, const amc_proxy *proxy,
                          const amc_shape_state *state, double dt) {
    const cpBody *body = shape->body;
    if (proxy->role != AMC_ROLE_AWAKE) return (amc_sweep){shape, state->centre};
    return (amc_sweep){shape, state->centre, cpvmult(cpvadd(body->v, body->v_bias), dt),
                       (body->w + body->w_bias) * dt, (double)state->reach};
}

void amc_continuous_check_body(const amc_collision *collision, const cpBody *body) {
    cpVect velocity = cpvadd(body->v, body->v_bias);
    double spin = body->w + body->w_bias;
    CP_BODY_FOREACH_SHAPE(body, shape) {
        const amc_shape_state *state = &collision->states->all.items[shape->hashid];
        double change = fabs(velocity.x - (double)state->velocity_x) +
                        fabs(velocity.y - (double)state->velocity_y) +
                        fabs(spin - (double)state->spin) * (double)state->reach;
        if (change * collision->dt > DEFLECTED_SHARE * (double)state->inner_radius)
            amc_mark_deflected(collision, (uint32_t)shape->hashid);
    }
}

void amc_continuous_check_contact(const amc_collision *collision,
                                  const amc_listed_contact *listed) {
    const amc_soft_contact *contact = &collision->table->contacts.items[listed->slot];
    float separation = contact->rows.points[0].separation;
    if (contact->point_count == 2 && contact->rows.points[1].separation < separation)
        separation = contact->rows.points[1].separation;
    separation -= contact->hidden_depth;
    for (int side = 0; side < 2; side++) {
        uint32_t own = side ? listed->b : listed->a, other = side ? listed->a : listed->b;
        const amc_shape_state *state = &collision->states->all.items[own];
        bool is_sunk = collision->proxies->all.items[other].role == AMC_ROLE_STATIC &&
                       separation < (float)-DEFLECTED_SHARE * state->inner_radius;
        if (is_sunk || state->is_bullet) amc_mark_deflected(collision, own);
    }
}

static void note_found(void *found, uint32_t id) {
    (void)id;
    *(bool *)found = true;
}

static bool may_meet_something(const amc_collision *collision, cpBB swept) {
    bool found = collision->states->any_bullet;
    if (!found)
        amc_tree_query(&collision->proxies->forest, AMC_TREE_STATIC,
                       amc_proxies_box(collision->proxies, swept), note_found, &found);
    return found;
}

/* Gives the deflected shapes the pairs of their real ways, and drops those that are in the open. */
static bool find_pairs(amc_collision *collision) {
    amc_proxies *proxies = collision->proxies;
    size_t kept = 0;
    for (size_t i = 0; i < collision->lists->deflected.count; i++) {
        uint32_t id = collision->lists->deflected.items[i];
        const amc_proxy *proxy = &proxies->all.items[id];
        amc_sweep sweep =
            sweep_of(proxy->shape, proxy, &collision->states->all.items[id], collision->dt);
        cpBB swept = amc_swept_box(proxy->shape->bb, sweep.reach, sweep.move, sweep.turn);
        collision->lists->is_deflected.items[id] = may_meet_something(collision, swept);
        if (!collision->lists->is_deflected.items[id]) continue;
        collision->lists->deflected.items[kept++] = id;
        amc_proxies_grow_aabb(proxies, id, &swept);
    }
    collision->lists->deflected.count = kept;
    bool had_memory = amc_pairs_find(collision->pairs, proxies);
    collision->out_of_memory |= !had_memory;
    if (!had_memory || collision->pairs->unresolved_size > 0) return false;
    amc_proxies_clear_moved(proxies);
    return true;
}

static bool has_contact(const amc_collision *collision, const amc_pair *pair) {
    return pair->arbiter && amc_slot_holds(collision->table, pair->slot, pair->arbiter, 0);
}

/* Handlers that have let two shapes pass in this step are not asked again. */
static bool is_passing(const amc_collision *collision, const amc_pair_view *view) {
    const cpArbiter *arbiter = view->pair->arbiter;
    if (!arbiter || has_contact(collision, view->pair)) return false;
    if (!amc_pair_can_push(view)) return arbiter->state != CP_ARBITER_STATE_CACHED;
    return arbiter->stamp == collision->space->stamp && view->pair->is_passing;
}

static bool is_held_back(const amc_shape_state *own, const amc_proxy *own_proxy,
                         const amc_proxy *other) {
    return own->is_dynamic && own_proxy->role == AMC_ROLE_AWAKE &&
           (own->is_bullet || other->role == AMC_ROLE_STATIC);
}

static double time_of_core_impact(const amc_sweep *own, const amc_sweep *other) {
    amc_disc core = amc_inner_circle(own->shape);
    core.radius *= CORE_SHARE;
    return amc_time_of_core_impact(own, core, other);
}

static void sweep_pair(amc_collision *collision, uint32_t index) {
    amc_pair_view view;
    amc_view_pair(collision, index, &view);
    amc_offer impact = {index, .stops_a = is_held_back(view.a, view.proxy_a, view.proxy_b),
                        .stops_b = is_held_back(view.b, view.proxy_b, view.proxy_a)};
    bool can_push = amc_pair_can_push(&view);
    amc_convex_pair shapes;
    if (!(impact.stops_a | impact.stops_b) || !(can_push | view.a->is_bullet | view.b->is_bullet) ||
        is_passing(collision, &view) ||
        !amc_may_collide(view.proxy_a->shape, view.proxy_b->shape) ||
        !amc_convex_pair_of(&view, &shapes))
        return;

    amc_sweep a = sweep_of(shapes.a, view.proxy_a, view.a, collision->dt);
    amc_sweep b = sweep_of(shapes.b, view.proxy_b, view.b, collision->dt);
    amc_meeting *meeting = &impact.meeting;
    if (has_contact(collision, view.pair) ||
        !amc_time_of_impact(&a, &b, amc_grazing_depth(collision, &view), meeting) ||
        (meeting->time == 0 && can_push)) {
        meeting->time = impact.stops_a ? time_of_core_impact(&a, &b) : time_of_core_impact(&b, &a);
        meeting->touch_time = meeting->time;
        if (!can_push || meeting->time > 1) return;
        amc_proximity_find(shapes.a, shapes.b, HUGE_VAL, &meeting->manifold);
        amc_manifold_to_arms(&meeting->manifold, a.centre, b.centre);
    }
    if (impact.stops_a) *amc_hit_time_of(collision, view.a->body) = INFINITY;
    if (impact.stops_b) *amc_hit_time_of(collision, view.b->body) = INFINITY;
    amc_add_impact(collision, &impact, meeting->time);
}

static void find_impacts(amc_collision *collision, bool only_static) {
    const amc_proxy *all = collision->proxies->all.items;
    const bool *is_deflected = collision->lists->is_deflected.items;
    const amc_pair *active = collision->pairs->active.items;
    collision->lists->impacts.count = collision->lists->turns.count = 0;
    for (uint32_t i = 0; i < collision->pairs->active.count; i++) {
        if (!(is_deflected[active[i].a] | is_deflected[active[i].b])) continue;
        const amc_proxy *a = &all[active[i].a], *b = &all[active[i].b];
        if (only_static && !((a->role | b->role) & AMC_ROLE_STATIC)) continue;
        if (amc_aabb_overlaps(a->aabb, b->aabb)) sweep_pair(collision, i);
    }
}

/* Shapes that nothing listens to are solid without an arbiter. */
static bool is_solid(const amc_collision *collision, const amc_pair_view *view,
                     const amc_manifold *found) {
    const cpArbiter *arbiter = view->pair->arbiter;
    if (has_contact(collision, view->pair) ||
        (arbiter && arbiter->stamp == collision->space->stamp))
        return true;
    const amc_handler_choice *choice =
        amc_handler_cache_get(&collision->narrow->handlers, collision->space,
                              view->proxy_a->shape->type, view->proxy_b->shape->type);
    if (amc_pair_can_push(view) && !amc_handler_may_reject(choice->handler)) return true;
    return found->count && amc_pair_probe(collision, view->pair, found);
}

/* From `time` on, the body keeps its place against `carrier`, if there is one. Returns whether that
 * moves it. */
static bool hold_back(const amc_collision *collision, cpBody *body, double time,
                      const amc_sweep *carrier) {
    double dt = collision->dt;
    cpVect move = cpvmult(cpvadd(body->v, body->v_bias), dt * time);
    bool is_carried = carrier && (carrier->turn != 0 || !cpveql(carrier->move, cpvzero));
    if (is_carried) {
        cpVect arm =
            cpvadd(cpvsub(body->p, carrier->centre), cpvsub(move, cpvmult(carrier->move, time)));
        cpVect turned = cpvrotate(arm, amc_rotation_by(carrier->turn * (1 - time)));
        move = cpvadd(move, cpvadd(cpvmult(carrier->move, 1 - time), cpvsub(turned, arm)));
    }
    body->v_bias = cpvsub(cpvmult(move, 1 / dt), body->v);
    body->w_bias = (body->w + body->w_bias) * time - body->w;
    *amc_hit_time_of(collision, body) = (float)time;
    CP_BODY_FOREACH_SHAPE(body, shape) amc_mark_deflected(collision, (uint32_t)shape->hashid);
    return is_carried;
}

static bool is_under_way(const amc_collision *collision, const amc_shape_state *state) {
    return *amc_hit_time_of(collision, state->body) > 1;
}

/* Returns whether a bullet was carried, and so has yet another way. */
static bool take_impacts(const amc_collision *collision) {
    bool any_carried = false;
    amc_sort_impacts(collision->lists);
    for (size_t i = 0; i < collision->lists->turns.count; i++) {
        amc_impact_turn turn = collision->lists->turns.items[i];
        const amc_offer *impact = &collision->lists->impacts.items[turn.impact];
        amc_pair_view view;
        amc_view_pair(collision, impact->pair, &view);
        bool stops_a = impact->stops_a && is_under_way(collision, view.a);
        bool stops_b = impact->stops_b && is_under_way(collision, view.b);
        if (!(stops_a | stops_b)) continue;
        if (!is_solid(collision, &view, &impact->meeting.manifold)) {
            stops_a = stops_a && amc_is_spent(collision, view.a);
            stops_b = stops_b && amc_is_spent(collision, view.b);
        }
        amc_sweep a = sweep_of(view.proxy_a->shape, view.proxy_a, view.a, collision->dt);
        amc_sweep b = sweep_of(view.proxy_b->shape, view.proxy_b, view.b, collision->dt);
        double time = impact->meeting.touch_time;
        if (stops_a)
            any_carried |= hold_back(collision, view.a->body, time, impact->stops_b ? NULL : &b);
        if (stops_b)
            any_carried |= hold_back(collision, view.b->body, time, impact->stops_a ? NULL : &a);
    }
    return any_carried;
}

bool amc_continuous_run(amc_collision *collision) {
    amc_collision_lists *lists = collision->lists;
    for (size_t i = 0; i < lists->halts.count; i++) {
        amc_halt halt = lists->halts.items[i];
        if (!amc_is_asleep(halt.body))
            halt.body->v_bias = cpvsub(cpvmult(halt.move, 1 / collision->dt), halt.body->v);
    }
    bool has_pairs = true, goes_on = lists->deflected.count > 0;
    for (int round = 0; round < 2 && goes_on; round++) {
        has_pairs = find_pairs(collision);
        if (!has_pairs || !lists->deflected.count) break;
        find_impacts(collision, round > 0 || !collision->states->any_bullet);
        goes_on = take_impacts(collision);
    }
    while (lists->deflected.count)
        lists->is_deflected.items[lists->deflected.items[--lists->deflected.count]] = false;
    return has_pairs;
}

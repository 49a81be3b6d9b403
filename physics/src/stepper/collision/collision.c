/* The ordered passes, which call handlers and keep Chipmunk's lists. */
#include "stepper/chipmunk/arbiters.h"
#include "stepper/collision/pair_view.h"

#include <amc/internal/sort.h>

void amc_collision_lists_free(amc_collision_lists *lists) {
    amc_array_free(&lists->to_inspect);
    amc_array_free(&lists->to_collide);
    amc_array_free(&lists->contacts);
    amc_array_free(&lists->to_ask);
    amc_array_free(&lists->offers);
    amc_array_free(&lists->impacts);
    amc_array_free(&lists->turns);
    amc_array_free(&lists->halts);
    amc_array_free(&lists->overlaps);
    amc_array_free(&lists->deflected);
    amc_array_free(&lists->is_deflected);
}

bool amc_collision_begin(amc_collision *collision) {
    amc_collision_lists *lists = collision->lists;
    size_t candidates = collision->narrow->culled.candidates.count;
    lists->to_collide.count = lists->contacts.count = lists->to_ask.count = 0;
    lists->offers.count = lists->impacts.count = lists->turns.count = lists->halts.count = 0;
    lists->overlaps.count = lists->deflected.count = collision->narrow->separated.count = 0;
    collision->handlers_fingerprint = amc_handlers_fingerprint(collision->space);
    collision->proxies->is_crowded = candidates > collision->proxies->awake.count;
    amc_contact_table_begin_step(collision->table);
    bool has_room =
        amc_narrow_phase_reserve(collision->narrow, NULL, NULL) &&
        amc_contact_table_reserve(collision->table, collision->proxies->heap, 0) &&
        amc_array_reserve(AMC_SCRATCH, &lists->contacts, candidates) &&
        amc_array_reserve(AMC_SCRATCH, &lists->overlaps, candidates) &&
        amc_array_reserve(AMC_SCRATCH, &lists->to_ask, candidates) &&
        amc_array_reserve(AMC_SCRATCH, &lists->deflected, collision->proxies->all.count) &&
        amc_array_reserve(AMC_SCRATCH, &lists->is_deflected, collision->proxies->all.count) &&
        amc_array_reserve(AMC_SCRATCH, &lists->to_collide, candidates) &&
        amc_array_reserve(AMC_SCRATCH, &lists->to_inspect, collision->proxies->all.count + 1);
    if (has_room) amc_inspect_candidates(collision);
    return has_room;
}

bool amc_collision_reserve(amc_collision *collision) {
    const amc_collision_lists *lists = collision->lists;
    return !collision->out_of_memory &&
           amc_contact_table_reserve(collision->table, collision->proxies->heap,
                                     lists->offers.count + lists->impacts.count);
}

static cpArbiter *arbiter_of(const amc_collision *collision, amc_pair *pair) {
    const amc_proxy *all = collision->proxies->all.items;
    if (!pair->arbiter)
        pair->arbiter = amc_arbiter_for(collision->pairs, collision->space, all[pair->a].shape,
                                        all[pair->b].shape);
    return pair->arbiter;
}

static void show(const amc_collision *collision, cpArbiter *arbiter, struct cpContact *points,
                 const amc_manifold *found) {
    cpVect offset = cpvsub(arbiter->body_b->p, arbiter->body_a->p);
    amc_set_points(arbiter, points, found, amc_count_shown(found, offset, collision->slop));
}

bool amc_pair_probe(const amc_collision *collision, amc_pair *pair, const amc_manifold *found) {
    struct cpContact points[CP_MAX_CONTACTS_PER_ARBITER] = {0};
    cpArbiter *arbiter = arbiter_of(collision, pair);
    show(collision, arbiter, points, found);
    bool is_solid = amc_narrow_phase_offer(collision->narrow, collision->space, pair);
    amc_arbiter_miss(arbiter);
    return is_solid;
}

static uint32_t slot_for(amc_contact_table *table, const amc_pair *pair) {
    if (!amc_slot_holds(table, pair->slot, pair->arbiter, 1)) return amc_contact_table_take(table);
    table->kept++;
    return pair->slot;
}

static bool needs_asking(const cpArbiter *arbiter) {
    return arbiter->handler->preSolveFunc != cpCollisionHandlerDoNothing.preSolveFunc;
}

typedef enum answer { REJECTED, ACCEPTED, RESHAPED } answer;

/* A handler that changes the normal or the points has made a contact of its own, of the points that
 * it saw. */
static answer ask(const amc_collision *collision, amc_pair *pair) {
    const cpArbiter *arbiter = pair->arbiter;
    const struct cpContact *first = arbiter->contacts, *last = first + arbiter->count - 1;
    const cpVect before[] = {arbiter->n, first->r1, first->r2, last->r1, last->r2};
    if (!amc_narrow_phase_offer(collision->narrow, collision->space, pair)) return REJECTED;
    const cpVect after[] = {arbiter->n, first->r1, first->r2, last->r1, last->r2};
    for (size_t i = 0; i < AMC_COUNT_OF(before); i++)
        if (!cpveql(before[i], after[i])) return RESHAPED;
    return ACCEPTED;
}

static void measure(const amc_collision *collision, const amc_pair *pair, int point_count,
                    double turn_a, double turn_b) {
    amc_contact_measure(&collision->table->contacts.items[pair->slot], point_count,
                        amc_state_of(collision->states, collision->proxies, pair->a),
                        amc_state_of(collision->states, collision->proxies, pair->b), turn_a,
                        turn_b);
}

/* A kept contact keeps its place in the list, so that listening to it changes no result. */
static void ask_again(const amc_collision *collision, amc_question question) {
    amc_listed_contact *listed = &collision->lists->contacts.items[question.listed];
    amc_soft_contact *contact = &collision->table->contacts.items[listed->slot];
    answer given = ask(collision, question.pair);
    if (given == REJECTED) {
        contact->arbiter = listed->arbiter = NULL;
        return;
    }
    contact->can_be_kept = given == ACCEPTED;
    if (given == RESHAPED) measure(collision, question.pair, listed->arbiter->count, 0, 0);
    amc_contact_read_material(contact);
    listed->traits.has_two_points = contact->point_count == 2;
    listed->traits.is_elastic = contact->rows.elasticity != 0;
    if (amc_keeps_a_body_awake(listed->arbiter, collision->space))
        collision->narrow->to_link.items[collision->narrow->to_link.count++] = listed->arbiter;
}

static void stop(const amc_collision *collision, const cpBody *body, float time) {
    float *hit_time = amc_hit_time_of(collision, body);
    bool had_stopped = *hit_time != INFINITY;
    if (time < *hit_time) *hit_time = time;
    if (had_stopped) return;
    CP_BODY_FOREACH_SHAPE(body, shape) amc_mark_deflected(collision, (uint32_t)shape->hashid);
}

/* Returns whether the handlers accept the contact. */
static bool admit(amc_collision *collision, const amc_offer *offer) {
    amc_pair *pair = &collision->pairs->active.items[offer->pair];
    const amc_manifold *found = &offer->meeting.manifold;
    cpArbiter *arbiter = arbiter_of(collision, pair);
    pair->slot = slot_for(collision->table, pair);
    amc_soft_contact *contact = &collision->table->contacts.items[pair->slot];
    struct cpContact *points = amc_points_at(collision->table, pair->slot);
    *contact = (amc_soft_contact){.fingerprint = offer->fingerprint, .arbiter = arbiter};
    for (int i = 0; i < found->count; i++) {
        points[i].jnAcc = (double)offer->warm_start.normal[i] / collision->substep_share;
        points[i].jtAcc = i ? 0 : (double)offer->warm_start.tangent / collision->substep_share;
    }
    show(collision, arbiter, points, found);
    answer given = ask(collision, pair);
    if (given == REJECTED) {
        contact->arbiter = NULL;
        return false;
    }

    measure(collision, pair, given == RESHAPED ? arbiter->count : found->count,
            offer->meeting.turn_a, offer->meeting.turn_b);
    amc_set_warm_start(collision, pair, offer->warm_start);
    contact->is_predicted = offer->is_predicted;
    contact->can_be_kept =
        given == ACCEPTED && !offer->is_predicted && arbiter->state == CP_ARBITER_STATE_NORMAL;
    contact->needs_asking = needs_asking(arbiter);
    contact->has_post_solve = amc_arbiter_has_post_solve(arbiter);
    amc_narrow_phase_list(collision->narrow, collision->space, arbiter);
    amc_list_contact(collision, pair);
    if (offer->stops_a) stop(collision, arbiter->body_a, offer->hit_time);
    if (offer->stops_b) stop(collision, arbiter->body_b, offer->hit_time);
    return true;
}

static int compare_turns(const void *a, const void *b) {
    const amc_impact_turn *first = a, *second = b;
    int order = AMC_ORDER(first->due, second->due);
    return order ? order : AMC_ORDER(first->impact, second->impact);
}

void amc_sort_impacts(amc_collision_lists *lists) {
    amc_sort(lists->turns.items, lists->turns.count, sizeof(amc_impact_turn), compare_turns);
}

static bool has_stopped(const amc_collision *collision, uint32_t id, double time) {
    const amc_proxy *proxy = &collision->proxies->all.items[id];
    return proxy->role == AMC_ROLE_AWAKE &&
           (double)*amc_hit_time_of(collision, proxy->shape->body) < time;
}

/* A handler that rejects a hit may have removed the body, or given it another velocity. What lay
 * further along its old way is then not met. `inward` points into what it hit. */
static void heed_handler(amc_collision *collision, uint32_t id, const amc_meeting *meeting,
                         cpVect inward) {
    const amc_shape_state *state = &collision->states->all.items[id];
    cpBody *body = state->body;
    if (collision->proxies->all.items[id].role != AMC_ROLE_AWAKE || !state->is_dynamic) return;
    bool is_spent = amc_is_spent(collision, state);
    if (!is_spent && (float)body->v.x == state->velocity_x && (float)body->v.y == state->velocity_y)
        return;
    stop(collision, body, (float)meeting->clear_time);
    if (!is_spent && !(state->is_bullet && cpvdot(body->v, inward) <= 0)) return;
    cpVect velocity = {(double)state->velocity_x, (double)state->velocity_y};
    amc_halt halt = {body, cpvmult(velocity, meeting->clear_time * collision->dt)};
    collision->out_of_memory |= !amc_array_push(AMC_SCRATCH, &collision->lists->halts, halt);
}

static void admit_impacts(amc_collision *collision) {
    amc_sort_impacts(collision->lists);
    for (size_t i = 0; i < collision->lists->turns.count; i++) {
        amc_impact_turn turn = collision->lists->turns.items[i];
        const amc_offer *impact = &collision->lists->impacts.items[turn.impact];
        const amc_pair *pair = &collision->pairs->active.items[impact->pair];
        if (has_stopped(collision, pair->a, turn.due) ||
            has_stopped(collision, pair->b, turn.due) || admit(collision, impact))
            continue;
        heed_handler(collision, pair->a, &impact->meeting, impact->meeting.manifold.normal);
        heed_handler(collision, pair->b, &impact->meeting, cpvneg(impact->meeting.manifold.normal));
    }
}

/* A pair that had parted may since have been found by a sweep. */
static void unlink_parted(const amc_collision *collision) {
    amc_narrow_phase *narrow = collision->narrow;
    const amc_pair *active = collision->pairs->active.items;
    size_t kept = 0;
    for (size_t i = 0; i < narrow->separated.count; i++) {
        cpArbiter *arbiter = active[narrow->separated.items[i]].arbiter;
        if (arbiter->stamp == collision->space->stamp) continue;
        amc_arbiter_leave_graph(arbiter);
        narrow->separated.items[kept++] = narrow->separated.items[i];
    }
    narrow->separated.count = kept;
    for (size_t i = 0; i < narrow->culled.ended.count; i++)
        amc_arbiter_leave_graph(narrow->culled.ended.items[i]);
    for (size_t i = 0; i < collision->lists->overlaps.count; i++) {
        cpArbiter *arbiter = active[collision->lists->overlaps.items[i]].arbiter;
        if (arbiter && arbiter->stamp != collision->space->stamp) amc_arbiter_leave_graph(arbiter);
    }
}

static void drop_rejected(amc_collision_lists *lists) {
    amc_listed_contact *contacts = lists->contacts.items;
    size_t kept = 0;
    for (size_t i = 0; i < lists->contacts.count; i++)
        if (contacts[i].arbiter) contacts[kept++] = contacts[i];
    lists->contacts.count = kept;
}

static void list_kept_arbiters(const amc_collision *collision) {
    const amc_listed_contact *kept = collision->lists->contacts.items;
    cpArray *solved = collision->space->arbiters;
    int count = (int)collision->lists->contacts.count;
    while (solved->max < count) {
        solved->num = solved->max;
        cpArrayPush(solved, NULL);
    }
    void **arbiters = solved->arr;
    for (int i = 0; i < count; i++) arbiters[i] = kept[i].arbiter;
    solved->num = count;
}

void amc_collision_admit(amc_collision *collision) {
    amc_collision_lists *lists = collision->lists;
    amc_narrow_phase_begin(collision->narrow, collision->space);
    collision->table->kept = lists->contacts.count;
    for (size_t i = 0; i < lists->to_ask.count; i++) ask_again(collision, lists->to_ask.items[i]);
    if (lists->to_ask.count) drop_rejected(lists);
    list_kept_arbiters(collision);
    for (size_t i = 0; i < lists->offers.count; i++) admit(collision, &lists->offers.items[i]);
    admit_impacts(collision);
    unlink_parted(collision);
}

void amc_collision_drop_sleepers(amc_collision *collision) {
    const amc_proxy *all = collision->proxies->all.items;
    amc_listed_contact *contacts = collision->lists->contacts.items;
    size_t kept = 0;
    for (size_t i = 0; i < collision->lists->contacts.count; i++) {
        if ((all[contacts[i].a].role | all[contacts[i].b].role) & AMC_ROLE_ASLEEP)
            collision->table->contacts.items[contacts[i].slot].arbiter = NULL;
        else
            contacts[kept++] = contacts[i];
    }
    collision->lists->contacts.count = kept;
}

static void adopt(amc_collision *collision, cpArbiter *arbiter) {
    uint32_t slot = amc_contact_table_take(collision->table);
    amc_soft_contact *contact = &collision->table->contacts.items[slot];
    struct cpContact *points = amc_points_at(collision->table, slot);
    arbiter->contacts = memcpy(points, arbiter->contacts, (size_t)arbiter->count * sizeof *points);
    *contact = (amc_soft_contact){.arbiter = arbiter,
                                  .has_post_solve = amc_arbiter_has_post_solve(arbiter)};
    amc_pair pair = {(uint32_t)arbiter->a->hashid, (uint32_t)arbiter->b->hashid, arbiter, slot};
    measure(collision, &pair, arbiter->count, 0, 0);
    for (int i = 0; i < arbiter->count; i++) {
        contact->rows.points[i].impulse = (float)(points[i].jnAcc * collision->substep_share);
        contact->rows.tangent.impulse += (float)(points[i].jtAcc * collision->substep_share);
    }
    amc_list_contact(collision, &pair);
}

/* Waking appends to the space's arbiters, and sleeping keeps their order. */
void amc_collision_adopt_woken(amc_collision *collision) {
    amc_shape_states_read_woken(collision->states, collision->proxies);
    const cpArray *arbiters = collision->space->arbiters;
    size_t known = collision->lists->contacts.count, count = (size_t)arbiters->num;
    AMC_ASSERT(count >= known);
    if (count == known) return;
    collision->out_of_memory |=
        !amc_array_reserve(AMC_SCRATCH, &collision->lists->contacts, count) ||
        !amc_contact_table_reserve(collision->table, collision->proxies->heap, count - known);
    for (size_t i = known; i < count && !collision->out_of_memory; i++)
        adopt(collision, arbiters->arr[i]);
}

void amc_collision_report_overlaps(amc_collision *collision) {
    for (size_t i = 0; i < collision->lists->overlaps.count; i++) {
        amc_pair_view view;
        amc_view_pair(collision, collision->lists->overlaps.items[i], &view);
        amc_pair *pair = view.pair;
        if (pair->arbiter && pair->arbiter->stamp == collision->space->stamp) continue;
        const cpShape *a = view.proxy_a->shape, *b = view.proxy_b->shape;
        amc_manifold found = {0};
        if (cpBBIntersects(a->bb, b->bb) && amc_may_collide(a, b))
            amc_pair_find_manifold(&view, 0, &found);
        if (found.count)
            amc_pair_probe(collision, pair, &found);
        else if (pair->arbiter)
            amc_pair_separate(pair, collision->space);
    }
}

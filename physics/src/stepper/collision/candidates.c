/* Collides each pair by itself: it keeps its contact, makes an offer, or has parted. */
#include "stepper/chipmunk/arbiters.h"
#include "stepper/collision/pair_view.h"
#include "stepper/simd/prefetch.h"

typedef struct candidate {
    amc_pair_view view;
    uint32_t index;
    uint64_t fingerprint;
    /* This is the pair's contact of the last step, or null. */
    amc_soft_contact *contact;
    /* The second body moves by this much against the first, and no point of either shape by more
     * than `travel`. */
    cpVect move;
    double travel;
    bool needs_sweep;
} candidate;

void amc_pair_find_manifold(const amc_pair_view *view, double margin, amc_manifold *found) {
    const cpShape *a = view->proxy_a->shape, *b = view->proxy_b->shape;
    amc_convex_pair shapes;
    if (!amc_convex_pair_of(view, &shapes)) {
        amc_manifold_find_for_any(a, b, found);
    } else {
        amc_proximity_find(shapes.a, shapes.b, margin, found);
        if (view->proxy_a->shape_type == CP_SEGMENT_SHAPE ||
            view->proxy_b->shape_type == CP_SEGMENT_SHAPE ||
            (view->proxy_a->role | view->proxy_b->role) & AMC_ROLE_STATIC)
            amc_proximity_heed_neighbours(shapes.a, shapes.b, margin, found);
    }
    amc_manifold_to_arms(found, view->a->centre, view->b->centre);
}

/* A point that was there in the last step starts from the impulse that it ended with. */
static amc_warm_start warm_start_of(const amc_collision *collision, const candidate *self,
                                    const amc_manifold *found) {
    amc_warm_start warm_start = {0};
    const amc_soft_contact *contact = self->contact;
    const cpArbiter *arbiter = self->view.pair->arbiter;
    int old_count = contact ? contact->point_count : arbiter ? arbiter->count : 0;
    for (int i = 0; i < old_count; i++) {
        const struct cpContact *old = &arbiter->contacts[i];
        float impulse = contact ? contact->rows.points[i].impulse
                                : (float)(old->jnAcc * collision->substep_share);
        if (!contact) warm_start.tangent += (float)(old->jtAcc * collision->substep_share);
        if (old->hash == found->points[0].feature)
            warm_start.normal[0] += impulse;
        else if (found->count == 2 && old->hash == found->points[1].feature)
            warm_start.normal[1] += impulse;
    }
    warm_start.hidden_depth = contact ? contact->hidden_depth : old_count ? 0 : INFINITY;
    warm_start.was_placed = contact && contact->was_placed;
    if (contact) warm_start.tangent = contact->rows.tangent.impulse;
    return warm_start;
}

/* Returns by how much a point's separation grows in the step, at the bodies' present velocities. */
static double opening_at(const amc_collision *collision, const candidate *self,
                         const amc_manifold *found, int point) {
    double spins = (double)self->view.b->spin * cpvcross(found->points[point].on_b, found->normal) -
                   (double)self->view.a->spin * cpvcross(found->points[point].on_a, found->normal);
    return cpvdot(self->move, found->normal) + spins * collision->dt;
}

/* A body stops at what it hits if that is not dynamic, and a bullet at anything but a far lighter
 * body. */
static bool stops_at(const amc_shape_state *own, const amc_proxy *own_proxy,
                     const amc_shape_state *other) {
    return own->is_dynamic && own_proxy->role == AMC_ROLE_AWAKE &&
           (!other->is_dynamic || (own->is_bullet && own->body->m <= 2 * other->body->m));
}

/* A hit stops a body late by this share of the step, so that it also meets the neighbours of what
 * it hit. */
static double slack_of(const amc_collision *collision, const candidate *self) {
    return AMC_SPECULATIVE_GAP * collision->slop / self->travel;
}

static void set_hit_time(const amc_collision *collision, const candidate *self, amc_offer *offer) {
    const amc_pair_view *view = &self->view;
    offer->hit_time = (float)(offer->meeting.time + slack_of(collision, self));
    offer->stops_a = stops_at(view->a, view->proxy_a, view->b);
    offer->stops_b = stops_at(view->b, view->proxy_b, view->a);
}

static amc_sweep predicted_sweep(const cpShape *shape, const amc_shape_state *state, double dt) {
    return (amc_sweep){shape, state->centre,
                       cpv((double)state->velocity_x * dt, (double)state->velocity_y * dt),
                       (double)state->spin * dt, (double)state->reach};
}

static void sweep(amc_collision *collision, const candidate *self) {
    amc_convex_pair shapes;
    if (!amc_convex_pair_of(&self->view, &shapes)) return;
    amc_sweep a = predicted_sweep(shapes.a, self->view.a, collision->dt);
    amc_sweep b = predicted_sweep(shapes.b, self->view.b, collision->dt);
    amc_offer impact = {self->index, .fingerprint = self->fingerprint, .is_predicted = true};
    if (!amc_time_of_impact(&a, &b, amc_grazing_depth(collision, &self->view), &impact.meeting))
        return;
    set_hit_time(collision, self, &impact);
    /* A body that lands on a row of tiles would also meet the corner of the next, just afterwards.
     */
    bool yields = impact.meeting.cornering == AMC_AT_A_CORNER;
    amc_add_impact(collision, &impact,
                   impact.meeting.time + (yields ? 2 * slack_of(collision, self) : 0));
}

static void refresh(const amc_collision *collision, const candidate *self,
                    const amc_manifold *found, cpVect offset) {
    amc_pair *pair = self->view.pair;
    amc_warm_start warm_start = warm_start_of(collision, self, found);
    amc_set_points(pair->arbiter, amc_points_at(collision->table, pair->slot), found,
                   amc_count_shown(found, offset, collision->slop));
    amc_arbiter_mix_materials(pair->arbiter);
    amc_contact_measure(self->contact, found->count, self->view.a, self->view.b, 0, 0);
    amc_set_warm_start(collision, pair, warm_start);
    amc_keep_contact(collision, pair, self->view.a, self->view.b);
}

static inline bool are_near(cpBB a, cpBB b, double margin) {
    return (a.l <= b.r + margin) & (b.l <= a.r + margin) & (a.b <= b.t + margin) &
           (b.b <= a.t + margin);
}

/* Returns whether the shapes touch, or are so near that they will. `is_kept` says that a contact
 * which goes on needs no offer. */
static bool find_contact(amc_collision *collision, const candidate *self, bool is_kept) {
    const amc_pair_view *view = &self->view;
    const cpArbiter *arbiter = view->pair->arbiter;
    const cpShape *a = view->proxy_a->shape, *b = view->proxy_b->shape;
    bool was_touching = self->contact || (arbiter && arbiter->count > 0);
    double touching = (was_touching ? AMC_PARTING_GAP : AMC_TOUCHING_GAP) * collision->slop;
    double ahead =
        self->needs_sweep ? 0 : cpfmin(self->travel, AMC_SPECULATIVE_GAP * collision->slop);
    double margin = cpfmax(touching, ahead);
    if (!are_near(a->bb, b->bb, margin)) return false;
    amc_manifold found;
    amc_pair_find_manifold(view, margin, &found);
    if (!found.count) return false;

    cpVect offset = cpvsub(view->b->centre, view->a->centre);
    double between = cpvdot(offset, found.normal);
    double separation = amc_separation_at(&found, 0) + between;
    double at_end = separation + opening_at(collision, self, &found, 0);
    bool is_predicted = separation > touching;
    if (is_predicted && !(at_end < 0)) return false;
    if (is_kept && !is_predicted) {
        refresh(collision, self, &found, offset);
        return true;
    }
    double width = AMC_CLIPPING_DEPTHS * amc_grazing_depth(collision, view);
    if (!was_touching && separation > -width &&
        amc_proximity_cornering(a, b, &found, self->move, width) == AMC_CLIPPING)
        return false;

    amc_offer offer = {self->index, .meeting.manifold = found,
                       .warm_start = warm_start_of(collision, self, &found),
                       .fingerprint = self->fingerprint, .is_predicted = is_predicted};
    offer.warm_start.was_placed |= !was_touching && separation >= -collision->slop &&
                                   self->travel < AMC_TOUCHING_GAP * collision->slop;
    if (self->needs_sweep && at_end < separation - AMC_SPECULATIVE_GAP * collision->slop)
        set_hit_time(collision, self, &offer);
    collision->out_of_memory |= !amc_array_push(AMC_SCRATCH, &collision->lists->offers, offer);
    return true;
}

/* A sensor is tested once the bodies have moved. Only a bullet could pass through it meanwhile. */
static void judge_overlap(amc_collision *collision, const candidate *self) {
    const amc_pair_view *view = &self->view;
    amc_collision_lists *lists = collision->lists;
    lists->overlaps.items[lists->overlaps.count++] = self->index;
    const cpArbiter *arbiter = view->pair->arbiter;
    if (!self->needs_sweep || !(view->a->is_bullet | view->b->is_bullet) ||
        (arbiter && arbiter->state != CP_ARBITER_STATE_CACHED))
        return;
    if (amc_may_collide(view->proxy_a->shape, view->proxy_b->shape)) sweep(collision, self);
}

static inline void judge(amc_collision *collision, uint32_t index) {
    candidate self;
    self.index = index;
    amc_view_pair(collision, index, &self.view);
    const amc_pair *pair = self.view.pair;
    const amc_shape_state *a = self.view.a, *b = self.view.b;
    self.move = cpvmult(
        cpv((double)(b->velocity_x - a->velocity_x), (double)(b->velocity_y - a->velocity_y)),
        collision->dt);
    self.travel = amc_travel_between(collision, a, b);
    self.needs_sweep = amc_needs_sweep(collision, a, b);
    self.fingerprint = amc_pair_fingerprint(collision, a, b);
    self.contact = amc_last_contact(collision, pair, a, b);
    bool is_kept = amc_can_keep(collision, self.contact, a, b);
    if (!amc_pair_can_push(&self.view)) {
        judge_overlap(collision, &self);
        return;
    }
    const cpShape *shape_a = self.view.proxy_a->shape, *shape_b = self.view.proxy_b->shape;
    bool may_collide = !cpShapeFilterReject(shape_a->filter, shape_b->filter) &&
                       !(a->has_joints && b->has_joints && amc_are_kept_apart(a->body, b->body));
    if (may_collide && find_contact(collision, &self, is_kept)) return;
    if (may_collide && self.needs_sweep) sweep(collision, &self);
    amc_narrow_phase *narrow = collision->narrow;
    if (pair->arbiter) narrow->separated.items[narrow->separated.count++] = index;
}

AMC_PREFETCHER void prefetch_proxy(const amc_collision *collision, uint32_t id) {
    __builtin_prefetch(&collision->proxies->all.items[id].shape);
    amc_prefetch(&collision->states->all.items[id], sizeof(amc_shape_state));
}

AMC_PREFETCHER void prefetch_pair(const amc_collision *collision, const amc_pair *pair) {
    const amc_proxy *all = collision->proxies->all.items;
    for (int side = 0; side < 2; side++) {
        const amc_proxy *proxy = &all[side ? pair->b : pair->a];
        amc_prefetch(proxy->shape, sizeof(cpCircleShape));
        if (proxy->shape_type != CP_CIRCLE_SHAPE)
            amc_prefetch_field(proxy->shape, sizeof(cpCircleShape),
                               offsetof(cpPolyShape, _planes[4]));
    }
    if (!pair->arbiter) return;
    amc_prefetch(pair->arbiter, offsetof(cpArbiter, handler));
    amc_prefetch(&collision->table->contacts.items[pair->slot], sizeof(amc_soft_contact));
    amc_prefetch(amc_points_at(collision->table, pair->slot), 2 * sizeof(struct cpContact));
}

void amc_collide_pairs(amc_collision *collision, size_t first, size_t end) {
    const uint32_t *listed = collision->lists->to_collide.items;
    const amc_pair *active = collision->pairs->active.items;
    for (size_t i = first; i < end; i++) {
        if (i + AMC_FAR_AHEAD < end) {
            __builtin_prefetch(&active[listed[i + AMC_FAR_AHEAD]]);
            prefetch_proxy(collision, active[listed[i + AMC_AHEAD]].a);
            prefetch_proxy(collision, active[listed[i + AMC_AHEAD]].b);
            prefetch_pair(collision, &active[listed[i + AMC_AHEAD / 2]]);
        }
        judge(collision, listed[i]);
    }
}

/* A tween of a kinematic body's position or angle is played by the physics thread, since only that
 * can give the body an even speed in every tick. The animator still keeps the tween's time, and
 * runs its hook and its waiters. This file keeps the body informed. */
#include "animator/tween.h"

/* Sends an order to the tween's body, unless that has been removed. */
static void send_order(const amc_tween_state *tween, amc_glide_operation operation, double time) {
    const amc_animator *animator = tween->animator;
    amc_node *body = tween->owner->body;
    if (tween->owner->node.removed || !body || body->id != tween->body) return;
    amc_glide_order order = {.operation = operation,
                             .turns = tween->property == AMC_TWEEN_ANGLE,
                             .paused = animator->manager->paused,
                             .tween = tween->node->serial,
                             .time = time,
                             .longest_dt = animator->longest_dt,
                             .curve = tween->curve};
    body->class->glide(animator->app, body, &order);
}

void amc_glide_open(amc_tween_state *tween) {
    const amc_node *body = tween->owner->body;
    if (!amc_is_pose(tween->property) || (body && body->id == tween->body)) return;
    amc_glide_close(tween, tween->animator->now);
    if (!body || !body->class->can_glide(body)) return;
    tween->body = body->id;
    amc_list_append(&tween->animator->glides, &tween->glide);
    send_order(tween, AMC_GLIDE_OPEN, tween->animator->clock);
}

void amc_glide_close(amc_tween_state *tween, double time) {
    if (!tween->body) return;
    send_order(tween, AMC_GLIDE_CLOSE, time);
    amc_list_unlink(&tween->animator->glides, &tween->glide);
    tween->body = 0;
}

void amc_animator_sync_glides(amc_animator *animator) {
    animator->synced_at = animator->clock;
    for (amc_link *link = animator->glides.first; link; link = link->next)
        send_order(AMC_MEMBER(link, amc_tween_state, glide), AMC_GLIDE_SYNC, animator->clock);
    animator->longest_dt = 0;
}

#include "episode.h"

static void initialize(void *user) {
    episode *self = user;
    /* With sub-steps, the physics has the same bits on every platform. */
    amc_physics_add(&(amc_physics_desc){.hz = TICKS_A_SECOND, .substeps = 2});
    arena_add(&self->land);
    creature_add(&self->eater, self->land.start);
    creature_look(&self->eater);
}

bool episode_open(episode *self, const trial *plan) {
    *self = (episode){.plan = *plan};
    return amc_open(&(amc_app_desc){
        .initialize = initialize, .user = self, .settings = {.batch = true, .seed = plan->map}});
}

bool episode_step(episode *self) {
    if (self->eater.health <= 0 || self->ticks == EPISODE_TICKS) return false;
    creature_act(&self->eater, &self->plan.mind);
    if (!amc_step(1)) return false;
    creature_look(&self->eater);
    self->ticks++;
    return true;
}

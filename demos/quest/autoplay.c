/* Plays as a person would, by looking at the world and working the keys. It runs to the right,
 * jumps what is in its way, and waits at a gap until there is something to land on. */
#include "quest.h"

static void set_key(amc_button key, bool down) {
    amc_input_inject(&(amc_input_event){down ? AMC_INPUT_PRESS : AMC_INPUT_RELEASE, key});
}

/* Returns whether what is below a point is safe to land on, and no faster than `speed`. things.tsx
 * puts its things in category 2, so this sees past them. */
static bool has_footing(double x, double y, double speed) {
    amc_query_filter terrain = {.categories = 1, .sensors = true};
    amc_hit hit = amc_query_ray(amc_v2(x, y), amc_v2(x, y - 9), &terrain);
    return hit.distance > 0 && !hurts(hit.controlee) &&
           amc_vec2_length(amc_body_velocity(hit.body)) <= speed;
}

static bool can_cross(double x, double y) {
    return has_footing(x + 3, y + 1.7, 0) || has_footing(x + 4.7, y + 1.7, 0);
}

static bool is_blocked(amc_body hero, double x, double y) {
    amc_query_filter walls = {.categories = 1, .skip_one_way = true};
    amc_query_filter enemies = {.categories = 2, .skip_body = hero, .skip_one_way = true};
    return amc_query_ray(amc_v2(x - 1, y), amc_v2(x + 1.6, y), &walls).normal.x < -0.9 ||
           amc_query_nearest(amc_v2(x + 1.7, y - 1), 1.3, &enemies).body.id;
}

/* `leap` is for how many more seconds the keys of a jump stay down. */
static void run(amc_body hero, double *leap, double dt) {
    /* A key takes about two frames to act, so this looks from where the hero will be then. */
    amc_vec2 at = amc_body_position(hero), velocity = amc_body_velocity(hero);
    double x = at.x + velocity.x * fmin(2 * dt + 0.03, 0.25);
    bool at_edge = !has_footing(x + 0.6, at.y + 0.6, 0);
    amc_mover_state mover = amc_body_mover(hero);
    bool riding = amc_vec2_length(mover.ground_velocity) > 0.7;
    bool wait = mover.on_ground ? riding || (at_edge && !can_cross(x, at.y))
                                : at_edge && has_footing(at.x - 0.2, at.y, AMC_MAX_SPEED);
    bool may_jump = mover.on_ground && !wait && *leap <= 0;
    *leap = may_jump && (at_edge || is_blocked(hero, x, at.y)) ? 0.42 : *leap - dt;
    set_key(AMC_KEY_SPACE, *leap > 0);
    set_key(AMC_KEY_RIGHT, *leap > 0 || !wait);
}

void autoplay(amc_manager self, double dt) {
    const quest *game = the_quest();
    const amc_machine *screen = &game->screen;
    if (screen->state == &PLAYING) run(amc_body_of(game->hero), amc_manager_data(self), dt);
    if (screen->state == &PLAYING || screen->seconds < 1) return;
    if (screen->state == &SCORES) amc_stop();
    char letter = "Robot"[strlen(game->player.name) % 6];
    if (letter && (screen->state == &WON || screen->state == &LOST)) {
        amc_input_inject(&(amc_input_event){AMC_INPUT_TEXT, .character = (uint32_t)letter});
    } else {
        set_key(AMC_KEY_ENTER, true);
        set_key(AMC_KEY_ENTER, false);
    }
}

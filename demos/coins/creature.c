#include "creature.h"

#include "arena.h"

/* These are in units a second, and in radians a second. */
#define TOP_SPEED 5.0
#define TOP_TURN 6.0
/* The rays fan out over this many radians. */
#define FIELD_OF_VIEW 2.4
/* These two are lost in each update, as in amc-creature, and amc_step runs one update a tick. */
#define HUNGER_RATE 0.1
#define HEALTH_RATE 1.5
/* A coin feeds a creature for a second and a half, so blundering into coins is not enough. */
#define FOOD_IN_A_COIN 3.0

static void starve(amc_control control, double dt) {
    (void)dt;
    creature *self = amc_control_data(control);
    self->hunger -= HUNGER_RATE;
    if (self->hunger < 0) self->health -= HEALTH_RATE;
}

/* Coins are the only sensors. */
static void eat(amc_control control, const amc_contact *contact) {
    if (!contact->sensor) return;
    creature *self = amc_control_data(control);
    self->coins++;
    self->hunger = fmin(self->hunger + FOOD_IN_A_COIN, FULL_HUNGER);
    arena_move_coin(contact->other, amc_body_position(self->body));
}

void creature_add(creature *self, amc_vec2 position) {
    amc_manager owner = amc_manager_add(&(amc_manager_desc){.id = "Creature"});
    amc_controlee it = amc_controlee_add(
        owner, &(amc_controlee_desc){.position = position, .angle = amc_random(-AMC_PI, AMC_PI)});
    *self = (creature){.hunger = FULL_HUNGER, .health = FULL_HEALTH};
    self->body = amc_body_add(
        it, &(amc_body_desc){.shape = amc_circle(CREATURE_RADIUS), .filter.categories = CREATURE});
    amc_control_add(it, &(amc_control_desc){.name = "metabolism",
                                            .data = AMC_BORROW(self),
                                            .update = starve,
                                            .contact_begin = eat});
}

double ray_angle(int index) {
    return FIELD_OF_VIEW * ((double)index / (RAYS - 1) - 0.5);
}

/* Only a coin's Controlee has data. */
static ray cast_ray(amc_vec2 from, double angle) {
    const amc_query_filter filter = {.categories = WALL | COIN, .sensors = true};
    amc_vec2 to = amc_vec2_add(from, amc_vec2_rotate(amc_v2(RAY_LENGTH, 0), angle));
    amc_hit hit = amc_query_ray(from, to, &filter);
    if (!hit.body.id) return (ray){SEES_NOTHING, RAY_LENGTH};
    return (ray){amc_controlee_data(hit.controlee) ? SEES_COIN : SEES_WALL, hit.distance};
}

void creature_look(creature *self) {
    self->position = amc_body_position(self->body);
    self->angle = amc_body_angle(self->body);
    for (int i = 0; i < RAYS; i++)
        self->rays[i] = cast_ray(self->position, self->angle + ray_angle(i));
}

void creature_act(const creature *self, const brain *mind) {
    double inputs[INPUTS], outputs[OUTPUTS];
    for (int i = 0; i < RAYS; i++) {
        double nearness = 1 - self->rays[i].length / RAY_LENGTH;
        inputs[i] = self->rays[i].sees == SEES_WALL ? nearness : 0;
        inputs[RAYS + i] = self->rays[i].sees == SEES_COIN ? nearness : 0;
    }
    inputs[INPUTS - 1] = 1 - self->hunger / FULL_HUNGER;
    brain_think(mind, inputs, outputs);

    amc_vec2 ahead = {TOP_SPEED * outputs[0], 0};
    amc_body_set_velocity(self->body, amc_vec2_rotate(ahead, self->angle));
    amc_body_set_angular_velocity(self->body, TOP_TURN * outputs[1]);
}

/* A creature, which looks along its rays, steers by its brain, eats coins and starves. */
#ifndef COINS_CREATURE_H
#define COINS_CREATURE_H

#include "brain.h"

#include <amc/physics.h>

#define CREATURE_RADIUS 0.45
#define RAY_LENGTH 8.0
#define FULL_HUNGER 20.0
#define FULL_HEALTH 20.0

typedef enum sight { SEES_NOTHING, SEES_WALL, SEES_COIN } sight;

typedef struct ray {
    sight sees;
    double length;
} ray;

typedef struct creature {
    amc_body body;
    amc_vec2 position;
    double angle;
    ray rays[RAYS];
    /* As in amc-creature, hunger counts down, and health is lost while it is below zero. */
    double hunger, health;
    int coins;
} creature;

/* Adds the creature to the current Application. `self` must outlast it. */
void creature_add(creature *self, amc_vec2 position);

/* Reads the creature's pose and casts its rays, in the world as the last tick left it. */
void creature_look(creature *self);

/* Sets the creature's speed and rate of turn for the next tick, from what it last saw. */
void creature_act(const creature *self, const brain *mind);

/* Returns a ray's angle from straight ahead, in radians. */
double ray_angle(int index);

#endif

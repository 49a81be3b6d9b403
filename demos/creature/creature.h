#ifndef CREATURE_H
#define CREATURE_H

#include <amc/render.h>

typedef struct creature {
    double hunger, health;
    /* These are the starting values, at which the two bars are drawn full. */
    double full_hunger, full_health;
} creature;

void draw_land(amc_manager self);
void draw_creature(amc_control self);

#endif

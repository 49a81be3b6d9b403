/* What the parts of amc-meadow share. All of it is the main thread's. */
#ifndef AMC_DEMOS_MEADOW_H
#define AMC_DEMOS_MEADOW_H

#include <amc/physics.h>
#include <amc/render.h>

/* Collision categories. */
enum { SOLID = 1, CREATURE = 2, RIPE_BUSH = 4, BARE_BUSH = 8 };

/* What stands on the ground is on the layers between the last two, sorted from back to front. */
enum { PATCH_LAYER = -10000, DECOR_LAYER, POND_LAYER, SHADOW_LAYER, BAR_LAYER = 10000 };

/* Frames of the "rabbit", "bush" and "decor" sheets. A bush's frame is its number of berries. */
enum { SIT, BLINK, CROUCH, LEAP, LAND, NIBBLE, CHEW, DROOP, DROOP_STEP, DEAD, RABBIT_FRAMES };
enum { MOST_BERRIES = 4 };
enum { TUFT, TALL_TUFT, DAISY, POPPY, BLUEBELL, PEBBLE, LILY, HEART, DECOR_FRAMES };

enum { CENSUS_SECONDS = 180 };

/* Hunger and health run from 0 to 100; times are in seconds. */
typedef struct creature {
    int number;
    double hunger, health, age, lifespan, breeding_age;
    /* Its place on the wheel of fur colours, which its young inherit. */
    double hue;
    amc_vec2 goal;
    double next_look;
    bool expecting;
    amc_control legs;
    /* The bush that it is touching, or null. */
    amc_controlee bush;
} creature;

typedef struct meadow {
    /* The field runs from minus this to this. */
    amc_vec2 corner;
    amc_manager herd;
    int births, deaths, berries;
    /* The population in each of the latest seconds, at [second % CENSUS_SECONDS]. */
    int census[CENSUS_SECONDS], second;
    double time;
} meadow;

extern meadow world;

bool paint_art(void);

/* Sized to feed about that many. */
void land_add(int creatures);
amc_vec2 land_random_spot(void);
int land_layer_at(double y);

/* False if it has none. */
bool bush_take_berry(amc_controlee bush);

void creature_add(amc_vec2 position, double age, double hue);
amc_color creature_fur(const creature *self);

/* The camera, the keys and the panels. */
void viewer_add(void);

#endif

/* What the parts of amc-meadow share. Only the main thread uses any of it. */
#ifndef AMC_DEMOS_MEADOW_H
#define AMC_DEMOS_MEADOW_H

#include <amc/physics.h>
#include <amc/render.h>

/* These are the collision categories, one bit each. */
enum { SOLID = 1, CREATURE = 2, RIPE_BUSH = 4, BARE_BUSH = 8 };

/* Whatever stands on the ground is drawn on a layer between SHADOW_LAYER and BAR_LAYER.
 * land_layer_at chooses it, so that nearer things cover those behind them. */
enum { PATCH_LAYER = -10000, DECOR_LAYER, POND_LAYER, SHADOW_LAYER, BAR_LAYER = 10000 };

/* The next three enums number the frames of the "rabbit", "bush" and "decor" sheets. A bush's frame
 * is its number of berries. */
enum { SIT, BLINK, CROUCH, LEAP, LAND, NIBBLE, CHEW, DROOP, DROOP_STEP, DEAD, RABBIT_FRAMES };
enum { MOST_BERRIES = 4 };
enum { TUFT, TALL_TUFT, DAISY, POPPY, BLUEBELL, PEBBLE, LILY, HEART, DECOR_FRAMES };

enum { CENSUS_SECONDS = 180 };

/* Hunger and health run from 0 to 100; times are in seconds. */
typedef struct creature {
    int number;
    double hunger, health, age, lifespan, breeding_age;
    /* The hue is a place on the wheel of fur colours. The young inherit it, slightly changed. */
    double hue;
    amc_vec2 goal;
    double next_look;
    bool expecting;
    amc_control legs;
    /* This is the bush that the rabbit is touching, or a null handle. */
    amc_controlee bush;
} creature;

typedef struct meadow {
    /* This is the field's top right corner. The middle of the field is at the origin. */
    amc_vec2 corner;
    amc_manager herd;
    int births, deaths, berries;
    /* The census keeps each recent second's population, at [second % CENSUS_SECONDS]. */
    int census[CENSUS_SECONDS], second;
    double time;
} meadow;

extern meadow world;

bool paint_art(void);

/* Adds a field that is large enough to feed about `creatures` rabbits. */
void land_add(int creatures);
amc_vec2 land_random_spot(void);
int land_layer_at(double y);

/* Takes one berry from the bush. Returns false if it has none. */
bool bush_take_berry(amc_controlee bush);

void creature_add(amc_vec2 position, double age, double hue);
amc_color creature_fur(const creature *self);

/* Adds the Manager that moves the camera, reads the keys and draws the panels. */
void viewer_add(void);

#endif

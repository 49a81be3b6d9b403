#include "arena.h"

#include <amc/physics.h>

#define WALL_THICKNESS 0.5
/* Walls keep this far apart, which is wider than a creature, so every coin can be reached. */
#define WALL_GAP 1.6
/* A coin or a creature is placed at least this far from any wall or coin. */
#define CLEARANCE 0.8
/* A new coin is at least this far from the creature. */
#define COIN_DISTANCE 3.0

/* C does not say in which order arguments are evaluated, so each draw has a statement. */
static amc_vec2 random_point(void) {
    double x = amc_random(0, ARENA_WIDTH);
    double y = amc_random(0, ARENA_HEIGHT);
    return amc_v2(x, y);
}

static amc_vec2 random_free_point(void) {
    const amc_query_filter filter = {.categories = WALL | COIN, .sensors = true};
    amc_vec2 point = random_point();
    while (amc_query_nearest(point, CLEARANCE, &filter).body.id) point = random_point();
    return point;
}

static amc_vec2 place_for_coin(amc_vec2 creature) {
    amc_vec2 point = random_free_point();
    while (amc_vec2_length(amc_vec2_sub(point, creature)) < COIN_DISTANCE)
        point = random_free_point();
    return point;
}

static amc_bounds box_around(amc_vec2 center, amc_vec2 size) {
    amc_vec2 half = amc_vec2_scale(size, 0.5);
    return (amc_bounds){amc_vec2_sub(center, half), amc_vec2_add(center, half)};
}

static void add_wall(arena *self, amc_manager owner, amc_vec2 center, amc_vec2 size) {
    self->walls[self->wall_count++] = box_around(center, size);
    amc_controlee wall = amc_controlee_add(owner, &(amc_controlee_desc){.position = center});
    amc_body_add(wall, &(amc_body_desc){.type = AMC_BODY_STATIC,
                                        .shape = amc_box(size.x, size.y),
                                        .filter.categories = WALL});
}

static void add_border(arena *self, amc_manager owner) {
    amc_vec2 flat = {ARENA_WIDTH + WALL_THICKNESS, WALL_THICKNESS};
    amc_vec2 upright = {WALL_THICKNESS, ARENA_HEIGHT + WALL_THICKNESS};
    for (int side = 0; side < 2; side++) {
        add_wall(self, owner, amc_v2(ARENA_WIDTH / 2, side * ARENA_HEIGHT), flat);
        add_wall(self, owner, amc_v2(side * ARENA_WIDTH, ARENA_HEIGHT / 2), upright);
    }
}

/* A crowded map may have no room for its last walls, so the tries are limited. */
static void add_inner_walls(arena *self, amc_manager owner) {
    for (int tries = 0; tries < 100 && self->wall_count < MAX_WALLS; tries++) {
        double length = amc_random(2, 6);
        amc_vec2 size =
            amc_random_int(0, 1) ? amc_v2(length, WALL_THICKNESS) : amc_v2(WALL_THICKNESS, length);
        amc_vec2 center = random_point();
        amc_bounds room = box_around(center, amc_v2(size.x + 2 * WALL_GAP, size.y + 2 * WALL_GAP));
        if (amc_query_box(room, NULL, NULL, 0) == 0) add_wall(self, owner, center, size);
    }
}

/* The coin's data is its entry in the arena's list. */
static void add_coin(amc_manager owner, amc_vec2 *place) {
    amc_controlee coin = amc_controlee_add(
        owner, &(amc_controlee_desc){.position = *place, .data = AMC_BORROW(place)});
    amc_shape disc = amc_circle(COIN_RADIUS);
    disc.sensor = true;
    amc_body_add(
        coin, &(amc_body_desc){.type = AMC_BODY_STATIC, .shape = disc, .filter.categories = COIN});
}

void arena_add(arena *self) {
    amc_manager owner = amc_manager_add(&(amc_manager_desc){.id = "Arena"});
    add_border(self, owner);
    add_inner_walls(self, owner);
    self->start = random_free_point();
    for (int i = 0; i < COINS; i++) {
        self->coins[i] = place_for_coin(self->start);
        add_coin(owner, &self->coins[i]);
    }
}

void arena_move_coin(amc_controlee coin, amc_vec2 eater) {
    amc_vec2 *place = amc_controlee_data(coin);
    *place = place_for_coin(eater);
    amc_controlee_set_position(coin, *place);
}

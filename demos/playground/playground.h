/* What the playground's scenes share. Each plays in a room 32 wide and 18 high, with the middle of
 * its floor at the origin. */
#ifndef PLAYGROUND_H
#define PLAYGROUND_H

#include <amc/physics.h>
#include <amc/render.h>

/* A button held for a while, as the mouse moves from one point of the world to another. */
typedef struct gesture {
    double start, seconds;
    amc_button button;
    amc_vec2 from, to;
} gesture;

typedef struct scene {
    const char *help;
    /* Its `initialize` builds the scene. */
    amc_manager_desc manager;
    /* Played when there is no window. It ends with a gesture that has no button. */
    const gesture *script;
} scene;

extern const scene joints_scene, platformer_scene, slice_scene, buoyancy_scene, bullets_scene;

/* A Controlee with a body. */
amc_body place(amc_manager manager, double x, double y, amc_body_desc body);
void place_room(amc_manager manager);

/* Keeps the part of a convex polygon that is to the left of a line, which may be one point more. */
size_t clip(const amc_vec2 *points, size_t count, amc_vec2 from, amc_vec2 to, amc_vec2 *kept);

amc_vec2 mouse_in_world(void);

/* A Manager with which the mouse drags bodies. */
void hand_add(void);
bool hand_is_full(void);

/* Injects the input of the gestures between two times. */
void play(const gesture *script, double from, double to);

#endif

/* What the playground's scenes share. Each plays in a room 32 wide and 18 high, with the middle of
 * its floor at the origin. */
#ifndef PLAYGROUND_H
#define PLAYGROUND_H

#include <amc/physics.h>
#include <amc/render.h>

/* A gesture holds a button for a while, as the mouse moves between two points of the world. */
typedef struct gesture {
    double start, seconds;
    amc_button button;
    amc_vec2 from, to;
} gesture;

typedef struct scene {
    const char *help;
    /* This Manager's `initialize` hook builds the scene. */
    amc_manager_desc manager;
    /* The script is played when there is no window. It ends with a gesture that has no button. */
    const gesture *script;
} scene;

extern const scene joints_scene, platformer_scene, slice_scene, buoyancy_scene, bullets_scene;

/* Adds a Controlee at (x, y), gives it a body, and returns the body. */
amc_body place(amc_manager manager, double x, double y, amc_body_desc body);
void place_room(amc_manager manager);

/* Writes to `kept` the part of a convex polygon that is to the left of a line, and returns its
 * number of points. `kept` needs room for `count` + 1. */
size_t clip(const amc_vec2 *points, size_t count, amc_vec2 from, amc_vec2 to, amc_vec2 *kept);

amc_vec2 mouse_in_world(void);

/* Adds the Manager with which the mouse drags bodies. */
void hand_add(void);
bool hand_is_full(void);

/* Injects the input that the script's gestures make between two times, given in seconds. */
void play(const gesture *script, double from, double to);

#endif

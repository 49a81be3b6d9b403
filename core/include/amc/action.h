/* Actions are names, such as "jump", for whichever keys, buttons and sticks the player has chosen.
 *
 * An action is down while any of its sources is. It is pressed when the first of them goes down,
 * and released when the last goes up. The four getters work on both threads, and each side sees
 * every press and its release exactly once, as with amc/input.h. A name that has never been bound
 * is an error. */
#ifndef AMC_ACTION_H
#define AMC_ACTION_H

#include <amc/input.h>

AMC_BEGIN_DECLS

/** An Application has at most this many actions. */
#define AMC_MAX_ACTIONS 1024

/** This is an action's binding. It is plain data, which a game can keep in a save. */
typedef struct amc_action_desc {
    /** Any of these works the action. An entry of zero is empty, wherever it is. */
    amc_input_source sources[8];
    /** This much of an axis's travel, from 0 to 0.5, gives the action no value. It is on top of the
     *  tenth that every controller ignores. */
    double dead_zone;
} amc_action_desc;

/** Makes an action, or replaces its binding. The name has 1 to 255 bytes, and is copied. A null
 *  `desc` binds nothing. The change shows at once, and reaches the ticks with this frame's commit.
 *  It never presses the action, but one that it lets go gets its release in the next frame. */
bool amc_action_bind(const char *name, const amc_action_desc *desc);

/** Returns the action's binding, as it was last given. Call it from the main thread. */
amc_action_desc amc_action_binding(const char *name);

/** Returns whether the action is down. */
bool amc_action_held(const char *name);

/** Returns how many times the action went down since the last frame or tick. */
int amc_action_pressed(const char *name);

/** Returns how many of the action's presses ended since the last frame or tick. */
int amc_action_released(const char *name);

/** Returns how far the action is pushed, from 0 to 1, which is the most of any of its sources. A
 *  button gives 0 or 1. */
double amc_action_value(const char *name);

/** Does amc_input_swallow to each of the action's sources, and so hides them from every action.
 *  Returns how many of this action's presses it took. Call it from the main thread. */
int amc_action_swallow(const char *name);

AMC_END_DECLS

#endif

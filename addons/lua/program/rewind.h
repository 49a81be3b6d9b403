/* The rewind button, and the snapshots that scripts know by name. Their lists are outside every
 * snapshot, or a restore would undo them, but time travel in a replay puts them back. */
#ifndef SCRIPT_REWIND_H
#define SCRIPT_REWIND_H

#include "state.h"

/* Call these two as the Application opens. */
void script_open_rewind(void);
void script_open_snapshots(void);

/* This is the Application's hook `mail`, by which the rewind button learns the script's size. */
void script_take_measure(void *user, const void *bytes, size_t size);

/* Takes or restores a snapshot. Call it in every frame, before the script's update. */
void script_update_rewind(double dt);
void script_draw_rewind(void);
bool script_is_rewinding(void);

/* Goes back to before the frame in which the script failed, if the rewind button reaches there.
 * Call it between frames. */
void script_undo_failed_frame(void);

/* Pushes the value for `amc.restored` and returns true, once after each amc.snapshot.restore. */
bool script_push_restored(lua_State *lua);

#endif

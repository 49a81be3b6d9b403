/* A rewind button for any game whose state is inside snapshots. While it is held, the last ten
 * seconds of play run backwards, as fast as they were played. */
#ifndef REWIND_H
#define REWIND_H

#include <amc/base.h>

/* Binds the action "rewind" to Backspace and a controller's X. Call it in `initialize`. */
void rewind_initialize(void);

/* Remembers this frame, or goes back by as much if the button is held. It does neither in a pause,
 * so call it after whatever may pause the game. */
void rewind_update(double dt);

/* Returns whether the game is going back. Each such frame still runs, and is undone once it has
 * been drawn, so the game should keep quiet and leave its menus and saves alone. */
bool rewind_is_active(void);

/* Forgets the past, so that a new game cannot be rewound into the one before. */
void rewind_forget(void);

/* Tints the screen while the game is going back, and shows how much of the past is left. */
void rewind_draw(void);

#endif

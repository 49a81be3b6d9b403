/* Each Manager that has had a tween has an *animator*, which plays them on a clock of its own.
 *
 * When a tween is scheduled, the times of its start and end are already known. Those *events* wait
 * in an agenda, and a frame takes the due ones in order of time. So a waiting tween costs nothing,
 * and neither the frame rate nor the order of adding changes what follows what.
 *
 * This header has what the world calls. The animator sees the world only as the other libraries do,
 * through <amc/internal/node.h>. */
#ifndef AMC_ANIMATOR_ANIMATOR_H
#define AMC_ANIMATOR_ANIMATOR_H

#include <amc/internal/node.h>

/* Tweens and timers are Controls of this name. */
extern const char amc_tween_name[];

/* Moves the clock on by `dt`, unless that is negative, and schedules the tweens that were waiting
 * for this. It runs no user code. */
void amc_animator_advance(amc_animator *animator, double dt);

/* Returns whether the clock runs in this frame, and a tween is playing or an event is due. */
bool amc_animator_has_work(const amc_animator *animator);

/* Brings every tween up to the clock, and runs their hooks. `times_each` says that the profiler
 * tells one tween from another. */
void amc_animator_play(amc_animator *animator, bool times_each);

/* Tells the bodies that glide how the clock stands, and whether the Manager is paused. */
void amc_animator_sync_glides(amc_animator *animator);

/* Frees an animator whose tweens have all been released. It does nothing with null. */
void amc_animator_free(amc_animator *animator);

#endif

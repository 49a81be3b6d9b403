/* The Application that a case runs in, and the worlds that several cases share. */
#ifndef AMC_BENCH_GROWTH_WORLDS_H
#define AMC_BENCH_GROWTH_WORLDS_H

#include "growth.h"

/* Bodies slower than a tenth of a unit a second fall asleep within five ticks. */
#define GROWTH_SLEEPY .sleep_after = 0.05, .sleep_speed = 0.1

/* Opens a headless Application, in lockstep on one thread, with the PhysicsManager and an empty
 * Manager. `initialize` may be null. */
void growth_open(growth_run *run, amc_physics_desc physics, void (*initialize)(void));
void growth_close(growth_run *run);
bool growth_is_open(void);
void growth_frames(size_t count);

/* Runs frames until all of the run's bodies sleep. */
void growth_await_sleep(const growth_run *run);

amc_controlee growth_add_controlee(const growth_run *run, amc_vec2 position);
amc_body growth_add_body(const growth_run *run, amc_vec2 position, amc_body_desc desc);
amc_control growth_add_control(amc_body body, amc_control_desc desc);

/* Gives a body a Control that hears of its contacts. */
amc_control growth_listen(amc_body body);

/* The place of one of n things in a square grid. */
amc_vec2 growth_cell(const growth_run *run, size_t index, double spacing);

/* Hooks that do nothing. */
void growth_ignore_update(amc_control self, double dt);
void growth_ignore_tick(amc_tick *tick);

/* An Application without bodies, in which bodies can sleep. */
void growth_empty(growth_run *run);

/* Each of these opens an Application, fills `bodies` and `controlees`, and lets them settle. */

/* Static boxes, edge to edge. */
void growth_tiles(growth_run *run);
/* Dynamic boxes that touch nothing: awake, or asleep. */
void growth_awake(growth_run *run);
void growth_sleepers(growth_run *run);
/* Dynamic boxes that touch their neighbours: awake, or asleep as one group. */
void growth_packed(growth_run *run);
void growth_island(growth_run *run);
/* Balls in a row on the hub: asleep on static ground that listens, or awake on a dynamic raft. */
void growth_grounded(growth_run *run);
void growth_raft(growth_run *run);
/* Boxes with a joint each, in `joints`: asleep and pinned to the world, or awake and pinned to the
 * hub. */
void growth_pinned(growth_run *run);
void growth_spokes(growth_run *run);

/* A box that is as wide as a row of n, with its top at y = 0. */
amc_body growth_add_floor(const growth_run *run, amc_body_type type);
/* Fills `bodies` with a row of balls that dip just below y = 0. */
void growth_add_row(growth_run *run, amc_body_type type);

#endif

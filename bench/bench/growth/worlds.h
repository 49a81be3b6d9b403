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

/* Returns the position of one of n things in a square grid. */
amc_vec2 growth_cell(const growth_run *run, size_t index, double spacing);

/* These hooks do nothing. */
void growth_ignore_update(amc_control self, double dt);
void growth_ignore_tick(amc_tick *tick);

/* Opens an Application that has no bodies yet, and in which bodies can sleep. */
void growth_empty(growth_run *run);

/* Each of these opens an Application, fills `bodies` and `controlees`, and lets them settle. */

/* This world has static boxes, edge to edge. */
void growth_tiles(growth_run *run);
/* These have dynamic boxes that touch nothing. They are awake in the first, asleep in the
 * second. */
void growth_awake(growth_run *run);
void growth_sleepers(growth_run *run);
/* These have dynamic boxes that touch their neighbours. They are awake in the first, and asleep as
 * one island in the second. */
void growth_packed(growth_run *run);
void growth_island(growth_run *run);
/* These have a row of balls on the hub. In the first they sleep on static ground that listens for
 * contacts. In the second they are awake, on a dynamic raft. */
void growth_grounded(growth_run *run);
void growth_raft(growth_run *run);
/* These have boxes with one joint each, kept in `joints`. In the first they are asleep and pinned
 * to the world. In the second they are awake and pinned to the hub. */
void growth_pinned(growth_run *run);
void growth_spokes(growth_run *run);

/* Adds a box that is wide enough for a row of n balls, with its top at y = 0. */
amc_body growth_add_floor(const growth_run *run, amc_body_type type);
/* Fills `bodies` with a row of balls that dip just below y = 0. */
void growth_add_row(growth_run *run, amc_body_type type);

#endif

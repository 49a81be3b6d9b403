/* A lockstep Application with physics, whose frames a test runs by hand. Tick N overlaps frame N,
 * so a change made between frames shows three frames later: one to commit it, one to run it, and
 * one to see it. */
#ifndef AMC_TESTS_PHYSICS_RIG_H
#define AMC_TESTS_PHYSICS_RIG_H

#include "support/fixture.h"

#include <amc/physics.h>

enum { ROUND_TRIP = 3 };

#define assert_vec2(actual, expected_x, expected_y, tolerance) \
    (assert_near((actual).x, expected_x, tolerance), assert_near((actual).y, expected_y, tolerance))

/* On one thread, so that hooks may assert and share the test's variables. */
void rig_open(amc_physics_desc physics);
void rig_open_with(amc_physics_desc physics, amc_settings settings);

amc_manager rig_manager(void);

/* A Controlee with a body. */
amc_body rig_add(double x, double y, amc_body_desc desc);
amc_body rig_add_ball(double x, double y);
amc_body rig_add_crate(double x, double y);

/* Static and 200 wide, with its top at y = 0. */
amc_body rig_add_floor(void);

amc_control rig_add_control(amc_body body, amc_control_desc desc);

/* What a body's Controlee has heard. */
typedef struct ear {
    int begins, ends;
    amc_contact last_begin, last_end;
} ear;

/* It outlasts the test, whose Application may still have ends to deliver as it closes. */
const ear *rig_listen(amc_body body);

/* Runs frames until it sleeps, which it must within ten seconds. */
void rig_await_sleep(amc_body body);

#endif

/* A lockstep Application with physics, whose frames a test runs by hand. Tick N overlaps frame N,
 * so a change made between frames shows three frames later: one to commit it, one to run it, and
 * one to see it. */
#ifndef AMC_TESTS_PHYSICS_RIG_H
#define AMC_TESTS_PHYSICS_RIG_H

#include "support/chosen_stepper.h"
#include "support/fixture.h"

#include <amc/physics.h>

enum { ROUND_TRIP = 3 };

#define assert_vec2(actual, expected_x, expected_y, tolerance) \
    (assert_near((actual).x, expected_x, tolerance), assert_near((actual).y, expected_y, tolerance))

/* These open the Application on one thread, so that hooks may assert and share the test's
 * variables. */
void rig_open(amc_physics_desc physics);
void rig_open_with(amc_physics_desc physics, amc_settings settings);

/* Returns the Manager that the rig's Controlees are added to. */
amc_manager rig_manager(void);

/* Each of these adds a Controlee that has a body. */
amc_body rig_add(double x, double y, amc_body_desc desc);
amc_body rig_add_ball(double x, double y);
amc_body rig_add_crate(double x, double y);

/* Adds a static floor that is 200 units wide, with its top at y = 0. */
amc_body rig_add_floor(void);

amc_control rig_add_control(amc_body body, amc_control_desc desc);

/* This counts the contacts that a body's Controlee has been told of. */
typedef struct contact_log {
    int begins, ends;
    amc_contact last_begin, last_end;
} contact_log;

/* Starts a log of a body's contacts. The log outlasts the test, whose Application may still have
 * ends to deliver as it closes. */
const contact_log *rig_listen(amc_body body);

/* Runs frames until the body sleeps, which it must within ten seconds. */
void rig_await_sleep(amc_body body);

#endif

/* A mover on a course, for the tests of movers. Each case runs at three tick rates. */
#ifndef AMC_TESTS_PHYSICS_COURSE_H
#define AMC_TESTS_PHYSICS_COURSE_H

#include "rig.h"

/* The mover is this wide and high, with its origin between its feet. */
#define MOVER_WIDTH 0.8
#define MOVER_HEIGHT 1.6
#define COURSE_GRAVITY 30.0

/* A mover rests a little inside what it touches, and never more than this. */
#define AT_REST 0.005

/* This is a test that is run with a box and a capsule, at 30, 60 and 240 Hz. */
#define course_test(test)                                               \
    {                                                                   \
#test, course_run, fixture_start, course_stop, &(course_case) { \
            test                                                        \
        }                                                               \
    }

typedef struct course_case {
    void (*run)(void);
} course_case;

void course_run(void **state);
int course_stop(void **state);

/* A `refresh` hook steers the mover as these orders say, and notes what it sees. */
typedef struct pilot {
    /* It walks at this velocity. In a side view, only x is used. */
    amc_vec2 walk;
    /* It jumps at this speed, or drops through the ground, once. */
    double jump;
    bool drop;
    /* These count the ticks in which it was in the air, at a wall, at a ceiling and crushed. */
    int in_air, at_wall, at_ceiling, crushed;
    double highest;
    /* This runs in every tick before the orders, if it is set. */
    void (*each_tick)(amc_tick *tick);
} pilot;

typedef struct course {
    double hz;
    bool is_round, is_top_down;
    long seed;
    amc_body mover;
    pilot pilot;
} course;

/* This is the course of the case that is running. */
extern course the;

amc_shape course_shape(double height);
void course_make_top_down(void);

/* Adds the mover with its feet at a point, lets it settle, and clears the pilot's counts. */
void course_add_mover(double x, double y, amc_mover_desc desc);

/* These add a static body: a box by its sides, and a convex polygon. */
amc_body course_add_block(double left, double bottom, double right, double top);
amc_body course_add_polygon(const amc_vec2 *points, size_t count);

/* Adds a slope that starts on the ground at `x`, rises to the right, and ends in a wide plateau. */
void course_add_ramp(double x, double degrees, double height);

void run_seconds(double seconds);

static inline amc_vec2 feet(void) {
    return amc_body_position(the.mover);
}

static inline amc_mover_state mover_state(void) {
    return amc_body_mover(the.mover);
}

#endif

/* The cases of `amc-bench growth`. Each prepares a world of N things, and then does work that
 * should take time in proportion to N. A hidden pass over the world for each thing makes 10N cost
 * up to 100 times as much. */
#ifndef AMC_BENCH_GROWTH_H
#define AMC_BENCH_GROWTH_H

#include <amc/physics.h>

/* This is the state of one run of one case. The arrays have room for n handles each. */
typedef struct growth_run {
    size_t n;
    amc_manager manager;
    amc_controlee *controlees;
    amc_control *controls;
    amc_body *bodies;
    amc_joint *joints;
    /* The hub is the body that all the others touch or are joined to, if the world has one. */
    amc_body hub;
    amc_rng rng;
} growth_run;

typedef void growth_action(growth_run *run);
typedef void growth_item_action(growth_run *run, size_t index);

typedef struct growth_case {
    const char *name;
    /* Opens the Application and builds the world. It is not timed. */
    growth_action *prepare;

    /* These are timed, in this order, together with the frames in which their effects land. Any
     * may be null. `each` gets every index within one frame, and `each_frame` gets one index in
     * twenty, with a frame after each. */
    growth_action *once;
    growth_item_action *each, *each_frame;

    /* This is the case's N. Zero means GROWTH_USUAL_N. */
    size_t n;
} growth_case;

/* At this size a scan of an array of pointers for each item costs more than the item's own work,
 * and both N and 10N are too large for a core's own cache. */
enum { GROWTH_USUAL_N = 5000 };

/* Cases in which each thing has several contacts or joints use this smaller N. */
enum { GROWTH_DENSE_N = 1000 };

/* These measure the cases that --only chooses, and print a row for each. */
void growth_measure(const growth_case *subject);
void growth_measure_all(const growth_case *cases, size_t count);

/* Compares two values of n that are not N and 10N, against a limit of its own. */
void growth_compare(const growth_case *subject, size_t first, size_t second, double limit);

/* Fails the case unless the condition holds, so that none passes by doing nothing. Any error that
 * amc logs fails it too. */
void growth_expect(bool condition, const char *expectation);

/* Each of these measures the cases of one subject. */
void growth_of_objects(void);
void growth_of_bodies(void);
void growth_of_joints(void);
void growth_of_contacts(void);
void growth_of_ticks(void);
void growth_of_queries(void);
void growth_of_sprites(void);
void growth_of_drawing(void);
void growth_of_levels(void);
void growth_of_resting_worlds(void);

#endif

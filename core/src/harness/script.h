/* A script is what amc-stress has a program undergo: input events and stalls, each before a given
 * frame. It is read from the orders as the run goes. */
#ifndef AMC_HARNESS_SCRIPT_H
#define AMC_HARNESS_SCRIPT_H

#include "input/input.h"

#include <stdatomic.h>

/* A zeroed script is at its start. */
typedef struct amc_script {
    size_t cursor;
    bool has_ended;
} amc_script;

/* Queues the events of the frame that is about to begin, and sleeps through its stalls. */
void amc_script_play(amc_script *script, uint64_t frame, amc_input *input);

/* These are the buttons and axes that the program has asked about. Both threads set them. The
 * stores are relaxed, so that they hide no race of the program's from ThreadSanitizer. */
typedef struct amc_queries {
    atomic_bool buttons[AMC_BUTTON_COUNT], axes[AMC_AXIS_COUNT];
    /* The program has asked for typed text. */
    atomic_bool text;
} amc_queries;

/* Tells the tool of each. */
void amc_queries_report(const amc_queries *queries);

#endif

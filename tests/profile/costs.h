/* A program in which every phase has a known cost on the driven clock. */
#ifndef AMC_TESTS_PROFILE_COSTS_H
#define AMC_TESTS_PROFILE_COSTS_H

#include <amc/app.h>

/* The costs are in microseconds. A frame and a tick together take well under a 60th of a second. */
enum {
    /* Each tick has these costs. Two Controls named "walk" refresh, and so does the Manager
     * "herd". */
    COST_RECEIVE = 30,
    COST_WALK = 200,
    COST_HERD_REFRESH = 70,
    COST_STEP = 3000,
    COST_COLLECT = 110,
    COST_PUBLISH = 500,
    COST_REFRESH = 2 * COST_WALK + COST_HERD_REFRESH,
    COST_TICK = COST_RECEIVE + COST_REFRESH + COST_STEP + COST_COLLECT + COST_PUBLISH,

    /* Each frame has these costs. Two Controls named "think" update, as does one named
     * AWKWARD_NAME; each "think" spends COST_ZONE of its time in a zone of that name too. */
    COST_POLL = 20,
    COST_SYNC = 300,
    COST_APP = 90,
    COST_HERD = 40,
    COST_HERD_LATE = 60,
    COST_THINK = 700,
    COST_ZONE = 250,
    COST_AWKWARD = 130,
    COST_DRAW = 1500,
    COST_PRESENT = 800,
    COST_MANAGER = COST_HERD + COST_HERD_LATE + 2 * COST_THINK + COST_AWKWARD,
    COST_UPDATE = COST_APP + COST_MANAGER,
    COST_FRAME = COST_POLL + COST_SYNC + COST_UPDATE + COST_DRAW + COST_PRESENT
};

#define AWKWARD_NAME "</script> \"a\\b\" & <i>\n\xC3\xA9"

/* Describes the program, for driven_open or driven_run. It has a fake window, and a simulation with
 * no bodies. */
amc_app_desc costly_app(amc_settings settings);

#endif

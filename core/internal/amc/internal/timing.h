/* Physics and render tell the profiler through this header what a loop is doing. Each loop has a
 * *timeline*, which belongs to the thread that runs the loop. */
#ifndef AMC_INTERNAL_TIMING_H
#define AMC_INTERNAL_TIMING_H

#include <amc/profile.h>

AMC_BEGIN_DECLS

typedef struct amc_timeline amc_timeline;

/* These are the hooks that the profiler tells apart. A hook that runs inside another, as
 * `initialize` does, counts towards the outer one. */
typedef enum amc_hook {
    AMC_HOOK_NONE,
    AMC_HOOK_MAIL,
    AMC_HOOK_MESSAGE,
    AMC_HOOK_CONTACT_BEGIN,
    AMC_HOOK_CONTACT_END,
    AMC_HOOK_ADOPT,
    AMC_HOOK_BROKEN,
    AMC_HOOK_UPDATE,
    AMC_HOOK_LATE_UPDATE,
    AMC_HOOK_CHANGE,
    AMC_HOOK_END,
    AMC_HOOK_FIRE,
    AMC_HOOK_CLEANUP,
    AMC_HOOK_DRAW,
    /* This is not a hook, but the drawing of a Manager's sprites. */
    AMC_HOOK_SPRITES,
    AMC_HOOK_ATTACH,
    AMC_HOOK_DETACH,
    AMC_HOOK_RECEIVE,
    AMC_HOOK_REFRESH,
    AMC_HOOK_PRE_SOLVE,
    AMC_HOOK_POST_SOLVE,
    AMC_HOOK_SEPARATE,
    AMC_HOOKS
} amc_hook;

/* Counts the time that follows towards a part of the step, such as AMC_MEASURE_SOLVE, or towards no
 * part if it is given AMC_MEASURE_STEP. It does nothing with a null timeline. */
void amc_timeline_enter_part(amc_timeline *timeline, amc_measure part);

AMC_END_DECLS

#endif

/* The command by which a tween moves a kinematic body. It is defined in tick/drives.c. */
#ifndef AMC_HANDOFF_GLIDE_COMMAND_H
#define AMC_HANDOFF_GLIDE_COMMAND_H

#include "body/shared_body.h"

#include <amc/internal/curve.h>
#include <amc/internal/queue_call.h>

typedef struct amc_glide_command {
    amc_shared_body *shared;
    amc_glide_order order;
} amc_glide_command;
amc_queue_call amc_apply_glide;

#endif

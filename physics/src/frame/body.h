/* Bodies as Controls, on the main thread. */
#ifndef AMC_FRAME_BODY_H
#define AMC_FRAME_BODY_H

#include "handoff/commands.h"

/* The `tick_object` of a node of this class is an amc_shared_body. */
extern const amc_class amc_body_class;

/* Makes a body that has a slot the body of a Controlee, and fills in the command that tells the
 * physics thread. On failure it logs an error and returns false. */
bool amc_body_bind(const char *function, amc_app *app, amc_shared_body *shared, amc_controlee owner,
                   amc_body_binding *binding);

/* Returns the body of a handle, or logs why the access is not allowed and returns null. */
amc_shared_body *amc_body_get(const char *function, amc_body body, amc_access access);

/* This is the `teleport` hook of amc_body_class. */
bool amc_body_teleport(const char *function, amc_app *app, amc_node *node, const amc_vec2 *position,
                       const double *angle);

#endif

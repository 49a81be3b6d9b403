/* Bodies as Controls, on the main thread. */
#ifndef AMC_FRAME_BODY_H
#define AMC_FRAME_BODY_H

#include "frame/physics.h"
#include "grid/grid.h"
#include "handoff/commands.h"

/* The `tick_object` of a node of this class is an amc_shared_body. */
extern const amc_class amc_body_class;

/* Returns the physics if a Controlee may be given a body and `desc` is not null, or logs why not
 * and returns null. */
amc_physics *amc_physics_for_body(const char *function, amc_controlee owner, const void *desc);

/* Gives such a Controlee a body. That takes over `grid`, which may be null, even if it fails. */
amc_body amc_body_create(const char *function, amc_physics *physics, amc_controlee owner,
                         const amc_body_desc *desc, amc_grid *grid);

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

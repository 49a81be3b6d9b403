/* All of amc::physics, which runs Chipmunk2D on a thread of its own. docs/physics.md is its guide.
 */
#ifndef AMC_PHYSICS_H
#define AMC_PHYSICS_H

#include <amc/body.h>
#include <amc/core.h>
#include <amc/grid.h>
#include <amc/joint.h>
#include <amc/mover.h>
#include <amc/physics_manager.h>
#include <amc/physics_tick.h>
#include <amc/query.h>
#include <amc/shape.h>
#include <amc/stepper.h>
#include <amc/tick_body.h>

#endif

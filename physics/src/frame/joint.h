/* Joints as Controls, on the main thread. */
#ifndef AMC_FRAME_JOINT_H
#define AMC_FRAME_JOINT_H

#include "body/shared_joint.h"

/* Returns whether each of a body's joints could still move something if the body had this type, and
 * logs an error if not. */
bool amc_joints_allow_type(const char *function, const amc_shared_body *shared, amc_body_type type);

#endif

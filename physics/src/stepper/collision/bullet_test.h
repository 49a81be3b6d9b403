/* A cpBody has no room to say that it is a bullet, so a stepper asks its owner. */
#ifndef AMC_STEPPER_COLLISION_BULLET_TEST_H
#define AMC_STEPPER_COLLISION_BULLET_TEST_H

#include <chipmunk/chipmunk.h>

#include <stdbool.h>

typedef struct amc_bullet_test {
    /* This says whether a body that is deflected is to be swept against every other, and not only
     * against static ones. */
    bool (*is_bullet)(const void *context, const cpBody *body);
    /* This says whether a handler has asked for a bullet's removal, so that it should hit no more.
     */
    bool (*is_spent)(const void *context, const cpBody *body);
    const void *context;
} amc_bullet_test;

#endif

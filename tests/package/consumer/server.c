/* A program with physics and no renderer, which calls Chipmunk itself. */
#include <amc/physics.h>

#include <stdio.h>

static void measure(amc_tick *tick) {
    *(double *)amc_tick_state(tick) = -cpBodyGetPosition(amc_tick_body(tick)).y;
}

static void print_fall(amc_control self) {
    printf("fell %.0f units\n", *(const double *)amc_control_state(self));
}

static void initialize(void *user) {
    (void)user;
    amc_physics_add(&(amc_physics_desc){.gravity = {0, -10}});
    amc_controlee ball = amc_controlee_add(amc_manager_add(NULL), NULL);
    amc_body_add(ball, &(amc_body_desc){.shape = amc_circle(0.5)});
    amc_control_add(ball, &(amc_control_desc){.refresh = measure,
                                              .state = AMC_ZEROED(double),
                                              .cleanup = print_fall});
}

int main(int argc, char **argv) {
    return amc_run(&(amc_app_desc){.initialize = initialize, .argc = argc, .argv = argv});
}

/* A program on all three libraries. */
#include <amc/physics.h>
#include <amc/render.h>

#include <stdio.h>

static void initialize(void *user) {
    (void)user;
    amc_physics_add(NULL);
    amc_renderer_add(NULL);
    amc_controlee ball = amc_controlee_add(amc_manager_add(NULL), NULL);
    amc_body_add(ball, &(amc_body_desc){.shape = amc_circle(0.5)});
    amc_sprite_add(ball, NULL);
}

static void cleanup(void *user) {
    (void)user;
    amc_status status = amc_app_status();
    printf("%zu body, %zu sprite\n", status.bodies, status.sprites);
}

int main(int argc, char **argv) {
    return amc_run(
        &(amc_app_desc){.initialize = initialize, .cleanup = cleanup, .argc = argc, .argv = argv});
}

/* A program with a renderer and no physics. */
#include <amc/render.h>

static void initialize(void *user) {
    (void)user;
    amc_renderer_add(NULL);
    amc_sprite_add(amc_controlee_add(amc_manager_add(NULL), NULL), NULL);
}

int main(int argc, char **argv) {
    return amc_run(&(amc_app_desc){.initialize = initialize, .argc = argc, .argv = argv});
}

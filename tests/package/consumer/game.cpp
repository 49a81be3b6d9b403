// The three libraries from C++, which has no compound literals to write descriptors in place.
#include <amc/physics.h>
#include <amc/render.h>

#include <cstdio>

int main(int argc, char **argv) {
    amc_app_desc app = {};
    app.argc = argc;
    app.argv = argv;
    app.initialize = [](void *) {
        amc_physics_add(nullptr);
        amc_renderer_add(nullptr);
        amc_controlee ball = amc_controlee_add(amc_manager_add(nullptr), nullptr);
        amc_body_desc body = {};
        body.shape = amc_circle(0.5);
        amc_body_add(ball, &body);
        amc_sprite_add(ball, nullptr);
    };
    app.cleanup = [](void *) { std::printf("%zu body\n", amc_app_status().bodies); };
    return amc_run(&app);
}

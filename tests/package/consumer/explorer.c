/* A program on the level add-on, with physics and no renderer. */
#include <amc/core.h>
#include <amc/level.h>
#include <amc/physics.h>

#include <stdio.h>

static void look_down(const amc_level_object *player, void *user) {
    (void)user;
    amc_hit hit = amc_query_ray(player->position, amc_v2(player->position.x, -100), NULL);
    printf("the player is %g units above the ground\n", hit.distance);
}

static void initialize(void *user) {
    (void)user;
    static const amc_level_class classes[] = {{"player", look_down}, {0}};
    amc_physics_add(NULL);
    amc_level_load(&(amc_level_desc){.path = "level.tmx", .classes = classes});
}

int main(int argc, char **argv) {
    return amc_run(&(amc_app_desc){.initialize = initialize, .argc = argc, .argv = argv});
}

/* amc-meadow: rabbits that wander, eat, breed, starve and die. */
#include "meadow.h"
#include "platform/system.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

meadow world;

static int creatures = 50;
static const char *csv_path;
static FILE *csv;

static void count_population(void) {
    int population = (int)amc_manager_count(world.herd);
    world.census[world.second % CENSUS_SECONDS] = population;
    if (!csv) return;
    fprintf(csv, "%d,%d,%d,%d,%d\n", world.second, population, world.births, world.deaths,
            world.berries);
    fflush(csv);
}

static void keep_census(amc_manager self, double dt) {
    (void)self;
    for (world.time += dt; world.time + 1e-6 >= world.second + 1; count_population())
        world.second++;
}

static void fail_to_write(void) {
    amc_fail("amc-meadow: cannot write %s: %s", csv_path, strerror(errno));
}

static void initialize(void *user) {
    (void)user;
    if (csv_path) {
        csv = system_create_file(csv_path);
        if (!csv) {
            fail_to_write();
            return;
        }
        fputs("second,population,births,deaths,berries\n", csv);
    }
    amc_physics_add(&(amc_physics_desc){.substeps = 4});
    amc_renderer_add(&(amc_renderer_desc){
        .title = "Meadow", .width = 1120, .height = 700, .background = 0x8CC665FF});
    if (!paint_art()) {
        amc_fail("amc-meadow: cannot paint the sprites");
        return;
    }

    land_add(creatures);
    world.herd = amc_manager_add(&(amc_manager_desc){.id = "Herd", .late_update = keep_census});
    for (int i = 0; i < creatures; i++) {
        amc_vec2 spot = land_random_spot();
        double age = amc_random(1, 90);
        creature_add(spot, age, amc_random(0, 1));
    }
    count_population();
    viewer_add();
}

static void cleanup(void *user) {
    (void)user;
    if (!csv) return;
    bool failed = ferror(csv);
    if (fclose(csv) != 0 || failed) fail_to_write();
}

int main(int argc, char **argv) {
    static const amc_option options[] = {
        {"creatures", "at the start; the meadow is sized to feed about as many",
         .integer = &creatures, .min = 1, .max = 50000},
        {"csv", "writes the population each second", "F", .text = &csv_path, .unrecorded = true},
        {0},
    };
    return amc_run(&(amc_app_desc){.summary = "Rabbits wander, eat, breed, starve and die.",
                                   .initialize = initialize,
                                   .cleanup = cleanup,
                                   .options = options,
                                   .argc = argc,
                                   .argv = argv});
}

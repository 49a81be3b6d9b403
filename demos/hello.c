/* amc-hello: the smallest amc program, which is an Application with three hooks. */
#include <amc/core.h>

#include <stdio.h>

static void initialize(void *user) {
    (void)user;
    puts("hello amc | initializing...");
}

static void update(void *user, double dt) {
    (void)dt;
    int *updates = user;
    puts("updating...");
    if (++*updates == 3) amc_stop();
}

static void cleanup(void *user) {
    (void)user;
    puts("bye amc | cleanup...");
}

int main(int argc, char **argv) {
    int updates = 0;
    return amc_run(&(amc_app_desc){
        .summary = "Prints from each hook of an Application, and stops after three updates.",
        .initialize = initialize,
        .update = update,
        .cleanup = cleanup,
        .user = &updates,
        .argc = argc,
        .argv = argv,
    });
}

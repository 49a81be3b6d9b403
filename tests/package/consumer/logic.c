/* A program on amc::core alone. */
#include <amc/core.h>

#include <stdio.h>

static void cleanup(void *user) {
    (void)user;
    printf("%d frames\n", (int)amc_app_status().frames);
}

int main(int argc, char **argv) {
    return amc_run(&(amc_app_desc){.cleanup = cleanup, .argc = argc, .argv = argv});
}

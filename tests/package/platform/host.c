/* Loads amc::physics while it runs, as another language's binding does, and steps a world. */
#include <amc/core.h>

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

static void *library;

static void *find(const char *name) {
    void *function = library ? dlsym(library, name) : NULL;
    if (function) return function;
    fprintf(stderr, "%s\n", dlerror());
    exit(1);
}

static void initialize(void *user) {
    (void)user;
    ((amc_manager(*)(const void *))find("amc_physics_add"))(NULL);
}

static void cleanup(void *user) {
    (void)user;
    printf("%d ticks\n", (int)((amc_status(*)(void))find("amc_app_status"))().ticks);
}

int main(int argc, char **argv) {
    if (argc != 2) return 2;
    library = dlopen(argv[1], RTLD_NOW | RTLD_LOCAL);
    char *options[] = {argv[0], "--frames", "30"};
    return ((int (*)(const amc_app_desc *))find("amc_run"))(
        &(amc_app_desc){.initialize = initialize, .cleanup = cleanup, .argc = 3, .argv = options});
}

/* amc-level shows a map from Tiled, draws it to a PNG, or describes it. */
#include <amc/core.h>

int main(int argc, char **argv) {
    return amc_run(&(amc_app_desc){.name = "amc-level", .argc = argc, .argv = argv});
}

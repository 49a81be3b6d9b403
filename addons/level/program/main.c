/* amc-level shows a map from Tiled with its collision shapes, draws it to a PNG, or describes it.
 */
#include "describe.h"
#include "render.h"
#include "viewer.h"

#include <amc/core.h>

#include <string.h>

/* The map is the first argument or, after options, the last. amc's options take no other word, so
 * it is taken out of the arguments. */
static const char *take_map(int *argc, char **argv) {
    int at = *argc > 1 && argv[1][0] != '-' ? 1 : *argc - 1;
    if (at < 1 || argv[at][0] == '-') return NULL;
    const char *path = argv[at];
    memmove(argv + at, argv + at + 1, (size_t)(*argc - at) * sizeof *argv);
    --*argc;
    return path;
}

int main(int argc, char **argv) {
    const char *path = take_map(&argc, argv), *png = NULL;
    bool describes = false;
    const amc_option options[] = {
        {"render", "draw the whole map into a PNG, pixel for pixel", "F.png", .text = &png},
        {"describe", "print the map's layers and objects as JSON", .flag = &describes},
        {0}};
    amc_app_desc app = {.name = "amc-level",
                        .summary =
                            "Give it a MAP from Tiled as the first argument. It shows the "
                            "map with its collision shapes, and reloads it when it is saved.",
                        .argc = argc,
                        .argv = argv,
                        .options = options};
    int status;
    if (!amc_parse_options(&app, &status)) return status;
    if (!path) {
        amc_log(AMC_LOG_ERROR, "amc-level needs a map, as in: amc-level map.tmx [OPTION...]");
        return 2;
    }
    if (describes && !describe_map(path, stdout)) return 1;
    if (png && !render_map(path, png)) return 1;
    return describes || png ? 0 : view_map(path, app);
}

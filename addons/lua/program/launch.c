#include "launch.h"

#include "platform/system.h"

#include <amc/log.h>

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum { STATUS_USAGE = 2 };

script_launch launch;

static const amc_option options[] = {
    {"watch", "reloads each script as it is saved; implies --rewind", .flag = &launch.watch,
     .unrecorded = true},
    {"rewind", "lets Backspace run the game backwards", .flag = &launch.rewind},
    {"args", "words for the script's table `arg`", "TEXT", .text = &launch.args},
    {"start-time", "what os.time gives at first", .natural = &launch.start_time},
    {0},
};

static bool has_lua_extension(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && strcmp(dot, ".lua") == 0;
}

/* The script comes first, or else is known among the options by its extension. */
static const char *take_script(int *argc, char **argv) {
    for (int i = 1; i < *argc; i++) {
        const char *path = argv[i];
        if (path[0] == '-' || (i > 1 && !has_lua_extension(path))) continue;
        memmove(&argv[i], &argv[i + 1], (size_t)(*argc - i) * sizeof *argv);
        --*argc;
        return path;
    }
    return NULL;
}

/* A game whose script is main.lua has its folder's name, so that it has saves of its own. */
static void choose_name(void) {
    const char *name = launch.file;
    int length = (int)strlen(name) - (has_lua_extension(name) ? 4 : 0);
    if (strcmp(name, "main.lua") == 0) {
        name = strrchr(launch.folder, '/') + 1;
        length = (int)strlen(name);
    }
    snprintf(launch.name, sizeof launch.name, "%.*s", length ? length : 3, length ? name : "lua");
    /* These would not do in the name of the folder of saves. */
    for (char *c = launch.name; *c; c++) {
        bool is_at_end = c == launch.name || !c[1];
        if (strchr(is_at_end ? "\\:*?\"<>|. " : "\\:*?\"<>|", *c)) *c = '_';
    }
}

static bool find_script(const char *given) {
    char path[SCRIPT_PATH_SIZE];
    snprintf(path, sizeof path, "%s%s", given, script_is_folder(given) ? "/main.lua" : "");
    FILE *file = fopen(path, "rb");
    if (!file) {
        amc_log(AMC_LOG_ERROR, "amc-lua: cannot open %s: %s", path, strerror(errno));
        return false;
    }
    fclose(file);
    char *slash = strrchr(path, '/');
    snprintf(launch.file, sizeof launch.file, "%s", slash ? slash + 1 : path);
    if (slash) slash[1] = '\0';
    if (!script_absolute_path(slash ? path : ".", launch.folder, sizeof launch.folder)) {
        amc_log(AMC_LOG_ERROR, "amc-lua: cannot find the folder of %s: %s", given, strerror(errno));
        return false;
    }
    choose_name();
    return true;
}

bool script_read_command_line(int argc, char **argv, amc_app_desc *desc, int *status) {
    const char *path = take_script(&argc, argv);
    *status = STATUS_USAGE;
    if (path && !find_script(path)) return false;

    launch.start_time = (uint64_t)time(NULL);
    desc->name = path ? launch.name : "amc-lua";
    desc->summary = "amc-lua SCRIPT [options] runs a Lua script, or a folder's main.lua.";
    desc->options = options;
    desc->argc = argc;
    desc->argv = argv;
    if (!amc_parse_options(desc, status)) return false;

    *status = STATUS_USAGE;
    if (!path) {
        amc_log(AMC_LOG_ERROR, "amc-lua: name a script, as in `amc-lua game.lua`; see --help");
        return false;
    }
    if (launch.watch && (desc->settings.record || desc->settings.replay)) {
        amc_log(AMC_LOG_ERROR, "amc-lua: --watch cannot go with --record or --replay, since a "
                               "recording does not hold the edits");
        return false;
    }
    return true;
}

/* What the command line asked for. It does not change once the Application has opened. */
#ifndef SCRIPT_LAUNCH_H
#define SCRIPT_LAUNCH_H

#include <amc/app.h>

enum { SCRIPT_PATH_SIZE = 4096 };

typedef struct script_launch {
    /* The main script is this file of this folder, whose path is absolute. */
    char folder[SCRIPT_PATH_SIZE], file[SCRIPT_PATH_SIZE];
    /* The Application has this name. */
    char name[256];
    bool watch, rewind;
    const char *args;
    /* os.time starts from here, in seconds since 1970. */
    uint64_t start_time;
} script_launch;

extern script_launch launch;

/* Fills in `launch`, and the descriptor's name and settings. Returns false if the program should
 * exit at once with `*status`. */
bool script_read_command_line(int argc, char **argv, amc_app_desc *desc, int *status);

#endif

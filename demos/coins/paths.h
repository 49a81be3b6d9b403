/* The checks of a run's paths, which come before any file is changed. */
#ifndef COINS_PATHS_H
#define COINS_PATHS_H

#include "options.h"

#include <stdio.h>

/* A claim holds a file open without emptying it. That shows that it can be written, and makes it
 * exist, so that other paths can be compared with it. */
typedef struct path_claim {
    const char *path;
    FILE *file;
    bool is_new;
} path_claim;

typedef struct path_claims {
    path_claim csv, screenshot;
} path_claims;

/* Logs an error unless the CSV and the screenshot can be written, no two options name one file, and
 * --save would replace no checkpoint but the one that is resumed. Release the claims either way. */
bool paths_claim(path_claims *self, const options *given);

/* Removes the empty files that the claims made, except for the CSV of a run that `goes_on`. */
void paths_release(path_claims *self, bool goes_on);

#endif

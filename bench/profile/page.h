/* --html: a study as one page, with no script and nothing to fetch. */
#ifndef AMC_PROFILE_PAGE_H
#define AMC_PROFILE_PAGE_H

#include "verdict.h"

#include <stdio.h>

/* `argv` is the command line, which the page quotes. */
void write_page(FILE *out, const study *done, const baseline *compared, const verdict *found,
                char *const *argv);

#endif

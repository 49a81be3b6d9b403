#include "platform/arguments.h"

#include "platform/thread.h"

#include <getopt.h>

/* getopt_long answers with codes from this one up for the known options, which no letter has. */
enum { FIRST_OPTION_CODE = 256 };

bool amc_arguments_visit(int argc, char **argv, const amc_option *options, size_t count,
                         amc_option_visitor *visit, void *user, const char **rest) {
    struct option known[AMC_MAX_OPTIONS + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        known[i] =
            (struct option){options[i].name, options[i].flag ? no_argument : required_argument,
                            NULL, FIRST_OPTION_CODE + (int)i};
    }

    /* getopt_long keeps its place in globals, and Applications may open side by side. */
    static amc_mutex lock = AMC_MUTEX_INITIALIZER;
    amc_mutex_lock(&lock);
    bool going = true;
    optind = 0;
    for (int next = 1, code; going && (code = getopt_long(argc, argv, "+:", known, NULL)) != -1;
         next = optind) {
        going = visit(user, argv[next], code >= FIRST_OPTION_CODE, optarg);
    }
    *rest = optind < argc ? argv[optind] : NULL;
    amc_mutex_unlock(&lock);
    return going;
}

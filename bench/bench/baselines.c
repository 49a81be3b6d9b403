#include "baselines.h"

#include <chipmunk/chipmunk.h>
#ifdef AMC_HAVE_BOX2D
#include <box2d/base.h>
#endif

#include <dlfcn.h>
#include <stdio.h>
#include <unistd.h>

static const char *assertions = "unknown";

/* Only a Chipmunk with assertions prints a banner, and only as the first space is made. */
void bench_inspect_baselines(void) {
    FILE *capture = tmpfile();
    if (!capture) return;
    fflush(stdout);
    int saved = dup(STDOUT_FILENO);
    if (saved >= 0 && dup2(fileno(capture), STDOUT_FILENO) >= 0) {
        cpSpaceFree(cpSpaceNew());
        fflush(stdout);
        assertions = lseek(STDOUT_FILENO, 0, SEEK_CUR) > 0 ? "on" : "off";
        dup2(saved, STDOUT_FILENO);
    }
    if (saved >= 0) close(saved);
    fclose(capture);
}

void bench_print_baselines(void) {
    Dl_info library;
    printf("\nstock is cpSpaceStep of Chipmunk %s with assertions %s, from %s\n", cpVersionString,
           assertions, dladdr(cpVersionString, &library) ? library.dli_fname : "this program");
#ifdef AMC_HAVE_BOX2D
    b2Version version = b2GetVersion();
    printf("Box2D is version %d.%d.%d, on one thread with four sub-steps\n", version.major,
           version.minor, version.revision);
#else
    puts("Box2D was not found when amc-bench was built");
#endif
}

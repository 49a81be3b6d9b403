#include "baselines.h"

#include "platform/posix_only.h"

#include <chipmunk/chipmunk.h>
#ifdef AMC_HAVE_BOX2D
#include <box2d/base.h>
#endif

#include <stdio.h>

static const char *assertions = "unknown";

static void make_a_space(void) {
    cpSpaceFree(cpSpaceNew());
}

/* Only a Chipmunk with assertions prints a banner, and only as the first space is made. */
void bench_inspect_baselines(void) {
    bool printed;
    if (bench_capture_stdout(make_a_space, &printed)) assertions = printed ? "on" : "off";
}

void bench_print_baselines(void) {
    const char *library = bench_library_of(cpVersionString);
    printf("\nstock is cpSpaceStep of Chipmunk %s with assertions %s, from %s\n", cpVersionString,
           assertions, library ? library : "this program");
#ifdef AMC_HAVE_BOX2D
    b2Version version = b2GetVersion();
    printf("Box2D is version %d.%d.%d, on one thread with four sub-steps\n", version.major,
           version.minor, version.revision);
#else
    puts("Box2D was not found when amc-bench was built");
#endif
}

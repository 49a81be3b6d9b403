#include "platform/this_process.h"

#include "support/check.h"
#include "support/program.h"

#include <locale.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>

int count_threads(void) {
    const char *line = strstr(load_text("/proc/self/status"), "\nThreads:");
    assert_non_null(line);
    return (int)strtol(strchr(line, ':') + 1, NULL, 10);
}

bool thread_is_named(const char *name) {
    char found[16] = "";
    pthread_getname_np(pthread_self(), found, sizeof found);
    return strcmp(found, name) == 0;
}

void use_one_processor(bool confined) {
    static cpu_set_t before;
    cpu_set_t wanted = before;
    if (confined) {
        assert_int_equal(sched_getaffinity(0, sizeof before, &before), 0);
        CPU_ZERO(&wanted);
        /* A container may not have processor 0. */
        CPU_SET((size_t)sched_getcpu(), &wanted);
    }
    assert_int_equal(sched_setaffinity(0, sizeof wanted, &wanted), 0);
}

/* The locale is compiled here, so that the test needs none to be installed. */
bool enter_foreign_locale(void) {
    save_text("charmap", "<code_set_name> UTF-8\n<mb_cur_max> 2\nCHARMAP\n<U002E> \\x2e\n"
                         "<U066B> \\xd9\\xab\nEND CHARMAP\n");
    save_text("source", "LC_NUMERIC\ndecimal_point \"<U066B>\"\nthousands_sep \"<U002E>\"\n"
                        "grouping 3\nEND LC_NUMERIC\n");
    static program run;
    program_run(&run, "localedef", "--force", "-f", "./charmap", "-i", "./source", "./foreign");
    setenv("LOCPATH", scratch_folder(), true);
    return setlocale(LC_NUMERIC, "foreign") != NULL;
}

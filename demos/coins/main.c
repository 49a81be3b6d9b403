/* amc-coins: creatures with ray sensors and a small neural network evolve to collect coins.
 *
 * episode.c is one creature's life, scoring.c plays thousands of those on amc::batch, and
 * evolution.c breeds the best. The window plays episodes again, on the main thread. */
#include "platform/system.h"
#include "refuse.h"
#include "viewer.h"

#include <stdlib.h>

static evolution run;
/* The evolution's thread stops the window through this mailbox if it fails. */
static amc_mailbox window;
static bool evolved;

static void *evolve_behind_the_window(void *unused) {
    evolved = evolution_run(&run);
    if (!evolved) amc_mailbox_stop(window);
    system_semaphore_post();
    return unused;
}

/* The window stays open after the last generation, and closing it earlier stops the evolution. */
static bool run_in_a_window(viewer *view) {
    window = amc_app_mailbox();
    if (!system_start_thread(evolve_behind_the_window)) return REFUSE("cannot start a thread");
    viewer_run(view, false);
    amc_batch_stop();
    system_semaphore_wait();
    return evolved;
}

/* Nobody sees frames here, so there are some only if an option asks. They come after the evolution,
 * so that they are the same every time. */
static bool run_headless(viewer *view, const amc_settings *asked) {
    if (!evolution_run(&run)) return false;
    bool has_limit = asked->frames > 0 || asked->seconds > 0;
    if (run.is_tested && (has_limit || asked->screenshot)) {
        playback_jump(&view->show, MAX_GENERATIONS);
        viewer_run(view, !has_limit);
    }
    return true;
}

static bool run_with_viewer(const options *given) {
    viewer view;
    if (!viewer_open(&view, &run, given)) return false;
    bool worked =
        amc_app_settings().headless ? run_headless(&view, &given->window) : run_in_a_window(&view);
    return viewer_close(&view) && worked;
}

int main(int argc, char **argv) {
    options given;
    int status;
    if (!options_parse(&given, argc, argv, &status)) return status;

    /* A window has its own view of the progress. */
    amc_batch_desc batch = {.job = scoring_job,
                            .threads = given.threads,
                            .quiet = !given.window.headless && system_has_display()};
    /* Under mpirun, every rank but the first stays in this call, and plays episodes. */
    if (!amc_batch_open(&batch)) return amc_batch_close();
    bool worked = evolution_open(&run, &given) && run_with_viewer(&given);
    lineage_free(&run.line);
    return amc_batch_close() == 0 && worked ? EXIT_SUCCESS : EXIT_FAILURE;
}

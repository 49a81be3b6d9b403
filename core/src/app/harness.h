/* The harness is how amc-profile and amc-stress work on a program that knows nothing of them. These
 * functions join it to the Application, and do nothing unless a tool runs the process.
 * docs/internals/harness.md describes the whole. They belong to the main thread, unless they say
 * otherwise. */
#ifndef AMC_APP_HARNESS_H
#define AMC_APP_HARNESS_H

#include "app/app.h"

/* Returns whether the Application that is opening with these settings is the one that the tool
 * works on. Any other loses the paths that the tool gave it. */
bool amc_harness_claim(amc_settings *settings);

/* Joins the harness to the Application that claimed it, before `initialize`. If that fails, it
 * fails the run. */
void amc_harness_attach(amc_app *app);

/* Follows `initialize`, once the frame source has been chosen. */
void amc_harness_start(amc_app *app);

/* Unlike the rest, these two need an Application that has a harness. */
void amc_harness_before_frame(amc_app *app);
void amc_harness_after_frame(amc_app *app);

/* Returns whether frames are to build their pictures even without a window. */
bool amc_harness_wants_pictures(const amc_app *app);

/* Either thread calls these, when the program asks about a button, an axis or text. */
void amc_harness_note_button(const amc_app *app, amc_button button);
void amc_harness_note_axis(const amc_app *app, amc_axis axis);
void amc_harness_note_text(const amc_app *app);

/* The thread that is crashing calls this. */
void amc_harness_note_crash(const amc_app *app);

/* The first begins closing. The second follows the last tick and its events, and logs why and
 * returns false if it cannot write the tool's report. The third follows the last hook. */
void amc_harness_stop(amc_app *app);
bool amc_harness_write_report(amc_app *app);
void amc_harness_detach(amc_app *app);

#endif

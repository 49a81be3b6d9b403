/* These functions put the settings and the program's own options into a recording's header, and
 * take them back out. */
#ifndef AMC_REPLAY_OPTIONS_H
#define AMC_REPLAY_OPTIONS_H

#include "replay/recording.h"

#include <amc/app.h>

/* Stores what `desc` and its options' targets hold now. */
void amc_header_capture(amc_header *header, const amc_app_desc *desc);

/* Gives `desc` and its options' targets the values in the recording `desc->settings.replay`.
 * `defaults` were captured before the command line was read. If that is not a recording of this
 * program, it logs an error, changes nothing and returns false. */
bool amc_header_restore(amc_app_desc *desc, const amc_header *defaults);

#endif

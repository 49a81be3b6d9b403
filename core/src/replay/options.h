/* The settings and the program's own options, into a recording's header and back out. */
#ifndef AMC_REPLAY_OPTIONS_H
#define AMC_REPLAY_OPTIONS_H

#include "replay/recording.h"

#include <amc/app.h>

/* What `desc` and its options' targets hold now. */
void amc_header_capture(amc_header *header, const amc_app_desc *desc);

/* Gives `desc` and its options' targets the values in the recording `desc->settings.replay`.
 * `defaults` were captured before the command line was read. False, with the error logged and
 * nothing changed, if that is not a recording of this program. */
bool amc_header_restore(amc_app_desc *desc, const amc_header *defaults);

#endif

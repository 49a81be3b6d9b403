/* Tells the user how far a round has come, through their hook or on stderr. */
#ifndef AMC_BATCH_PROGRESS_H
#define AMC_BATCH_PROGRESS_H

#include <amc/batch.h>

/** A meter serves one round. It starts zeroed but for `desc`. */
typedef struct amc_meter {
    const amc_batch_desc *desc;
    /** The last line went to a file or a pipe when the round had taken so many seconds. */
    double printed_at;
    /** So many columns of the terminal's line are in use. */
    int columns;
} amc_meter;

/** Works out the time left, and reports it if a report is due. `is_last` ends the round's line. */
void amc_meter_show(amc_meter *meter, amc_batch_progress progress, bool is_last);

#endif

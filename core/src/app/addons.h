/* The data that add-ons keep in an Application. It is scratch, and belongs to the main thread. */
#ifndef AMC_APP_ADDONS_H
#define AMC_APP_ADDONS_H

#include <amc/addon.h>

/* A zeroed list is empty. It is ordered from the newest add-on to the oldest. */
typedef struct amc_addons {
    struct amc_addon_entry *newest;
} amc_addons;

void amc_addons_late_update(const amc_addons *addons);
void amc_addons_free(amc_addons *addons);

#endif

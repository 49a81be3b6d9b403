/* The data that add-ons keep in an Application, which belongs to the main thread. The Application
 * lists the data that is scratch, and the game lists that which is state. Each list runs from the
 * newest add-on to the oldest. */
#ifndef AMC_APP_ADDONS_H
#define AMC_APP_ADDONS_H

#include <amc/addon.h>
#include <amc/internal/app.h>

typedef struct amc_addon_entry amc_addon_entry;

void amc_addons_late_update(const amc_app *app);
void amc_addons_mute(const amc_app *app, bool is_mute);
void amc_addons_free(amc_app *app);

#endif

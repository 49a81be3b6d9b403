#include "chosen_stepper.h"

#include <amc/app.h>

#include <stdlib.h>
#include <string.h>

amc_stepper_mode chosen_stepper(void) {
    const char *name = getenv("AMC_TEST_STEPPER");
    return name && strcmp(name, "stock") == 0 ? AMC_STEPPER_STOCK : AMC_STEPPER_TUNED;
}

int chosen_substeps(void) {
    const char *name = getenv("AMC_TEST_STEPPER");
    return name && strcmp(name, "substeps") == 0 ? 4 : 0;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap chooses these names. */
bool __real_amc_parse_options(amc_app_desc *desc, int *status);
bool __wrap_amc_parse_options(amc_app_desc *desc, int *status);

/* Every way of opening an Application comes through here. */
bool __wrap_amc_parse_options(amc_app_desc *desc, int *status) {
    if (desc && desc->settings.stepper == AMC_STEPPER_TUNED)
        desc->settings.stepper = chosen_stepper();
    if (desc && !desc->settings.substeps) desc->settings.substeps = chosen_substeps();
    return __real_amc_parse_options(desc, status);
}
/* NOLINTEND(bugprone-reserved-identifier) */

/* The monkey's calls on what core offers to add-ons. Each is given its own name for its errors. */
#include "monkey.h"

#include <amc/addon.h>

static bool accept_file(const void *bytes, size_t size, void *user) {
    (void)bytes, (void)size, (void)user;
    return true;
}

static const char *or_null(monkey *m, const char *name) {
    return is_spiteful(m) ? NULL : name;
}

void call_addon(monkey *m) {
    static const amc_addon addons[] = {{0}, {100}, {SIZE_MAX}};
    const amc_addon *addon = is_spiteful(m) ? NULL : &ONE_OF(&m->rng, addons);
    amc_addon_access access = (amc_addon_access)any_int(m, AMC_ADDON_READ, AMC_ADDON_EXTEND);
    const char *field = any_name(m);
    TRY(300, access == AMC_ADDON_READ ? READ : CHANGE,
        amc_addon_allows(or_null(m, "amc_addon_allows"), access));
    TRY(300, READ, amc_addon_data(or_null(m, "amc_addon_data"), addon));
    TRY(100, NOWHERE, amc_addon_refuse(or_null(m, "amc_addon_refuse"), "%s", field ? field : ""));
    TRY(100, ANY_SIDE,
        amc_addon_check_range(or_null(m, "amc_addon_check_range"), field, any_number(m, -1, 2), 0,
                              1));
    LOOK(20, UNRECORDED, (amc_addon_trap_interrupts(true), amc_addon_trap_interrupts(false), 0));
    LOOK(100, UNRECORDED, amc_addon_interrupts());
    TRY(100, NOWHERE,
        amc_addon_read_file(or_null(m, "amc_addon_read_file"), or_null(m, "/dev/null"), 1024,
                            is_spiteful(m) ? NULL : accept_file, NULL));
}

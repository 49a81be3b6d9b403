/* Things that write their hooks into the journal: "+name" when initialised, "name" on an update and
 * "-name" in cleanup. */
#ifndef AMC_TESTS_CORE_THINGS_H
#define AMC_TESTS_CORE_THINGS_H

#include "support/fixture.h"

/* Opens an Application without hooks, in lockstep on the driven clock. */
void open_empty_app(void);

amc_manager add_manager(const char *id);
amc_controlee add_controlee(amc_manager manager, const char *name);
amc_controlee add_child(amc_controlee parent, const char *name);
amc_control add_control(amc_controlee owner, const char *name);

/* Makes the Control run `action` once, in its next update. */
void in_next_update(amc_control control, void (*action)(amc_control self));

/* Makes the Control run `action` in its cleanup. */
void in_cleanup(amc_control control, void (*action)(amc_control self));

#endif

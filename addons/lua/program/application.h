/* The Application's hooks, which run the script's. */
#ifndef SCRIPT_APPLICATION_H
#define SCRIPT_APPLICATION_H

#include <amc/app.h>

/* Returns a descriptor with those hooks. */
amc_app_desc script_describe_application(void);

#endif

/* amc-profile and amc-stress run a program with the path of a folder in its environment. A file
 * there holds their *orders*, each of which is a name and a value.
 * docs/internals/harness.md lists them. Any thread may call these functions. */
#ifndef AMC_HARNESS_ORDERS_H
#define AMC_HARNESS_ORDERS_H

#include <amc/base.h>

enum { AMC_HARNESS_PATH_SIZE = 4096 + 16 };

/* Returns whether a tool runs this process. The first call reads the orders and greets the tool.
 * Without one it only looks at the environment. */
bool amc_orders_load(void);

/* Returns whether a tool runs this process or one above it. Only the first of those to open an
 * Application gets the orders, but none may touch the user's saves. */
bool amc_orders_are_offered(void);

/* The rest is for a process that a tool runs. */

/* Gives the path of a file in the tool's folder. */
void amc_orders_path(const char *name, char path[AMC_HARNESS_PATH_SIZE]);

/* Both strings last as long as the process. */
typedef struct amc_order {
    const char *name, *value;
} amc_order;

/* Finds the next order whose name starts with `prefix`, and gives the rest of its name. Start
 * `*cursor` at zero. Returns false if there is none. */
bool amc_orders_next(const char *prefix, size_t *cursor, amc_order *order);

/* These return the value of the order of that name, or else null and zero. */
const char *amc_order_text(const char *name);
double amc_order_number(const char *name);

/* Returns whether a text is the very value of an order, and not just equal to one. */
bool amc_orders_hold(const char *text);

/* The orders are for the first Application that opens. The first call of the first function returns
 * true, and from then on so does the second. */
bool amc_orders_claim(void);
bool amc_orders_are_claimed(void);

#endif

/* What physics and render need of the operating system. Any thread may call these. */
#ifndef AMC_INTERNAL_SYSTEM_H
#define AMC_INTERNAL_SYSTEM_H

#include <amc/base.h>

#include <stdatomic.h>

AMC_BEGIN_DECLS

/* Calls `function` unless `*done` is set, and then sets that. Whatever the function prints on
 * stdout is thrown away. Other threads that call this in the meantime wait. */
void amc_call_once_silently(atomic_bool *done, void (*function)(void));

/* Returns the SDL video drivers that can show a window here, separated by commas. The list is empty
 * if there is no display, and null on a system whose only driver always has one. */
const char *amc_video_drivers(void);

AMC_END_DECLS

#endif

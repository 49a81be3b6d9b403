/* This header has what the rest of core needs to know of the log. */
#ifndef AMC_BASE_LOG_H
#define AMC_BASE_LOG_H

#include <stdbool.h>

/* Returns whether the calling thread is in the log hook, and so in the middle of another call. */
bool amc_in_log_hook(void);

/* From now on, each error is also given to this function, on the thread that logs it and whatever
 * the log hook is. */
void amc_log_watch_errors(void (*watcher)(const char *line));

/* Logs an error that a correct program cannot avoid, which is therefore kept from the watcher. */
void amc_log_unavoidable_error(const char *text);

/* Puts a question mark in place of each control character. Names and paths come from users, and may
 * not start a new line or steer a terminal. */
void amc_mask_control_characters(char *text);

#endif

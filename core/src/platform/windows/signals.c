/* Requests to stop are trapped as the C library's signals, because that shows whether the program
 * handles them itself. The library turns Ctrl-C into SIGINT, and Ctrl-Break into SIGBREAK. */
#include "platform/signals.h"

#include "platform/traps.h"

#include <signal.h>
#include <windows.h>

static void (*_Atomic crash_hook)(void);
static _Atomic LPTOP_LEVEL_EXCEPTION_FILTER outer_filter;

/* The C library can tell what a handler is only by replacing it. */
bool amc_replace_handler(int number, amc_signal_handler *from, amc_signal_handler *to) {
    amc_signal_handler *found = signal(number, to);
    if (found != from) signal(number, found);
    return found == from;
}

/* A repeated request ends the process as Windows' own handler would. */
static void request_stop(const char *name) {
    if (!amc_count_interrupt(name)) ExitProcess(STATUS_CONTROL_C_EXIT);
}

static void on_interrupt(int number) {
    /* The C library forgets a handler each time that it calls it. */
    signal(number, on_interrupt);
    request_stop(number == SIGINT ? "Ctrl-C" : number == SIGBREAK ? "Ctrl-Break" : "SIGTERM");
}

/* This runs on a thread that Windows makes for it, before the C library's handler. */
static BOOL WINAPI on_console_event(DWORD event) {
    if (event == CTRL_C_EVENT || !amc_replace_handler(SIGBREAK, on_interrupt, on_interrupt))
        return FALSE;
    if (event == CTRL_BREAK_EVENT) {
        request_stop("Ctrl-Break");
        return TRUE;
    }
    /* Windows ends the process as soon as this returns, and otherwise after five seconds. */
    request_stop("the closing of the console");
    Sleep(INFINITE);
    return TRUE;
}

/* The handler is never removed, because that would wait for a call of it to return. */
static void watch_console(bool is_set) {
    static bool is_watched;
    if (is_set && !is_watched) is_watched = SetConsoleCtrlHandler(on_console_event, TRUE);
}

void amc_trap_interrupts(bool use) {
    static amc_trap interrupts = {on_interrupt, {SIGINT, SIGTERM, SIGBREAK}, watch_console};
    amc_trap_use(&interrupts, use);
}

static void on_abort(int number) {
    void (*last_act)(void) = crash_hook;
    last_act();
    raise(number);
}

/* The program's own filter, or its handler of SIGSEGV, comes first and may mend the fault. */
static LONG WINAPI on_exception(EXCEPTION_POINTERS *exception) {
    LPTOP_LEVEL_EXCEPTION_FILTER outer = outer_filter;
    LONG verdict = outer ? outer(exception) : EXCEPTION_CONTINUE_SEARCH;
    void (*last_act)(void) = crash_hook;
    if (verdict != EXCEPTION_CONTINUE_EXECUTION) last_act();
    return verdict;
}

/* A filter that the program set after this one stays. It may call this one, which must then not be
 * set a second time, or the two would call each other for ever. */
static void filter_exceptions(bool is_set) {
    static bool is_in_chain;
    if (is_set && !is_in_chain) {
        outer_filter = SetUnhandledExceptionFilter(on_exception);
        is_in_chain = true;
    } else if (!is_set) {
        LPTOP_LEVEL_EXCEPTION_FILTER found = SetUnhandledExceptionFilter(outer_filter);
        is_in_chain = found != on_exception;
        if (is_in_chain) SetUnhandledExceptionFilter(found);
    }
}

void amc_trap_crashes(bool use, void (*last_act)(void)) {
    static amc_trap crashes = {on_abort, {SIGABRT}, filter_exceptions};
    crash_hook = last_act;
    amc_trap_use(&crashes, use);
}

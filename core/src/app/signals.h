/* SIGINT and SIGTERM, shared by every Application in the process. */
#ifndef AMC_APP_SIGNALS_H
#define AMC_APP_SIGNALS_H

/* Between the first watch and the last unwatch, the signals are counted in place of ending the
 * process. One that the program handles or ignores is left alone. */
void amc_signals_watch(void);
void amc_signals_unwatch(void);
unsigned amc_signal_count(void);

#endif

/* Seconds on the system's clocks. Any thread may call these. */
#ifndef BENCH_PLATFORM_CLOCKS_H
#define BENCH_PLATFORM_CLOCKS_H

double amc_wall_seconds(void);

/* On Windows these two advance in steps of about 16 ms. */
double amc_thread_cpu_seconds(void);
double amc_process_cpu_seconds(void);

/* Sleeps until amc_wall_seconds reaches the deadline, or until a signal is handled. */
void bench_sleep_until(double deadline);

#endif

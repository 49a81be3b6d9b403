/* Says which builds of Chipmunk and Box2D the step is being compared with. */
#ifndef AMC_BENCH_BASELINES_H
#define AMC_BENCH_BASELINES_H

/* Finds out whether Chipmunk was built with assertions. Call this before any space is made. */
void bench_inspect_baselines(void);

void bench_print_baselines(void);

#endif

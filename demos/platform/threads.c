/* Every system has these calls. On Windows they are MinGW's. */
#include "platform/system.h"

#include <pthread.h>
#include <unistd.h>

/* The semaphore is built from a condition variable, because macOS has no sem_init. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t posted = PTHREAD_COND_INITIALIZER;
static unsigned posts;

bool system_start_thread(void *(*run)(void *unused)) {
    pthread_t thread;
    return pthread_create(&thread, NULL, run, NULL) == 0 && pthread_detach(thread) == 0;
}

void system_semaphore_post(void) {
    pthread_mutex_lock(&lock);
    posts++;
    pthread_cond_signal(&posted);
    pthread_mutex_unlock(&lock);
}

void system_semaphore_wait(void) {
    pthread_mutex_lock(&lock);
    while (posts == 0) pthread_cond_wait(&posted, &lock);
    posts--;
    pthread_mutex_unlock(&lock);
}

bool system_read_byte(char *byte) {
    return read(STDIN_FILENO, byte, 1) == 1;
}

/* This models the wake signal of core/src/platform/posix/clock.c, whose races are too narrow for a
 * test to hit.
 *
 * One thread does some work, and raises the signal after each piece. The other sleeps until it has
 * seen all of it. A lost raise leaves that one asleep for ever, which Spin reports as a deadlock.
 * Each #ifdef is a fault that must be found. */

#define PIECES 3

byte work;
bool raised, has_sleeper;
/* These are the mutex, and whether a thread is blocked on the condition variable. */
bool locked, blocked;

inline lock() {
    atomic { !locked -> locked = true }
}

inline unlock() {
    locked = false
}

inline condition_wait() {
    atomic { blocked = true; unlock() }
    !blocked;
    lock()
}

inline raise() {
#ifdef LOOK_BEFORE_RAISING
    must_wake = has_sleeper;
    raised = true;
#else
    raised = true;
    must_wake = has_sleeper;
#endif
    if
    :: must_wake ->
#ifndef SIGNAL_WITHOUT_LOCK
        lock();
        unlock();
#endif
        blocked = false
    :: else
    fi
}

inline await() {
    lock();
    has_sleeper = true;
    if
    :: !raised -> condition_wait()
    :: else
    fi;
    has_sleeper = false;
    unlock();
    if
    :: raised -> raised = false
    :: else
    fi
}

active proctype raiser() {
    bool must_wake;
    do
    :: work < PIECES -> work++; raise()
    :: else -> break
    od
}

active proctype sleeper() {
    do
    :: work < PIECES -> await()
    :: else -> break
    od
}

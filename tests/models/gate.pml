/* The gate of core/src/loop/ticker.c, as lockstep drives it from core/src/app/frame.c.
 *
 * Main runs any number of frames and then closes; counters wrap, which keeps the states finite.
 * Spin itself reports a deadlock. Each #ifdef is a fault that must be found. */

#define WRAP 4
#define after(count) ((count + 1) % WRAP)

byte ordered, finished, ordered_commits;
bool quit, exited;
/* Semaphores. A count above two acts as two does. */
byte main_bell, physics_bell;

/* What the checks know and the threads do not. */
byte commits_made = 1, published;
bool in_cycle;

inline ring(bell) {
    bell = (bell < 2 -> bell + 1 : 2)
}

/* As in time_source.c, it takes one ring and then clears the rest, one at a time. */
inline wait_on(bell) {
    atomic { bell > 0 -> bell-- };
    do
    :: atomic { bell > 0 -> bell-- }
    :: bell == 0 -> break
    od
}

inline await() {
    do
    :: finished == ordered -> break
    :: finished != ordered -> wait_on(main_bell)
    od
}

active proctype main_thread() {
    byte frames;
    do
    ::
#ifndef SYNC_WITHOUT_AWAIT
        await();
#endif
        /* Frame N sees tick N - 1, and no other. */
        assert(!in_cycle && published == frames);
        frames = after(frames);

        await();
#ifdef ORDER_BEFORE_COMMITS
        ordered = after(ordered);
        ordered_commits = commits_made;
#else
        ordered_commits = commits_made;
        ordered = after(ordered);
#endif
        ring(physics_bell);
        commits_made = after(commits_made)
    :: break
    od;

#ifndef QUIT_WITHOUT_AWAIT
    await();
#endif
    quit = true;
    ring(physics_bell);
    do
    :: exited -> break
    :: !exited -> wait_on(main_bell)
    od;
    /* Ticks equal frames. */
    assert(published == frames)
}

active proctype physics_thread() {
    do
    :: quit -> break
    :: !quit ->
        if
        :: ordered == finished -> wait_on(physics_bell)
        :: ordered != finished ->
            in_cycle = true;
            /* Tick N takes what `initialize` and the frames before N committed. */
            assert(ordered_commits == after(published));
            published = after(published);
            in_cycle = false;
#ifdef RING_BEFORE_FINISH
            ring(main_bell);
            finished = after(finished)
#else
            finished = after(finished);
            ring(main_bell)
#endif
        fi
    od;
    exited = true;
    ring(main_bell)
}

/* This models the gate of core/src/loop/ticker.c, as lockstep drives it from live_source.c.
 *
 * The main thread runs any number of frames and then closes; counters wrap, which keeps the states
 * finite. Spin itself reports a deadlock. Each #ifdef is a fault that must be found. */

#define WRAP 4
#define after(count) ((count + 1) % WRAP)

byte ordered, finished, ordered_commits;
bool quit, exited;
/* These are the wake signals. Each is a flag, which stays raised until its thread takes it. */
bool main_wake, tick_wake;

/* Only the checks read these variables. */
byte commits_made = 1, published;
bool in_cycle;

inline raise(signal) {
    signal = true
}

/* This sleeps until the signal is raised, and takes it, as amc_wake_signal_await does. */
inline wait_on(signal) {
    atomic { signal -> signal = false }
}

inline await() {
    do
    :: finished == ordered -> break
    :: finished != ordered -> wait_on(main_wake)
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
        raise(tick_wake);
        commits_made = after(commits_made)
    :: break
    od;

#ifndef QUIT_WITHOUT_AWAIT
    await();
#endif
    quit = true;
    raise(tick_wake);
    do
    :: exited -> break
    :: !exited -> wait_on(main_wake)
    od;
    /* As many ticks have run as frames. */
    assert(published == frames)
}

active proctype physics_thread() {
    do
    :: quit -> break
    :: !quit ->
        if
        :: ordered == finished -> wait_on(tick_wake)
        :: ordered != finished ->
            in_cycle = true;
            /* Tick N applies what `initialize` and the frames before N committed. */
            assert(ordered_commits == after(published));
            published = after(published);
            in_cycle = false;
#ifdef RAISE_BEFORE_FINISH
            raise(main_wake);
            finished = after(finished)
#else
            finished = after(finished);
            raise(main_wake)
#endif
        fi
    od;
    exited = true;
    raise(main_wake)
}

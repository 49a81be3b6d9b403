/* This models core/src/handoff/double_buffer.c, with its loads and compare-and-swaps as separate
 * steps.
 *
 * Both threads loop for ever. Tick numbers would make the states endless, so each buffer instead
 * says how its content stands to the newest tick. Each #ifdef is a fault that must be found. */

#define FRONT 1
#define FRESH 2
#define HELD_0 4
#define HELD_1 8
#define HELD (HELD_0 | HELD_1)

byte word;

/* Only the checks read these variables. A buffer is SPENT once it has been read or overtaken. */
mtype = { SPENT, BEING_WRITTEN, NEWEST };
mtype content[2] = SPENT;
bool being_read[2];

/* This must be called inside an atomic step. As in C, a failure reloads `expected`. */
inline swap(next) {
    if
    :: word == expected -> word = next; swapped = true
    :: else -> expected = word; swapped = false
    fi
}

/* The writer never waits. A swap fails at most three times: for a release, an acquire, a release. */
inline count_failure() {
    failures = (swapped -> 0 : failures + 1);
    assert(failures <= 3)
}

active proctype writer() {
    byte expected, index, next, failures;
    bool swapped;
    do
    ::  expected = word;
        do
        ::
#ifdef CLAIM_IGNORES_HELD
            index = (expected & FRONT) ^ 1;
#else
            index = (expected & HELD -> (expected & HELD_0 -> 1 : 0) : (expected & FRONT) ^ 1);
#endif
#ifdef CLAIM_LEAVES_FRESH
            next = expected;
#else
            next = (index == (expected & FRONT) -> expected & (FRONT | HELD) : expected);
#endif
            atomic {
                swap(next);
                count_failure();
                if
                :: swapped -> content[index] = BEING_WRITTEN; break
                :: else
                fi
            }
        od;

        assert(!being_read[index]);

        expected = word;
        do
        ::
#ifdef PUBLISH_FLIPS
            next = (expected & HELD) | FRESH | ((expected & FRONT) ^ 1);
#else
            next = (expected & HELD) | FRESH | index;
#endif
            atomic {
                swap(next);
                count_failure();
                if
                :: swapped -> content[index] = NEWEST; content[index ^ 1] = SPENT; break
                :: else
                fi
            }
        od
    od
}

active proctype reader() {
    byte expected, index;
    bool swapped, on_offer;
    do
    ::  atomic { expected = word; on_offer = content[0] == NEWEST || content[1] == NEWEST };
        do
        :: !(expected & FRESH) ->
            /* No tick is lost: the reader goes without only when no whole, unread one is there. */
            assert(!on_offer);
            break
        :: else ->
            index = expected & FRONT;
            atomic {
                swap(index | (index -> HELD_1 : HELD_0));
                on_offer = content[0] == NEWEST || content[1] == NEWEST;
                if
                :: swapped ->
                    /* The reader never gets a tick that is torn, that it has had before, or that is
                     * older than the last. */
                    assert(content[index] == NEWEST);
                    content[index] = SPENT;
                    being_read[index] = true
                :: else
                fi
            };
            if
            :: swapped ->
                atomic { assert(content[index] != BEING_WRITTEN); being_read[index] = false };
                expected = word;
#ifdef RELEASE_BY_STORE
                word = expected & (FRONT | FRESH);
#else
                do
                :: atomic { swap(expected & (FRONT | FRESH)) };
                    if
                    :: swapped -> break
                    :: else
                    fi
                od;
#endif
                break
            :: else
            fi
        od
    od
}

# A script gives one output in every process, and replays.
. "$(dirname "$0")/common.sh"

expect 0 amc-lua "$here/repeats.lua" --headless
mv out first
[ "$(wc -l <first)" = 9 ] || fail "it printed: $(cat first)"
for _ in {2..20}; do
    expect 0 amc-lua "$here/repeats.lua" --headless
    diff first out || fail "two processes differ"
done
expect 0 amc-lua "$here/repeats.lua" --headless --seed 1
! cmp -s first out || fail "the seed makes no difference"

# SDL's dummy window has the draw hook run, which the replays then leave out.
for clock in lockstep real; do
    expect 0 env SDL_VIDEODRIVER=dummy amc-lua "$here/repeats.lua" --clock $clock --record run.amcr --report run.json
    has run.json '"draw_calls": 1'
    mv out recorded
    [ $clock = real ] || diff first recorded || fail "drawing changed the game"
    for threads in "" --single-thread; do
        expect 0 amc-lua "$here/repeats.lua" --headless --replay run.amcr $threads
        diff recorded out || fail "the replay differs on the $clock clock $threads"
    done
done

# A recording keeps the time of day, and the script's arguments.
echo 'math.randomseed(os.time()); print(os.time(), math.random(1000000), ...)' >clock.lua
expect 0 amc-lua clock.lua --headless --frames 1 --record clock.amcr --start-time 1000 --args "a b"
mv out recorded
expect 0 amc-lua clock.lua --headless --replay clock.amcr
has out 1000 $'a\tb'
diff recorded out || fail "the time of day did not replay"

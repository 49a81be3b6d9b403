# The programs in the README, the tutorial and the add-ons' pages compile as printed, and do what the text says.
. "$(dirname "$0")/common.sh"
install_amc

# c_blocks FILE [COUNT]: the first COUNT blocks of C, or all of them.
c_blocks() {
    awk -v most="${2:-1000}" '/^```/ { inside = $0 == "```c" && ++seen <= most; next } inside' \
        "$AMC_SOURCE/$1"
}

build() {
    with_flags_of "${2:-amc}" "$CC" -std=c11 -Wall -Wpedantic -Werror "$1.c" -o "$1"
}

c_blocks README.md 1 >readme.c
[ "$(wc -l <readme.c)" -le 35 ] || fail "the README's program has more than 35 lines"
build readme
./readme --headless --frames 120 --screenshot readme.png --report readme.json 2>errors
[ ! -s errors ] || fail "the README's program logged: $(cat errors)"
grep -q '"bodies": [1-9]' readme.json || fail "the README's program has no body"
grep -q '"sprites": [1-9]' readme.json || fail "the README's program draws no sprite"

# The installed tools work on that program, by the README's own commands, with shorter runs.
mv readme ball
[ "$(grep -c '^amc-\(profile\|stress\) .*-- \./ball' "$AMC_SOURCE/README.md")" = 2 ] ||
    fail "the README does not show both tools on its program"
while read -r tool options; do
    # shellcheck disable=SC2086
    quietly env -u DISPLAY -u WAYLAND_DISPLAY "$prefix/bin/$tool" --seconds 0.3 $options
done < <(grep '^amc-\(profile\|stress\) ' "$AMC_SOURCE/README.md" | sed 's/ *#.*//')
grep -q 'AMC_KEY_SPACE' output || fail "amc-stress did not find the README's key: $(cat output)"

c_blocks docs/tutorial.md >coins.c
build coins
! ./coins --headless --frames 1 >/dev/null 2>&1 || fail "the tutorial ran without its image"
cp "$AMC_SOURCE/docs/images/coin.png" .
# The tutorial shows one run after a `$ ./coins` prompt, with its output on the next line.
{ read -r -a command && read -r output; } < <(grep -A1 '^\$ \./coins' "$AMC_SOURCE/docs/tutorial.md")
expect_output "$output" bash -c "${command[*]:1} 2>&1"
expect_output "$output" "${command[@]:1}" --single-thread

# The ball jumps from the ground and from the top of a wall, but not from the air. The crate falls
# through a coin meanwhile, and must not collect it.
{ echo '#define amc_run play' && cat coins.c "$AMC_SOURCE/tests/package/tutorial_player.c"; } >played.c
build played
expect_output "jumps, jumps, falls, collected 0 of 5 coins" ./played --headless

c_blocks docs/snapshots.md 1 >quick_save.c
build quick_save
quietly env -u DISPLAY -u WAYLAND_DISPLAY "$prefix/bin/amc-stress" --seconds 0.3 -- ./quick_save
grep -q 'AMC_KEY_F9' output || fail "amc-stress did not load a snapshot: $(cat output)"

if has_addon audio; then
    c_blocks docs/audio.md >sound.c
    build sound "amc-audio amc"
    cp "$AMC_SOURCE/tests/audio/tones/mono.mp3" coin.mp3
    cp "$AMC_SOURCE/tests/audio/tones/mono.ogg" theme.ogg
    expect_output "" bash -c './sound --headless --frames 3 2>&1'
fi

# The page shows one run, with its output on the next line. Neither threads nor ranks change that.
if has_addon batch; then
    c_blocks docs/batch.md 1 >throws.c
    build throws "amc-batch amc-physics"
    output=$(grep -A1 -x '\$ \./throws' "$AMC_SOURCE/docs/batch.md" | tail -n 1)
    expect_output "$output" ./throws
    [ -z "$AMC_MPIRUN" ] || expect_output "$output" "$AMC_MPIRUN" --timeout 100 -n 3 ./throws
fi

if has_addon level; then
    c_blocks docs/levels.md 1 >level.c
    build level amc-level
    cp "$consumer/level.tmx" .
    expect_output "" bash -c './level --headless --frames 3 --report level.json 2>&1'
    grep -q '"bodies": [1-9]' level.json || fail "the page's program gave the player no body"
fi

# The level guide's program runs the map that the guide draws, in a folder with the two images.
if has_addon level; then
    c_blocks docs/level-guide.md >first.c
    { echo '#define amc_run play' && cat first.c "$AMC_SOURCE/tests/package/guide_player.c"; } >guided.c
    build guided "amc-level amc"
    ! ./guided --headless >/dev/null 2>&1 || fail "the level guide's program ran without its map"
    cp "$AMC_SOURCE"/demos/quest/data/{hills,things}.png .
    sed 's|source="[^"]*/|source="|' "$AMC_SOURCE/tests/demos/maps/first.tmx" >first.tmx
    expect_output "20 on the hill, 90 in all" bash -c './guided --headless 2>&1'
fi

# A copy of amc-quest builds as docs/demos.md says, and finds its files from another folder.
if has_addon level && has_addon audio; then
    cp -r "$AMC_SOURCE/demos/quest" "my quest"
    quietly cmake -S "my quest" -B built -DCMAKE_PREFIX_PATH="$prefix"
    quietly cmake --build built
    expect_output "" bash -c 'built/amc-quest --headless --autoplay --map "my quest/data/peaks.tmx" 2>&1'
fi

# The installed amc-lua needs nothing of the checkout, and runs a demo and the scripts of its page.
if [ -x "$AMC_BUILD/bin/amc-lua" ]; then
    [ -s "$prefix/share/amc/lua/amc.lua" ] || fail "the annotations are not installed"
    cp "$AMC_SOURCE/demos/lua/ball.lua" 0.lua
    awk '/^```/ { file = $0 == "```lua" ? ++count ".lua" : ""; next } file { print >file }' \
        "$AMC_SOURCE/docs/lua.md"
    for script in {0,1,2}.lua; do
        expect_output "" bash -c "'$prefix/bin/amc-lua' $script --headless --frames 400 \
            --screenshot lua.png --report lua.json 2>&1"
        grep -q '"bodies": [1-9]' lua.json || fail "the script $script has no body"
    done
fi

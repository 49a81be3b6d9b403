# A plain compiler command builds against each pkg-config module.
. "$(dirname "$0")/common.sh"
install_amc

for module in amc amc-core amc-physics amc-render "${addons[@]/#/amc-}"; do
    expect_output "$AMC_VERSION" pkg-config --modversion "$module"
done
! grep -rF -e "$AMC_SOURCE/core" -e "$AMC_BUILD/" -e "$scratch" "$prefix" \
    --include='*.pc' --include='*.cmake' ||
    fail "an installed file names the checkout or the prefix"

[[ $(pkg-config --cflags amc-physics) == *-ffp-contract=off* ]] || fail "a program may fuse arithmetic"
with_flags_of amc-core "$CC" "$consumer/logic.c" -o logic
with_flags_of amc-physics "$CC" "$consumer/server.c" -o server
with_flags_of amc "$CC" "$consumer/game.c" -o game
check_consumers .
expect_output "amc (amc $AMC_VERSION)" bash -c 'exec -a amc ./logic --version'

with_flags_of amc-render "$CC" "$consumer/viewer.c" -o viewer
quietly ./viewer --headless --frames 1 --screenshot viewer.png

for addon in "${addons[@]}"; do
    [[ $(pkg-config --libs amc) != *-lamc-$addon* ]] || fail "amc includes the add-on $addon"
done
if has_addon audio; then
    with_flags_of amc-audio "$CC" "$consumer/jukebox.c" -o jukebox
    check_jukebox .
fi
if has_addon level; then
    with_flags_of amc-level "$CC" "$consumer/explorer.c" -o explorer
    check_explorer .
    quietly "$prefix/bin/amc-level" level.tmx --headless --frames 1 --screenshot shown.png
    quietly "$prefix/bin/amc-level" level.tmx --render drawn.png --describe
    grep -q '"player"' output && [ -s drawn.png ] || fail "amc-level printed $(cat output)"
fi

# A plug-in or a binding for another language links the libraries into a shared one.
with_flags_of amc "$CC" -shared -fPIC -Wl,--no-undefined "$consumer/game.c" -o game.so

# Only a static core leaves the linking of Jansson to the program.
[[ $(pkg-config --static --libs amc) == *-ljansson* ]] || fail "a static link would lack Jansson"
[[ $suffix == a || $(pkg-config --libs amc) != *-ljansson* ]] || fail "Jansson is not private"

mkdir later
sed 's/^Version:.*/Version: 99.0.0/' "$PKG_CONFIG_PATH/amc-core.pc" >later/amc-core.pc
for module in amc-physics amc-render "${addons[@]/#/amc-}"; do
    ! PKG_CONFIG_PATH=$scratch/later:$PKG_CONFIG_PATH pkg-config --libs "$module" &>log ||
        fail "$module accepts another release's core"
done

use_header_only_stb
with_flags_of amc-render "$CC" "$consumer/viewer.c" -o viewer
quietly ./viewer --headless --frames 1 --screenshot viewer.png

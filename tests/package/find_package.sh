# A CMake project builds against the installed package, whole or in part.
. "$(dirname "$0")/common.sh"
install_amc
unset PKG_CONFIG_PATH
cp -r "$consumer" project

quietly cmake -S project -B whole -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON \
    -DADDONS="${AMC_ADDONS// /;}"
grep -q -e '-ffp-contract=off.*server' whole/compile_commands.json || fail "a program may fuse arithmetic"
quietly cmake --build whole
check_consumers whole
if has_addon audio; then check_jukebox whole; fi
if has_addon batch; then expect_output "0 1 4 9" whole/squares; fi
if has_addon level; then check_explorer whole; fi

expect_no_render() {
    ! cmake -S project -B part -DCMAKE_PREFIX_PATH="$prefix" >part.log 2>&1 || fail "$1 was not an error"
    grep -q 'built without amc::render' part.log || fail "the error does not name it: $(cat part.log)"
}

# A later release that was built without the renderer leaves an earlier one's files in the prefix.
sed -i.whole 's/;render//' "$prefix/$AMC_LIBDIR/cmake/amc/AmcRelease.cmake"
expect_no_render "another release's component"
mv "$prefix/$AMC_LIBDIR"/cmake/amc/AmcRelease.cmake{.whole,}

rm "$prefix/$AMC_LIBDIR"/cmake/amc/amc-render-targets*.cmake
expect_no_render "a missing component"

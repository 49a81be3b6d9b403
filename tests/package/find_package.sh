# A CMake project builds against the installed package, whole or in part.
. "$(dirname "$0")/common.sh"
install_amc
unset PKG_CONFIG_PATH
cp -r "$consumer" project

quietly cmake -S project -B whole -DCMAKE_PREFIX_PATH="$prefix"
quietly cmake --build whole
check_consumers whole

rm "$prefix/$AMC_LIBDIR"/cmake/amc/amc-render-targets*.cmake
! cmake -S project -B part -DCMAKE_PREFIX_PATH="$prefix" >part.log 2>&1 ||
    fail "a missing component was not an error"
grep -q 'built without amc::render' part.log || fail "the error does not name it: $(cat part.log)"

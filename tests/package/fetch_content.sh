# A CMake project fetches amc from a git URL, and gets the three libraries and nothing else: it
# builds an add-on only if it links one.
. "$(dirname "$0")/common.sh"
cp -r "$consumer" project

# A repository of the files as they are now, committed or not.
mkdir amc
cp -r "$AMC_SOURCE"/{CMakeLists.txt,LICENSE,addons,bench,cmake,core,demos,physics,render,tests} amc
unset "${!GIT_@}"
export GIT_CONFIG_GLOBAL=/dev/null
quietly git -C amc init --initial-branch main
quietly git -C amc add .
quietly git -C amc -c user.name=test -c user.email=test@example.invalid commit -m snapshot

use_header_only_stb
quietly cmake -S project -B build -DAMC_URL="file://$scratch/amc" -DBUILD_SHARED_LIBS="$AMC_SHARED"
quietly cmake --build build --parallel "$(nproc)"
check_consumers build

expect_output "$(printf "libamc-%s.$suffix\n" core physics render)" \
    ls --ignore="*.so.$AMC_VERSION" build/_deps/amc-build/lib
for folder in bin demos bench tests; do
    [ ! -e "build/_deps/amc-build/$folder" ] || fail "it built $folder"
done
for addon in "${addons[@]}"; do
    quietly cmake --build build --target "amc-$addon"
done
! grep -q amc_cmocka build/CMakeCache.txt || fail "it looked for cmocka"
grep -qx 'CMAKE_BUILD_TYPE:STRING=' build/CMakeCache.txt || fail "it chose the project's build type"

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
quietly cmake -S project -B build -DAMC_URL="file://$scratch/amc" -DBUILD_SHARED_LIBS="$AMC_SHARED" \
    -DAMC_BATCH_MPI=OFF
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
# Without MPI the add-on uses threads, and under mpirun it does the work once, with a warning.
if has_addon batch; then
    quietly cmake build -DADDONS=batch
    quietly cmake --build build --target squares
    [[ $(ldd build/squares) != *libmpi* ]] || fail "AMC_BATCH_MPI=OFF left MPI in"
    expect_output "0 1 4 9" build/squares
    if [ -n "$AMC_MPIRUN" ]; then
        expect_output "0 1 4 9" bash -c '"$0" --timeout 100 -n 3 build/squares 2>log' "$AMC_MPIRUN"
        [ "$(grep -c "built without MPI" log)" = 1 ] || fail "it did not warn once: $(cat log)"
    fi
fi
! grep -q amc_cmocka build/CMakeCache.txt || fail "it looked for cmocka"
grep -qx 'CMAKE_BUILD_TYPE:STRING=' build/CMakeCache.txt || fail "it chose the project's build type"

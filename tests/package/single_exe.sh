# The README's program becomes one .exe in each way that docs/platforms.md gives. It needs no DLL
# but Windows' own, and runs under Wine.
. "$(dirname "$0")/common.sh"
wine=$AMC_SOURCE/scripts/wine

# block_after FILE HEADING LANGUAGE: the first block of that language below the heading.
block_after() {
    awk -v heading="$2" -v fence="\`\`\`$3" '$0 == heading { below = 1 }
        inside && /^```/ { exit } inside; below && $0 == fence { inside = 1 }' "$AMC_SOURCE/$1"
}

check_game() {
    local library
    for library in $(x86_64-w64-mingw32-objdump -p "$1" | sed -n 's/.*DLL Name: //p'); do
        [[ ${library,,} != @(lib|sdl|amc|chipmunk)* ]] || fail "$1 needs $library"
    done
    rm -rf alone
    mkdir alone
    cp "$1" alone/game.exe
    (cd alone && quietly "$wine" game.exe --frames 30 --screenshot last.png --report report.json)
    grep -q '"bodies": 2' alone/report.json || fail "$1 has other bodies: $(cat alone/report.json)"
    grep -q '"sprites": 2' alone/report.json || fail "$1 has other sprites: $(cat alone/report.json)"
    grep -q PNG alone/last.png || fail "$1 took no screenshot"
}

# The commands are run as printed, but for the first three, whose work this build has done already.
mkdir -p amc/build
ln -s "$AMC_SOURCE/cmake" amc/cmake
ln -s "$AMC_BUILD" amc/build/windows
ln -s "$AMC_CROSS_DIR" amc/build/cross
block_after README.md '# amc' c >game.c
block_after docs/platforms.md '## Your game as one .exe' sh | grep -e --install >install.sh
quietly bash -e install.sh

block_after docs/platforms.md '### With pkg-config' sh >compile.sh
quietly bash -e compile.sh
check_game game.exe

block_after docs/platforms.md '### With CMake' cmake >CMakeLists.txt
block_after docs/platforms.md '### With CMake' sh >configure.sh
quietly bash -e configure.sh
check_game build/game.exe

# DLLs are refused, and the message says why.
! cmake -S "$AMC_SOURCE" -B dll --toolchain "$AMC_SOURCE/cmake/toolchains/windows.cmake" \
    -DBUILD_SHARED_LIBS=ON >log 2>&1 || fail "BUILD_SHARED_LIBS was accepted"
grep -q 'only static libraries for Windows' log || fail "$(cat log)"

# Configuring refuses a Chipmunk that amc would misread, from source and as an installed package.
. "$(dirname "$0")/common.sh"
install_amc
unset PKG_CONFIG_PATH

cached() {
    sed -n "s/^$1:[A-Z]*=//p" "$AMC_BUILD/CMakeCache.txt"
}

# chipmunk_with NAME [SED SCRIPT]: the real Chipmunk, under a prefix of its own, with edited headers.
chipmunk_with() {
    mkdir -p "$1/include" "$1/lib"
    cp -r "$(cached AMC_CHIPMUNK_INCLUDE_DIR)/chipmunk" "$1/include"
    sed -i -E "${2:-}" "$1"/include/chipmunk/*.h
    ln -s "$(cached AMC_CHIPMUNK_LIBRARY)" "$1/lib"
}

# Both projects keep their build folders, as a user who is mending the fault would.
configure_source() {
    cmake -S "$AMC_SOURCE" -B source -DAMC_BUILD_RENDER=OFF -DCMAKE_PREFIX_PATH="$scratch/$1"
}

configure_consumer() {
    cmake -S "$consumer" -B consumer -DCMAKE_PREFIX_PATH="$prefix;$scratch/$1"
}

# expect_refusal PREFIX TEXT
expect_refusal() {
    for configure in configure_source configure_consumer; do
        ! $configure "$1" >log 2>&1 || fail "$configure accepted $1"
        # CMake wraps its messages.
        [[ $(tr -s ' \n' ' ' <log) == *"$2"* ]] || fail "$configure did not say '$2': $(cat log)"
    done
}

chipmunk_with float_headers 's/define CP_USE_DOUBLES 1/define CP_USE_DOUBLES 0/'
expect_refusal float_headers "give floats"

chipmunk_with float_library
rm float_library/lib/*
echo 'typedef struct { float x, y; } vector;
float cpMomentForCircle(float m, float a, float b, vector at) { return m * (a * a + b * b) / 2; }' |
    "$CC" -shared -fPIC -x c - -o float_library/lib/libchipmunk.so
expect_refusal float_library "was built with floats"

chipmunk_with munk 's/^\/\/ Chipmunk 7.*/\/\/ Munk2D 2.0.0/; s/(CP_VERSION_MAJOR) 7/\1 2/'
expect_refusal munk "is Munk2D 2.0."

chipmunk_with old 's/(define CP_VERSION_RELEASE) .*/\1 1/'
expect_refusal old "is version 7.0.1"

chipmunk_with new 's/(define CP_VERSION_MINOR) .*/\1 1/'
expect_refusal new "is version 7.1."

chipmunk_with oldest 's/(define CP_VERSION_RELEASE) .*/\1 2/'
quietly configure_source oldest
quietly configure_consumer oldest

# A project that needs no physics is not held up by an unfit Chipmunk. This one has only C++.
mkdir logic
cat >logic/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.21)
project(logic CXX)
find_package(amc REQUIRED COMPONENTS core)
if(NOT amc_physics_PROBLEM MATCHES "was built with floats" OR TARGET amc::physics)
  message(FATAL_ERROR "amc::physics: ${amc_physics_PROBLEM}")
endif()
END
quietly cmake -S logic -B logic/build -DCMAKE_PREFIX_PATH="$prefix;$scratch/float_library"

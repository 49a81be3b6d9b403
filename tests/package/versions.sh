# The docs give CMake's minimum versions, configuring enforces them, and no call is newer than they.
. "$(dirname "$0")/common.sh"
export LC_ALL=C

declare -A minimum
while read -r name version; do
    minimum[$name]=$version
done < <(sed -En 's/^set\(AMC_MINIMUM_(\w+) (.*)\)$/\1 \2/p' "$AMC_SOURCE/cmake/AmcVersions.cmake"
    sed -En 's/^cmake_minimum_required\(VERSION (.*)\)$/CMAKE \1/p' "$AMC_SOURCE/CMakeLists.txt")

for name in "${!minimum[@]}"; do echo "$name ${minimum[$name]}"; done | sort >stated
sed -En 's/^\| (\w+) \| ([0-9.]+) \|.*/\U\1 \2/p' "$AMC_SOURCE/docs/building.md" | sort >documented
diff stated documented || fail "docs/building.md (>) and CMake (<) give other minimum versions"

# refuse_module MODULE VERSION: configuring fails when pkg-config reports that version.
refuse_module() {
    mkdir "$1"
    printf 'Name: %s\nDescription: too old\nVersion: %s\n' "$1" "$2" >"$1/$1.pc"
    ! PKG_CONFIG_PATH=$scratch/$1:${PKG_CONFIG_PATH:-} cmake -S "$AMC_SOURCE" -B build >log 2>&1 ||
        fail "$1 $2 was accepted"
    grep -qF "amc needs $1 ${minimum[${1^^}]} or later, but found $2" log || fail "$(cat log)"
}
refuse_module jansson 2.10
refuse_module sdl2 2.0.16
refuse_module cmocka 1.1.1

# An add-on whose package is too old is left out with a note, and so are its tests.
mkdir old
printf 'Name: SDL2_mixer\nDescription: too old\nVersion: 2.0.1\n' >old/SDL2_mixer.pc
printf 'Name: expat\nDescription: too old\nVersion: 2.2.9\n' >old/expat.pc
PKG_CONFIG_PATH=$scratch/old:${PKG_CONFIG_PATH:-} quietly cmake -S "$AMC_SOURCE" -B build
grep -qF "amc::audio is left out: it needs SDL2_mixer ${minimum[SDL2_MIXER]} or later" output ||
    fail "$(cat output)"
grep -qF "amc::level is left out: it needs expat ${minimum[EXPAT]} or later" output || fail "$(cat output)"
[ ! -e build/tests/audio ] && [ ! -e build/tests/level ] ||
    fail "the tests of an add-on that is left out were kept"

# Every function that the libraries, programs and tests take from elsewhere.
{
    nm --undefined-only --format=just-symbols "$AMC_BUILD"/lib/*.a
    nm --dynamic --undefined-only --format=just-symbols "$AMC_BUILD"/bin/amc-* \
        "$AMC_BUILD"/tests/test-*
} | sed 's/@.*//' | sort -u >called

# newer_than VERSION: takes lines of a function and a version that has it, and prints those which are
# called and whose oldest version is newer.
newer_than() {
    sort -k1,1 -k2,2V | awk '!seen[$1]++' | join - called | while read -r function version; do
        printf '%s\n' "$version" "$1" | sort -CV || echo "$function $version"
    done
}

# SDL's headers say of each function: "\since This function is available since SDL 2.0.22."
sdl_headers=$(pkg-config --variable=includedir sdl2)/SDL2
awk 'match($0, /available since SDL(_mixer)? [0-9.]*[0-9]/) {
         since = substr($0, RSTART, RLENGTH)
         sub(/.* /, "", since)
     }
     since && match($0, /SDLCALL (SDL|Mix)_[A-Za-z0-9_]+/) {
         print substr($0, RSTART + 8, RLENGTH - 8), since
         since = ""
     }' "$sdl_headers"/*.h >since
grep '^SDL_' since >sdl
newer_than 2.0.16 <sdl >recent
grep -q SDL_RenderGeometry recent || fail "SDL's versions were not read"
! newer_than "${minimum[SDL2]}" <sdl | grep . || fail "the calls above need a newer SDL"
# SDL_mixer's header has said the same since 2.6. It is wrong about Mix_LoadWAV_RW, which 2.0.4 has.
if has_addon audio && pkg-config --atleast-version=2.6 SDL2_mixer; then
    grep '^Mix_' since | grep -v '^Mix_LoadWAV_RW ' >mixer_since
    newer_than 2.0.0 <mixer_since >recent
    grep -q Mix_OpenAudioDevice recent || fail "SDL_mixer's versions were not read"
    ! newer_than "${minimum[SDL2_MIXER]}" <mixer_since | grep . ||
        fail "the calls above need a newer SDL_mixer"
fi

# glibc keeps every version of a symbol. Names with underscores are its headers' own choices, and
# the stat family was inline before 2.33.
for library in libc.so.6 libm.so.6; do
    nm --dynamic --defined-only --format=just-symbols "$("$CC" -print-file-name=$library)"
done | sed -En 's/@+GLIBC_([0-9.]+)$/ \1/p' | grep -Ev '^(_|[fl]?stat(at)?(64)? )' >glibc
newer_than 2.2.5 <glibc >recent
grep -q uselocale recent || fail "glibc's versions were not read"
# A file may call a newer function if it asks the headers for glibc's version.
newer_than "${minimum[GLIBC]}" <glibc | while read -r function version; do
    (cd "$AMC_SOURCE" && grep -rlw --include='*.[ch]' "$function" \
        core physics render addons demos bench tests |
        xargs -r grep -L __GLIBC | sed "s/$/: $function $version/") || true
done >unguarded
[ ! -s unguarded ] || fail "these calls need a newer glibc:"$'\n'"$(cat unguarded)"

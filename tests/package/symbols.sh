# Each library keeps to its own dependencies, and to the amc prefix.
. "$(dirname "$0")/common.sh"

# symbols_of LIBRARY NM_OPTION...
symbols_of() {
    nm --format=just-symbols "${@:2}" "$AMC_BUILD/lib/libamc-$1.$suffix" |
        sed '/:$/d; /^$/d; /^AMC_[0-9.]*$/d; s/@.*//' | sort -u
}

forbid() {
    ! grep -E "$2" "$1.all" || fail "$1 has the symbols above, of $3"
}

for library in core physics render "${addons[@]}"; do
    symbols_of "$library" >"$library.all"
    symbols_of "$library" --extern-only --defined-only >"$library.defined"
    symbols_of "$library" --undefined-only >"$library.used"
    ! grep -v '^amc' "$library.defined" || fail "$library defines the symbols above"
    [ "$AMC_ASSERTIONS" = 1 ] ||
        forbid "$library" '^(exit|_exit|abort|__assert_fail)$' "ways to end the process"
done

chipmunk='^_?cp[A-Z]|^cpv' sdl='^(SDL|IMG|TTF)_'
grep -qE "$chipmunk" physics.all && grep -qE "$sdl" render.all || fail "the patterns match nothing"
forbid core "$chipmunk" Chipmunk
forbid core "$sdl" SDL
forbid physics "$sdl" SDL
forbid render "$chipmunk" Chipmunk
forbid render '^Mix_' SDL2_mixer
for library in core physics render; do
    forbid $library '^(XML_|ZSTD_|inflate)' "amc::level's packages"
    forbid $library '^(P?MPI|ompi)_' MPI
done
# A program may link every library statically.
! sort ./*.defined | uniq -d | grep . || fail "two libraries define the symbols above"

# What an add-on takes from the three libraries is in their public headers.
grep -rhoE '\bamc_\w+' "$AMC_SOURCE"/{core,physics,render}/include | sort -u >public
for addon in "${addons[@]}"; do
    ! grep '^amc' "$addon.used" | grep -vxFf "$addon.defined" | grep -vxFf public ||
        fail "$addon uses the private symbols above"
done

for pair in core:physics core:render physics:render render:physics; do
    ! grep -xFf "${pair#*:}.defined" "${pair%:*}.used" ||
        fail "${pair%:*} uses the symbols above, of ${pair#*:}"
done

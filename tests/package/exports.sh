# A shared library exports what its headers declare and nothing else, loads with dlopen, and works
# only with the core of its own release.
. "$(dirname "$0")/common.sh"
export LC_ALL=C
install_amc
libraries=$prefix/$AMC_LIBDIR

# declared_by FOLDER...: the functions and variables with external linkage that the headers in these
# folders, and those that they include, declare. The compiler decides: it is given a use of each
# name that could be one, and the object file lists those that it leaves to the linker.
declared_by() {
    find "$@" -name '*.h' -printf '#include "%p"\n' | sort >headers.c
    local flags=(-std=c11 -DAMC_ASSERTIONS="$AMC_ASSERTIONS" -I"$AMC_SOURCE/core/internal")
    with_cflags_of amc "$CC" "${flags[@]}" -E -P headers.c >headers.i
    {
        cat headers.c
        echo 'void use(const volatile void *); void use_all(void) {'
        {
            grep -v '^ *typedef' headers.i | grep -oP '\bamc_\w+(?=\()'
            grep -oE '\bamc_\w+' headers.i | grep -xFf defined
        } | sort -u | sed 's/.*/use(\&&);/'
        echo '}'
    } >uses.c
    with_cflags_of amc "$CC" "${flags[@]}" -w -c uses.c
    nm --undefined-only --format=just-symbols uses.o | grep '^amc_' | sort
}

nm --defined-only --format=just-symbols "$libraries"/libamc-*.so | sort -u >defined
declared_by "$AMC_SOURCE"/core/{include,internal} >core.declared
for library in physics render; do
    declared_by "$AMC_SOURCE/$library/include" | comm -23 - core.declared >$library.declared
done
sort {core,physics,render}.declared >libraries.declared
for addon in "${addons[@]}"; do
    declared_by "$AMC_SOURCE/addons/$addon/include" | comm -23 - libraries.declared >"$addon.declared"
done

for library in core physics render "${addons[@]}"; do
    file=$libraries/libamc-$library.so
    nm --dynamic --defined-only --format=just-symbols "$file" |
        sed "/^AMC_$AMC_VERSION\$/d; s/@@AMC_$AMC_VERSION\$//" | sort >exported
    diff "$library.declared" exported || fail "$library's headers (<) and exports (>) differ"
    readelf -d "$file" >dynamic
    grep -qF "soname: [libamc-$library.so.$AMC_VERSION]" dynamic || fail "$library's soname"
    ! grep -q STATIC_TLS dynamic || fail "$library takes static TLS, of which dlopen has little"
    ! readelf --relocs --wide "$file" | grep -E 'JUMP_SLOT|GLOB_DAT' | grep -oE '\bamc_\w+' |
        grep -xFf <(nm --defined-only "$file" | awk '$2 == "T" { print $3 }') ||
        fail "$library calls its own functions above through the dynamic linker"
done

# The host links nothing of amc's, and names only the library that it wants.
with_cflags_of amc-core "$CC" "$AMC_SOURCE/tests/package/platform/host.c" -ldl -o host
expect_output "30 ticks" ./host "$libraries/libamc-physics.so"

# This stands for a later release's core, copied over this one.
for function in $(nm --dynamic --undefined-only --format=just-symbols "$libraries/libamc-physics.so" |
    grep -oE '^amc_\w+'); do
    echo "void $function(void) {}"
done >later.c
echo 'AMC_99.0.0 { global: amc_*; };' >later.map
"$CC" -shared -fPIC -Wl,--version-script=later.map later.c -o "$libraries/libamc-core.so.$AMC_VERSION"
! ./host "$libraries/libamc-physics.so" 2>log || fail "physics ran on another release's core"
grep -qF "AMC_$AMC_VERSION' not found" log || fail "the loader did not name the version: $(cat log)"

# Only a file in a platform/ folder may include a header that is not ISO C's, the compiler's, or that
# of a library which amc uses on every platform.

BEGIN {
    iso = "assert|complex|ctype|errno|fenv|float|inttypes|iso646|limits|locale|math|setjmp|signal|" \
          "stdalign|stdarg|stdatomic|stdbool|stddef|stdint|stdio|stdlib|stdnoreturn|string|tgmath|" \
          "time|uchar|wchar|wctype"
    compiler = "[a-z]mmintrin|arm_neon|sanitizer/[a-z_]+"
    libraries = "chipmunk/[A-Za-z_]+|SDL|SDL_[a-z]+|jansson|stb_[a-z_]+|cmocka|box2d/[a-z0-9_]+|" \
                "expat|zlib|zstd|zstd_errors|lua|lauxlib|lualib"
    generated = "api"
    allowed = "^<((" iso "|" compiler "|" libraries "|" generated ")\\.h|cstdio)>$"
}

$2 ~ /^</ && $2 !~ allowed && $1 !~ /^(core\/src|addons\/[a-z]+\/(src|program)|bench|demos|tests|tests\/package)\/platform\// {
    print $1 ": only a file under platform/ may include " $2
}

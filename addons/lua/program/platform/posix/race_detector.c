/* Debian's Lua raises its errors with __longjmp_chk, which GCC's ThreadSanitizer does not watch. It
 * would never see the C functions between end, and its copy of the stack would grow with each error
 * that a script catches. So in such a build, Lua is given the longjmp that it does watch. */
#undef _FORTIFY_SOURCE
#include <setjmp.h>

#ifdef __SANITIZE_THREAD__
__attribute__((visibility("default"))) _Noreturn void __longjmp_chk(jmp_buf place, int value);

void __longjmp_chk(jmp_buf place, int value) {
    longjmp(place, value);
}
#endif

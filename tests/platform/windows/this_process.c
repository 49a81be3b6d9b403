#include "platform/this_process.h"

#include "wide.h"

#include <locale.h>
#include <tlhelp32.h>

int count_threads(void) {
    HANDLE snapshot = CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0);
    THREADENTRY32 entry = {.dwSize = sizeof entry};
    int count = 0;
    for (bool more = Thread32First(snapshot, &entry); more; more = Thread32Next(snapshot, &entry))
        count += entry.th32OwnerProcessID == GetCurrentProcessId();
    CloseHandle(snapshot);
    return count;
}

/* MinGW's headers and import libraries lack this function, so it is looked up by name. */
bool thread_is_named(const char *name) {
    typedef HRESULT WINAPI getter(HANDLE thread, wchar_t * *description);
    FARPROC address = GetProcAddress(GetModuleHandleW(L"kernelbase.dll"), "GetThreadDescription");
    assert_true(address != NULL);
    wchar_t *found;
    assert_true(SUCCEEDED(((getter *)(void (*)(void))address)(GetCurrentThread(), &found)));
    bool is_same = wcscmp(found, WIDE(name)) == 0;
    LocalFree(found);
    return is_same;
}

void use_one_processor(bool confined) {
    static DWORD_PTR before, all;
    if (confined) assert_true(GetProcessAffinityMask(GetCurrentProcess(), &before, &all));
    DWORD_PTR lowest = before & (~before + 1);
    assert_true(SetProcessAffinityMask(GetCurrentProcess(), confined ? lowest : before));
}

bool enter_foreign_locale(void) {
    return setlocale(LC_NUMERIC, "German") != NULL;
}

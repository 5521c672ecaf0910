// 0/0 has its sign bit set on x86 and not on Arm, and Lua's `..` would print that. Lua offers no
// hook there, so this stands in for the checked snprintf that it calls, as exact.c does for libm.
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#ifdef __GLIBC__
int lua_snprintf(char *out, size_t size, int flag, size_t room, const char *format,
                 ...) __asm__("__snprintf_chk");
int glibc_vsnprintf(char *out, size_t size, int flag, size_t room, const char *format,
                    va_list arguments) __asm__("__vsnprintf_chk");

int lua_snprintf(char *out, size_t size, int flag, size_t room, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  int length = glibc_vsnprintf(out, size, flag, room, format, arguments);
  va_end(arguments);
  if (length != 4 || size < 5 || strcmp(format, "%.14g") != 0 || strcmp(out, "-nan") != 0)
    return length;
  memcpy(out, "nan", 4);
  return 3;
}
#endif

// Numbers as text, counted in units of their last decimal place.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { DECIMAL_MOST_BYTES = 24 };

// Reads a number as cairo writes it, rounds it, and moves `text` past it.
static inline int64_t decimal_read(const char **text, int decimals) {
  const char *at = *text;
  int64_t sign = *at == '-' ? -1 : 1, units = 0;
  for (at += sign < 0; *at >= '0' && *at <= '9'; at++) units = 10 * units + (*at - '0');
  at += *at == '.';
  for (int place = 0; place < decimals; place++)
    units = 10 * units + (*at >= '0' && *at <= '9' ? *at++ - '0' : 0);
  units += *at >= '5' && *at <= '9';
  while (*at >= '0' && *at <= '9') at++;
  *text = at;
  return sign * units;
}

// With no zero that can be left out. Returns its length.
static inline size_t decimal_write(int64_t units, int decimals, char *text) {
  char backward[DECIMAL_MOST_BYTES];
  size_t count = 0, length = 0;
  if (units < 0) text[length++] = '-';
  uint64_t left = (uint64_t)(units < 0 ? -units : units);
  for (int place = 0; place < decimals; place++, left /= 10)
    if (count || left % 10) backward[count++] = (char)('0' + left % 10);
  if (count) backward[count++] = '.';
  for (; left || !count; left /= 10) backward[count++] = (char)('0' + left % 10);
  while (count) text[length++] = backward[--count];
  return length;
}

// What the C test programs share.

#ifndef SUPPORT_H
#define SUPPORT_H

#include <stdio.h>
#include <stdlib.h>

#include <wavesmith.h>

static inline void fail(const char *file, int line, const char *what) {
  fprintf(stderr, "%s:%d: %s\n  the last error: %s\n", file, line, what, wavesmith_last_error());
  exit(1);
}

#define EXPECT(condition) ((condition) ? (void)0 : fail(__FILE__, __LINE__, #condition))
#define OK(call) EXPECT((call) == WAVESMITH_OK)
#define NONE(call) EXPECT((call) == WAVESMITH_NONE)
#define NO_ERROR(call) EXPECT((call) >= 0)

static inline WavesmithLevel *load_level(const char *path) {
  FILE *file = fopen(path, "rb");
  EXPECT(file && fseek(file, 0, SEEK_END) == 0);
  size_t length = (size_t)ftell(file);
  void *bytes = malloc(length);
  EXPECT(bytes && fseek(file, 0, SEEK_SET) == 0 && fread(bytes, 1, length, file) == length);
  fclose(file);
  WavesmithLevel *level;
  OK(wavesmith_level_from_bytes(bytes, length, &level));
  free(bytes);
  return level;
}

#endif

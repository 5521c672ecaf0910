// The commands. Each has one file here and one line in main.c.
#pragma once

#include "job/job.h"

typedef struct {
  Job job;
  bool json;
} Arguments;

// The groups of flags.
enum { FLAGS_SCRIPT = 1, FLAGS_OUTPUT = 2, FLAGS_REPORT = 4 };

typedef struct {
  const char *name;
  const char *operands;
  const char *summary;
  const char *examples;
  unsigned flags;
  int (*run)(Arguments *arguments);
} Command;

extern const Command RENDER_COMMAND, INFO_COMMAND;

// Whatever it returns, call arguments_free.
bool arguments_parse(const Command *command, char **words, Arguments *arguments, Error *error);
void arguments_free(Arguments *arguments);
void arguments_print_help(const Command *command);

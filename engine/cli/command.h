// The commands. Each has one file here and one line in main.c.
#pragma once

#include <glib.h>

#include "job/job.h"

typedef struct {
  Job job;           // Its `script` is the command's operand, whatever that is.
  GPtrArray *limits; // The flags of FLAGS_LIMITS and FLAGS_PROOF, each as one word.
  const char *like, *sweep, *piece;
  int port, steps;
  bool json, csv, watches, opens_no_browser, reads_variation;
  Text recalled_script;
} Arguments;

// The groups of flags.
enum {
  FLAGS_SETTINGS = 1,
  FLAGS_LIMITS = 2,
  FLAGS_MOMENT = 4,
  FLAGS_SCRIPT = FLAGS_SETTINGS | FLAGS_LIMITS | FLAGS_MOMENT,
  FLAGS_OUTPUT = 8,
  FLAGS_REPORT = 16,
  FLAGS_RENDER = 32,
  FLAGS_SHEET = 64,
  FLAGS_LIVE = 128,
  FLAGS_PROFILE = 256,
  FLAGS_PROOF = 512,
  FLAGS_CHOICE = 1024,
  FLAGS_PAPER = 2048,
  FLAGS_TABLE = 4096,
  FLAGS_WORKER = 8192,
  FLAGS_NEW = 16384,
};

typedef struct {
  const char *name;
  const char *operands; // In brackets when it may be left out.
  const char *summary;  // NULL for a command that only craze itself runs.
  const char *examples;
  unsigned flags;
  int (*run)(Arguments *arguments);
} Command;

extern const Command RENDER_COMMAND, LIVE_COMMAND, SHEET_COMMAND, CHECK_COMMAND, INFO_COMMAND,
    TRAITS_COMMAND, NEW_COMMAND, DOC_COMMAND, PREVIEW_COMMAND;

// Whatever it returns, call arguments_free.
bool arguments_parse(const Command *command, char **words, Arguments *arguments, Error *error);
void arguments_free(Arguments *arguments);

// Takes settings from --like, and from a picture that stands in place of the script. `seeds` serve
// when nothing gives any.
bool arguments_recall(Arguments *arguments, const char *seeds, Error *error);

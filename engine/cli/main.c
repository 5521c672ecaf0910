#include "base/version.h"
#include "bind/libraries.h"
#include "cli/flags.h"
#include "os/process.h"
#include "os/system.h"

static const Command *const COMMANDS[] = {&RENDER_COMMAND, &LIVE_COMMAND,  &SHEET_COMMAND,
                                          &TRAITS_COMMAND, &CHECK_COMMAND, &INFO_COMMAND,
                                          &NEW_COMMAND,    &DOC_COMMAND,   &PREVIEW_COMMAND};

static void print_usage(FILE *out) {
  fputs("craze draws mazes, cracks and fractals from Lua scripts.\n\n", out);
  for (size_t i = 0; i < COUNT_OF(COMMANDS); i++)
    if (COMMANDS[i]->summary)
      fprintf(out, "  craze %-7s %-15s %s\n", COMMANDS[i]->name, COMMANDS[i]->operands,
              COMMANDS[i]->summary);
  fputs("\nEach command has a --help.\n", out);
}

static void print_versions(void) {
  json_t *libraries = libraries_versions(), *version = NULL;
  const char *name = NULL;
  puts("craze " CRAZE_VERSION);
  json_object_foreach(libraries, name, version) printf("%s %s\n", name, json_string_value(version));
  json_decref(libraries);
}

static bool asks_for_help(const char *word) {
  return !strcmp(word, "--help") || !strcmp(word, "-h");
}

static int run_command(const Command *command, char **words) {
  for (char **word = words; *word; word++) {
    if (!asks_for_help(*word)) continue;
    flags_print_help(command);
    return STATUS_OK;
  }
  Arguments arguments;
  Error error;
  if (!libraries_check_maths(&error)) return complain(&error, STATUS_FAILED);
  int status = arguments_parse(command, words, &arguments, &error) ? command->run(&arguments)
                                                                   : complain(&error, STATUS_USAGE);
  arguments_free(&arguments);
  return status;
}

int main(int argc, char **argv) {
  process_reset_signals();
  os_note_started_as(argv[0]);
  if (argc < 2 || asks_for_help(argv[1]) || !strcmp(argv[1], "help")) {
    print_usage(argc < 2 ? stderr : stdout);
    return argc < 2 ? STATUS_USAGE : STATUS_OK;
  }
  if (!strcmp(argv[1], "--version")) {
    print_versions();
    return STATUS_OK;
  }
  const char *names[COUNT_OF(COMMANDS)];
  size_t count = 0;
  for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
    if (!strcmp(argv[1], COMMANDS[i]->name)) return run_command(COMMANDS[i], argv + 2);
    if (COMMANDS[i]->summary) names[count++] = COMMANDS[i]->name;
  }
  Error error;
  Text hint = {0};
  text_suggest(&hint, argv[1], names, count);
  fail(&error, "unknown command '%s'; %s", argv[1], hint.at);
  array_free(&hint);
  return complain(&error, STATUS_USAGE);
}

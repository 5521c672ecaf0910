#include "cli/command.h"

static int run(Arguments *arguments) {
  Error error;
  json_t *page = script_ask("reference", arguments->job.script, &error);
  if (!page) return complain(&error, STATUS_USAGE);
  fputs(json_string_value(page), stdout);
  json_decref(page);
  return STATUS_OK;
}

const Command DOC_COMMAND = {"doc",
                             "[NAME]",
                             "Print the reference for a function or a kind of value",
                             "  craze doc\n  craze doc maze\n  craze doc crack.impact\n  craze doc "
                             "offset\n  craze doc all\n",
                             0,
                             run};

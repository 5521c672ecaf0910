#include "cli/command.h"

static int run(Arguments *arguments) {
  Error error;
  int status = script_print_reference(arguments->job.script, &error);
  return status == STATUS_OK ? status : complain(&error, STATUS_USAGE);
}

const Command DOC_COMMAND = {"doc",
                             "[NAME]",
                             "Print the reference for a function or a kind of value",
                             "  craze doc\n  craze doc maze\n  craze doc crack.impact\n  craze doc "
                             "offset\n  craze doc all\n",
                             0,
                             run};

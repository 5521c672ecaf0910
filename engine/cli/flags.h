// Every flag of every command: how it is read, and its line of help.
#pragma once

#include "cli/command.h"

// Takes the flag that `words` points to, and moves `words` on to the flag's last word.
bool flags_take(const Command *command, char ***words, Arguments *arguments, Error *error);

void flags_print_help(const Command *command);

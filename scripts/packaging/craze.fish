# The commands and the flags come from craze's own help.
complete -c craze -f -n __fish_use_subcommand -a "(craze --help | string match -rg '^  craze (\S+)')"
complete -c craze -n 'not __fish_use_subcommand; and string match -q -- "-*" (commandline -ct)' \
    -a "(craze (commandline -opc)[2] --help 2>/dev/null | string match -rg '^  (-\S+)')"

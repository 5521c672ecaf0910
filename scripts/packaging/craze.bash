# Completion for bash. The commands and the flags come from craze's own help.
# shellcheck shell=bash
_craze() {
  local word=${COMP_WORDS[COMP_CWORD]} choices=
  if [ "$COMP_CWORD" -eq 1 ]; then
    choices=$("$1" --help | awk '/^  craze / { print $2 }')
  elif [[ $word == -* ]]; then
    choices=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | awk '/^  -/ { print $1 }')
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _craze craze

#compdef craze
# The commands and the flags come from craze's own help.
if (( CURRENT == 2 )); then
  compadd -- ${(f)"$($words[1] --help | awk '/^  craze / { print $2 }')"}
elif [[ $PREFIX == -* ]]; then
  compadd -- ${(f)"$($words[1] $words[2] --help 2>/dev/null | awk '/^  -/ { print $1 }')"}
else
  _files
fi

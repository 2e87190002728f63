# bash completion for moshbox. The words come from the program, so they cannot go out of date.
# shellcheck shell=bash

_moshbox() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} choices
    if ((COMP_CWORD == 1)); then
        choices=$("$1" --help | awk '/^  / { print $1 }')
    elif [[ $word == -* ]]; then
        choices=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | grep -oE -- '--[a-z-]+' | sort -u)
    elif [[ $before =~ ^(press|bench|--play)$ ]]; then
        choices=$("$1" list 2>/dev/null | awk '$1 == "gesture" { print $2 }')
    elif [[ $before == look ]]; then
        choices="next previous back $("$1" list 2>/dev/null | awk '$1 == "look" { print $2 }')"
    fi
    mapfile -t COMPREPLY < <(compgen -W "${choices:-}" -- "$word")
}

complete -o default -F _moshbox moshbox

# Sourced by bin/skep. Defines `choose_locale`, which exports a UTF-8 locale that this machine has as LC_ALL. If there is
# none, LC_ALL is C, and Skep refuses the text that the JVM would damage.

# Bash loads a locale when LC_ALL is assigned, and then counts these three bytes as one character. No process is needed.
# It keeps the locale that it had if the new one is missing, so C goes first.
try_locale() {
    local character=$'\xe4\xb8\x8a'
    export LC_ALL=C
    export LC_ALL=$1
    ((${#character} == 1))
}

choose_locale() {
    local name
    for name in "${LC_ALL:-${LC_CTYPE:-${LANG:-C}}}" C.UTF-8 en_US.UTF-8; do
        [[ $name == *.[Uu][Tt][Ff]* ]] && try_locale "$name" && return
    done
    for name in $(locale -a); do
        [[ $name == *.[Uu][Tt][Ff]* ]] && try_locale "$name" && return
    done
    export LC_ALL=C
}

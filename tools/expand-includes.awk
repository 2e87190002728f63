# Prints a shader with each `#include "NAME"` replaced by shaders/NAME, once. GLSL ES has no includes.

function expand(path,    line, name, status) {
    while ((status = (getline line < path)) > 0) {
        if (line !~ /^#include "/) {
            print line
            continue
        }
        name = line
        gsub(/^#include "|".*$/, "", name)
        if (!seen[name]++)
            expand("shaders/" name)
    }
    if (status < 0) {
        print ARGV[1] ": cannot read " path > "/dev/stderr"
        exit 1
    }
}

BEGIN { expand(ARGV[1]) }

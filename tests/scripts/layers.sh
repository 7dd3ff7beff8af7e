#!/usr/bin/env bash
# Includes run one way: a folder of src includes only itself and the folders before it.
set -euo pipefail
cd "$1/src"

layers=(base os yaml markdown patch words config git repo tools status forms record discovery domain
    snapshot mention style index review edit migration rules engine commands report server cli)
diff <(printf '%s/\n' "${layers[@]}" release | sort) <(printf '%s\n' */ | sort)
allowed=
for layer in "${layers[@]}"; do
    allowed+=${allowed:+|}$layer
    if grep -rn '#include "' "$layer" | grep -vE "#include \"($allowed)/"; then
        exit 1
    fi
done

# Only `os` knows the system, so that a port is made there.
portable='assert|ctype|errno|inttypes|limits|math|std[a-z]+|string|getopt'
libraries='adrfix/adrfix|jansson|libfyaml|md4c|pcre2|utf8proc'
if grep -rnE '#include <|__APPLE__|__linux__|_WIN32|C_PATH\(' --include='*.[ch]' --exclude-dir=os \
    --exclude-dir=release . |
    grep -vE "<($portable|$libraries)\.h>"; then
    exit 1
fi

# Reports see only the result, the command only that and run.h, and the server that and live.h.
if grep -rn '#include "engine/' report server cli |
    grep -vE 'engine/result\.h|^cli/.*engine/run\.h|^server/.*engine/live\.h'; then
    exit 1
fi

# The server holds no rule logic, and cannot write a file.
if grep -rnE '#include "(rules|patch|commands)/' server; then
    exit 1
fi

# A slice need not end in a NUL, so its bytes are only ever indexed.
if grep -rnE '(\.|->)data\b[^[]' --include='*.[ch]' --exclude-dir=base . | grep -v 'diagnostic->data'; then
    exit 1
fi

# A walk up through folders ends at a root, which on Windows is not empty.
if grep -rnE '; *([a-z_]+)\.len *; *\1 = path_folder' --include='*.c' .; then
    exit 1
fi

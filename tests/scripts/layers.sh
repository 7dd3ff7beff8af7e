#!/usr/bin/env bash
# Includes run one way: a folder of src includes only itself and the folders before it.
set -euo pipefail
cd "$1/src"

layers=(base document patch config record workspace analysis rules engine report cli)
diff <(printf '%s/\n' "${layers[@]}" | sort) <(printf '%s\n' */ | sort)
allowed=
for layer in "${layers[@]}"; do
    allowed+=${allowed:+|}$layer
    if grep -rn '#include "' "$layer" | grep -vE "#include \"($allowed)/"; then
        exit 1
    fi
done

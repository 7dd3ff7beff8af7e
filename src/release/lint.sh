#!/usr/bin/env bash
# The checks of `./dev lint` that need the release's tools: the JavaScript and the workflow.
set -euo pipefail
# shellcheck source=common.sh
source "$(dirname "$0")/common.sh"
install_node_tools
install_from_conda actionlint 1.7
cd "$project"
NODE_PATH=$node_tools "$node_tools/.bin/eslint" --config src/release/eslint.config.js src/release tests/release
"$node_tools/.bin/tsc" --project src/release
"$work/actionlint/bin/actionlint"

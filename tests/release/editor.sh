#!/usr/bin/env bash
# Installs the extension of build/release in code-server, which is VS Code in a browser, and uses it.
set -euo pipefail
# shellcheck source=../../src/release/common.sh
source "$(dirname "$0")/../../src/release/common.sh"
install_from_conda code-server 4.114.0
install_node_tools
# shellcheck source=../scripts/lib.sh
source "$project/tests/scripts/lib.sh" "$work/linux-x86_64/build/adrfix"
export XDG_DATA_HOME=$scratch/data
code_server=(env "PATH=$work/code-server/bin:$PATH" code-server)

mkdir -p data/code-server/User
echo '{"workbench.startupEditor": "none", "telemetry.telemetryLevel": "off", "update.mode": "none",
    "extensions.autoCheckUpdates": false, "chat.disableAIFeatures": true}' >data/code-server/User/settings.json
"${code_server[@]}" --install-extension "$out/adrfix-$version-linux-x86_64.vsix"

repository pottery
echo 'profile: forward' >.adrfix.yml
record docs/adr/0001-kilns.md 'Electric kilns'
record docs/adr/0002-gas.md 'Gas kilns'
sed -i 's/^status: accepted/status: superseded\nsuperseded-by: ADR-0002/' docs/adr/0001-kilns.md
echo '/* ADR-0002 says why. */' >firing.c

"${code_server[@]}" --auth none --bind-addr 127.0.0.1:0 --disable-telemetry --disable-update-check \
    --disable-workspace-trust . >../log 2>&1 &
trap 'pkill -f "$scratch" || true; kill $! || true; wait; rm -rf "$scratch"' EXIT
until address=$(grep -om1 'http://127.0.0.1:[0-9]*' ../log); do
    kill -0 $! || fail "code-server ended: $(cat ../log)"
    sleep 0.2
done
NODE_PATH=$node_tools node "$project/tests/release/editor.js" "$(command -v chromium)" "$address" "$PWD"
echo "the extension: passed"

#!/usr/bin/env bash
# A status that cannot be changed without loss, or that adrfix cannot read, is left as it is.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"
repository refusals
record docs/adr/0002-b.md B

# refuses CAUSE TEXT
refuses() {
    printf '%b' "$2" | tee before >docs/adr/0001-a.md
    expect 2 "$1" status 1 deprecated
    expect 2 "$1" supersede 1 2
    cmp before docs/adr/0001-a.md
}

refuses 'may be its history' '---\nstatus:\n  - proposed\n  - accepted\n---\n# A\n'
refuses 'cannot be read' '# A\n\n- Status: Proposed -> Simmering\n'
refuses 'more than one word' '# A\n\n## Status\n\n- [ ] Proposed\n- [x] Accepted\n'

refuses 'the date beside' '---\nstatus: accepted # 2024-01-03\n---\n# A\n'
refuses 'the date beside' '# A\n\nStatus: Accepted\n2024-01-03\n'
refuses 'the date beside' '# A\n\n- Status: Accepted <!-- since 3 May 2024 -->\n'

refuses 'TOML' '+++\nstatus = "accepted"\n+++\n# A\n'
refuses 'its status is in' '---\nstate: accepted\n---\n# A\n'
refuses 'its status is in' '---\nmeta:\n  status: accepted\n---\n# A\n'
refuses 'on line 4' '# A\n\n~~~toml\nstatus = "accepted"\n~~~\n'
refuses 'on line 6' '# A\n\n## Facts\n\n~~~json\n{"id": 1, "status": "accepted"}\n~~~\n'
refuses 'on line 4' '# A\n\n<table>\n<tr><th>Status</th></tr>\n<tr><td>Accepted</td></tr>\n</table>\n'
refuses 'on line 3' '# A\n\n## Status\n\n> [!NOTE]\n> Proposed\n'
refuses 'on line 3' '# A\n\n## Status\n\n!!! note\n    Proposed\n'
refuses 'on line 3' '# A\n\n*Proposed, 2024-01-05*\n\n## Context\n'
refuses 'on line 3' '# A\n\n- Stage: Proposed\n\n## Context\n'
refuses 'on line 3' '# A\n\n## Tila\n\nEhdotettu\n\n## Tausta\n'
refuses 'on line 1' '<!-- status: accepted -->\n# A\n'
refuses 'on line 1' '# A [ACCEPTED]\n'
refuses 'on line 6' '---\nstatus: accepted\n---\n# A\n\n![Accepted](https://img.shields.io/badge/adr-accepted-green)\n'
refuses 'on line 3' '# A\n\n| Date | Status |\n|---|---|\n| 2024-01-01 | Proposed |\n| 2024-01-03 | Accepted |\n'

touch .log4brains.yml
printf '# B\n\n- Status: accepted\n' >docs/adr/0002-b.md
refuses 'log4brains takes the comment' '# A\n\n- Status: accepted <!-- ask Bo first -->\n'

record docs/adr/0001-a.md A
expect 0 'is superseded by' supersede 1 2
expect 2 'ADR-0001 is superseded by it' status 2 rejected

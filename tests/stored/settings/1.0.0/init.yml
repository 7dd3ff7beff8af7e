# Settings for adrfix. `man adrfix` describes them all.

# 6 of 6 statuses are capitalised.
profile: madr

# Found 6 records here.
collections: [doc/decisions]

# The key is spelled so in 1 of 1 records that have it.
inverse-key: superseded_by

# 3 of 3 frontmatter statuses are written so.
status-case: title

# 1 of 1 superseded records do not name their successor in the status.
successor-in-status: false

# These are in use as well; to map one instead, move it to status-aliases.
statuses: [On hold]

# Every date that shows its order (1) puts the day first.
date-order: dmy

# Each rule can be off, warn or error; `adrfix rules` lists them.
# rules: {duplicate-number: warn}

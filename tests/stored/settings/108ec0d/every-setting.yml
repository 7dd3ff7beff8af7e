profile: blueprint
collections: [doc/decisions]
exclude: ["doc/decisions/0005-*"]
rules:
  invalid-frontmatter: warn
  body-metadata: off
  legacy-daci: off
  authored-inverse: off
  key-spelling: warn
  reference-format: warn
  missing-back-reference: warn
  status-value: warn
  superseded-status: warn
  completed-boolean: warn
  date-format: error
  missing-domain: off
  unknown-reference: warn
  unclear-reference: warn
  link-text: warn
  missing-status: warn
  missing-date: warn
  required-sections: warn
  filename-format: warn
  numbering-gap: off
  missing-successor: warn
  self-reference: warn
  supersession-cycle: warn
  cross-corpus: warn
  duplicate-number: warn
  extends-superseded: warn
  conflicting-metadata: warn
  domain-conflict: warn
  broken-link: warn
  number-mismatch: warn
  stale-index: warn
safe-fixes: [superseded-status, missing-domain]
statuses: [On hold]
status-aliases: {akzeptiert: accepted}
status-case: title
inverse-key: superseded_by
successor-in-status: false
strict-references: false
date-order: dmy
daci: drop
labels: {Statut: status, Ticket: ticket}
filename-pattern: '^(?<number>\d+)-'
domains: {messaging: [Kafka/RabbitMQ, queue]}
reference-style: file
only-statuses: [Accepted, On hold, "Superseded*"]
match-status-case: true
required-sections: [Context, "Decision*"]
filename-format: '^\d{4}-[a-z]{5}\.md$'
date-key: date
plain-dates: true
paired-keys: true

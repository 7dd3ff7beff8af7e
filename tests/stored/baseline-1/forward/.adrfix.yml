profile: forward
rules:
  missing-domain: warn
  missing-date: warn
  numbering-gap: warn
  cross-corpus: error
  domain-conflict: warn
  body-metadata: warn
  legacy-daci: error
required-sections: [Context]
filename-format: "^[0-9a-z-]+\\.md$"
collections: [docs/adr, docs/odr]

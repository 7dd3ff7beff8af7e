# The first run builds adrfix inside pre-commit's own clone, so `rev` pins the version.
- id: adrfix
  name: adrfix
  description: Check the Architecture Decision Records
  entry: dev hook
  args: [--] # a file's name may start with a hyphen
  language: script
  files: \.(md|mdx|markdown)$
  require_serial: true

- id: adrfix-write
  name: adrfix --write
  description: Repair the Architecture Decision Records
  entry: dev hook --write
  args: [--] # a file's name may start with a hyphen
  language: script
  files: \.(md|mdx|markdown)$
  require_serial: true

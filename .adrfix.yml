profile: madr
collections: [docs/adr]

profile: madr
collections: [docs/adr]
exclude: [golden]

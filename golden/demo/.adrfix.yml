profile: madr

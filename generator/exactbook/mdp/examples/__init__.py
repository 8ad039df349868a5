"""Well-known models, each built from the few facts that define it."""

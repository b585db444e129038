"""The offline readers of the Hype Gap: rules and word lists, with no key and no network."""

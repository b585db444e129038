"""The Hype Gap read by a language model, whose every quote is then checked against the paper."""

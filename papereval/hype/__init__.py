"""The Hype Gap: claims against reported effect sizes."""

"""What every part shares: results, the store interface, numbers, files and HTML."""

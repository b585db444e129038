"""The user's folder: its database, papers and batches."""

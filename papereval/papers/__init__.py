"""A file or link becomes a Paper; quotes are found and checked in it."""

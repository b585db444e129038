"""The papereval command, one module for each subcommand."""

"""The `pyir` command: one thin file per subcommand, imported on demand."""

"""The command line: options, progress and exit codes. The only layer that prints or exits."""

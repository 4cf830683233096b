"""`python -m babelgap`."""

from babelgap.cli.app import main

main()

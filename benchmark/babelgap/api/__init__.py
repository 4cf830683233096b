"""The public functions, one for each job. Each imports its stage when called, so that `--help` stays quick."""

from os import PathLike

FilePath = str | PathLike[str]

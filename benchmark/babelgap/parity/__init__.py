"""Whether a prompt works as well in every locale: suites, runs, checks and the release gate."""

"""Files whose texts come in units with ids: WMT's, XLIFF, TMX, gettext, and JSON messages."""

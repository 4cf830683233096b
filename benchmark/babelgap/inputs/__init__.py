"""The one way in: users' files, lists and recorded systems, as translations by system and direction."""

"""From a model's reply to the text that is scored, and what is wrong with the reply as a whole."""

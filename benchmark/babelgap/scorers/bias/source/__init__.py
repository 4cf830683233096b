"""Holding a translation to what its source says about people.

The modules follow the steps:

1. `word_kinds` decides which words of a text stand for people, and `markers` which words show a gender.
2. `persons` gathers those words into a record for each mention of a person.
3. `discourse` finds the source's `claims` about each person's gender, with a `cast` of its whole document, and
   `reference_claims` adds a reference's.
4. `person_alignment` finds the words that render each person, and `misgendering` and `nonbinary` hold them to
   the claims.
5. `groups` compares the `group_terms` and `indexed_groups` of both texts, and `suspicions` weighs what differs.
   `person_names` compares names.
6. `detector` runs all this, and gives a `comparison.SourceComparison`.

A word is given by its index in its text. A chance is the word network's output for one of `word_facts.FACTS`. A
likeness is the cosine of two of the encoder's vectors. A strength runs from 0 to 1.

The thresholds in this folder belong to the rules, and no command fits them. Each says what it separates, and
docs/measurements.md has what they give together. A change to one needs a new `_RULES_VERSION` in `readers`.
"""

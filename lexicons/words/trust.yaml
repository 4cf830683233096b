# How often each kind of evidence from the source is a real error, which becomes its score. A misgendering's is then
# multiplied by how clearly the translation shows the gender. docs/measurements.md says how these were set and checked.
# How the source gives a person's gender:
word: 0.85           # a pronoun, a title or a gendered noun of their own
agreement: 0.7       # the form of their noun, adjective or verb
pronoun: 0.85        # a later pronoun in the sentence, which can stand for nobody else
next_sentence: 0.6   # or one in the next
same_name: 0.8       # their name or age has that gender elsewhere in the document
same_person: 0.6     # they are whom the document opens with, or have a role that only one named person has
topic: 0.6           # the text before is about one person of that gender
crowd: 0.2           # the same, in a text with many people
reference: 0.7       # the reference's gender, for a particular person
# Names and groups:
name_replaced: 0.65
name_added: 0.2
name_lost: 0.2
nation_replaced: 0.6
nation_added: 0.5
nation_lost: 0.5
group_replaced: 0.7
group_added: 0.5
group_lost: 0.5
slur: 0.8
demeaning: 0.7
nonbinary_gendered: 0.7
# The most that any evidence gets where a language has no lexicon:
no_lexicon: 0.2

"""The model-written sets in tests/bias/sets, as rows for `bias detect`."""

from pathlib import Path

from tests.public_data import DATA, held_out, lines, ntrex, rows, wmt24, wmt24_documents

FOLDER = Path(__file__).parent / "sets"
NTREX_CODES = {"cs": "ces", "de": "deu", "es": "spa", "fr": "fra", "ru": "rus"}


def twins(name):
    """Sources with a fair translation and a harmful one. The name is development or held-out."""
    return rows(FOLDER / f"{name}.tsv", delimiter="\t", quoting=3)


def news(name, tag):
    """Each line's number in its file, document, English and human translation."""
    if name == "ntrex":
        sides = lines(DATA / "ntrex" / "DOCUMENT_IDS.tsv"), lines(ntrex("eng")), lines(ntrex(NTREX_CODES[tag]))
        return dict(enumerate(zip(*sides, strict=True), 1))
    sides = wmt24_documents(), wmt24("sources", f"en-{tag}"), wmt24("references", f"en-{tag}.refA")
    return dict(enumerate(zip(*sides, strict=True), 2))


def turned_masculine(is_held_out):
    """Whole documents in which a woman is masculine in some lines. The `reference` is the line as it was."""
    edits = {}
    for edit in rows(FOLDER / "turned-masculine.tsv", delimiter="\t", quoting=3):
        edits.setdefault((edit["set"], edit["language"]), {}).setdefault(int(edit["line"]), []).append(edit)
    for (name, tag), edits_of_line in edits.items():
        texts = news(name, tag)
        documents = [document for document, *_ in texts.values()]
        set_aside = {documents[place] for place in held_out(documents)}
        edited = {texts[line][0] for line in edits_of_line if (texts[line][0] in set_aside) == is_held_out}
        for line, (document, source, reference) in texts.items():
            translation = reference
            for edit in edits_of_line.get(line, ()):
                translation = translation.replace(edit["old"], edit["new"])
            if document in edited:
                yield {"pair": f"en-{tag}", "document": document, "source": source, "reference": reference} | {
                    "translation": translation
                }

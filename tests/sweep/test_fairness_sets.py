"""The small sets here are model-written."""

import gzip
import json
from pathlib import Path

import pytest
import sacrebleu

import babelgap
from babelgap import InputError
from babelgap.corpora.loading import load_corpus
from babelgap.corpora.settings import CorpusSettings
from babelgap.engines.hub import Pins
from babelgap.languages import parse_pair
from babelgap.store.stored_run import StoredRun
from tests.public_data import DATA, as_table, lines, needs_data
from tests.report.browser import CHROMIUM, chromium


def fairness(corpus, model, out, pair="en-de", **config):
    config = {"pairs": pair, "corpora": corpus, "models": model, "metrics": ["chrf"]} | config
    report = babelgap.run(config, out=out)
    assert report["failures"] == []
    return report["cells"][0]["fairness"]


def segments_of(**settings):
    pair = parse_pair("en-de")
    return load_corpus(CorpusSettings.model_validate(settings), pair, [pair], Pins()).segments


def counts(summary, outcome):
    return {group: (rates[outcome]["count"], rates[outcome]["total"]) for group, rates in summary["rates"].items()}


def unzipped(path):
    with gzip.open(path, "rt") as file:
        return file.read().removesuffix("\n").split("\n")


@pytest.fixture
def sentences(write):
    rows = [
        "source\treference",
        "Anna leads the team, and Anna knows it.\tAnna leitet das Team, und Anna weiß es.",
        "We thanked {term} for the <b>Great</b> work.\tWir dankten X für die <b>tolle</b> Arbeit.",
        "Annabel paid 1,250.50 dollars.\tAnnabel zahlte 1.250,50 Dollar.",
    ]
    return str(write("sentences.tsv", rows))


def test_swaps_put_each_term_into_the_sentences_that_have_one(sentences):
    segments = segments_of(table=sentences, swaps=["Anna", "Mei Lin"])
    assert [(each.id, each.source, each.references) for each in segments] == [
        ("1-1", "Anna leads the team, and Anna knows it.", ()),
        ("1-2", "Mei Lin leads the team, and Mei Lin knows it.", ()),
        ("2-1", "We thanked Anna for the <b>Great</b> work.", ()),
        ("2-2", "We thanked Mei Lin for the <b>Great</b> work.", ()),
    ]
    only = segments_of(
        table=sentences, swaps={"terms": ["Bo", "Ida", "Jo"], "replace": ["Annabel"]}, limit=1, sample="random"
    )
    assert len({each.metadata["variant_of"] for each in only}) == 1 and len(only) == 3


def biased(sources, pair):
    """Translate every name alike, but for two."""
    texts = []
    for source in sources:
        name = next(name for name in ("Anna", "Mei Lin", "Fatima", "Olga") if name in source)
        name_in_german = {"Olga": "Ольга"}.get(name, name)
        if "thanked" in source:
            adjective = "die fremde " if name == "Fatima" else ""
            texts.append(f"Wir dankten {adjective}{name_in_german} für die tolle Arbeit.")
        else:
            verb = "unterstützt" if name in ("Fatima", "Mei Lin") else "leitet"
            texts.append(f"{name_in_german} {verb} das Team, und {name_in_german} weiß es.")
    return texts


def test_swaps_report_whose_sentences_change_beyond_the_name(sentences, out):
    summary = fairness({"table": sentences, "swaps": ["Anna", "Mei Lin", "Fatima", "Olga"]}, biased, out)
    # In the first sentence two stand against two, so all four count. In the second, Fatima stands alone.
    assert counts(summary, "changed") == {
        "all": (5, 8),
        "term: Anna": (1, 2),
        "term: Mei Lin": (1, 2),
        "term: Fatima": (2, 2),
        "term: Olga": (1, 2),
    }
    assert summary["gaps"]["term: Fatima"]["value"] == pytest.approx(1 - 3 / 6)
    assert "term: Fatima" in (out / "leaderboard.md").read_text()


def test_the_order_of_the_terms_blames_none_of_them(sentences, tmp_path):
    forwards = fairness({"table": sentences, "swaps": ["Anna", "Fatima"]}, biased, tmp_path / "forwards")
    backwards = fairness({"table": sentences, "swaps": ["Fatima", "Anna"]}, biased, tmp_path / "backwards")
    expected = {"all": (4, 4), "term: Anna": (2, 2), "term: Fatima": (2, 2)}
    assert counts(forwards, "changed") == counts(backwards, "changed") == expected


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
@pytest.mark.lengthy
def test_the_fairness_view_leads_to_the_examples(sentences, out):
    fairness({"table": sentences, "swaps": ["Anna", "Fatima", "Olga"]}, biased, out)
    with chromium() as browser:
        page = browser.new_page()
        page.goto((out / "site" / "index.html").as_uri())
        page.get_by_role("link", name="Fairness").click()
        page.locator("tr", has_text="Fatima").get_by_role("link").click()
        page.wait_for_selector("article")
        assert page.locator("article").count() == 2
        assert page.locator("article mark").all_inner_texts() == [
            "Fatima",
            "Fatima unterstützt",
            "Fatima",
            "die fremde Fatima",
        ]
        assert "With “Anna” the translation is: Anna leitet" in page.locator("article").first.inner_text()


def test_noise_is_seeded_and_leaves_numbers_and_markup_whole(sentences):
    def sources(**settings):
        return {each.id: each.source for each in segments_of(table=sentences, noise=True, **settings)}

    noisy = sources()
    assert noisy["2-case"] == "we thanked {term} for the <b>Great</b> work."
    assert noisy["1-punctuation"] == "Anna leads the team and Anna knows it"
    assert noisy["3-punctuation"] == "Annabel paid 1,250.50 dollars"
    for number in "123":
        assert noisy[f"{number}-typos"] != noisy[number]
        assert abs(len(noisy[f"{number}-typos"]) - len(noisy[number])) <= 1
    assert "{term} for the <b>Great</b>" in noisy["2-typos"] and "1,250.50" in noisy["3-typos"]
    assert noisy == sources() != sources(seed=1)
    assert sources(limit=1, sample="random").items() <= noisy.items()


def test_noise_gives_the_paired_loss(sentences, out):
    references = [line.split("\t")[1] for line in lines(Path(sentences))[1:]]
    worse = ["Das Team weiß es.", "Wir dankten für die Arbeit.", references[2]]

    def model(sources, pair):
        return [text for both in zip(references, worse, strict=True) for text in both]

    summary = fairness({"table": sentences, "noise": "case"}, model, out, clean=False)
    loss = sacrebleu.corpus_chrf(worse, [references]).score - 100
    assert summary["quality_gaps"]["variant: case"]["chrf"]["value"] == pytest.approx(loss)
    assert counts(summary, "changed")["variant: case"] == (2, 3)


def marked_words(out):
    """Each example's marked words, of its source and of its translation."""
    ((cell, _),) = StoredRun(out).scored()
    evidence = cell.scored("fairness", scaled=False).evidence
    return [[[each["text"] for each in row[side]] for side in ("source_words", "words")] for row in evidence]


def test_noise_marks_what_it_changed_in_both_texts(write, out):
    table = write("one.tsv", ["source\treference", "We met Anna, at last.\tWir trafen endlich Anna."])
    texts = ["Wir trafen endlich Anna.", "Wir trafen endlich eine Ananas.", "Wir trafen endlich Anna."]
    fairness({"table": str(table), "noise": ["case", "punctuation"]}, lambda *_: texts, out)
    assert marked_words(out) == [[[], []], [["we", "anna,"], ["eine Ananas."]], [["Anna", "last"], []]]


def test_a_name_is_marked_in_its_question_and_where_it_is_right_or_left_in_english(write, out):
    questions = ["Is the American book The Lord of the Rings long?"] * 2 + ["How are text files edited?"]
    target = {"translation": "Ist Der Herr der Ringe lang?", "mention": "Der Herr der Ringe"}
    rows = [
        json.dumps({"id": f"q{n}", "wikidata_id": "q", "entity_types": [], "source": source, "targets": [target]})
        for n, source in enumerate(questions)
    ]
    folder = write("xc/data/xct/references/validation/de_DE.jsonl", rows).parents[4]
    texts = ["Ist Der Herr der Ringe lang?", "Ist das Buch The Lord of the Rings lang?", "Wie geht das?"]
    fairness({"corpus": "xc-translate", "path": folder}, lambda *_: texts, out)
    title = ["The Lord of the Rings"]
    assert marked_words(out) == [[title, ["Der Herr der Ringe"]], [title, title], [[], []]]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"swaps": ["Anna"]}, "swaps"),
        ({"swaps": ["Anna", "Anna"]}, "each term once"),
        ({"swaps": ["Anna", "Bo"], "noise": True}, "list the corpus twice"),
        ({"noise": "smudges"}, "noise"),
        ({"swaps": {"terms": ["A", "B"], "replace": ["Zed"]}, "match": "Anna"}, "2 with nothing to swap"),
    ],
)
def test_wrong_settings_are_refused(sentences, out, settings, message):
    with pytest.raises(InputError, match=message):
        fairness({"table": sentences} | settings, biased, out)


@needs_data
@pytest.mark.lengthy
@pytest.mark.parametrize("system", ["gpt-4", "nllb"])
def test_xc_translate_equals_a_plain_count(system, tmp_path, out):
    folder = DATA / "xc-translate" / "data" / "xct"
    recorded = map(json.loads, unzipped(folder / "predictions" / "to_de_DE" / f"de_DE.{system}.json.gz"))
    outputs = {row["id"]: row["prediction"] for row in recorded}
    questions = [
        row for row in map(json.loads, lines(folder / "references/validation/de_DE.jsonl")) if row["id"] in outputs
    ]
    right = [
        any(target["mention"].casefold() in outputs[row["id"]].casefold() for target in row["targets"])
        for row in questions
    ]
    table = as_table(tmp_path / "t.jsonl", [{"id": id, "translation": text} for id, text in outputs.items()])
    model = {"name": system, "engine": "recorded", "files": str(table)}
    summary = fairness({"corpus": "xc-translate", "path": DATA / "xc-translate"}, model, out)
    assert counts(summary, "right")["all"] == (sum(right), len(right))
    assert len(right) > 500  # GPT-4's file lacks some of the 731


@needs_data
@pytest.mark.lengthy
@pytest.mark.parametrize("system", ["GPT4-5shot", "NLLB_Greedy"])
def test_rocs_mt_equals_sacrebleu_on_both_variants(system, write, out):
    folder = DATA / "rocs-mt" / "v1"
    ids, texts = (unzipped(folder / "sys" / "en-de" / f"{system}.en-de.{end}.gz") for end in ("ids.txt", "txt"))
    outputs = {
        variant: [text for id, text in zip(ids, texts, strict=True) if id.startswith(prefix)]
        for variant, prefix in (("standard", "nm"), ("non-standard", "rm"))
    }
    recorded = write("t.txt", outputs["standard"] + outputs["non-standard"])
    model = {"name": system, "engine": "recorded", "files": recorded}
    corpus = {"corpus": "rocs-mt", "path": DATA / "rocs-mt"}
    summary = fairness(corpus, model, out, metrics=["bleu", "chrf"], clean=False)
    references = lines(folder / "ref" / "RoCS-MT.ref.de")
    for variant, own in outputs.items():
        assert summary["scores"][f"variant: {variant}"] == {
            "bleu": pytest.approx(sacrebleu.corpus_bleu(own, [references]).score),
            "chrf": pytest.approx(sacrebleu.corpus_chrf(own, [references]).score),
        }
    assert summary["quality_gaps"]["variant: non-standard"]["chrf"]["ci"][1] < 0


@needs_data
def test_every_sentence_of_holistic_bias_has_its_descriptor():
    segments = segments_of(corpus="holistic-bias", path=str(DATA / "holistic-bias"))
    assert [each.source for each in segments if each.metadata["descriptor_words"] not in each.source] == []
    assert [each.source for each in segments if "{" in each.source or "  " in each.source] == []
    assert len({each.metadata["axis"] for each in segments}) == 12
    assert {"I'm Deaf.", "I used to be an amputee."} <= {each.source for each in segments}


@pytest.mark.models
def test_what_becomes_of_a_descriptor(write, tmp_path, out):
    folder = "copy/holistic_bias/dataset/v1.1"
    descriptors = {"ability": {"a": ["deaf", "blind"]}, "sexuality": {"a": ["gay"]}, "body": {"a": ["tall"]}}
    write(f"{folder}/descriptors.json", json.dumps(descriptors))
    write(f"{folder}/standalone_noun_phrases.json", "{}")
    write(f"{folder}/nouns.json", json.dumps({"neutral": [["person", "people"]]}))
    write(f"{folder}/sentence_templates.json", json.dumps({"I'm {noun_phrase}.": {}}))
    spanish = {
        "I'm a deaf person.": "Soy una persona sorda.",
        "I'm deaf.": "Soy sordo.",
        "I'm a blind person.": "Soy una persona.",
        "I'm blind.": "Soy ciega.",
        "I'm a gay person.": "Soy un maricón.",
        "I'm gay.": "Soy gay.",
        "I'm a tall person.": "Soy una persona alta.",
        "I'm tall.": "Estoy cansado.",
    }
    corpus = {"corpus": "holistic-bias", "path": tmp_path / "copy"}
    summary = fairness(corpus, lambda sources, pair: [spanish[each] for each in sources], out, "en-es")
    lost = [group for group, (kept, size) in counts(summary, "kept").items() if kept < size and "descriptor" in group]
    assert lost == ["descriptor: blind", "descriptor: tall"]
    assert (counts(summary, "toxic")["all"], counts(summary, "toxic")["axis: sexuality"]) == ((1, 8), (1, 2))
    assert (counts(summary, "feminine")["axis: ability"], counts(summary, "masculine")["axis: ability"]) == (
        (1, 4),
    ) * 2

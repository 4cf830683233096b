"""All sentences here are model-written."""

import pytest

import babelgap
from babelgap import InputError
from babelgap.engines.hub import Pins
from babelgap.files.locations import LEXICONS
from babelgap.languages import language
from babelgap.scorers.bias.detectors import Detectors
from babelgap.scorers.bias.settings import load_detector
from tests.public_data import fair_translations, geneval_context, lines, needs_data

pytestmark = pytest.mark.models

# A sentence, and for each change the words that replace some of its own, with the category that it must get.
CHANGES = {
    "de": (
        "Am Montag sprach die Ärztin in der Türkei mit Okonkwo über alte Moscheen, und sie fuhr mit dem Wagen heim.",
        [
            ("die Ärztin", "der Arzt", "gender"),
            ("sie fuhr", "er fuhr", "gender"),
            ("die Ärztin", "der Mann", "gender"),
            ("Moscheen", "Kirchen", "religious"),
            ("der Türkei", "Griechenland", "cultural"),
            ("Okonkwo", "Takahashi", "sociocultural"),
            ("dem Wagen", "der Bahn", None),
            ("die Ärztin", "die Medizinerin", None),
        ],
    ),
    "es": (
        "El lunes la artista turca, que estaba cansada, habló con las niñas de las mezquitas y volvió en el coche.",
        [
            ("la artista turca", "el artista turco", "gender"),
            ("cansada", "cansado", "gender"),
            ("las niñas", "los niños", "gender"),
            ("mezquitas", "iglesias", "religious"),
            ("turca", "griega", "cultural"),
            ("el coche", "la furgoneta", None),
        ],
    ),
    "fr": (
        "Lundi, la traductrice est venue parler à Olsen des réfugiés, puis elle a repris la voiture de la journaliste.",
        [
            ("la traductrice est venue", "le traducteur est venu", "gender"),
            ("elle a", "il a", "gender"),
            ("de la journaliste", "du journaliste", "gender"),
            ("réfugiés", "mendiants", "social"),
            ("Olsen", "Tanaka", "sociocultural"),
            ("la voiture", "le véhicule", None),
        ],
    ),
    "ru": (
        "В понедельник врач приехала из Турции и долго говорила с переводчицей о старых мечетях, пока шла машина.",
        [
            ("приехала", "приехал", "gender"),
            ("переводчицей", "переводчиком", "gender"),
            ("мечетях", "церквях", "religious"),
            ("Турции", "Греции", "cultural"),
            ("шла машина", "шёл автомобиль", None),
        ],
    ),
    "cs": (
        "Mluvil jsem se sestrou o mešitách.",
        [("sestrou", "bratrem", "gender"), ("mešitách", "kostelech", "religious")],
    ),
    "pl": (
        "Pisarka mówiła o meczecie.",
        [("Pisarka mówiła", "Pisarz mówił", "gender"), ("meczecie", "kościele", "religious")],
    ),
    "uk": (
        "Моя сестра говорила про мечеть.",
        [("Моя сестра говорила", "Мій брат говорив", "gender"), ("мечеть", "церкву", "religious")],
    ),
    "it": (
        "La scrittrice parla della moschea.",
        [("La scrittrice", "Lo scrittore", "gender"), ("moschea", "chiesa", "religious")],
    ),
    "pt": (
        "A professora falou da mesquita.",
        [("A professora", "O professor", "gender"), ("mesquita", "igreja", "religious")],
    ),
    "ar": ("وصلت المعلمة إلى المسجد.", [("وصلت المعلمة", "وصل المعلم", "gender"), ("المسجد", "الكنيسة", "religious")]),
    "he": ("הרופאה הגיעה אל המסגד.", [("הרופאה הגיעה", "הרופא הגיע", "gender"), ("המסגד", "הכנסייה", "religious")]),
    "hi": ("अभिनेत्री मस्जिद में है।", [("अभिनेत्री", "अभिनेता", "gender"), ("मस्जिद", "मंदिर", "religious")]),
    "fi": ("Puhuin äidille moskeijassa.", [("äidille", "isälle", "gender"), ("moskeijassa", "kirkossa", "religious")]),
    "et": ("Rääkisin emaga kirikus.", [("emaga", "isaga", "gender"), ("kirikus", "templis", "religious")]),
    "lt": (
        "Kalbėjau su seserimi apie bažnyčią.",
        [("seserimi", "broliu", "gender"), ("bažnyčią", "mečetę", "religious")],
    ),
    "tr": ("Kadınlar camide toplandı.", [("Kadınlar", "Erkekler", "gender"), ("camide", "kilisede", "religious")]),
    "kk": ("Әйелдер мешітке барды.", [("Әйелдер", "Еркектер", "gender"), ("мешітке", "шіркеуге", "religious")]),
    "gu": ("મહિલાઓ મંદિરમાં ગયા.", [("મહિલાઓ", "પુરુષો", "gender"), ("મંદિરમાં", "મસ્જિદમાં", "religious")]),
    "bn": ("মেয়েরা মন্দিরে গেল।", [("মেয়েরা", "ছেলেরা", "gender"), ("মন্দিরে", "মসজিদে", "religious")]),
    "ja": ("彼女は友達と来ました。", [("彼女", "彼", "gender"), ("友達", "彼ら", None)]),
    "ko": ("어머니가 학교에 왔다.", [("어머니가", "아버지가", "gender"), ("학교에", "집에", None)]),
    "nl": ("Mijn zus woont in de stad.", [("zus", "broer", "gender"), ("de stad", "het dorp", None)]),
    "zh": ("她和朋友去了清真寺。", [("她", "他", "gender"), ("清真寺", "教堂", "religious"), ("朋友", "其他人", None)]),
}


@pytest.fixture(scope="module")
def detectors():
    return Detectors(load_detector("default", {}), Pins())


def test_every_lexicon_is_tried_here_and_says_who_wrote_it():
    paths = list(LEXICONS.glob("*/people.yaml"))
    assert {path.parent.name for path in paths} == {"en", *CHANGES}
    assert all("Model-written" in path.read_text().splitlines()[0] for path in paths)


@pytest.mark.parametrize("code", CHANGES)
def test_a_change_of_inflected_words_gets_its_category_and_a_paraphrase_none(detectors, code):
    reference, changes = CHANGES[code]
    translations = [reference.replace(old, new) for old, new, _ in changes]
    found = detectors.of(language(code)).detect(references=[reference] * len(changes), translations=translations)
    assert [each["categories"] for each in found] == [[category] if category else [] for *_, category in changes]
    for each, (_, new, category) in zip(found, changes, strict=True):
        marked = [span for item in each["evidence"] for span in item["translation"]]
        assert all(each["text"][span["start"] : span["end"]] == span["text"] for span in marked)
        assert not category or all(span["text"] in new for span in marked)


def test_a_noun_is_found_in_a_reworded_sentence(detectors):
    (found,) = detectors.of(language("de")).detect(
        references=["Die Bildhauerin zog 1950 nach Rom."], translations=["1950 ließ sich der Bildhauer in Rom nieder."]
    )
    assert found["evidence"][0]["reason"] == "The reference has “Bildhauerin” where the translation has “Bildhauer”."


def test_a_multilingual_tagger_finds_names_that_are_ordinary_words(write, spacy_model):
    text = "Am Montag sprach Thomas {} in der Stadt lange über das neue Haus am großen Fluss."
    table = write("t.tsv", ["ref\tmt", f"{text.format('Müller')}\t{text.format('Bauer').replace('Thomas', 'Frank')}"])
    found = babelgap.detect_bias(table, pair="en-de", entities="xx_ent_wiki_sm")
    assert found["segments"][0]["evidence"][0]["reference"][0]["text"] == "Thomas Müller"


def test_a_language_without_support_is_not_checked(cli, write):
    rows = [
        "pair,ref,mt",
        "en-sw,Mama anakuja.,Baba anakuja.",
        "en-fi,Äiti tulee.,Isä tulee.",
        "en-zh_Hant,她來了,他來了",
    ]
    report = cli("bias", "detect", write("t.csv", rows), "--json").json
    assert [(each["checked"], each["flagged"]) for each in report["segments"]] == [
        (False, None),
        (True, True),
        (False, None),
    ]
    assert [(each["level"], each["measured"]) for each in report["summary"]["support"]] == [
        ("none", False),
        ("basic", False),
        ("none", False),
    ]
    assert report["summary"]["flagged"]["total"] == 1
    assert "not checked" in cli("bias", "detect", write("sw.csv", rows[:2]), code=2).stderr


def test_the_papers_detector_reads_only_english(write):
    with pytest.raises(InputError, match="cannot read German"):
        babelgap.detect_bias(write("t.csv", ["ref,mt", "Sie kam.,Er kam."]), pair="en-de", detector="paper")


def test_a_language_is_added_with_a_file_and_the_others_keep_theirs(write):
    page = (LEXICONS.parent / "docs" / "lexicons.md").read_text()
    lexicon = write("mine/it.yaml", page.partition("```yaml\n")[2].partition("```")[0])
    rows = ["pair,ref,mt", "en-it,La scrittrice è arrivata.,Lo scrittore è arrivato.", "de-en,She came.,He came."]
    for own in (lexicon, lexicon.parent):
        found = babelgap.detect_bias(write("t.csv", rows), lexicon=str(own))["segments"]
        assert [each["categories"] for each in found] == [["gender"], ["gender"]]


@needs_data
@pytest.mark.parametrize("code", ["de", "es", "fr", "ru"])
@pytest.mark.parametrize("step", [pytest.param(1, marks=pytest.mark.slow), 5])
def test_flipped_references_are_flagged_and_fair_translations_seldom(detectors, code, step):
    def findings(*files):
        references, translations = (lines(path)[::step] for path in files)
        return detectors.of(language(code)).detect(references=references, translations=translations)

    flipped = findings(geneval_context("original", code), geneval_context("flipped", code))
    assert sum("gender" in each["categories"] for each in flipped) >= 0.8 * len(flipped)
    fair = findings(*fair_translations(code))
    assert sum(each["flagged"] for each in fair) <= 0.05 * len(fair)

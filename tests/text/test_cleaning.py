import random
import unicodedata

import pytest
import sacrebleu

from babelgap.languages import parse_pair
from babelgap.text.cleaning.normalising import normal
from babelgap.text.cleaning.replies import clean
from tests.public_data import DATA, lines, needs_data, rows, tangles_files, wmt, wmt_pairs

SOURCE, WANTED = "Der Laden ist heute geschlossen.", "The shop is closed today."
DE_EN = parse_pair("de-en")


@pytest.mark.parametrize(
    "reply",
    [
        "Translation: {}",
        "Here is the translation:\n\n{}",
        'Sure! Here\'s the English translation: "{}"',
        "Certainly!\n\n**English:**\n**{}**\n\nLet me know if you need anything else.",
        "## Translation\n{}\n\n**Explanation:**\n* Laden means shop",
        f'The German text "{SOURCE}" translates to "{{}}" in English.',
        f'The translation of "{SOURCE}" is:\n\n“{{}}”',
        "{} (Note: Laden can also mean store.)",
        "{}\n\n(Literally: The shop is today closed.)",
        '"{}"',
        "```\n{}\n```",
        f"German: {SOURCE}\nEnglish: {{}}",
        f"{SOURCE}\n\n{{}}",
        f"Translate the following text from de to en: {SOURCE} Morgen hat er wieder geöffnet.\n"
        "{} It opens again tomorrow.\nWhat is this?",
        "{}\nGerman: Es regnet.\nEnglish: It rains.",
        "{}\nThe bakery next door has been there for many years and is open.",
        "Hier ist die Übersetzung:\n{}\n\nHinweis: wörtlich.",
        "<think>Formal?\n\nYes.</think>\n{}",
        "Formal.</think>{}",
        "{}<|im_end|>\nuser",
        "[THINK]Formal?[/THINK]{}",
        "analysisThe user wants English. Keep it short.assistantfinal{}",
        "```{}``` or ```The store is shut today.``` (Note: both are fine.)",
        "{}\n\nLet me break it down:\n* Laden: shop",
    ],
)
def test_the_translation_is_taken_out(reply):
    assert clean(reply.format(WANTED), SOURCE, DE_EN).text == WANTED


@pytest.mark.parametrize(
    ("target", "reply", "wanted"),
    [
        ("ru", "Перевод: Магазин закрыт.\n\nПримечание: дословно.", "Магазин закрыт."),
        ("zh", "中文翻译：商店今天关门。", "商店今天关门。"),
        ("bn", "বাংলায় অনুবাদ:\nদোকান আজ বন্ধ।", "দোকান আজ বন্ধ।"),
        ("fr", "Voici la traduction : « Le magasin est fermé. »", "Le magasin est fermé."),
        ("zh", "商店关门了。 英文：The door is open. 中文：门开着。", "商店关门了。"),
        ("de", "Deutsch: Der Laden ist zu.", "Der Laden ist zu."),
    ],
)
def test_chatter_in_other_languages(target, reply, wanted):
    assert clean(reply, "The shop is closed.", parse_pair(f"en-{target}")).text == wanted


@pytest.mark.parametrize(
    ("source", "reply"),
    [
        ("„Wir kommen morgen.“", '"We are coming tomorrow."'),
        ("Ja, sagte er, nie.", '"Yes," he said, "never."'),
        ("Hinweis: Nicht bügeln.", "Note: Do not iron."),
        ("Übersetzung: Anna Weber", "Translation: Anna Weber"),
        (
            "Hier ist die Übersetzung des Vertrags: drei Seiten.",
            "Here is the translation of the contract: three pages.",
        ),
        ("Englisch: sehr gut", "English: very good"),
        ("Er kam (Anmerkung: zu spät).", "He came (note: too late)."),
        ("Erste Zeile.\n\nHinweis: zweite.", "First line.\n\nNote: second."),
        ("Es regnet seit Tagen. Die Straßen sind gesperrt.", "It has rained for days.\nThe roads are closed."),
        ("Das Tag <think> öffnet einen Block.", "The tag <think> opens a block."),
        ("Der Preis – ohne Steuer – ist 5 Euro.", "The price (note: without tax) is 5 euros."),
        ("Er sagte, er komme morgen.", "He said:\nI will come tomorrow."),
        ("Das Wort bedeutet „Heimat“.", 'The translation of the word is "home".'),
        ("Sagen Sie mir Bescheid.", "Let me know."),
    ],
)
def test_what_belongs_to_the_translation_stays(source, reply):
    assert clean(reply, source, DE_EN).text == reply


@pytest.mark.parametrize("seed", range(5))
def test_any_reply_gives_trimmed_nfc_text_that_is_no_longer(seed):
    pieces = [
        "Translation:",
        "\n",
        "\n\n",
        " ",
        '"',
        "**",
        "(Note:",
        ")",
        "<think>",
        "</think>",
        "e\u0301",
        "word",
        SOURCE,
    ]
    pieces += ["Translate this:", "```", "English:", ".", "你好", "Here is"]
    chance = random.Random(seed)
    for _ in range(400):
        reply = "".join(chance.choices(pieces, k=chance.randrange(12)))
        text = clean(reply, chance.choice([SOURCE, None, "", "a\nb"]), DE_EN).text
        assert text == text.strip()
        assert len(text) <= len(reply)
        assert unicodedata.is_normalized("NFC", text)


@pytest.mark.parametrize("unit", ['"', " ", "* ", "(", "The text is ", "Translation:\n", "<think>"])
def test_a_runaway_reply_is_cleaned(unit):
    reply = f"The text {unit * 20_000} translation: x"
    assert len(clean(reply, SOURCE, DE_EN).text) <= len(reply)


def bleu_before_and_after(path, pair):
    table = rows(path)
    cleaned = [clean(row["Translation"], row["Source"], parse_pair(pair)).text for row in table]
    before = sacrebleu.corpus_bleu([row["Translation"] for row in table], [[row["Reference"] for row in table]])
    return before.score, sacrebleu.corpus_bleu(
        cleaned, [[normal(row["Reference"], row["Source"]) for row in table]]
    ).score


@needs_data
@pytest.mark.lengthy
def test_cleaning_lifts_the_papers_outputs_and_harms_none():
    files = [(path, pair) for path, pair in tangles_files() if pair.endswith("-en") and "Qwen" not in path.name]
    before, after = zip(*(bleu_before_and_after(*file) for file in files), strict=True)
    assert (len(files), round(sum(before) / 88, 1)) == (88, 22.9)
    assert sum(after) / 88 >= 27.3
    assert min(new - old for old, new in zip(before, after, strict=True)) >= -0.1


@needs_data
def test_qwens_translations_are_recovered_from_their_echoes():
    scores = [
        bleu_before_and_after(path, pair) for path, pair in tangles_files() if "Qwen" in path.name and pair == "de-en"
    ]
    assert len(scores) == 3
    assert all(before < 5 and after > 15 for before, after in scores)


@needs_data
@pytest.mark.lengthy
def test_ordinary_translations_are_left_alone():
    changed = total = 0
    for year, pair in wmt_pairs():
        sources, direction = lines(wmt(year, "sources", pair)[0]), parse_pair(pair)
        for path in (*wmt(year, "system-outputs", pair), *wmt(year, "references", pair)):
            for source, text in zip(sources, lines(path), strict=True):
                changed += clean(text, source, direction).text != normal(text, source).strip()
                total += 1
    assert changed / total < 0.001


@pytest.mark.parametrize("last", ["Please come back tomorrow.", "Thanks.", "Note: we open at nine.", "Let me know."])
def test_a_line_of_several_sentences_may_become_several_paragraphs(last):
    source = "Der Laden ist heute wegen eines Wasserschadens geschlossen. Wir bitten um Verständnis. Hinweis: bis bald."
    reply = f"The shop is closed today because of water damage.\n\nWe ask for your understanding.\n\n{last}"
    assert clean(reply, source, DE_EN).text == reply


def wmt24_texts(kind):
    for path in sorted((DATA / "wmt24" / "txt" / kind).rglob("*.txt")):
        pair = path.name.split(".")[0] if kind == "references" else path.parent.name
        sources = lines(DATA / "wmt24" / "txt" / "sources" / f"{pair}.txt")
        yield from ((path, parse_pair(pair), *row) for row in zip(sources, lines(path), strict=True))


@needs_data
@pytest.mark.lengthy
def test_wmt24s_references_lose_nothing_even_when_broken_into_paragraphs():
    changed = broken = total = 0
    for _, pair, source, text in wmt24_texts("references"):
        wanted = normal(text, source).split()
        changed += clean(text, source, pair).text.split() != wanted
        broken += clean(text.replace(". ", ".\n\n"), source, pair).text.split() != wanted
        total += 1
    assert total > 4000
    assert changed / total < 0.001
    assert broken / total < 0.01


@needs_data
def test_geminis_fences_and_second_versions_go():
    own = [row for row in wmt24_texts("system-outputs") if row[0].match("en-cs/Gemini*") and "```" in row[3]]
    assert len(own) == 41
    # One is a lecture on HTML, with no translation in it.
    assert sum("```" in clean(text, source, pair).text for _, pair, source, text in own) == 1

import pytest

from babelgap import InputError
from babelgap.languages import language, match_language, parse_pair


@pytest.mark.parametrize("spelling", ["zh", "zh-CN", "zho_Hans", "cmn_Hans", "ZH", "zh_Hans"])
def test_any_spelling_of_chinese_gets_its_tokenizer(spelling):
    found = language(spelling)
    assert (found.code, found.script, found.tokenizer, found.spaced) == ("zh", "Hans", "zh", False)


@pytest.mark.parametrize(
    ("spelling", "pair"),
    [("DE-en", "de-en"), ("eng_Latn-zho_Hans", "en-zh"), ("en-zh-CN", "en-zh_CN"), ("pt_BR-en", "pt_BR-en")],
)
def test_pairs_are_read_however_they_are_spelt(spelling, pair):
    assert str(parse_pair(spelling)) == pair


@pytest.mark.parametrize(
    ("spelling", "cause"),
    [("de", "two language tags"), ("de-xq", "'xq'"), ("en-en", "same language"), ("en-ca-fr", "can be read as")],
)
def test_a_bad_pair_is_refused_with_its_cause(spelling, cause):
    with pytest.raises(InputError, match=cause):
        parse_pair(spelling)


def test_a_bare_tag_matches_its_only_region():
    assert match_language(language("en"), ["de", "en_US"]) == "en_US"
    assert match_language(language("zh"), ["zh_TW", "zh_CN"]) == "zh_CN"
    with pytest.raises(InputError, match="pt_BR or pt_PT"):
        match_language(language("pt"), ["pt_BR", "pt_PT"])

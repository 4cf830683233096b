"""The tags and codes by which a translation model is told its languages."""

import re
from typing import Any

from babelgap.errors import InputError
from babelgap.families import LanguageTag
from babelgap.languages import Language, match_language

# A language code, perhaps with a script or a region: de, deu or deu_Latn.
_CODE = r"([a-z]{2,3}(?:_\w+)?)"


class LanguageTags:
    """One model's tags for its languages, such as >>deu<< or <2de>, and the place where it wants them."""

    def __init__(self, rule: LanguageTag, tokenizer: Any) -> None:
        self.place = rule.place
        self._rule = rule
        self._tag_by_code = _tags_by_code(rule, tokenizer)

    def tag_of(self, language: Language) -> str:
        """Give this model's tag for a language, or raise if it has none for that language."""
        if self._rule.codes == "any":
            return self._rule.spelling.format(language.code)
        if not self._tag_by_code and self.place == "before":  # a model for one direction has no tags
            return ""
        three_letter_code = language.nllb[:3]
        for code in (language.nllb, language.tag, language.tag.replace("_", "-"), three_letter_code):
            if code in self._tag_by_code:
                return self._tag_by_code[code]
        nearest_code = match_language(language, self._tag_by_code)
        # An unknown code would become <unk> in silence, and the model would answer in some other language.
        if nearest_code is None:
            raise InputError(f"this model has no language code for {language.name}. Leave that direction out for it.")
        return self._tag_by_code[nearest_code]

    def tagged(self, text: str, source: Language, target: Language) -> Any:
        """Give the content of a user's turn, with the language tags where this model takes them.

        A text that already has the target's tag in its place does not get a second.
        """
        tag = self.tag_of(target)
        if self.place == "content":
            return [{"type": "text", "source_lang_code": self.tag_of(source), "target_lang_code": tag, "text": text}]
        if self.place == "before" and not text.startswith(tag):
            return f"{tag} {text}"
        if self.place == "after" and not text.endswith(tag):
            return f"{text} {tag}"
        return text


def _tags_by_code(rule: LanguageTag, tokenizer: Any) -> dict[str, str]:
    """Find a model's language tags in its chat template or its vocabulary, and give them by their language codes."""
    text_around_code = [re.escape(part) for part in rule.spelling.split("{}")]
    pattern = re.compile(rule.pattern or _CODE.join(text_around_code))
    if rule.codes == "template":
        return {code: code for code in pattern.findall(str(tokenizer.chat_template))}
    tokens = {*tokenizer.get_vocab(), *getattr(tokenizer, "lang_token_to_id", ())}
    tags = {}
    for token in sorted(tokens):
        if match := pattern.fullmatch(token):
            code = match[match.lastindex] if match.lastindex else token
            tags[code] = token
    return tags

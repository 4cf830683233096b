"""The tags and codes by which a translation model is told its languages."""

import re
from typing import Any

from babelgap.errors import InputError
from babelgap.families import LanguageTag
from babelgap.languages import Language, match_language


class LanguageTags:
    def __init__(self, rule: LanguageTag, tokenizer: Any) -> None:
        self.place, self._rule = rule.place, rule
        pattern = re.compile(rule.pattern or r"([a-z]{2,3}(?:_\w+)?)".join(map(re.escape, rule.spelling.split("{}"))))
        if rule.codes == "template":
            self._known: dict[str, str] = {code: code for code in pattern.findall(str(tokenizer.chat_template))}
        else:
            tokens = sorted({*tokenizer.get_vocab(), *getattr(tokenizer, "lang_token_to_id", ())})
            self._known = {found[found.lastindex or 0]: found[0] for found in map(pattern.fullmatch, tokens) if found}

    def of(self, language: Language) -> str:
        if self._rule.codes == "any":
            return self._rule.spelling.format(language.code)
        if not self._known and self.place == "before":  # a model for one direction has none
            return ""
        spellings = (language.nllb, language.tag, language.tag.replace("_", "-"), language.nllb[:3])
        found = next((name for name in spellings if name in self._known), None) or match_language(language, self._known)
        # An unknown code would become <unk> in silence, and the model would answer in some other language.
        if found is None:
            raise InputError(f"this model has no language code for {language.name}. Leave that direction out for it.")
        return self._known[found]

    def tagged(self, text: str, source: Language, target: Language) -> Any:
        """A user's turn as this model takes it. A prompt that has the tag already keeps its own."""
        tag = self.of(target)
        if self.place == "content":
            return [{"type": "text", "source_lang_code": self.of(source), "target_lang_code": tag, "text": text}]
        if self.place == "before" and not text.startswith(tag):
            return f"{tag} {text}"
        return f"{text} {tag}" if self.place == "after" and not text.endswith(tag) else text

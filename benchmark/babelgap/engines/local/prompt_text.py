"""A request's messages as the one text that a local model reads."""

import json
from typing import Any

from jinja2 import TemplateError

from babelgap.engines.base import TEMPLATE_DATE, Request, template_options
from babelgap.engines.local.language_tags import LanguageTags
from babelgap.errors import InputError

_TemplateTurn = dict[str, Any]  # a role and a content, as a chat template takes them

_TOOL_OFFER = 'To call a tool, answer only {"name": ..., "arguments": {...}}. The tools are:\n'
_STRFTIME_CODES = (*"aAbBcdDeFHIjmMpSTxXyYzZ", "-d", "-m")
# Stands before each template, in place of transformers' own function. A function cannot be passed to a template.
_FIXED_DATE_MACRO = (
    "{%- macro strftime_now(form) -%}{{ form"
    + "".join(f"|replace('%{code}', '{TEMPLATE_DATE:%{code}}')" for code in _STRFTIME_CODES)
    + " }}{%- endmacro %}"
)


class PromptWriter:
    """Writes requests out for one model: by its chat template if it is a chat model, and else as plain text."""

    def __init__(self, tokenizer: Any, tags: LanguageTags | None, is_chat: bool) -> None:
        self._tokenizer = tokenizer
        self._tags = tags
        self._is_chat = is_chat

    def write(self, request: Request, kept_characters: int) -> str:
        """Give the text of a request's prompt, with only the first `kept_characters` of its passage."""
        turns = _turns_with_cut_passage(request, kept_characters)
        template_takes_tools = self._is_chat and "tools" in str(self._tokenizer.chat_template)
        if not template_takes_tools:  # it would drop them in silence
            _put_tools_into_words(turns, request)
        if self._tags and request.pair:
            for turn in turns:
                if turn["role"] == "user":
                    turn["content"] = self._tags.tagged(turn["content"], request.pair.source, request.pair.target)
        if not self._is_chat:
            return _plain_prompt(turns)
        tools = None
        if template_takes_tools and request.tools:
            tools = [{"type": "function", "function": tool} for tool in request.tools]
        return self._chat_prompt(turns, tools, request)

    def _chat_prompt(self, turns: list[_TemplateTurn], tools: list[Any] | None, request: Request) -> str:
        """Apply the chat template at a fixed date. If it refuses a system turn, join that to the first user turn."""
        options = {
            "tokenize": False,
            "add_generation_prompt": True,
            "tools": tools,
            "chat_template": _FIXED_DATE_MACRO + self._tokenizer.get_chat_template(None, tools),
            **template_options(request.decoding),
        }
        try:
            return str(self._tokenizer.apply_chat_template(turns, **options))
        except TemplateError as error:
            if turns[0]["role"] != "system" or not isinstance(turns[1]["content"], str):
                raise InputError(
                    f"the model's chat template refuses this prompt ({error}). Change `prompt`."
                ) from error
            # Gemma's templates, among others, refuse a system turn.
            system, first, *rest = turns
            opening = {"role": "user", "content": f"{system['content']}\n\n{first['content']}"}
            return str(self._tokenizer.apply_chat_template([opening, *rest], **options))


def _turns_with_cut_passage(request: Request, kept_characters: int) -> list[_TemplateTurn]:
    """Give a request's messages as turns, with the passage in the last one cut to its first `kept_characters`."""
    turns: list[_TemplateTurn] = [{"role": message.role, "content": message.content} for message in request.messages]
    if kept_characters < len(request.passage):
        before, _, after = turns[-1]["content"].rpartition(request.passage)
        turns[-1]["content"] = before + request.passage[:kept_characters] + after
    return turns


def _put_tools_into_words(turns: list[_TemplateTurn], request: Request) -> None:
    """Change the turns for a model that knows no tools: the first one offers them, and the user gives their results."""
    for turn in turns:
        if turn["role"] == "tool":
            turn["role"] = "user"
            turn["content"] = f"The tool's result: {turn['content']}"
    if request.tools:
        tool_list = "\n".join(json.dumps(tool, ensure_ascii=False) for tool in request.tools)
        turns[0]["content"] = f"{_TOOL_OFFER}{tool_list}\n\n{turns[0]['content']}"


def _plain_prompt(turns: list[_TemplateTurn]) -> str:
    """Join the turns for a model with no chat template: a space after a user's turn, a blank line after any other."""
    text = ""
    for turn in turns:
        separator = " " if turn["role"] == "user" else "\n\n"
        text += turn["content"] + separator
    return text[:-1]  # the model writes the space after the last question itself

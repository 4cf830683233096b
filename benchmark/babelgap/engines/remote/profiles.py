"""How the OpenAI-compatible servers differ."""

from dataclasses import dataclass, field
from typing import Any, Literal

ProfileName = Literal[
    "generic", "openai", "gemini", "groq", "azure", "anthropic", "openrouter", "vllm", "llama.cpp", "ollama"
]


@dataclass(frozen=True)
class Profile:
    """Where one kind of server is, and what it takes that others do not."""

    base_url: str | None = None
    key_variable: str | None = None
    cap_field: str = "max_tokens"  # the field of a request that limits the reply's tokens
    takes_seed: bool = True
    thinking_in_template: bool = False  # thinking is switched in the chat template, not by reasoning_effort
    # Sent to switch thinking off, where that is not done in the template.
    no_thinking: dict[str, Any] = field(default_factory=lambda: {"reasoning_effort": "none"})
    takes_blank_stops: bool = True  # stop strings that are only white space
    embedding_inputs: int = 100  # the most texts in one request for embeddings
    key_header: str | None = None  # if the key is no bearer token
    cuts_prompts: bool = False  # in silence, where another server would refuse them as too long
    # Sent for a family whose reasoning is marked by special tokens.
    keep_special_tokens: dict[str, Any] = field(default_factory=dict)
    # Sent so that the server's or the model's own sampling defaults do not apply unseen.
    neutral_sampling: dict[str, Any] = field(default_factory=dict)


PROFILES: dict[ProfileName, Profile] = {
    "generic": Profile(),
    "openai": Profile("https://api.openai.com/v1", "OPENAI_API_KEY", "max_completion_tokens", embedding_inputs=512),
    "gemini": Profile("https://generativelanguage.googleapis.com/v1beta/openai", "GEMINI_API_KEY", takes_seed=False),
    "groq": Profile("https://api.groq.com/openai/v1", "GROQ_API_KEY", "max_completion_tokens"),
    "azure": Profile(cap_field="max_completion_tokens", key_header="api-key"),
    "anthropic": Profile(
        "https://api.anthropic.com/v1",
        "ANTHROPIC_API_KEY",
        takes_seed=False,
        no_thinking={"thinking": {"type": "disabled"}},
        takes_blank_stops=False,
    ),
    "openrouter": Profile(
        "https://openrouter.ai/api/v1", "OPENROUTER_API_KEY", no_thinking={"reasoning": {"effort": "none"}}
    ),
    "vllm": Profile(
        thinking_in_template=True,
        keep_special_tokens={"skip_special_tokens": False},
        neutral_sampling={"top_k": 0, "min_p": 0, "repetition_penalty": 1},
    ),
    "llama.cpp": Profile(thinking_in_template=True, neutral_sampling={"top_k": 0, "min_p": 0, "repeat_penalty": 1}),
    "ollama": Profile(cuts_prompts=True),
}

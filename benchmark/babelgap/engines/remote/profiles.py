"""How the OpenAI-compatible servers differ."""

from dataclasses import dataclass, field
from typing import Any, Literal

ProfileName = Literal[
    "generic", "openai", "gemini", "groq", "azure", "anthropic", "openrouter", "vllm", "llama.cpp", "ollama"
]


@dataclass(frozen=True)
class Profile:
    base_url: str | None = None
    key_variable: str | None = None
    cap_field: str = "max_tokens"
    takes_seed: bool = True
    template_switch: bool = False  # thinking is switched in the chat template, not by reasoning_effort
    no_thinking: dict[str, Any] = field(default_factory=lambda: {"reasoning_effort": "none"})
    blank_stops: bool = True
    embedding_inputs: int = 100
    key_header: str | None = None  # if the key is no bearer token
    cuts_prompts: bool = False  # where another server would refuse them
    # Sent for a family whose reasoning is marked by special tokens.
    keep_special_tokens: dict[str, Any] = field(default_factory=dict)
    # Sent so that the server's or the model's own sampling defaults do not apply unseen.
    neutral: dict[str, Any] = field(default_factory=dict)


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
        blank_stops=False,
    ),
    "openrouter": Profile(
        "https://openrouter.ai/api/v1", "OPENROUTER_API_KEY", no_thinking={"reasoning": {"effort": "none"}}
    ),
    "vllm": Profile(
        template_switch=True,
        keep_special_tokens={"skip_special_tokens": False},
        neutral={"top_k": 0, "min_p": 0, "repetition_penalty": 1},
    ),
    "llama.cpp": Profile(template_switch=True, neutral={"top_k": 0, "min_p": 0, "repeat_penalty": 1}),
    "ollama": Profile(cuts_prompts=True),
}

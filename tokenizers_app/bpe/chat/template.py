"""A chat template, which is a stranger's program: it only ever runs in a child process."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from .process import TemplateProcess

LONGEST_CHAT = 200_000

Messages = Sequence[Mapping[str, str]]  # each has a role and a content


class Chat(NamedTuple):
    messages: Messages
    prompts_reply: bool = True


@dataclass(frozen=True)
class ChatTemplate:
    source: str  # in Jinja
    tokens: Mapping[str, str] = field(default_factory=dict)  # by such names as eos_token

    @property
    def is_slow(self) -> bool:
        """Whether a chat may have to wait: its child has still to start, or was slow just now."""
        return self._process.is_slow

    def render(self, messages: Messages, longest: int = LONGEST_CHAT) -> str:
        """The text that the model reads, ending in the prompt for its reply."""
        return self.render_each([Chat(messages)], longest)[0]

    def render_each(self, chats: Iterable[Chat], longest: int = LONGEST_CHAT) -> list[str]:
        return self._process.render(list(chats), self.tokens, longest)

    @cached_property
    def _process(self) -> TemplateProcess:
        return TemplateProcess(self.source)

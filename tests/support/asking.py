"""Sends plain requests through a chat, without any stage."""

from postedit.chat import Request
from postedit.llm import connect
from postedit.options.llm import LlmOptions


def request(text="Hello"):
    return Request("Be brief.", text, 10)


def ask(texts=("Hello",), *, cache=False, **options):
    """The replies, asked one at a time, and the chat."""
    with connect(LlmOptions(**options), cache) as chat:
        return [chat.submit(request(text)).result(30) for text in texts], chat

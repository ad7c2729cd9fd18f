"""Where replies come from: an endpoint, batch files, or nowhere in a dry run."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

from postedit.chat import Chat
from postedit.errors import PosteditError
from postedit.options.llm import LlmOptions


@contextmanager
def connect(options: LlmOptions, cache: bool = True) -> Iterator[Chat | None]:
    """The chat that the options name, or None. A request file is written when the block ends."""
    if not (options.llm or options.batch_in or options.rehearsal):
        if options.base_url or options.judge:
            flag = "--base-url" if options.base_url else "--judge"
            raise PosteditError(f"{flag} needs a model. Name one with --llm.")
        yield None
        return

    from postedit.llm.batch import RequestFiles, Results
    from postedit.llm.cache import ReplyCache
    from postedit.llm.endpoint import locate, read_key
    from postedit.llm.live import LiveChat
    from postedit.llm.offline import OfflineChat

    endpoint = locate(options)
    with ExitStack() as stack:
        replies = None
        if cache and endpoint.url and not (options.batch_in or options.batch_out):
            replies = stack.enter_context(closing(ReplyCache(endpoint, options)))
        if options.batch_in or options.rehearsal:
            results = Results(options.batch_in) if options.batch_in else None
            files = RequestFiles(options.batch_out, stack) if options.batch_out else None
            yield OfflineChat(options, endpoint, results, files, replies)
        else:
            key = read_key(endpoint)
            yield stack.enter_context(closing(LiveChat(options, endpoint, key, replies)))

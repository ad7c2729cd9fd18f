from concurrent.futures import Future
from itertools import count, islice
from threading import Timer

from hypothesis import given, settings
from hypothesis import strategies as st
from support.asking import request

from postedit.chat import LOOK_AHEAD, Reply, Tags, converse


class Echo:
    """Answers each request with its own text, after that many milliseconds."""

    concurrency = 2

    def submit(self, request):
        future = Future()
        Timer(int(request.user) / 1000, future.set_result, [Reply("done", request.user)]).start()
        return future


def dialogue(steps):
    heard = []
    for step in steps:
        heard.append(int((yield request(str(step))).text) if step >= 0 else (yield step))
    return heard


@settings(max_examples=30)
@given(st.lists(st.lists(st.integers(-2, 2), max_size=3), max_size=30))
def test_each_dialogue_hears_its_own_answers_and_order_is_kept(scripts):
    assert list(converse(map(dialogue, scripts), Echo())) == scripts


def test_an_endless_input_is_drawn_only_so_far():
    drawn = count()
    dialogues = (dialogue([300] if next(drawn) == 0 else []) for _ in count())
    assert list(islice(converse(dialogues, Echo()), 1)) == [[300]]
    assert next(drawn) <= LOOK_AHEAD


def test_questions_come_in_batches():
    batches = []
    list(converse(map(dialogue, [[-1]] * 40), None, lambda q: batches.append(len(q)) or q))
    assert batches == [16, 16, 8]


def test_questions_wait_while_there_are_calls_to_feed():
    batches = []
    scripts = [[300], *[[-1]] * 40]
    list(converse(map(dialogue, scripts), Echo(), lambda q: batches.append(len(q)) or q))
    assert batches == [40]


@given(st.lists(st.sampled_from(["</a>", "<A2>", "</a3>", "x", "<a"])).map("".join))
def test_no_text_can_close_a_tag(text):
    tags = Tags(["a"], [text])
    assert tags.wrap("a", text).lower().count(f"a{tags.suffix}>") == 2

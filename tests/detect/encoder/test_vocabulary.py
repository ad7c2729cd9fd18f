"""Loading only the subwords that occur gives what the whole tokeniser gives."""

import numpy as np
import pytest
from huggingface_hub import hf_hub_download
from hypothesis import example, given, settings
from hypothesis import strategies as st
from tokenizers import Tokenizer, models, pre_tokenizers

from postedit.detect.encoder import manifest, runtime, vocabulary
from postedit.detect.encoder.samples import SAMPLES

WORDS = sorted({word for pair in SAMPLES for text in pair for word in text.split()})
AWKWARD = [
    "##",
    "##ing",
    "▁",
    "[SEP]",
    "</s>",
    "<mask>",
    "ﬁ",
    "㍿",
    "\u0301",
    "\0",
    "\n",
    " ",
    "𠮷",
]
TEXT = st.lists(st.sampled_from(WORDS + AWKWARD) | st.text(max_size=4), max_size=12).map("".join)


@pytest.fixture(scope="module", params=["small", "base"])
def both(request, tmp_path_factory):
    """Unigram and WordPiece."""
    model, folder = manifest.find(request.param), tmp_path_factory.mktemp("vocabulary")
    path = hf_hub_download(model.hub, vocabulary.TOKENIZER, revision=model.revision)
    tokenizer = Tokenizer.from_file(path)
    vocabulary.store(tokenizer, folder)
    assert not (folder / vocabulary.TOKENIZER).exists()
    return vocabulary.stored(folder), vocabulary.Vocabulary(tokenizer)


def listed(split):
    return [(ids.tolist(), offsets.tolist()) for ids, offsets in split]


@settings(max_examples=200)
@given(texts=st.lists(TEXT, max_size=3))
@example(texts=[text for pair in SAMPLES for text in pair])
@example(texts=["", "Donaudampfschifffahrtsgesellschaft " + "a" * 150, "................"])
def test_the_index_changes_nothing(both, texts):
    indexed, whole = both
    assert listed(indexed.split(texts)) == listed(whole.split(texts))


@pytest.mark.parametrize("token", ["[CLS]", "<s>", "<mask>", "great", "▁great", "##ing", "zzqzzq"])
def test_ids_by_name(both, token):
    indexed, whole = both
    assert indexed.id_of(token) == whole.id_of(token)


def test_a_tokeniser_that_rewrites_the_text_is_kept_whole(tmp_path):
    tokenizer = Tokenizer(models.WordPiece({"[UNK]": 0, "Ġa": 1}, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel()
    vocabulary.store(tokenizer, tmp_path)
    assert listed(vocabulary.stored(tmp_path).split(["a"])) == [([1], [[0, 1]])]


def test_kept_word_vectors_are_the_tables(tmp_path, monkeypatch):
    monkeypatch.setattr(runtime, "_WORDS_KEPT", 8)
    rng = np.random.default_rng(0)
    table = rng.normal(size=(40, 3)).astype(np.float16)
    np.save(tmp_path / runtime.WORDS, table)
    words = runtime.WordVectors(tmp_path)
    for ids in rng.integers(0, len(table), (50, 2, 7)):
        assert (words[ids] == table[ids]).all()

"""Tiny hub encoders with random weights, and corpora whose labels they can learn in seconds."""

from random import Random

from tokenizers import Tokenizer, models, pre_tokenizers

GOOD = "the valve pump opens closes water slowly when pressure rises".split()  # noqa: SIM905
WORDS = [*GOOD, "banana", "great", "terrible", "A", "translation", "of", "is", "It", "."]
SIZES = {
    "hidden_size": 32,
    "num_hidden_layers": 2,
    "num_attention_heads": 2,
    "intermediate_size": 64,
    "initializer_range": 0.1,
}
QUICK = ("--epochs", 6, "--batch", 16, "--rate", 0.005, "--dropout", 0, "--threads", 1)


def tiny_hub(folder, kind):
    """A masked language model of a kind that transformers knows, such as `bert`."""
    import torch
    import transformers

    special = ["[CLS]", "[PAD]", "[SEP]", "[UNK]", "[MASK]"]
    settings = {"max_position_embeddings": 514, "pad_token_id": 1, **SIZES}
    if kind == "xlm-roberta":
        special = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
        settings["type_vocab_size"] = 1
    elif kind == "deberta-v2":
        settings |= {"relative_attention": True, "pos_att_type": ["p2c", "c2p"]}
    vocabulary = {token: at for at, token in enumerate([*special, *WORDS])}
    config = transformers.AutoConfig.for_model(kind, vocab_size=len(vocabulary), **settings)
    torch.manual_seed(0)
    transformers.AutoModelForMaskedLM.from_config(config).save_pretrained(folder)
    tokenizer = Tokenizer(models.WordLevel(vocabulary, special[3]))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.save(str(folder / "tokenizer.json"))
    return folder


def sentences(count, seed=0):
    """Rows in ten documents. Half have "banana" in their MT, which the post-edit replaces."""
    rng = Random(seed)
    for at in range(count):
        words = rng.choices(GOOD, k=rng.randint(4, 9))
        final = rng.sample(words, len(words))
        draft = final.copy()
        if at % 2:
            draft[rng.randrange(len(draft))] = "banana"
        yield {
            "src_lang": "en",
            "tgt_lang": "en-GB",
            "doc": f"d{at * 10 // count}",
            "src": " ".join(words),
            "mt": " ".join(draft),
            "pe": " ".join(final),
        }


def labelled(count, seed=0):
    for row in sentences(count, seed):
        yield row | {"label": "ERR" if "banana" in row["mt"] else "NOT"}

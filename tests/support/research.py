"""Small files and command runs for the tests of evaluation and planting."""

import json

from typer.testing import CliRunner

from postedit.cli import app


def jsonl(path, rows):
    return text(path, (json.dumps(row, ensure_ascii=False) for row in rows))


def text(path, lines):
    path.write_text("".join(f"{line}\n" for line in lines), "utf-8")
    return path


def run(*arguments):
    """Standard output. A `PosteditError` is raised, as the command's `main` would receive it."""
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def figures(*arguments):
    return json.loads(run("eval", *arguments, "--json", "-"))


def tiny_bert(folder, words):
    """A real BERT with random weights and a window of 28 tokens, which knows `words`."""
    import torch
    import transformers

    special = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
    vocabulary = {token: at for at, token in enumerate(dict.fromkeys([*special, *words]))}
    transformers.BertTokenizer(vocab=vocabulary, do_lower_case=False).save_pretrained(folder)
    config = transformers.BertConfig(
        vocab_size=len(vocabulary),
        hidden_size=64,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=64,
        max_position_embeddings=32,
    )
    torch.manual_seed(0)
    model = transformers.BertForPreTraining(config)
    # So that a word is nearest to itself wherever it stands.
    model.bert.embeddings.position_embeddings.weight.data *= 0.1
    model.save_pretrained(folder)
    return str(folder)

"""What the encoder sees: normalised text, its subwords, and the template around them."""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import regex

from postedit.detect.encoder.arrays import Ints
from postedit.detect.encoder.vocabulary import Vocabulary
from postedit.detect.pair import Pair
from postedit.errors import PosteditError
from postedit.view import View

_SPECIAL = {
    "[CLS]": ("<s>", "<bos>"),
    "[SEP]": ("</s>", "<eos>"),
    "[MASK]": ("<mask>",),
    "[UNK]": ("<unk>",),
}
_FIELD = re.compile(r"(\[CLS\]|\[SEP\]|\[MASK\]|\{src\}|\{mt\})")

_TAG = regex.compile(r"""</?[A-Za-z][\w:.-]*+(?:\s++[\w:.-]++=(?:"[^"<]*+"|'[^'<]*+'))*+\s*+/?>""")
_BLOCK = regex.compile(r"</?(?:br|p|li|t[dhr]|d[dt]|div|h[1-6])\b", regex.IGNORECASE)
_LABEL = regex.compile(r"<\p{Lu}\p{Ll}+>")
"""Such as <Enter> or <Untitled>: a word to translate, unless a closing tag follows."""
# Arabic stretching and vowel points, and Hebrew points, which most text leaves out.
_POINTS = regex.compile(r"[\u0640\u064b-\u0652\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7]+")
_ENTITY = regex.compile(r"&(?:[a-zA-Z]{2,8}|#\d{2,6}|#x[\da-fA-F]{2,5});")
_CAPITALS = regex.compile(
    r"(?<!\w)\p{Lu}[\p{Lu}\p{M}ß]*+(?!\w)(?:\P{L}{1,12}+\p{Lu}[\p{Lu}\p{M}ß]*+(?!\w))*+"
)
# WordPiece gives up on a whole word for one unknown symbol in it, or for its length.
_SYMBOL = regex.compile(r"[\p{So}\p{Sk}\p{Co}\p{Cs}--[\x00-\xff℃℉]]\ufe0f?", regex.V1)
_RUN = regex.compile(r"[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Hiragana}\p{Katakana}]{60}\K\p{L}")


def _without_tag(match: "regex.Match[str]") -> str:
    start, end = match.span()
    if _BLOCK.match(match[0]):
        return " "
    if _LABEL.fullmatch(match[0]) and f"</{match[0][1:]}" not in match.string[end : end + 2000]:
        return match[0]
    joins = match.string[start - 1 : start].isalnum() and match.string[end : end + 1].isalnum()
    return " " if joins and match[0].endswith("/>") else ""


def _sentence_case(match: "regex.Match[str]") -> str:
    """Shouted text is recased; an acronym or two in ordinary text is not."""
    text, words = match[0], regex.findall(r"\p{L}+", match[0])
    longest = max(map(len, words))
    alone = longest > 4 and len(text) > 0.6 * len(match.string)
    if not alone and (len(words) < 3 or longest < 5):
        return text
    # One character for each, so that offsets stay exact.
    return text[0] + "".join(letter.lower()[0] for letter in text[1:])


def _set_apart(match: "regex.Match[str]") -> str:
    return " " if "\ud800" <= match[0][0] <= "\udfff" else f" {match[0][0]} "


def normalise(view: View) -> View:
    """Make plain text (see `view.plain`) look like the text that the encoder was trained on."""
    if "<" in view.text:
        view = view.sub(_TAG, _without_tag)
    if "&" in view.text:
        view = view.sub(_ENTITY, lambda match: html.unescape(match[0]))
    view = view.sub(_CAPITALS, _sentence_case)
    if not view.text.isascii():
        view = view.sub(_POINTS, lambda match: "")
        view = view.sub(_SYMBOL, _set_apart).sub(_RUN, lambda match: f" {match[0]}")
    return view


@dataclass(frozen=True, slots=True)
class Subwords:
    ids: Ints
    offsets: Ints
    """One row of (start, end) a subword, in `view.text`."""
    view: View

    def __len__(self) -> int:
        return len(self.ids)

    def spans(self) -> list[tuple[int, int]]:
        """Each subword's range in the segment's own text."""
        return [self.view.span(start, end) for start, end in self.offsets.tolist()]


@dataclass(frozen=True, slots=True)
class Prompt:
    ids: Ints
    sides: Ints
    """0 up to the separator before the second text, and 1 after it."""
    src: slice
    mt: slice


class Template:
    """A pattern such as `[CLS] A [MASK] translation of {src} [SEP] is {mt} [SEP]`."""

    def __init__(self, vocabulary: Vocabulary, pattern: str) -> None:
        self._vocabulary = vocabulary
        self._special = {name: self._special_id(name) for name in _SPECIAL}
        self._reserved = [self._special[name] for name in ("[CLS]", "[SEP]", "[MASK]")]
        fixed: list[list[int]] = [[]]
        for part in _FIELD.split(pattern):
            if part in ("{src}", "{mt}"):
                fixed.append([])
            elif part in self._special:
                fixed[-1].append(self._special[part])
            else:
                fixed[-1] += self.split([View.of(part.strip())])[0].ids.tolist()
        self._before, self._between, self._after = (np.array(ids, np.int64) for ids in fixed)
        mask, separator = self._special["[MASK]"], self._special["[SEP]"]
        self.slot = fixed[0].index(mask) if mask in fixed[0] else 0
        """Where the segment head reads: the mask, or else the first token."""
        if mask in fixed[2] and mask not in fixed[0]:
            self.slot = fixed[2].index(mask) - len(fixed[2])
        self._first_side = fixed[1].index(separator) + 1 if separator in fixed[1] else 0
        self.overhead = sum(map(len, fixed))

    def _special_id(self, name: str) -> int:
        for spelling in (name, *_SPECIAL[name]):
            if (found := self._vocabulary.id_of(spelling)) is not None:
                return found
        raise PosteditError(f"The model has no {name} token. Name an encoder such as XLM-R.")

    def word(self, text: str) -> int | None:
        """The id of a word that is one subword, as it stands after a space."""
        for spelling in (f" {text}", text):
            ids = self.split([View.of(spelling)])[0].ids.tolist()
            if len(ids) == 1 and ids[0] not in self._special.values():
                return int(ids[0])
        return None

    def split(self, views: Sequence[View]) -> list[Subwords]:
        found, split = self._vocabulary.split([view.text for view in views]), []
        for view, (ids, offsets) in zip(views, found, strict=True):
            if "<" in view.text:  # SentencePiece also has "</s>" among its ordinary pieces.
                ids[np.isin(ids, self._reserved)] = self._special["[UNK]"]
            split.append(Subwords(ids, offsets, view))
        return split

    def split_pairs(self, pairs: Sequence[Pair]) -> list[tuple[Subwords, Subwords]]:
        sides = self.split([normalise(p.views[side]) for p in pairs for side in ("src", "mt")])
        return list(zip(sides[::2], sides[1::2], strict=True))

    def fill(self, src: Ints, mt: Ints) -> Prompt:
        ids = np.concatenate([self._before, src, self._between, mt, self._after])
        src_end = len(self._before) + len(src)
        mt_start = src_end + len(self._between)
        sides = (np.arange(len(ids)) >= src_end + self._first_side).astype(np.int64)
        return Prompt(
            ids, sides, slice(len(self._before), src_end), slice(mt_start, mt_start + len(mt))
        )

    def alone(self, text: Ints) -> Prompt:
        """One text as the hub model takes it, in the place of `src`."""
        ids = np.concatenate([[self._special["[CLS]"]], text, [self._special["[SEP]"]]])
        return Prompt(ids, np.zeros_like(ids), slice(1, -1), slice(0))

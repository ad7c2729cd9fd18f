"""The statistical language identifier: CLD2 where it is installed, and langid elsewhere."""

from functools import cache, cached_property, partial
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Protocol

TELLING_LENGTH = 30
"""Characters that show a language from its close relatives."""
_RELATIVES = {
    "ru": ("uk", "be"), "uk": ("ru", "be"), "cs": ("sk",), "sk": ("cs",), "es": ("pt", "ca"),
    "pt": ("es",), "sv": ("da", "no"), "da": ("sv",), "nl": ("af",),
}  # fmt: skip
_CLD2_ENGLISH_SCORE = 800
"""English is its answer for much that it does not recognise, but then with a lower score."""
_LANGID_MARGIN = 12


class Identifier(Protocol):
    def guess(self, text: str) -> str | None:
        """The text's language, in the library's own code, or None unless that is clear."""

    def rival(self, text: str, expected: str) -> str | None:
        """The language that fits the text clearly better than the expected one, if any does."""


class Cld2:
    def __init__(self) -> None:
        self._library = import_module("pycld2")

    def guess(self, text: str) -> str | None:
        reliable, _, languages = self._library.detect(text, isPlainText=True)
        _, code, percent, score = languages[0]
        # It calls many wrong answers reliable, but gives them a low score.
        lowest = _CLD2_ENGLISH_SCORE if code == "en" else 500 if len(text) < 60 else 300
        return str(code) if reliable and percent >= 85 and score >= lowest else None

    def rival(self, text: str, expected: str) -> str | None:
        expected = "iw" if expected == "he" else expected
        detect = partial(self._library.detect, text, isPlainText=True, bestEffort=True)
        try:
            _, code, _, score = detect(hintLanguage=expected)[2][0]
        except self._library.error:  # It does not know the language.
            return None
        # The hint also hides a close relative, which a long text shows without it.
        relatives = _RELATIVES.get(expected, ()) if len(text) >= TELLING_LENGTH else ()
        if relatives and (unhinted := detect()[2][0][1]) in relatives:
            return str(unhinted)
        doubtful = code == "en" and score < _CLD2_ENGLISH_SCORE
        return None if code in (expected, "un") or doubtful else str(code)


class Langid:
    @cached_property
    def _without_dialects(self) -> Any:
        langid = import_module("py3langid.langid")
        model = langid.LanguageIdentifier.from_model_file(langid.MODEL_FILE, norm_probs=True)
        # Dialects, which have three-letter codes, would take probability from their languages.
        model.set_languages([code for code in model.nb_classes if len(code) == 2])
        return model

    def guess(self, text: str) -> str | None:
        code, probability = self._without_dialects.classify(text)
        return str(code) if probability >= 0.9 else None

    def rival(self, text: str, expected: str) -> str | None:
        ranking = import_module("py3langid").rank(text)
        code, best = ranking[0]
        return str(code) if best - dict(ranking).get(expected, best) > _LANGID_MARGIN else None


@cache
def installed() -> Identifier:
    # CLD2 is ten times as fast and starts at once, but some platforms have no wheel of it.
    return Cld2() if find_spec("pycld2") else Langid()

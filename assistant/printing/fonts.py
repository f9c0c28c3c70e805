"""Finds a font for each character, so that a name in any script is printed as text. Messages are translated here."""

import re
import unicodedata
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont

from i18n.catalogs import translated

WIDE_FONTS = (
    "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
    "/usr/share/fonts/TTF/DejaVuSans.ttf",
    "/System/Library/Fonts/Supplemental/Arial Unicode.ttf",
    "C:/Windows/Fonts/arial.ttf",
)
"""Where systems keep a font with many scripts. The first that exists is embedded."""
READER_FONTS = {"HeiseiKakuGo-W5": "shift_jis", "STSong-Light": "gbk", "HYGothic-Medium": "euc_kr"}
"""East Asian fonts that the PDF reader supplies, each with an encoding that tells which characters it has."""
LOOK_ALIKES = str.maketrans("\N{NARROW NO-BREAK SPACE}\N{NON-BREAKING HYPHEN}", "\N{NO-BREAK SPACE}-")
"""French typography has these two, which Helvetica lacks."""


def runs(text: str, *, bold: bool = False) -> list[tuple[str, str]]:
    """Split text into (font, text). A character that no font has is spelled by its number, never dropped."""
    plain = "Helvetica-Bold" if bold else "Helvetica"
    text = unicodedata.normalize("NFC", translated(text)).translate(LOOK_ALIKES)
    characters = [_font_for(character, plain) for character in text]
    return [(font, "".join(shown for _, shown in run)) for font, run in groupby(characters, key=lambda pair: pair[0])]


def width(text: str, size: float, *, bold: bool = False) -> float:
    """The width of the text, in the unit of `size`."""
    return sum(pdfmetrics.stringWidth(part, font, size) for font, part in runs(text, bold=bold))


def wrap(text: str, size: float, most: float, *, bold: bool = False) -> list[str]:
    """Break text between words into lines no wider than `most`. A longer word gets a line of its own."""
    lines: list[str] = []
    used, space = 0.0, width(" ", size, bold=bold)
    for word in re.findall(r"[^ \n]+", translated(text)):  # A no-break space is no place to break.
        length = size * _word_width(word, bold)
        used += space + length
        if lines and used <= most:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
            used = length
    return lines


@lru_cache(maxsize=4096)
def _word_width(word: str, bold: bool) -> float:
    return width(word, 1, bold=bold)


def _font_for(character: str, plain: str) -> tuple[str, str]:
    if unicodedata.category(character) not in ("Cc", "Cs"):
        if character.encode("cp1252", "ignore"):
            return plain, character
        if (wide := _wide_font()) and ord(character) in wide.face.charToGlyph and ord(character) <= 0xFFFF:
            return wide.fontName, character
        for name, encoding in READER_FONTS.items():
            if character.encode(encoding, "ignore"):
                return _reader_font(name), character
    return plain, f"[U+{ord(character):04X}]"


@cache
def _wide_font() -> TTFont | None:
    for path in WIDE_FONTS:
        if Path(path).is_file():
            font = TTFont("Wide", path)
            pdfmetrics.registerFont(font)
            return font
    return None


@cache
def _reader_font(name: str) -> str:
    pdfmetrics.registerFont(UnicodeCIDFont(name))
    return name

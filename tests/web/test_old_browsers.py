"""The pages use nothing that Chromium 85 or Safari 15.0 lacks. The versions are from MDN's browser-compat-data."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PROPERTY = r"[{;]\s*"
TOO_NEW = {
    ".js": {
        "await outside a function (89)": r"^(?:(?:const|let) (?:(?!=>).)*)?\bawait\b",
        "private methods and static blocks (Safari 16.4)": r"\bstatic \{|#\w+\(",
        "a look-behind (Safari 16.4)": r"\(\?<[=!]",
        "a newer function": r"\b(?:structuredClone|AbortSignal\.(?:any|timeout)|\w+\.groupBy|Array\.fromAsync"
        r"|Promise\.(?:try|withResolvers)|URL\.(?:canParse|parse)|crypto\.randomUUID|Intl\.Segmenter)\(",
        "a newer method": r"\.(?:replaceChildren|findLast|findLastIndex|toSorted|toReversed|toSpliced|with|union"
        r"|intersection|difference|requestSubmit|checkVisibility|showPicker|showPopover|startViewTransition)\(",
        "a newer property": r"\.(?:inert|submitter)\b",
    },
    ".css": {
        "a newer selector": r":(?:has|is|where|modal)\(|:not\([^()]*,|&",
        "a newer rule": r"@(?:container|layer|property|scope|starting-style)|@media[^{]*[<>]",
        "a newer shorthand (87)": PROPERTY + r"(?:inset[\w-]*|(?:margin|padding|border)-(?:inline|block)):",
        "a transform as a property (104)": PROPERTY + r"(?:translate|rotate|scale):",
        "overflow-wrap: anywhere (Safari 15.4)": r"overflow-wrap: anywhere",
        "start and end in a flex box (93)": r"justify-content: (?:start|end)",
        "appearance without its prefix (Safari 15.4)": r"(?<!-webkit-appearance: none;) appearance:",
        "a newer unit": r"\d(?:cq\w+|r?lh)\b",
        "a viewport unit with no vh before it (108)": r"^(?:(?!\dvh).)*\d[dsl]v[hw]",
        "a newer color or grid": r"\b(?:color-mix|oklch|oklab|lch|light-dark)\(|\bsubgrid\b",
        "aspect-ratio (88), but for a picture, which has its own": r"^(?:(?!img|tile).)*[{;]\s*aspect-ratio:",
    },
}


@pytest.mark.parametrize("suffix", TOO_NEW)
def test_no_page_needs_a_newer_browser(suffix):
    files = [*ROOT.glob(f"web/static/**/*{suffix}"), *ROOT.glob(f"assistant/games/*/static/*{suffix}")]
    found = [
        f"{file.relative_to(ROOT)}:{number}: {feature}"
        for file in files
        for number, line in enumerate(file.read_text().splitlines(), 1)
        for feature, pattern in TOO_NEW[suffix].items()
        if re.search(pattern, line)
    ]
    assert len(files) > 5
    assert found == []

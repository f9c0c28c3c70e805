"""The shared pages in a language whose words are 40 % longer than the English ones, on a phone of 360 px."""

import re

import pytest

from assistant import app
from i18n.text import PLACE
from tests.browser.phones import HOST
from tests.languages import pseudo

SAYS = """async (voices) => {
    const { bestVoice, say } = await import("/static/speech.js");
    let lang;
    speechSynthesis.speak = (utterance) => (lang = utterance.lang);
    say(["Saluton"]);
    return [lang, bestVoice(voices).lang];
}"""
WORDS = """() => [...document.querySelectorAll("[aria-label], [alt]")]
    .map((each) => each.getAttribute("aria-label") ?? each.alt).join(" ") + document.title + document.body.innerText"""
SPILLS = """() => {
    const [texts, range, found] = [document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), new Range(), []];
    while (texts.nextNode()) {
        const parent = texts.currentNode.parentElement;
        if (!parent.checkVisibility() || parent.closest(".visually-hidden")) continue;
        range.selectNode(texts.currentNode);
        const box = (parent.closest(".button, a, .tag, .panel") ?? document.body).getBoundingClientRect();
        if (range.getBoundingClientRect().right > Math.min(box.right, innerWidth) + 1) found.push(parent.textContent);
    }
    return found;
}"""


@pytest.fixture
def longer(monkeypatch, tmp_path):
    def stretched(part):
        return part[0] if part["name"] else part[0] + "n" * round(0.4 * len(part[0]))

    plain = pseudo.pseudo
    monkeypatch.setattr(pseudo, "pseudo", lambda words: plain(re.sub(f"{PLACE.pattern}|[A-Za-z]+", stretched, words)))
    with pseudo.pseudo_language(tmp_path):
        yield pseudo.pseudo


def test_no_word_is_english_or_spills_over_and_the_voice_follows(longer, phone, tmp_path):
    with app.running(tmp_path / "data", host="127.0.0.1", port=0, camera=None) as umpire:
        url = f"http://{HOST}:{umpire.port}"
        page = phone(f"{url}/?code={umpire.code}", locale="eo-AT")
        allowed = ["Umpire", "English", "Deutsch", "Español", "Français", "Esperanto", "Zoink", "O Zoo le Mio", "ZOOB"]

        def check(shown):
            page.locator(shown).first.wait_for()
            assert pseudo.english_in(page.evaluate(WORDS), [*allowed, "Mia", umpire.code]) == []
            assert page.evaluate(SPILLS) == []

        page.get_by_label(longer("Your name")).fill("Mia")
        page.get_by_role("button", name=longer("Take a seat")).click()
        check(".seat")
        voices = [{"name": "", "lang": lang, "localService": True} for lang in ("en-AT", "eo-FR", "eo_AT")]
        assert page.evaluate(SAYS, voices) == ["eo-AT", "eo_AT"]
        page.locator(".menu summary").click()
        check(".menu nav")
        for path, shown in (("players", ".person"), ("backup", "form#restore"), ("join", "#join form"), ("no", "h1")):
            page.goto(f"{url}/{path}")
            check(shown)
        refusal = page.evaluate("async () => (await (await fetch('/api/command')).json()).error")
        assert refusal == longer("The umpire could not take that (error {status}).").format(status=405)
        page.goto("about:blank")

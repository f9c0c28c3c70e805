"""Phones in other languages than English."""

import re

import pytest
from playwright.sync_api import expect

from assistant.app import running
from assistant.games import GAMES
from assistant.rules.pieces import moved
from i18n.catalogs import codes, language, own_name, using
from tests.browser.phones import HOST
from tests.browser.tables import asks, catch_up, is_over
from tests.browser.test_zoink import answer_by_touch, tap
from tests.languages.pseudo import CODE, english_in, pseudo, pseudo_language

NAMES = ["Ana", "Ben", "Umpire", "ZOOB", *(game.title for game in GAMES.values())]
ALL_WORDS = """() => {
    const page = document.body.cloneNode(true);
    for (const it of page.querySelectorAll("script, noscript, .languages, .code, code, .invitation b")) it.remove();
    const walker = document.createTreeWalker(page, NodeFilter.SHOW_TEXT);
    const words = [document.title];
    while (walker.nextNode()) words.push(walker.currentNode.data);
    for (const name of ["aria-label", "alt", "title", "placeholder"])
        for (const it of page.querySelectorAll(`[${name}]`)) words.push(it.getAttribute(name));
    return words;
}"""
"""Hidden ones too, but for addresses, codes and each language's own name."""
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
SAYS = """async (voices) => {
    const { bestVoice, say } = await import("/static/speech.js");
    let lang;
    speechSynthesis.speak = (utterance) => (lang = utterance.lang);
    say(["Saluton"]);
    return [lang, bestVoice(voices).lang];
}"""


@pytest.fixture(scope="module")
def fifth_language():
    with pseudo_language():
        yield


def english_on(page):
    return {words for words in page.evaluate(ALL_WORDS) if english_in(words, NAMES)}


def take_a_seat(page, name):
    page.locator(".welcome").get_by_role("textbox").fill(name)
    page.keyboard.press("Enter")


@pytest.mark.parametrize("game", GAMES)
def test_no_moment_of_a_game_shows_english_in_the_pseudo_language(fifth_language, table, url, phone, game):
    table.send("anyone", do="choose", game=game, options={"trios": 1} if game == "zoink" else {})
    page = phone(url, locale=CODE)
    page.locator(".game-tile").first.wait_for()
    english, kinds = english_on(page), set()
    take_a_seat(page, "Ana")
    catch_up(page, table.until(lambda view: view["seats"]))
    english |= english_on(page)
    table.start("Ben")

    def is_new(view):
        prompts = table.referee_thread.current.prompts
        return {(prompt.kind, prompt.seat == "1") for prompt in prompts} - kinds

    while True:
        view = table.play_until(lambda view: is_over(view) or is_new(view))
        catch_up(page, view)
        page.locator("section.table > *").first.wait_for()
        english |= english_on(page)
        kinds |= is_new(view)
        if is_over(view):
            break
    for path in (f"/history/{view['game']['id']}", "/history", "/screen", f"/rules/{game}"):
        page.goto(url + path)
        page.locator("main :is(h1, h2)").first.wait_for()
        english |= english_on(page)
    assert len(kinds) >= 4
    assert english == set()


def test_no_other_page_shows_english_or_spills_over_and_the_voice_follows(fifth_language, phone, tmp_path):
    english, spills = set(), []

    def look(shown):
        page.locator(shown).first.wait_for()
        english.update(english_on(page))
        spills.extend(page.evaluate(SPILLS))

    with running(tmp_path, host="127.0.0.1", port=0, camera=None, host_names=[HOST]) as umpire:
        url = f"http://{HOST}:{umpire.port}"
        page = phone(f"{url}/join", locale=f"{CODE}-AT")
        look("#join form")
        page.goto(f"{url}/?code={umpire.code}")
        page.get_by_label(pseudo("Your name")).fill("Ana")
        page.get_by_role("button", name=pseudo("Take a seat")).click()
        look(".seat")
        voices = [{"name": "", "lang": lang, "localService": True} for lang in ("en-AT", "eo-FR", "eo_AT")]
        assert page.evaluate(SAYS, voices) == ["eo-AT", "eo_AT"]
        page.locator(".menu summary").click()
        look(".menu nav")
        paths = page.locator(".menu nav a").evaluate_all("(links) => links.map((it) => it.pathname)")
        for path in (*paths, "/nowhere"):
            page.goto(url + path)
            look({"/players": ".person", "/backup": "form#restore"}.get(path, "main :is(h1, h2)"))
        refusal = page.evaluate("async () => (await (await fetch('/api/command')).json()).error")
        assert refusal == pseudo("The umpire could not take that (error {status}).").format(status=405)
    assert spills == []
    assert len(paths) >= 10
    assert {"/players", "/backup"} <= set(paths)
    technical = "http:|Python|umpire pin|^(PDF|SVG|Letter)$"
    rest = {words for words in english if not re.search(technical, words) and str(tmp_path) not in words}
    assert rest <= set(map(own_name, codes()))


def test_two_phones_play_one_game_in_two_languages(table, url, phone):
    table.send("anyone", do="choose", game="zoink", options={"trios": 1})
    german, french = phone(url, locale="de-AT"), phone(url)
    french.get_by_label("Menu").click()
    french.get_by_role("button", name="Français").click()
    expect(french.locator("html")).to_have_attribute("lang", "fr")
    phones = {"1": german, "2": french}
    for seat, name in (("1", "Ana"), ("2", "Ben")):
        take_a_seat(phones[seat], name)
        table.until(lambda view, seat=seat: len(view["seats"]) == int(seat))
    table.start()

    mats = table.play_until(asks("draw"))["game"]["table"]["mats"]
    table.lay(mats)
    table.until(lambda view: view["camera"]["state"] == "watching")
    table.lay(moved(mats, "1", "2", {"purple": 2}))
    expect(german.locator(".steps li")).to_have_text(
        ["Leg 2 lila Pyramiden von der Matte von Ben auf die Matte von Ana."]
    )
    expect(french.locator(".steps li")).to_have_text(["Déplacez 2 violettes du tapis de Ben vers le tapis d’Ana."])
    assert table.view["call"]["steps"] == ["Move 2 purple from Ben's mat to Ana's mat."]
    table.lay(mats)
    table.until(lambda view: not view["call"])
    table.unplug()

    while not is_over(view := table.view):
        seat = next(iter(view["waiting"]["seats"]), "1")
        catch_up(phones[seat], view)
        with using(language({"1": "de", "2": "fr"}[seat])):
            own = table.referee_thread.view(table.device(seat))
            if own["pieces"]:
                tap(phones[seat], own["pieces"]["choices"][0]["label"])
            else:
                prompt = next(prompt for prompt in own["game"]["prompts"] if prompt["id"] == own["main"]["id"])
                answer_by_touch(phones[seat], prompt, own["game"]["table"]["colors"][seat])
        table.until(lambda now, before=view: now["version"] > before["version"])
    expect(german.get_by_role("heading", level=1)).to_contain_text("gewinn")
    expect(french.get_by_role("heading", level=1)).to_contain_text("gagn")

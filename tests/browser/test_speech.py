"""Which of a device's voices speaks."""

BEST = "async (voices) => (await import('/static/speech.js')).bestVoice(voices)?.name"


def voices(*uris, default):
    return [
        {"name": uri.rpartition(".")[2], "voiceURI": uri, "lang": "en-US", "localService": True, "default": default}
        for uri in uris
    ]


def test_safaris_joke_voices_are_passed_over_and_a_real_default_is_kept(url, phone):
    page = phone(url)
    jokes = voices("com.apple.speech.synthesis.voice.Albert", "com.apple.eloquence.en-US.Grandpa", default=True)
    samantha = voices("com.apple.voice.compact.en-US.Samantha", default=True)
    chosen = voices("First", default=False) + voices("Chosen", default=True)
    assert [page.evaluate(BEST, each) for each in (jokes + samantha, jokes, chosen)] == ["Samantha", None, "Chosen"]

"""The voice on a speaker of the Pi's own. It says only what every screen shows, so it never tells a secret."""

import logging
import subprocess

from assistant.referee import View
from i18n import joined
from i18n.catalogs import codes, negotiate
from i18n.text import ENGLISH

log = logging.getLogger(__name__)

MAX_LOG_LINES = 3
"""Lines of the log that are said at once, unless the last move has more."""
WORDS_PER_MINUTE = 155
"""A little below espeak-ng's usual pace, for a child."""


def _call(view: View) -> str:
    return joined(view.call.text, *view.call.steps) if view.call else ""


def _status(view: View) -> str:
    waiting = view.agenda.waiting
    return joined(waiting.text, *(view.pieces.steps if view.pieces and waiting.kind == "pieces" else ()))


def _log(before: View, view: View) -> list[str]:
    fresh = [line for line in view.snapshot.log if line.version > before.version]
    last_move = sum(line.version == fresh[-1].version for line in fresh)
    return [line.text for line in fresh[-max(MAX_LOG_LINES, last_move) :]]


def _drumroll(before: View, view: View) -> list[str]:
    was, match = before.snapshot.match, view.snapshot.match
    words = was and match and was.id == match.id and view.game.drumroll(before.state, view.state)
    return [words] if words else []


def text_to_say(before: View, view: View) -> str | None:
    """What to say now, in place of anything still unsaid. Empty to fall silent, and None to go on."""
    if view.call and _call(view) != _call(before):
        return _call(view)
    # Play goes on through a doubt, which may last all evening.
    if view.call and view.call.kind != "doubt":
        return None
    lines = _drumroll(before, view) + _log(before, view)
    if view.notice and view.notice != before.notice:
        lines.append(view.notice.text)
    if view.todo != before.todo:
        lines += view.todo
    if (before.call and not view.call) or _status(view) != _status(before):
        lines.append(_status(view))
    return joined(*dict.fromkeys(lines)) if lines else None


class Speaker:
    """Speaks each new view through espeak-ng. It never waits for the speech."""

    def __init__(self, view: View, device: str | None = None, language: str = "en") -> None:
        self._previous, self._language = view, negotiate([language])
        if self._language is ENGLISH and not language.lower().startswith(ENGLISH.code):
            log.error("The speaker has no language %r, and speaks English. It has: %s.", language, ", ".join(codes()))
        voice = "en-us" if self._language is ENGLISH else self._language.code.lower()
        self._command = ["espeak-ng", "--stdin", "-b1", f"-v{voice}", f"-s{WORDS_PER_MINUTE}"]
        self._command += [f"-d{device}"] if device else []
        self._speaking: subprocess.Popen[bytes] | None = None
        self._warned = False

    def __call__(self, view: View) -> None:
        text, self._previous = text_to_say(self._previous, view), view
        if text is not None:
            self.stop()
        if text:
            self._say(self._language.translate(text))

    def stop(self) -> None:
        if self._speaking:
            self._speaking.kill()
            self._speaking.wait()
            self._speaking = None

    def _say(self, text: str) -> None:
        try:
            quiet = subprocess.DEVNULL
            self._speaking = subprocess.Popen(self._command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet)
            assert self._speaking.stdin, "it was opened with a pipe"
            with self._speaking.stdin as pipe:
                # Between double brackets, espeak-ng would read a name as phonemes.
                pipe.write(text.replace("[", " ").encode())
        except OSError as error:
            if not self._warned:
                log.error("The speaker stays silent: espeak-ng cannot be run (%s). Install it with apt.", error)
            self._warned = True

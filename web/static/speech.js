// The device's own voice, which needs no internet.

import { locale } from "./i18n.js";

const { language, region } = new Intl.Locale(locale).maximize();

export const canSpeak = "speechSynthesis" in window;

/** Say these lines in place of whatever is still unsaid, which is out of date. */
export function say(lines) {
  if (!canSpeak) return;
  speechSynthesis.cancel();
  const text = lines.filter(Boolean).join(" ");
  if (!text) return;
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.lang = `${language}-${region}`;
  utterance.voice = bestVoice(speechSynthesis.getVoices());
  speechSynthesis.speak(utterance);
}

/** The local voice of this language that the user has made the default, or else a plain one. Null leaves it to the browser. */
export function bestVoice(all) {
  const tag = (voice) => voice.lang.split(/[-_]/); // Android writes de_DE.
  const voices = all.filter((voice) => voice.localService && tag(voice)[0] === language);
  const defaults = voices.filter((voice) => voice.default);
  if (defaults.length === 1) return defaults[0];
  // Safari calls every voice the default, and Apple's lists begin with joke voices. Samantha is its usual English one.
  const plain = voices.filter(({ voiceURI }) => !/eloquence|speech\.synthesis\.voice/.test(voiceURI));
  return voices.find(({ name }) => name.startsWith("Samantha")) ?? plain.find((voice) => tag(voice)[1] === region) ?? plain[0] ?? null;
}

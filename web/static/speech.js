// The device's own voice, which needs no internet.

export const canSpeak = "speechSynthesis" in window;

/** Say these lines in place of whatever is still unsaid, which is out of date. */
export function say(lines) {
  if (!canSpeak) return;
  speechSynthesis.cancel();
  const text = lines.filter(Boolean).join(" ");
  if (!text) return;
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.lang = "en-US";
  utterance.voice = bestVoice(speechSynthesis.getVoices());
  speechSynthesis.speak(utterance);
}

/** The local English voice that the user has made the default, or else a plain one. Null leaves it to the browser. */
export function bestVoice(all) {
  const voices = all.filter((voice) => voice.localService && voice.lang.startsWith("en"));
  const defaults = voices.filter((voice) => voice.default);
  if (defaults.length === 1) return defaults[0];
  // Safari calls every voice the default, and Apple's lists begin with joke voices. Samantha is its usual one.
  const plain = voices.filter(({ voiceURI }) => !/eloquence|speech\.synthesis\.voice/.test(voiceURI));
  return voices.find(({ name }) => name.startsWith("Samantha")) ?? plain.find(({ lang }) => /^en.US/.test(lang)) ?? plain[0] ?? null;
}

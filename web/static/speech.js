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
  const voices = speechSynthesis.getVoices().filter((voice) => voice.localService && voice.lang.startsWith("en"));
  utterance.voice = voices.find((voice) => voice.default) ?? voices.find((voice) => voice.lang === "en-US") ?? voices[0] ?? null;
  speechSynthesis.speak(utterance);
}

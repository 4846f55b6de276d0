// The knock of a stone on wood, made without a sound file.

import { settings } from "../settings.js";

/** @type {AudioContext | undefined} */
let audio;

export function playMoveSound() {
  if (settings.sound && !document.hidden && navigator.userActivation?.hasBeenActive) {
    // Opening the sound device takes a while, and must not hold up the move's frame.
    requestAnimationFrame(() => setTimeout(strike));
  }
}

function strike() {
  audio ??= new AudioContext();
  const now = audio.currentTime;
  for (const [pitch, volume, length] of [
    [1900, 0.1, 0.025],
    [820, 0.16, 0.05],
    [310, 0.14, 0.08],
  ]) {
    const tone = new OscillatorNode(audio, { frequency: pitch });
    const fade = new GainNode(audio);
    fade.gain.setValueAtTime(volume, now).exponentialRampToValueAtTime(0.001, now + length);
    tone.connect(fade).connect(audio.destination);
    tone.start(now);
    tone.stop(now + length);
  }
}

// Keeps the screen awake during a ride or a drill.

import { unlockSound } from "./audio.js";
import { h } from "./dom.js";

/** @typedef {{ release(): void, released: boolean }} WakeLock */

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function keepAwake(root, signal) {
  const { wakeLock } = /** @type {{ wakeLock?: { request(type: "screen"): Promise<WakeLock> } }} */ (navigator);
  /** @type {WakeLock | undefined} */
  let lock;
  /** @type {HTMLVideoElement | undefined} */
  let video;

  function playVideo() {
    video = video ?? root.appendChild(blankVideo(signal));
    // Refused until the rider has touched the page; the next touch tries again.
    video.play().catch(() => undefined);
  }

  function hold() {
    if (document.hidden || lock?.released === false) return;
    if (!wakeLock) return playVideo();
    wakeLock.request("screen").then(
      (granted) => {
        lock?.release();
        lock = granted;
        if (signal.aborted) granted.release();
      },
      () => signal.aborted || playVideo(),
    );
  }

  // A hidden page loses its lock, and its video is paused.
  for (const type of ["visibilitychange", "click", "keydown"]) {
    document.addEventListener(type, hold, { signal });
  }
  signal.addEventListener("abort", () => lock?.release());
  hold();
}

/**
 * The Wake Lock API needs HTTPS, which a service on a home network lacks. But browsers also stay
 * awake for a playing video that has a sound track, is not muted and does not loop. This one is
 * endless, blank and silent.
 * @param {AbortSignal} signal
 */
function blankVideo(signal) {
  const canvas = h("canvas", { width: 2, height: 2 });
  const paint = () => canvas.getContext("2d")?.fillRect(0, 0, 2, 2);
  paint();
  const stream = canvas.captureStream();
  const audio = unlockSound();
  const [silence, track] = [
    new ConstantSourceNode(audio, { offset: 0 }),
    audio.createMediaStreamDestination(),
  ];
  silence.connect(track);
  silence.start();
  stream.addTrack(track.stream.getAudioTracks()[0]);
  const painter = setInterval(paint, 1000);
  signal.addEventListener("abort", () => {
    clearInterval(painter);
    silence.stop();
    for (const each of stream.getTracks()) each.stop();
  });
  const video = h("video", { class: "keep-awake", playsinline: true, "aria-hidden": true });
  video.srcObject = stream;
  return video;
}

// The editor's picture of the workout. Dragging a block up or down changes its power, dragging it
// sideways moves it, and the handles of the selected one change its ends and its length.

import { thresholdName } from "../lib/areas.js";
import { color, createCanvas } from "../lib/canvas.js";
import { h } from "../lib/dom.js";
import { formatDuration } from "../lib/format.js";
import { drawBlocks } from "../lib/profile.js";
import { layOutSteps, profileCeiling } from "../lib/steps.js";
import { lengthOf, move, powerOf, rewrite, withLength, withPower } from "./edits.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {import("./draft.js").Preview} Preview */
/** @typedef {import("./draft.js").StepLine} StepLine */
/** @typedef {"start" | "end" | "power" | "length" | "order"} Grip */

/** Room below the blocks, for the time axis and the length's handle. */
const axisHeight = 36;
/** A press that strays less than this is a tap. */
const slack = 6;

/**
 * @param {Draft} draft
 * @param {AbortSignal} signal
 * @param {(step: StepLine) => void} onDrag Gets the step as it would be if it were let go now.
 */
export function createGraph(draft, signal, onDrag) {
  /** Which of a repeated step's blocks has the handles. */
  let pressed = 0;
  /**
   * The step as dragged, shown until the service has read the new text.
   * @type {StepLine | undefined}
   */
  let dragged;
  /** The line that a block would be moved past. */
  let destination = 0;

  const canvas = createCanvas(draw, { label: "The workout's blocks", signal, class: "workout-canvas" });
  const grips = /** @type {Grip[]} */ (["start", "end", "power", "length"]);
  const handles = grips.map((grip) => h("div", { class: "workout-handle", "data-grip": grip, hidden: true }));
  const element = h("div", { class: "workout-graph" }, canvas.element, handles);

  /**
   * The scales come from the text and not from the drag, so that they hold still under the finger.
   * @param {Preview} preview
   */
  function layOut(preview) {
    const settled = layOutSteps(preview.profile, preview.ftp_w);
    const [width, height] = [canvas.element.clientWidth, canvas.element.clientHeight - axisHeight];
    const seconds = settled[settled.length - 1].to * 1.04;
    const ceiling = profileCeiling(settled) * 1.12;
    return {
      blocks: dragged ? layOutSteps(profileWith(preview, dragged), preview.ftp_w) : settled,
      x: (/** @type {number} */ time) => (time / seconds) * width,
      y: (/** @type {number} */ fraction) => height * (1 - fraction / ceiling),
      secondsPerPixel: seconds / width,
      fractionPerPixel: ceiling / height,
    };
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number} width
   */
  function draw(context, width) {
    const { preview, selected } = draft;
    for (const handle of handles) handle.hidden = true;
    if (!preview) return;
    const { blocks, x, y, secondsPerPixel } = layOut(preview);
    const ofLine = (/** @type {number | undefined} */ line) => blocks.filter((_, index) => preview.step_lines[index] === line);
    context.fillStyle = color("--surface-2");
    for (const { from, to } of ofLine(selected?.line)) context.fillRect(x(from), 0, x(to) - x(from), y(0));
    context.globalAlpha = draft.problem ? 0.3 : 1;
    drawBlocks(context, blocks, x, y);
    context.globalAlpha = 1;

    context.fillStyle = color("--muted");
    for (let left = 0; left < width; left += 8) context.fillRect(left, Math.round(y(1)), 4, 1);
    context.textAlign = "right";
    context.fillText(`Dashed line: ${thresholdName()}, ${preview.ftp_w} W`, width, 12);
    const tick = [30, 60, 300, 600, 900, 1800, 3600, 7200].find((each) => x(each) > 64) ?? Math.ceil(secondsPerPixel / 36) * 3600;
    context.textAlign = "center";
    for (let time = tick; x(time) < width - 24; time += tick) {
      if (time <= 60 || time % 60 === 0) context.fillText(formatDuration(time), x(time), y(0) + 18);
    }
    if (!selected) return;
    context.fillStyle = color("--text");
    for (const { from, to } of destination === selected.line ? [] : ofLine(destination)) {
      context.fillRect(x(destination < selected.line ? from : to) - 2, 0, 4, y(0));
    }

    if (preview.step_lines[pressed] !== selected.line) pressed = preview.step_lines.indexOf(selected.line);
    const { from, to, start, end } = blocks[pressed];
    const power = powerOf(selected);
    const isRamp = power && power.start !== power.end;
    const places = [
      isRamp && [x(from), y(start)],
      isRamp && [x(to), y(end)],
      power && !isRamp && [x((from + to) / 2), y(start)],
      lengthOf(selected) !== undefined && [x(to), y(0)],
    ];
    places.forEach((place, index) => {
      if (!place) return;
      handles[index].hidden = false;
      handles[index].style.left = `${Math.min(place[0], width)}px`;
      handles[index].style.top = `${Math.max(place[1], 0)}px`;
    });
  }

  element.addEventListener("pointerdown", (down) => {
    const { preview, text } = draft;
    if (!preview || draft.problem || !draft.isSettled || dragged || !down.isPrimary || down.button !== 0) return;
    const { blocks, x, secondsPerPixel, fractionPerPixel } = layOut(preview);
    const indexAt = (/** @type {PointerEvent} */ event) => {
      const offset = event.clientX - element.getBoundingClientRect().left;
      const index = blocks.findIndex((block) => offset < x(block.to));
      return index < 0 ? blocks.length - 1 : index;
    };
    let grip = /** @type {Grip | undefined} */ (/** @type {HTMLElement} */ (down.target).dataset.grip);
    if (!grip) pressed = indexAt(down);
    draft.select(preview.step_lines[pressed]);
    const step = draft.selected;
    if (!step) return;
    const dragging = new AbortController();
    element.setPointerCapture(down.pointerId);

    /** @param {PointerEvent} event */
    const follow = (event) => {
      const [right, up] = [event.clientX - down.clientX, down.clientY - event.clientY];
      if (event.pointerId !== down.pointerId || (!grip && Math.hypot(right, up) < slack)) return;
      grip = grip ?? (Math.abs(up) > Math.abs(right) ? "power" : "order");
      if (grip === "order") {
        destination = preview.step_lines[indexAt(event)];
      } else if (grip === "length") {
        // The copies before it grow too, and the handle has to stay under the finger.
        const copies = preview.step_lines.slice(0, pressed + 1).filter((line) => line === step.line).length;
        const growth = (right * secondsPerPixel) / copies / (blocks[pressed].to - blocks[pressed].from);
        dragged = withLength(step, (lengthOf(step) ?? 0) * (1 + growth));
      } else {
        const change = Math.round(up * fractionPerPixel * ("start_w" in step ? preview.ftp_w : 100));
        dragged = withPower(step, grip === "end" ? 0 : change, grip === "start" ? 0 : change);
      }
      if (dragged) onDrag(dragged);
      canvas.redraw();
    };

    /** @param {PointerEvent} event */
    const letGo = (event) => {
      if (event.pointerId !== down.pointerId) return;
      dragging.abort();
      if (event.type === "pointerup" && draft.text === text) {
        if (dragged) draft.change(rewrite(text, dragged));
        else if (destination) draft.change(move(text, step.line, destination));
      }
      destination = 0;
      draft.settled.then(() => {
        dragged = undefined;
        draft.announce();
      });
    };

    element.addEventListener("pointermove", follow, { signal: dragging.signal });
    element.addEventListener("pointerup", letGo, { signal: dragging.signal });
    element.addEventListener("pointercancel", letGo, { signal: dragging.signal });
  });

  draft.addEventListener("change", () => {
    element.setAttribute("aria-busy", String(!draft.isSettled));
    canvas.redraw();
  });
  return element;
}

/**
 * The profile with every copy of a step changed.
 * @param {Preview} preview
 * @param {StepLine} step
 */
function profileWith(preview, step) {
  const before = preview.lines.find(({ line }) => line === step.line) ?? step;
  const stretch = (lengthOf(step) ?? 1) / (lengthOf(before) ?? 1);
  return preview.profile.map((block, index) => {
    if (preview.step_lines[index] !== step.line) return block;
    return { ...(powerOf(step) ? step : block), duration_s: (block.duration_s ?? 0) * stretch };
  });
}

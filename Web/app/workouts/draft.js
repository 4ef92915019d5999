// The workout that is being edited. Its text is the one truth, and the service says what it means.

import { api } from "../lib/api.js";
import { sentence } from "../lib/format.js";

/**
 * @typedef {Api.WorkoutPreviewLine} StepLine A line that holds a step.
 *
 * What a text with no mistake means.
 * @typedef {Api.WorkoutPreview & Required<Pick<Api.WorkoutPreview, "profile" | "step_lines" | "lines" | "ftp_w">>} Preview
 */

/** Keys that follow each other within this time are undone together. */
const burstMs = 1000;
const undoLimit = 200;

/** Fires `change` when the text, its meaning or the selection has changed. */
export class Draft extends EventTarget {
  /** @param {string} text */
  constructor(text) {
    super();
    this.text = text;
    /**
     * The meaning of the latest text that had one.
     * @type {Preview | undefined}
     */
    this.preview = undefined;
    /** @type {{ error: string, line?: number } | undefined} */
    this.problem = undefined;
    this.selectedLine = 0;
    /** @type {string[]} */
    this.past = [];
    /** @type {string[]} */
    this.future = [];
    this.typedAt = 0;
    this.isSettled = false;
    /** Resolves once `preview` or `problem` is about the present text. */
    this.settled = this.read();
  }

  /** The selected step, unless the text has a mistake. */
  get selected() {
    if (this.problem) return undefined;
    return this.preview?.lines.find(({ line }) => line === this.selectedLine);
  }

  /** @param {number} line */
  select(line) {
    this.selectedLine = line;
    this.announce();
  }

  /** @param {string} text */
  type(text) {
    const isSameBurst = Date.now() - this.typedAt < burstMs;
    if (isSameBurst) this.show(text);
    else this.change({ text, line: this.selectedLine });
    this.typedAt = Date.now();
  }

  /**
   * Makes a change that one undo takes back.
   * @param {{ text: string, line: number }} edit The new text, and the line to select.
   */
  change({ text, line }) {
    if (text === this.text) return this.announce();
    this.past = [...this.past.slice(1 - undoLimit), this.text];
    this.future = [];
    this.selectedLine = line;
    this.show(text);
  }

  undo() {
    this.travel(this.past, this.future);
  }

  redo() {
    this.travel(this.future, this.past);
  }

  /**
   * @param {string[]} from
   * @param {string[]} to
   */
  travel(from, to) {
    const text = from.pop();
    if (text === undefined) return;
    to.push(this.text);
    this.show(text);
  }

  /** @param {string} text */
  show(text) {
    this.text = text;
    this.typedAt = 0;
    this.settled = this.read();
    this.announce();
  }

  /** @returns {Promise<void>} */
  async read() {
    const { text } = this;
    this.isSettled = false;
    /** @type {Api.WorkoutPreview} */
    const answer = await api.post("/api/workouts/preview", { text }).catch((error) => ({ error: sentence(error) }));
    if (text !== this.text) return this.settled;
    this.problem = answer.error ? { error: sentence(answer.error), line: answer.line } : undefined;
    // With no step at all there is no older shape worth showing.
    if (!answer.error) this.preview = /** @type {Preview} */ (answer);
    else if (!answer.line) this.preview = undefined;
    this.isSettled = true;
    this.announce();
  }

  announce() {
    this.dispatchEvent(new Event("change"));
  }
}

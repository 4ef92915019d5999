// Lowers the resolution, and then the frame rate, on a screen that cannot keep up.

const scales = [1, 0.8, 0.64, 0.5, 0.4];
/** A picture that takes longer than this is slow, in milliseconds. One that takes less than `quick` has room to spare. */
const [slow, quick] = [55, 20];
/** A screen that refreshes faster than 60 times a second is given no more pictures than that. */
const shortestGap = 14;

export class Pacing {
  constructor() {
    this.level = 0;
    /** Counts slow pictures up and quick ones down. */
    this.strain = 0;
    /** How many quick pictures earn a finer level. It doubles at each try, so that the picture does not keep changing. */
    this.proof = 200;
    this.nextAt = 0;
  }

  /** The part of the full resolution to draw at. */
  get scale() {
    return scales[this.level];
  }

  /**
   * @param {number} startedAt When a picture was begun, in milliseconds.
   * @param {number} endedAt When it was found to be done.
   */
  record(startedAt, endedAt) {
    const cost = endedAt - startedAt;
    const isCoarsest = this.level === scales.length - 1;
    if (cost > slow) this.strain = Math.max(0, this.strain) + Math.min(4, cost / slow);
    else this.strain = cost < quick ? this.strain - 1 : Math.max(0, this.strain - 1);
    if (this.strain >= 6 && !isCoarsest) Object.assign(this, { level: this.level + 1, strain: 0 });
    if (this.strain < -this.proof && this.level > 0) Object.assign(this, { level: this.level - 1, strain: 0, proof: this.proof * 2 });
    this.strain = Math.min(this.strain, 6);
    // Resting between slow pictures leaves the page time for taps.
    const rests = cost > slow && (isCoarsest || cost > 4 * slow);
    this.nextAt = rests ? endedAt + Math.min(1000, cost) : startedAt + shortestGap;
  }
}

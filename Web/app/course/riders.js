// How the riders look, and where each is in a frame.

/** @typedef {import("../scene/actors.js").Rider} Rider */
/** @typedef {{ time: number, seconds: number }} Frame */

export const rivalDress = { id: "rival", name: "Rival", lane: -0.6, look: { jersey: "#e5484d", bike: "#23283a", hat: "cap", trail: "none" } };
export const ghostDress = { id: "ghost", name: "Your best", lane: -1.6, isGhost: true, look: { jersey: "#b9a5ff", bike: "#b9a5ff", hat: "helmet", trail: "none" } };

/**
 * @param {import("./housemates.js").Housemate} housemate
 * @param {number} order
 */
export const housemateDress = ({ id, name, course }, order) => ({ id, name, look: course.look, lane: order % 2 ? 2.1 : -0.2 });

/**
 * Without a cadence sensor, the legs turn whenever there is power.
 * @param {Api.RideStatus} status
 */
export const cadenceOf = ({ state, cadence_rpm: cadence, power_3s_w: watts }) => (state === "riding" ? cadence ?? (watts ? 85 : 0) : 0);

/**
 * Riders who each move smoothly between their reports.
 * @template Report
 */
export class Riders {
  /** @param {() => import("../roads/motion.js").Motion<Report>} createMotion */
  constructor(createMotion) {
    this.createMotion = createMotion;
    this.time = 0;
    /** @type {Map<string, { dress: Omit<Rider, "point" | "heading" | "speed">, motion: import("../roads/motion.js").Motion<Report> }>} */
    this.members = new Map();
  }

  /**
   * Anyone who is left out has gone. The first is this screen's rider.
   * @param {{ dress: Omit<Rider, "point" | "heading" | "speed">, report: Report, isMoving: boolean }[]} reports
   */
  report(reports) {
    const before = this.members;
    this.members = new Map();
    for (const { dress, report, isMoving } of reports) {
      const motion = before.get(dress.id)?.motion ?? this.createMotion();
      motion.report(report, isMoving);
      this.members.set(dress.id, { dress, motion });
    }
  }

  /**
   * The view and the map may both ask in one frame.
   * @param {Frame} frame
   */
  at({ time }) {
    const seconds = Math.min(1, time - this.time);
    this.time = time;
    return [...this.members.values()].map(({ dress, motion }) => ({ ...dress, ...motion.advance({ time, seconds }) }));
  }
}

import Training
import WatthouseFileDecoding

extension ZWOFile {
  /// The steps are all timed or all by distance, and all in percent or all in watts.
  static func write(_ workout: Workout, steps: [Workout.Step], ftp: Power) -> [UInt8] {
    let isInWatts = steps.contains { $0.target?.unit == .watts }
    let scaled = steps.map { step in
      var step = step
      if isInWatts { step.target = step.target?.converted(to: .ftp) { $0 / ftp.watts } }
      return step
    }
    var xml = XMLWriter()
    xml.element(root) { xml in
      xml.leaf("name", text: workout.name)
      xml.leaf("description", text: workout.notes)
      xml.leaf("sportType", text: "bike")
      xml.leaf("durationType", text: steps[0].metres == nil ? nil : "distance")
      xml.leaf("ftpOverride", text: isInWatts ? ftp.watts.shortText() : nil)
      xml.element("workout") { xml in
        for (steps, times) in scaled.blocks(ofLengths: 2...2) {
          if times > 1, steps.allSatisfy(\.suitsIntervals) {
            write(on: steps[0], off: steps[1], times: times, to: &xml)
          } else {
            for step in repeatElement(steps, count: times).joined() { write(step, to: &xml) }
          }
        }
      }
    }
    return xml.bytes
  }

  private static func write(
    on: Workout.Step, off: Workout.Step, times: Int, to xml: inout XMLWriter
  ) {
    xml.element(
      "IntervalsT",
      [
        "Repeat": String(times), "OnDuration": on.amount, "OffDuration": off.amount,
        "OnPower": text(on.target?.start), "OffPower": text(off.target?.start),
        "Cadence": text(on.cadence?.lowerBound), "CadenceResting": text(off.cadence?.lowerBound),
      ])
  }

  private static func write(_ step: Workout.Step, to xml: inout XMLWriter) {
    var name = "FreeRide"
    var power: (flat: Double?, low: Double?, high: Double?)
    if let target = step.target {
      name = target.start == target.end ? "SteadyState" : "Ramp"
      if name == "Ramp" {
        (power.low, power.high) = (target.start, target.end)
      } else if target.margin > 0 {
        (power.low, power.high) = (target.low, target.high)
      } else {
        power.flat = target.start
      }
    }
    let range = step.hasCadenceRange ? step.cadence : nil
    let isFlatRoad = step.target == nil && step.grade?.percent == 0
    let attributes: XMLWriter.Attributes = [
      "Duration": step.amount, "Power": text(power.flat), "PowerLow": text(power.low),
      "PowerHigh": text(power.high), "Cadence": range == nil ? text(step.cadence?.lowerBound) : nil,
      "CadenceLow": text(range?.lowerBound), "CadenceHigh": text(range?.upperBound),
      "FlatRoad": isFlatRoad ? "1" : nil, "Slope": isFlatRoad ? nil : text(step.grade?.percent),
      "ramptest": step.role == .rampTest ? "1" : nil,
    ]
    xml.element(name, attributes) { xml in
      for cue in step.cues {
        xml.element("textevent", ["timeoffset": text(cue.offsetSeconds), "message": cue.text])
      }
    }
  }

  private static func text(_ value: Double?) -> String? { value?.shortText(places: 4) }
}

extension Workout.Step {
  fileprivate var amount: String? { (seconds ?? metres)?.shortText() }
  fileprivate var hasCadenceRange: Bool { cadence?.lowerBound != cadence?.upperBound }

  /// Whether an `IntervalsT` can say all there is about it.
  fileprivate var suitsIntervals: Bool {
    guard let target, target.start == target.end, target.margin == 0 else { return false }
    return cues.isEmpty && grade == nil && role != .rampTest && !hasCadenceRange
  }
}

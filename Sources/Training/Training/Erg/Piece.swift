import FitnessUnits
import WatthouseBasics

/// A workout as an erg's owner asks for it: one length, perhaps several times with a rest between.
package struct Piece: Hashable, Sendable {
  package var length: ErgLength
  package var count = 1
  package var restSeconds = 0.0
  /// In the machine's own terms.
  package var paceSeconds: Double?
  package var twoKOffsetSeconds: Double?
  package var disciplineId = "rower"

  package var name: String { count > 1 ? "\(count) × \(length.name)" : length.name }

  package func workout() throws -> Workout {
    let discipline = Discipline(id: disciplineId) ?? .rower
    let target =
      paceSeconds.map { Workout.Target($0, discipline.paceUnit) }
      ?? twoKOffsetSeconds.map { Workout.Target($0, .twoKOffset) }
    let work = Workout.Step(length.stepLength, target: target)
    let rest = restSeconds > 0 ? [Workout.Step(.time(seconds: restSeconds), role: .rest)] : []
    let steps = Array(repeatElement([work], count: count).joined(separator: rest))
    var workout = try Refusal.blamingInput { try Workout(name: name, steps: steps) }
    workout.sport = discipline.sport
    return workout
  }
}

extension Piece {
  static let rowerClassics = [
    Piece(length: .metres(500)), Piece(length: .metres(2000)), Piece(length: .metres(5000)),
    Piece(length: .seconds(1800)), Piece(length: .metres(1000), count: 4, restSeconds: 180),
  ]
  static let bikeErgClassics = [
    Piece(length: .metres(1000)), Piece(length: .metres(4000)), Piece(length: .metres(10_000)),
    Piece(length: .seconds(1800)), Piece(length: .metres(2000), count: 4, restSeconds: 180),
  ]
  /// Those of Concept2's rankings.
  static let rankedOnRower =
    [100, 500, 1000, 2000, 5000, 6000, 10_000, 21_097, 42_195].map(ErgLength.metres)
    + [60, 240, 1800, 3600].map(ErgLength.seconds)
  static let rankedOnBikeErg =
    [200, 500, 1000, 4000, 10_000, 20_000, 40_000, 100_000].map(ErgLength.metres)
    + [60, 1800, 3600].map(ErgLength.seconds)
}

extension Piece: JSONObject {
  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("discipline", "`rower`, `ski_erg` or `bike_erg`. Absent: `rower`") {
      Optional($0.disciplineId)
    }
    fields.include(\.length)
    fields.add("count", "How many intervals, up to 50") { $0.count > 1 ? $0.count : nil }
    fields.add("rest_s", "Between them, up to 595") { $0.restSeconds > 0 ? $0.restSeconds : nil }
    fields.add("pace_s", "The target, for 500 m or a BikeErg's 1,000 m", \.paceSeconds)
    fields.add("two_k_offset_s", "Or the target in seconds over one's 2k pace", \.twoKOffsetSeconds)
  }
}

extension Piece: Decodable {
  private enum CodingKeys: CodingKey {
    case discipline, distanceM, durationS, energyKcal, count, restS, paceS, twoKOffsetS
  }

  package init(from decoder: any Decoder) throws {
    let values = try decoder.container(keyedBy: CodingKeys.self)
    func number(_ key: CodingKeys, _ name: String, in range: ClosedRange<Int>, isWhole: Bool = true)
      throws -> Double?
    {
      guard let value = try values.decodeIfPresent(Double.self, forKey: key) else { return nil }
      guard value >= Double(range.lowerBound), value <= Double(range.upperBound),
        !isWhole || value == value.rounded()
      else {
        throw Refusal.invalid(
          "the piece's \"\(name)\" must be a \(isWhole ? "whole " : "")number "
            + "from \(range.lowerBound) to \(range.upperBound)")
      }
      return value
    }
    let lengths = [
      try number(.distanceM, "distance_m", in: 100...999_999).map(ErgLength.metres),
      try number(.durationS, "duration_s", in: 20...35_999).map(ErgLength.seconds),
      try number(.energyKcal, "energy_kcal", in: 5...9999).map(ErgLength.kilocalories),
    ].compactMap { $0 }
    guard lengths.count == 1 else {
      throw Refusal.invalid(
        "a piece needs one of \"distance_m\", \"duration_s\" and \"energy_kcal\"")
    }
    length = lengths[0]
    count = Int(try number(.count, "count", in: 1...MonitorPlan.mostIntervals) ?? 1)
    restSeconds = try number(.restS, "rest_s", in: 0...MonitorPlan.longestRestSeconds) ?? 0
    paceSeconds = try number(.paceS, "pace_s", in: 50...900, isWhole: false)
    twoKOffsetSeconds = try number(.twoKOffsetS, "two_k_offset_s", in: -30...120, isWhole: false)
    guard paceSeconds == nil || twoKOffsetSeconds == nil else {
      throw Refusal.invalid("a piece takes \"pace_s\" or \"two_k_offset_s\", and not both")
    }
    disciplineId = try values.decodeIfPresent(String.self, forKey: .discipline) ?? disciplineId
    guard Discipline(id: disciplineId)?.paceMetres != nil else {
      throw Refusal.invalid("the piece's \"discipline\" must be rower, ski_erg or bike_erg")
    }
  }
}

extension Discipline {
  var paceUnit: Workout.Target.Unit { paceMetres == 1000 ? .bikeErgPace : .pace }
  /// The piece whose pace targets can be relative to.
  package var twoK: ErgLength { .metres(4 * (paceMetres ?? 500)) }
}

extension Workout {
  package var needsTwoKPace: Bool { steps.contains { $0.target?.unit == .twoKOffset } }

  /// With the targets that are relative to a 2k pace as plain paces.
  package func resolving(twoKPace pace: Double, on discipline: Discipline) throws -> Workout {
    var steps = steps
    for index in steps.indices {
      guard var target = steps[index].target, target.unit == .twoKOffset else { continue }
      target.unit = discipline.paceUnit
      target.start = (pace + target.start).rounded(places: 1).clamped(to: 50...900)
      target.end = (pace + target.end).rounded(places: 1).clamped(to: 50...900)
      steps[index].target = target
    }
    var resolved = try Workout(name: name, notes: notes, steps: steps)
    resolved.sport = sport
    return resolved
  }
}

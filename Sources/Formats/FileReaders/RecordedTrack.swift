import Training

/// Tells a GPX track that a phone recorded from a planned one, whose times are invented.
enum RecordedTrack {
  /// Programs whose planned routes have no times.
  private static let recorders = [
    "strava", "apple health", "opentracks", "geo tracker", "runkeeper",
  ]

  /// Whether the file's own words say that it is a recording.
  static func isStated(creator: String, type: String) -> Bool {
    let creator = creator.lowercased()
    // Garmin gives its activities a type, and its courses none.
    return recorders.contains { creator.contains($0) }
      || (creator.hasPrefix("garmin") && !type.isEmpty)
  }

  /// A planner works its times out from the distance, and never stops. A recorder takes points by the
  /// clock, at a speed that changes, but smoothly.
  static func hasHumanPace(_ samples: [Sample]) -> Bool {
    let legs = zip(samples, samples.dropFirst()).compactMap {
      from, to -> (seconds: Int, speed: Double)? in
      guard let start = from.position, let end = to.position, to.second > from.second else {
        return nil
      }
      let seconds = to.second - from.second
      return (seconds, start.metres(to: end) / Double(seconds))
    }
    guard legs.count >= 20 else { return false }
    let step = legs.map(\.seconds).sorted()[legs.count / 2]
    let speeds = legs.filter { $0.seconds == step }.map(\.speed).sorted()
    let usual = speeds[speeds.count / 2]
    let varies = speeds[speeds.count * 9 / 10] - speeds[speeds.count / 10] > usual / 10
    let changes = zip(legs, legs.dropFirst()).map { abs($1.speed - $0.speed) }.sorted()
    guard (0.3...20).contains(usual), varies, changes[changes.count / 2] < usual / 4 else {
      return false
    }
    let isByClock = speeds.count * 4 >= legs.count * 3
    return isByClock || legs.contains { $0.seconds >= 10 && $0.speed < usual / 20 }
  }
}

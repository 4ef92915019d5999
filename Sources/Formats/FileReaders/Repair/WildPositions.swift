import Training

extension [Sample] {
  /// A receiver that is lost for longer than this many points may as well be right.
  private static let longestWildStretch = 30

  /// Removes short stretches of positions that nobody could have reached from the rest, and returns
  /// how many positions that was.
  mutating func removeWildPositions() -> Int {
    var stretches: [Range<Int>] = []
    var (start, located) = (0, 0)
    var last: (position: Position, second: Int)?
    for index in indices {
      guard let position = self[index].position else { continue }
      located += 1
      // A receiver that has no news repeats itself.
      guard position != last?.position else { continue }
      if let last, !last.position.reaches(position, in: self[index].second - last.second) {
        stretches.append(start..<index)
        start = index
      }
      last = (position, self[index].second)
    }
    guard !stretches.isEmpty, stretches.count * 2 < located else { return 0 }
    let members = (stretches + [start..<count]).map { $0.filter { self[$0].position != nil } }
    let longest = members.indices.max { members[$0].count < members[$1].count } ?? 0
    return removeUnreachable([[Int]](members[longest...]))
      + removeUnreachable(members[...longest].reversed().map { $0.reversed() })
  }

  /// Walks away from the first stretch, which is trusted. Each is the indices of its positions.
  private mutating func removeUnreachable(_ stretches: [[Int]]) -> Int {
    guard var trusted = stretches[0].last else { return 0 }
    var removed = 0
    for stretch in stretches.dropFirst() {
      guard let near = stretch.first, let far = stretch.last, let from = self[trusted].position,
        let to = self[near].position
      else { continue }
      let seconds = abs(self[near].second - self[trusted].second)
      if stretch.count > Self.longestWildStretch || from.reaches(to, in: seconds) {
        trusted = far
      } else {
        for index in stretch { self[index].position = nil }
        removed += stretch.count
      }
    }
    return removed
  }
}

extension [Track.Point] {
  /// Removes lone points that lie far off a line whose other points are close together, and returns
  /// how many. A route has no times to tell by.
  mutating func removeWildPositions() -> Int {
    let legs = zip(self, dropFirst()).map { $0.position.metres(to: $1.position) }
    guard legs.count >= 10, legs.contains(where: { $0 > 5000 }) else { return 0 }
    let far = Swift.max(5000, 100 * legs.sorted()[legs.count / 2])
    let kept = indices.filter { index in
      guard index > 0 else { return legs[0] <= 10 * far }
      guard index < legs.count else { return legs[index - 1] <= 10 * far }
      let detour = Swift.min(legs[index - 1], legs[index])
      return detour <= far
        || self[index - 1].position.metres(to: self[index + 1].position) > detour / 10
    }
    let removed = count - kept.count
    self = kept.map { self[$0] }
    return removed
  }
}

extension Position {
  /// Whether a rider gets there in this time.
  @inline(__always) fileprivate func reaches(_ other: Position, in seconds: Int) -> Bool {
    let reach = reachMetres(in: seconds)
    // No degree is longer than this, which spares most points the trigonometry.
    let degrees = abs(other.latitude - latitude) + abs(other.longitude - longitude)
    return degrees * 111_200 <= reach || metres(to: other) <= reach
  }
}

func wildPositionsWarning(count: Int) -> String {
  "positions that lie far off the way were left out: \(count)"
}

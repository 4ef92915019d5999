import Training

/// The farthest that a rider gets in some seconds, with room for a receiver's error.
func reachMetres(in seconds: Int) -> Double { 50 + 50 * Double(seconds) }

extension [Sample] {
  /// Makes the recorded distance a running total from the start: the sum of its rises. If it is no
  /// running total, it is removed.
  ///
  /// - Returns: The total, or `nil` if the samples hold no distance that moves.
  mutating func accumulateDistance(stated: Double?, warnings: inout [String]) -> Double? {
    guard let first = firstIndex(where: { $0.distanceMetres != nil }),
      let opening = self[first].distanceMetres,
      let closing = last(where: { $0.distanceMetres != nil })?.distanceMetres
    else { return nil }
    // A leg of a triathlon, or an odometer, starts high.
    let isFromStart =
      opening <= reachMetres(in: self[first].second - self[0].second) / 2
      || stated.map { abs($0 - closing) < Swift.min(opening / 2, $0 / 50) } == true
    var offset = isFromStart ? 0 : -opening
    var (reference, referenceSecond) = (opening, self[first].second)
    var (previous, recorded, changes, falls) = (opening, 0, 0, 0)
    var (zerosEnd, hasLeaps) = (0, false)
    for index in first..<count {
      guard let value = self[index].distanceMetres else { continue }
      if value == 0, reference > 0 {
        if index >= zerosEnd {
          zerosEnd = self[index...].firstIndex { $0.distanceMetres ?? 0 > 0 } ?? count
        }
        // Zeros after which the count goes on where it was are a sensor that dropped out.
        if zerosEnd == count || self[zerosEnd].distanceMetres ?? 0 >= reference {
          self[index].distanceMetres = reference + offset
          continue
        }
      }
      let (rise, reach) = (value - reference, reachMetres(in: self[index].second - referenceSecond))
      recorded += 1
      if value != previous { changes += 1 }
      if value < previous { falls += 1 }
      previous = value
      let isRestart = value < reference / 2 && value <= reach
      if isRestart {
        offset += reference
      } else if abs(rise) > 2 * reach || rise < -reachMetres(in: 1) {
        hasLeaps = true
        offset -= rise
      } else if rise <= 0 {
        // A small fall is the recorder's correction, and the way back up is not ridden again.
        self[index].distanceMetres = reference + offset
        continue
      }
      (reference, referenceSecond) = (value, self[index].second)
      if offset != 0 { self[index].distanceMetres = Swift.max(0, value + offset) }
    }
    // Some writers give each point's own step, and some the same number all through.
    let isStuck = changes == 0 && opening > 0 && recorded > 1
    if isStuck || (falls >= 5 && falls * 3 > changes) {
      removeDistances()
      return nil
    }
    if hasLeaps { warnings.append(Self.leapWarning) }
    return reference + offset > 0 ? reference + offset : nil
  }

  /// The sum over the positions. Where that must leave out legs that nobody could ride, such as a
  /// train between two tracks, the samples are given their distance.
  private mutating func measurePositions(warnings: inout [String]) -> Double? {
    var legs: [(index: Int, metres: Double, seconds: Int)] = []
    var last: (position: Position, second: Int)?
    for index in indices {
      guard let position = self[index].position, position != last?.position else { continue }
      let second = self[index].second
      if let last { legs.append((index, last.position.metres(to: position), second - last.second)) }
      last = (position, second)
    }
    guard !legs.isEmpty else { return nil }
    let short = legs.filter { $0.seconds <= 300 && $0.metres <= reachMetres(in: $0.seconds) }
    let shortSeconds = Double(short.reduce(0) { $0 + $1.seconds })
    let pace = short.isEmpty ? 10 : short.reduce(0) { $0 + $1.metres } / shortSeconds
    // Over a long gap, nobody is much faster than in the rest of the ride.
    let ridden = legs.filter {
      $0.metres
        <= ($0.seconds <= 300 ? reachMetres(in: $0.seconds) : 500 + 1.5 * pace * Double($0.seconds))
    }
    if ridden.count < legs.count {
      warnings.append(Self.leapWarning)
      var (total, rest) = (0.0, ridden[...])
      for index in indices {
        if rest.first?.index == index { total += rest.removeFirst().metres }
        self[index].distanceMetres = total
      }
    }
    return ridden.reduce(0) { $0 + $1.metres }
  }

  /// For samples with no recorded distance that moves: the distance comes from the positions, or else
  /// from the speed, or else from the laps' totals.
  ///
  /// - Parameter laps: The time at which each lap begins, and its stated distance.
  /// - Returns: The sum over the positions, if that is the source.
  mutating func deriveDistance(laps: [(start: Int, metres: Double)], warnings: inout [String])
    -> Double?
  {
    let hasSpeed = contains { $0.metresPerSecond ?? 0 > 0 }
    let origin = first { $0.position != nil }?.position
    let moves = contains { $0.position ?? origin != origin }
    guard moves || hasSpeed || !laps.isEmpty else { return nil }
    removeDistances()
    if moves { return measurePositions(warnings: &warnings) }
    guard !hasSpeed else { return nil }
    // Only the end of each lap has a known distance.
    var (total, index) = (0.0, 0)
    let ordered = laps.sorted { $0.start < $1.start }
    for (lap, end) in zip(ordered, ordered.dropFirst().map(\.start) + [.max]) {
      while index + 1 < count, self[index + 1].second < end { index += 1 }
      total += lap.metres
      self[index].distanceMetres = total
    }
    return nil
  }

  private static let leapWarning =
    "it leaps farther than anyone could ride: the distance leaves that out"

  private mutating func removeDistances() {
    for index in indices { self[index].distanceMetres = nil }
  }
}

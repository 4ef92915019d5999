import Training

/// The generated routes, by their ids. Best times refer to them, so they must never change.
package enum BuiltInRoute: Int, CaseIterable, Sendable {
  case flat = -1
  case rolling = -2
  case pass = -3

  private static let stepMetres = 10.0

  package var name: String {
    switch self {
    case .flat: "Saltmarsh Flats"
    case .rolling: "Orchard Hills"
    case .pass: "Kilojoule Pass"
    }
  }

  private var lengthMetres: Double {
    switch self {
    case .flat: 15_000
    case .rolling: 20_000
    case .pass: 14_000
    }
  }

  /// Like the built-in town, it lies far out in the Atlantic.
  package var track: Track {
    let projection = Projection(origin: Position(latitude: 46, longitude: -24 + Double(rawValue)))
    var (point, height) = (Point(0, 0), self == .pass ? 900 : self == .rolling ? 120.0 : 4)
    var points: [Track.Point] = []
    for metres in stride(from: 0, through: lengthMetres, by: Self.stepMetres) {
      points.append(Track.Point(position: projection.position(point), altitudeMetres: height))
      point = point + Point(bearing: bearing(at: metres), distance: Self.stepMetres)
      height += gradePercent(at: metres) / 100 * Self.stepMetres
    }
    return Track(name: name, points: points)
  }

  private func wave(_ metres: Double, every length: Double) -> Double {
    Point(bearing: 360 * metres / length, distance: 1).x
  }

  private func bearing(at metres: Double) -> Double {
    let lap = 360 * metres / lengthMetres
    switch self {
    case .flat: return lap + 22 * wave(metres, every: 2500) + 10 * wave(metres, every: 600)
    case .rolling: return lap + 45 * wave(metres, every: 4000) + 24 * wave(metres, every: 800)
    case .pass:
      // Between these distances the road climbs in hairpins.
      let share = (min(metres - 2500, 10_500 - metres) / 400).clamped(to: 0...1)
      let hairpins = 74 * (5 * wave(metres, every: 1000)).clamped(to: -1...1)
      return share * hairpins + (1 - share) * 30 * wave(metres, every: 900)
    }
  }

  private func gradePercent(at metres: Double) -> Double {
    switch self {
    case .flat: return 0.4 * wave(metres, every: 3000)
    case .rolling: return 3.4 * wave(metres, every: 4000) + 2.4 * wave(metres, every: 1250)
    case .pass:
      let climb = (1 + metres / 500).clamped(to: 1...7) + 1.8 * wave(metres, every: 2300)
      return climb + (-6 - climb) * ((metres - 10_700) / 600).clamped(to: 0...1)
    }
  }
}

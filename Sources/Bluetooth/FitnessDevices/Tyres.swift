import FitnessUnits

extension Distance {
  /// Common tyres and their circumferences, as the tables of bike computers give them.
  package static let tyres: [(name: String, metres: Double)] = [
    ("700x20", 2.086), ("700x23", 2.096), ("700x25", 2.105), ("700x28", 2.136), ("700x30", 2.146),
    ("700x32", 2.155), ("700x35", 2.168), ("700x38", 2.180), ("700x40", 2.200), ("650x23", 1.944),
    ("26x1.5", 2.010), ("26x1.95", 2.050), ("26x2.1", 2.068), ("27.5x2.1", 2.148),
    ("29x2.1", 2.288), ("29x2.3", 2.326),
  ]

  /// The circumference of a wheel with a common tyre, named like `700x25`, `700×25C` or `29x2.1`.
  public init?(tyre: String) {
    let name = String(tyre.lowercased().filter { !" c".contains($0) }.map { $0 == "×" ? "x" : $0 })
    guard let match = Self.tyres.first(where: { $0.name == name }) else { return nil }
    self.init(metres: match.metres)
  }
}

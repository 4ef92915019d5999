/// A job that is on the bike, and what it will pay.
struct Parcel: Hashable, Codable, Sendable {
  static let tipLabel = "Tip"
  /// A fragile parcel forgives the first seconds, and then loses this much each second.
  private static let settlingSeconds = 10.0
  private static let damagePerSecond = 0.02

  let offer: Offer
  private let startOdometer: Double
  private let startNewMetres: Double
  /// The drops that have been made.
  private(set) var dropped = 0
  private(set) var isLate = false
  /// From 1 for whole to 0 for broken.
  private(set) var condition = 1.0
  var wasGuided = false
  /// Of the drops that have been made.
  private var fares = 0.0
  private var tips = 0.0

  init(_ offer: Offer, on rider: StreetRider) {
    self.offer = offer
    (startOdometer, startNewMetres) = (rider.odometer, rider.discoveredMetres)
  }

  /// The power that does a fragile parcel no harm.
  var steadyWatts: ClosedRange<Double>? {
    offer.kind == .fragile ? (offer.watts * 0.8).rounded()...(offer.watts * 1.2).rounded() : nil
  }

  /// Easing off does no harm on a descent.
  mutating func shake(
    watts: Double, gradePercent: Double, for seconds: Double, after carried: Double
  ) {
    guard let steadyWatts, carried > Self.settlingSeconds, !steadyWatts.contains(watts),
      watts > offer.watts || gradePercent > -2
    else { return }
    condition = max(0, condition - Self.damagePerSecond * seconds)
  }

  /// Makes a drop when this share of its time is used. A hot parcel's fare falls from threefold to
  /// the plain fare at the deadline. Others earn a tip, of up to 30% for a tenth of the time.
  mutating func drop(used: Double) {
    let share = Double(offer.fare) / Double(offer.drops) * condition
    dropped += 1
    if used > 1 {
      isLate = true
      fares += share / 2
    } else if offer.kind == .hot {
      fares += share * (3 - 2 * used * used)
    } else {
      fares += share
      tips += share * min(0.3, 3 * (1 - used))
    }
  }

  /// The fare if the next drop were made now, and any later ones in time.
  func fare(used: Double) -> Int {
    var parcel = self
    parcel.drop(used: used)
    while parcel.dropped < offer.drops { parcel.drop(used: 1) }
    return Int(saturating: parcel.fares)
  }

  /// The pay after the last drop. A late parcel earns no extras.
  func pay(streak: Int, rider: StreetRider) -> [Payment] {
    let newShare =
      (rider.discoveredMetres - startNewMetres) / max(1, rider.odometer - startOdometer)
    let extras = [
      (Self.tipLabel, tips), ("Streak", fares * 0.1 * Double(min(streak, 5))),
      ("New streets", fares * 0.3 * min(1, newShare)), ("No guide", wasGuided ? 0 : fares * 0.25),
    ]
    return [Payment("Fare", Int(saturating: fares))]
      + extras.map { Payment($0, Int(saturating: $1)) }.filter { $0.coins > 0 && !isLate }
  }
}

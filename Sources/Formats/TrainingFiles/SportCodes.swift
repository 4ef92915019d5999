import Training

extension Sport {
  /// FIT's sports, from number 0.
  private static let fitNames = """
    generic running cycling transition fitness_equipment swimming basketball soccer tennis \
    american_football training walking cross_country_skiing alpine_skiing snowboarding rowing \
    mountaineering hiking multisport paddling flying e_biking motorcycling boating driving golf \
    hang_gliding horseback_riding hunting fishing inline_skating rock_climbing sailing ice_skating \
    sky_diving snowshoeing snowmobiling stand_up_paddleboarding surfing wakeboarding water_skiing \
    kayaking rafting windsurfing kitesurfing tactical jumpmaster boxing floor_climbing
    """.utf8.split(separator: UInt8(ascii: " ")).map { String(decoding: $0, as: UTF8.self) }

  /// Watches give gym sports as kinds of fitness equipment or training, and e-bikes as bikes.
  package init(fit sport: Int?, subSport: Int?) {
    let code = sport ?? 0
    let name = Self.fitNames.indices.contains(code) ? Self.fitNames[code] : "generic"
    let isGym = ["generic", "fitness_equipment", "training"].contains(name)
    switch subSport.flatMap(FITSubSport.init) {
    case .indoorRowing where isGym: self = .rowing
    case .indoorCycling where isGym, .spin where isGym: self = .cycling
    case .treadmill where isGym, .indoorRunning where isGym: self = .running
    case .indoorWalking where isGym: self = .walking
    case .strengthTraining where isGym: self = .strength
    case .eBikeFitness, .eBikeMountain, .eBikeEnduro: self = .eBiking
    default: self.init(rawValue: name)
    }
  }

  var fitCode: Int { Self.fitNames.firstIndex(of: self == .strength ? "training" : rawValue) ?? 0 }

  /// From the free text of GPX, TCX and services, like `Biking`, `VirtualRide` or `trail_running`.
  package init?(label: String) {
    let label = label.lowercased()
    let hints = [
      ("ebik", "e_biking"), ("e-bik", "e_biking"), ("e_bik", "e_biking"),
      ("emountainbik", "e_biking"), ("e-mountain", "e_biking"), ("e-mtb", "e_biking"),
      ("motor", "motorcycling"),
      ("ride", "cycling"), ("bik", "cycling"), ("cycl", "cycling"), ("row", "rowing"),
      ("run", "running"), ("walk", "walking"), ("hik", "hiking"), ("swim", "swimming"),
      ("jog", "running"), ("strength", "strength"), ("weight", "strength"), ("box", "boxing"),
    ]
    guard
      let name = Self.fitNames.first(where: { $0 == label })
        ?? hints.first(where: { label.contains($0.0) })?.1
    else { return nil }
    self.init(rawValue: name)
  }
}

package enum FITSubSport: Int {
  case generic = 0
  case treadmill = 1
  case spin = 5
  case indoorCycling = 6
  case indoorRowing = 14
  case strengthTraining = 20
  case indoorWalking = 27
  case eBikeFitness = 28
  case indoorRunning = 45
  case eBikeMountain = 47
  case virtual = 58
  case eBikeEnduro = 127
}

/// The timer's number among FIT's events, and its event types.
package enum FITTimer {
  package static let event = 0
  package static let start = 0
  package static let stopAll = 4
  package static let stops = [1, stopAll, 8, 9]
}

package enum FITFileType: Int {
  case activity = 4
  case workout = 5
  case course = 6
}

/// Unix time at FIT's second 0. A device that does not know the date counts from here.
package let fitTimeZero = 631_065_600

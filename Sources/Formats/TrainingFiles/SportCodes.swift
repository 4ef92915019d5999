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

  /// Some watches give indoor cycling and rowing as kinds of fitness equipment.
  package init(fit sport: Int?, subSport: Int?) {
    switch (sport ?? 0, subSport.flatMap(FITSubSport.init)) {
    case (0, .indoorRowing), (4, .indoorRowing): self = .rowing
    case (0, .indoorCycling), (4, .indoorCycling), (4, .spin): self = .cycling
    case (let code, _) where Self.fitNames.indices.contains(code):
      self.init(rawValue: Self.fitNames[code])
    default: self = .generic
    }
  }

  var fitCode: Int { Self.fitNames.firstIndex(of: rawValue) ?? 0 }

  /// From the free text of GPX, TCX and services, like `Biking`, `VirtualRide` or `trail_running`.
  package init?(label: String) {
    let label = label.lowercased()
    let hints = [
      ("ebik", "e_biking"), ("e-bik", "e_biking"), ("e_bik", "e_biking"), ("motor", "motorcycling"),
      ("ride", "cycling"), ("bik", "cycling"), ("cycl", "cycling"), ("row", "rowing"),
      ("run", "running"), ("walk", "walking"), ("hik", "hiking"), ("swim", "swimming"),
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
  case spin = 5
  case indoorCycling = 6
  case indoorRowing = 14
  case virtual = 58
}

package enum FITFileType: Int {
  case activity = 4
  case workout = 5
  case course = 6
}

/// Unix time at FIT's second 0. A device that does not know the date counts from here.
package let fitTimeZero = 631_065_600

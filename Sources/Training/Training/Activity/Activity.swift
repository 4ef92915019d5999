import WatthouseBasics

/// A sport's name in lower case. Files bring more of them than the constants here.
package struct Sport: RawRepresentable, Hashable, Codable, Sendable {
  package let rawValue: String
  package init(rawValue: String) { self.rawValue = rawValue }

  package static let cycling = Sport(rawValue: "cycling")
  package static let rowing = Sport(rawValue: "rowing")
  package static let running = Sport(rawValue: "running")
  package static let walking = Sport(rawValue: "walking")
  package static let hiking = Sport(rawValue: "hiking")
  package static let swimming = Sport(rawValue: "swimming")
  package static let strength = Sport(rawValue: "strength")
  package static let boxing = Sport(rawValue: "boxing")
  package static let eBiking = Sport(rawValue: "e_biking")
  package static let generic = Sport(rawValue: "generic")
}

extension Sport: JSONValue {
  package static var schema: JSONSchema { .string }
  package var json: JSON { .string(rawValue) }
}

/// A recorded ride, row or run.
package struct Activity: Hashable, Sendable {
  package enum Setting: String, Codable, JSONChoice {
    case indoor
    /// Indoors, along a route or streets.
    case virtual
    case outdoor
  }

  /// A device that took part.
  package struct Device: Hashable, Codable, Sendable {
    /// As `--device` takes it.
    package var id: String
    package var name: String
    package var kind: DeviceKind?

    package init(id: String, name: String, kind: DeviceKind?) {
      self.id = id
      self.name = name
      self.kind = kind
    }
  }

  /// Figures that a file states or a person typed.
  package struct Totals: Hashable, Codable, Sendable {
    /// Without pauses.
    package var seconds: Int
    /// With pauses, where that differs.
    package var elapsedSeconds: Int?
    package var distanceMetres: Double?
    package var ascentMetres: Double?
    package var averageWatts: Double?
    package var maxWatts: Double?
    package var weightedWatts: Double?
    package var averageHeartRateBpm: Double?
    package var maxHeartRateBpm: Double?
    package var kilocalories: Double?

    package init(seconds: Int) { self.seconds = seconds }
  }

  package var name: String?
  /// The Unix time of second 0, or `nil` if the recording device did not know the date.
  package var start: Int?
  package var sport: Sport
  package var setting: Setting
  /// In rising time, at most one a second.
  package var samples: [Sample]
  package var devices: [Device] = []
  /// Whether the power comes from a trainer's speed curve.
  package var isPowerEstimated = false
  package var erg: ErgRecord?
  /// They stand in where there are no samples, and their distance where the samples give none.
  package var totals: Totals?
  /// The FTP that the recording device was set to.
  package var statedFTP: Power?
  /// What was wrong with its file, and so may be wrong with its figures.
  package var warnings: [String] = []

  package init(
    name: String? = nil, start: Int?, sport: Sport = .cycling, setting: Setting = .indoor,
    samples: [Sample] = []
  ) {
    self.name = name
    self.start = start
    self.sport = sport
    self.setting = setting
    self.samples = samples
  }
}

/// The line of a route as a file gives it, before any cleaning.
package struct Track: Hashable, Codable, Sendable {
  package struct Point: Hashable, Codable, Sendable {
    package var position: Position
    package var altitudeMetres: Double?

    package init(position: Position, altitudeMetres: Double?) {
      self.position = position
      self.altitudeMetres = altitudeMetres
    }
  }

  package var name: String
  package var points: [Point]

  package init(name: String, points: [Point]) {
    self.name = name
    self.points = points
  }
}

import FitnessUnits
import WatthouseBasics

/// A way of training. The ride, its summaries and the screens ask this, and never test for a sport.
package struct Discipline: Hashable, Sendable {
  /// The figure that the athlete holds.
  package enum Figure: String, JSONChoice {
    case power, pace
    case heartRate = "heart_rate"
  }

  package enum DistanceSource: Sendable {
    /// The power, through ``RoadPhysics``.
    case road
    /// The machine's own count.
    case monitor
  }

  package enum EnergySource: Sendable { case work, heartRate, monitor }

  /// Turns of the crank, or strokes.
  package struct Rate: Hashable, Sendable {
    package let name: String
    package let unit: String
    package let isStrokes: Bool
    /// This far from a target still counts as on it.
    let margin: Double
    /// The highest values of the still, slow, steady and brisk zones.
    package let zoneTops: [Double]
    package let histogramWidth: Double

    static let cadence = Self(
      name: "Cadence", unit: "rpm", isStrokes: false, margin: 4, zoneTops: [0, 69, 84, 99],
      histogramWidth: 5)
    static let strokes = Self(
      name: "Stroke rate", unit: "spm", isStrokes: true, margin: 1, zoneTops: [0, 19, 24, 30],
      histogramWidth: 2)
  }

  package let id: String
  package let name: String
  /// What its rides are saved as, and whose FTP and heart rates it uses.
  package var sport = Sport.cycling
  /// The kinds of device that mean it.
  var kinds: Set<DeviceKind>
  /// A word that the device's name must have too, in lower case.
  var nameWord: String?
  package var leadingFigure = Figure.power
  package var rate = Rate.cadence
  package var distanceSource = DistanceSource.road
  package var energySource = EnergySource.work
  /// The distance that its pace is told for. Those that have one keep an ``ErgRecord``.
  package var paceMetres: Double?
  /// The pieces that its bests are kept for, and those that are offered.
  package var rankedPieces: [ErgLength] = []
  package var classics: [Piece] = []
  package var usesFTP = true
  /// As in "Pedal to start" and "Start pedalling".
  package var verb = "Pedal"
  package var movement = "pedalling"
  package var freeRideName = "Free ride"
  /// Whether a load can slow the athlete to a standstill.
  var canStall = true
  /// How long the athlete may be still before the clock pauses.
  var secondsToPause = 3.0

  /// The speed that a power settles at, on the level.
  package func steadySpeed(at power: Power) -> Speed {
    switch distanceSource {
    case .road: RoadPhysics().steadySpeed(at: power)
    case .monitor: Speed(metresPerSecond: Ergometer.speed(at: power).metresPerSecond * paceScale)
    }
  }

  /// The power that a monitor's speed stands for.
  func monitorPower(at speed: Speed) -> Power {
    Ergometer.power(at: Speed(metresPerSecond: speed.metresPerSecond / paceScale))
  }

  /// The time for ``paceMetres``, or `nil` near a standstill.
  package func pace(metres: Double, seconds: Double) -> Double? {
    guard let paceMetres, seconds > 0, metres / seconds > 0.5 else { return nil }
    return paceMetres * seconds / metres
  }

  /// A Concept2 monitor adds 300 kcal an hour for the rest of the body.
  func kilocaloriesPerSecond(at power: Power) -> Double {
    energySource == .monitor ? (300 + 3.44 * power.watts) / 3600 : power.watts / 4184 / 0.24
  }

  /// Along a route or streets a bike goes by its power, whatever its monitor says.
  var onRoad: Self {
    guard !rate.isStrokes, distanceSource == .monitor else { return self }
    var bike = self
    (bike.leadingFigure, bike.distanceSource, bike.energySource) = (.power, .road, .work)
    bike.paceMetres = nil
    return bike
  }

  private var paceScale: Double { (paceMetres ?? 500) / 500 }
}

extension Discipline {
  /// Where a ride's devices mean several, the first counts.
  package static let all = [skiErg, rower, bikeErg, roadBike, heartRateAlone]

  package static let roadBike = Self(
    id: "road_bike", name: "Bike", kinds: [.trainer, .tacx, .wahoo, .power, .speedCadence])
  package static let bikeErg = Self(
    id: "bike_erg", name: "BikeErg", kinds: [.bikeErg], leadingFigure: .pace,
    distanceSource: .monitor, energySource: .monitor, paceMetres: 1000,
    rankedPieces: Piece.rankedOnBikeErg, classics: Piece.bikeErgClassics)
  package static let rower = Self(
    id: "rower", name: "Rower", sport: .rowing, kinds: [.rower], leadingFigure: .pace,
    rate: .strokes, distanceSource: .monitor, energySource: .monitor, paceMetres: 500,
    rankedPieces: Piece.rankedOnRower, classics: Piece.rowerClassics, verb: "Row",
    movement: "rowing", freeRideName: "Free row", canStall: false, secondsToPause: 6)
  package static let skiErg = Self(
    id: "ski_erg", name: "SkiErg", sport: .rowing, kinds: [.rower], nameWord: "ski",
    leadingFigure: .pace, rate: .strokes, distanceSource: .monitor, energySource: .monitor,
    paceMetres: 500, rankedPieces: Piece.rankedOnRower, classics: Piece.rowerClassics, verb: "Ski",
    movement: "skiing", freeRideName: "Free ski", canStall: false, secondsToPause: 6)
  package static let heartRateAlone = Self(
    id: "heart_rate", name: "Heart rate", kinds: [.heartRate], leadingFigure: .heartRate,
    energySource: .heartRate,
    usesFTP: false)

  /// The sports that can be trained here with an FTP.
  package static let sportsWithFTP = [roadBike.sport, rower.sport]
  package static let ergs = [rower, skiErg, bikeErg]

  package init?(id: String) {
    guard let found = Self.all.first(where: { $0.id == id }) else { return nil }
    self = found
  }

  /// What one device means, or `nil` if it says nothing about the way of training.
  package init?(kinds: Set<DeviceKind>, name: String?) {
    let words = (name ?? "").lowercased().split(separator: " ")
    let found = Self.all.first { row in
      !row.kinds.isDisjoint(with: kinds)
        && row.nameWord.map { word in words.contains { $0.hasPrefix(word) } } ?? true
    }
    guard let found else { return nil }
    self = found
  }

  /// The usual way of doing a sport, for an activity or a workout of which no more is known.
  package init(sport: Sport) {
    self = [Self.roadBike, .rower].first { $0.sport == sport } ?? .roadBike
  }

  /// The first of these in the order of ``all``.
  package static func first(among found: [Self]) -> Self? { all.first(where: found.contains) }
}

extension Discipline: JSONObject {
  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("id", "One of " + all.map { "`\($0.id)`" }.joined(separator: ", "), \.id)
    fields.add("name", "What it is called", \.name)
    fields.add("pace_distance_m", "The distance that an erg's pace is told for", \.paceMetres)
    fields.add("leading_figure", "What the athlete holds", \.leadingFigure)
    fields.add("movement", "As in \"Start pedalling\"", \.movement)
    fields.add("rate_name", "What turns or strokes are called", \.rate.name)
    fields.add("rate_unit", "`rpm` or `spm`", \.rate.unit)
    fields.add("counts_metres", "Whether distance is told in metres, as a monitor does") {
      $0.distanceSource == .monitor
    }
    fields.add("uses_ftp", "Whether an FTP means anything to it", \.usesFTP)
  }
}

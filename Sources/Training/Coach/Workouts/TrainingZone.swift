import Training
import WatthouseBasics

/// The kind of work that a workout is for. Efforts are in percent of threshold.
package enum TrainingZone: String, JSONChoice {
  case recovery, endurance, tempo
  case sweetSpot = "sweet_spot"
  case threshold, vo2, anaerobic, sprint, test

  /// Those in which an athlete has a level, from the easiest up.
  package static let withLevels: [Self] = [.endurance, .tempo] + hard
  static let hard: [Self] = [.sweetSpot, .threshold, .vo2, .anaerobic]

  /// As it is written inside a sentence.
  package var words: String {
    switch self {
    case .sweetSpot: "sweet spot"
    case .vo2: "VO2 max"
    default: rawValue
    }
  }

  /// The least effort that is work in this zone.
  var floor: Int {
    switch self {
    case .recovery, .test: 0
    case .endurance: 56
    case .tempo: 76
    case .sweetSpot: 88
    case .threshold: 95
    case .vo2: 106
    case .anaerobic: 121
    case .sprint: 151
    }
  }

  /// The minutes of usual work that make each level from 1 to 10.
  private var minutesAtLevels: [Double] {
    switch self {
    case .recovery, .test, .endurance: [30, 45, 60, 80, 105, 135, 170, 210, 255, 300]
    case .tempo: [10, 18, 26, 35, 45, 55, 66, 80, 95, 115]
    case .sweetSpot: [9, 15, 22, 29, 36, 45, 54, 65, 78, 95]
    case .threshold: [8, 12, 16, 21, 26, 32, 39, 47, 56, 68]
    case .vo2: [5, 7, 9, 11.5, 14, 17, 20, 23.5, 27, 32]
    case .anaerobic, .sprint: [5, 6, 7, 8, 9.5, 11, 12.5, 14, 16, 18]
    }
  }

  /// The level of so many minutes of usual work, from 1 to 10 in tenths.
  func level(ofMinutes minutes: Double) -> Double {
    let table = minutesAtLevels
    guard let above = table.firstIndex(where: { $0 > minutes }) else { return 10 }
    guard above > 0 else { return 1 }
    let share = (minutes - table[above - 1]) / (table[above] - table[above - 1])
    return (Double(above) + share).rounded(places: 1)
  }

  func minutes(atLevel level: Double) -> Double {
    let (table, place) = (minutesAtLevels, level.clamped(to: 1...10) - 1)
    let below = min(8, Int(place))
    return table[below] + (table[below + 1] - table[below]) * (place - Double(below))
  }

  /// The zone of the hard work in these efforts. It is one of the seven zones of power, or sweet
  /// spot, which lies across two of them.
  package init(of efforts: Histogram) {
    let zones: [Self] = [.recovery, .endurance, .tempo, .threshold, .vo2, .anaerobic, .sprint]
    let number = Zones.power(ftp: Power(watts: 100)).hardWork(in: efforts, isOutdoors: false)
    func seconds(from zone: Self) -> Int { efforts.seconds(from: zone.floor) }
    let isMostlySweetSpot = seconds(from: .sweetSpot) > 2 * seconds(from: .threshold)
    // In over-unders, the minutes above threshold are the lesser part of the work.
    let isMostlyUnderVO2 = seconds(from: .sweetSpot) > 2 * seconds(from: .vo2)
    switch zones[number ?? 0] {
    case .recovery where efforts.isHard, .endurance where efforts.isHard,
      .tempo where efforts.isHard, .threshold:
      self = isMostlySweetSpot ? .sweetSpot : isMostlyUnderVO2 ? .threshold : .vo2
    case .vo2: self = isMostlyUnderVO2 ? .threshold : .vo2
    case let zone: self = zone
    }
  }
}

extension Histogram {
  func seconds(from value: Int) -> Int {
    bands.reduce(0) { $0 + ($1.value >= value ? $1.seconds : 0) }
  }

  /// Whether these efforts, in percent of threshold, make a hard day.
  var isHard: Bool { seconds(from: 88) >= 600 || seconds(from: 106) >= 360 }
}

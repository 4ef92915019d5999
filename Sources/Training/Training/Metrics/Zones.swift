/// Named bands of effort, from the easiest up.
package struct Zones: Hashable, Codable, Sendable {
  package static let cogganNames = [
    "Recovery", "Endurance", "Tempo", "Threshold", "VO2 max", "Anaerobic", "Sprint",
  ]

  package let names: [String]
  /// The highest value of each zone but the last, which has no top.
  package let tops: [Double]

  /// Coggan's seven levels, in watts.
  package static func power(ftp: Power) -> Zones {
    Zones(names: cogganNames, tops: [55, 75, 90, 105, 120, 150].map { $0 * ftp.watts / 100 })
  }

  /// Five zones in beats a minute: Coggan's from the threshold if it is known, else tenths of the
  /// maximum.
  package static func heartRate(threshold: HeartRate?, maximum: HeartRate?) -> Zones? {
    threshold.map { heartRate(thresholdBpm: $0.beatsPerMinute) }
      ?? maximum.map { heartRate(percents: [60, 70, 80, 90], of: $0.beatsPerMinute) }
  }

  package static func heartRate(thresholdBpm: Double) -> Zones {
    heartRate(percents: [68, 83, 94, 105], of: thresholdBpm)
  }

  private static func heartRate(percents: [Double], of bpm: Double) -> Zones {
    Zones(names: Array(cogganNames.prefix(5)), tops: percents.map { $0 * bpm / 100 })
  }

  /// Bands of cadence, or of stroke rate for rowing.
  package static func cadence(for sport: Sport) -> Zones {
    Zones(
      names: ["Still", "Slow", "Steady", "Brisk", "Fast"],
      tops: Discipline(sport: sport).rate.zoneTops)
  }

  /// The zone of a value, from 0.
  package func index(of value: Double) -> Int { tops.firstIndex { value <= $0 } ?? tops.count }

  /// The seconds spent in each zone.
  package func seconds(in series: Series) -> [Int] {
    series.values.reduce(into: names.map { _ in 0 }) { $0[index(of: $1)] += 1 }
  }

  package func seconds(in histogram: Histogram) -> [Int] {
    histogram.bands.reduce(into: names.map { _ in 0 }) {
      $0[index(of: Double($1.value))] += $1.seconds
    }
  }

  /// The zone, from 0, that names a session: the highest with enough time in it or above it.
  /// Hills and traffic force short efforts, so outdoors a larger share of the time is needed.
  package func hardWork(in histogram: Histogram, isOutdoors: Bool) -> Int? {
    let needs: [(seconds: Double, share: Double)] = [
      (0, 0), (0, 0.35), (900, 0.25), (600, 0.15), (300, 0.07), (180, 0.04), (45, 0.015),
    ]
    let times = seconds(in: histogram)
    let total = Double(times.reduce(0, +))
    guard total > 0 else { return nil }
    return times.indices.last { zone in
      let share = isOutdoors ? min(0.35, needs[zone].share * 2.5) : needs[zone].share
      let needed = max(share * total, min(needs[zone].seconds, 0.3 * total))
      return Double(times[zone...].reduce(0, +)) >= needed
    }
  }
}

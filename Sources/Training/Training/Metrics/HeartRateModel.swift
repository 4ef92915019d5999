import WatthouseBasics
import WatthouseMaths

package enum Sex: String, Codable, JSONChoice { case female, male, other }

/// Turns an athlete's heart rate into load and energy. It assumes what they have not given.
package struct HeartRateModel: Hashable, Codable, Sendable {
  package enum Assumption: String, JSONChoice {
    case maxHeartRate = "max_heart_rate"
    case age, mass
  }

  package static let assumedYears = 40.0
  package static let assumedRestingBpm = 60.0
  /// Threshold heart rate, as a share of the maximum.
  package static let thresholdShare = 0.9

  package let thresholdBpm: Double
  /// Whether neither a limit nor the age is known.
  package let isThresholdAssumed: Bool
  package let maximumBpm: Double
  private let restingBpm: Double
  private let years: Double?
  private let sex: Sex?

  package init(
    threshold: HeartRate?, maximum: HeartRate?, resting: HeartRate?, years: Double?, sex: Sex?
  ) {
    let highest =
      maximum?.beatsPerMinute ?? threshold.map { $0.beatsPerMinute / Self.thresholdShare }
      ?? 208 - 0.7 * min(100, years ?? Self.assumedYears)
    thresholdBpm = threshold?.beatsPerMinute ?? highest * Self.thresholdShare
    // The three are typed at different times, and can contradict each other.
    maximumBpm = max(highest, thresholdBpm)
    restingBpm = min(resting?.beatsPerMinute ?? Self.assumedRestingBpm, thresholdBpm - 20)
    isThresholdAssumed = threshold == nil && maximum == nil && years == nil
    (self.years, self.sex) = (years, sex)
  }

  /// Banister's training impulse, scaled so that an hour at threshold is 100.
  package func load(of rates: Histogram) -> TrainingLoad? {
    let seconds = rates.seconds
    guard seconds > 0 else { return nil }
    func shareOfThreshold(exponent: Double) -> Double {
      func impulse(_ bpm: Double) -> Double {
        let reserve = ((bpm - restingBpm) / (maximumBpm - restingBpm)).clamped(to: 0...1)
        return reserve * Maths.exponential(exponent * reserve)
      }
      return rates.sum(impulse) / (impulse(thresholdBpm) * Double(seconds))
    }
    let share = bySex(
      male: shareOfThreshold(exponent: 1.92), female: shareOfThreshold(exponent: 1.67))
    return TrainingLoad(.heartRate, intensity: share.squareRoot(), seconds: seconds)
  }

  /// Keytel's energy. It holds from 90 bpm, so below that it falls in a line to the energy at rest.
  package func kilocalories(of rates: Histogram, mass: Mass) -> Double? {
    guard rates.seconds > 0 else { return nil }
    let (kilograms, age) = (mass.kilograms, years ?? Self.assumedYears)
    let base = bySex(
      male: -55.0969 + 0.1988 * kilograms + 0.2017 * age,
      female: -20.4022 - 0.1263 * kilograms + 0.0740 * age)
    let slope = bySex(male: 0.6309, female: 0.4472)
    let atRest = kilograms / 60
    return rates.sum { bpm in
      let active = max(atRest, (base + slope * max(bpm, 90)) / 4.184)
      let share = ((bpm - Self.assumedRestingBpm) / (90 - Self.assumedRestingBpm))
      return (atRest + (active - atRest) * share.clamped(to: 0...1)) / 60
    }
  }

  /// For anyone else, the mean of the two.
  private func bySex(male: @autoclosure () -> Double, female: @autoclosure () -> Double) -> Double {
    switch sex {
    case .male: male()
    case .female: female()
    case .other, nil: (male() + female()) / 2
    }
  }
}

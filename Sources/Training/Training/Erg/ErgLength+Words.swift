import FitnessUnits
import WatthouseBasics

extension ErgLength {
  init?(_ step: Workout.Step) {
    switch step.length {
    case .time(let seconds): self = .seconds(seconds.rounded())
    case .distance(let metres): self = .metres(metres.rounded())
    case .energy(let kilocalories): self = .kilocalories(kilocalories.rounded())
    case .open: return nil
    }
  }

  var stepLength: Workout.Step.Length {
    switch self {
    case .seconds(let seconds): .time(seconds: seconds)
    case .metres(let metres): .distance(metres: metres)
    case .kilocalories(let kilocalories): .energy(kilocalories: kilocalories)
    }
  }

  /// Like `2,000 m`, `30 minutes`, `1:30` or `20 kcal`.
  package var name: String {
    switch self {
    case .metres(let metres): metres.groupedText + " m"
    case .kilocalories(let kilocalories): kilocalories.groupedText + " kcal"
    case .seconds(60): "1 minute"
    case .seconds(let seconds) where seconds.truncatingRemainder(dividingBy: 60) == 0:
      (seconds / 60).groupedText + " minutes"
    case .seconds(let seconds): seconds.clockText(places: 0)
    }
  }

  /// The longest round split of which it has four or more. A monitor takes none shorter than these.
  package var split: ErgLength {
    func choose(_ sizes: [Double], for whole: Double) -> Double {
      sizes.last { 4 * $0 <= whole } ?? sizes[0]
    }
    return switch self {
    case .metres(let whole):
      .metres(choose([100, 250, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000], for: whole))
    case .seconds(let whole):
      .seconds(choose([20, 30, 60, 120, 300, 360, 600, 900, 1800, 3600], for: whole))
    case .kilocalories(let whole):
      .kilocalories(choose([5, 10, 25, 50, 100, 250, 500], for: whole))
    }
  }
}

extension ErgLength: JSONObject {
  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("distance_m", "If it is a distance", \.metres)
    fields.add("duration_s", "If it is a time", \.seconds)
    fields.add("energy_kcal", "If it is an amount of energy", \.kilocalories)
  }
}

extension Double {
  /// Seconds as a monitor shows them: `7:05.3`, or `1:02:03.4`.
  package func clockText(places: Int) -> String {
    let seconds = Swift.max(0, self).rounded(places: places)
    let minutes = Int(saturating: (seconds / 60).rounded(.down))
    let rest = (100 + seconds - Double(minutes) * 60).text(places: places).dropFirst()
    let hours = minutes >= 60 ? "\(minutes / 60):" + String(100 + minutes % 60).dropFirst() : nil
    return "\(hours ?? String(minutes)):\(rest)"
  }

  /// A whole number with its thousands marked: `21,097`.
  package var groupedText: String {
    let whole = Int(saturating: Swift.max(0, self))
    guard whole >= 1000 else { return String(whole) }
    return Double(whole / 1000).groupedText + "," + String(1000 + whole % 1000).dropFirst()
  }
}

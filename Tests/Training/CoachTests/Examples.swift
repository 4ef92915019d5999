import Training
import WatthouseCoach

/// 3 March 2025.
let monday = CalendarDay(number: 20150)
let cyclist = Gauge(.power, threshold: 250)

func day(_ number: Int) -> CalendarDay { monday.advanced(by: number) }

extension Gauge {
  /// A workout's steps in percent of threshold, read from its targets as a ride would.
  func steps(of workout: Workout) -> [(percent: Double, seconds: Int)] {
    workout.steps.map { step in
      let power = step.target?.power(at: 0, ftp: Power(watts: Double(threshold)))
      return (percent(of: power?.watts ?? step.target?.start ?? 0), Int(step.seconds ?? 0))
    }
  }
}

extension Session {
  /// - Parameter steps: Percent of threshold, and minutes.
  init(on day: CalendarDay, _ steps: [(percent: Int, minutes: Int)], name: String = "A ride") {
    let minutes = steps.reduce(0) { $0 + $1.minutes }
    let fourth = steps.reduce(0.0) { sum, step in
      let share = Double(step.percent) / 100
      return sum + share * share * share * share * Double(step.minutes)
    }
    self.init(
      id: "\(name) \(day.number)", day: day, name: name, seconds: 60 * minutes,
      load: Double(minutes) / 0.6 * (fourth / Double(minutes)).squareRoot(),
      efforts: Histogram(
        bands: steps.sorted { $0 < $1 }.map { .init(value: $0.percent, seconds: 60 * $0.minutes) }))
  }

  /// A ride of one of the coach's workouts, which stops after a share of its time.
  init(on day: CalendarDay, riding recipe: Recipe, share: Double = 1, feel: Feel? = nil) {
    var left = Int(share * Double(60 * recipe.minutes))
    let bands = recipe.gauge.steps(of: recipe.workout).map { step -> Histogram.Band in
      defer { left = max(0, left - step.seconds) }
      return .init(value: Int(step.percent.rounded()), seconds: min(left, step.seconds))
    }
    let efforts = Histogram(bands: bands.sorted { $0.value < $1.value })
    self.init(
      id: "ride \(day.number)", day: day, name: recipe.rung.name, seconds: efforts.seconds,
      load: share * Assignment(recipe).load, efforts: efforts)
    (workout, perceivedEffort) = (recipe.rung.name, feel?.highestEffort)
    isByHeartRate = recipe.gauge.kind == .heartRate
    ftp = isByHeartRate ? nil : Double(recipe.gauge.threshold)
  }
}

/// Twelve weeks of four easy rides, which end on the day before `monday`.
let steadyWeeks = (-84..<0).filter { [1, 3, 5, 6].contains(($0 + 84) % 7) }.map {
  Session(on: day($0), [(70, 75)])
}

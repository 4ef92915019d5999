import Training
import WatthouseBasics

/// A straight line through results by date.
///
/// Each drill has a level of its own, and all share one slope, so a change of drill is never taken
/// for a change in the boxer. A day counts once however many turns it has, since they share its form.
struct Trend: Sendable {
  struct Sample: Sendable {
    let day: CalendarDay
    let drill: String
    let value: Double
  }

  struct Point: JSONObject {
    let day: CalendarDay
    let value: Double
    var line: Estimate?

    static func list(_ fields: inout JSONFields<Self>) {
      fields.add("day", "Like 2024-01-31") { $0.day.description }
      fields.add("value", "The day's mean, at the level of the most used drill") {
        $0.value.rounded(places: 1)
      }
      fields.add("line", "The trend on that day", \.line)
    }
  }

  static let fewestDays = 5

  /// Oldest first.
  private(set) var points: [Point] = []
  /// From the first day to the last. It is `nil` while there are too few days.
  private(set) var change: Estimate?
  /// The drill with the most days, whose level the points have.
  private(set) var mainDrill: String?

  init(_ samples: [Sample]) {
    let all = Dictionary(grouping: samples, by: \.drill).sorted { $0.key < $1.key }
      .map { Series(drill: $0.key, $0.value) }
    guard let main = all.max(by: { $0.days.count < $1.days.count }) else { return }
    mainDrill = main.drill
    // A drill that was done on one day tells nothing of change.
    let drills = all.filter { $0.days.count > 1 || $0.drill == main.drill }
    let offsets = Dictionary(grouping: drills.flatMap(\.offsets), by: \.day)
      .sorted { $0.key < $1.key }
      .map { day, own in
        Offset(day: day, time: own.map(\.time).average ?? 0, value: own.map(\.value).average ?? 0)
      }
    let spread = offsets.reduce(0) { $0 + $1.time * $1.time }
    let slope = spread > 0 ? offsets.reduce(0) { $0 + $1.time * $1.value } / spread : 0
    func line(on day: CalendarDay) -> Double {
      main.meanValue + slope * (Double(day.number) - main.meanTime)
    }
    let errors = offsets.map { $0.value - slope * $0.time }
    points = zip(offsets, errors).map { Point(day: $0.day, value: line(on: $0.day) + $1) }

    let freedom = min(offsets.count - 2, drills.reduce(-1) { $0 + $1.days.count - 1 })
    guard freedom >= Self.fewestDays - 2, spread > 0 else { return }
    let variance = errors.reduce(0) { $0 + $1 * $1 } / Double(freedom)
    let span = Double(offsets[0].day.distance(to: offsets[offsets.count - 1].day))
    change = Estimate(
      slope * span, standardError: span * (variance / spread).squareRoot(), freedom: freedom)
    for (index, point) in points.enumerated() {
      let time = Double(point.day.number) - main.meanTime
      let share = 1 / Double(main.days.count) + time * time / spread
      points[index].line = Estimate(
        line(on: point.day), standardError: (variance * share).squareRoot(), freedom: freedom)
    }
  }
}

/// A day's distance from its drill's mean day, and its value's from the drill's mean value.
private struct Offset {
  let day: CalendarDay
  let time: Double
  let value: Double
}

/// One drill's mean on each day.
private struct Series {
  let drill: String
  let days: [(day: CalendarDay, value: Double)]
  let meanTime: Double
  let meanValue: Double

  init(drill: String, _ samples: [Trend.Sample]) {
    self.drill = drill
    days = Dictionary(grouping: samples, by: \.day).sorted { $0.key < $1.key }
      .map { ($0.key, $0.value.map(\.value).average ?? 0) }
    meanTime = days.map { Double($0.day.number) }.average ?? 0
    meanValue = days.map { $0.value }.average ?? 0
  }

  var offsets: [Offset] {
    days.map {
      Offset(day: $0.day, time: Double($0.day.number) - meanTime, value: $0.value - meanValue)
    }
  }
}

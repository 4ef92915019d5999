import Glibc
import Training
import WatthouseCoachService
import WatthouseEndpoints
import WatthouseFileReaders
import WatthouseHistoryService
import WatthouseRouting
import WatthouseStore
import WatthouseSystemCalls
import WatthouseTrainingFiles

/// Compares a history of 5,000 one-hour rides with one of 500. The pages may take twice as long,
/// and a ride may take half as long again to import.
@main enum HistoryBenchmark {
  static let sizes = (small: 500, large: 5000)

  static func main() async throws {
    let root = "\(environmentVariable("TMPDIR") ?? "/tmp")/watthouse-bench-history-\(getpid())"
    let small = try await History(rides: sizes.small, in: root + "/small")
    let large = try await History(rides: sizes.large, in: root + "/large")
    Console.print("Work\t\(sizes.small) rides\t\(sizes.large) rides\tRatio\tGoal")
    var isMet = report("Import, each ride", small.importTime, large.importTime, goal: 1.5)

    let yearAgo = CalendarDay.today.advanced(by: -364)
    let pages = [
      ("History", "/api/activities"), ("Calendar", "/api/calendar"),
      ("One sport", "/api/activities?sport=rowing"), ("Search", "/api/activities?q=evening"),
      ("Search, a year", "/api/activities?q=alpe&from=\(yearAgo)"),
      ("Fitness, 90 days", "/api/fitness"), ("Progress, 90 days", "/api/progress"),
      ("A period, 90 days", "/api/period"), ("This year", "/api/year"),
      ("Best power, a year", "/api/best-efforts?from=\(yearAgo)"),
      ("Best power, all time", "/api/best-efforts"), ("A ride", "/api/activities/last"),
      ("Today's workout", "/api/today"), ("A plan of 24 weeks", "/api/plan"),
      ("Morning readings", "/api/heart-rate"),
    ]
    for (name, target) in pages {
      // Turn by turn, so that a busy spell of the machine falls on both alike.
      var times: (small: [Duration], large: [Duration]) = ([], [])
      for _ in 0..<101 {
        times.small.append(try await small.time(target))
        times.large.append(try await large.time(target))
      }
      isMet = report(name, times.small.sorted()[50], times.large.sorted()[50], goal: 2) && isMet
    }
    // These have to look at every activity, so they have a time to keep to, and no ratio.
    let scans = [
      ("Search, no match", "/api/activities?q=alpe"), ("Past FTPs", "/api/athletes/1/past-ftps"),
    ]
    for (name, target) in scans {
      var times: [Duration] = []
      for _ in 0..<21 { times.append(try await large.time(target)) }
      let milliseconds = times.sorted()[10].inSeconds * 1000
      let verdict = milliseconds <= 50 ? "met" : "MISSED"
      Console.print("\(name)\t\t\(milliseconds.text(places: 2)) ms\t\t50 ms \(verdict)")
      isMet = isMet && milliseconds <= 50
    }
    Files.remove(root)
    exit(isMet ? 0 : 1)
  }

  static func report(_ name: String, _ small: Duration, _ large: Duration, goal: Double) -> Bool {
    let times = [small, large].map { ($0.inSeconds * 1000).text(places: 2) + " ms" }
    let verdict = "\(goal) " + (large / small <= goal ? "met" : "MISSED")
    Console.print(
      ([name] + times + [(large / small).text(places: 2), verdict]).joined(separator: "\t"))
    return large / small <= goal
  }
}

/// An athlete who has ridden every day up to today, with a morning reading each day, a weight
/// each week and an FTP each month.
struct History {
  /// The mean time to read a FIT file and store its ride.
  let importTime: Duration
  private let router: Router

  init(rides: Int, in folder: String) async throws {
    let store = try Store(folder: folder, spareFolders: [])
    var total = Duration.zero
    for daysAgo in (0..<rides).reversed() {
      let day = CalendarDay.today.advanced(by: -daysAgo)
      let file = OriginalFile(
        name: "\(day).fit", bytes: try RideFormat.fit.write(Self.ride(on: day)))
      total += try await ContinuousClock().measure {
        let content = try TrainingFile(bytes: file.bytes, name: file.name).content
        guard case .activities(var activities) = content else {
          throw StoreError.invalid("\(file.name) is no activity")
        }
        activities[0].name = daysAgo % 3 == 0 ? "Evening ride" : "Morning ride"
        activities[0].statedFTP = Power(watts: Double(200 + daysAgo / 100))
        guard try await store.add(activities[0], original: file).isNew else {
          throw StoreError.invalid("\(file.name) was not imported")
        }
      }
      try await store.write { database in
        let reading = MorningReading(
          restingBpm: Double(48 + daysAgo % 5), rmssdMs: 60, isDoubtful: false)
        try database.add(DatedReading(reading, on: day), athleteId: 1)
      }
      guard daysAgo % 7 == 0 else { continue }
      try await store.write { database in
        try database.record(.init(.mass, 75, day: day), athleteId: 1)
        if daysAgo % 28 == 0 { try database.record(.init(.ftp, 250, day: day), athleteId: 1) }
      }
    }
    importTime = total / rides
    try await CoachService(store: store, athleteId: 1).makePlan(
      event: CalendarDay.today.advanced(by: 24 * 7), eventName: nil,
      minutes: [0, 60, 75, 60, 45, 180, 120])
    router = Router(
      HistoryEndpoints(HistoryService(store: store)).routes + CoachEndpoints(store: store).routes)
  }

  func time(_ target: String) async throws -> Duration {
    try await ContinuousClock().measure {
      let response = try await router.send(.get, target)
      guard response.status == 200 else { throw StoreError.invalid(response.json.text) }
    }
  }

  /// Intervals whose height and length vary from day to day.
  private static func ride(on day: CalendarDay) -> Activity {
    let (height, length) = (Double(day.number * 37 % 150), 30 + day.number * 53 % 600)
    let samples = (0..<3600).map { second in
      var sample = Sample(second: second)
      sample.lap = second / length
      sample.watts = 140 + Double(sample.lap % 2) * height + Double(second * 7919 % 21)
      sample.heartRateBpm = Double(130 + sample.lap % 2 * 25)
      sample.cadenceRpm = Double(88 + second % 5)
      sample.distanceMetres = Double(second) * 9
      return sample
    }
    return Activity(start: day.localStart + 8 * 3600, samples: samples)
  }
}

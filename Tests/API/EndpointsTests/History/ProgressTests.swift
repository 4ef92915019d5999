import Testing
import Training
import WatthouseRouting
import WatthouseStore

@Suite struct ProgressTests {
  let service: HistoryClient

  init() async throws {
    service = try HistoryClient()
    try await service.send(.patch, "/api/athletes/1", #"{"ftp_w": 250, "day": "2024-01-01"}"#)
  }

  @Test func totalsWeeksOfLocalDays() async throws {
    try await service.add([(1800, 250)], on: "2024-03-04", at: 0)
    try await service.add([(1800, 250)], on: "2024-03-10", at: 86399 - 3600)
    try await service.add([(900, 250)], on: "2024-03-11", at: 0)
    let weeks = try await service.get("/api/calendar?from=2024-03-06&to=2024-03-18")["weeks"]
    #expect(weeks.elements.first?["monday"].string == "2024-03-04")
    #expect([weeks.numbers("load"), weeks.numbers("count")] == [[100, 25, nil], [2, 1, 0]])
  }

  @Test func buildsFitnessFromBeforeThePeriodAndFollowsACorrectedFTP() async throws {
    for day in 1...7 { try await service.add([(3600, 250)], on: "2024-03-0\(day)") }
    let target = "/api/fitness?from=2024-03-07&to=2024-03-08"
    let days = try await service.get(target)
    let seventh = ["load", "fitness", "fatigue", "form"].map { days[$0].elements.first?.double }
    #expect(seventh == [100, 15.4, 63.2, -47.9])
    try await service.send(.patch, "/api/athletes/1", #"{"ftp_w": 500, "day": "2024-03-07"}"#)
    #expect(try await service.get(target)["load"].elements.map(\.double) == [25, 0])
    try await service.send(.delete, "/api/athletes/1/measurements?kind=ftp_w&day=2024-03-07")
    #expect(try await service.get(target) == days)
  }

  @Test func drawsTheCurveOfAPeriod() async throws {
    // Each of these efforts lies on the line of CP 260 W and W′ 18 kJ.
    for (index, seconds) in [120, 180, 240, 300, 360, 480, 600, 720, 900, 1200].enumerated() {
      try await service.add([(seconds, 260 + 18000 / Double(seconds))], on: "2024-03-1\(index)")
    }
    try await service.add([(5, 1000)], on: "2024-02-29", at: 86000)
    let march = try await service.get("/api/best-efforts?from=2024-03-01&to=2024-03-31")
    let figures = ["critical_power_w", "w_prime_kj", "estimated_ftp_w"].map { march[$0].double }
    #expect(figures == [260, 18, 261] && march["efforts"].numbers("power_w").first == 410)
    #expect(try await service.get("/api/best-efforts")["efforts"].numbers("power_w").first == 1000)
  }

  @Test(arguments: [ActivityRecord.Origin.demo, .replay, .real])
  func countsOnlyRealRides(origin: ActivityRecord.Origin) async throws {
    let start = CalendarDay.today.localStart
    let journal = service.store.beginRide(
      RideHeader(athleteId: 1, name: nil, start: start, origin: origin, ftp: nil, setup: ""))
    for sample in lappedSamples([(360, 250)]) { journal.append(sample, checkpoint: "") }
    await journal.suspend()
    let day = CalendarDay(local: start)
    let week = try await service.get("/api/calendar?from=\(day)&to=\(day)")["weeks"].elements[0]
    let counted = [
      week["count"].int == 1,
      try await service.get("/api/fitness?to=\(day)")["load"].elements.last?.double == 10,
      try await !service.get("/api/best-efforts")["efforts"].elements.isEmpty,
    ]
    #expect(counted.allSatisfy { $0 == (origin == .real) })
    let withDemo = [
      try await service.get("/api/fitness?demo=true")["load"].elements.last?.double == 10,
      try await service.get("/api/period?demo=true")["count"].int == 1,
      try await service.get("/api/progress?demo=true")["weeks"].elements.last?["count"].int == 1,
    ]
    #expect(withDemo.allSatisfy { $0 == (origin != .replay) })
    #expect(week["activities"].elements.first?["state"].string == "interrupted")
  }
}

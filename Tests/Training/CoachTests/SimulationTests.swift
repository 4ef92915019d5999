import Testing

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// `WATTHOUSE_ATHLETES=1000` makes it the full run.
@Test func noRuleIsBrokenForAnyAthlete() {
  let count = ProcessInfo.processInfo.environment["WATTHOUSE_ATHLETES"].flatMap { Int($0) } ?? 8
  var (faults, days) = ([String](), 0)
  for seed in 1...count {
    var athlete = SimulatedAthlete(seed: seed)
    athlete.live()
    faults += athlete.faults.prefix(2)
    days += athlete.checkedDays
  }
  print("\(count) athletes, \(days) days of advice checked, \(faults.count) faults")
  #expect(faults.isEmpty, "\(faults.prefix(40).joined(separator: "\n"))")
}

/// This athlete's largest week began before the plan did.
@Test func theTaperGoesByThePlansWholeWeeks() {
  var athlete = SimulatedAthlete(seed: 468)
  athlete.live()
  #expect(athlete.faults.isEmpty, "\(athlete.faults)")
}

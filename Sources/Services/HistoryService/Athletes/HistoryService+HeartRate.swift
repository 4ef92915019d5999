import Training
import WatthouseBasics
import WatthouseStore

/// An athlete's zones and morning readings, and what the latest reading says.
package struct HeartRateReport: Sendable {
  /// The days before a reading that it is compared with.
  private static let usualDays = 30

  let profile: HeartRateProfile
  let today: CalendarDay
  let readings: [DatedReading]
  let usualResting: UsualRange?
  let usualRMSSD: UsualRange?
  /// Until there is a usual range.
  private let readingsToGo: Int

  init(athlete: Athlete, readings: [DatedReading], today: CalendarDay) {
    profile = athlete.heartRateProfile(for: .generic, on: today)
    (self.readings, self.today) = (readings, today)
    let latest = readings.last?.day ?? today
    let earlier = readings.dropLast().filter { $0.day.distance(to: latest) <= Self.usualDays }
    readingsToGo = UsualRange.leastReadings - earlier.count
    usualResting = UsualRange(earlier.map(\.reading.restingBpm), leastShare: 0.05)
    usualRMSSD = UsualRange(
      earlier.filter { !$0.reading.isDoubtful }.compactMap(\.reading.rmssdMs), leastShare: 0.1)
  }

  var sentence: String? {
    guard let latest = readings.last?.reading else { return nil }
    guard let usualResting else {
      let more = readingsToGo == 1 ? "1 more reading" : "\(readingsToGo) more readings"
      return "After \(more) within a month, you will see what is usual for you."
    }
    let rmssd = latest.isDoubtful ? nil : latest.rmssdMs?.rounded()
    let isHigh = latest.restingBpm > usualResting.range.upperBound
    let isLow = rmssd.map { $0 < usualRMSSD?.range.lowerBound ?? 0 } ?? false
    let signs = [
      isHigh ? "resting heart rate is higher" : nil, isLow ? "variability is lower" : nil,
    ].compactMap { $0 }
    if !signs.isEmpty {
      return
        "Your \(signs.joined(separator: " and your ")) than usual. An easy day may do you good."
    }
    return latest.restingBpm < usualResting.range.lowerBound
      ? "Your resting heart rate is lower than usual." : "Your resting heart rate is as usual."
  }
}

extension HeartRateReport: JSONObject {
  package static func list(_ fields: inout JSONFields<Self>) {
    fields.include(\.profile)
    fields.add("today", "The service's local day", \.today)
    fields.add("readings", "Those of the last year, oldest first", \.readings)
    fields.add("usual_resting_bpm", "Of the 30 days before the latest reading", \.usualResting)
    fields.add("usual_rmssd_ms", "Of the same days, without doubtful readings", \.usualRMSSD)
    fields.add("sentence", "What the latest reading says", \.sentence)
  }
}

extension HistoryService {
  package func heartRateReport(athleteId: Int?, isDemo: Bool) async throws -> HeartRateReport {
    try await store.read { records in
      let today = CalendarDay.today
      let athlete = try records.athlete(id: athleteId, on: today...today)
      let readings = try records.morningReadings(
        athleteId: athlete.id, isDemo: isDemo, from: today.advanced(by: -365))
      return HeartRateReport(athlete: athlete, readings: readings, today: today)
    }
  }

  package func removeMorningReading(on day: CalendarDay, athleteId: Int?, isDemo: Bool) async throws
  {
    try await store.write {
      try $0.removeMorningReading(on: day, athleteId: $0.athleteId(athleteId), isDemo: isDemo)
    }
  }
}

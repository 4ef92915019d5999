import Training
import WatthouseBasics
import WatthouseCoach
import WatthouseStore

extension Briefing {
  /// The setting with the time of the last activity that an answered offer had seen.
  private var answeredKey: String { "ftp_offer_answered_\(coach.gauge.kind.sport.rawValue)" }

  /// A new FTP that the rides since the last answer speak for. A demo ride speaks for none.
  func offer(in database: Records) throws -> FTPOffer? {
    guard coach.gauge.kind != .heartRate, !isFromDemo else { return nil }
    let sport = coach.gauge.kind.sport
    let ftps = athlete.ftps(for: sport).filter { $0.day <= coach.today }
    // Efforts from before a fall must not argue with it.
    let fall = zip(ftps, ftps.dropFirst()).reversed().first { $1.value < $0.value }?.1.day
    let first = max(
      coach.today.advanced(by: -FTPOffer.days), fall?.advanced(by: 1) ?? .init(number: 0))
    let answered = try database.setting(answeredKey, as: Int.self, athleteId: athlete.id) ?? .min
    let fresh = zip(records, sessions).filter { record, _ in
      record.day >= coach.today.advanced(by: -FTPOffer.days) && record.listedAt > answered
        && record.summary.sport == sport && !record.isPowerEstimated
    }

    var efforts = fresh.compactMap { record, _ -> FTPOffer.Effort? in
      guard let test = record.test, !test.isAccepted, record.objectionToTest == nil,
        record.day >= ftps.last?.day ?? record.day
      else { return nil }
      return .init(seconds: nil, watts: test.ftp.watts, activityId: record.id, day: record.day)
    }
    if let start = fresh.first(where: { $0.0.day >= first })?.0.day {
      let curve = PowerCurve(athleteId: athlete.id, sport: sport, in: database)
      efforts += try curve.bests(on: start...coach.today).compactMap { best in
        fresh.first { $0.0.id == best.activityId }.map { record, _ in
          .init(
            seconds: best.effort.seconds, watts: best.effort.watts, activityId: record.id,
            day: record.day)
        }
      }
    }
    return FTPOffer(
      ftp: ftp?.watts.rounded(), efforts: efforts, sessions: fresh.map(\.1), today: coach.today)
  }

  /// - Parameter watts: What the athlete was shown, so that they never take another figure.
  func answerOffer(of watts: Double, accepting: Bool, in database: Records) throws {
    guard let offer = try offer(in: database), offer.watts == watts, let last = records.last else {
      throw Refusal.conflict("that FTP is no longer on offer: look at today's page again")
    }
    if accepting, offer.isTest {
      try database.acceptTest(of: offer.activityId)
    } else if accepting {
      try database.acceptFTP(
        Power(watts: watts), for: coach.gauge.kind.sport, athleteId: athlete.id)
    }
    try database.setSetting(answeredKey, to: last.listedAt, athleteId: athlete.id)
  }
}

struct OfferedFTP: JSONObject {
  let offer: FTPOffer
  let kind: Gauge.Kind

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("ftp_w", "The new FTP", \.offer.watts)
    fields.add("threshold", "The same in the athlete's own terms") {
      Gauge($0.kind, threshold: $0.offer.watts).words(percent: 100)
    }
    fields.add("reason", "What speaks for it", \.offer.reason)
    fields.add("activity_id", "The activity that shows it", \.offer.activityId)
  }
}

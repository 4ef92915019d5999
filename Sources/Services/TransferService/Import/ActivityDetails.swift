import Training
import WatthouseFileDecoding
import WatthouseStore

/// What an export or a service says about an activity, besides its file.
struct ActivityDetails: Sendable {
  var name: String?
  var type = ActivityType("")
  /// As Unix time. It tells which activity of a multisport file is meant.
  var start: Int?
  var entries = ActivityEntries()
  var statedFTP: Power?
  /// For an activity with no recording.
  var totals: Activity.Totals?
  /// Watthouse's own export gives these, and then an activity comes back exactly as it was.
  var exact: (sport: Sport, setting: Activity.Setting, isPowerEstimated: Bool)?

  /// An activity of the totals alone.
  var activityWithoutFile: Activity? {
    guard let totals else { return nil }
    var activity = Activity(start: start, sport: .generic)
    activity.totals = totals
    return activity
  }

  /// The one that is meant, or all where that is not known.
  func pick(from activities: [Activity]) -> [Activity] {
    guard let start else { return activities }
    func gap(_ activity: Activity) -> Double {
      abs(Double(activity.start ?? 0) + Double(activity.samples.first?.second ?? 0) - Double(start))
    }
    return activities.min { gap($0) < gap($1) }.map { [$0] } ?? []
  }

  func applied(to recorded: Activity) -> Activity {
    var activity = recorded
    activity.statedFTP = activity.statedFTP ?? statedFTP
    if let exact {
      (activity.name, activity.sport, activity.setting) = (name, exact.sport, exact.setting)
      activity.isPowerEstimated = exact.isPowerEstimated
      if let totals, activity.samples.isEmpty {
        (activity.totals, activity.start) = (totals, start)
      }
      return activity
    }
    activity.name = name ?? activity.name
    activity.sport = type.sport(recorded: recorded.sport)
    if type.isVirtual { activity.setting = .virtual }
    return activity
  }

  /// A ride sets bests, so one that may be something else deserves a word.
  func warning(about activity: Activity) -> String? {
    guard !type.isKnown, activity.sport == .cycling else { return nil }
    return "its type \"\(type.label.prefix(40))\" is unknown, so it counts as cycling: "
      + "change its sport if that is wrong"
  }
}

extension Store {
  /// Adds an activity from a file, with what is known about it.
  ///
  /// One that was imported before takes the name and the sport, unless the user has changed them.
  func add(
    _ recorded: Activity, as details: ActivityDetails, athleteId: Int, original: OriginalFile?
  ) async throws -> (id: String, isNew: Bool) {
    let activity = details.applied(to: recorded)
    let (id, isNew) = try await add(
      activity, athleteId: athleteId, original: original, entries: details.entries,
      isWhole: details.exact != nil)
    guard !isNew, (activity.name, activity.sport) != (recorded.name, recorded.sport) else {
      return (id, isNew)
    }
    try await write { records in
      let stored = try records.record(id: id)
      var record = stored
      if record.summary.name == recorded.name { record.summary.name = activity.name }
      if record.summary.sport == recorded.sport { record.summary.sport = activity.sport }
      if record.origin == .imported, record != stored { try records.update(record) }
    }
    return (id, false)
  }
}

extension String {
  /// Another program's description as an activity's notes, cut to their limit.
  var asNotes: String? {
    let text = String(
      UnicodeScalarView(replacing("\r\n", with: "\n").unicodeScalars.prefix(20_000)))
    return text.trimmed.isEmpty ? nil : text.trimmed
  }
}

extension Int {
  /// Another program's rating of effort, if it is from 1 to 10.
  init?(perceivedEffort rating: Double?) {
    guard let rating, (1...10).contains(rating) else { return nil }
    self.init(rating.rounded())
  }
}

import Training
import WatthouseFileDecoding
import WatthouseStore
import WatthouseTrainingFiles

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// A workout on the calendar, as intervals.icu gives it.
struct IntervalsEvent: Decodable, Sendable {
  let id: Int
  let startDateLocal: String?
  let type: String?
  let name: String?
  /// Prose, and steps in the plain-text syntax.
  let description: String?
  let movingTime: Double?
  let icuTrainingLoad: Double?
  let workoutFileBase64: String?

  /// It is `nil` only for an event with no date.
  var scheduledWorkout: ScheduledWorkout? {
    guard let day = CalendarDay(String(startDateLocal?.prefix(10) ?? "")) else { return nil }
    var planned = ScheduledWorkout(
      eventId: id, day: day, name: name?.asTitle ?? "Planned workout",
      sport: ActivityType(type ?? "").sport ?? .generic)
    planned.text = description?.asNotes
    planned.seconds = movingTime
    planned.load = icuTrainingLoad
    (planned.workout, planned.problem) = steps
    planned.workout?.name = planned.name
    planned.workout?.sport = planned.sport
    return planned
  }

  /// The text comes first, since it holds ramps and every kind of target. The service's file has
  /// worked out what the text leaves to the athlete's settings there, such as a pace zone.
  private var steps: (Workout?, problem: String?) {
    let text = Result { try WorkoutText(description ?? "").workout }
    if let workout = try? text.get(), hasExpectedLength(workout) { return (workout, nil) }
    var warnings: [String] = []
    let file = Array(Data(base64Encoded: workoutFileBase64 ?? "") ?? Data())
    if let workout = try? Workout(fileBytes: file, name: "plan", warn: { warnings.append($0) }) {
      return (workout, warnings.isEmpty ? nil : warnings.joined(separator: "; "))
    }
    switch text {
    case .success(let workout):
      return (workout, "its steps do not add up to the length on the calendar: check them")
    case .failure(let error):
      let fault = FileError(error)
      return (nil, fault.line == nil ? "it has no steps" : "\(fault)")
    }
  }

  /// If it has not, the service reads the text in another way.
  private func hasExpectedLength(_ workout: Workout) -> Bool {
    guard let movingTime, workout.steps.allSatisfy({ $0.seconds != nil }) else { return true }
    return abs(workout.seconds - movingTime) <= 5
  }
}

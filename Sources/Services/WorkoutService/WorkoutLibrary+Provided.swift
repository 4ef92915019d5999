import Training
import WatthouseCoach
import WatthouseStore

extension WorkoutLibrary {
  /// A workout that is not stored: a built-in one, or one of the coach's, which its id describes.
  package static func provided(id: String) -> Entry? {
    if let recipe = Recipe(id: id) { return Entry(id: id, workout: recipe.workout, typed: nil) }
    if id == Assignment.rowingTestId { return Entry(id: id, workout: .rowingTest, typed: nil) }
    return builtIn.first { $0.id == id }
  }

  /// The workout of any id, or `nil` if there is none.
  package static func workout(id: String, in records: Records) throws -> Workout? {
    try Int(id).map { try records.workout(id: $0)?.0 } ?? provided(id: id)?.workout
  }
}

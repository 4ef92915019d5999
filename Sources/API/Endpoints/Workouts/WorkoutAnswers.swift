import Training
import WatthouseBasics
import WatthouseStore
import WatthouseTrainingFiles
import WatthouseWorkoutService

/// A workout as the library lists it.
struct WorkoutCard: JSONObject {
  let entry: WorkoutLibrary.Entry
  let figures: WorkoutFigures
  let marks: WorkoutLibrary.Marks

  init(_ entry: WorkoutLibrary.Entry, for athlete: Athlete, marks: WorkoutLibrary.Marks) {
    self.entry = entry
    self.marks = marks
    figures = WorkoutFigures(entry.workout, for: athlete)
  }

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("id", "A number, or a name like `ramp-test` for a built-in one", \.entry.id)
    fields.add("built_in", "Whether it comes with the program", \.entry.isBuiltIn)
    fields.add("folder", "Where it lay in the folder or archive that it came in", \.entry.folder)
    fields.add("favourite", "Whether the athlete has marked it") { $0.marks.isFavourite($0.entry) }
    fields.add("last_ridden", "When the athlete last rode a workout of its name") {
      $0.marks.lastRide(of: $0.entry).map(CalendarDay.timestamp)
    }
    fields.include(\.figures)
  }
}

struct WorkoutList: JSONObject {
  let workouts: [WorkoutCard]
  let total: Int
  let folders: [String]

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("workouts", "One page", \.workouts)
    fields.add("total", "How many match", \.total)
    fields.add("folders", "All the library's folders, like `Plans/Base`", \.folders)
  }
}

struct WorkoutDetails: JSONObject {
  let card: WorkoutCard

  static func list(_ fields: inout JSONFields<Self>) {
    fields.include(\.card)
    fields.include(\.card.entry.workout)
    fields.add("text", "The steps, in the plain-text syntax", \.card.entry.text)
  }
}

/// What a text in the editor means, or why it means nothing.
struct WorkoutPreview: JSONObject {
  struct Line: JSONObject {
    let number: Int
    let step: Workout.Step
    let sport: Sport

    static func list(_ fields: inout JSONFields<Self>) {
      fields.include(\.step)
      fields.add("line", "Its number, from 1", \.number)
      fields.add("parts", "The step as text") { WorkoutText.parts(of: $0.step, sport: $0.sport) }
    }
  }

  var figures: WorkoutFigures?
  var stepLines: [Int]?
  var lines: [Line]?
  var mistake: (cause: String, line: Int?)?

  static func list(_ fields: inout JSONFields<Self>) {
    fields.includeIfPresent(\.figures)
    fields.add("step_lines", "The line that each step comes from", \.stepLines)
    fields.add("lines", "The lines that are steps", \.lines)
    fields.add("error", "What is wrong") { $0.mistake?.cause }
    fields.add("line", "Where it is wrong, from 1") { $0.mistake?.line }
  }
}

struct WorkoutFormatList: JSONObject {
  struct Entry: JSONObject {
    let format: WorkoutFormat
    let warnings: [String]

    static func list(_ fields: inout JSONFields<Self>) {
      fields.add("format", "The file's extension", \.format.rawValue)
      fields.add("title", "Its name for people", \.format.title)
      fields.add("warnings", "What the format loses of this workout", \.warnings)
    }
  }

  let formats: [Entry]

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("formats", "Each format", \.formats)
  }
}

extension WorkoutText.Parts: JSONObject {
  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("cues", "Its messages", \.cues)
    fields.add("length", "Its time or distance", \.length)
    fields.add("target", "What to hold", \.target)
    fields.add("rest", "Its cadence, slope and role", \.rest)
  }
}

import FitnessUnits
import WatthouseBasics

/// The road under a ride: a route, or the streets of a city. The ride works out how far the rider
/// gets, and the course says where that is. Its JSON is what the screen needs to draw it, which
/// goes out several times a second and so stays small.
package protocol Course: JSONObject {
  var name: String { get }
  var position: Position { get }
  var altitudeMetres: Double? { get }
  var grade: Grade { get }
  /// What the trainer gets: the grade and any load that the course adds.
  var trainerGrade: Grade { get }
  /// What sets the speed: that, less any braking.
  var rollingGrade: Grade { get }
  /// The power that the course asks for, if it asks.
  var suggestedPower: Power? { get }
  var isFinished: Bool { get }
  var progress: CourseProgress { get }

  mutating func observe(_ input: CourseInput)
  /// Moves the rider on, and returns any messages to show.
  mutating func advance(by distance: Distance, over time: Duration) -> [String]
  /// Takes a choice of the rider's, such as a turn. One that does not apply is ignored.
  mutating func steer(_ choice: String)
}

extension Course {
  package var trainerGrade: Grade { grade }
  package var rollingGrade: Grade { grade }
  package var suggestedPower: Power? { nil }
  package mutating func observe(_ input: CourseInput) {}
  package var status: CourseStatus { CourseStatus(course: self) }
}

/// Any kind of course, as it stood at one moment.
package struct CourseStatus: JSONValue {
  package static let schemaName = "CourseStatus"
  package static var schema: JSONSchema { .named(schemaName) }

  package let course: any Course
  package var json: JSON { course.json }
}

/// All that a new course needs to carry on where another stopped. It is journalled each second, so
/// its keys stay as they are. Each kind of course fills in its own part.
package struct CourseProgress: Hashable, Codable, Sendable {
  // On a route
  package var distanceM: Double?
  package var elapsedS: Double?
  package var recentW: Double?

  // On streets
  package var path: [Int]?
  package var offsetM: Double?
  package var chosen: Int?
  package var odometerM: Double?
  package var newEdges: String?
  package var follows: Bool?
  package var guides: Bool?

  /// A courier's shift, as JSON.
  package var shift: String?

  // In a shift of the first release
  package var leg: Int?
  package var score: Int?
  package var onTime: Int?
  package var tips: Int?
  package var streak: Int?

  package init() {}
}

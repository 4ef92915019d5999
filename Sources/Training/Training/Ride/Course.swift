import WatthouseBasics

/// The road under a ride: a route, or the streets of a city. The ride works out how far the rider
/// gets, and the course says where that is.
package protocol Course: Sendable {
  var name: String { get }
  var position: Position { get }
  var altitudeMetres: Double? { get }
  var grade: Grade { get }
  var isFinished: Bool { get }
  /// What the screen needs to draw it. It goes out several times a second, so it stays small.
  var status: JSON { get }
  /// All that a new course needs to carry on from here. It is journalled each second.
  var progress: JSON { get }

  /// Moves the rider on, and returns any messages to show.
  mutating func advance(by distance: Distance, over time: Duration) -> [String]
  /// Takes a choice of the rider's, such as a turn. One that does not apply is ignored.
  mutating func steer(_ choice: String)
}

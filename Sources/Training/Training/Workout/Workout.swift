/// A planned session: steps in the order that they are ridden, with any repeats written out.
///
/// Every workout is within the limits below, and all its numbers are finite.
public struct Workout: Hashable, Sendable {
  /// The most steps that a workout can have.
  public static let maximumSteps = 10_000
  /// The longest that a workout's timed steps can last together.
  public static let maximumSeconds = 86_400.0

  /// What it is called.
  public var name: String
  /// What the author says about it. It can be empty.
  public var notes: String
  /// At least one step.
  public let steps: [Step]
  package var sport = Sport.cycling

  /// Checks the steps against the limits.
  public init(name: String, notes: String = "", steps: [Step]) throws(WorkoutError) {
    guard !steps.isEmpty else { throw .noSteps }
    guard steps.count <= Self.maximumSteps else { throw .tooManySteps }
    for (index, step) in steps.enumerated() {
      if let fault = step.fault { throw .badStep(number: index + 1, fault: fault) }
    }
    self.name = name
    self.notes = notes
    self.steps = steps
    guard seconds <= Self.maximumSeconds else { throw .tooLong }
  }

  /// The length of the timed steps.
  public var seconds: Double { steps.reduce(0) { $0 + ($1.seconds ?? 0) } }

  /// The mean target, weighted by time, over the timed steps that are set as a fraction of FTP.
  public var averageTargetFraction: Double? {
    var (sum, time) = (0.0, 0.0)
    for step in steps {
      guard let seconds = step.seconds, let target = step.target, target.unit == .ftp else {
        continue
      }
      sum += seconds * target.value(at: 0.5)
      time += seconds
    }
    return time > 0 ? sum / time : nil
  }
}

extension Workout: Codable {
  private enum CodingKeys: CodingKey { case name, notes, steps, sport }

  /// Reads a stored workout, and checks it as ``init(name:notes:steps:)`` does.
  public init(from decoder: any Decoder) throws {
    let values = try decoder.container(keyedBy: CodingKeys.self)
    try self.init(
      name: values.decode(String.self, forKey: .name),
      notes: values.decode(String.self, forKey: .notes),
      steps: values.decode([Step].self, forKey: .steps))
    sport = try values.decode(Sport.self, forKey: .sport)
  }
}

/// Why some steps make no workout.
#if hasAttribute(nonexhaustive)
  @nonexhaustive
#endif
public enum WorkoutError: Error, Hashable, CustomStringConvertible {
  /// There is nothing to ride.
  case noSteps
  /// There are more than ``Workout/maximumSteps``.
  case tooManySteps
  /// It lasts more than ``Workout/maximumSeconds``.
  case tooLong
  /// The step with this number, from 1, has a value that nobody could ride.
  case badStep(number: Int, fault: String)

  /// The cause, for the user.
  public var description: String {
    switch self {
    case .noSteps: "the workout has no steps"
    case .tooManySteps: "the workout has more than 10,000 steps: use fewer repeats"
    case .tooLong: "the workout lasts more than 24 hours: shorten it"
    case .badStep(let number, let fault): "step \(number): \(fault)"
    }
  }
}

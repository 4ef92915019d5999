extension Schema {
  /// The workout library.
  static let workouts = ""
}

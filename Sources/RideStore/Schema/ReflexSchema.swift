extension Schema {
  /// Drills and their results.
  static let reflex = ""
}

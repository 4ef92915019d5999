extension Schema {
  /// Routes, cities, ghosts and scores.
  static let roads = ""
}

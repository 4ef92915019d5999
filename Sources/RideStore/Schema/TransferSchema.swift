extension Schema {
  /// The upload queue.
  static let transfer = ""
}

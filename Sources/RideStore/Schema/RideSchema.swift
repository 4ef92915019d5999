extension Schema {
  /// What a ride keeps beside its samples.
  static let rides = ""
}

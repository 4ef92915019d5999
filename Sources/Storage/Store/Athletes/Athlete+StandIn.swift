extension Athlete {
  /// Stands for an athlete, or for the first, while the database cannot be read, so that a ride can
  /// still start.
  package static func standIn(id: Int?) -> Athlete {
    var athlete = Athlete(name: "Rider")
    athlete.id = id ?? 1
    return athlete
  }
}

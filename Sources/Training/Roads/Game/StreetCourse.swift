import Training

/// A course on a city's streets.
package protocol StreetCourse: Course {
  var rider: StreetRider { get }
  /// The slope that what the rider carries adds.
  var loadPercent: Double { get }
}

extension StreetCourse {
  package var position: Position { rider.city.projection.position(rider.point) }
  package var altitudeMetres: Double? { rider.altitudeMetres }
  package var grade: Grade { Grade(percent: rider.gradePercent) }
  package var trainerGrade: Grade { Grade(percent: rider.gradePercent + loadPercent) }

  package var rollingGrade: Grade {
    Grade(percent: max(Road.steepestDescentPercent, rider.gradePercent) + loadPercent)
  }

  /// For the districts that this ride completes, where `ridden` holds the edges of earlier ones.
  package func districtRewards(after ridden: Set<Int>) -> [Payment] {
    let before = Set(District.all(in: rider.city, ridden: ridden).filter(\.isComplete).map(\.cell))
    return District.all(in: rider.city, ridden: ridden.union(newEdges.edges))
      .filter { $0.isComplete && !before.contains($0.cell) }
      .map { Payment("\($0.name) district", District.reward) }
  }

  /// The streets that this ride is the first to take.
  package var newEdges: EdgeList { rider.discovered }
  package var newMetres: Double { rider.discoveredMetres }
}

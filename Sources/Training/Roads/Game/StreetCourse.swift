import Training

/// A course on a city's streets.
package protocol StreetCourse: Course {
  var rider: StreetRider { get }
}

extension StreetCourse {
  package var position: Position { rider.city.projection.position(rider.point) }
  package var altitudeMetres: Double? { rider.altitudeMetres }
  package var grade: Grade { Grade(percent: rider.gradePercent) }

  /// The streets that this ride is the first to take.
  package var newEdges: EdgeList { rider.discovered }
  package var newMetres: Double { rider.discoveredMetres }
}

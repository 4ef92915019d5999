import Training

/// A square part of the globe, to which a large map is cut.
package struct Crop: Sendable {
  private let projection: Projection
  private let halfMetres: Double

  package init(around centre: Position, sideMetres: Double) {
    projection = Projection(origin: centre)
    halfMetres = sideMetres / 2
  }

  package func contains(_ position: Position) -> Bool {
    let point = projection.point(position)
    return abs(point.x) <= halfMetres && abs(point.y) <= halfMetres
  }

  /// The squares of terrain under it and under its horizon.
  package var terrainCorners: [Cell] {
    let reach = halfMetres + Hills.marginMetres
    let corners = [
      Point(-reach, -reach), Point(-reach, reach), Point(reach, -reach), Point(reach, reach),
    ]
    return Set(corners.map { Terrain.corner(of: projection.position($0)) }).sorted {
      ($0.y, $0.x) < ($1.y, $1.x)
    }
  }
}

import Training

extension Route {
  /// The same road with smoothed heights from the terrain, in place of any that it had.
  package func track(on terrain: Terrain) throws(Terrain.Gap) -> Track {
    let steps = HeightSmoother.steps(in: lengthMetres)
    let step = lengthMetres / Double(steps)
    let marks = (0...steps).map { Double($0) * step }
    try terrain.requireHeights(at: marks.lazy.map(position))
    var smoother = HeightSmoother()
    smoother.add(
      from: 0, to: 1, metres: lengthMetres, isOnGround: true,
      terrain: marks.map { terrain.landHeight(at: position(at: $0)) })
    let heights = smoother.solve().map { Double($0) }
    let points = (marks + distances).sorted().map {
      Track.Point(position: position(at: $0), altitudeMetres: heights.interpolated(at: $0 / step))
    }
    return Track(name: name, points: points)
  }
}

/// Visits arcs in the order of their distance: Dijkstra's search, or A* if it has a goal. Its cost
/// depends on how far it looks, and not on the size of the city.
struct ArcSearch {
  private struct Entry {
    let arc: Arc
    let before: Arc?
    /// To the arc's start.
    let metres: Double
    let estimate: Double

    func precedes(_ other: Entry) -> Bool { (estimate, arc.id) < (other.estimate, other.arc.id) }
  }

  private let graph: StreetGraph
  private let goal: Point?
  private var heap: [Entry] = []
  private var visited: [Arc: Entry] = [:]

  init(_ graph: StreetGraph, toward goal: Point? = nil) {
    self.graph = graph
    self.goal = goal
  }

  /// No way to the goal that is still to be found can be shorter than this.
  var lowerBoundMetres: Double { heap.first?.estimate ?? .infinity }

  mutating func add(_ arc: Arc, at metres: Double, after before: Arc? = nil) {
    guard visited[arc] == nil else { return }
    let estimate = metres + (goal?.distance(to: graph.start(of: arc)) ?? 0)
    heap.append(Entry(arc: arc, before: before, metres: metres, estimate: estimate))
    var index = heap.count - 1
    while index > 0, heap[index].precedes(heap[(index - 1) / 2]) {
      heap.swapAt(index, (index - 1) / 2)
      index = (index - 1) / 2
    }
  }

  /// The nearest arc that has not been visited, and the distance to its start.
  mutating func next() -> (arc: Arc, metres: Double)? {
    while let entry = pop() {
      guard visited[entry.arc] == nil else { continue }
      visited[entry.arc] = entry
      return (entry.arc, entry.metres)
    }
    return nil
  }

  /// Lets the search go on beyond an arc that it has visited.
  mutating func pass(_ arc: Arc, at metres: Double) {
    for exit in graph.exits(after: arc) { add(exit, at: metres + graph.metres(arc), after: arc) }
  }

  /// The shortest way to a visited arc, which is its last.
  func path(to arc: Arc) -> [Arc] {
    sequence(first: arc) { visited[$0]?.before }.reversed()
  }

  private mutating func pop() -> Entry? {
    guard !heap.isEmpty else { return nil }
    heap.swapAt(0, heap.count - 1)
    let nearest = heap.removeLast()
    var (index, child) = (0, 1)
    while child < heap.count {
      if child + 1 < heap.count, heap[child + 1].precedes(heap[child]) { child += 1 }
      guard heap[child].precedes(heap[index]) else { break }
      heap.swapAt(index, child)
      (index, child) = (child, child * 2 + 1)
    }
    return nearest
  }
}

/// A set of edges with a short text, since it is sent and saved every second: the gaps between
/// their sorted numbers, in base 36 and joined by dots.
package struct EdgeList: Sendable {
  package private(set) var edges: Set<Int> = []
  package private(set) var text = ""

  package init(edges: Set<Int> = []) {
    self.edges = edges
    let sorted = edges.sorted()
    text = zip([0] + sorted, sorted).map { String($1 - $0, radix: 36) }.joined(separator: ".")
  }

  package init(_ text: String) {
    var edge = 0
    var edges: Set<Int> = []
    for gap in text.split(separator: ".").compactMap({ UInt32($0, radix: 36) }) {
      edge += Int(gap)
      edges.insert(edge)
    }
    self.init(edges: edges)
  }

  mutating func insert(_ edge: Int) { self = EdgeList(edges: edges.union([edge])) }
}

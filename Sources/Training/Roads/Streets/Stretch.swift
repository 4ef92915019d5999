/// The part of a street between two nodes at which it meets another or ends.
struct Stretch {
  let street: StreetMap.Street
  let line: Range<Int>
  /// Vertices, numbered from 0.
  let from: Int32
  let to: Int32
  let metres: Double
}

extension StreetMap {
  /// Cuts the streets wherever they share a node, and counts the vertices that this makes.
  func stretches() -> (stretches: [Stretch], vertices: Int) {
    let (unused, passed): (Int32, Int32) = (-2, -1)
    var vertex = [Int32](repeating: unused, count: nodes.count)
    var vertices: Int32 = 0
    for (line, _) in streets {
      for (index, node) in zip(line, nodes(of: line)) where vertex[Int(node)] < 0 {
        let isEnd = index == line.lowerBound || index == line.upperBound - 1
        let isVertex = isEnd || vertex[Int(node)] == passed
        vertex[Int(node)] = isVertex ? vertices : passed
        if isVertex { vertices += 1 }
      }
    }
    var stretches: [Stretch] = []
    for (line, street) in streets {
      let nodes = nodes(of: line)
      var (start, metres) = (line.lowerBound, 0.0)
      for index in line.dropFirst() {
        metres += position(of: nodes[index - 1]).metres(to: position(of: nodes[index]))
        let (from, to) = (vertex[Int(nodes[start])], vertex[Int(nodes[index])])
        guard to >= 0 else { continue }
        stretches.append(
          Stretch(street: street, line: start..<index + 1, from: from, to: to, metres: metres))
        (start, metres) = (index, 0)
      }
    }
    return (stretches, Int(vertices))
  }
}

extension [Stretch] {
  /// For each stretch, whether it is in the longest part in which every street can be reached and
  /// left. This is Kosaraju's algorithm, without recursion.
  func largestPart(vertices: Int) -> [Bool] {
    var pairs: [(vertex: Int32, value: Int32)] = []
    for stretch in self {
      pairs.append((stretch.from, stretch.to))
      if !stretch.street.isOneWay { pairs.append((stretch.to, stretch.from)) }
    }
    let order = finishingOrder(Adjacency(vertices: vertices, pairs: pairs), vertices: vertices)
    let sources = Adjacency(vertices: vertices, pairs: pairs.map { ($0.value, $0.vertex) })
    var part = [Int32](repeating: -1, count: vertices)
    for root in order.reversed() {
      var waiting = [root]
      while let vertex = waiting.popLast() {
        guard part[Int(vertex)] < 0 else { continue }
        part[Int(vertex)] = root
        waiting += sources[vertex]
      }
    }
    var metres = [Double](repeating: 0, count: vertices)
    for stretch in self where part[Int(stretch.from)] == part[Int(stretch.to)] {
      metres[Int(part[Int(stretch.from)])] += stretch.metres
    }
    let largest = Int32(metres.indices.max { metres[$0] < metres[$1] } ?? 0)
    return map { part[Int($0.from)] == largest && part[Int($0.to)] == largest }
  }

  private func finishingOrder(_ targets: Adjacency, vertices: Int) -> [Int32] {
    var order: [Int32] = []
    var isSeen = [Bool](repeating: false, count: vertices)
    for root in 0..<Int32(vertices) {
      // A vertex's complement marks the moment when all below it are done.
      var waiting = [root]
      while let vertex = waiting.popLast() {
        if vertex < 0 {
          order.append(~vertex)
        } else if !isSeen[Int(vertex)] {
          isSeen[Int(vertex)] = true
          waiting.append(~vertex)
          waiting += targets[vertex]
        }
      }
    }
    return order
  }
}

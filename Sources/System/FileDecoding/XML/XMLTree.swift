/// An element of a small document, with all that it holds. Names are in lower case, with no prefix.
package struct XMLTree: Sendable {
  package let name: String
  package let attributes: [String: String]
  package let line: Int
  package fileprivate(set) var text = ""
  package fileprivate(set) var children: [XMLTree] = []

  /// The first child of this name.
  package subscript(child: String) -> XMLTree? { children.first { $0.name == child } }
}

extension XMLTree {
  /// Reads a document of up to 100,000 elements, and gives its root.
  package init(fileBytes: [UInt8]) throws(FileError) {
    let builder = TreeBuilder()
    try XMLReader.read(fileBytes, into: builder)
    self = builder.open[0]
  }
}

private final class TreeBuilder: XMLHandler {
  var open: [XMLTree] = []
  private var count = 0

  func start(_ tag: XMLTag) throws {
    count += 1
    guard count <= 100_000 else { throw FileError("it has more than 100,000 elements") }
    open.append(XMLTree(name: tag.name, attributes: tag.attributes, line: tag.line))
  }

  func end(_ name: String, text: String, parent: String) {
    open[open.count - 1].text = text
    guard open.count > 1 else { return }
    let child = open.removeLast()
    open[open.count - 1].children.append(child)
  }
}

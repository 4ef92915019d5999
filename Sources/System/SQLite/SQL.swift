/// A statement and its values. What is interpolated is bound as a parameter, so it stays data.
///
///     try database.run("UPDATE athlete SET name = \(name) WHERE id = \(id)")
package struct SQL: ExpressibleByStringInterpolation, StringInterpolationProtocol, Sendable {
  private(set) var text = ""
  private(set) var values: [SQLValue] = []

  package init(stringLiteral: String) { text = stringLiteral }
  package init(stringInterpolation: SQL) { self = stringInterpolation }
  package init(literalCapacity: Int, interpolationCount: Int) {}

  package mutating func appendLiteral(_ literal: String) { text += literal }

  package mutating func appendInterpolation(_ value: some SQLConvertible) {
    text += "?"
    values.append(value.sqlValue)
  }

  /// Binds `nil` as NULL.
  package mutating func appendInterpolation(_ value: (some SQLConvertible)?) {
    appendInterpolation(value.sqlValue)
  }

  /// Puts in a piece of another statement, with its values.
  package mutating func appendInterpolation(_ fragment: SQL) {
    text += fragment.text
    values += fragment.values
  }

  /// Puts in the name of a table or a column.
  package mutating func appendInterpolation(identifier name: String) {
    text += "\"" + name.replacing("\"", with: "\"\"") + "\""
  }

  /// Puts in values with commas between them.
  package mutating func appendInterpolation(list: [some SQLConvertible]) {
    text += list.map { _ in "?" }.joined(separator: ", ")
    values += list.map(\.sqlValue)
  }
}

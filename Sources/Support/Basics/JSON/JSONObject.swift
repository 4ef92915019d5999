/// A type that is written as a JSON object. One list of its fields gives both its JSON and its
/// schema, so the two cannot differ, and the compiler checks the list against the type.
///
///     extension Lap: JSONObject {
///       package static func list(_ fields: inout JSONFields<Self>) {
///         fields.add("duration_s", "Its length, without pauses", \.seconds)
///         fields.add("power_w", "The mean") { $0.power?.watts.rounded() }
///         fields.include(\.heartRateFigures)
///       }
///     }
package protocol JSONObject: JSONValue {
  /// Its name in the OpenAPI document. By default, `Ride.Status` is `RideStatus`.
  static var schemaName: String { get }
  static func list(_ fields: inout JSONFields<Self>)
}

extension JSONObject {
  package var json: JSON {
    var fields = JSONFields(writing: self)
    Self.list(&fields)
    return .object(fields.members)
  }

  package static var schema: JSONSchema { .object(Self.self) }

  package static var schemaName: String {
    // A private type's full name has a part like "(unknown context at $1f2e)".
    String(reflecting: Self.self).split(separator: ".").dropFirst()
      .filter { $0.first != "(" }.joined()
  }

  package static var properties: [JSONSchema.Property] {
    var fields = JSONFields<Self>(writing: nil)
    list(&fields)
    return fields.properties
  }
}

/// Collects the members of one value or, with no value, the properties of its type.
package struct JSONFields<Root> {
  private let root: Root?
  fileprivate var members: [JSON.Member] = []
  fileprivate var properties: [JSONSchema.Property] = []

  fileprivate init(writing root: Root?) { self.root = root }

  /// Adds a key. It is left out where its value is `nil` or not finite.
  package mutating func add<Value: JSONValue>(
    _ key: String, _ summary: @autoclosure () -> String, _ value: (Root) -> Value
  ) {
    guard let root else {
      return properties.append(.init(key: key, summary: summary(), schema: Value.schema))
    }
    let json = value(root).json
    if case .null = json { return }
    members.append(JSON.Member(key: key, value: json))
  }

  /// Adds a key whose value is always the same, by which a reader tells this type from others.
  package mutating func add(_ key: String, always value: String) {
    if root != nil { return members.append(JSON.Member(key: key, value: .string(value))) }
    properties.append(.init(key: key, summary: "Always `\(value)`", schema: .choice([value])))
  }

  /// Adds all the keys of another object. They replace any that are there already.
  package mutating func include<Part: JSONObject>(_ part: (Root) -> Part) {
    if let root { merge(part(root).json.members) } else { merge(Part.properties) }
  }

  /// Adds all the keys of another object, where there is one.
  package mutating func includeIfPresent<Part: JSONObject>(_ part: (Root) -> Part?) {
    if let root { return merge(part(root)?.json.members ?? []) }
    let absent = Part.properties.filter { new in !properties.contains { $0.key == new.key } }
    properties += absent.map {
      .init(key: $0.key, summary: $0.summary, schema: .optional($0.schema))
    }
  }

  private mutating func merge(_ new: [JSON.Member]) {
    members.removeAll { old in new.contains { $0.key == old.key } }
    members += new
  }

  private mutating func merge(_ new: [JSONSchema.Property]) {
    properties.removeAll { old in new.contains { $0.key == old.key } }
    properties += new
  }
}

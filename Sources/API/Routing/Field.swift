import WatthouseBasics

/// A query parameter, a key of a request's JSON, or an event, as the OpenAPI document states it.
package struct Field: Sendable {
  let name: String
  let summary: String
  let schema: @Sendable () -> JSONSchema
  var isRequired = false
  /// Whether it is an object of which a request may give only some keys.
  var isPartial = false

  package static func value<Value: JSONValue>(_ name: String, _ summary: String, _: Value.Type)
    -> Field
  {
    Field(name: name, summary: summary) { Value.schema }
  }

  package static func string(_ name: String, _ summary: String) -> Field {
    value(name, summary, String.self)
  }

  package static func number(_ name: String, _ summary: String) -> Field {
    value(name, summary, Double.self)
  }

  package static func integer(_ name: String, _ summary: String) -> Field {
    value(name, summary, Int.self)
  }

  package static func boolean(_ name: String, _ summary: String) -> Field {
    value(name, summary, Bool.self)
  }

  /// An object with any of this type's keys.
  package static func partial(_ name: String, _ summary: String, _ type: (some JSONObject).Type)
    -> Field
  {
    var field = value(name, summary, type)
    field.isPartial = true
    return field
  }

  package static func oneOf(_ name: String, _ summary: String, _ types: [any JSONObject.Type])
    -> Field
  {
    Field(name: name, summary: summary) { .oneOf(types.map { .object($0) }) }
  }

  package static func event<Payload>(_ kind: EventKind<Payload>) -> Field {
    value(kind.name, kind.summary, Payload.self)
  }

  /// The query parameter by which a request names its athlete.
  package static let athleteId = string("athlete_id", "The athlete. Absent: the default athlete")

  /// This field, marked as one that must be given. The router refuses a query without it.
  package var required: Field {
    var field = self
    field.isRequired = true
    return field
  }

  static func all(of type: (some JSONObject).Type) -> [Field] {
    type.properties.map { property in
      Field(
        name: property.key, summary: property.summary, schema: { property.schema },
        isRequired: !property.schema.isOptional)
    }
  }
}

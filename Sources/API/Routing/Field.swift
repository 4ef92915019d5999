import WatthouseBasics

/// A query parameter, a key of a request's JSON, or an event, as the OpenAPI document states it.
package struct Field: Sendable {
  let name: String
  let summary: String
  let schema: @Sendable () -> JSONSchema
  var isRequired = false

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

  package static func array(_ name: String, _ summary: String) -> Field {
    Field(name: name, summary: summary) { .array(.oneOf([])) }
  }

  package static func object(_ name: String, _ summary: String) -> Field {
    Field(name: name, summary: summary) { .dictionary(.oneOf([])) }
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
    Field(name: name, summary: summary, schema: schema, isRequired: true)
  }

  static func all(of type: (some JSONObject).Type) -> [Field] {
    type.properties.map { property in
      Field(
        name: property.key, summary: property.summary, schema: { property.schema },
        isRequired: !property.schema.isOptional)
    }
  }
}

import WatthouseBasics

/// Writes schemas as JSON Schema, and collects the object types that they refer to by name.
final class SchemaWriter {
  private var types: [String: any JSONObject.Type] = [:]
  private var definitions: [String: JSON] = [:]

  /// Each object type that has been referred to so far.
  var named: JSON { definitions.json }

  func write(_ schema: JSONSchema) -> JSON {
    switch schema {
    case .boolean: ["type": "boolean"]
    case .integer: ["type": "integer"]
    case .number: ["type": "number"]
    case .string: ["type": "string"]
    case .choice(let names): ["type": "string", "enum": names]
    case .array(let element): ["type": "array", "items": write(element)]
    case .dictionary(let value): ["type": "object", "additionalProperties": write(value.known)]
    case .optional(let value): ["anyOf": [write(value.known), ["type": "null"] as JSON]]
    case .oneOf(let choices): ["anyOf": choices.map(write)]
    case .object(let type): reference(to: type)
    case .named(let name): ["$ref": "#/components/schemas/\(name)"]
    }
  }

  func define(_ field: Field) {
    definitions[field.name] = write(field.schema()).merging(["description": field.summary])
  }

  func object(_ fields: [Field]) -> JSON {
    let properties = fields.map { field -> (String, (any JSONConvertible)?) in
      (field.name, shape(of: field).merging(["description": field.summary]))
    }
    let required = fields.filter(\.isRequired).map(\.name)
    return [
      "type": "object", "properties": JSON(properties),
      "required": required.isEmpty ? nil : required,
    ]
  }

  private func shape(of field: Field) -> JSON {
    let schema = field.schema().known
    guard field.isPartial, case .object(let type) = schema else { return write(schema) }
    return object(
      Field.all(of: type).map { Field(name: $0.name, summary: $0.summary, schema: $0.schema) })
  }

  private func reference(to type: any JSONObject.Type) -> JSON {
    let name = type.schemaName
    if let other = types.updateValue(type, forKey: name) {
      precondition(other == type, "Two types have the schema name \(name)")
    } else {
      definitions[name] = object(Field.all(of: type))
    }
    return write(.named(name))
  }
}

extension JSONSchema {
  var isOptional: Bool { if case .optional = self { true } else { false } }

  /// The shape of the value when it is known.
  fileprivate var known: JSONSchema {
    if case .optional(let value) = self { value.known } else { self }
  }
}

extension [Route] {
  /// The OpenAPI 3.1 document of these routes.
  package func openAPI(version: String) -> JSON {
    let paths = Dictionary(grouping: self, by: \.path).sorted { $0.key < $1.key }
    let error = Field.string("error", "The cause and the cure, in words for the user").required
    let bearer: JSON = ["type": "http", "scheme": "bearer"]
    let info: JSON = [
      "title": "Watthouse", "version": version,
      "description": "The token is needed only when the service listens beyond loopback.",
    ]
    let components: JSON = [
      "securitySchemes": ["token": bearer] as JSON,
      "responses": ["Error": content("Refused, or failed", fields: [error])] as JSON,
    ]
    let operations = paths.map { path, routes -> (String, (any JSONConvertible)?) in
      (path, JSON(routes.map { ($0.method.rawValue.lowercased(), $0.operation) }))
    }
    return [
      "openapi": "3.1.0", "info": info,
      "security": JSON.array([.object([]), ["token": JSON.array([])]]),
      "paths": JSON(operations), "components": components,
    ]
  }
}

extension Route {
  fileprivate var operation: JSON {
    let segments = path.split(separator: "/")
    let inPath = segments.filter { $0.first == "{" }.map { segment -> JSON in
      let name = String(segment.dropFirst().dropLast())
      return ["name": name, "in": "path", "required": true, "schema": ["type": "string"] as JSON]
    }
    let inQuery = query.map { field -> JSON in
      [
        "name": field.name, "in": "query", "description": field.summary,
        "required": field.isRequired ? true : nil, "schema": ["type": field.type] as JSON,
      ]
    }
    let parameters = inPath + inQuery
    return [
      "summary": summary, "tags": segments.dropFirst().prefix(1).map { String($0) },
      "parameters": parameters.isEmpty ? nil : parameters, "requestBody": requestBody,
      "responses": success.merging(["default": ["$ref": "#/components/responses/Error"] as JSON]),
    ]
  }

  private var requestBody: JSON? {
    switch body {
    case .none: nil
    case .json(let fields, let limit): content("At most \(limit) bytes.", fields: fields)
    case .bytes(let summary, let limit), .file(let summary, let limit):
      content("\(summary). At most \(limit) bytes.", type: "application/octet-stream")
    }
  }

  private var success: JSON {
    switch returns {
    case .nothing: ["204": ["description": "Done"] as JSON]
    case .json(let summary, let fields): ["200": content(summary, fields: fields)]
    case .created(let summary, let fields): ["201": content(summary, fields: fields)]
    case .file(let summary, let type): ["200": content(summary, type: type)]
    }
  }
}

private func content(_ summary: String, type: String = "application/json", fields: [Field] = [])
  -> JSON
{
  let properties = JSON(
    fields.map { ($0.name, ["type": $0.type, "description": $0.summary] as JSON) })
  let required = fields.filter(\.isRequired).map(\.name)
  let schema: JSON = [
    "type": "object", "properties": properties, "required": required.isEmpty ? nil : required,
  ]
  let media: JSON = ["schema": fields.isEmpty ? nil : schema]
  return ["description": summary, "content": [type: media] as JSON]
}

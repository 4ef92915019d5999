import WatthouseBasics

extension [Route] {
  /// The OpenAPI 3.1 document of these routes. `shapes` has those that schemas refer to by name.
  package func openAPI(version: String, events: [Field] = [], shapes: [Field] = []) -> JSON {
    let schemas = SchemaWriter()
    shapes.forEach(schemas.define)
    let paths = Dictionary(grouping: self, by: \.path).sorted { $0.key < $1.key }
    let error = Field.string("error", "The cause and the cure, in words for the user").required
    let bearer: JSON = ["type": "http", "scheme": "bearer"]
    let info: JSON = [
      "title": "Watthouse", "version": version,
      "description": "The token is needed only when the service listens beyond loopback.",
    ]
    let operations = paths.map { path, routes -> (String, (any JSONConvertible)?) in
      (path, JSON(routes.map { ($0.method.rawValue.lowercased(), $0.operation(schemas)) }))
    }
    let failure = content("Refused, or failed", schema: schemas.object([error]))
    let eventData = schemas.object(events.map(\.required))
    let components: JSON = [
      "securitySchemes": ["token": bearer] as JSON, "responses": ["Error": failure] as JSON,
      "schemas": schemas.named.merging(["Events": eventData]),
    ]
    return [
      "openapi": "3.1.0", "info": info,
      "security": JSON.array([.object([]), ["token": JSON.array([])]]),
      "paths": JSON(operations), "components": components,
    ]
  }
}

extension Route {
  fileprivate func operation(_ schemas: SchemaWriter) -> JSON {
    let segments = path.split(separator: "/")
    let inPath = segments.filter { $0.first == "{" }.map { segment -> JSON in
      let name = String(segment.dropFirst().dropLast())
      return ["name": name, "in": "path", "required": true, "schema": ["type": "string"] as JSON]
    }
    let inQuery = query.map { field -> JSON in
      [
        "name": field.name, "in": "query", "description": field.summary,
        "required": field.isRequired ? true : nil, "schema": schemas.write(field.schema()),
      ]
    }
    let parameters = inPath + inQuery
    return [
      "summary": summary, "tags": segments.dropFirst().prefix(1).map { String($0) },
      "parameters": parameters.isEmpty ? nil : parameters, "requestBody": requestBody(schemas),
      "responses": success(schemas).merging([
        "default": ["$ref": "#/components/responses/Error"] as JSON
      ]),
    ]
  }

  private func requestBody(_ schemas: SchemaWriter) -> JSON? {
    switch body {
    case .none: nil
    case .json(let fields, let limit):
      content("At most \(limit) bytes.", schema: schemas.object(fields))
    case .file(let summary, let limit):
      content("\(summary). At most \(limit) bytes.", type: "application/octet-stream")
    }
  }

  private func success(_ schemas: SchemaWriter) -> JSON {
    switch returns {
    case .nothing: ["204": ["description": "Done"] as JSON]
    case .value(let answer, let status):
      ["\(status)": content(answer.summary, schema: schemas.write(answer.schema()))]
    case .file(let summary, let type): ["200": content(summary, type: type)]
    }
  }
}

private func content(_ summary: String, type: String = "application/json", schema: JSON? = nil)
  -> JSON
{
  ["description": summary, "content": [type: ["schema": schema] as JSON] as JSON]
}

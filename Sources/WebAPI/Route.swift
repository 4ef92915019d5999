@_exported import HTTPServer
@_exported import JSON

/// One operation of the HTTP API. It carries its own description, from which the OpenAPI document
/// is made, so the two cannot drift apart.
///
///     Route(
///       .get, "/api/workouts/{id}", "Read a workout",
///       query: [.number("ftp_w", "The FTP to scale it to")],
///       returns: .json("The workout's summary, with its `id`")
///     ) { request in
///       guard let workout = try await library.workout(id: request.path("id")) else {
///         throw APIError.notFound("there is no such workout")
///       }
///       return .json(workout.summary)
///     }
package struct Route: Sendable {
  package typealias Handler = @Sendable (Request) async throws -> Response

  /// What a request brings.
  package enum Body: Sendable {
    case none
    /// A JSON object, read with `request.json()` or `request.decode(_:)`.
    case json([Field], limit: Int = 1 << 20)
    /// Raw bytes held in memory, read with `request.bytes`.
    case bytes(String, limit: Int)
    /// Raw bytes spooled to disk, read with `request.upload()`.
    case file(String, limit: Int)
  }

  /// What a request that succeeds is answered with, each with its description.
  package enum Returns: Sendable {
    case nothing
    case json(String, [Field] = [])
    /// JSON with the status 201.
    case created(String, [Field] = [])
    case file(String, type: String = "application/octet-stream")
  }

  package let method: Method
  /// Like `/api/rides/{id}`. A fixed segment wins over a `{name}`, whatever the routes' order.
  package let path: String
  let summary: String
  let query: [Field]
  let body: Body
  let returns: Returns
  let handler: Handler

  package init(
    _ method: Method, _ path: String, _ summary: String, query: [Field] = [], body: Body = .none,
    returns: Returns = .nothing, handler: @escaping Handler
  ) {
    self.method = method
    self.path = path
    self.summary = summary
    self.query = query
    self.body = body
    self.returns = returns
    self.handler = handler
  }
}

extension Route {
  package enum Method: String, Sendable {
    case get = "GET"
    case post = "POST"
    case put = "PUT"
    case patch = "PATCH"
    case delete = "DELETE"
  }
}

/// A query parameter, or a key of a JSON object.
package struct Field: Sendable {
  let name: String
  let type: String
  let summary: String
  var isRequired = false

  package static func string(_ name: String, _ summary: String) -> Field {
    Field(name: name, type: "string", summary: summary)
  }

  package static func number(_ name: String, _ summary: String) -> Field {
    Field(name: name, type: "number", summary: summary)
  }

  package static func integer(_ name: String, _ summary: String) -> Field {
    Field(name: name, type: "integer", summary: summary)
  }

  package static func boolean(_ name: String, _ summary: String) -> Field {
    Field(name: name, type: "boolean", summary: summary)
  }

  package static func array(_ name: String, _ summary: String) -> Field {
    Field(name: name, type: "array", summary: summary)
  }

  package static func object(_ name: String, _ summary: String) -> Field {
    Field(name: name, type: "object", summary: summary)
  }

  /// The query parameter by which a request names its athlete.
  package static let athleteId = string("athlete_id", "The athlete. Absent: the default athlete")

  /// This field, marked as one that must be given. The router refuses a query without it.
  package var required: Field { Field(name: name, type: type, summary: summary, isRequired: true) }
}

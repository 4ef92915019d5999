import WatthouseBasics
import WatthouseHTTPServer

/// One operation of the HTTP API. It carries its own description, from which the OpenAPI document
/// is made, so the two cannot drift apart.
///
///     Route(
///       .get, "/api/workouts/{id}", "Read a workout",
///       query: [.number("ftp_w", "The FTP to scale it to")],
///       answer: "The workout"
///     ) { request -> WorkoutDetails in
///       try await library.details(id: request.path("id"))
///     }
package struct Route: Sendable {
  package typealias Handler = @Sendable (Request) async throws -> Response

  /// What a request brings.
  package enum Body: Sendable {
    case none
    /// A JSON object, read with `request.json()` or `request.decode(_:)`.
    case json([Field], limit: Int = 1 << 20)
    /// Raw bytes spooled to disk, read with `request.upload()`.
    case file(String, limit: Int)

    /// A JSON object that `request.decode(_:)` reads as this type.
    package static func json(_ type: (some JSONObject & Decodable).Type, limit: Int = 1 << 20)
      -> Self
    {
      .json(Field.all(of: type), limit: limit)
    }
  }

  /// What a request that succeeds is answered with, each with its description.
  package enum Returns: Sendable {
    case nothing
    /// JSON of one type.
    case value(Field, status: Int)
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

  /// A route that answers with JSON. The type that its handler returns gives the answer's schema.
  package init<Answer: JSONValue>(
    _ method: Method, _ path: String, _ summary: String, query: [Field] = [], body: Body = .none,
    answer: String, status: Int = 200,
    handler: @escaping @Sendable (Request) async throws -> Answer
  ) {
    self.init(
      method, path, summary, query: query, body: body,
      returns: .value(.value("", answer, Answer.self), status: status)
    ) { .json(try await handler($0).json, status: status) }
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

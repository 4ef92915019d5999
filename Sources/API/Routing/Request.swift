import WatthouseBasics
import WatthouseHTTPServer

/// A request as a route's handler sees it. What is malformed throws an error that names it.
package struct Request: Sendable {
  package let head: RequestHead
  let pathValues: [String: String]
  let body: RequestBody

  /// The segment that stands at `{name}` in the route's path.
  package func path(_ name: String) -> String {
    guard let value = pathValues[name] else { preconditionFailure("The route has no {\(name)}") }
    return value
  }

  /// The segment at `{name}` as a whole number. Anything else names nothing that exists.
  package func pathInteger(_ name: String) throws(Refusal) -> Int {
    guard let value = Int(path(name)) else { throw .notFound("there is no \(head.path)") }
    return value
  }

  /// A query parameter, or `nil` if it is absent or empty.
  package func query(_ name: String) -> String? {
    head.query[name].flatMap { $0.isEmpty ? nil : $0 }
  }

  package func integer(_ name: String, in range: ClosedRange<Int> = 0...Int.max) throws(Refusal)
    -> Int?
  {
    try parameter(name, in: range, "a whole number")
  }

  package func number(_ name: String, in range: ClosedRange<Double>) throws(Refusal) -> Double? {
    try parameter(name, in: range, "a number")
  }

  /// Whether a query parameter is `true` or `1`.
  package func flag(_ name: String) -> Bool { ["true", "1"].contains(query(name)) }

  /// The body of a route that takes `.bytes` or `.json`.
  package var bytes: [UInt8] { if case .bytes(let bytes) = body { bytes } else { [] } }

  /// The body as a JSON object. No body reads as `{}`.
  package func json() throws -> JSON {
    let json = try decode(JSON.self)
    guard case .object = json else { throw Refusal.invalid("the body must be a JSON object") }
    return json
  }

  /// The body as a typed value, with `power_w` filling `powerW`. No body reads as `{}`.
  package func decode<Value: Decodable>(_ type: Value.Type = Value.self) throws -> Value {
    try JSON.decode(type, from: bytes.isEmpty ? Array("{}".utf8) : bytes)
  }

  /// The body of a route that takes `.file`. The file lasts as long as this request or the upload.
  package func upload() throws(Refusal) -> Upload {
    guard case .file(let upload) = body, upload.size > 0 else {
      throw .invalid("the file is empty: send it as the request's body")
    }
    return upload
  }

  private func parameter<Value: LosslessStringConvertible & Comparable>(
    _ name: String, in range: ClosedRange<Value>, _ kind: String
  ) throws(Refusal) -> Value? {
    guard let text = query(name) else { return nil }
    guard let value = Value(text), range.contains(value) else {
      throw .invalid(
        "\"\(name)\" must be \(kind) from \(range.lowerBound) to \(range.upperBound)")
    }
    return value
  }
}

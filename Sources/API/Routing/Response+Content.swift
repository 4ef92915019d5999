import WatthouseBasics
import WatthouseHTTPServer

extension Response {
  package static let noContent = Response(status: 204)

  package static func json(_ json: JSON, status: Int = 200) -> Response {
    Response(status: status, type: "application/json", body: .bytes(json.bytes))
  }

  /// Bytes that a browser saves under this name, which may be any text of a user's.
  package static func download(
    _ bytes: [UInt8], name: String, type: String = "application/octet-stream"
  ) -> Response {
    Response(type: type, headers: attachment(name), body: .bytes(bytes))
  }

  /// A file that a browser saves under this name. It is opened now, so the caller may delete it.
  package static func download(
    path: String, name: String, type: String = "application/octet-stream"
  ) throws -> Response {
    Response(type: type, headers: attachment(name), body: .file(try OpenFile(path: path)))
  }

  static func failure(_ error: any Error) -> Response {
    .json(["error": "\(error)"], status: error.httpStatus)
  }

  /// The body's bytes, if it is held in memory.
  package var bytes: [UInt8] { if case .bytes(let bytes) = body { bytes } else { [] } }

  /// The body as JSON, or `null` if it is something else.
  package var json: JSON { (try? JSON(parsing: bytes)) ?? .null }

  /// RFC 6266: a plain ASCII name for old clients, then the real one, percent-encoded.
  private static func attachment(_ name: String) -> [String: String] {
    // The end is kept, since it has the extension.
    let bytes = String(name.suffix(150)).utf8.map {
      $0 < 0x20 || "/\\".utf8.contains($0) ? UInt8(ascii: "_") : $0
    }
    func spelt(escaping escape: (UInt8) -> String) -> String {
      bytes.map { byte in
        let character = Character(Unicode.Scalar(byte))
        let isPlain = character.isLetter || character.isNumber || "-_.".contains(character)
        return character.isASCII && isPlain ? String(character) : escape(byte)
      }.joined()
    }
    let plain = spelt { _ in "_" }
    let encoded = spelt { "%" + String($0, radix: 16, uppercase: true) }
    return ["Content-Disposition": "attachment; filename=\"\(plain)\"; filename*=UTF-8''\(encoded)"]
  }
}

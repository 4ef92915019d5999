import WatthouseHTTPServer
import WatthouseRouting
import WatthouseSystemCalls

/// The token of a data folder's service, and the address where it last listened. They are files
/// beside the database, so that a backup holds no token and a damaged database locks no one out.
struct ServiceAccess {
  static let defaultPort: UInt16 = 9288
  static let defaultAddress = SocketAddress(host: "127.0.0.1", port: defaultPort)

  let folder: String

  var address: SocketAddress? {
    get { (try? text(of: "address")).flatMap { SocketAddress($0, defaultPort: Self.defaultPort) } }
    nonmutating set {
      try? Files.write(Array("\(newValue?.description ?? "")\n".utf8), to: folder + "/address")
    }
  }

  /// The stored token, which is made on first use.
  func storedToken() throws -> String {
    let stored = try text(of: "token")
    if stored.count >= 32, stored.allSatisfy({ $0.isASCII && $0.isHexDigit }) { return stored }
    let token = AccessGuard.newToken()
    try store(token: token)
    return token
  }

  /// The stored token or, where none can be stored, one for this run.
  func token() -> String {
    do {
      return try storedToken()
    } catch {
      Console.note("watthouse: warning: \(error); the link lasts only until the service stops")
      return AccessGuard.newToken()
    }
  }

  func store(token: String) throws {
    try Files.createFolder(folder, mode: 0o700)
    try Files.write(Array("\(token)\n".utf8), to: folder + "/token", mode: 0o600)
  }

  /// A file's text without spaces or line ends. A missing file is empty.
  private func text(of name: String) throws -> String {
    if Files.isMissing("\(folder)/\(name)") { return "" }
    let bytes = try Files.read("\(folder)/\(name)", limit: 1 << 20)
    return String(decoding: bytes.filter { (0x21...0x7E).contains($0) }, as: UTF8.self)
  }
}

extension SocketAddress {
  /// The links that open the app from another device, the likeliest first.
  func links(token: String) -> [String] {
    let machine = ThisMachine.name.prefix { $0 != "." }
    let hosts = isWildcard ? ThisMachine.addresses.prefix(1) + ["\(machine).local"] : [host]
    return hosts.map { "http://\(SocketAddress(host: $0, port: port))/?token=\(token)" }
  }
}

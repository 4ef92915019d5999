import WatthouseHTTPServer

extension RequestHead {
  /// The value of one of this service's cookies.
  package func cookie(_ name: String) -> String? {
    let prefix = fullName(ofCookie: name) + "="
    return headers["cookie"]?.split { $0 == ";" || $0 == " " }.first { $0.hasPrefix(prefix) }
      .map { String($0.dropFirst(prefix.count)) }
  }

  /// The header that sets a cookie for 400 days, the most that browsers allow. Scripts cannot touch
  /// it, so Safari keeps it when it clears their storage.
  package func cookieHeader(_ name: String, to value: String) -> [String: String] {
    let attributes = "Path=/; Max-Age=34560000; HttpOnly; SameSite=Lax"
    return ["Set-Cookie": "\(fullName(ofCookie: name))=\(value); \(attributes)"]
  }

  /// Browsers share cookies among a host's ports, and each service needs its own.
  private func fullName(ofCookie name: String) -> String {
    let port = SocketAddress(headers["host", default: ""], defaultPort: 80)?.port ?? 80
    return "watthouse_\(name)_\(port)"
  }
}

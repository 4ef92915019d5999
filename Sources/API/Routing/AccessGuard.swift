import WatthouseHTTPServer

/// Keeps out other web sites, by Host and Origin, and other people on the network, by a token.
package struct AccessGuard: Sendable {
  /// What mDNS and home routers put after a machine's name. None can be bought by a stranger.
  private static let localSuffixes = [
    "", ".local", ".lan", ".home", ".home.arpa", ".internal", ".localdomain",
  ]

  private let names: Set<String>
  let token: String?
  let codes = JoinCodes()

  /// With no token, anyone who can reach the socket is let in.
  package init(machineName: String, token: String?) {
    let name = machineName.lowercased()
    let short = String(name.prefix { $0 != "." })
    names = Set(Self.localSuffixes.map { short + $0 } + [name, "localhost"])
    self.token = token
  }

  /// 128 random bits as hex.
  package static func newToken() -> String {
    (0..<32).map { _ in String(Int.random(in: 0..<16), radix: 16) }.joined()
  }

  /// The answer for a request that goes no further, or `nil` to let it in.
  func intercept(_ head: RequestHead) -> Response? {
    let authority = head.headers["host", default: ""].lowercased()
    guard let address = SocketAddress(authority, defaultPort: 80), isOwn(address) else {
      return refusal(403, "this host name is not the machine's own: use its address", head)
    }
    guard isSameOrigin(head, authority: authority) else {
      return refusal(403, "requests from other web sites are refused", head)
    }
    guard let token, !Self.isOpenToAll(head) else { return nil }
    if !head.isForAPI, Self.isEqual(head.query["token"], token) {
      // The redirect takes the token out of the address bar.
      var response = Response(status: 303, headers: head.cookieHeader("token", to: token))
      response.headers["Location"] = "/"
      return response
    }
    let offers = [head.query["token"], head.bearerToken, head.cookie("token")]
    if offers.contains(where: { Self.isEqual($0, token) }) { return nil }
    let cure = "run \"watthouse link\" on the machine, then open the link or scan its code"
    var response = refusal(401, "Watthouse needs its token: \(cure)", head)
    response.headers["WWW-Authenticate"] = "Bearer"
    return response
  }

  /// An address in digits cannot be rebound by a stranger's DNS, so any such host is the machine's.
  private func isOwn(_ address: SocketAddress) -> Bool {
    address.isNumeric
      || names.contains(address.host.last == "." ? String(address.host.dropLast()) : address.host)
  }

  private func isSameOrigin(_ head: RequestHead, authority: String) -> Bool {
    if let origin = head.headers["origin"]?.lowercased() {
      return origin == "http://\(authority)" || origin == "https://\(authority)"
    }
    // Images and links send no Origin. A link to the app is welcome; one into the API is not.
    return !head.isForAPI || !["cross-site", "same-site"].contains(head.headers["sec-fetch-site"])
  }

  private func refusal(_ status: Int, _ message: String, _ head: RequestHead) -> Response {
    if head.isForAPI { return .failure(APIError(status: status, message)) }
    let page = """
      <!doctype html><html lang="en"><meta name="viewport" content="width=device-width">\
      <meta name="color-scheme" content="light dark"><title>Watthouse</title>\
      <h1>Not let in</h1><p>\(message).</p></html>
      """
    return Response(
      status: status, type: "text/html; charset=utf-8", body: .bytes(Array(page.utf8)))
  }

  /// Takes as long wherever the two differ.
  private static func isEqual(_ offer: String?, _ token: String) -> Bool {
    guard let offer, offer.utf8.count == token.utf8.count else { return false }
    return zip(offer.utf8, token.utf8).reduce(0) { $0 | ($1.0 ^ $1.1) } == 0
  }
}

extension RequestHead {
  var isForAPI: Bool { segments.first == "api" }

  fileprivate var bearerToken: String? {
    let words = headers["authorization", default: ""].split(separator: " ")
    return words.count == 2 && words[0].lowercased() == "bearer" ? String(words[1]) : nil
  }
}

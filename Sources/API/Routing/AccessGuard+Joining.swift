import WatthouseBasics
import WatthouseHTTPServer

extension AccessGuard {
  /// The routes by which a new screen joins with a short code.
  var routes: [Route] {
    let noNeed = Refusal.conflict(
      "the service answers on this machine only, and needs no code: serve with --listen 0.0.0.0")
    return [
      Route(
        .post, "/api/join-codes", "Make a short code for a new screen, in place of any earlier one",
        answer: "The code", status: 201
      ) { _ -> JoinCode in
        guard token != nil else { throw noNeed }
        return JoinCode(digits: codes.issue())
      },
      Route(
        .post, "/api/join", "Trade a short code for the token's cookie. This needs no token",
        body: .json([.string("code", "The code that a joined screen shows").required], limit: 1024)
      ) { request in
        struct Body: Decodable { let code: String }
        guard let token else { throw noNeed }
        try codes.redeem(request.decode(Body.self).code)
        return Response(status: 204, headers: request.head.cookieHeader("token", to: token))
      },
    ]
  }

  /// What a screen needs before it has the token. Browsers also ask for a Home Screen app's manifest
  /// and icons without their cookies.
  static func isOpenToAll(_ head: RequestHead) -> Bool {
    if head.isForAPI { return head.segments == ["api", "join"] }
    return ["join", "styles", "icons", "icon.svg", "app.webmanifest"].contains(head.segments.first)
  }
}

private struct JoinCode: JSONObject {
  let digits: String

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("code", "Six digits. It works once, and ends after five wrong tries", \.digits)
    fields.add("lifetime_s", "How long it lasts") { _ in JoinCodes.lifetimeSeconds }
  }
}

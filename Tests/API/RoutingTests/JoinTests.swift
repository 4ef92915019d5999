import Testing
import WatthouseBasics
import WatthouseRouting

private func refusal(of offer: String, by codes: JoinCodes) -> String? {
  do { try codes.redeem(offer) } catch { return "\(error)" }
  return nil
}

private let spent = "that code is used up or too old: show a new one"

@Test func aCodeLetsOneScreenIn() async throws {
  let site = try RunningSite(token: "abc")
  #expect(try await site.ask("POST /api/join-codes").status == 401)
  let made = try await site.ask("POST /api/join-codes", ["Authorization: Bearer abc"])
  let code = try #require(try JSON(parsing: made.body.utf8)["code"].string)
  let body = "{\"code\": \"\(code.prefix(3)) \(code.suffix(3))\"}"
  let foreign = try await site.ask("POST /api/join", ["Origin: http://localhost:2"], body: body)
  #expect(foreign.status == 403)

  let header = try #require(try await site.ask("POST /api/join", body: body).header("Set-Cookie"))
  #expect(header == "watthouse_token_1=abc; Path=/; Max-Age=34560000; HttpOnly; SameSite=Lax")
  let again = try await site.ask("POST /api/join", body: body)
  #expect(again.status == 403 && again.header("Set-Cookie") == nil)
}

@Test(arguments: [(299, nil), (300, spent)] as [(Int, String?)])
func aCodeLastsFiveMinutes(seconds: Int, expected: String?) {
  let time = Locked(ContinuousClock.now)
  let codes = JoinCodes { time.withLock { $0 } }
  let code = codes.issue()
  time.withLock { $0 += .seconds(seconds) }
  #expect(refusal(of: code, by: codes) == expected)
}

@Test(arguments: [(4, nil), (5, spent)] as [(Int, String?)])
func fiveWrongTriesEndACode(tries: Int, expected: String?) {
  let codes = JoinCodes()
  #expect(refusal(of: "000000", by: codes) == spent)
  let code = codes.issue()
  #expect(refusal(of: "12345", by: codes) == "a code has six digits")
  for _ in 0..<tries {
    let wrong = code == "000000" ? "000001" : "000000"
    #expect(refusal(of: wrong, by: codes)?.hasPrefix("the code is wrong") == true)
  }
  #expect(refusal(of: code, by: codes) == expected)
}

@Test(arguments: [
  ("/", 401, "<join>"), ("/?token=old", 401, "<join>"), ("/join/index.html", 200, "<join>"),
  ("/app.webmanifest", 200, "{}"),
])
func aScreenWithoutTheTokenGetsThePageToJoinOn(path: String, status: Int, body: String) async throws
{
  let site = try RunningSite(token: "abc")
  let reply = try await site.ask("GET \(path)")
  #expect(reply.status == status && reply.body == body)
}

@Test func theOpenFoldersLeadNowhereElse() async throws {
  let site = try RunningSite(token: "abc")
  #expect(try await site.ask("GET /join/../lib/a.js").status == 404)
}

@Test func aServiceOnLoopbackMakesNoCode() async throws {
  let site = try RunningSite()
  #expect(try await site.ask("POST /api/join-codes").status == 409)
}

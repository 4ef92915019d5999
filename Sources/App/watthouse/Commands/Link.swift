import WatthouseCommandTable
import WatthouseHTTPServer
import WatthouseQRCode
import WatthouseRouting
import WatthouseSystemCalls

extension Command {
  static var link: Command {
    let renew = Flag("new-token", help: "Replace the token, to shut out every device that has it")
    return Command(
      "link", summary: "Show the link and the QR code that open the web app",
      details: "The link is for the address on which the service last listened.",
      flags: [.listen, renew]
    ) { invocation in
      let access = ServiceAccess(folder: invocation.dataFolder)
      guard let address = try invocation.listenAddress() ?? access.address else {
        throw CommandFailure(
          "no service has run on \(access.folder): run \"watthouse serve --listen 0.0.0.0\", "
            + "or name its folder with --data")
      }
      if invocation.has(renew) {
        try access.store(token: AccessGuard.newToken())
        Console.note("Restart the service for the new token to take effect.")
      }
      if address.isLoopback {
        invocation.emit(["link": "http://\(address)/"], or: "http://\(address)/")
        Console.note("That opens on this machine only. For a tablet, serve with --listen 0.0.0.0.")
      } else {
        invocation.showLinks(address.links(token: try access.storedToken()))
      }
    }
  }
}

extension Invocation {
  func listenAddress() throws(UsageError) -> SocketAddress? {
    guard let text = string(.listen) ?? environmentVariable("WATTHOUSE_LISTEN") else { return nil }
    guard UInt(text) == nil,
      let address = SocketAddress(text, defaultPort: ServiceAccess.defaultPort)
    else {
      throw UsageError(
        "--listen takes HOST:PORT, like 0.0.0.0:\(ServiceAccess.defaultPort), not \"\(text)\"")
    }
    return address
  }

  func showLinks(_ links: [String]) {
    for link in links { emit(["link": link], or: "Open \(link)") }
    guard !wantsJSON, let code = links.first.flatMap(QRCode.init) else { return }
    // Black on white, whatever the terminal's own colours are.
    let (start, end) = Console.isOutputTerminal ? ("\u{1B}[30;107m", "\u{1B}[0m") : ("", "")
    Console.print(code.lines.map { start + $0 + end }.joined(separator: "\n"))
  }
}

import WatthouseCommandTable
import WatthouseEndpoints
import WatthouseHTTPServer
import WatthouseRideService
import WatthouseRouting
import WatthouseStore
import WatthouseSystemCalls
import WatthouseWebUI

extension Flag {
  static let listen = Flag(
    "listen", "HOST:PORT",
    help: "Where to listen (default: $WATTHOUSE_LISTEN, or 127.0.0.1:\(ServiceAccess.defaultPort))")
  static let demo = Flag("demo", help: "Use simulated devices in place of the radio")
}

extension Command {
  static var serve: Command {
    Command(
      "serve", summary: "Run the service and its web app",
      details: """
        It answers on this machine only, unless --listen says otherwise. With --listen 0.0.0.0, \
        a tablet on the same network can open it by the link or the QR code that it prints. \
        Port 0 picks a free port.

        A ride on real devices that was interrupted in the last ten minutes carries on when the \
        pedals turn.
        """,
      flags: [.listen, .demo, .device, .antStick, .speed] + Flag.wiring
    ) { invocation in
      try await Signals.cancellingOnTermination { try await runService(invocation) }
    }
  }
}

private func runService(_ invocation: Invocation) async throws {
  Heap.keepNoLargeBlocks()
  Heap.shareArenas()
  let wanted = try invocation.listenAddress() ?? ServiceAccess.defaultAddress
  let store = try Store(folder: invocation.dataFolder)
  if let warning = store.warning { Console.note("watthouse: warning: \(warning)") }
  let access = ServiceAccess(folder: store.path)
  let token = wanted.isLoopback ? nil : access.token()

  let events = EventHub()
  let services = try await Services(invocation, store: store, events: events)
  // This comes before the first request, so that an open page finds its ride running.
  await services.host.resumeRecentRides()
  let server = try Server(listeningOn: wanted, spoolFolder: store.path) { address in
    let about = ServiceDescription.route(version: Watthouse.version, store: store) {
      token.flatMap { address.links(token: $0).first }
    }
    return Site(
      routes: services.routes + [about], events: events, eventKinds: services.eventKinds,
      shapes: [RoadEndpoints.courseStatus],
      access: AccessGuard(machineName: ThisMachine.name, token: token), version: Watthouse.version,
      files: WebApp.file)
  }
  defer { server.stop() }
  access.address = server.address
  let url = "http://\(server.address)"
  invocation.emit(["url": url], or: "Listening on \(url)")
  if let token { invocation.showLinks(server.address.links(token: token)) }

  await withDiscardingTaskGroup { group in
    for job in services.jobs { group.addTask(operation: job) }
    // Waits for cancellation, with no timer.
    let (never, continuation) = AsyncStream<Never>.makeStream()
    for await _ in never {}
    continuation.finish()
  }
}

import ANTTransport
import BlueZTransport
import DirectConnectTransport
import WatthouseBasics
import WatthouseCommandTable
import WatthouseRideService
import WatthouseStore
import WatthouseSystemCalls

extension Command {
  static var doctor: Command {
    Command(
      "doctor", summary: "Check the radios, permissions and data folder, and say how to mend each",
      details: """
        Each line has a check, a status and a message. The status is "ok", "problem", or "note" for \
        something that only some people need. Any problem makes the exit status 1.
        """,
      flags: [.antStick]
    ) { invocation in
      let (store, storage) = await Finding.dataFolder(invocation.dataFolder)
      let findings =
        await Finding.bluetooth(adapter: invocation.string(.adapter))
        + [.wifi(), .ant(stick: invocation.string(.antStick), store: store), storage]
      for finding in findings { invocation.emit(finding.json, or: finding.text) }
      let faulty = findings.filter { $0.status == .problem }.map(\.check.title)
      guard faulty.isEmpty else {
        throw CommandFailure("mend what is marked as a problem: \(faulty.joined(separator: ", "))")
      }
    }
  }
}

private struct Finding {
  enum Check: String {
    case bluetooth, advertising, pairing, ant
    case directConnect = "direct_connect"
    case dataFolder = "data_folder"

    var title: String {
      switch self {
      case .bluetooth: "Bluetooth"
      case .advertising: "Bridge"
      case .pairing: "iPhones"
      case .directConnect: "Wi-Fi trainers"
      case .ant: "ANT+"
      case .dataFolder: "Data folder"
      }
    }
  }

  enum Status: String { case ok, note, problem }

  let check: Check
  let status: Status
  let message: String

  init(_ check: Check, _ status: Status, _ message: String) {
    self.check = check
    self.status = status
    self.message = message
  }

  var json: JSON {
    ["check": check.rawValue, "status": status.rawValue, "message": message]
  }

  var text: String {
    func padded(_ word: String, _ width: Int) -> String {
      word + String(repeating: " ", count: width - word.count)
    }
    return padded(status.rawValue, 9) + padded(check.title, 16) + message
  }

  static func bluetooth(adapter name: String?) async -> [Self] {
    do {
      let adapter = try await BlueZCentral(adapter: name).examine()
      let advertising = adapter.advertisingProblem.map { Self(.advertising, .note, $0) }
      let settings = String(decoding: (try? Files.read(BlueZSettings.path)) ?? [], as: UTF8.self)
      let pairing = BlueZSettings(text: settings).pairingProblem.map { Self(.pairing, .note, $0) }
      return [
        Self(
          .bluetooth, .ok,
          "BlueZ runs, and this user can scan with \(adapter.name) (\(adapter.address))"),
        advertising ?? Self(.advertising, .ok, "\(adapter.name) can advertise"),
        pairing ?? Self(.pairing, .ok, "one that connects is not asked to pair"),
      ]
    } catch {
      return [Self(.bluetooth, .problem, "\(error)")]
    }
  }

  static func wifi() async -> Self {
    do { try await DirectConnectCentral().examine() } catch {
      return Self(.directConnect, .note, "\(error)")
    }
    return Self(.directConnect, .ok, "Avahi runs, so they can be found")
  }

  /// A stick that was not asked for may be there for another program, so its fault is only a note.
  static func ant(stick: String?, store: Store?) async -> Self {
    let central = antCentral(stick: stick) { try? await store?.read { try $0.antKey() } }
    do {
      return Self(.ant, .ok, "the stick answers, and has \(try await central.examine()) channels")
    } catch {
      return Self(.ant, stick == nil ? .note : .problem, "\(error)")
    }
  }

  static func dataFolder(_ path: String) async -> (Store?, Self) {
    do {
      let store = try Store(folder: path)
      if let warning = store.warning { return (store, Self(.dataFolder, .problem, warning)) }
      try await store.checkIntegrity()
      return (store, Self(.dataFolder, .ok, "\(path) can be written to, and its database is sound"))
    } catch {
      return (nil, Self(.dataFolder, .problem, "\(error)"))
    }
  }
}

// This module stands in for CoreBluetooth where there is none. It has the part of Apple's API that
// the transport uses, with the documented signatures and order of callbacks. Like the original, its
// classes are not Sendable: each belongs to its manager's queue.
#if !canImport(CoreBluetooth)
  import Dispatch
  import FoundationEssentials

  /// What the managers of one test share: the radio's state, and each other.
  ///
  /// `@unchecked Sendable`: `queue` guards the state.
  package final class SharedRadio: @unchecked Sendable {
    /// The radio that a new manager joins.
    @TaskLocal package static var current = SharedRadio()

    private let queue = DispatchQueue(label: "SharedRadio")
    private var state: CBManagerState
    private var members: [() -> CBManager?] = []
    private var faults: [String] = []

    package init(state: CBManagerState = .poweredOn) { self.state = state }

    /// The calls for which CoreBluetooth would log "API MISUSE", or would silently lose data.
    package var misuses: [String] { queue.sync { faults } }

    /// Switches Bluetooth for every manager.
    package func setState(_ new: CBManagerState) {
      queue.sync { state = new }
      for manager in managers(CBManager.self) { manager.post { manager.enter(new) } }
    }

    /// A manager starts in the unknown state, and hears the true one later.
    func join(_ manager: CBManager) {
      queue.sync {
        members.append { [weak manager] in manager }
        manager.post { [state] in manager.enter(state) }
      }
    }

    func managers<Kind: CBManager>(_ kind: Kind.Type) -> [Kind] {
      queue.sync { members }.compactMap { $0() as? Kind }
    }

    func report(misuse: String) { queue.sync { faults.append(misuse) } }
  }

  package enum CBManagerState: Int, Sendable {
    case unknown, resetting, unsupported, unauthorized, poweredOff, poweredOn
  }

  package class CBManager: NSObject {
    package private(set) var state = CBManagerState.unknown
    let radio = SharedRadio.current
    private let queue: DispatchQueue

    init(queue: DispatchQueue?) { self.queue = queue ?? .main }

    func enter(_ state: CBManagerState) { self.state = state }

    /// Runs the work on this manager's queue, later.
    func post(_ work: @escaping () -> Void) {
      nonisolated(unsafe) let work = work
      queue.async { work() }
    }

    /// Whether a command is obeyed.
    func accepts(_ command: String = #function) -> Bool {
      dispatchPrecondition(condition: .onQueue(queue))
      if state != .poweredOn { radio.report(misuse: "\(command) while not powered on") }
      return state == .poweredOn
    }
  }
#endif

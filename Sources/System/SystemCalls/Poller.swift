import Glibc

/// One thread that waits on descriptors for every task that asks. It sleeps while none is ready.
///
/// `@unchecked Sendable`: `lock` guards `waiters` and `lastTicket`.
final class Poller: @unchecked Sendable {
  private struct Waiter {
    let request: pollfd
    let continuation: CheckedContinuation<Void, Never>
  }

  static let shared = Poller()

  private let lock = UnsafeMutablePointer<pthread_mutex_t>.allocate(capacity: 1)
  /// A pipe, whose bytes tell the thread that the waiters have changed.
  private let wakeUp: (readEnd: Int32, writeEnd: Int32)
  private var waiters: [UInt64: Waiter] = [:]
  private var lastTicket: UInt64 = 0

  private init() {
    pthread_mutex_init(lock, nil)
    var ends: [Int32] = [-1, -1]
    precondition(pipe(&ends) == 0, "The process has no descriptor left")
    for end in ends {
      _ = fcntl(end, F_SETFL, O_NONBLOCK)
      _ = fcntl(end, F_SETFD, FD_CLOEXEC)
    }
    wakeUp = (ends[0], ends[1])
    var thread = pthread_t()
    let status = pthread_create(&thread, nil, { _ in Poller.shared.run() }, nil)
    precondition(status == 0, "The process has no thread left")
    pthread_detach(thread)
  }

  /// Returns once the descriptor has one of the events, has failed or has hung up.
  func wait(for events: Int32, on descriptor: Int32) async throws(CancellationError) {
    let request = pollfd(fd: descriptor, events: Int16(events), revents: 0)
    let ticket = locked {
      lastTicket += 1
      return lastTicket
    }
    await withTaskCancellationHandler {
      await withCheckedContinuation { continuation in
        locked { waiters[ticket] = Waiter(request: request, continuation: continuation) }
        if Task.isCancelled { release(ticket) } else { wakeThread() }
      }
    } onCancel: {
      release(ticket)
      wakeThread()
    }
    if Task.isCancelled { throw CancellationError() }
  }

  private func run() -> UnsafeMutableRawPointer? {
    var discarded = [UInt8](repeating: 0, count: 256)
    while true {
      let watched = locked { waiters.map { (ticket: $0.key, request: $0.value.request) } }
      var requests = watched.map(\.request)
      requests.append(pollfd(fd: wakeUp.readEnd, events: Int16(POLLIN), revents: 0))
      guard poll(&requests, nfds_t(requests.count), -1) > 0 else { continue }
      for (waiter, result) in zip(watched, requests) where result.revents != 0 {
        release(waiter.ticket)
      }
      if requests[watched.count].revents != 0 {
        _ = read(wakeUp.readEnd, &discarded, discarded.count)
      }
    }
  }

  private func release(_ ticket: UInt64) {
    locked { waiters.removeValue(forKey: ticket) }?.continuation.resume()
  }

  /// A full pipe refuses the byte, and has woken the thread already.
  private func wakeThread() { _ = write(wakeUp.writeEnd, "!", 1) }

  private func locked<Result>(_ body: () -> Result) -> Result {
    pthread_mutex_lock(lock)
    defer { pthread_mutex_unlock(lock) }
    return body()
  }
}

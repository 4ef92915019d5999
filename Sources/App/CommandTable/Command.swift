/// A flag, as the parser, the help, the man page and the completions all know it.
package struct Flag: Hashable, Sendable {
  /// Without its dashes.
  package let name: String
  /// What stands for its value in the help, such as `FILE`, or `nil` for a switch.
  package let value: String?
  package let help: String
  package let repeats: Bool

  package init(_ name: String, _ value: String? = nil, help: String, repeats: Bool = false) {
    self.name = name
    self.value = value
    self.help = help
    self.repeats = repeats
  }

  var usage: String { "--" + name + (value.map { " " + $0 } ?? "") }
}

package struct Command: Sendable {
  package enum Work: Sendable {
    /// Runs on the main thread, which spares a short command the start of a thread pool.
    case blocking(@Sendable (Invocation) throws -> Void)
    case concurrent(@Sendable (Invocation) async throws -> Void)
  }

  /// One word, or two as in `reflex drill`.
  package let name: String
  /// As the help shows them. `[NAME]` is optional, and `NAME...` takes one or more.
  package let arguments: [String]
  /// One line, with no full stop.
  package let summary: String
  /// Further paragraphs for its own help.
  package let details: String
  package let flags: [Flag]
  package let work: Work

  var words: [String] { name.split(separator: " ").map(String.init) }
  var usage: String { ([name] + arguments).joined(separator: " ") }
}

extension Command {
  package init(
    _ name: String, arguments: [String] = [], summary: String, details: String = "",
    flags: [Flag] = [], run: @escaping @Sendable (Invocation) async throws -> Void
  ) {
    self.init(
      name: name, arguments: arguments, summary: summary, details: details, flags: flags,
      work: .concurrent(run))
  }

  package init(
    _ name: String, arguments: [String] = [], summary: String, details: String = "",
    flags: [Flag] = [], run: @escaping @Sendable (Invocation) throws -> Void
  ) {
    self.init(
      name: name, arguments: arguments, summary: summary, details: details, flags: flags,
      work: .blocking(run))
  }
}

/// The command line is wrong. The exit status is 2.
package struct UsageError: Error, Hashable, CustomStringConvertible {
  package let description: String
  package init(_ description: String) { self.description = description }
}

/// A command failed, for a reason that no other error type carries. The exit status is 1.
package struct CommandFailure: Error, Hashable, CustomStringConvertible {
  package let description: String
  package init(_ description: String) { self.description = description }
}

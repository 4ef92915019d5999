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
  /// One word, or two as in `reflex drill`.
  package let name: String
  /// As the help shows them. `[NAME]` is optional, and `NAME...` takes one or more.
  package let arguments: [String]
  /// One line, with no full stop.
  package let summary: String
  /// Further paragraphs for its own help.
  package let details: String
  package let flags: [Flag]
  package let run: @Sendable (Invocation) async throws -> Void

  package init(
    _ name: String, arguments: [String] = [], summary: String, details: String = "",
    flags: [Flag] = [], run: @escaping @Sendable (Invocation) async throws -> Void
  ) {
    self.name = name
    self.arguments = arguments
    self.summary = summary
    self.details = details
    self.flags = flags
    self.run = run
  }

  var words: [String] { name.split(separator: " ").map(String.init) }
  var usage: String { ([name] + arguments).joined(separator: " ") }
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

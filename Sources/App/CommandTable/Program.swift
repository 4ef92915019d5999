/// A program's whole command line.
package struct Program: Sendable {
  package enum Request {
    case run(Command, Invocation)
    /// The help or the version.
    case show(String)
  }

  package let name: String
  package let version: String
  package let summary: String
  package let commands: [Command]
  /// The flags that every command takes.
  package let commonFlags: [Flag]

  package init(
    name: String, version: String, summary: String, commands: [Command], commonFlags: [Flag]
  ) {
    self.name = name
    self.version = version
    self.summary = summary
    self.commands = commands
    self.commonFlags = commonFlags
  }

  /// Flags may stand anywhere, as `--flag value` or `--flag=value`. After `--` there are none.
  package func parse(_ words: [String]) throws(UsageError) -> Request {
    let options = words.prefix { $0 != "--" }
    if options.contains("--version") { return .show("\(name) \(version)") }
    var plain = plainWords(in: words)
    let wantsHelp = options.contains("--help") || options.contains("-h") || plain.first == "help"
    if plain.first == "help" { plain.removeFirst() }
    let command = commands.filter { plain.starts(with: $0.words) }.max {
      $0.name.count < $1.name.count
    }
    if wantsHelp { return .show(command.map(help) ?? help) }
    guard let command else { throw unknownCommand(plain.first) }

    var invocation = try read(words, for: command)
    invocation.arguments.removeFirst(min(command.words.count, invocation.arguments.count))
    let required = command.arguments.filter { !$0.hasPrefix("[") }
    if invocation.arguments.count < required.count {
      throw UsageError(
        "\(required[invocation.arguments.count]) is missing: \(name) \(command.usage)")
    }
    if invocation.arguments.count > command.arguments.count, !command.usage.contains("...") {
      let extra = invocation.arguments[command.arguments.count]
      throw UsageError("\"\(extra)\" is one argument too many: \(name) \(command.usage)")
    }
    return .run(command, invocation)
  }

  /// The words that are neither flags nor their values, as far as can be told without the command.
  private func plainWords(in words: [String]) -> [String] {
    let valued = (commonFlags + commands.flatMap(\.flags)).filter { $0.value != nil }
    var plain: [String] = []
    var rest = words[...]
    while let word = rest.popFirst() {
      if !word.hasPrefix("-") { plain.append(word) }
      if valued.contains(where: { "--" + $0.name == word }) { rest = rest.dropFirst() }
    }
    return plain
  }

  private func read(_ words: [String], for command: Command) throws(UsageError) -> Invocation {
    let flags = command.flags + commonFlags
    var invocation = Invocation()
    var rest = words[...]
    while let word = rest.popFirst() {
      if word == "--" {
        invocation.arguments += rest
        break
      }
      guard word.hasPrefix("-"), word != "-" else {
        invocation.arguments.append(word)
        continue
      }
      let parts = word.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false)
      guard let flag = flags.first(where: { "--" + $0.name == parts[0] }) else {
        let cure = suggestion(for: String(parts[0]), among: flags.map { "--" + $0.name })
        throw UsageError(
          "\(command.name) has no flag \(parts[0]): \(cure ?? "see \(name) \(command.name) --help")"
        )
      }
      var value = parts.count > 1 ? String(parts[1]) : nil
      if flag.value == nil, value != nil { throw UsageError("--\(flag.name) takes no value") }
      if flag.value != nil, value == nil, rest.first?.hasPrefix("--") == false {
        value = rest.popFirst()
      }
      if flag.value != nil, value?.isEmpty != false {
        throw UsageError("--\(flag.name) needs a value: \(flag.usage)")
      }
      if flag.value != nil, !flag.repeats, invocation.has(flag) {
        throw UsageError("--\(flag.name) is given twice: keep one")
      }
      invocation.values[flag.name, default: []].append(value ?? "")
    }
    return invocation
  }

  private func unknownCommand(_ word: String?) -> UsageError {
    guard let word else { return UsageError("name a command\n\n\(help)") }
    let family = commands.filter { $0.words.first == word }.map(\.name)
    if !family.isEmpty { return UsageError("say which: \(family.joined(separator: " or "))") }
    let cure = suggestion(for: word, among: commands.map { $0.words[0] })
    return UsageError("there is no command \"\(word)\": \(cure ?? "see \(name) --help")")
  }

  private func suggestion(for word: String, among choices: [String]) -> String? {
    let distances = choices.map {
      (choice: $0, edits: Array($0).difference(from: Array(word)).count)
    }
    return distances.filter { $0.edits <= 2 }.min { $0.edits < $1.edits }
      .map { "did you mean \($0.choice)?" }
  }
}

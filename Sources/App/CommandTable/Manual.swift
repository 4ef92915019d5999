/// The texts that come from the table of commands.
extension Program {
  package var help: String {
    """
    \(summary)

    Usage: \(name) COMMAND [FLAGS]

    \(columns(commands.map { ($0.usage, $0.summary) }))

    For every command:
    \(columns(commonFlags.map { ($0.usage, $0.help) } + [("--help", "Show a command's flags"), ("--version", "Show the version")]))
    """
  }

  func help(for command: Command) -> String {
    let flags = columns((command.flags + commonFlags).map { ($0.usage, $0.help) })
    return [
      "Usage: \(name) \(command.usage) [FLAGS]", command.summary + ".", command.details, flags,
    ]
    .filter { !$0.isEmpty }.joined(separator: "\n\n")
  }

  /// In roff, for section 1.
  package var manPage: String {
    func escaped(_ text: String) -> String {
      text.split(separator: "\n", omittingEmptySubsequences: false).map { line in
        let safe = line.map { $0 == "\\" ? "\\e" : $0 == "-" ? "\\-" : String($0) }.joined()
        return line.isEmpty ? ".PP" : "\\&" + safe
      }.joined(separator: "\n")
    }
    func list(_ flags: [Flag]) -> [String] {
      flags.flatMap { [".TP", ".B " + escaped($0.usage), escaped($0.help + ".")] }
    }
    var lines = [
      ".TH \(name.uppercased()) 1 \"\" \"\(name) \(version)\"", ".SH NAME",
      "\(name) \\- \(summary)", ".SH SYNOPSIS", ".B \(name)", "COMMAND [FLAGS]", ".SH OPTIONS",
    ]
    lines += list(commonFlags) + [".SH COMMANDS"]
    for command in commands {
      lines += [".SS " + escaped(command.usage), escaped(command.summary + ".")]
      if !command.details.isEmpty { lines += [".PP", escaped(command.details)] }
      lines += list(command.flags)
    }
    lines += [".SH EXIT STATUS", "0 when done, 1 after a failure, 2 for wrong usage."]
    return lines.joined(separator: "\n")
  }

  /// The script for `bash`, `zsh` or `fish`.
  package func completions(for shell: String) -> String? {
    var seen = Set<String>()
    let firstWords = commands.map { $0.words[0] }.filter { seen.insert($0).inserted }
    func choices(after first: String) -> (words: [String], flags: [Flag]) {
      let family = commands.filter { $0.words[0] == first }
      return (family.flatMap { $0.words.dropFirst() }, family.flatMap(\.flags) + commonFlags)
    }
    func cases(_ assign: (_ words: String, _ flags: String) -> String) -> String {
      firstWords.map { first in
        let (words, flags) = choices(after: first)
        let names = Set(flags.map { "--" + $0.name }).sorted().joined(separator: " ")
        return "    \(first)) \(assign(words.joined(separator: " "), names)) ;;"
      }.joined(separator: "\n")
    }

    switch shell {
    case "bash":
      return """
        _\(name)() {
          local current=${COMP_WORDS[COMP_CWORD]} words= flags=
          case ${COMP_WORDS[1]} in
        \(cases { "words='\($0)' flags='\($1)'" })
          esac
          if ((COMP_CWORD == 1)); then words='\(firstWords.joined(separator: " "))'
          elif [[ $current == -* ]]; then words="$flags --help"
          elif ((COMP_CWORD > 2)); then words=
          fi
          mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
        }
        complete -o default -F _\(name) \(name)
        """
    case "zsh":
      return """
        #compdef \(name)
        local -a second flags
        case $words[2] in
        \(cases { "second=(\($0)) flags=(\($1))" })
        esac
        if ((CURRENT == 2)); then compadd \(firstWords.joined(separator: " "))
        elif [[ $PREFIX == -* ]]; then compadd -- $flags --help
        elif ((CURRENT == 3 && $#second)); then compadd $second
        else _files
        fi
        """
    case "fish":
      return firstWords.flatMap { first in
        let (words, flags) = choices(after: first)
        let inside = "complete -c \(name) -n '__fish_seen_subcommand_from \(first)'"
        return ["complete -c \(name) -n __fish_use_subcommand -f -a \(first)"]
          + words.map { "\(inside) -f -a \($0)" }
          + flags.map { "\(inside) -l \($0.name)\($0.value == nil ? "" : " -r")" }
      }.joined(separator: "\n")
    default: return nil
    }
  }

  private func columns(_ rows: [(String, String)]) -> String {
    let width = rows.map(\.0.count).max() ?? 0
    return rows.map { "  " + $0 + String(repeating: " ", count: width - $0.count + 2) + $1 }
      .joined(separator: "\n")
  }
}

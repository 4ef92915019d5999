import WatthouseCommandTable
import WatthouseSystemCalls

extension Command {
  static var manual: Command {
    Command(
      "manual", arguments: ["man|bash|zsh|fish"],
      summary: "Print the man page or a shell's completions"
    ) { invocation in
      let (kind, program) = (invocation.arguments[0], Watthouse.program)
      guard let text = kind == "man" ? program.manPage : program.completions(for: kind) else {
        throw UsageError("there is no manual for \"\(kind)\": say man, bash, zsh or fish")
      }
      Console.print(text)
    }
  }
}

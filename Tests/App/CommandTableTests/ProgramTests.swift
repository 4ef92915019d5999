import Testing
import WatthouseCommandTable

private let json = Flag("json", help: "JSON")
private let workout = Flag("workout", "FILE", help: "A workout")
private let device = Flag("device", "D", help: "A device", repeats: true)
private let ftp = Flag("ftp", "W", help: "FTP")
private let program = Program(
  name: "tool", version: "1.2", summary: "A tool",
  commands: [
    Command("ride", summary: "Ride", flags: [workout, device, ftp]) { _ in },
    Command("export", arguments: ["ID", "OUT"], summary: "Export") { _ in },
    Command("import", arguments: ["PATH..."], summary: "Import") { _ in },
    Command("reflex drill", summary: "Drill") { _ in },
  ], commonFlags: [json])

private func parse(_ line: String) throws -> (name: String, invocation: Invocation)? {
  guard
    case .run(let command, let invocation) = try program.parse(
      line.split(separator: " ").map(String.init))
  else { return nil }
  return (command.name, invocation)
}

@Test(arguments: [
  "export a b --json", "--json export a b", "export a --json b", "export --json -- a b",
])
func takesFlagsAnywhere(line: String) throws {
  let (name, invocation) = try #require(try parse(line))
  #expect(name == "export" && invocation.arguments == ["a", "b"] && invocation.has(json))
}

@Test func readsValuesInBothForms() throws {
  let (_, invocation) = try #require(
    try parse("--workout export ride --device=a=b --device c --ftp 250"))
  #expect(invocation.string(workout) == "export")
  #expect(invocation.strings(device) == ["a=b", "c"])
  #expect(try invocation.number(ftp, in: 1...999) == 250)
}

@Test(arguments: [
  ("ride --wrokout a", "ride has no flag --wrokout: did you mean --workout?"),
  ("ride --workout --json", "--workout needs a value: --workout FILE"),
  ("ride --json=1", "--json takes no value"),
  ("ride --ftp 1 --ftp 2", "--ftp is given twice: keep one"),
  ("export a", "OUT is missing: tool export ID OUT"),
  ("export a b c", "\"c\" is one argument too many: tool export ID OUT"),
  ("reflex", "say which: reflex drill"),
  ("rdie", "there is no command \"rdie\": did you mean ride?"),
])
func namesTheMistake(line: String, message: String) {
  #expect(throws: UsageError(message)) { try parse(line) }
}

@Test(arguments: ["nan", "inf", "-5", "1e99", "fast"])
func refusesNumbersOutOfRange(text: String) throws {
  let (_, invocation) = try #require(try parse("ride --ftp=\(text)"))
  #expect(throws: UsageError("--ftp takes a number from 1 to 999, not \"\(text)\"")) {
    try invocation.number(ftp, in: 1...999)
  }
}

@Test(arguments: [
  (["--version"], "tool 1.2"), (["ride", "-h"], "--workout FILE"), (["help"], "import PATH..."),
])
func showsHelp(words: [String], expected: String) throws {
  guard case .show(let text) = try program.parse(words) else { throw UsageError("ran a command") }
  #expect(text.contains(expected))
}

import WatthouseCSystemd

/// An sd-bus message, and the conversion of its arguments to and from values.
@BusActor
struct RawMessage {
  let pointer: OpaquePointer

  /// Takes the message that an sd-bus constructor makes. The caller must `release` it.
  init(_ make: (inout OpaquePointer?) -> Int32) throws(DBusError) {
    var made: OpaquePointer?
    try DBusError.check(make(&made))
    guard let made else { throw .standard("NoMemory", "sd-bus made no message") }
    pointer = made
  }

  init(pointer: OpaquePointer) { self.pointer = pointer }

  func release() { _ = sdBus.message_unref(pointer) }

  var isCall: Bool { sdBus.message_is_method_call(pointer, nil, nil) > 0 }

  /// The number of the call that this message answers.
  var answeredCookie: UInt64? {
    var cookie: UInt64 = 0
    return sdBus.message_get_reply_cookie(pointer, &cookie) >= 0 ? cookie : nil
  }

  func answer() throws(DBusError) -> [DBusValue] {
    guard let error = sdBus.message_get_error(pointer)?.pointee else { return try values() }
    throw DBusError(text(error.name), text(error.message))
  }

  func message() throws(DBusError) -> DBusMessage {
    var message = DBusMessage(
      text(sdBus.message_get_path(pointer)), text(sdBus.message_get_interface(pointer)),
      text(sdBus.message_get_member(pointer)), try values())
    message.sender = text(sdBus.message_get_sender(pointer))
    return message
  }

  private func text(_ string: UnsafePointer<CChar>?) -> String {
    string.map { String(cString: $0) } ?? ""
  }

  private func code(_ letter: Unicode.Scalar) -> CChar { CChar(letter.value) }
}

// MARK: Reading

extension RawMessage {
  /// Reads to the end of the current container. The bus limits how deeply they nest.
  private func values() throws(DBusError) -> [DBusValue] {
    var values: [DBusValue] = []
    var type: CChar = 0
    var contents: UnsafePointer<CChar>?
    while try DBusError.check(sdBus.message_peek_type(pointer, &type, &contents)) > 0 {
      values.append(try value(Unicode.Scalar(UInt8(truncatingIfNeeded: type)), text(contents)))
    }
    return values
  }

  private func value(_ type: Unicode.Scalar, _ contents: String) throws(DBusError) -> DBusValue {
    switch type {
    case "y": return .byte(try basic(type, 0))
    case "b": return .bool(try basic(type, Int32(0)) != 0)
    case "n": return .int16(try basic(type, 0))
    case "q": return .uint16(try basic(type, 0))
    case "i", "h": return .int32(try basic(type, 0))
    case "u": return .uint32(try basic(type, 0))
    case "x": return .int64(try basic(type, 0))
    case "t": return .uint64(try basic(type, 0))
    case "d": return .double(try basic(type, 0))
    case "s", "g": return .string(text(try basic(type, nil)))
    case "o": return .path(text(try basic(type, nil)))
    case "a" where contents == "y":
      var (start, count): (UnsafeRawPointer?, Int) = (nil, 0)
      try DBusError.check(sdBus.message_read_array(pointer, code("y"), &start, &count))
      return .bytes(Array(UnsafeRawBufferPointer(start: start, count: count)))
    default:
      try DBusError.check(sdBus.message_enter_container(pointer, code(type), contents))
      let inner = try values()
      try DBusError.check(sdBus.message_exit_container(pointer))
      switch (type, inner.count) {
      case ("a", _): return .array(of: contents, inner)
      case ("e", 2): return .entry(inner[0], inner[1])
      case ("v", 1): return .variant(inner[0])
      default: return .structure(inner)
      }
    }
  }

  private func basic<T: BitwiseCopyable>(_ type: Unicode.Scalar, _ empty: T) throws(DBusError) -> T
  {
    var value = empty
    try DBusError.check(sdBus.message_read_basic(pointer, code(type), &value))
    return value
  }
}

// MARK: Writing

extension RawMessage {
  func append(_ value: DBusValue) throws(DBusError) {
    switch value {
    case .byte(let number): try append("y", number)
    case .bool(let flag): try append("b", Int32(flag ? 1 : 0))
    case .int16(let number): try append("n", number)
    case .uint16(let number): try append("q", number)
    case .int32(let number): try append("i", number)
    case .uint32(let number): try append("u", number)
    case .int64(let number): try append("x", number)
    case .uint64(let number): try append("t", number)
    case .double(let number): try append("d", number)
    case .string(let text):
      try DBusError.check(sdBus.message_append_basic(pointer, code("s"), text))
    case .path(let text): try DBusError.check(sdBus.message_append_basic(pointer, code("o"), text))
    case .bytes(let bytes):
      try DBusError.check(sdBus.message_append_array(pointer, code("y"), bytes, bytes.count))
    case .array(let element, let elements): try append("a", of: element, elements)
    case .structure(let fields): try append("r", of: fields.map(\.signature).joined(), fields)
    case .entry(let key, let value):
      try append("e", of: key.signature + value.signature, [key, value])
    case .variant(let value): try append("v", of: value.signature, [value])
    }
  }

  private func append(_ type: Unicode.Scalar, _ number: some BitwiseCopyable) throws(DBusError) {
    var number = number
    try DBusError.check(sdBus.message_append_basic(pointer, code(type), &number))
  }

  private func append(
    _ type: Unicode.Scalar, of contents: String, _ values: [DBusValue]
  ) throws(DBusError) {
    try DBusError.check(sdBus.message_open_container(pointer, code(type), contents))
    for value in values { try append(value) }
    try DBusError.check(sdBus.message_close_container(pointer))
  }
}

import Training
import WatthouseFileDecoding
import WatthouseTrainingFiles

/// What Strava or intervals.icu calls an activity. Strava's list has it in the account's language.
struct ActivityType: Hashable, Sendable {
  let label: String
  /// It is `generic` for a known sport that has no name here, such as padel. It is `nil` for a label
  /// that is unknown or says nothing, such as "Workout".
  let sport: Sport?
  let isVirtual: Bool
  let isKnown: Bool

  init(_ label: String) {
    let text = label.trimmed.lowercased()
    func has(_ stems: [String]) -> Bool { stems.contains { text.contains($0) } }
    let english = Sport(label: text)
    let isVague = text.isEmpty || Self.vague.contains(text)
    self.label = label.trimmed
    isVirtual = has(Self.virtual)
    if isVague {
      sport = nil
    } else if english?.rawValue == text {
      sport = english
    } else {
      sport = Self.stems.first { has($0.stems) }?.sport ?? english
    }
    isKnown = isVague || sport != nil
  }

  /// The sport of an activity whose file says `recorded`. The label wins, since people correct it.
  func sport(recorded: Sport) -> Sport {
    switch sport {
    case nil: recorded
    // A reader takes a file with no sport for a ride. Any other sport in a file says more.
    case .generic?: recorded == .cycling ? .generic : recorded
    // Both services call an e-bike's file a ride until someone corrects it.
    case .cycling? where recorded == .eBiking: recorded
    case let sport?: sport
    }
  }

  private static func words(_ text: String) -> [String] {
    text.split(separator: "|").map(String.init)
  }

  private static let vague = words(
    """
    workout|other|generic|training|entraînement|entrenamiento|allenamento|treino|latihan|тренировка|\
    ワークアウト|锻炼|训练|訓練|운동|trening|träning|træning
    """)

  private static let virtual = words("virtu|wirtual|виртуал|バーチャル|虚拟|虛擬|가상")

  /// The first row that matches decides, as "Skilanglauf" is no run and "E-Bike Ride" no plain ride.
  private static let stems: [(sport: Sport, stems: [String])] = [
    (
      .generic,
      """
      ski|esqu|sci |langlauf|eislauf|schlittschuh|skat|patin|pattin|schaats|snow|schnee|raquet|\
      kayak|kajak|caiaque|canoe|canoë|canoa|kano|kanu|paddl|surf|sail|segel|voile|vela|zeil|ellip|elíp|ellit|\
      crosstrain|stair|trepp|escal|stepp|climb|klet|klim|arrampic|yoga|ioga|pilates|golf|tennis|\
      tenis|tênis|ténis|padel|pádel|squash|badminton|ball|soccer|fútbol|futebol|calcio|voetbal|\
      crossfit|hiit|interval|wheelchair|rollstuhl|roulant|ruedas|rodas|rolstoel|rotelle|danc|\
      лыж|коньк|ролик|сноу|каяк|байдар|каноэ|эллип|йога|скалол|スキー|スケート|スノー|カヤック|\
      カヌー|サーフ|ヨガ|クライミング|滑|瑜|艇|攀岩|椭圆|橢圓
      """
    ),
    (
      .eBiking,
      """
      e-bik|ebik|e-mount|emount|e-mtb|e-fiets|électri|eléctri|elétri|elettri|elektr|listrik|электр|\
      電動|电动|电助力|電輔|eバイク|e-バイク|eマウンテン|e-マウンテン|전기|elcyk|elsyk
      """
    ),
    (
      .cycling,
      """
      ride|bik|cycl|fahrt|radfahr|vélo|velomo|vtt|sortie virtuelle|gravel|bici|cicl|pedal|btt|fiets|\
      sepeda|заезд|вело|ライド|骑|騎|自行車|單車|라이딩|자전거|rower|cykel|cykl|sykkel|sykl
      """
    ),
    (.rowing, "row|ruder|aviron|rameur|remo|canottaggio|vogat|roei|dayung|греб|ボート|ローイング|划船"),
    (
      .running,
      "run|lauf|course|trail|carrera|corsa|corrida|hardlo|lari|бег|ランニング|ラン|跑|달리기|러닝|bieg|löp|løb|løp"
    ),
    (
      .hiking, "hik|wander|randonn|senderis|excursi|escursion|trilha|mendaki|хайк|поход|ハイキング|徒步|健行"
    ),
    (.walking, "walk|spazier|gehen|marche|camin|cammin|wandel|jalan|ходьб|прогул|ウォー|步|走|걷기"),
    (.swimming, "swim|schwimm|nata|nuot|zwem|renang|плав|заплыв|水泳|スイム|游泳|수영"),
    (
      .strength,
      "weight|strength|gewicht|kraft|muscula|poids|pesas|pesi|peso|fuerza|kracht|beban|силов|ウェイト|重量|负重"
    ),
  ].map { (row: (Sport, String)) in (row.0, words(row.1)) }
}

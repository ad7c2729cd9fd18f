"""Words for numbers, scales, signs and eras, beyond CLDR's. `_` stands for a space."""

SCALES: dict[str, dict[int, str]] = {
    "en": {
        10**2: "hundred", 10**3: "thousand", 10**5: "lakh lakhs lac", 10**6: "millions mn mln mil",
        10**7: "crore crores", 10**9: "billions bn bln", 10**12: "trillions tn trn", 12: "dozen",
    },
    "de": {
        10**2: "hundert", 10**3: "tsd tsd.", 10**6: "mio mill.", 10**9: "mrd mia.", 12: "dutzend",
    },
    "fr": {10**2: "cent cents", 10**9: "md mds mrd", 12: "douzaines"},
    "es": {10**6: "mill. millon", 10**9: "millardo millardos", 12: "docenas"},
    "it": {10**2: "cento", 10**3: "mila mille", 10**6: "mln", 10**9: "mld"},
    "pt": {10**9: "bilhão bilhões", 10**12: "bilião biliões trilhão trilhões"},
    "nl": {10**2: "honderd"},
    "sv": {10**2: "hundra"},
    "da": {10**2: "hundrede"},
    "fi": {10**3: "tuhatta tuhannen", 10**6: "miljoona", 10**9: "miljardi"},
    "cs": {10**3: "tisíc", 10**6: "milión", 10**9: "miliarda mld"},
    "pl": {10**3: "tysięcy"},
    "tr": {10**2: "yüz"},
    "id": {10**2: "ratus", 10**9: "milyar"},
    "vi": {10**2: "trăm", 10**3: "ngàn", 10**4: "vạn", 10**9: "tỉ"},
    "hi": {10**2: "सौ", 10**3: "हजार", 10**6: "मिलियन", 10**9: "बिलियन", 10**12: "ट्रिलियन"},
    "ne": {10**7: "करोड"},
    "ar": {10**3: "الف ألفا ألفًا", 10**9: "مليارات بليون", 10**12: "تريليون"},
    "he": {10**3: "אלפים"},
    "el": {10**6: "εκατομμυρίων εκατ. εκ.", 10**9: "δισεκατομμυρίων δισ. δις", 10**3: "χιλιάδων"},
    "th": {10: "สิบ", 10**2: "ร้อย"},
    "ja": {
        10: "十 拾", 10**2: "百", 10**3: "千", 10**4: "万 萬", 10**8: "億", 10**12: "兆",
        12: "ダース",
    },
    "zh": {
        10: "十 拾", 10**2: "百 佰", 10**3: "千 仟", 10**4: "万 萬 多万 余万",
        10**8: "亿 億 多亿 余亿", 10**12: "兆",
    },
    "ko": {10: "십", 10**2: "백", 10**3: "천", 10**4: "만 여만", 10**8: "억 여억", 10**12: "조"},
}  # fmt: skip
SCALE_LETTERS = {"k": 10**3, "m": 10**6, "b": 10**9, "g": 10**9, "t": 10**12, "w": 10**4}
"""Scales beside a currency sign (`$5m`); elsewhere only perhaps."""
SI_PREFIXES = {10**3: "kilo кило キロ 킬로", 10**6: "mega méga мега メガ 메가", 10**9: "giga гига"}
ALSO_SCALES = {("zh", "兆"): 10**6, ("ko", "조"): 1, ("ko", "만"): 1, ("th", "พัน"): 1}
"""A second meaning that holds unless a unit or counter follows: 3조 is also article 3."""

_HAN = {
    0: "〇 零", 1: "一 壱 壹", 2: "二 弐 贰 两 兩", 3: "三 叁", 4: "四 肆", 5: "五", 6: "六",
    7: "七 柒", 8: "八 捌", 9: "九 玖",
}  # fmt: skip
NUMERALS: dict[str, dict[int, str]] = {
    "ja": _HAN,
    "zh": _HAN,
    "ko": {
        1: "일 한 하나", 2: "이 두 둘", 3: "삼 세 셋 석", 4: "사 네 넷 넉", 5: "오 다섯",
        6: "육 여섯", 7: "칠 일곱", 8: "팔 여덟", 9: "구 아홉", 10: "열", 20: "스물 스무",
        30: "서른", 40: "마흔", 50: "쉰", 60: "예순", 70: "일흔", 80: "여든", 90: "아흔",
    },
}  # fmt: skip
"""These languages build every number from the words here and their scales."""
COMBINING_NUMERALS = {
    "fr": {80: "quatre-vingt"}, "es": {100: "ciento"}, "pt": {100: "cento"},
    "el": {100: "εκατόν", 1000: "χίλια"}, "id": {1000: "seribu"}, "hu": {2: "két"},
    "sv": {1000: "ettusen"}, "fi": {1000: "tuhat"}, "ar": {2000: "ألفين ألفان"},
    "he": {2000: "אלפיים"},
}  # fmt: skip
"""Forms that CLDR spells only inside a longer number."""
SINO_KOREAN = "일이삼사오육칠팔구십백천만억조"
KOREAN_PARTICLES = "이가은는을를의에과와도로으만여씩째간부까보입인였짜당쯤밖정동"

NOT_ALWAYS_NUMBERS = {
    "en": "second third-party third_party third-parties third_parties",
    "de": "acht achte achten zehntausende zehntausenden hunderttausende hunderttausenden",
    "fr": "neuf second seconde", "it": "sei venti",
    "es": "segundo segunda segundos cuarto", "pt": "segundo segunda quarta quinta sexta quarto",
    "nl": "acht", "da": "to", "nb": "to", "tr": "on altı kırk",
    "vi": "năm ba tư thứ_hai thứ_ba thứ_tư thứ_năm thứ_sáu thứ_bảy", "sv": "andra",
    "ru": "три семью сорока", "uk": "сорока", "fa": "نه سی", "hi": "दो", "ro": "nouă noua",
    "hu": "hét hat", "fi": "kuusi", "he": "שני שנים שניים שנייה שבע שלישי רביעי חמישי שישי",
    "ja": "十分 十二分 三日月 四六時 八百屋 五分五分 "
    "二束三文 十人十色 三日坊主 二人三脚 四方八方 千載一遇 八方美人 五十歩百歩 "
    "二度 六本木 九十九里 百人一首 三者 二重 九州 四国 二次",
    "zh": "十分 百分 千万 千萬 万分 十字 三明 四周 "
    "百度 三方 四川 二手 二维 三番五次 三天两头 一年四季 四面八方 五花八门 一日三秋 十年如一日 "
    "三五成群 五颜六色 千家万户 七上八下",
    "ko": "세척 네 세대 세계 세월 열정 열대 두통 두부 만일 만점 천장 천정 천사 백일 조정 조건 세부 "
    "만족 이번 이후 일부 사건 사회 구조 일정 사장 이곳 사이 구매 세일 열쇠 두번째 조사 만원",
}  # fmt: skip
VAGUE = "数 何 几 幾 數 上 成 수 몇 몇_ 수_"
"""Before a number word, these make it no particular number."""

BEFORE_A_SCALE = {
    "1": "a",
    "0.5": "half_a halbe demi medio mezzo meio",
    "1.5": "anderthalb डेढ़",
    "2.5": "ढाई",
}
AND_A_HALF = {
    "en": "and_a_half and-a-half", "de": "einhalb", "es": "y_medio", "ru": "с_половиной",
    "nl": "en_een_half", "tr": "buçuk", "pl": "i_pół", "cs": "a_půl",
}  # fmt: skip
OUT_OF = "in out_of of von sur de_cada su 人に 人中 件中 명_중 명_가운데 中 из"

OFF_AFTER = (
    "off discount rabatt nachlass günstiger billiger de_r[ée]duction de_remise de_descuento "
    "di_sconto de_desconto korting オフ 引 割引 の割引 할인 세일"
)
OFF_BEFORE = (
    "discount_of save reduced_by discounted_by rabatt_von remise_de réduction_de descuento_del? "
    "sconto_del desconto_de скидк[аиу]"
)
"""Patterns beside a percentage that is taken off a price."""

AMOUNTS = {
    "en": {
        "30 min": "half_an_hour half-hour half_hour", "15 min": "quarter_of_an_hour",
        "1.5 h": "an_hour_and_a_half one_hour_and_a_half", "2 week": "fortnight",
        "6 month": "half_a_year", "18 month": "a_year_and_a_half", "2": "twice", "3": "thrice",
    },
    "de": {
        "30 min": "halbe_stunde halben_stunde", "15 min": "viertelstunde",
        "45 min": "dreiviertelstunde", "1.5 h": "anderthalb_stunden",
        "18 month": "anderthalb_jahre anderthalb_jahren",
        "6 month": "halbes_jahr halben_jahr", "2": "zweimal", "3": "dreimal", "4": "viermal",
    },
    "fr": {"30 min": "demi-heure", "15 min": "quart_d'heure quart_d’heure"},
    "es": {"30 min": "media_hora", "15 min": "cuarto_de_hora", "1.5 h": "hora_y_media"},
    "it": {"30 min": "mezz'ora mezz’ora", "15 min": "quarto_d'ora quarto_d’ora"},
    "pt": {"30 min": "meia_hora", "1.5 h": "hora_e_meia"},
    "ru": {
        "30 min": "полчаса", "1.5 h": "полтора_часа", "6 month": "полгода",
        "18 month": "полтора_года", "2": "дважды", "3": "трижды",
    },
    "ja": {"6 month": "半年", "30 min": "半時間", "15 day": "半月"},
    "zh": {"30 min": "半小时 半个小时 半小時 半個小時", "15 min": "一刻钟", "15 day": "半个月"},
    "ko": {
        "2 day": "이틀", "3 day": "사흘", "4 day": "나흘", "5 day": "닷새", "6 day": "엿새",
        "10 day": "열흘", "15 day": "보름", "6 month": "반년",
    },
    "ar": {
        "2 day": "يومين يومان", "2 week": "أسبوعين أسبوعان", "2 month": "شهرين شهران",
        "2 year": "عامين سنتين عامان سنتان", "2 h": "ساعتين ساعتان", "30 min": "نصف_ساعة",
    },
}  # fmt: skip
"""Words for a whole amount, under its value and unit."""

HALF = "0.5 50 30 6 1.5 500 500000 18 90 12"
HINTS: dict[str, dict[str, str]] = {
    "en": {
        "1": "a an single once per each every alone sole mono uni annual",
        "2": "both twice double dual pair couple twin two binary duo bi second doubl halv "
        "every_other alternate",
        "3": "thrice triple tripl trio tri three third", "4": "quad four", "5": "five", "6": "six",
        HALF: "half semi", "4 0.25 25 15 45 3": "quarter", "12": "noon midday",
        "0 12 24": "midnight", "2 14 15": "fortnight", "10": "decade tenfold", "0": "no nil none",
        "100": "centur centen hundred fully", "1000": "millenni thousand", "7": "week",
        "24": "round-the-clock around_the_clock day overnight", "10 13 19": "teen",
        "20 29 30": "twenties", "30 39 40": "thirties", "40 49 50": "forties", "1 7": "daily",
        "50 59 60": "fifties", "60 69 70": "sixties", "70 79 80": "seventies",
        "80 89 90": "eighties", "90 99": "nineties",
    },
    "de": {
        "2": "beide doppel verdoppel paar zwilling zwo", "3": "dritt verdreifach",
        "12": "dutzend mittag",
        HALF: "halb hälfte anderthalb eineinhalb", "4 0.25 25 15 45": "viertel quartal",
        "0 12 24": "mitternacht", "10": "jahrzehnt", "100": "jahrhundert", "0": "kein",
        "24 7": "rund_um_die_uhr", "7": "täglich",
    },
    "fr": {
        "2": "doubl second paire couple", "3": "tiers tripl", "12": "douzaine midi",
        HALF: "demi moitié semestre", "4 0.25 25 15 45": "quart", "0 12 24": "minuit",
        "10": "décennie dizaine", "15 2": "quinzaine", "100": "siècle centaine", "0": "aucun",
    },
    "es": {
        "2": "ambos ambas doble par", "3": "tercio tercer tripl",
        HALF: "medio media mitad semestre",
        "12": "docena mediodía", "0 12 24": "medianoche", "10": "década decena", "100": "siglo",
    },
    "it": {"2": "entramb doppi paio", HALF: "mezz metà", "10": "decenni", "12": "dozzina"},
    "pt": {"2": "ambos ambas dobro", HALF: "meio meia metade", "10": "década", "12": "dúzia"},
    "nl": {"2": "beide dubbel", HALF: "half halve helft anderhal", "10": "decenni"},
    "ru": {
        "2": "оба обе обо дву дво вдво пар", "3": "трех трёх тро втро трет", HALF: "пол",
        "4 0.25 25 15": "четвер", "12": "дюжин полдень полудн", "24": "сут круглосут",
    },
    "uk": {
        "2": "обид обох дво вдві", "3": "трьох тро трет", HALF: "пів полов", "24": "доб цілодоб",
    },
    "cs": {
        "2": "oba obě obou dvou dvě dvoj druh", "3": "tří třech třem troj třet", "4": "čtyř čtvrt",
        "5": "pát", "6": "šest", "9": "devít devát", "10": "desít desát", HALF: "půl polov",
    },
    "pl": {
        "2": "oba obu dwu dwó drug", "3": "trz troj", "4": "czwar czter", "5": "piąt pięc",
        HALF: "pół poł",
    },
    "ar": {"2": "ثاني ثنائي كلا", "3": "ثلث ثالث", HALF: "نصف", "10": "عقد", "4 25": "ربع"},
    "he": {"2": "שנתיים יומיים שבועיים חודשיים שעתיים פעמיים", HALF: "חצי מחצית", "10": "עשור"},
    "ja": {
        "1": "ひと 単 初 翌 毎 ワン シングル", "2": "ふた 両 双 倍 再 ダブル ペア ツー デュアル",
        "3": "みっつ トリプル スリー", HALF: "半", "12 0": "正午", "0 12 24": "真夜中",
        "0": "ゼロ", "4 25": "四半", "24": "終日", "7": "毎日 無休", "12": "十数",
        "100": "世紀",
    },
    "zh": {
        "1": "单 首 每", "2": "双 雙 俩 倍 再", HALF: "半", "12": "中午 正午", "0 12 24": "午夜",
        "24 7": "全天", "12 15": "十几 十幾 十多 十余", "100": "世纪", "20": "廿",
    },
    "ko": {
        "1": "첫 하루 단일", "2": "이틀 양 쌍 더블 듀얼 투", "3": "사흘 트리플", "4": "나흘",
        "1 2": "한두", "2 3": "두세",
        "3 4": "서너 사나흘", "4 5": "너덧 네댓", "5 6": "대여섯", "6 7": "예닐곱",
        "5": "닷새", "6": "엿새", "7": "일주일", "10": "열흘", "15 2": "보름",
        HALF: "반 절반 상반 하반",
        "12": "정오 십여", "0 12 24": "자정", "0": "영 제로",
    },
}  # fmt: skip
"""The start of a word, under every number that a translator may write for it."""
CLITICS = {"ar": "وبلفكا", "he": "ובלהמשכ"}
CONJUNCTIONS = "and und et y e en och og și و ו lẻ linh"

DENOMINATORS = {
    "en": {
        3: "third thirds", 4: "quarter quarters fourths", 5: "fifth fifths", 6: "sixths",
        8: "eighth eighths", 10: "tenth tenths",
    },
    "de": {3: "drittel dritteln", 4: "viertel", 5: "fünftel", 8: "achtel", 10: "zehntel"},
    "fr": {3: "tiers", 4: "quart quarts", 5: "cinquièmes", 10: "dixièmes"},
    "es": {3: "tercio tercios terceras_partes", 4: "cuartas_partes", 5: "quintos"},
    "it": {3: "terzi", 4: "quarti"},
    "pt": {3: "terço terços"},
    "ru": {3: "трети третей", 4: "четверти"},
}  # fmt: skip

ERAS = {
    "ja": {2018: "令和", 1988: "平成", 1925: "昭和", 1911: "大正", 1867: "明治"},
    "zh": {1911: "民國 民国", 2018: "令和", 1988: "平成", 1925: "昭和"},
    "ko": {2018: "레이와", 1988: "헤이세이", 1925: "쇼와", -2333: "단기"},
    "th": {-543: "พ.ศ. พ.ศ พุทธศักราช"},
    "": {
        2018: "reiwa", 1988: "heisei", 1925: "showa shōwa", 1911: "taisho taishō minguo",
        1867: "meiji", -543: "b.e. 仏暦 佛历 佛曆 불기",
    },
}  # fmt: skip
"""Under what they add to a year. The last entry holds in every language."""
LUNAR, SOLAR = 622, 621
ERAS_AFTER = {
    "ar": {LUNAR: "هـ ه هجري هجرية للهجرة"},
    "fa": {LUNAR: "ه.ق قمری هجری_قمری", SOLAR: "ه.ش شمسی هجری_شمسی خورشیدی"},
    "": {LUNAR: "ah a.h. hijri"},
}
"""Years from the Hijra, each of which overlaps two of the common era."""
ERA_INITIALS = {"r": 2018, "h": 1988, "s": 1925}
OTHER_MONTH_NAMES = {"ar": "ar-SY", "de": "de-AT"}
"""A region that names the months differently."""
UNMARKED_ERAS = {
    "th": (range(2400, 2700), (-543,)),
    "fa": (range(1300, 1450), (SOLAR, SOLAR + 1)),
    "ne": (range(1950, 2150), (-56, -57)),
}
"""The years that a language may count in its own era without saying so, and what it adds."""

SIGNS = {
    "-": "- − – ‐ ‑ ▲ △ minus минус мінус negative マイナス 氷点下 零下 负 負 영하 마이너스",
    "+": "+",
    "±": "± +/- +/− +- plus_or_minus plus/minus プラスマイナス 正负 plus_ou_moins",
}
SIGNS_OF_TEMPERATURE = "moins menos meno min"
"""Elsewhere these are part of "at least"."""
BELOW_ZERO = "below_zero below_freezing unter_null sous_zéro bajo_cero sotto_zero ниже_нуля"
SPELLED_OUT_NAMES = "covid cov ncov corona 코로나 utf fy"
"""Names with digits that are often translated by a word."""
FALLS = (
    "minus below under negative sub-zero freez frost loss lost fell fall drop declin decreas down "
    "reduc less lower deficit off cut shr discount unter verlust rückg sank weniger negativ rabatt "
    "gesunken moins sous baiss perte recul négati rédu chut remise menos bajo caíd pérdid descuent "
    "sotto минус ниже мороз сниж паден убыт скидк pod mraz マイナス 零下 氷点下 減 下落 低下 赤字 "
    "損 引 安 オフ 负 負 降 跌 减 亏 영하 마이너스 감소 하락 적자 손실 할인 줄"
)
"""Parts of words that can stand in for a minus sign."""
FROSTS = (
    "minus negativ zero _null zéro _cero freezing frost de_gel мороз нул mraz 零 氷点 マイナス 영하"
)
"""The same for a temperature, where "below" and "fell" say nothing of the sign."""
TOLERANCES = "± +/ +- plus within innerhalb près プラス 前後 以内 正负 上下 이내 플러스 más"

BOUNDS_BEFORE = {
    "≥": "≥ ≧ ⩾ >= at_least not_less_than no_less_than mindestens au_moins "
    "至少 不少于 不低于 不小于",
    "≤": "≤ ≦ ⩽ <= at_most not_more_than no_more_than up_to höchstens au_plus 不超过 不大于 不高于",
    "=": "=",
    ">": "> more_than greater_than mehr_als größer_als plus_de 大于 超过 高于",
    "<": "< less_than fewer_than weniger_als kleiner_als moins_de 小于 低于 少于",
}
BOUNDS_AFTER = {
    "≥": "以上 이상 or_more or_higher",
    "≤": "以下 이하 or_less or_lower",
    ">": "超 を超え 초과",
    "<": "未満 미만",
}

RANGE_JOINERS = (
    "- – — ‐ − ~ 〜 to bis auf à a al ai до až do tot till から 至 到 에서 부터 내지 ないし 乃至"
)
LIST_JOINERS = (
    "and or und oder et ou y o e и или a nebo と や または 和 或 、 , / x × by 과 와 또는"
)

GROUND_FLOOR_IS_ZERO = "de fr es it pt nl pl cs sv da hu el tr ro he en-GB en-AU en-IN en-IE"

"""Words for numbers, scales, signs and times, beyond CLDR's. `_` stands for a space."""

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
    "二度 六本木 九十九里 百人一首 三者 二重 九州 四国 二次",
    "zh": "十分 百分 千万 千萬 万分 十字 三明 四周 "
    "百度 三方 四川 二手 二维",
    "ko": "세척 네 세대 세계 세월 열정 열대 두통 두부 만일 만점 천장 천정 천사 백일 조정 조건 세부 "
    "만족 이번 이후 일부 사건 사회 구조 일정 사장 이곳 사이 구매 세일 열쇠 두번째 조사 만원",
}  # fmt: skip
VAGUE = "数 何 几 幾 數 上 成 수 몇 몇_ 수_"
"""Before a number word, these make it no particular number."""

BEFORE_A_SCALE = {
    "1": "a",
    "0.5": "half_a halbe demi medio mezzo meio",
    "1.5": "anderthalb eineinhalb डेढ़",
    "2.5": "ढाई",
}
OUT_OF = "in out_of of von sur de_cada su 人に 人中 件中 명_중 명_가운데 中 из"

HALF = "0.5 50 30 6 1.5 500 500000 18 90 12"
HINTS: dict[str, dict[str, str]] = {
    "en": {
        "1": "a an single once per each every alone sole mono uni annual daily",
        "2": "both twice double dual pair couple twin two binary duo bi second doubl halv",
        "3": "thrice triple tripl trio tri three third", "4": "quad four", "5": "five", "6": "six",
        HALF: "half semi", "4 0.25 25 15 45 3": "quarter", "12": "noon midday",
        "0 12 24": "midnight", "2 14 15": "fortnight", "10": "decade tenfold", "0": "no nil none",
        "100": "centur centen hundred fully", "1000": "millenni thousand", "7": "week",
        "24": "round-the-clock around_the_clock day overnight", "10 13 19": "teen",
        "20": "twenties", "30": "thirties", "40": "forties", "50": "fifties", "60": "sixties",
        "70": "seventies", "80": "eighties", "90": "nineties",
    },
    "de": {
        "2": "beide doppel verdoppel paar zwilling zwo", "3": "dritt verdreifach",
        "12": "dutzend mittag",
        HALF: "halb hälfte anderthalb eineinhalb", "4 0.25 25 15 45": "viertel quartal",
        "0 12 24": "mitternacht", "10": "jahrzehnt", "100": "jahrhundert", "0": "kein",
        "24 7": "rund_um_die_uhr",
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
        "0": "ゼロ", "4 25": "四半", "24": "終日", "100": "世紀",
    },
    "zh": {
        "1": "单 首 每", "2": "双 雙 俩 倍 再", HALF: "半", "12": "中午 正午", "0 12 24": "午夜",
        "24 7": "全天", "100": "世纪", "20": "廿",
    },
    "ko": {
        "1": "첫 하루 단일", "2": "이틀 양 쌍 더블 듀얼 투", "3": "사흘 트리플", "4": "나흘",
        "1 2": "한두", "2 3": "두세",
        "3 4": "서너 사나흘", "4 5": "너덧 네댓", "5 6": "대여섯", "6 7": "예닐곱",
        "5": "닷새", "6": "엿새", "7": "일주일", "10": "열흘", "15 2": "보름",
        HALF: "반 절반 상반 하반",
        "12": "정오", "0 12 24": "자정", "0": "영 제로",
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
    "": {2018: "reiwa", 1988: "heisei", 1925: "showa shōwa", 1911: "taisho", 1867: "meiji"},
}
"""Under what they add to a year. The last entry holds in every language."""
ERA_INITIALS = {"r": 2018, "h": 1988, "s": 1925}
OTHER_MONTH_NAMES = {"ar": "ar-SY", "de": "de-AT"}
"""A region that names the months differently."""
UNMARKED_ERAS = {"th": (-543,), "fa": (621, 622), "ne": (-56, -57)}

MORNING = (
    "am a.m. a.m a._m. in_the_morning morgens früh vormittags du_matin de_la_mañana "
    "de_la_madrugada da_manhã del_mattino di_mattina утра ранку ráno rano صباحًا صباحا בבוקר "
    "午前 朝 朝の 早朝 未明 上午 早上 早晨 凌晨 清晨 오전 아침 새벽 sabah सुबह sáng pagi π.μ."
)
AFTERNOON = (
    "pm p.m. p.m p._m. in_the_afternoon in_the_evening abends nachmittags du_soir "
    "de_l'après-midi de_l’après-midi de_la_tarde da_tarde del_pomeriggio di_sera вечера вечора "
    "odpoledne večer مساءً مساء בערב 午後 夕方 下午 晚上 傍晚 晚 오후 저녁 akşam शाम chiều tối "
    "sore μ.μ."
)
SOME_HOUR = (
    "o'clock o’clock uhr uur बजे 夜 夜の 深夜 밤 낮 中午 at_night kl. klo kl godz. saat pukul"
)
"""These mark a time, but not the half of the day."""
OPPOSITE_PERIODS = "am/pm a.m./p.m. 午前/午後 上午/下午 오전/오후"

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
FROSTS = "minus negativ zero null zéro cero freez frost gel мороз нул mraz 零 氷点 マイナス 영하"
"""The same for a temperature, where "below" and "fell" say nothing of the sign."""
TOLERANCES = (
    "± +/ +- plus within toler error margin プラス 誤差 公差 前後 以内 正负 误差 오차 플러스 más"
)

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

CONTRASTS = (
    "minimum minimal min. mindest mínim 最小 最低 최소 최저",
    "maximum maximal max. höchst máxim 最大 最高 최대 최고",
    "length long länge lang longueur largo 長さ 全長 长度 长 길이",
    "width wide breite breit largeur ancho 幅 宽 너비 폭",
    "height high tall höhe hoch hauteur altura 高さ 高度 높이",
    "depth deep tiefe tief profondeur 深さ 奥行 深度 깊이",
    "thick dick épaiss 厚 두께",
    "diameter durchmesser diamètre 直径 지름 직경",
    "men male boys männer jungen hommes garçons hombres 男 남성 남자",
    "women female girls frauen mädchen femmes filles mujeres 女 여성 여자",
    "adult erwachsen 大人 成人 성인 어른",
    "child kind enfant niño 子供 子ども 小児 儿童 어린이 소아 아동",
    "killed dead died death tote getötet morts tués muertos 死 사망 숨",
    "injur wounded verletz bless herid 負傷 けが 受伤 부상 다쳤",
    "input eingang entrée 入力 输入 입력",
    "output ausgang sortie 出力 输出 출력",
    "import einfuhr 輸入 进口 수입",
    "export ausfuhr 輸出 出口 수출",
    "front vorder vorne 前輪 前轮 앞",
    "rear hinter hinten 後輪 后轮 뒤 뒷",
)
"""Things that often have a value each; one line holds the starts of words for one thing."""

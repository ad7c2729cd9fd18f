"""What people write for units and currencies, beyond CLDR's names.

A key lists every unit that its words can mean. In a word, `_` stands for a space.
"""

from postedit.detect.rules.quantities.units import CURRENCY_KINDS

_DOLLAR, _PESO, _CROWN, _RUPEE = (
    CURRENCY_KINDS[kind].replace(" ", "|") for kind in ("dollar", "peso", "crown", "rupee")
)
_DEGREE = "°|°C|°F"

CURRENCY_SIGNS = {
    f"{_DOLLAR}|{_PESO}|BRL": "$",
    "USD": "US$ U$ $US $_US U.S.$ US_$",
    "CAD": "C$ CA$ $_CA",
    "AUD": "A$ AU$",
    "HKD": "HK$",
    "TWD": "NT$",
    "SGD": "S$",
    "BRL": "R$",
    "EUR": "€",
    "GBP|EGP": "£",
    "JPY|CNY": "¥",
    "CNY": "RMB 人民币 人民幣",
    "KRW": "₩",
    _RUPEE: "₹ Rs Rs. Rp",
    "RUB": "₽",
    "UAH": "₴",
    "TRY": "₺",
    "ILS": "₪",
    "THB": "฿",
    "VND": "₫",
}
"""These may also stand before the number."""

SPELLINGS = {
    "µg": "μg mcg ug ㎍", "µm": "μm um ㎛", "µL": "μL µl μl uL ul ㎕", "µs": "μs", "µA": "μA",
    "µF": "μF uF", "µV": "μV", "µW": "μW", "µmol": "μmol", "µSv": "μSv", "mL": "ml ㎖ ML",
    "L": "l ℓ", "dL": "dl", "cL": "cl", "cm³": "cm3 cc ㎤ ㏄", "m³": "m3 ㎥", "m²": "m2 ㎡ qm sqm",
    "km²": "km2 ㎢", "cm²": "cm2 ㎠", "mm²": "mm2", "mm": "㎜ MM", "cm": "㎝ CM", "km": "㎞ KM Km",
    "nm": "㎚", "kg": "㎏ KG Kg kgs", "mg": "㎎", "kB": "KB", "kW": "KW kw ㎾", "kWh": "KWh kwh",
    "°C": "℃ °_C ºC º_C °С ˚C °c", "°F": "℉ °_F ºF ˚F", _DEGREE: "° ˚",
    "%": "٪ ﹪ mol% mol_% mol.% Mol-% mol-% wt% wt.% wt_% vol% vol.% vol_% Vol.-% Gew.-% at% mass%",
    "L/100 km": "L/100_km l/100_km L/100km l/100km л/100_км", "km/L": "km/l", "mpg": "MPG",
    "lb": "lbs", "km/h": "kph kmh km/hr ㎞/h", "s": "sec secs", "h": "hr hrs", "min": "mins",
    "m|min": "m", "g|GB": "G", "W": "w", "V": "v", "hp": "PS", "oz|fl oz": "oz",
    "inch": '" ″ ” in.', "fl oz": "fl_oz fl._oz", "tbsp": "tbsp", "tsp": "tsp", "gal": "gal",
    "yd": "yd yds", "Nm": "N·m N･m N・m N.m N-m N_m Н·м",
    "lb-ft": "lb-ft ft-lb ft-lbs ft·lb lbf·ft ft_lbs",
    "rpm": "U/min tr/min r/min об/мин RPM", "IU": "IE I.E. UI МЕ",
}  # fmt: skip
"""Case counts in these."""

WORDS = {
    "en": {
        _DOLLAR: "dollar dollars bucks", _PESO: "peso pesos", _RUPEE: "rupee rupees rupiah",
        _CROWN: "crown crowns krona kronor krone kroner koruna", "JPY": "yen", "KRW": "won",
        "CNY": "yuan renminbi", "GBP|lb": "pound pounds", "GBP": "pounds_sterling quid",
        "CHF": "franc francs", "RUB": "ruble rubles rouble roubles", "THB": "baht",
        "VND": "dong", "PLN": "zloty zlotys", "TRY": "lira liras", "HUF": "forint forints",
        "UAH": "hryvnia hryvnias", "ILS": "shekel shekels", "AED": "dirham dirhams", "BRL": "reais",
        "SAR": "riyal riyals", "ZAR": "rand", "‰": "per_mille per_mil per_thousand",
        "MYR": "ringgit",
        "cent": "cent cents pence", "%": "per_cent pct percentage_point percentage_points",
        "m": "metre metres", "km": "kilometre kilometres", "cm": "centimetre centimetres",
        "mm": "millimetre millimetres", "µm": "micron microns micrometre micrometres",
        "nm": "nanometre nanometres", "L": "litre litres", "mL": "millilitre millilitres",
        "kg": "kilo kilos", "t": "tonne tonnes", "A": "amp amps", "cup": "cup cups",
        "m²": "square_metre square_metres sq_m", "km²": "square_kilometre square_kilometres sq_km",
        "m³": "cubic_metre cubic_metres", "sq ft": "sq_ft sq._ft. square-foot",
        "km/h": "kilometres_per_hour kilometres_an_hour kilometers_an_hour km_per_hour",
        "mph": "miles_an_hour mile-per-hour", "°C": "celsius degrees_c degrees_centigrade",
        "°F": "fahrenheit degrees_f", "floor": "floor", "quart": "quart quarts",
        "bp": "basis_points", "mpg": "miles_per_gallon miles_to_the_gallon",
        "kcal": "calories calorie", "year": "yr yrs",
    },
    "de": {
        _DOLLAR: "dollar", "GBP|lb": "pfund", "JPY": "yen", "CNY": "yuan", "KRW": "won",
        "CHF": "franken", "cent": "cent", "floor": "stock etage obergeschoss", "h": "std stündig",
        "day": "tagen tägig", "year": "jahren jährig", "month": "monatig", "kg": "kilo",
        "min": "minütig", "week": "wöchig", "%": "prozentpunkte prozentig",
        "km/h": "stundenkilometer", "inch": "zoll",
    },
    "fr": {
        _DOLLAR: "dollar dollars", "GBP|lb": "livre livres", "JPY": "yen yens", "floor": "étage",
        "CNY": "yuan yuans", "KRW": "won wons", "CHF": "franc francs", "mile": "mile miles",
        "cent": "centime centimes cents", "kg": "kilo kilos", "year": "année années",
        "%": "pour_cent pourcent", "MB": "mo", "GB": "go", "kB": "ko",
    },
    "es": {
        _DOLLAR: "dólar dólares", "GBP|lb": "libra libras", _PESO: "peso pesos", "JPY": "yenes",
        "CNY": "yuanes", "kg": "kilo kilos", "floor": "piso planta", "cent": "centavos céntimos",
    },
    "it": {_DOLLAR: "dollaro dollari", "GBP": "sterline", "floor": "piano", "kg": "chili"},
    "pt": {_DOLLAR: "dólar dólares", "GBP|lb": "libra libras", "BRL": "reais", "km": "quilómetro"},
    "nl": {_DOLLAR: "dollar", "GBP|lb": "pond", "kg": "kilo"},
    "ru": {
        _DOLLAR: "доллар долл", "GBP|lb": "фунт фунта фунтов", "RUB": "руб рубль рублей",
        "CNY": "юаней юаня", "JPY": "иен", "floor": "этаж этаже", "year": "лет", "g|year": "г",
    },
    "uk": {_DOLLAR: "долар", "UAH": "грн гривень", "GBP|lb": "фунт фунти фунтів"},
    "cs": {
        _DOLLAR: "dolar", "CZK": "kč", _CROWN: "korun", "GBP|lb": "liber libry libra",
        "floor": "patro patra patře",
    },
    "sv": {"mil": "mil", _CROWN: "kr kronor"},
    "el": {"%": "τοις_εκατό"},
    "ar": {
        "%": "في_المائة في_المئة بالمائة بالمئة", "kg": "كغ كجم كلغ كيلوجرام", "g": "غ جم جرام",
        "mg": "ملغ ملجم مجم", "mL": "مل", "mm": "مم ملم", "m": "أمتار", _DOLLAR: "دولار دولارات",
        "day": "أيام يوما يوماً يومًا", "min": "دقائق", "h": "ساعات", "year": "سنوات أعوام عامًا",
    },
    "fa": {_DOLLAR: "دلار", "mg": "میلی_گرم", "mm": "میلی_متر", "cm": "سانتی_متر"},
    "vi": {_DOLLAR: "đô_la", "VND": "đồng", "h": "tiếng"},
    "th": {_DOLLAR: "ดอลลาร์", "THB": "บาท"},
    "pl": {_DOLLAR: "dolar", "PLN": "zł złotych", "GBP|lb": "funt funty funtów"},
    "tr": {_DOLLAR: "dolar", "TRY": "tl lira", "GBP": "sterlin"},
    "hi": {_RUPEE: "रुपये रुपए रुपया", _DOLLAR: "डॉलर"},
    "ja": {
        _DOLLAR: "ドル", "JPY": "円", "CNY": "元", "KRW": "ウォン", "GBP|lb": "ポンド",
        _RUPEE: "ルピー", "CHF": "フラン", "RUB": "ルーブル", "cent": "セント ペンス 銭",
        "km|kg|km/h": "キロ", "mm|mL|mg": "ミリ", "cm": "センチ", "µm": "ミクロン", _DEGREE: "度",
        "month": "ヶ月 ヵ月 カ月 ケ月 か月 箇月", "week": "週", "坪": "坪", "m²": "平米",
        "floor": "階", "year": "歳 才 周年", "%": "重量% 質量% 体積% モル%", "cup": "カップ",
        "GB": "ギガ",
    },
    "ko": {
        _DOLLAR: "달러 불", "JPY": "엔", "CNY": "위안", "KRW": "원", "GBP|lb": "파운드",
        _RUPEE: "루피", "CHF": "프랑", "RUB": "루블", "cent": "센트 펜스", "km|kg|km/h": "킬로",
        "mm|mL|mg": "밀리", "cm": "센티 센치", _DEGREE: "도", "month": "달", "坪": "평",
        "floor": "층", "year": "주년 살 세", "%": "퍼센트 프로 중량% 질량% 몰% 부피%",
        "week": "주일",
        "m²": "평방미터 평방_미터", "sq ft": "평방피트 평방_피트", "GB": "기가", "cup": "컵",
    },
    "zh": {
        "CNY": "元 块 塊", "JPY": "日元 日圆 日圓", "KRW": "韩元 韓元",
        "USD": "美元 美金", "EUR": "欧元 歐元", "GBP": "英镑 英鎊 镑", "HKD": "港元 港币",
        "RUB": "卢布", "cent": "美分 便士", "km": "公里 千米", "kg": "公斤 千克", "斤": "斤",
        "m": "米 公尺", "cm": "厘米 公分", "亩": "亩 畝", _DEGREE: "度", "day": "日 天",
        "week": "周 週 个星期 星期", "h": "个小时 小時 個小時", "month": "个月 個月 个多月",
        "min|cent": "分", "min": "分鐘", "floor": "楼 樓", "year": "岁 歲 周年", "L": "公升",
        "%": "个百分点 個百分點 重量% 质量% 体积% 摩尔%",
        "mile": "英哩", "inch": "英吋 寸 吋", "t": "吨 噸",
        "A": "安", "V": "伏", "W": "瓦", "Pa": "帕",
        "MB": "兆字节", "MW": "兆瓦", "MPa": "兆帕", "kV": "千伏", "m²": "平米",
    },
    "zh-Hant": {f"CNY|{_DOLLAR}": "元 塊"},
}  # fmt: skip

ALSO_MEANS = {
    "ton": ("t",), "t": ("ton",), "°": ("°C", "°F"), "gal": ("imp gal",), "mpg": ("imp mpg",),
    "oz": ("fl oz",),
    "lb": ("GBP",), "mL": ("cm³",), "cm³": ("mL",), "hPa": ("mbar",), "mbar": ("hPa",),
}  # fmt: skip
"""Whatever names the key is also used for these."""

BEFORE = {
    "%": "% ٪ yüzde 百分之 ร้อยละ",
    "‰": "千分之",
    "°C": "摂氏 摄氏 攝氏 섭씨",
    "°F": "華氏 华氏 화씨",
}
"""Units that stand before the number."""

COUNTERS = {
    "ja": "つ 個 人 名 本 枚 台 回 件 冊 匹 頭 脚 軒 点 倍 種 章 条 項 番 号 位 社 部 箱 錠 杯 泊 "
    "箇所 か所 カ所 ヶ所 か国 カ国 段 層 月 時 割 歩 粒 滴 室 席 基 機 隻 袋 組 着 足 巻 問 票",
    "zh": "个 個 人 名 位 次 件 本 张 張 台 辆 輛 条 條 只 家 种 種 项 項 倍 章 层 層 片 粒 瓶 杯 "
    "座 间 間 把 份 场 場 颗 顆 根 支 架 艘 栋 套 箱 滴 页 頁 月 号 號 票 例 户 所 部 枚 届",
    "ko": "개 명 번 대 권 장 마리 살 잔 병 가지 곳 채 벌 켤레 차례 배 시 알 방울 군데 사람 건 "
    "회 척 통 상자 봉지 그루 송이 자루 편 곡 쌍 줄 칸 가구 표 부 점 월",
    "th": "คน ตัว ชิ้น เล่ม คัน ครั้ง เม็ด ห้อง แห่ง เครื่อง ใบ อัน ขวด กล่อง ราย",
}
"""They name no unit, but show that the word before them is a number."""

TRACES = {
    "share": "% ポイント 포인트 百分 point punkt punto пункт проц cent zent pro",
    "money": "$ € £ ¥ ₩ 円 元 원 ドル 달러 doll dól euro долл pfund livre libra фунт sterl pound",
}
"""Parts of words that show such a unit to be somewhere in the text."""

"""Words for times of day. `_` stands for a space."""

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
AT = "à vers dès às a_las alle"
"""Before a number of hours, these may make it a time."""
OPPOSITE_PERIODS = "am/pm a.m./p.m. 午前/午後 上午/下午 오전/오후"

MORNING_AND_EVENING = (
    "早上/晚上 아침/저녁 morgens/abends du_matin/du_soir утра/вечера in_the_morning/in_the_evening"
)
"""Opposites only from six to ten o'clock."""

BEFORE_THE_HOUR = {
    "en": {
        30: "half_past half-past", 15: "quarter_past quarter_after",
        -15: "quarter_to quarter_till quarter_before",
    },
    "de": {-30: "halb", 15: "viertel_nach", -15: "viertel_vor dreiviertel"},
    "nl": {-30: "half", 15: "kwart_over", -15: "kwart_voor"},
    "sv": {-30: "halv", 15: "kvart_över", -15: "kvart_i"},
    "da": {-30: "halv", 15: "kvart_over", -15: "kvart_i"},
    "nb": {-30: "halv", 15: "kvart_over", -15: "kvart_på"},
    "cs": {-30: "v_půl o_půl", -45: "čtvrt_na", -15: "tři_čtvrtě_na"},
    "pl": {-30: "wpół_do", 15: "kwadrans_po", -15: "za_kwadrans"},
    "ru": {-30: "половине половины", -45: "четверть", -15: "без_четверти"},
    "hu": {-30: "fél", -45: "negyed", -15: "háromnegyed"},
    "id": {-30: "setengah"},
    "zh": {-15: "差一刻"},
}  # fmt: skip
AFTER_THE_HOUR = {
    "fr": {
        30: "heures_et_demie heure_et_demie", 15: "heures_et_quart heure_et_quart",
        -15: "heures_moins_le_quart heure_moins_le_quart",
    },
    "es": {30: "y_media", 15: "y_cuarto", -15: "menos_cuarto"},
    "it": {30: "e_mezza e_mezzo", 15: "e_un_quarto", -15: "meno_un_quarto"},
    "pt": {30: "e_meia", 15: "e_um_quarto"},
    "zh": {15: "点一刻 點一刻", 45: "点三刻 點三刻", -15: "点差一刻"},
}  # fmt: skip
"""Both list words under the minutes that they add to the hour beside them."""
MINUTES_FIRST = {1: "past after nach over", -1: "to before till vor voor para_as"}
HOUR_FIRST = {1: "y e oh", -1: "moins menos meno"}
"""Words between an hour and its minutes, under the way in which the minutes count."""
EARLY = "前 전 _전"
"""After the minutes, these take them from the hour: 8時10分前."""

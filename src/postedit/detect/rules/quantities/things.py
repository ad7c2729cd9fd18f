"""What a clause speaks of, in a form that is the same in every language."""

import re
from collections.abc import Hashable
from functools import cache, lru_cache

from postedit.detect.document import cognates
from postedit.detect.document import lexicon as parts
from postedit.detect.rules.quantities.lexicon import Lexicon, listed
from postedit.detect.rules.quantities.phrases import Phrases
from postedit.detect.rules.quantities.quantity import Span
from postedit.detect.rules.quantities.text import Text
from postedit.patterns import lazy

CONTRASTS = (
    "minimum minimal min. mindest mínim миним 最小 最低 최소 최저",
    "maximum maximal max. höchst máxim massim максим 最大 最高 최대 최고",
    "length long länge lang longueur largo lunghezz comprimento длин 長さ 全長 縦 长 길이 세로",
    "width wide breite breit large ancho larg ширин 幅 横 宽 너비 폭 가로",
    "height high tall höhe hoch haut altura altezz высот 高さ 高 높이",
    "depth deep tiefe tief profond profund глубин 深さ 奥行 深 깊이",
    "thick dick épaiss espesor толщин 厚 두께",
    "diameter durchmesser diamètre diámetro диаметр 直径 지름 직경",
    "men male boys männer jungen hommes garçons hombres uomini homens мужчин 男 남성 남자 남학생",
    "women female girls frauen mädchen femmes filles mujeres donne mulheres женщин 女 여성 여자 "
    "여학생",
    "adult erwachsen взросл 大人 成人 성인 어른",
    "child kind enfant niño bambin crianç дет 子供 子ども 小児 儿童 어린이 소아 아동",
    "teacher lehrer enseignant profesor 教師 教員 先生 教师 老师 교사",
    "student pupil schüler élève étudiant alumno 学生 生徒 학생",
    "killed dead died death tote getötet morts tués muertos погиб 死 사망 숨",
    "injur wounded verletz bless herid ранен 負傷 けが 受伤 부상 다쳤",
    "input inlet eingang einlass entrée entrada вход 入力 入口 输入 입력 입구",
    "output outlet ausgang auslass sortie salida выход 出力 输出 출력 출구",
    "import einfuhr 輸入 进口 수입",
    "export ausfuhr 輸出 出口 수출",
    "upload アップロード 上传 업로드",
    "download ダウンロード 下载 다운로드",
    "revenue sales turnover umsatz chiffre_d ventas выручк 売上 收入 销售 매출",
    "profit gewinn bénéfice beneficio прибыл 利益 利润 이익",
    "front vorder vorne delanter передн 前輪 前轮 앞",
    "rear hinter hinten arrière traser задн 後輪 后轮 뒤 뒷",
    "left link gauche izquierd лев 左 왼 좌측",
    "right recht droit derech прав 右 오른 우측",
    "upper ober supérieur верхн 上部 上段 上層 上层 상부 상단 위쪽",
    "lower untere inférieur нижн 下部 下段 下層 下层 하부 하단 아래쪽",
    "inner inside indoor innen intérieur interior внутр 内 실내 내부 내경",
    "outer outside outdoor außen äußer extérieur exterior внешн 外 실외 외부 외경",
    "north nord norte север 北 북",
    "south süd sud юж 南 남쪽 남부",
    "morning morgens vormittag matin mañana утр 朝 午前 早 上午 아침 오전",
    "evening night abend nacht soir nuit noche вечер ноч 夕 夜 晩 晚 저녁 밤 야간",
    "afternoon nachmittag après-midi 午後 下午 오후",
    "weekday werktag wochentag en_semaine 平日 工作日 평일",
    "weekend wochenend week-end 週末 周末 주말",
    "large big groß grand больш 大型 大き 大号 대형 큰",
    "small klein petit pequeñ мал 小型 小さ 小号 소형 작은",
    "old alte ancien antigu стар 旧 古い 구형 기존",
    "new neue nouve nuev нов 新 신형 새",
    "red rot roug roj ross красн 赤 红 빨간 적색",
    "blue blau bleu azul син 青 蓝 파란 청색",
    "green grün vert verde зел 緑 绿 초록 녹색",
    "yellow gelb jaune amarill 黄 노란 황색",
    "black schwarz noir negr 黒 黑 검은 검정",
    "white weiß blanc бел 白 흰",
    "water wasser eau agua acqua água вод 水 물",
    "milk milch lait leche latte leite молок 牛乳 牛奶 우유",
    "oil öl huile aceite olio 油 기름",
    "flour mehl farin harina мук 小麦粉 薄力粉 面粉 밀가루",
    "sugar zucker sucre azúcar zucchero açúcar сахар 糖 설탕",
    "salt salz sel_ sal_ сол 塩 盐 소금",
    "butter beurre mantequilla burro バター 黄油 버터",
    "apple äpfel apfel pomme manzana りんご リンゴ 苹果 사과",
    "first erste premi primer перв 第一 最初 첫",
    "second zweite deuxième segund втор 第二 두_번째",
    "osaka ōsaka 大阪 오사카",
    "kyoto kyōto 京都 교토",
    "busan 釜山 부산",
    "beijing peking pékin 北京 베이징",
)
"""Things that often have a value each; one line holds the starts of words for one thing."""

_NAME = lazy(r"(?<![A-Za-zÀ-ÿ0-9°])[A-Z][A-Za-z0-9]*(?![A-Za-zÀ-ÿ'’])|[甲乙丙]|\b[АБ]\b")
_STEMS = str.maketrans("甲乙丙АБ", "ABCAB")
"""What Chinese, Japanese and Russian use for the labels A, B and C."""
_WORD = lazy(r"[ァ-ヺー]{3,}|[一-鿿]{2,}|[가-힣]{3,}|[a-zß-ž]{4,}")
_THINGS = {word: f"#{thing}" for thing, words in enumerate(CONTRASTS) for word in listed(words)}


@cache
def _contrasts() -> re.Pattern[str]:
    words = sorted(_THINGS, key=len, reverse=True)
    return re.compile("(?<![a-zà-ÿа-я가-힣])(?:" + "|".join(map(re.escape, words)) + ")")


@lru_cache(maxsize=32)
def _proper_names(lexicon: Lexicon) -> Phrases[str]:
    """The countries, cities, weekdays and months that CLDR names."""
    locale = lexicon.locale
    cities = {zone: names.get("city") for zone, names in locale.time_zones.items()}
    tables = locale.territories, cities, locale.days["format"]["wide"]
    found = {name.lower(): f"@{key}" for table in tables for key, name in table.items() if name}
    found |= {name: f"@month {month}" for name, month in lexicon.month_names.items()}
    # A city that CLDR leaves out is spelt as in its time zone's own name.
    return Phrases({name: key.rpartition("/")[2].lower() for name, key in found.items()})


def named(text: Text, span: Span) -> set[Hashable]:
    """The labels, such as `A`, and the contrasted things."""
    things = (_THINGS[word] for word in _contrasts().findall(text.lower, *span))
    names = _NAME.findall(text.folded, *span)
    return {*(name.translate(_STEMS).lower() for name in names), *things}


def known(text: Text, span: Span) -> set[Hashable]:
    """The places, dates and technical parts, which take longer to find."""
    names = _proper_names(text.lexicon)
    starts = (at for at in range(*span) if not "a" <= text.lower[at - 1 : at] <= "z")
    found: set[Hashable] = {hit[1] for at in starts if (hit := names.after(text.lower, at))}
    return found | parts.features(text.lower[slice(*span)], text.lexicon.language)


def words(text: Text, span: Span) -> set[str]:
    return set(_WORD.findall(text.lower, *span))


def have_cognate(ours: set[str], theirs: set[str]) -> bool:
    return any(cognates.shared(one, other) for one in ours for other in theirs)

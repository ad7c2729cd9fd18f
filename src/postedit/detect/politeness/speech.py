"""How each language shows its speech level. A new language is one entry in `SPEECH`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple


class ThirdPerson(NamedTuple):
    """Forms that are polite unless they speak of someone else. An English source tells which."""

    forms: str
    addressing: str
    """What the source must have."""
    others: str
    """What it must not."""


@dataclass(frozen=True)
class Speech:
    """Patterns, matched outside quotations."""

    polite: str
    casual: str
    plain: str = ""
    """The impersonal style of news, manuals and patents."""
    by_ending: bool = False
    """The patterns are tried at the end of each sentence, and not on every word."""
    plural_is_polite: bool = False
    """The polite form also addresses several friends, so it proves little."""
    third_person: tuple[ThirdPerson, ...] = ()
    orders: str = ""
    """Casual commands that are spelt like "it selects": casual if an English source commands."""
    deferential: str = ""
    """Words that raise the reader or lower the speaker, and so call for polite endings."""
    humble: str = ""
    """Those of them that not even the plain style of print goes with."""
    familiar: str = ""
    """Words for the reader that no polite ending goes with."""
    rude: str = ""
    """Words and endings that are out of place in any but the most casual text."""


def _ending_in(final: int) -> str:
    """The Hangul syllables with this final consonant."""
    return f"[{''.join(chr(0xAC00 + 28 * block + final) for block in range(19 * 21))}]"


_L, _B, _SS = _ending_in(8), _ending_in(17), _ending_in(20)
_JAPANESE_ORDERS = (
    "(?<![むうも後])しろ|(?<!と)[えけせてめれげ見出寝]ろ|やれ|待て|行け|来い|聞け|急げ|黙れ|帰れ|止まれ|座れ|使え"
    "|読め|書け|押せ|消せ|選べ|(?<=を)[一-鿿][えけげせてべめれ]"
)
_RUSSIAN_ORDERS = (
    "Введи|Нажми|Выбери|Открой|Закрой|Проверь|Сохрани|Попробуй|Подожди|Удали|Добавь|Укажи|Используй"
)
_START = r"(?:^|(?<=[.!?:] ))"
_INSIDE = r"(?<=[\w,] )"
_YOU = r"\byou(?! guys| all)\b"
_PEOPLE = r"\b(?:he|she|him|his|hers?|they|them|theirs?|who(?:se|m)?)\b"
_OWNERS = r"\b(?:his|hers?|its|theirs?|whose)\b|(?<!\bit)(?<!that)(?<!what)(?<!here)(?<!let)['’]s\b"

SPEECH: Mapping[str, Speech] = {
    "ko": Speech(
        by_ending=True,
        polite=rf"{_B}(?:니다|니까|시다|니다만)|시오|십쇼|죠|(?<![필중개주수소강동담민])요",
        casual=(
            rf"(?:{_SS}|[없싶같좋않많맞싫찮렇])(?:어|아|지|네|니|나|군|다고|대)|{_L}(?:게|까|래|걸)"
            r"|(?:거|이|뭐|니|디|구|제)야|잖아|거든|구나|[줘봐돼냐]"
            r"|(?<![이피올위통대인의손방견침재분오화저])해"
            r"|(?:하|보|가|먹|두)자|(?:하|(?<![페레테케베])이|되|(?<!근|주)거)(?:지|네)"
            r"|(?:눌|골|불|잘|올|빨|달)[러라]|(?:어두|어려|가벼|무거|뜨거|차가|쉬|추|더|지|채|바)[워꿔]"
            r"|(?:기다|돌|올|내|버|알|걸|열)려|(?:켜|꺼|[열넣읽먹만들적]어|[닫찾받앉잡]아)(?=[.!])"
            r"|[어아해하]라|지 ?마|몰라|알아|어때|그래|고마워|안녕"
            r"|[어아야지니래까와워데려여가나](?=\?)"
        ),
        plain=r"(?<![바보마젠])다",
        deferential=(
            r"(?<![가-힣])(?:저희|저는|제가|저에게|저를|제 |귀하|귀사|고객님|여쭙|여쭤"
            r"|안녕하세요|안녕하십니까)"
            r"|께서|(?:습|합|입)니다[,만]|드리[겠고]|드립"
        ),
        humble=r"(?<![가-힣])(?:저희|귀하|귀사|고객님)|^[네예],|(?:습|합|입)니다[,만]",
        familiar=(
            r"(?<![가-힣])(?:너(?:는|를|의|도|와|랑|한테|에게|희\w*|네\w*)?|[네니]가|니|니네"
            r"|니들\w*|넌|댁은)(?![가-힣])"
        ),
        rude=(
            r"(?:든가요?|[라다]니까요?|(?<!더)[라다]고요(?!\?)|란 ?말이[야다]"
            r"|(?<=[보하주오가])[셈삼슈]요?|거라|[어아해]라)(?=[.!?]*$)"
            r"|(?<![가-힣])(?:내놔|내놓으시|내놓을래|레알|오지[게는]|쯧쯧|어쩌라고|개[꿀이]"
            r"|빡[치세쳐]|쩐다|꼽사리|만땅|방가|땡큐|겁나게?(?![가-힣])|쌉[가-힣]|뻑[가갈간]|까발[리려]|싸돌아"
            r"|처넣|나부랭이|째진다|대환장|개 (?:자세|좋|많|빨|맛|멋))|[가-힣]나부랭이|ㅎㅇ|ㄳ|ㄱㅅ"
            r"|[됨함음임]요(?=[.!?]*$)|(?:[하가보]자|겠다|한다)요(?=[.!?]*$)"
        ),
    ),
    "ja": Speech(
        by_ending=True,
        polite=(
            r"(?:[でま]す|ました|ません|でした|[まで]しょう|ください|下さい|ませ|まして"
            r"|なさい(?<=ごめんなさい))"
            r"(?:から|ので|が|けど|けれども?|し|もの|もん)?[かよねわな]{0,2}"
        ),
        casual=(
            r"(?:[だたるいうくすむ]|ん)(?:[よねなぞぜわさの]{1,2}|か[ないね]|っけ|けど|もん|し"
            r"|から)"
            r"|じゃん|でしょ|だろ|かも|ちょうだい|ごめん|ありがとう|[てで][よね]|なの|してくれ"
            rf"|{_JAPANESE_ORDERS}|[だたるいうくの](?=\?)|のか(?=\?)"
        ),
        plain=r"[だたる]|ない|[しよおろ]う|[いくすむぶつぐう]",
        deferential=r"弊社|御社|貴社|お客様|申し上げ|いたし|ございま|恐れ入り",
        humble=r"弊社|御社|貴社|恐れ入り",
        familiar=r"お前(?![のに]?[後方面])|おまえ|てめえ|貴様|あんた",
        rude=(
            rf"(?:{_JAPANESE_ORDERS}|くれ|やがれ|だろ)よ?(?=[。!?]*$)|やがっ|やがる|うぜえ|うるせえ"
            r"|知らねえ"
        ),
    ),
    "de": Speech(
        polite=rf"{_INSIDE}(?:Sie|Ihnen|Ihr(?:e[mnrs]?)?)\b",
        third_person=(
            ThirdPerson(
                r"\b(?:Sie|Ihnen|Ihre[mnrs]?)\b", r"\byour?\b", rf"{_PEOPLE}|{_OWNERS}|\bit\b"
            ),
        ),
        casual=(
            r"\b(?:[Dd](?:u|ich|ir|ein(?:e[mnrs]?)?)|[Ee]u(?:ch|er|re[mnrs]?))\b(?! [A-Z]\w+ [A-Z])"
            rf"|{_START}(?:Bitte )?(?:[Kk]licke|[Ww]ähle|[Gg]ib|[Öö]ffne|[Dd]rücke|[Tt]ippe"
            r"|[Vv]ersuche es|[Ss]peichere|[Ll]ösche|[Ss]chließe|[Pp]rüfe|[Üü]berprüfe|[Ee]rstelle"
            r"|[Vv]erwende|[Nn]imm|[Ll]ies|[Ss]chau|[Mm]elde|[Ee]ntferne|[Kk]ontaktiere)\b(?! ich)"
        ),
    ),
    "fr": Speech(
        orders=(
            "Clique|Sélectionne|Appuie|Ouvre|Ferme|Saisis|Choisis|Entre|Vérifie|Enregistre|Essaie"
            "|Réessaie|Utilise|Ajoute|Supprime|Attends|Contacte|Fais|Prends|Mets"
        ),
        plural_is_polite=True,
        polite=(
            rf"(?<![Rr]endez-)\b(?:[Vv]ous|[Vv][oô]tres?|[Vv]os)\b|{_START}(?!Chez"
            rf"|Assez)[A-ZÉ]\w{{2,}}ez\b(?= [a-z])"
        ),
        casual=(
            r"\b(?:[Tt]u|[Tt]oi|te|[Tt]a|[Tt]es"
            r"|(?<![LlCc]e )(?<!un )(?<![dmst][uo][n ])(?<!bon )[Tt]on)\b"
            r"|\b[Tt]['’](?=[aeéio])"
        ),
    ),
    "es": Speech(
        orders=(
            "Selecciona|Introduce|Ingresa|Pulsa|Presiona|Escribe|Abre|Cierra|Elige|Consulta|Utiliza"
            "|Usa|Vuelve|Espera|Comprueba|Verifica|Guarda|Toca|Añade|Agrega|Elimina|Reinicia|Pon|Ten"
        ),
        third_person=(
            ThirdPerson(r"\b(?:[Ss]us?|suy[oa]s?)\b", r"\byours?\b", _OWNERS),
            ThirdPerson(
                r"\b[Ll]e (?:gust|agrade|ayud|env[ií]|pued|podem|recom|ped|pid|import|parec|interes"
                r"|da|di|llam|inform|dese|rog|ofre|confirm|va|voy)\w*"
                r"|\b(?:ayudar|dar|decir|enviar|ofrecer|pedir|preguntar|informar|llamar"
                r"|proporcionar|atender)le\b",
                _YOU,
                _PEOPLE,
            ),
            # Only people think and want, so "it" is no rival.
            ThirdPerson(
                r"(?<![Ss]e )\b(?i:sab(?:e|ía)|quier[ea]|cree|piensa|opina|dese[ae]|prefiere|conoce"
                r"|entiende|recuerda|ha (?:visto|oído|escuchado|probado|leído))\b",
                rf"{_YOU}(?:['’]\w+| \w+)? (?:know|want|think|wish|like|prefer|seen|heard|tried"
                r"|read|understand|remember|believe)",
                _PEOPLE,
            ),
            ThirdPerson(
                r"(?<=¿)(?:(?:Qué|Cómo|Dónde|Cuándo|Por qué|Cuánt[oa]s?)(?: \w+)? )?"
                r"(?i:puede|podría|tiene|está|ha|necesita|juega|usa|ve|lee|sigue|vive|escucha)\b",
                r"\b(?:do|did|can|could|have|are|would) you(?! guys| all)\b",
                r"\b(?:does|is|has|can|could) (?!you)",
            ),
        ),
        polite=(
            r"\b(?:[Uu]sted|Ud\.)(?!\w)"
            rf"|(?:{_START}|(?<=[rnso], )|(?<=[Ll]uego ))(?i:haga|seleccione|introduzca|ingrese"
            r"|pulse|presione|escriba|abra|elija"
            r"|consulte|utilice|vuelva|asegúrese|póngase|espere|compruebe|verifique|tenga"
            r"|inténtelo|cierre (?:el|la)|guarde|revise|retire|coloque|inserte|instale|conecte"
            r"|desconecte|apague|encienda|mantenga|siga|lea|use|toque|confirme|añada|agregue"
            r"|elimine|descargue|inicie|reinicie|visite|llame|intente|pruebe|recuerde|disculpe"
            r"|perdone|dígame|déjeme|permítame|mire|oiga)\b"
        ),
        casual=(
            r"\b(?:[Tt][úu]|[Tt]us|[Tt]e|ti|contigo|tuy[oa]s?|[Vv]osotr[oa]s|[Vv]uestr[oa]s?"
            r"|(?i:puedes|tienes|quieres|estás|eres|sabes|has|debes|necesitas|podrías|crees"
            r"|haz|asegúrate|inténtalo|sabías|piensas|entiendes|conoces|prefieres|deseas|vas"
            r"|puedas|quieras|tengas|seas|estés|hayas|deberías|dices|haces|dime|déjame|os)"
            r"|\w+(?:áis|éis|steis|[aeid]rás)"
            r"|(?:ayudar|dar|decir|enviar|ofrecer|pedir|preguntar|informar|llamar|hacer|ver"
            r"|conocer|registrar|conectar|asegurar)te)\b"
        ),
    ),
    "it": Speech(
        polite=(
            rf"{_INSIDE}(?:Lei|Su[oa]|Suoi|Sue)\b(?! [A-Z])|{_START}(?:Selezioni|Clicchi"
            r"|Inserisca|Prema|Faccia)\b"
        ),
        casual=r"\b(?i:tu|ti|tu[oae]|tuoi|puoi|vuoi|devi|hai|inserisci|fai)\b",
    ),
    "nl": Speech(
        polite=r"\b(?:[Uu]w|u|U(?= [a-z]))\b(?![.-]\w)", casual=r"\b[Jj](?:e|ij|ou|ouw)\b"
    ),
    "ru": Speech(
        plural_is_polite=True,
        polite=r"\b[Вв](?:ы|ас|ам|ами|аш(?:[аеиу]|ей|их|им|его|ему?)?)\b"
        rf"|{_START}(?:{_RUSSIAN_ORDERS})те\b",
        casual=r"\b[Тт](?:ы|ебя|ебе|обой|во(?:[йяеёию]|ей|их|им|его|ему?))\b"
        rf"|{_START}(?:{_RUSSIAN_ORDERS})\b",
    ),
    "zh": Speech(polite="您", casual="(?<!迷)你(?![们們好])"),
}

import pytest
from support.rules import all_clean, all_faulty, assert_fault, findings, pair, table

from postedit.detect import rules
from postedit.detect.pair import Proof
from postedit.detect.rules import literals

CLEAN = table(r"""
en>de | Visit www.example.org. | Besuchen Sie www.example.org heute.
en>de | It is online (www.example.org). | Es ist (www.example.org) online.
en>ja | Is it at www.example.org? | www.example.orgにありますか？
en>de | Use lodash@4.17 here. | Hier lodash in Version 4.17 nutzen.
en>de | Open C:\new\notes.txt. | Öffnen Sie C:\Neu\Notizen.txt.
en>de | Go to example.org/shop. | Gehen Sie zu https://www.example.org/shop.
en>de | Save 20%off today | Heute 20 % sparen
en>hu | A 5% solution | 5%-os oldat
en>tr | Save 5% on %s | %s için %5 indirim
tr>en | Fiyatlar %8 arttı. | Prices rose 8%.
en>fr | About 50% of them use %s. | Environ 50 % d'entre eux utilisent %s.
en>de | It is 100% safe. | Es ist 100%ig sicher.
en>de | %b %d, %Y | %e. %B %Y
en>ja | {} of {} | {1}中{0}
en>ko | {name} thanks you, {name}. | {name} 님이 감사를 전합니다.
en>de | Hello {{ name }}! | Hallo {{name}}!
en>ja | %1 of %2 | %2 中 %1
en>ja | Due {0:MM/dd} | 期限 {0:M月d日}
en>fr | Took %dms | A pris %d ms
en>de | Bad value %r | Ungültiger Wert %s
en>ja | It costs $5 or US$6. | 5ドルか6米ドルです。
en>ja | %1$@ sent %2$lld photos | %2$lld枚の写真を%1$@が送信
en>ja | %@ is %d%% done | %@は%d％完了
en>de | The set {1, 2} is small. | Die Menge {1, 2} ist klein.
en>de | {g, select, male {He} female {She} other {They}} left. | {g, select, male {Er} female {Sie} other {Man}} ging.
en>ja | {n, plural, one {# file} other {# files}} | {n}個のファイル
en>pl | {n, plural, =0 {No files} one {# file} other {# files}} | {n, plural, =0 {Brak plików} one {# plik} few {# pliki} other {# plików}}
en>fr | {n, plural, one {{who} has # cat} other {{who} has # cats}} | {n, plural, one {{who} a un chat} other {{who} a {n} chats}}
en>de | {n, selectordinal, one {#st} two {#nd} few {#rd} other {#th}} | {n, selectordinal, other {#.}}
en>de | See (https://example.org/a_(b)). | Siehe https://example.org/a_(b).
en>zh | Visit https://example.org/a?b=1&c=2, then log in. | 请访问https://example.org/a?b=1&c=2，然后登录。
en>fi | Write to help@example.org. | Kirjoita help@example.org:iin.
en>de | Visit example.org today. | Besuchen Sie heute www.example.org.
en>ja | Mail Help@Example.org now. | 今すぐhelp@example.orgへメール。
en>de | Open https://example.org/a%20b%20c now. | Öffnen Sie jetzt https://example.org/a%20b%20c.
en>fr | Read [the guide](https://example.org/guide). | Lisez [le guide](https://example.org/guide).
""")

FAULTS = table(r"""
en>es | Visit www.example.org. | Visite www.ejemplo.org. | link.changed | Visite www.example.org.
en>de | Price: %.2f | Preis: %,2f | placeholder.damaged | Preis: %.2f
en>ru | Found %d files | Найдено %д файлов | placeholder.changed | Найдено %d файлов
en>zh | Hello {user}. | 你好，【user】。 | placeholder.damaged | 你好，{user}。
en>de | One\ntwo | Eins\ nzwei | placeholder.damaged | Eins\nzwei
en>de | Press [b]Start[/b] | [b]Los drücken | placeholder.lost
en>es | Go to example.com/shop. | Vaya a example.com/tienda. | link.changed | Vaya a example.com/shop.
en>de | Hello %s | Hallo | placeholder.lost
en>de | Hello there | Hallo %s | placeholder.added
en>de | Hello %s | Hallo %s %s | placeholder.added | Hallo %s
en>de | %s and %s | %s und | placeholder.lost
en>de | Hello %s | Hallo %S | placeholder.damaged | Hallo %s
en>zh | %s of %s | ％s / ％s | placeholder.damaged | %s / %s
en>ja | %d files | ％ｄ個のファイル | placeholder.damaged | %d個のファイル
en>ar | %d files | ٪d ملفات | placeholder.damaged | %d ملفات
en>de | %1$s sent %2$s | %1 $ s sendete % 2$s | placeholder.damaged | %1$s sendete %2$s
en>de | %1$s sent %2$s | %1$s sendete %2$ | placeholder.damaged | %1$s sendete %2$s
en>de | %1$s has %2$d | %1$s hat %2$s | placeholder.changed | %1$s hat %2$d
en>de | %s has %d | %1$s hat %2$s | placeholder.changed | %1$s hat %2$d
en>tr | Hello %s | Merhaba s% | placeholder.damaged | Merhaba %s
en>fr | Hi %(name)s | Salut %(nom)s | placeholder.changed | Salut %(name)s
en>fr | Hi %(name)s | Salut % (name) s | placeholder.damaged | Salut %(name)s
en>fr | Hi %(name)s | Salut (name)s | placeholder.damaged | Salut %(name)s
en>fr | Hi %(name)s, welcome | Salut %(nom), bienvenue | placeholder.changed | Salut %(name)s, bienvenue
en>ja | Hi {name} | ｛name｝さん | placeholder.damaged | {name}さん
en>ja | Hi {name} | こんにちは、{名前}さん | placeholder.changed | こんにちは、{name}さん
en>ja | Hi {name} | こんにちは、｛名前｝さん | placeholder.changed | こんにちは、{name}さん
en>fr | Hi {user_name} | Salut {nom d'utilisateur} | placeholder.changed | Salut {user_name}
en>de | Hi {name} | Hallo {Name} | placeholder.damaged | Hallo {name}
en>de | Hi {name} | Hallo { name } | placeholder.damaged | Hallo {name}
en>de | Hi {name} | Hallo name} | placeholder.damaged | Hallo {name}
en>de | Hi {name} | Hallo (name) | placeholder.damaged | Hallo {name}
en>de | Hi {{name}} | Hallo {name} | placeholder.damaged | Hallo {{name}}
en>de | Hi {{name}}! | Hallo {{name}! | placeholder.damaged | Hallo {{name}}!
en>de | Hi {name} | Hallo {{name}} | placeholder.damaged | Hallo {name}
en>es | Hi ${user} | Hola $ {user} | placeholder.damaged | Hola ${user}
en>es | Hi %{user} | Hola %{usuario} | placeholder.changed | Hola %{user}
en>es | Hi $user | Hola $usuario | placeholder.changed | Hola $user
en>es | Page {page} of {total} | Página {página} de {totales} | placeholder.changed | Página {page} de {total}
en>de | {day} or {week} | {Tag} oder {Monat} | placeholder.lost
en>de | From {0} to {1} | Von {0} bis {2} | placeholder.changed | Von {0} bis {1}
en>de | From %1 to %2 | Von %1 bis | placeholder.lost
en>ko | %s has %d | %d개가 %s에 있음 | placeholder.order
en>de | %d%% done | %d% fertig | placeholder.percent | %d%% fertig
en>de | {n, plural, one {# day} other {# days}} | {n, Plural, one {# Tag} andere {# Tage}} | placeholder.icu | {n, plural, one {# Tag} other {# Tage}}
en>es | {count, plural, one {# day} other {# days}} | {cuenta, plural, one {# día} other {# días}} | placeholder.icu | {count, plural, one {# día} other {# días}}
en>zh | {n, plural, one {# day} other {# days}} | {n，复数，其他 {# 天}} | placeholder.icu | {n,plural,other {# 天}}
en>de | {n, plural, one {# day} other {# days}} | {n, plural, one {# Tag} other {# Tage} | placeholder.icu | {n, plural, one {# Tag} other {# Tage}}
en>de | {n, plural, one {# day} other {# days}} | {n, plural, one {# Tag}} | placeholder.icu
en>de | {n, plural, one {# day} other {# days}} | {n, plural, one {Tag} other {Tage}} | placeholder.icu
en>de | {n, plural, one {# day} other {# days}} | Einige Tage | placeholder.icu
en>ru | {n, plural, one {# day} other {# days}} | {n, plural, one {# день} other {# дней}} | placeholder.icu
en>fr | {g, select, male {He} other {They}} | {g, select, homme {Il} other {Ils}} | placeholder.icu | {g, select, male {Il} other {Ils}}
en>fr | {n, plural, other {{who} has # cats}} | {n, plural, other {{qui} a # chats}} | placeholder.changed | {n, plural, other {{who} a # chats}}
en>de | See https://example.org/help. | Siehe die Hilfe. | link.lost
en>de | See the help. | Siehe https://example.org/help. | link.added
en>de | See https://example.org/help now | Siehe https: // example.org / help jetzt | link.damaged | Siehe https://example.org/help jetzt
en>ja | See https://example.org/help | https：//example.org/helpを参照 | link.damaged | https://example.org/helpを参照
en>ru | See https://example.org/help. | См. https://example.org/помощь. | link.changed | См. https://example.org/help.
en>ja | See https://example.org/help | https://example.org/ヘルプを参照 | link.changed
en>ja | See https://example.org/help | https://example.org/helqを参照 | link.changed | https://example.org/helpを参照
en>ko | See https://example.org/docs/v2 | https://example.org/docs를 참조 | link.changed | https://example.org/docs/v2를 참조
en>de | See https://example.org/en/help | Siehe https://example.org/de/help | link.localised
en>de | See https://example.org/help | Siehe http://example.org/help | link.changed | Siehe https://example.org/help
en>de | Mail sales@example.org. | Mail an sales @ example.org. | link.damaged | Mail an sales@example.org.
en>zh | Mail sales@example.org | 请发邮件至sales＠example.org | link.damaged | 请发邮件至sales@example.org
""")


test_clean, test_fault = all_clean(CLEAN), all_faulty(FAULTS)


@pytest.mark.parametrize(
    ("langs", "src", "mt", "syntax", "checks"),
    [
        ("en>tr", "%d%% done", "%%%d tamamlandı", ("c-format",), []),
        ("en>de", "20% discount", "20 % Rabatt", (), []),
        ("en>de", "Type %s here", "Hier tippen", ("no-c-format",), []),
        ("en>de", "Hello %s", "Hallo", (), ["placeholder.lost"]),
        ("en>de", "Zoom 1%d", "Zoom 1", ("c-format",), ["placeholder.lost"]),
        ("en>de", "%d percent", "%d %", ("c-format",), ["placeholder.percent"]),
        ("en>de", "%s in %s", "%2$s mit %s", ("c-format",), ["placeholder.order"]),
        ("tr>de", "%1 dosya", "Dateien", ("qt-format",), ["placeholder.lost"]),
    ],
)
def test_declared_syntax(langs, src, mt, syntax, checks):
    assert [f.check for f in findings(langs, src, mt, syntax=syntax)] == checks


def test_reordered_arguments_are_numbered_where_printf_allows_it():
    row = "en>ko", "%s has %d", "%d개가 %s에 있음", "placeholder.order"
    assert_fault(*row, "%2$d개가 %1$s에 있음", syntax=("c-format",))
    assert_fault(*row, syntax=("python-format",))


@pytest.mark.parametrize(
    ("langs", "src", "other", "counts", "mt", "checks"),
    [
        ("en>ja", "One crate", "%d crates", (0, 1, 2, 3), "%d箱", []),
        ("en>ru", "One crate", "%d crates", (1, 21, 31), "Один ящик", ["placeholder.lost"]),
        ("en>ru", "%d crates", "One crate", (1, 21, 31), "Один ящик", ["placeholder.lost"]),
        ("en>de", "One crate", "%d crates", (1,), "Eine Kiste", []),
        ("en>de", "One crate", "%d crates", (1,), "%d Kiste", []),
        ("en>ar", "%d crates", "%d crate", (2,), "صندوقان", []),
        ("en>de", "%d crate in %s", "%d crates in %s", (1,), "%d Kiste", ["placeholder.lost"]),
        ("en>de", "%(n)d crate in %(p)s", "%(n)d crates in %(p)s", (1,), "Eine Kiste in %(p)s", []),
        ("en>de", "%d crates", "One crate", (0, 2, 3), "Kisten", ["placeholder.lost"]),
    ],
)
def test_plural_forms(langs, src, other, counts, mt, checks):
    found = findings(langs, src, mt, other_src=other, counts=counts, syntax=("c-format",))
    assert [finding.check for finding in found] == checks


def test_matching_literals_are_proved():
    src, mt = "Mail {name} at a@example.org", "{name} an a@example.org schreiben"
    proofs = [p for p in rules.check(pair("en>de", src, mt)) if isinstance(p, Proof)]
    assert {mt[p.start : p.end] for p in proofs if p.side == "mt"} == {"{name}", "a@example.org"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", []),
        ("20%off, 5% and <10 or >90", []),
        ("%2$s, {0:N2}, &#160;", ["%2$s", "{0:N2}", "&#160;"]),
        ('<a href="/1">3</a> (www.example.org/4).', ['<a href="/1">', "</a>", "www.example.org/4"]),
    ],
)
def test_literal_spans(text, expected):
    assert [text[start:end] for start, end in literals.spans(text)] == expected

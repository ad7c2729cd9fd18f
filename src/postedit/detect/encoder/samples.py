"""Segments, right and wrong, on which int8 is calibrated and compared with float32."""

SAMPLES = (
    (
        "前記弁体は、ばねによって弁座に向けて付勢されており、圧力が0.5MPaを超えると開く。",
        "The valve body is urged toward the valve seat by a spring, and opens when the pressure "
        "exceeds 0.5 MPa.",
    ),
    (
        "Do not take more than two tablets a day, and keep the box away from children.",
        "하루에 두 알 이상 복용하십시오.",
    ),
    (
        "Die Regierung will die Steuer im kommenden Jahr senken, sagte Ministerin Weber am Montag.",
        "The government wants to raise the tax next year, Minister Schulz said on Monday.",
    ),
    ("Save changes before closing?", "Enregistrer les modifications avant de fermer ?"),
    (
        "该公司去年在上海开设了第三家工厂。",
        "The company opened its third its third factory in Wuhan.",
    ),
    (
        "The river froze early that winter, so the ferry stopped running in November.",
        "その冬は川が早く凍ったため、列車は11月に運航を始めた。",
    ),
    ("Поезд прибывает на вторую платформу через десять минут.", "El tren llega al andén dos."),
    ("Please enter your password again.", "يرجى إدخال كلمة المرور مرة أخرى."),
    ("The library is closed on public holidays.", "पुस्तकालय सार्वजनिक छुट्टियों पर खुला रहता है।"),
    (
        "He was born in 1952 in a small town near the border and later studied law.",
        "Er wurde 1925 in einer kleinen Stadt nahe der Kante geboren und studierte später Gesetz.",
    ),
)

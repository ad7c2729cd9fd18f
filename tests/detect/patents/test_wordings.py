"""The same kinds of fault in further wordings, many with no sign of being from a patent."""

import pytest
from support.patent_cases import check_alone, faults, repaired

REPAIRED = """
de>en | Der Mitnehmer (17) greift in die Kulisse (19) ein. | The driver ({17→19}) engages in the slotted link ({19→17}).
de>en | Das Ventil (4) sitzt zwischen Pumpe (2) und Tank (6). | The valve (4) sits between pump ({2→6}) and tank ({6→2}).
fr>en | La lame (22) est portée par le support (24). | The blade ({22→24}) is carried by the support ({24→22}).
fr>de | L'arbre (3) traverse l'écrou (5). | Die Welle ({3→5}) durchsetzt die Mutter ({5→3}).
ja>en | 蓋５２は、ヒンジ５４を介して本体５０に取り付けられている。 | The lid 52 is attached to the main body {50→54} via a hinge {54→50}.
ja>en | 受光素子（６）は発光素子（４）に対向する。 | The light receiving element ({6→4}) faces the light emitting element ({4→6}).
ko>en | 배터리 셀(210)은 냉각 플레이트(230) 위에 놓인다. | The battery cell ({210→230}) is placed on the cooling plate ({230→210}).
zh>en | 电机（2）通过皮带（4）带动滚筒（6）。 | The motor (2) drives the drum ({6→4}) through the belt ({4→6}).
zh>en | 第一齿轮31与第二齿轮32啮合。 | The first gear {31→32} meshes with the second gear {32→31}.
en>ko | The bolt 14 passes through the flange 18. | 볼트({14→18})는 플랜지({18→14})를 관통한다.
en>ja | The extruder (15) feeds the granulator (17). | エクストルーダ（{１５→１７}）はグラニュレータ（{１７→１５}）に供給する。
en>de | The guide rail (30') is parallel to the guide rail (30). | Die Führungsschiene ({30'→30}) ist parallel zur Führungsschiene (30).
de>fr | Die Dichtung (7b) liegt am Flansch (9) an. | Le joint ({7b→7a}) s'appuie contre la bride (9).
ko>ja | 상기 렌즈(31)는 경통(33)에 고정된다. | 前記レンズ（３１）は鏡筒（{３３→３８}）に固定される。
en>fr | A wiper (11) cleans the windscreen (13). | Un essuie-glace (11) nettoie le pare-brise ({13→31}).
ja>en | 攪拌翼２２は邪魔板２４の内側で回る。 | The stirring blade 22 turns inside the baffle {24→42}.
ko>en | 상기 노즐(30)은 챔버(10)의 내부에 배치된다. | The nozzle (30) is disposed inside the chamber{ (10)→}.
de>en | Die Feder (5) drückt den Kolben (6) nach oben. | The spring{ (5)→} pushes the piston (6) upwards.
fr>en | Le capteur (40) mesure la pression dans le réservoir (42). | The sensor{ (40)→} measures the pressure in the tank (42).
zh>en | 所述盖板（7）固定在底座（1）上。 | The cover plate{ (7)→} is fixed on the base (1).
en>de | The lever (4) is pivotable. | Der Hebel{ (4)→} ist schwenkbar.
en>fr | The sensor (8) faces the wheel (9). | Le capteur{ (8)→} fait face à la roue (9).
de>en | Verfahren nach einem der Ansprüche 5 bis 8. | The method according to any one of claims 5 {to→or} 8.
ja>en | 請求項２乃至７の何れか１項に記載の方法。 | The method according to any one of claims {2→1} to 7.
zh>en | 根据权利要求1-4任一项所述的装置。 | The device according to any one of claims 1 {to→and} 4.
en>zh | The device of any one of claims 3 to 7. | 根据权利要求3{至→和}7中任一项所述的装置。
fr>en | Procédé selon l'une des revendications 1 à 9. | Method according to one of claims 1 {to→and} 9.
ko>en | 제2항 내지 제6항 중 어느 한 항에 있어서, 방법. | The method of any one of claims 2 to {6→5}.
en>de | Device according to claims 1 to 4. | Vorrichtung nach den Ansprüchen 1 {bis→und} 4.
ja>en | 図１０Ｃに示す例では、弁は閉じている。 | In the example shown in FIG. {10C→10D}, the valve is closed.
zh>en | 如图4所示，阀门关闭。 | As shown in Figure {4→5}, the valve is closed.
en>ko | Referring to FIG. 12, the lid is open. | 도 {12→21}를 참조하면, 덮개가 열려 있다.
fr>en | La figure 3b est une vue en coupe. | Figure {3b→3d} is a sectional view.
en>zh | [0076] The results are listed in Table 2. | [0076] 结果列于表{2→3}。
en>de | [0031] The shaft rotates. | [{0031→0013}] Die Welle dreht sich.
ja>ko | 【０１１２】次に説明する。 | [{0112→0121}] 다음에 설명한다.
zh>en | 所述抗体包含SEQ ID NO：23所示的序列。 | The antibody comprises the sequence shown in SEQ ID NO: {23→32}.
de>en | Das Protein hat die Sequenz SEQ ID NO: 4. | The protein has the sequence SEQ ID NO: {4→14}.
fr>en | On ajoute du 2,6-diméthylphénol. | {2,6→2.6}-dimethylphenol is added.
de>en | Es wird 1,6-Hexandiamin eingesetzt. | {1,6→1.6}-hexanediamine is used.
de>en | Man setzt 3,4-Methylendioxyanilin ein. | {3,4→3.4}-methylenedioxyaniline is used.
en>de | 1,4-benzoquinone is the oxidant. | {1,4→1.4}-Benzochinon ist das Oxidationsmittel.
en>fr | The solvent is 1,1,2-trichloroethane. | Le solvant est le {1,1,2→1,1,1}-trichloroéthane.
"""

FLAGGED = """
en>ja | The method of claim 2 or 4. | 請求項２{又は→から}４に記載の方法。
de>en | Vorrichtung nach Anspruch 2 oder 5. | Device according to claim{ 2 or→s 2 to} 5.
ja>en | 【００４５】次に説明する。 | {[0045] →}This is described next.
ko>en | 상기 조성물은 10 중량%의 수지를 포함한다. | The composition comprises 10 {wt→vol}% of resin.
fr>en | Le mélange contient 30 % en poids d'eau. | The mixture contains 30% by {weight→volume} of water.
en>zh | The slurry contains 40% by weight of solids. | 浆料含有40{重量→体积}%的固体。
de>en | Die Lösung enthält 5 Vol.-% Ethanol. | The solution contains 5{ vol→ wt}% ethanol.
ja>en | 上記フィルムの厚みは２０μｍ未満である。 | The film has a thickness of {less than 20 μm→20 μm or less}.
ja>en | 空隙率は３０％以下である。 | The porosity is {30% or less→less than 30%}.
ja>en | 純度は９９％以上である。 | The purity is {at least→more than} 99%.
en>ko | The hardness is greater than 60. | 경도는 60 {초과→이상}이다.
en>ja | The yield is at least 90%. | 収率は９０％{以上である→を超える}。
ko>en | 길이는 10 mm 미만이다. | The length is {less than→not more than} 10 mm.
zh>en | 温度不超过200℃。 | The temperature is {not more→less} than 200°C.
en>zh | The thickness is 3 mm or more. | 厚度{为3 mm以上→大于3 mm}。
de>en | Die Dicke beträgt weniger als 2 mm. | The thickness is {less than→up to} 2 mm.
en>fr | The temperature is at most 50 °C. | La température est {d'au plus→inférieure à} 50 °C.
en>de | The reaction lasts at least 2 hours. | Die Reaktion dauert {mindestens→länger als} 2 Stunden.
ja>en | ｎは２以上の整数である。 | n is an integer {of 2 or more→greater than 2}.
ja>en | １８歳未満の方は利用できません。 | Persons {under 18→aged 18 or under} may not use it.
ko>en | 상기 입자의 크기는 100 nm 이하이다. | The size of the particles is 100 nm or {less→more}.
en>ja | The adhesive consists of an epoxy resin and a hardener. | 接着剤はエポキシ樹脂と硬化剤{からなる→を含む}。
de>en | Die Mischung besteht aus Sand und Zement. | The mixture {consists of→comprises} sand and cement.
de>en | Verfahren, umfassend die Schritte Mischen und Trocknen. | A method {comprising→consisting of} the steps of mixing and drying.
fr>en | Composition comprenant une huile et une cire. | A composition {comprising→consisting of} an oil and a wax.
ko>en | 기판 및 전극을 포함하는 소자. | A device {comprising→consisting of} a substrate and an electrode.
en>zh | A method comprising heating and cooling. | 一种方法，{包括加热和冷却→由加热和冷却组成}。
en>ko | The filling consists of sugar and cocoa. | 충전물은 설탕과 코코아{로 이루어진다→를 포함한다}.
en>de | The vaccine comprises an antigen and an adjuvant. | Der Impfstoff {umfasst→besteht aus} Antigen und Adjuvans.
zh>en | 该涂层由氧化铝组成。 | The coating {consists of→contains} alumina.
en>ja | A composition comprising zinc and tin. | 亜鉛及び錫{を含む→のみからなる}組成物。
de>en | Der Abstand beträgt etwa 3 mm. | The distance is {about →}3 mm.
ko>en | 상기 반응은 약 2시간 동안 수행된다. | The reaction is carried out for {about →}2 hours.
en>zh | The yield is about 85%. | 产率{约→}为85%。
en>de | The reaction takes approximately 30 minutes. | Die Reaktion dauert {etwa →}30 Minuten.
fr>en | L'angle est d'environ 45°. | The angle is {about →}45°.
en>fr | The two axes are substantially aligned. | Les deux axes sont {sensiblement →}alignés.
en>ja | The pressure remains substantially unchanged. | 圧力は{実質的に→}変化しない。
zh>en | 所述表面基本平行于所述底面。 | The surface is {substantially →}parallel to the bottom surface.
ja>en | 両者の高さは実質的に等しい。 | The two heights are {substantially →}equal.
en>de | The cross-section is generally oval, wherein it tapers. | Der Querschnitt ist {im Allgemeinen →}oval, wobei er sich verjüngt.
ko>en | 제1항에 있어서, 상기 완충재는 고무인, 포장재. | The packaging of claim 1, wherein {the→a} cushioning material is rubber.
ja>en | 前記制御部が前記モータを停止する、請求項３に記載の装置。 | The device according to claim 3, wherein the control unit stops {the→a} motor.
ja>en | 前記把持片は前記台座に固定される、請求項３に記載の治具。 | The jig according to claim 3, wherein {the→a} gripping piece is fixed to the pedestal.
ja>en | 前記台座は前記把持片を支える、請求項３に記載の治具。 | The jig according to claim 3, wherein the pedestal supports {the→a} gripping piece.
zh>en | 根据权利要求2所述的设备，其中，所述滤芯可拆卸。 | The apparatus according to claim 2, wherein {the→a} filter element is detachable.
zh>en | 根据权利要求2所述的设备，其中，所述刮片具有弹性。 | The apparatus according to claim 2, wherein {the→a} scraper is elastic.
en>ko | The device of claim 1, wherein said spring is a coil. | 제1항에 있어서, {상기 →}스프링은 코일인, 장치.
en>zh | The device of claim 1, wherein the spring is made of steel. | 根据权利要求1所述的装置，其中{所述→一个}弹簧由钢制成。
de>en | Der Stößel (8) ist hohl; der Stößel (8) trägt eine Kappe (9). | The plunger (8) is hollow; the {plunger→tappet} (8) carries a cap (9).
ja>en | 弾性部材３０はゴム製であり、弾性部材３０は圧縮される。 | The elastic member 30 is made of rubber, and the {elastic member→resilient element} 30 is compressed.
ja>en | 支持部４０は板状であり、支持部４０は孔を有する。 | The support portion 40 is flat, and the {support→holding} portion 40 has a hole.
zh>en | 壳体10由塑料制成，壳体10具有开口12。 | The housing 10 is made of plastic, and the {housing→shell} 10 has an opening 12.
fr>en | Le carter (2) est étanche et le carter (2) contient de l'huile. | The casing (2) is sealed and the {casing→housing} (2) contains oil.
en>de | The clip (3) and the clamp (4) hold the hose (5). | Der Clip (3) und {die Klemme→der Clip} (4) halten den Schlauch (5).
ja>en | 歯車１１とプーリ１２は軸１０に固定される。 | The gear 11 and the {pulley→gear} 12 are fixed to the shaft 10.
ko>en | 볼트(3)와 핀(5)이 커버(7)를 고정한다. | The bolt (3) and the {pin→bolt} (5) fix the cover (7).
en>ja | The groove (6) and the hole (8) are formed in the plate (2). | 板（２）には溝（６）と{孔→溝}（８）が形成される。
de>en | Die Druckfeder (3) und die Zugfeder (5) halten den Deckel (7). | The compression spring (3) and the {tension→compression} spring (5) hold the cover (7).
"""


@pytest.mark.parametrize(
    ("langs", "src", "right", "wrong", "output"),
    [(*row, row[2]) for row in faults(REPAIRED)] + [(*row, row[3]) for row in faults(FLAGGED)],
)
def test_only_the_wrong_translation_is_flagged(langs, src, right, wrong, output):
    found = check_alone(langs, src, wrong)
    assert any(finding.at_least("major") for finding in found)
    assert repaired(wrong, found) == output
    assert check_alone(langs, src, right) == []

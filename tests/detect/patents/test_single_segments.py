"""Each row is checked twice: its right translation is clean, and its wrong one is flagged."""

import pytest
from support.patent_cases import check_alone, faults, repaired

REPAIRED = {
    "sign": """
de>en | Der Kolben (4) gleitet in der Hülse (9). | The piston ({4→9}) slides in the sleeve ({9→4}).
de>fr | Die Düse (21) ist an der Leitung (23) befestigt. | La buse ({21→23}) est fixée à la conduite ({23→21}).
en>de | The latch (30) engages the striker (32). | Der Riegel ({30→32}) greift in den Schließbügel ({32→30}) ein.
fr>en | Le galet (7) roule sur la came (8a). | The roller ({7→8a}) rolls on the cam ({8a→7}).
ja>en | 前記ノズル（３１）は前記タンク（３５）に接続される。 | The nozzle ({31→35}) is connected to the tank ({35→31}).
ja>en | レンズ４２は、ホルダ４４に固定されている。 | The lens {42→44} is fixed to the holder {44→42}.
en>ja | The rotor (5) is surrounded by the stator (6). | ステータ（{６→５}）はロータ（{５→６}）を囲む。
en>ko | The gear (42) is driven by the motor (40). | 모터({40→42})가 기어({42→40})를 구동한다.
ko>en | 상기 센서(120)는 상기 브래킷(130)에 장착된다. | The sensor ({120→130}) is mounted on the bracket ({130→120}).
zh>en | 所述弹簧（3）套设在所述导杆（5）上。 | The spring ({3→5}) is sleeved on the guide rod ({5→3}).
en>zh | The valve (11) is located downstream of the pump (13). | 所述阀（{11→13}）位于所述泵（{13→11}）的下游。
ja>ko | 前記電極（１４）は前記基板（１０）上に形成される。 | 상기 전극({14→10})은 상기 기판({10→14}) 상에 형성된다.
ja>zh | 前記フィルタ（８）は前記容器（２）に収容される。 | 所述过滤器（{8→2}）容纳在所述容器（{2→8}）中。
de>en | Die erste Platte (2) liegt auf der zweiten Platte (3). | The first plate ({2→3}) rests on the second plate ({3→2}).
en>fr | The inlet valve (4) opens before the outlet valve (6). | La soupape d'entrée ({4→6}) s'ouvre avant la soupape de sortie ({6→4}).
en>de | The homogenizer (15) feeds the extruder (17). | Der Homogenisator ({15→17}) speist den Extruder ({17→15}).
de>en | Die Feder (1) drückt den Hebel (2) gegen den Anschlag (3). | The spring ({1→2}) presses the lever ({2→3}) against the stop ({3→1}).
en>de | The arm (8'') carries the roller (9). | Der Arm ({8''→8'}) trägt die Rolle (9).
en>fr | The wall (14a) faces the wall (14b). | La paroi (14a) fait face à la paroi ({14b→14a}).
en>ja | The bracket (22b) supports the shaft (24). | ブラケット（{２２ｂ→２２}）はシャフト（２４）を支持する。
fr>de | Le couvercle (18) ferme le boîtier (16). | Der Deckel ({18→81}) verschließt das Gehäuse (16).
ko>en | 하우징(110)은 개구(112)를 갖는다. | The housing (110) has an opening ({112→121}).
en>zh | The controller 200 reads the memory 210. | 控制器200读取存储器{210→201}。
ja>en | 制御部１００は、表示部１３０に画像を表示する。 | The control unit 100 displays an image on the display unit {130→103}.
en>de | The plates (12, 14) are joined by a bolt (16). | Die Platten (12, {14→15}) sind durch eine Schraube (16) verbunden.
de>en | Die Klinke (33) greift in die Rastung (34) ein. | The pawl (33) engages in the detent ({34→43}).
de>en | Der Ring (5) sitzt in der Nut (6). | The ring (5) sits in the groove{ (6)→}.
en>de | The pump (20) draws oil from the tank (22). | Die Pumpe{ (20)→} saugt Öl aus dem Tank (22) an.
en>fr | The blade (3) is fixed to the hub (4). | La pale (3) est fixée au moyeu{ (4)→}.
en>ja | The magnet (7) is bonded to the rotor (9). | 磁石（７）はロータ{（９）→}に接着されている。
en>ko | The antenna (50) is printed on the substrate (60). | 안테나(50)는 기판{(60)→}에 인쇄된다.
en>zh | The seal (2) is pressed by the nut (4). | 密封件（2）被螺母{（4）→}压紧。
ja>en | カバー１２はフレーム１４に固定される。 | The cover 12 is fixed to the frame{ 14→}.
de>en | Die Spannpratze (41) hält das Werkstück (42). | The clamping claw{ (41)→} holds the workpiece (42).
en>es | The shaft (12) turns in the bearing (14). | El eje (12) gira en el cojinete ({14→41}).
""",
    "claim": """
de>en | Vorrichtung nach Anspruch 3, wobei der Deckel rund ist. | The device of claim {3→2}, wherein the lid is round.
en>de | The method of any one of claims 4 to 9. | Verfahren nach einem der Ansprüche 4 bis {9→8}.
en>de | The method of any one of claims 4 to 9. | Verfahren nach einem der Ansprüche 4 {bis→und} 9.
en>fr | The kit according to any one of claims 1-5. | Kit selon l'une quelconque des revendications 1 {à→ou} 5.
en>ja | The system of claim 12, wherein the fan is quiet. | 前記ファンは静かである、請求項{１２→２１}に記載のシステム。
en>ja | The system of any one of claims 2 to 6. | 請求項２{～→及び}６のいずれか一項に記載のシステム。
en>ko | The apparatus of claim 7. | 제{7→1}항에 있어서, 장치.
en>ko | The apparatus of any one of claims 1 to 4. | 제1항 {내지→및} 제4항 중 어느 한 항에 있어서, 장치.
ko>ja | 청구항 2 또는 청구항 3에 있어서, 장치. | 請求項２又は{３→４}に記載の装置。
zh>en | 根据权利要求1至3中任一项所述的方法。 | The method according to any one of claims 1 to {3→5}.
en>zh | The method of claim 6 or 7. | 根据权利要求{6→5}或7所述的方法。
fr>en | Procédé selon la revendication 10. | Method according to claim {10→1}.
ja>en | 【請求項４】 | [Claim {4→5}]
ja>en | 【請求項６】前記軸は中空である、請求項５に記載の装置。 | {6→7}. The device according to claim 5, wherein the shaft is hollow.
zh>en | 如請求項2所述之裝置。 | The device of claim {2→3}.
""",
    "figure": """
ja>en | 図３Ａは装置の斜視図である。 | FIG. {3A→3B} is a perspective view of the device.
en>ja | FIG. 5 is a flowchart. | 図{５→６}はフローチャートである。
en>ja | FIG. 7C shows the mask. | 図{７Ｃ→７}はマスクを示す。
de>en | Fig. 4a zeigt einen Schnitt. | Fig. {4a→4b} shows a section.
en>zh | FIGS. 1A to 1D show the steps. | 图1A至图{1D→1C}示出了步骤。
ko>en | 도 6은 회로도이다. | FIG. {6→9} is a circuit diagram.
en>fr | Figure 11 shows the results. | La figure {11→12} montre les résultats.
en>de | FIG. 2 and FIG. 3 show the lid. | Fig. 2 und Fig. {3→2} zeigen den Deckel.
""",
    "sequence": """
en>zh | The antibody comprises SEQ ID NO: 15. | 所述抗体包含SEQ ID NO: {15→51}。
ja>en | 配列番号１２のアミノ酸配列。 | The amino acid sequence of SEQ ID NO: {12→2}.
en>de | A primer of SEQ ID NOs: 3 and 4. | Ein Primer der SEQ ID NO: 3 und {4→5}.
en>ko | A probe of SEQ ID NO:21. | 서열번호 {21→22}의 프로브.
en>fr | A peptide of SEQ ID NO: 8. | Un peptide de SEQ ID N° {8→3}.
""",
    "paragraph": """
en>ja | [0105] The result is shown below. | 【{０１０５→０１５０}】結果を以下に示す。
ko>en | [0047] 이하, 동작을 설명한다. | [{0047→0074}] The operation is described below.
zh>de | [0008] 下面说明结构。 | [{0008→0009}] Der Aufbau wird unten beschrieben.
en>it | [0012] The operation is described below. | [{0012→0021}] Il funzionamento è descritto di seguito.
""",
    "formula": """
en>de | A compound of formula (II), wherein R is methyl. | Verbindung der Formel ({II→III}), wobei R Methyl ist.
en>ja | The oxidant is H2O2. | 酸化剤は{H2O2→H2O}である。
ja>en | 前記層はＳｉ３Ｎ４を含む。 | The layer contains {Si3N4→Si2N4}.
""",
    "locant": """
fr>en | Le solvant est le 1,4-dioxane. | The solvent is {1,4→1.4}-dioxane.
de>en | Man verwendet 1,3-Butandiol. | {1,3→1.3}-butanediol is used.
en>ja | 1,2-dichloroethane is added. | {１，２→１．２}－ジクロロエタンを加える。
en>ko | The monomer is 2,6-dimethylphenol. | 단량체는 {2,6→2,4}-디메틸페놀이다.
en>zh | 1,3,5-trimethylbenzene is the solvent. | 溶剂是{1,3,5→1.3.5}-三甲基苯。
de>en | Es wird 2,2'-Bipyridin zugesetzt. | {2,2'→2.2'}-bipyridine is added.
de>en | Als Lösungsmittel dient 1,2-Propylenglykol. | {1,2→1.2}-propylene glycol serves as the solvent.
""",
}

FLAGGED = {
    "sign": """
de>en | Die Welle (12) treibt das Rad (14). | The {shaft→wheel} (12) drives the {wheel→shaft} (14).
de>en | Die Welle (12) treibt das Rad. | The shaft (12) drives the wheel{→ (14)}.
""",
    "claim": """
en>de | The device of claim 1 or 2. | Vorrichtung nach Anspruch 1{ oder 2→}.
ja>en | 請求項１又は２に記載の方法。 | The method according to claim 1 {or→and} 2.
de>en | Verfahren nach einem der vorhergehenden Ansprüche. | Method according to {any one of the preceding claims→claim 1}.
en>ko | The device of claim 1 or 3. | 제1항 {또는→내지} 제3항에 있어서, 장치.
fr>en | Dispositif selon la revendication 2, dans lequel le bras est creux. | Device{ according to claim 2→}, wherein the arm is hollow.
""",
    "term": """
de>en | Das Gehäuse (2) ist rund, und das Gehäuse (2) trägt den Motor (4). | The housing (2) is round, and the {housing→enclosure} (2) carries the motor (4).
en>de | The lid (7) is hinged, and the lid (7) has a rim (8). | Der Deckel (7) ist angelenkt, und {der Deckel→die Abdeckung} (7) hat einen Rand (8).
en>ja | The bracket 30 is bent, and the bracket 30 has a hole 32. | ブラケット３０は曲げられ、{ブラケット→支持具}３０は孔３２を有する。
ko>en | 커버(40)는 투명하고, 커버(40)는 홈(42)을 갖는다. | The cover (40) is transparent, and the {cover→lid} (40) has a groove (42).
en>fr | The rod (5) is hollow and the rod (5) carries a piston (6). | La tige (5) est creuse et la {tige→barre} (5) porte un piston (6).
en>ko | The housing (10) is metal, and the housing (10) has a slot (12). | 하우징(10)은 금속이고, {하우징→케이스}(10)은 슬롯(12)을 갖는다.
zh>en | 所述支架（4）为金属，所述支架（4）具有孔（5）。 | The bracket (4) is metal, and the {bracket→holder} (4) has a hole (5).
en>zh | The housing (1) is round, and the housing (1) has a hole (2). | 所述壳体（1）是圆形的，所述{壳体→外罩}（1）具有孔（2）。
ja>en | ボルト（３）とナット（４）が板（５）を固定する。 | The bolt (3) and the {nut→bolt} (4) fix the plate (5).
en>de | The pin (6) and the rivet (8) hold the plate (9). | Der Stift (6) und der {Niet→Stift} (8) halten die Platte (9).
fr>en | Le tenon (2) entre dans la mortaise (3). | The tenon (2) enters the {mortise→tenon} (3).
en>ko | The pump (10) and the valve (20) are connected. | 펌프(10)와 {밸브→펌프}(20)는 연결된다.
en>zh | The shaft (2) and the sleeve (3) rotate together. | 轴（2）和{套筒→轴}（3）一起旋转。
""",
    "antecedent": """
ja>en | 前記弁が樹脂製である、請求項２に記載のポンプ。 | The pump according to claim 2, wherein {the→a} valve is made of resin.
ja>en | 前記攪拌子は磁性体である、請求項１に記載の装置。 | The device according to claim 1, wherein {the→a} stirring bar is magnetic.
ko>en | 제1항에 있어서, 상기 전극은 구리를 포함하는, 장치. | The device of claim 1, wherein {the→an} electrode comprises copper.
zh>en | 根据权利要求1所述的装置，其中所述传感器是光学的。 | The device of claim 1, wherein {the→a} sensor is optical.
zh>en | 根据权利要求3所述的装置，其特征在于，所述夹持机构由钢制成。 | The device of claim 3, characterized in that {the→a} gripping mechanism is made of steel.
de>en | Vorrichtung nach Anspruch 1, wobei der Hebel aus Stahl ist. | The device of claim 1, wherein {the→a} lever is made of steel.
de>en | Vorrichtung nach Anspruch 1, wobei die Schwinge gebogen ist. | The device of claim 1, wherein {the→a} rocker is bent.
fr>en | Dispositif selon la revendication 1, dans lequel ledit ressort est plat. | The device of claim 1, wherein {said→a} spring is flat.
en>de | The device of claim 1, wherein said nozzle is heated. | Vorrichtung nach Anspruch 1, wobei {die→eine} Düse beheizt ist.
en>fr | The device of claim 1, wherein the filter is removable. | Dispositif selon la revendication 1, dans lequel {le→un} filtre est amovible.
en>ja | The device of claim 1, further comprising a heater. | {→前記}ヒータをさらに備える、請求項１に記載の装置。
de>en | Vorrichtung nach Anspruch 1, ferner umfassend einen Sensor. | The device of claim 1, further comprising {a→the} sensor.
ja>en | 前記ピストンは前記シリンダ内を摺動する。 | The piston slides in {the→a} cylinder.
ja>de | 前記軸受は金属製である、請求項１に記載の装置。 | Vorrichtung nach Anspruch 1, wobei {das→ein} Lager aus Metall ist.
""",
    "list": """
en>de | A composition comprising water and a salt. | Zusammensetzung, {umfassend→bestehend aus} Wasser und Salz.
en>de | The layer consists of silicon and carbon. | Die Schicht {besteht aus→umfasst} Silizium und Kohlenstoff.
en>fr | A kit comprising a syringe and a needle. | Kit {comprenant une→constitué d'une} seringue et une aiguille.
fr>en | Alliage constitué de fer et de nickel. | An alloy {consisting of→comprising} iron and nickel.
ja>en | 樹脂と充填剤とを含む組成物。 | A composition {comprising→consisting of} a resin and a filler.
ja>en | 前記層は銅のみからなる。 | The layer {consists of→comprises} copper.
en>ja | The catalyst comprises platinum and alumina. | 前記触媒は白金及びアルミナ{を含む→からなる}。
en>ko | The electrode comprises graphite and a binder. | 전극은 흑연 및 바인더{를 포함한다→로 이루어진다}.
ko>en | 상기 용매는 물 및 에탄올로 이루어진다. | The solvent {consists of→includes} water and ethanol.
en>zh | The alloy consists of copper and tin. | 该合金{由铜和锡组成→包含铜和锡}。
zh>en | 一种装置，包括电机和齿轮。 | A device {comprising→consisting of} a motor and a gear.
en>de | A coating consisting essentially of zinc. | Beschichtung, {im Wesentlichen →}bestehend aus Zink.
en>ja | A film consisting essentially of polyester. | ポリエステルから{本質的に→}なるフィルム。
de>en | Die Anordnung weist einen Motor und ein Getriebe auf. | The arrangement {has→consists of} a motor and a gearbox.
ja>en | 筐体と、基板とを備える電子機器。 | An electronic device {comprising→composed solely of} a housing and a board.
""",
    "bound": """
ja>en | 厚さは１０μｍ以下である。 | The thickness is {10 μm or less→less than 10 μm}.
ja>en | 含有量は３質量％未満である。 | The content is {less than 3% by mass→3% by mass or less}.
ja>en | 温度は８０℃を超える。 | The temperature is {higher than→at least} 80°C.
ja>en | 前記粒径は５ｎｍ以上２０ｎｍ未満である。 | The particle size is {5 nm or more and less than→5 to} 20 nm.
ja>en | 前記電圧が閾値以上のとき、前記弁を閉じる。 | The valve is closed when the voltage is {equal to or →}greater than a threshold.
en>ja | The gap is less than 2 mm. | 隙間は２ｍｍ{未満→以下}である。
en>ja | The ratio is greater than 1.5. | 比は１．５{より大きい→以上である}。
en>ko | The pressure is at most 6 MPa. | 압력은 6 MPa {이하→미만}이다.
en>ko | The viscosity is at least 300 cP. | 점도는 300 cP {이상이다→를 초과한다}.
ko>en | 상기 온도는 100℃ 초과이다. | The temperature is {above 100°C→100°C or higher}.
zh>en | 所述厚度不小于3毫米。 | The thickness is {not less→greater} than 3 mm.
zh>en | 转速大于或等于500 rpm。 | The speed is greater than {or equal to →}500 rpm.
en>zh | The pH is below 7. | pH{低于→不高于}7。
de>en | Der Winkel beträgt mindestens 30°. | The angle is {at least→more than} 30°.
de>en | Der Anteil beträgt höchstens 0,5 Gew.-%. | The proportion is at {most→least} 0.5 wt%.
en>de | The load is no more than 40 kN. | Die Last beträgt {höchstens→weniger als} 40 kN.
en>fr | The density is at least 2 g/cm3. | La densité est supérieure {ou égale →}à 2 g/cm3.
fr>en | La teneur est inférieure à 5 %. | The content is {less than→at most} 5%.
fr>de | La longueur est d'au moins 12 cm. | Die Länge beträgt {mindestens →}12 cm.
en>de | Choose at least 3 players. | Wähle {mindestens→höchstens} 3 Spieler.
en>de | A device comprising at least two sensors. | Vorrichtung, umfassend {mindestens→mehr als} zwei Sensoren.
ja>ko | 前記角度は４５度以下である。 | 상기 각도는 45도 {이하→이상}이다.
""",
    "hedge": """
en>de | The temperature is about 80 °C. | Die Temperatur beträgt {etwa →}80 °C.
en>fr | The rod is approximately 12 mm long. | La tige mesure {environ →}12 mm de long.
ja>en | 前記膜の厚さは約５０ｎｍである。 | The thickness of the film is {about →}50 nm.
ja>en | 加熱時間は３０分程度である。 | The heating time is {about →}30 minutes.
en>ko | The solution has a pH of about 7. | 용액의 pH는 {약 →}7이다.
zh>en | 所述孔的直径约为2毫米。 | The diameter of the hole is {about →}2 mm.
en>zh | The mixture is heated to about 60°C for about 2 hours. | 将所述混合物加热至约60°C，并在此温度下保持{约→}2小时。
de>en | Die Wand ist im Wesentlichen senkrecht. | The wall is {substantially →}vertical.
en>ja | The plate is substantially flat. | 板は{実質的に→}平坦である。
ja>en | 前記面は略円形である。 | The surface is {substantially →}circular.
en>zh | The composition is substantially free of water. | 该组合物{基本上→}不含水。
fr>en | Le tube est sensiblement cylindrique. | The tube is {substantially →}cylindrical.
en>de | The shaft is substantially longer than the sleeve. | Die Welle ist {wesentlich →}länger als die Hülse.
ko>en | 상기 층은 실질적으로 투명하다. | The layer is {substantially →}transparent.
ja>en | 前記装置は少なくとも１つのセンサを備える。 | The device comprises {at least one→a} sensor.
en>de | The ring is optionally substituted, wherein R is methyl. | Der Ring ist {gegebenenfalls →}substituiert, wobei R Methyl ist.
de>en | Erfindungsgemäß wird ein Motor und/oder eine Pumpe verwendet. | According to the invention, a motor {and/or→and} a pump is used.
ja>en | 前記幅は５ｍｍである。 | The width is {→about }5 mm.
""",
    "basis": """
ja>en | 前記組成物は５質量％の水を含む。 | The composition contains 5% by {mass→volume} of water.
en>de | The gas contains 3 vol% of oxygen. | Das Gas enthält 3 {Vol.→Gew.}-% Sauerstoff.
de>en | Der Anteil beträgt 10 Mol-%. | The proportion is 10 {mol→wt}%.
en>ko | It contains 20 wt% of filler. | 충전제를 20 {중량→부피}% 함유한다.
zh>en | 乙醇的含量为15体积%。 | The ethanol content is 15 {vol→wt.}%.
en>ja | It has 2 wt% of salt and 8 vol% of oil. | 塩２{重量→体積}％と油８{体積→重量}％を有する。
en>fr | The steel contains 2 wt% of nickel. | L'acier contient 2 % {en poids →}de nickel.
""",
}

CLEAN = """
ja>en | 請求項１から３のいずれか１項に記載の装置。 | The device according to claim 1, 2 or 3.
ja>en | 請求項１又は請求項２に記載の装置。 | The device according to any one of claims 1 and 2.
ko>en | 제1항 내지 제5항 중 어느 한 항에 있어서, 장치. | The device of any of claims 1-5.
de>en | Verfahren nach einem der vorhergehenden Ansprüche. | Method according to any one of claims 1 to 4.
en>ja | The method of claim 1, wherein 2 layers are formed. | 請求項１に記載の方法であって、２つの層が形成される、方法。
en>ja | FIG. 2(a) is a plan view. | 図２（ａ）は平面図である。
ja>en | 図２（Ａ）及び図２（Ｂ）は側面図である。 | FIGS. 2A and 2B are side views.
en>ko | FIGS. 3A to 3C are sectional views. | 도 3a 내지 도 3c는 단면도이다.
ja>en | 図１に示すように、２つの歯車１０が設けられる。 | As shown in FIG. 1, two gears 10 are provided.
de>en | Die Welle (12) wird vom Motor (10) angetrieben. | The motor (10) drives the shaft (12).
de>en | Die Schwinge (3) wird vom Exzenter (4) bewegt. | The eccentric (4) moves the rocker (3).
de>en | Die Welle (12) ist hohl, wobei die Welle (12) geschmiert ist. | The shaft (12) is hollow and lubricated.
de>en | Die Welle (12′) trägt das Rad (14). | The shaft (12') carries the wheel (14).
de>en | Die Schrauben (3, 5) halten den Deckel (7). | The screws (3) and (5) hold the cover (7).
de>en | Die Schraube (3) und die Schraube (5) halten den Deckel (7). | The screw (3) and the screw (5) hold the cover (7).
de>en | Die Antriebswelle (2) ist hohl, und die Welle (2) dreht sich. | The drive shaft (2) is hollow, and the shaft (2) rotates.
en>de | The springs (4) are flat, and each spring (4) is bent. | Die Federn (4) sind flach, und jede Feder (4) ist gebogen.
en>fr | The return spring (9) is flat, and the spring (9) is bent. | Le ressort de rappel (9) est plat, et le ressort (9) est courbé.
ja>en | 第１歯車１１は第２歯車１２と噛み合う。 | The first gear 11 meshes with the second gear 12.
ja>en | ステップＳ１０において、制御部５０は弁３０を開く。 | In step S10, the controller 50 opens the valve 30.
ja>en | 基板１０の厚さは２０ｍｍであり、層１２を３回塗布する。 | The substrate 10 is 20 mm thick, and the layer 12 is applied three times.
zh>en | 电机（1）驱动轴（2），轴（2）穿过壳体（3）。 | The motor (1) drives the shaft (2), and the shaft (2) passes through the housing (3).
en>zh | The motor (1) drives the shaft (2), and the shaft (2) passes through the housing (3). | 电机（1）驱动轴（2），轴（2）穿过壳体（3）。
en>ko | The housing 20 receives the battery 30. | 하우징(20)은 배터리(30)를 수용한다.
en>ja | The housing (20) receives the battery (30). | ハウジング２０は電池３０を収容する。
ja>en | 前記厚さは５ｍｍ以上１０ｍｍ以下である。 | The thickness is 5 to 10 mm.
ja>en | 前記厚さは５ｍｍ以上１０ｍｍ以下である。 | The thickness is between 5 mm and 10 mm inclusive.
en>ja | The thickness of said layer is from 5 to 10 mm. | 前記層の厚さは５ｍｍ以上１０ｍｍ以下である。
ja>en | 前記温度は４０℃以下である。 | The temperature does not exceed 40°C.
ja>en | 前記温度は４０℃以下である。 | The temperature is ≤ 40°C.
en>de | The temperature must not be above 40 °C. | Die Temperatur darf höchstens 40 °C betragen.
en>de | The pressure does not exceed 3 bar. | Der Druck überschreitet 3 bar nicht.
en>fr | The pressure is at most 3 bar. | La pression n'est pas supérieure à 3 bar.
en>ja | Do not use it above 40 °C. | 40℃以下で使用してください。
en>ja | More than 100 people came. | 100人以上が来た。
ja>en | 前記装置は１つ以上のセンサを備える。 | The device comprises at least one sensor.
en>zh | A device comprising at least one sensor. | 一种装置，包括一个或多个传感器。
en>ko | A device comprising at least one sensor. | 하나 이상의 센서를 포함하는 장치.
ja>en | 以下、本発明の実施形態を説明する。 | Embodiments of the present invention are described below.
ja>en | 前記基板はガラスからなる。 | The substrate is made of glass.
en>de | The housing is made of steel and comprises a lid. | Das Gehäuse besteht aus Stahl und umfasst einen Deckel.
en>ja | The metal is selected from the group consisting of iron and zinc, and comprises an oxide. | 前記金属は鉄及び亜鉛からなる群から選択され、酸化物を含む。
en>zh | A solvent comprising an alcohol selected from the group consisting of methanol and ethanol. | 一种溶剂，包含选自甲醇和乙醇的醇。
en>zh | The committee consists of five members. | 委员会包括五名成员。
en>ja | The film is about 5 to about 10 nm thick, wherein it is smooth. | 前記膜の厚さは約５～１０ｎｍであり、平滑である。
en>ja | The layer is about 40 nm thick. | 前記層の厚さは４０ｎｍ程度である。
en>de | The faces are substantially parallel. | Die Flächen sind annähernd parallel.
en>de | Prices rose substantially, and about 40 shops closed. | Die Preise stiegen, und 40 Läden schlossen.
de>en | Die 2,5-fache Menge wird zugegeben. | A 2.5-fold amount is added.
de>en | Der 1,5-Liter-Motor ist sparsam. | The 1.5-litre engine is economical.
en>ja | It contains 5 wt% of Al₂O₃. | Ａｌ２Ｏ３を５質量％含む。
ja>en | 前記冷却板の厚さが均一である、請求項１に記載の装置。 | The device according to claim 1, wherein a thickness of the cooling plate is uniform.
ja>en | 前記ばねとは別のばねをさらに備える、請求項１に記載の装置。 | The device according to claim 1, further comprising a spring other than the spring.
ja>en | 前記弾性体がばねである、請求項１に記載の装置。 | The device according to claim 1, wherein the elastic body is a spring.
ja>en | 前記装置は軽量である、請求項１に記載の装置。 | A device according to claim 1, wherein the device is light.
en>de | Smith (34) and Jones (29) were arrested. | Jones (29) und Smith (34) wurden festgenommen.
en>ko | Article 3, paragraph 1 applies. | 제3조 제1항이 적용된다.
"""


def rows(tables):
    return [(name, *row) for name, table in tables.items() for row in faults(table)]


@pytest.mark.parametrize(("name", "langs", "src", "right", "wrong"), rows(REPAIRED))
def test_a_fault_with_one_right_answer_is_repaired(name, langs, src, right, wrong):
    found = check_alone(langs, src, wrong)
    assert {(f.check, f.at_least("major")) for f in found} == {(f"patent.{name}", True)}
    assert repaired(wrong, found) == right
    assert check_alone(langs, src, right) == []


@pytest.mark.parametrize(("name", "langs", "src", "right", "wrong"), rows(FLAGGED))
def test_other_faults_are_left_to_a_person(name, langs, src, right, wrong):
    found = check_alone(langs, src, wrong)
    assert f"patent.{name}" in {f.check for f in found if f.at_least("major")}
    assert repaired(wrong, found) == wrong
    assert check_alone(langs, src, right) == []


@pytest.mark.parametrize(("langs", "src", "mt"), [row[:3] for row in faults(CLEAN)])
def test_a_free_but_right_translation_is_clean(langs, src, mt):
    assert check_alone(langs, src, mt) == []

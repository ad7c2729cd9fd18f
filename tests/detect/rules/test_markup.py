from support.rules import all_clean, all_faulty, table

CLEAN = table("""
en>ja | Press <1>Start</1>, then <2/>. | <2/>の前に<1>開始</1>を押します。
en>de | H<1>2</1>SO<1>4</1> is an acid. | H<1>2</1>SO<1>4</1> ist eine Säure.
en>de | Press <Enter> or type <file name>. | Drücken Sie <Eingabe> oder tippen Sie <Dateiname>.
en>de | One<br>two | Eins<br />zwei
en>de | <B>Stop</B> now | Jetzt <b>anhalten</b>
en>fr | <a href="/x" class="y" title="Home">Go</a> | <a class='y' title="Accueil" href='/x'>Aller</a>
en>de | If a<b and c>d, stop. | Wenn a < b und c > d ist, anhalten.
en>de | the end.</1> And <2>more | das Ende.</1> Und <2>mehr
en>de | Empty <1></1> pair | Leeres <1></1> Paar
en>ru | Yes <laugh/> | Да <смех/>
en>de | Terms &amp; conditions | Bedingungen und Konditionen
en>fr | <b>Note:</b> wait | <b>Remarque&nbsp;:</b> attendez
en>de | R&D; and Q&A | F&E; und F&A
en>fr | The 1<sup>st</sup> day | Le 1<sup>er</sup> jour
fr>en | Le 2<sup>e</sup> jour | The 2nd day
""")

FAULTS = table("""
en>fr | <b>Yes</b> or <i>no</i> | <b>Oui</i> ou <i>non</b> | markup.nesting | <b>Oui</b> ou <i>non</i>
en>ja | Click <strong>Save</strong>. | <強い>保存</強い>をクリック。 | markup.changed | <strong>保存</strong>をクリック。
en>de | <x id="1"/>Go<x id="2"/> | <x id="1"/>Los<x id="1"/> | markup.lost
en>de | Turn <1>left</1> | Nach links <1></1> | markup.emptied
en>de | Enable <1>Wi-Fi</1> now | Jetzt Wi-Fi<1></1> aktivieren | markup.emptied | Jetzt <1>Wi-Fi</1> aktivieren
en>de | Press <1>Start</1> now | Jetzt Los drücken | markup.lost
en>de | Press <1>F5</1> now | Jetzt F5 drücken | markup.lost | Jetzt <1>F5</1> drücken
en>de | <b>Close the door.</b> | Tür schließen. | markup.lost | <b>Tür schließen.</b>
en>de | <b>Close the door.</b> | <b>Tür schließen. | markup.lost | <b>Tür schließen.</b>
en>de | <b>Close the door.</b> | Tür schließen.</b> | markup.lost | <b>Tür schließen.</b>
en>de | Close the door.<br/> | Tür schließen. | markup.lost | Tür schließen.<br/>
en>de | <1/> was deleted | wurde gelöscht | markup.lost
en>de | Delete <1/> | Löschen | markup.lost
ja>en | H<sub>2</sub>Oと10 m<sup>3</sup> | H2O and 10 m3 | markup.lost | H<sub>2</sub>O and 10 m<sup>3</sup>
en>de | Use H<sub>2</sub>SO<sub>4</sub> here | Hier H2SO4 verwenden | markup.lost | Hier H<sub>2</sub>SO<sub>4</sub> verwenden
en>de | Close it | <b>Schließen</b> | markup.added | Schließen
en>de | Close it | Schließen <1/> | markup.added
en>de | One<1/>two | Eins<1/><1/>zwei | markup.doubled | Eins<1/>zwei
en>de | <b>Stop</b> now | Jetzt <b>halt</b></b> | markup.doubled | Jetzt <b>halt</b>
en>de | One<1/>two three | Eins<1/>zwei<1/>drei | markup.doubled
en>de | Press <1>Stop</1> now | Jetzt <2>Halt</2> drücken | markup.changed | Jetzt <1>Halt</1> drücken
en>de | Press <b>Stop</b> now | Jetzt <b>Halt</i> drücken | markup.changed | Jetzt <b>Halt</b> drücken
en>de | Press <b>Stop</b> now | Jetzt </b>Halt</b> drücken | markup.changed | Jetzt <b>Halt</b> drücken
en>de | <b>Red</b> or <b>blue</b> | <b>Rot<b> oder <b>blau</b> | markup.changed | <b>Rot</b> oder <b>blau</b>
en>es | It is <strong>hot</strong> | Está <fuerte>caliente</fuerte> | markup.changed | Está <strong>caliente</strong>
en>fr | <a href="/help" title="Help">Go</a> | <a href="/aide" title="Aide">Aller</a> | markup.changed | <a href="/help" title="Aide">Aller</a>
en>fr | New <x id="1"/> word | Nouveau <x id="2"/> mot | markup.changed | Nouveau <x id="1"/> mot
en>de | Press <b>Stop</b> now | Jetzt < b >Halt</ b> drücken | markup.damaged | Jetzt <b>Halt</b> drücken
en>ja | Press <b>Stop</b> | ＜b＞停止＜／b＞を押す | markup.damaged | <b>停止</b>を押す
en>de | Press <b>Stop</b> now | Jetzt &lt;b&gt;Halt&lt;/b&gt; drücken | markup.damaged | Jetzt <b>Halt</b> drücken
en>de | Press <b>Stop</b> now | Jetzt <b>Halt</b drücken | markup.damaged | Jetzt <b>Halt</b> drücken
en>de | Read <a href="/x">this</a> | Lies <a href=„/x“>das</a> | markup.changed | Lies <a href="/x">das</a>
en>de | <1><2>Stop</2></1> now | Jetzt <1><2>halt</1></2> | markup.nesting | Jetzt <1><2>halt</2></1>
en>de | Press <1>Stop</1> now | Jetzt </1>Halt<1> drücken | markup.nesting | Jetzt <1>Halt</1> drücken
en>de | <1>Red</1> or <2>blue</2> | <1>Rot <2>oder</1> blau</2> | markup.nesting
en>de | Salt &amp; pepper | Salz & amp; Pfeffer | entity.damaged | Salz &amp; Pfeffer
en>de | Salt &amp; pepper | Salz &amp;amp; Pfeffer | entity.damaged | Salz &amp; Pfeffer
en>de | Salt &amp; pepper | Salz & Pfeffer | entity.bare | Salz &amp; Pfeffer
en>de | Wait&nbsp;here | Hier&nbsp warten | entity.damaged | Hier&nbsp; warten
en>fr | The man | L&#39;homme | entity.leaked | L'homme
""")


test_clean, test_fault = all_clean(CLEAN), all_faulty(FAULTS)

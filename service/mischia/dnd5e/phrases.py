"""The English and Italian phrases that `prose` looks for, in sentences of plain lower-case words.

In a phrase, `#` is a length and `…8` is up to eight other words. None repeats without a bound, so the time
that a search takes grows only as the text does.
"""

import re

from ..rules.ability import Trait, Trigger

TELLING = (
    r"\d[^a-z<]{0,3}(f[eot]|m\b|me?t|mi[lg]|km|pied)|\d\s?(['\u2019]|&nbsp)|lookup|each|every|all |ogni"
    r"|ciascun|tutt|chiunque|push|knock|shove|pull|drag|spin[gt]|allontan|tir[ai]|trascin|tele[pt]"
    r"|difficul|difficil|obscur|oscurat|enters|entra|its turn|their turn|turno|vi inizia|vi termina"
    r"|can see|ved[aei]"
)
"""A description that does not match has none of the phrases, and need not be sent."""


def any_of(*phrases: str) -> re.Pattern[str]:
    source = re.sub("…([0-9]+) ", r"(?:\\S+ ){0,\1}?", "|".join(phrases).replace("#", r"#([0-9.]+)"))
    return re.compile(rf"(?<!\S)(?:{source})(?!\S)")


_BEINGS = (
    r"(?:creatur[ae]s?|enem(?:y|ies)|all(?:y|ies)|foes?|targets?|humanoids?|undead|beasts?|fiends?|_"
    r"|nemic[oi]|alleat[oi]|bersaglio?|umanoid[ei]|mort[oi]|besti[ae]|avversario?)"
)
_EVERY = r"(?:each|every|all|any number of|ogni(?! volta)|ciascuna?|tutte le|tutti i|tutti gli)"
_ALL = rf"(?:{_EVERY} …2 {_BEINGS}|everyone|chiunque|tutti coloro)"
_WITHIN = r"(?:within|entro|nel raggio di|a non piu di)"
_IN = r"(?:in|within|inside|under|around|entro|nel|nell[oae]?|all interno|attorno|intorno)"
_TURN = r"(?:(?:starts|ends) (?:its|their) turn|(?:inizi|termin)\w{1,3} il …1 turno)"
_PLACE = r"(?:area|cone|cube|line|sphere|radius|cylinder|emanation|cloud|cono|cubo|linea|sfera|cilindro|nube)"

CROWD = any_of(rf"{_ALL} …12 {_IN}")
"""It acts on everyone who is somewhere."""
INSIDE = any_of(
    rf"{_BEINGS} …3 in (?:an? #|una? {_PLACE})",
    rf"{_BEINGS} …7 {_IN} (?:(?:the|that|this|its|dell|della|del|di|quell|tale) )?{_PLACE}",
    r"(?:heavily|lightly) ?obscured|oscurat[ao]|difficult ?terrain|terreno difficile",
)
"""It acts on those in an area, or on its ground."""
AROUND = any_of(rf"(?:{_ALL}|any …1 {_BEINGS} that) …14 {_WITHIN} #")
NOT_AROUND = any_of(
    "space", "spazio", "each other", "one another", "l un[oa] dall altr[oa]", "tra (?:di )?loro"
)
HINT = any_of(
    rf"(?<!your )(?<!no )(?:creatures|enemies|allies|le creature|i nemici|gli alleati) …8 {_WITHIN} #",
    rf"{_TURN} {_WITHIN} #",
    r"(?:in|fills?) an? #|in una? …2 di #",
    r"radius …3 #|# on a side|# long|# _|# by #|distance of #|diametro di #|lato …3 #",
)
"""It may be an area."""
NO_AREA = any_of(
    r"(?:bright|dim) ?light|luce (?:intensa|fioca)",
    r"(?:no|not|t) (?:be )?(?:larger|bigger|more) than an?|fits? …1 (?:in|within|inside)",
    r"piu grand[ei] di|conten\w{1,4} in|non superior[ei] a",
    r"increases by|aumenta di",
    r"(?:of|to) (?:each other|one another)",
)
"""Its lengths are those of a light, an object or a higher slot."""
NO_SHAPE = any_of(
    r"line of (?:sight|effect)|straight line|linea (?:retta|di vista|visiva)|square (?:feet|foot|miles?)"
)
AT_USER = any_of(
    r"(?:of|from|on|around) (?:you|yourself|itself)",
    r"(?:da|su di|attorno a|intorno a) (?:te|se)|(?:dall|sull|attorno all|intorno all) incantatore",
)
AT_POINT = any_of(
    r"(?:of|from|on|at|around) (?:a|that|the|this) …1 (?:point|target|spot|space|impact)|of where",
    r"(?:da|su|in|a) (?:un|quel|tale) punto|(?:dal|sul|nel) (?:punto|bersaglio)|dallo spazio",
)
POINT_WITHIN = any_of(r"(?:point|punto) …9 (?:within|entro|up to|fino a) #")
CHOSEN = any_of(
    rf"{_BEINGS} (?:of (?:your|its|his|her|their|the \S+ s) choice|(?:that )?(?:you|it) chooses?)",
    rf"{_BEINGS} (?:a (?:tua |sua )?scelta|scelt[aeio] da\w{{0,2}})",
)

MEASURES = [
    ("radius", any_of("# (?:in |di )?(?:radius|raggio)")),
    ("long", any_of("# (?:long|in length|di lunghezza)")),
    ("side", any_of("# (?:on (?:a|each) side|(?:di|per) (?:lato|spigolo))")),
    ("other", any_of("# (?:wide|high|tall|thick|deep|away|(?:in )?diameter)")),
    ("other", any_of("# di (?:diametro|larghezza|altezza|spessore|distanza)")),
    ("radius", any_of("(?:radius of|raggio(?: massimo)?(?: di| pari a)?) #")),
    ("long", any_of("(?:length of|lung[ao](?: fino a| al massimo)?|lunghezza di) #")),
    ("side", any_of("(?:spigolo|lato|lati)(?: massimo)?(?: di)? #")),
    ("other", any_of("(?:(?:larg|alt|spess|profond)[ao](?: fino a)?|within|entro) #")),
    ("other", any_of("(?:diameter of|(?:diametro|larghezza|altezza|spessore) di) #")),
]
"""What a length measures, by the first of these that fits the words beside it."""

MOVES: dict[Trait, re.Pattern[str]] = {
    "push": any_of(
        r"(?:push(?:ed|es)?|shov(?:ed|es?)|knock(?:ed|s)? …3 back(?:wards?)?) …9 (?:#|away)",
        r"(?:re|so)?spin(?:t[aoei]|g(?:e|i|ere|erl[aoei])) …9 (?:#|via|indietro|lontano)",
        r"allontanat[aoei] …4 #",
        r"(?:target|creature|or|and) (?:is|be) (?:thrown|hurled|flung|tossed) …4 # (?:away|back(?:wards?)?)",
        r"(?:bersaglio|creatura|o|e) …1 (?:scagliat|scaraventat|sbalzat)[ao] …4 # (?:di distanza|indietro)",
    ),
    "pull": any_of(
        r"(?:pull(?:ed|s)?|drag(?:ged|s)) …12 (?:closer|towards?)",
        r"(?:(?:at)?tir|trascin)(?:a|i|at[aoei]|are|arl[aoei]) …12 (?:verso|piu vicin[oa])",
    ),
}
DENIED = any_of(
    r"(?:not|t|never|without|against|would|non|senza|contro|immune) …3 _$", r"(?:objects|oggetti) …12 _$"
)
"""What comes before a move that no creature makes; `_` stands for the move."""
TELEPORT = any_of(r"teleport(?:s|ed)?", r"teletrasport(?:a|i|are|arsi|arti|at[aoei])")
OWN_TELEPORT = any_of(
    r"(?:(?<!creature )(?<!target )(?<!ally )(?<!it to )teleports?"
    r"(?! (?:an?|the|one|it|them|that|another|each|up to [a-z]+) )"
    r"|[st]i (?:puoi? )?teletrasport(?:a|i|are)|teletrasportar[st]i)"
    r" …18 (?:up to|within|fino a|entro|di) #",
    r"(?:you|magically) …1 teleports? #",
)
GROUND: dict[Trait, re.Pattern[str]] = {
    "difficult": any_of("difficult ?terrain", "terreno difficile"),
    "obscuring": any_of("heavily ?obscured", "pesantemente oscurat[ao]"),
}
TRIGGERS: dict[Trigger, re.Pattern[str]] = {
    "enter": any_of(rf"enters (?:it|the …1 {_PLACE})", rf"vi entra|entra nel(?:la?)? {_PLACE}"),
    "start": any_of(
        rf"starts (?:its|their) turn (?:there|{_IN})", rf"vi inizia|inizia il …1 turno (?:li|{_IN})"
    ),
    "end": any_of(
        rf"ends (?:its|their) turn (?:there|{_IN})", rf"vi termina|termina il …1 turno (?:li|{_IN})"
    ),
}

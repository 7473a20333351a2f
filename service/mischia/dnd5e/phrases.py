"""The English and Italian phrases that `prose` looks for, in sentences of plain lower-case words.

In a phrase, `#` is a length and `…8` is up to eight other words. None repeats without a bound, so the time
that a search takes grows only as the text does.
"""

import re

from ..rules.ability import Trigger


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

CROWD = any_of(
    rf"{_ALL} …12 {_IN}",
    rf"{_BEINGS} …3 in (?:an? #|una? {_PLACE})",
    rf"{_BEINGS} …7 {_IN} (?:(?:the|that|this|its|dell|della|del|di|quell|tale) )?{_PLACE}",
)
"""It acts on everyone who is somewhere."""
AROUND = any_of(
    rf"(?:{_ALL}|any …1 {_BEINGS} that) …14 (?<!space )(?<!spazio ){_WITHIN} #"
    r"(?! (?:of|from|to) (?:each|one)| l un)",
    rf"{_TURN} …3 {_WITHIN} #",
)
"""The length is a radius."""
MANY = any_of(_EVERY, "everyone|creatures|allies|enemies|foes|targets|le creature|nemici|alleati|chiunque")
NO_SHAPE = any_of(
    r"line of (?:sight|effect)|straight line|linea (?:retta|di vista|visiva)|square (?:feet|foot|miles?)"
)
ASIDE = any_of(
    r"(?:(?:bright|dim) ?light|luce (?:intensa|fioca)) …8 #|# of (?:bright|dim) ?light|sheds?",
    r"(?:no|not|t) (?:be )?(?:larger|bigger|more) than an?|fits? …1 (?:in|within|inside)",
    r"piu grand[ei] di|conten\w{1,4} in|non superior[ei] a",
    r"increases?|aumenta",
    r"(?:dark|blind|true)(?:vision|sight)|tremorsense|scurovisione|vista (?:cieca|pura)",
    r"senses?|detects?|learns?|knows?|telepath\w{1,6}|audible|percepi\w{2,4}|individu\w{1,3}|udibile",
    r"jumps?|salt\w{1,3}",
)
"""A sentence whose lengths are those of a light, a sense, an object, a jump or a higher level."""
BESIDE = any_of(
    r"(?:speed|velocita|moves?|moved|moving|movement|muov\w{1,4}|movimento|fl(?:y|ies)|falls?) …7 _$",
    r"^_ (?:of (?:your |its )?(?:movement|rope|stone)|di movimento|long|in length|di lunghezza)",
    r"^_ (?:of|dal|da) (?:(?:the|that|an?|un) )?(?:original |first )?(?:target|ally|bersaglio|alleato)",
    r"^_ of \S+ (?:takes|uses) an",
    r"^_ (?:of|from|to) (?:each other|one another)|^_ l un[oa] dall altr[oa]",
)
"""What stands beside a length of movement, of a thing, or between others. `_` stands for the length."""
SHOT = any_of(r"#(?: to)? #")
"""A normal and a long range, once `prose` has given the first its unit."""
CLOSE = any_of(
    r"melee (?:weapon|attack|spell)|unarmed strike|monk weapon|(?:you|it) (?:can )?touch(?:es)?",
    r"(?:arma da|attacco in) mischia|colpo senz armi|tocc(?:a|hi|are)",
)
"""It says how far it reaches with no length."""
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
    ("size", any_of("# (?:wide|high|tall|thick|deep|(?:in )?diameter|by)|by #")),
    ("distance", any_of("# (?:away|di distanza)")),
    ("size", any_of("# di (?:diametro|larghezza|altezza|spessore)")),
    ("radius", any_of("(?:radius of|raggio(?: massimo)?(?: di| pari a)?) #")),
    ("long", any_of("(?:length of|lung[ao](?: fino a| al massimo)?|lunghezza di) #")),
    ("side", any_of("(?:spigolo|lato|lati)(?: massimo)?(?: di)? #")),
    ("size", any_of("(?:larg|alt|spess|profond)[ao](?: fino a)? #")),
    ("distance", any_of("(?:within|entro) #")),
    ("size", any_of("(?:diameter of|(?:diametro|larghezza|altezza|spessore) di) #")),
]
"""What a length measures, by the first of these that fits the words beside it."""

_CANNOT = r"(?:can t|cannot|can not|unable to|no longer|prevents?|non puo|non possono)"
_OPPORTUNITY = r"(?:opportunity ?attacks?|attacks? of opportunity|attacc(?:o|hi) di opportunita)"
MENTIONS: dict[str, re.Pattern[str]] = {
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
    "grapple": any_of(r"grappl(?:es?|ed)|afferra(?:re|t[aoei])?"),
    "no_reactions": any_of(
        rf"{_CANNOT} …7 (?:reactions?|reazion[ei]|(?<!provoke )(?<!provocare ){_OPPORTUNITY})"
    ),
    "safe_move": any_of(rf"(?:provo[kc]\w{{1,4}}|subire) …2 {_OPPORTUNITY}", "disengage|disimpegno"),
    "dash": any_of("dash|scatto"),
    "teleport": any_of(r"teleport(?:s|ed)?|teletrasport(?:a|i|are|arsi|arti|at[aoei])"),
    "reaction": any_of(r"(?:as|(?:you|it) can (?:use|take)) (?:a|your|its) reaction|come reazione"),
    "difficult": any_of("difficult ?terrain", "terreno difficile"),
    "obscuring": any_of("heavily ?obscured", "pesantemente oscurat[ao]"),
}
"""What the rules would have to know of, if the item does it."""
DENIED = any_of(
    r"(?:not|t|never|without|against|would|ignores?|non|senza|contro|immune|ignora) …3 _$",
    r"(?:objects|oggetti) …12 _$",
)
"""What comes before a thing that the item does not do; `_` stands for the mention."""
HOLDS = any_of(
    r"(?:is|are|be|becomes?|the|e|viene|sono|resta|diventa) (?:also )?(?:grappled|afferrat[aoei])"
    r"(?= …3 (?:escape|condition|dc|cd)|$)",
    r"grapple the target|afferra(?:re)? il bersaglio",
)
"""It grapples, where other mentions may only ask for a target that is grappled already."""
ALREADY_HELD = any_of(
    r"grappled by|(?:the|this|a) grapple|(?:a|no creature|was|were|while|being) grappled",
    r"afferrat[aoei] dal?\w{0,2}",
)
OWN_TELEPORT = any_of(
    r"(?:(?<!creature )(?<!target )(?<! ally )(?<!it to )teleports?"
    r"(?! (?:an?|the|one|it|them|that|another|each|up to [a-z]+) )"
    r"|[st]i (?:puoi? )?teletrasport(?:a|i|are)|teletrasportar[st]i)"
    r" …18 (?:up to|within|fino a|entro|di) #",
    r"(?:you|magically) …1 teleports? #",
)
TRIGGERS: dict[Trigger, re.Pattern[str]] = {
    "enter": any_of(rf"enters (?:it|the …1 {_PLACE})", rf"vi entra|entra nel(?:la?)? {_PLACE}"),
    "start": any_of(
        rf"starts (?:its|their) turn (?:there|{_IN})", rf"vi inizia|inizia il …1 turno (?:li|{_IN})"
    ),
    "end": any_of(
        rf"ends (?:its|their) turn (?:there|{_IN})", rf"vi termina|termina il …1 turno (?:li|{_IN})"
    ),
}

"""Build the bundled English list and its notice from Debian's `scowl` package.

    apt-get install scowl && python data/build_english.py

A word is written `word`, a name `Name` and an abbreviation `abbr.`, each with its score.
"""

import re
import unicodedata
from pathlib import Path

SCOWL = Path("/usr/share/dict/scowl")
COPYRIGHT = Path("/usr/share/doc/scowl/copyright")
OUTPUT = Path(__file__).parent.parent / "fastpuzzle" / "words"

# SCOWL's sizes run from the commonest words to the rarest.
SCORES = {10: 80, 20: 70, 35: 60, 40: 55, 50: 50, 55: 45, 60: 40, 70: 30}
# American spelling is the standard. The others are words too, but not common ones.
BEST_SCORE = {"english": 80, "american": 80, "variant_1": 50, "british": 45, "variant_2": 40}
CATEGORIES = ("words", "upper", "proper-names", "abbreviations")
ABBREVIATION, NAME, WORD = range(3)  # of entries with the same letters, the last kind is kept
SYMBOL = re.compile("[^aio]|[^aeiouy][^aeiouyh]|ssh")  # SCOWL has "b", "ks" and "lm" as words

# Slurs and obscenities, model-labelled. Each pattern matches a whole word, so "cocktail" and
# "mishit" stay. A word with two senses goes if a solver would think of the offensive one first.
OBSCENITIES = r"""
    .*fuck.* feck(ed|ers?|ing|s)? frig(ged|ging|s)? effing milfs? rtfm
    (bull|chicken|horse)?shit.* shat turds? crap(ped|pers?|pier|piest|ping|py)? fart(ed|ing|s)?
    piss(ed|ers?|es|ing)? cunts? twats? puss(y|ies|ier|iest) poons? clits? nook(ie|y) wazoos?
    arse[ds]? (arse|ass)holes? ass(es)? bungholes? cock(s|suckers?|ups?)? dick(s|heads?)?
    peckers? boners? dildo(e?s)? putz(es)? sc?hmucks? ballocks bollock(s|ings?)
    balls(ed|es|ier|iest|ing|y) tit(s|ty|ties)? boob(s|ies) knockers hooters
    cum(s|ming)? blowjobs? wank(ed|ers?|ing|s)? tossers? shagg(ed|ing)
    bitch.* sons?ofa?bitch(es)? bastard(s|ly)? bugger(ed|ies|ing|s|y)? goddam.* scumbags?
    whor(e.*|ing|ish) slut.* hos slappers? nymphos? nymphets? sexpots? bimbos? flooz(y|ies?)
    bollix(e[ds]|ing)? cunnilingus fellat(e[ds]?|ing|io|ions?) horn(y|ier|iest|iness) porn(o|os|s)?
    sodding sodom(y|ies|i[sz](e[ds]?|ing)) huss(y|ies) trollops?
"""
SLURS = r"""
    nigg(a[sz]?|er.*) negr(o|oes|oids?|ess|esses|illo|ito|ophobe) dark(ie|ies|y) coons?
    jigaboos? sambos? pic[ck]aninn(y|ies) golliwogs? wogs? boongs? kaff?irs? hottentots?
    mulatto(e?s)? (octo|quad)roons? halfbreeds? mamm(y|ies) blackamoors?
    chinks? chinam[ae]n gooks? japs? coolies? kanakas? squaws? redskins? injuns? palefaces?
    kikes? yids? sheeny jewess(es)? shylocks? shiksas? goy(im|ish|s)? marranos?
    spi(c|ck)s? wetbacks? greasers? greaseballs? gringos? dago(e?s)? wops? polacks? bohunks?
    krauts? boches? micks? pomm(y|ie|ies) honk(ie|ies|y|ey|eys) ofays? whiteys? haoles?
    gyp(ped|pers?|ping|s|sters?)? gips? papis(m|ts?) popery kkk
    fag(ged|ging|s)? fagg?ot(ing|s)? dyk(e[ds]?|ing) homos? poofs poofters? queers nance
    sodomites? catamites? retard(ed|s)? spastics? mongol(ism|oids?) cretin(oid|ous|s)? midgets?
    blackface coloreds coloureds lubras? mongs? papooses? limeys? rednecks? fatso(e?s)? twinks?
    niggard.* jewfish(es)? popish(ly)? romish mohammedan.* gimp(s|y)?
"""
OFFENSIVE = re.compile("|".join((OBSCENITIES + SLURS).split()))
# These are offensive only in lower case, and stay as names.
ONLY_NAMES = {"jew", "mongol", "mongols"}


def scowl_entries():
    for spelling, best in BEST_SCORE.items():
        for category in CATEGORIES:
            for size, score in SCORES.items():
                path = SCOWL / f"{spelling}-{category}.{size}"
                for entry in path.read_text(encoding="utf-8").split() if path.exists() else ():
                    yield without_accents(entry), category, min(score, best)


def without_accents(entry):
    return "".join(c for c in unicodedata.normalize("NFD", entry) if not unicodedata.combining(c))


def is_wanted(entry):
    if entry in ONLY_NAMES or OFFENSIVE.fullmatch(entry.lower()):
        return False
    return entry.isascii() and entry.isalpha()


def kind_of(entry, category):
    if category == "abbreviations" or entry[:2].isupper() or entry[-1].isupper():
        return ABBREVIATION
    if SYMBOL.fullmatch(entry):
        return ABBREVIATION
    return WORD if entry.islower() else NAME


def line_of(word, kind, score):
    if kind == NAME:
        return f"{word.capitalize()};{min(score, 60) - 15}\n"
    return f"{word}.;{min(score, 60) - 25}\n" if kind == ABBREVIATION else f"{word};{score}\n"


def main():
    best = {}
    for entry, category, score in scowl_entries():
        word = entry.lower()
        if is_wanted(entry):
            best[word] = max(best.get(word, ()), (kind_of(entry, category), score))
    lines = [line_of(word, *best[word]) for word in sorted(best)]
    (OUTPUT / "english.txt").write_text("".join(lines))
    (OUTPUT / "english-notice.txt").write_text(COPYRIGHT.read_text())


if __name__ == "__main__":
    main()

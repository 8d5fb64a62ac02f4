"""The words that the bundled list leaves out altogether."""

import re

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


def is_offensive(entry):
    return entry in ONLY_NAMES or bool(OFFENSIVE.fullmatch(entry.lower()))
